"""The columns of the capacity tables. Programs rely on them: add, but never rename or remove."""

from pqsigbench_analysis.capacity.limits import LIMITS
from pqsigbench_analysis.tables.columns import LABELS, Table

_ABOUT = "host scheme implementation scenario"

HEADROOM = Table(
    "headroom",
    f"{_ABOUT} required_tps sustainable_tps headroom binding_limit",
    "processor_tps block_space_tps transaction_size_tps bandwidth_tps",
    "processor_workload processor_estimate processor_threads simple_headroom simple_threads",
    "transaction_bytes transaction_weight transaction_gas transactions_per_block",
    "required_mbit_per_s growth_bytes_per_year modelled_relay_s hypothetical noisy drifting scaled_down",
    f"scenario_name backend {LABELS} processor_key_location size_only deadline_tps",
    "time next_limit next_limit_tps expected_tps optimistic_tps target_relay_s bound_by_bytes",
    "processor_projected processor_verification processor_signatures_ns processor_hash_ns processor_state_ns",
    "key_location state_bytes_per_account state_growth_bytes_per_year",
    "registration_bytes registration_weight registration_gas registration_too_large too_little_data",
    "transaction share_of_today fee_multiple cores_needed upper_bound decided_by",
    "rules_tps rules_share_of_today",
    "today_tps today_limit today_upper_bound chain_tps fee fee_unit verification_gas unpriced vote_scheme",
    "registration_fee registration_transactions",
    *(f"{name}_tps" for name in LIMITS if name != "interval"),
    "tail_factor tail_tps interval_tps block_interval_s",
)
FLIPS = Table(
    "flips",
    f"{_ABOUT} time meets_target assumption value flips_at choice flips_with {LABELS}",
    "transaction change new_leader leader_flips_at leader_flips_with leader_change",
)
KEY_LOCATIONS = Table(
    "key_locations",
    f"{_ABOUT} time key_location gas_per_byte own_location own_price",
    f"sustainable_tps headroom binding_limit registration_too_large {LABELS}",
    "transaction share_of_today upper_bound registration_transactions",
)
CONSENSUS = Table(
    "consensus",
    f"{_ABOUT} time validators voters method commit_bytes commit_ns core_share vote_mbit_per_s",
    "growth_bytes_per_year bytes_over_ed25519 time_over_ed25519 bytes_over_bls time_over_bls",
    f"ed25519_method bls_method ed25519_time bls_time proof_bytes proof_smaller_from {LABELS}",
    "checks_per_block can_vote",
)
COMPOSITION = Table(
    "composition",
    "host scheme implementation time sweep key_location payload_bytes threads composed_ns",
    f"measured_ns measured_ci_low_ns measured_ci_high_ns error within_tolerance independent {LABELS}",
)
WEIGHT_PRICES = Table(
    "weight_prices",
    f"{_ABOUT} time slowest_input worst_case slowest_ns signature_weight ns_per_signature_weight",
    f"over_bip340 ns_per_weight full_block_ns spend_time {LABELS}",
)
GAS_PRICES = Table(
    "gas_prices",
    f"{_ABOUT} slowest_input slowest_ns reference_scheme reference_ns reference_gas verification_gas",
    f"per_input backend {LABELS} reference_run time worst_case gas_per_microsecond gas_by_time",
    "precompile_base_gas precompile_gas_per_word mgas_per_second",
)
GAS_PROPOSALS = Table("gas_proposals", "scenario scheme gas source")
CEILING = Table(
    "ceiling",
    f"{_ABOUT} library_implementation processor_tps library_processor_tps headroom library_headroom",
    "binding_limit library_binding_limit choice library_choice target_changes limit_changes choice_changes",
    f"scenario_name backend {LABELS} library_run",
)
KNOWN_BY_SIZE = Table(
    "known_by_size",
    "scheme scheme_name family security_level public_key_bytes signature_bytes",
    "size_source status status_note status_date status_source",
)
CHAINS = Table(
    "chains",
    "scenario scenario_name description status native_scheme required_tps key_location classical_schemes",
    "hops copies deadline_s vote_scheme nodes network_model",
)
TRANSACTIONS = Table("transactions", "scenario transaction transaction_name share required_tps key_location")
CHAIN_RULES = Table("chain_rules", "scenario rule value status date source choice transaction")
SHOWN_CHAINS = Table("shown_chains", "scenario")
CAPACITY = (
    *(HEADROOM, FLIPS, KEY_LOCATIONS, CONSENSUS, COMPOSITION, CEILING, KNOWN_BY_SIZE),
    *(GAS_PRICES, GAS_PROPOSALS, WEIGHT_PRICES, CHAINS, TRANSACTIONS, CHAIN_RULES, SHOWN_CHAINS),
)
