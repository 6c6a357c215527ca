"""The processor's time from parts, on tables whose every time is known."""

import math
import shutil

import pytest

from pqsigbench_analysis.capacity.candidates import Candidates
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.composition import composition_rows
from pqsigbench_analysis.capacity.gas_prices import gas_rows
from pqsigbench_analysis.capacity.headroom import headroom_rows
from pqsigbench_analysis.capacity.processor import Node, Work
from pqsigbench_analysis.capacity.transactions import transaction_of
from pqsigbench_analysis.capacity.weight_prices import weight_rows
from pqsigbench_analysis.findings.answers import keeps_up, target
from pqsigbench_analysis.tables.report import Report
from pqsigbench_testing.reports import rewrite

UOV, UOV_KEY = "ov-is-pkc", 66_576
VERIFY_NS = {UOV: 100_000, "falcon-512": 50_000, "ecdsa-secp256k1": 40_000, "schnorr-secp256k1": 33_000}
HASH_NS, MESSAGE_NS, STATE_NS = 2, 3, 100
TIMED = ("operations", "message_sizes", "blocks", "batches", "rejection", "bitcoin")
ETHEREUM = {"native": {"scheme": "ecdsa-secp256k1", "public_key_bytes": 0, "signature_bytes": 65}}
ETHEREUM["native"]["verification_gas"] = 3_000

BITCOIN = {
    "block_interval_seconds": 600,
    "block_weight": 4_000_000,
    "base_bytes": 113,
    "keys_per_transaction": 1,
}


def set_time(row, ns, quiet=None):
    """Its interval reaches 10% up. Undisturbed, it takes `quiet` times as long."""
    times = dict.fromkeys(("median_ns", "mean_ns", "ci_low_ns", "ci_high_ns", "mean_ci_low_ns"), ns)
    times |= {"mean_ci_high_ns": 1.1 * ns}
    times |= {part: row[part] for part in ("hash_ns", "signatures_ns", "state_ns") if part in row}
    row |= times | {f"quiet_{name}": quiet and quiet * each for name, each in times.items()}


@pytest.fixture(scope="module")
def folder(measured_tables):
    return measured_tables(list(VERIFY_NS), rounds=3)


def with_known_times(folder, quiet=None):
    (host,) = Report(folder).hosts
    for row in (row for table in TIMED for row in host.rows(table)):
        verify = VERIFY_NS[row["scheme"]] * (0.2 if row.get("batched") or "batch_size" in row else 1)
        if "hash_ns" in row:
            count, signed = row["transactions"], row["bytes_per_tx"] - row["signature_bytes_mean"] - 16
            verify *= 0.5 if row["key_location"] == "cache" else 1
            row["signatures_ns"] = count * (verify + MESSAGE_NS * max(signed - 256, 0))
            row |= {"hash_ns": HASH_NS * row["block_bytes"], "state_ns": count * STATE_NS}
            set_time(row, row["signatures_ns"] + row["hash_ns"] + row["state_ns"], quiet)
        elif "block_weight" in row:
            set_time(row, row["transactions"] * verify + row["block_bytes"], quiet)
        else:
            set_time(row, verify + MESSAGE_NS * ((row.get("message_bytes") or 256) - 256), quiet)
            row |= {
                "slowest_input_ns": 1.2 * verify,
                "quiet_slowest_input_ns": quiet and quiet * 1.1 * verify,
            }
    for row in host.rows("scaling"):
        row["speedup"] = 0.9 * row["threads"]
    return host


@pytest.fixture
def host(folder):
    return with_known_times(folder)


def chain(**rules):
    return {"mine": Chain.model_validate({"target_tps": 2_000, "new_account_share": 0} | rules)}


def headroom(host, scheme, implementation=None, **rules):
    implementation = implementation or host.row("sizes", scheme=scheme, primary=True)["implementation"]
    rows = headroom_rows(Candidates(host), chain(**rules))
    return next(
        (row for row in rows if (row["scheme"], row["implementation"]) == (scheme, implementation)), None
    )


@pytest.mark.parametrize("keys", [0, 1, 2])
def test_a_large_key_costs_time_only_as_often_as_the_chain_sends_it(host, keys):
    row = headroom(host, UOV, keys_per_transaction=keys)
    expected = 100_000 + keys * UOV_KEY * (HASH_NS + MESSAGE_NS)
    assert 1e9 / row["expected_tps"] == pytest.approx(expected, rel=0.005)
    assert row["processor_tps"] == pytest.approx(row["expected_tps"] / 1.1)


def test_the_time_is_that_of_the_chains_own_transaction(host):
    row = headroom(host, "falcon-512", key_location="chain", base_bytes=1_256)
    assert row["processor_signatures_ns"] == pytest.approx(1.1 * (50_000 + 1_000 * MESSAGE_NS))
    assert row["processor_hash_ns"] == pytest.approx(1.1 * HASH_NS * row["transaction_bytes"])
    assert row["processor_state_ns"] == pytest.approx(1.1 * STATE_NS)


@pytest.mark.parametrize(("migrated", "ns"), [(1, 90_000), (0.5, 65_000), (0, 40_000)])
def test_a_cosigner_is_verified_too(host, migrated, ns):
    rules = {"key_location": "chain", "cosigner": "ecdsa-secp256k1", "migrated_share": migrated}
    assert headroom(host, "falcon-512", **rules)["processor_signatures_ns"] == pytest.approx(1.1 * ns)


def test_batches_and_prepared_keys_count_only_where_they_were_measured(folder, tmp_path):
    host, copy = with_known_times(folder), shutil.copytree(folder, tmp_path / "report")
    stored = host.row("blocks", scheme="falcon-512", key_location="chain", primary=True)
    cached = stored | {"key_location": "cache", "signatures_ns": stored["signatures_ns"] / 2}
    for table in TIMED:
        rows = [row for row in host.rows(table) if row.get("key_location") != "cache"]
        rewrite(copy, table, [*rows, *[cached] * (table == "blocks")])
    (host,) = Report(copy).hosts
    subjects = (("falcon-512", "algorand-falcon"), ("falcon-512", "falcon-builtin"), (UOV, "liboqs"))
    rows = [headroom(host, *each, key_location="cache") for each in subjects]
    assert [row["processor_verification"] for row in rows] == ["prepared", "batch", "single"]
    assert [row["processor_key_location"] for row in rows] == ["cache", "chain", "chain"]
    assert [row["processor_signatures_ns"] for row in rows] == pytest.approx([27_500, 11_000, 110_000])
    assert headroom(host, "falcon-512", key_location="chain")["processor_verification"] == "single"


@pytest.mark.parametrize("kept", ["blocks", "bitcoin"])
def test_a_campaign_of_one_workload_still_gets_an_answer(folder, tmp_path, kept):
    host, copy = with_known_times(folder), shutil.copytree(folder, tmp_path / "report")
    for table in TIMED:
        rewrite(copy, table, host.rows(table) * (table == kept))
    row = headroom(Report(copy).hosts[0], "falcon-512", **BITCOIN)
    assert 50_000 < row["processor_signatures_ns"] / 1.1 < 56_000


def test_threads_share_signatures_until_hash_and_state_are_all_that_is_left(host):
    one, two, eight, many = (headroom(host, "falcon-512", threads=count) for count in (1, 2, 8, 1_000))
    assert two["processor_tps"] == pytest.approx(1.8 * one["processor_tps"])
    assert eight["processor_tps"] == pytest.approx(7.2 * one["processor_tps"])
    assert many["processor_tps"] == pytest.approx(
        1e9 / (one["processor_hash_ns"] + one["processor_state_ns"])
    )
    assert [row["processor_projected"] for row in (one, two, eight)] == [False, False, True]


@pytest.mark.parametrize(
    ("measured", "threads", "speedup"),
    [({}, 8, 1), ({2: 0.4}, 2, 1), ({2: 2.5}, 2, 2), ({2: 2, 4: 3}, 3, 2.5), ({2: 2, 4: 3}, 8, 6)],
)
def test_a_speed_up_is_measured_or_projected_and_never_made_up(measured, threads, speedup):
    assert Work(1, 0, 0).seconds(Node(0, speedups=measured).speedup(threads)) == pytest.approx(1 / speedup)


def test_the_chain_chooses_the_time_and_a_row_says_which(folder):
    host = with_known_times(folder, quiet=0.5)
    quiet, found = (headroom(host, "falcon-512", **rules) for rules in ({}, {"time": "as_found"}))
    assert (quiet["time"], found["time"]) == ("quiet", "as_found")
    assert quiet["processor_tps"] == pytest.approx(2 * found["processor_tps"])
    for table in TIMED:
        for row in host.rows(table, scheme="ecdsa-secp256k1"):
            row["quiet_median_ns"] = None
    assert headroom(host, "falcon-512", cosigner="ecdsa-secp256k1")["time"] == "as_found"


def test_a_part_without_an_undisturbed_time_keeps_its_share_of_the_block(folder):
    host = with_known_times(folder, quiet=0.5)
    for block in host.rows("blocks"):
        block |= dict.fromkeys(("quiet_hash_ns", "quiet_signatures_ns", "quiet_state_ns"))
    row = headroom(host, UOV, keys_per_transaction=2)
    assert (row["time"], row["processor_state_ns"]) == ("quiet", pytest.approx(0.55 * STATE_NS))
    assert 2e9 / row["expected_tps"] == pytest.approx(
        100_000 + 2 * UOV_KEY * (HASH_NS + MESSAGE_NS), rel=0.005
    )


@pytest.mark.parametrize(
    ("table", "implementation", "rules", "column", "value"),
    [
        ("batches", "falcon-builtin", {}, "processor_verification", "batch"),
        ("bitcoin", "algorand-falcon", BITCOIN, "processor_workload", "bitcoin"),
    ],
)
def test_a_way_to_verify_that_is_known_only_as_found_still_counts_and_the_row_says_so(
    folder, table, implementation, rules, column, value
):
    host = with_known_times(folder, quiet=0.5)
    assert headroom(host, "falcon-512", implementation, **rules)["time"] == "quiet"
    for row in host.rows(table):
        row["quiet_median_ns"] = None
    row = headroom(host, "falcon-512", implementation, **rules)
    assert (row["time"], row[column]) == ("as_found", value)


@pytest.mark.parametrize(("time", "factor"), [("quiet", 1.39), ("as_found", 1.2)])
def test_a_deadline_is_also_answered_at_the_host_s_own_tail(folder, time, factor):
    host = with_known_times(folder, quiet=1)
    host.machine |= {"quiet_block_tail": 1.39, "block_tail": 1.2}
    rules = {"block_interval_seconds": 1, "deadline_share": 0.5, "hop_latency_ms": 0, "time": time}
    timed = headroom(host, "falcon-512", **rules)
    assert (timed["binding_limit"], timed["tail_factor"]) == ("deadline", factor)
    assert timed["tail_tps"] == pytest.approx(timed["sustainable_tps"] / factor)
    small = headroom(host, "falcon-512", **rules, block_bytes=100_000)
    assert small["tail_tps"] == small["sustainable_tps"]
    assert headroom(host, "falcon-512")["tail_tps"] is None


def test_a_minimum_level_leaves_out_weaker_schemes_and_keeps_classical_ones(host):
    admitted = [
        {row["scheme"] for row in headroom_rows(Candidates(host), chain(min_security_level=level))}
        for level in (1, 2)
    ]
    assert admitted == [set(VERIFY_NS), {"ecdsa-secp256k1", "schnorr-secp256k1"}]


def test_the_check_passes_a_right_model_and_fails_a_wrong_one(host):
    def checked():
        return [row for row in composition_rows(Candidates(host)) if row["threads"] == 1]

    assert {row["sweep"] for row in checked()} == {"key_location", "payload_bytes", "threads"}
    assert max(abs(row["error"]) for row in checked()) < 0.005
    set_time(host.row("operations", scheme="falcon-512", operation="verify", primary=True), 56_000)
    wrong = [row for row in checked() if row["primary"] and row["scheme"] == "falcon-512"]
    assert {row["within_tolerance"] for row in wrong if row["independent"]} == {False}


def rates(slow, expected, fast):
    return {"sustainable_tps": slow, "expected_tps": expected, "optimistic_tps": fast}


@pytest.mark.parametrize(
    ("row", "tied"),
    [
        (rates(998, 998, 998), True),
        (rates(900, 980, 1_010), True),
        (rates(900, 950, 990), False),
        (rates(3, 30, 3_000), False),
    ],
)
def test_a_tie_is_judged_by_the_chains_own_rates_and_a_wide_interval_is_none(row, tied):
    assert keeps_up(row, rates(1_000, 1_050, 1_100)) is tied


def price(host, scheme="falcon-512", **rules):
    return next(row for row in gas_rows(host, chain(**rules)) if row["scheme"] == scheme and row["primary"])


def test_gas_follows_the_slowest_input_by_ratio_and_by_time(host):
    host.row("rejection", scheme="falcon-512", input="garbage", primary=True)["slowest_input_ns"] = 80_000
    row = price(host, gas_per_microsecond=100, **ETHEREUM)
    assert (row["verification_gas"], row["gas_by_time"]) == (6_000, 8_000)
    assert (row["slowest_input"], row["worst_case"]) == ("garbage", "sample")
    assert price(host, "ecdsa-secp256k1", **ETHEREUM)["verification_gas"] == 3_000
    assert price(host, gas_per_microsecond=100)["verification_gas"] is None


@pytest.mark.parametrize("disturbed", ["valid", "wrong-message"])
def test_a_slow_spell_under_the_chains_own_scheme_lowers_no_price(host, disturbed):
    set_time(host.row("rejection", scheme="ecdsa-secp256k1", input=disturbed), 1e6)
    assert price(host, **ETHEREUM)["verification_gas"] == 4_500


def test_a_price_follows_the_undisturbed_slowest_input_unless_the_chain_asks_otherwise(folder):
    host = with_known_times(folder, quiet=0.5)
    rows = [price(host, gas_per_microsecond=100, **ETHEREUM, **rules) for rules in ({}, {"time": "as_found"})]
    assert [(row["time"], row["slowest_ns"], row["reference_ns"]) for row in rows] == [
        ("quiet", pytest.approx(27_500), 20_000),
        ("as_found", 60_000, 40_000),
    ]


def test_a_percentile_is_never_called_undisturbed(folder):
    host = with_known_times(folder, quiet=0.5)
    garbage = host.row("rejection", scheme="falcon-512", input="garbage", primary=True)
    garbage |= {"slowest_input_ns": None, "quiet_slowest_input_ns": None, "p99_ns": 90_000}
    row = price(host, **ETHEREUM)
    assert (row["time"], row["per_input"], row["verification_gas"]) == ("as_found", False, 6_750)


def test_a_crafted_input_sets_the_price(folder, tmp_path):
    rows = with_known_times(folder).rows("rejection")
    crafted = next(row for row in rows if row["scheme"] == "falcon-512") | {"input": "crafted"}
    set_time(crafted, 65_000)
    for noisy in (row for row in rows if row["input"] != "crafted"):
        noisy["slowest_input_ns"] = 1e6
    copy = shutil.copytree(folder, tmp_path / "report")
    rewrite(copy, "rejection", [*rows, crafted])
    row = price(Report(copy).hosts[0], gas_per_microsecond=100)
    assert (row["slowest_input"], row["worst_case"], row["gas_by_time"]) == ("crafted", "crafted", 6_500)


def test_a_weight_unit_is_priced_by_the_signature_alone_and_by_the_spend(host):
    row = next(row for row in weight_rows(Candidates(host), chain(**BITCOIN)) if row["scheme"] == UOV)
    assert row["ns_per_signature_weight"] == pytest.approx(120_000 / 98)
    assert row["over_bip340"] == pytest.approx((100_000 / 98) / (33_000 / 50))
    assert row["full_block_ns"] == pytest.approx(59 * 1.1 * (100_000 + 113 + 3 + UOV_KEY + 5 + 98))


def test_a_precompile_has_a_base_and_a_price_for_each_word(host):
    row = price(host, **ETHEREUM)
    per_word = 32 * MESSAGE_NS * 3_000 / 40_000
    assert (row["precompile_gas_per_word"], row["precompile_base_gas"]) == (
        8,
        math.ceil(4_500 - 8 * per_word),
    )
    assert row["mgas_per_second"] == pytest.approx(75)


def test_ecrecover_anchors_the_prices_once_it_is_measured(folder, tmp_path):
    host, copy = with_known_times(folder), shutil.copytree(folder, tmp_path / "report")
    rows = host.rows("rejection")
    recovery = [
        row | {"scheme": "ecdsa-secp256k1-recovery"}
        for row in host.rows("rejection", scheme="ecdsa-secp256k1")
    ]
    for row in recovery:
        set_time(row, 48_000)
    rewrite(copy, "rejection", rows + recovery)
    sent = {"native": ETHEREUM["native"] | {"public_key_bytes": 33}}
    prices = [price(Report(copy).hosts[0], **rules) for rules in (ETHEREUM, sent)]
    assert [(row["reference_scheme"], row["verification_gas"]) for row in prices] == [
        ("ecdsa-secp256k1-recovery", 3_750),
        ("ecdsa-secp256k1", 4_500),
    ]


GAS = {"block_interval_seconds": 12, "block_gas": 60_000_000, "base_gas": 21_000, "gas_per_byte": 0}


def test_a_chain_can_charge_each_signature_what_was_measured(host):
    rules = GAS | ETHEREUM | {"verification_gas": "measured", "signatures_per_transaction": 2}
    falcon, today = (
        headroom(host, "falcon-512", **rules),
        headroom(host, "ecdsa-secp256k1", "libsecp256k1", **rules),
    )
    assert (falcon["verification_gas"], falcon["fee"], today["fee"]) == (4_500, 30_000, 21_000)
    assert falcon["processor_signatures_ns"] > 2 * 1.1 * 50_000


def test_a_scheme_without_a_measured_price_gets_only_an_upper_bound(host):
    host.row("rejection", scheme="falcon-512", input="garbage", primary=True)["median_ns"] = None
    row = headroom(host, "falcon-512", **GAS, **ETHEREUM, verification_gas="measured")
    assert (row["fee"], row["unpriced"], row["upper_bound"]) == (21_000, True, True)


def test_cores_are_those_that_the_required_rate_and_the_votes_keep_busy(host):
    rules = {"key_location": "chain", "block_interval_seconds": 2, "validators": 100, "votes_per_block": 2}
    row = headroom(
        host, "falcon-512", **rules, vote_scheme="ecdsa-secp256k1", threads=8, validation_share=0.1
    )
    each = 50_000 + HASH_NS * row["transaction_bytes"] + STATE_NS
    assert row["cores_needed"] == pytest.approx(1.1 * (2_000 * each + 3 * 100 * 40_000 / 2) / 1e9)


def two_noisy_rounds(host, slow_end, **marks):
    verify = host.row("operations", scheme="falcon-512", operation="verify", primary=True)
    set_time(verify, 205_000)
    verify |= {"mean_ci_high_ns": slow_end} | marks


BYTES = {"block_interval_seconds": 1, "block_bytes": 6_400_000, "relay": "coded"}


@pytest.mark.parametrize(("slow_end", "marks"), [(1.54e9, {}), (300_000, {"too_little_data": True})])
def test_too_little_data_gives_no_verdict_on_the_processor(host, slow_end, marks):
    two_noisy_rounds(host, slow_end, **marks)
    row = headroom(host, "falcon-512", **BYTES)
    assert (row["binding_limit"], row["processor_tps"], row["cores_needed"]) == ("block_space", None, None)
    assert (row["processor_estimate"], row["headroom"] > 1, target(row)) == (
        "too_little_data",
        True,
        "unknown",
    )


def test_a_wide_interval_that_decides_nothing_leaves_the_verdict(host):
    two_noisy_rounds(host, 1e6, too_little_data=True)
    row = headroom(host, "falcon-512", **BYTES | {"block_bytes": 100_000, "target_tps": 10})
    assert (row["binding_limit"], target(row), row["upper_bound"]) == ("block_space", "meets", False)


def test_with_too_little_data_and_no_other_limit_there_is_no_rate(host):
    two_noisy_rounds(host, 1.54e9)
    row = headroom(host, "falcon-512")
    assert (row["binding_limit"], row["sustainable_tps"], row["upper_bound"]) == (None, math.inf, True)


def test_a_row_makes_its_transaction_once(host, monkeypatch):
    made = []
    monkeypatch.setattr(
        "pqsigbench_analysis.capacity.candidates.transaction_of",
        lambda *each: made.append(each) or transaction_of(*each),
    )
    rows = list(headroom_rows(Candidates(host), chain(key_location="chain", new_account_share=0.1)))
    assert len(made) == len(rows) > 0
