"""Worked values for the real chains, and what their files of release 6abe209 had wrong."""

import pytest

from pqsigbench_analysis.capacity.candidates import Candidate
from pqsigbench_analysis.capacity.chain_files import load_chain
from pqsigbench_analysis.capacity.changes import applied
from pqsigbench_analysis.capacity.flips import Search
from pqsigbench_analysis.capacity.processor import Node, Parts
from pqsigbench_analysis.capacity.propagation import route
from pqsigbench_analysis.capacity.transactions import Sizes
from pqsigbench_testing.chain_model import capacity, capacity_under, released, shipped

ECDSA, ED25519 = Sizes("ecdsa-secp256k1", 33, 71, 72, True), Sizes("ed25519", 32, 64, 64, True)
SCHNORR = Sizes("schnorr-secp256k1", 32, 64, 64, True)
FALCON, FALCON_1024 = Sizes("falcon-512", 897, 655, 752), Sizes("falcon-1024", 1793, 1271, 1462)
FN_DSA, MAYO = Sizes("fn-dsa-512", 897, 666, 666), Sizes("mayo-1", 1420, 454, 454)
ML_DSA_44, ML_DSA_65 = Sizes("ml-dsa-44", 1312, 2420, 2420), Sizes("ml-dsa-65", 1952, 3309, 3309)
ML_DSA_87, UOV = Sizes("ml-dsa-87", 2592, 4627, 4627), Sizes("ov-is-pkc", 66_576, 96, 96)
SLH_DSA = Sizes("slh-dsa-sha2-128s", 32, 7856, 7856)
EIP_8164 = "ethereum-keys-on-chain"
# Verification on a Zen 3, where the faults were found.
MICROSECONDS = {FALCON: 48.2, FN_DSA: 17.2, MAYO: 81.4, UOV: 84.6, ED25519: 56.1, ML_DSA_87: 73.6}


def timed(sizes, **parts):
    own = Parts(MICROSECONDS.get(sizes, 50) / 1e6, 256, 1.1e-9, **parts)
    others = {each.scheme: each for each in (ECDSA, ED25519)}
    node = Node(2.4e-9, 75e-9, 0.83e-9, {2: 1.96})
    return Candidate(sizes, others, dict.fromkeys(others, Parts(56e-6)) | {sizes.scheme: own}, node)


def outcome(chain, sizes, **parts):
    return capacity_under(timed(sizes, **parts).load(chain))


@pytest.mark.parametrize(
    ("scenario", "kind", "sizes", "gas", "per_block", "share"),
    [
        ("ethereum", "transfer", ECDSA, 21_000, 2_857, 1),
        ("ethereum", "transfer", FN_DSA, 83_520, 718, 0.25),
        ("ethereum", "transfer", ML_DSA_44, 170_280, 352, 0.12),
        (EIP_8164, "transfer", ML_DSA_44, 71_000, 845, 0.30),
        (EIP_8164, "key installation", ML_DSA_44, 83_500, 718, 0.25),
        ("ethereum", "call", ECDSA, 65_000, 923, 1),
        ("ethereum", "call", FN_DSA, 90_008, 666, 0.72),
        ("ethereum", "call", ML_DSA_44, 170_280, 352, 0.38),
        ("ethereum", "", FN_DSA, (83_520 + 90_008) / 2, 691, 0.50),
        ("ethereum-next-fork", "transfer", FN_DSA, 21_000 + 64 * 1_563, 495, 0.17),
        ("ethereum-next-fork", "call", FN_DSA, 15_000 + 64 * 1_563, 521, 0.51),
    ],
)
def test_ethereums_worked_blocks(scenario, kind, sizes, gas, per_block, share):
    row = capacity(shipped()[scenario], sizes, kind=kind)
    assert (row.fee, row.fee_unit, row.transactions_per_block) == (gas, "gas", per_block)
    assert (round(row.share_of_today, 2), row.binding_limit, row.decided_by) == (
        share,
        "block_space",
        "rules",
    )
    assert row.fee_multiple == pytest.approx(1 / row.share_of_today, rel=0.005)
    assert row.rules_share_of_today == row.share_of_today


def test_the_floor_is_a_maximum_and_no_sum():
    assert round(capacity(shipped()["ethereum"], FN_DSA, kind="call").sustainable_tps) == 56
    transfer = shipped()["ethereum"].of_kind("transfer")
    charged = (transfer.but(verification_gas={FN_DSA.scheme: 24 * 1_563 + more}) for more in (0, 1))
    assert [capacity(each, FN_DSA).fee for each in charged] == [83_520, 83_521]


def test_the_next_fork_charges_more_for_a_stored_byte_and_waits_longer():
    chain = shipped()["ethereum-next-fork"].but(key_location="chain")
    assert capacity(chain, FN_DSA, kind="transfer").registration_gas == 21_000 + 16 * 1_563 + 1_530 * 897
    assert (chain.deadline_s, shipped()["ethereum"].deadline_s) == (6, 4)


def test_a_shorter_slot_takes_its_deadline_with_it():
    quicker = (
        shipped()["ethereum"].of_kind("transfer").but(block_interval_seconds=3.032, target_tps=2_857 / 12)
    )
    row = outcome(quicker, FALCON)
    assert (round(row.headroom, 2), row.binding_limit) == (0.79, "deadline")


@pytest.mark.parametrize("chain", [released()["ethereum"], shipped()["ethereum"].of_kind("transfer")])
def test_no_slot_is_advised_that_ends_before_its_deadline(chain):
    found = {flip.assumption: flip.changed for flip in Search(chain).verdict_flips(timed(FALCON))}
    assert found["block_interval_seconds"] is None
    together = Search(chain).remedy(timed(FALCON))
    assert list(together) == ["block_gas", "bandwidth_mbit_per_second", "target_tps"]
    assert outcome(applied(chain, together), FALCON).headroom >= 1


def test_registering_its_key_puts_uov_behind_three_others():
    def headrooms(chain):
        return {each.scheme: outcome(chain, each).headroom for each in (UOV, MAYO, FN_DSA, FALCON)}

    free, charged = (headrooms(released()["cometbft"].but(new_account_share=each)) for each in (0, None))
    assert (round(free[UOV.scheme], 1), round(charged[UOV.scheme], 1)) == (10.9, 5.0)
    assert max(free, key=free.get) == min(charged, key=charged.get) == UOV.scheme


@pytest.mark.parametrize(
    "chain", [released()[EIP_8164], shipped()["ethereum"].of_kind("transfer").but(key_location="chain")]
)
def test_a_stored_uov_key_costs_millions_of_gas_on_ethereum(chain):
    uov, falcon = (capacity(chain, each) for each in (UOV, FALCON))
    assert 14e6 < uov.registration_gas < 16.1e6
    assert uov.share_of_today < falcon.share_of_today / 3


def test_cometbft_caps_a_vote_and_a_block():
    rows = {each: outcome(shipped()["cometbft"], each) for each in (ML_DSA_65, ML_DSA_87, MAYO, ECDSA)}
    assert (rows[ML_DSA_87].binding_limit, rows[ML_DSA_87].headroom) == ("vote_size", 0)
    assert rows[ML_DSA_65].headroom > 1
    for row in (rows[MAYO], rows[ECDSA]):
        assert (row.transactions_per_block, row.binding_limit, row.bound_by_bytes) == (
            5_000,
            "interval",
            False,
        )
        assert row.sustainable_tps == pytest.approx(5_000 / row.block_interval_s)
    assert [round(rows[each].sustainable_tps) for each in (MAYO, ECDSA)] == [723, 793]
    assert outcome(shipped()["cometbft"].but(vote_scheme="ed25519"), ML_DSA_87).headroom > 1
    advice = [
        flip.change for flip in Search(shipped()["cometbft"]).verdict_flips(timed(ML_DSA_87)) if flip.change
    ]
    assert advice == [{"max_vote_signature_bytes": 4_627}]


@pytest.mark.parametrize("chains", [shipped, released])
def test_cometbft_checks_two_rounds_singly_and_the_commit_in_a_batch(chains):
    commit = timed(ED25519, batches={64: 26e-6}).commit(chains()["cometbft"])
    assert commit.all_seconds == pytest.approx(100 * (2 * 56.1e-6 + 26e-6))


@pytest.mark.parametrize("chains", [shipped, released])
@pytest.mark.parametrize("scenario", ["solana", "solana-v1"])
def test_solana_streams_over_three_hops_and_has_no_deadline(chains, scenario):
    chain = chains()[scenario]
    assert (chain.deadline_s, route(chain).hops, outcome(chain, ED25519).deadline_tps) == (None, 3, None)


@pytest.mark.parametrize("scenario", ["bitcoin", "near", "algorand"])
def test_a_chain_whose_rules_give_no_deadline_has_none(scenario):
    chain = shipped()[scenario]
    assert (outcome(chain, FALCON).deadline_tps, chain.but(deadline=None).deadline_s) == (
        None,
        chain.block_interval_seconds,
    )


def test_solana_has_its_own_limits():
    chain = shipped()["solana-v1"]
    assert route(chain).copies == pytest.approx(2 * 1_228 / 963, abs=0.001)
    assert outcome(chain, ED25519, batches={64: 1e-6}).processor_tps == outcome(chain, ED25519).processor_tps
    row = outcome(chain, FALCON)
    assert (row.binding_limit, row.decided_by) == ("bandwidth", "links")
    assert (row.rules_tps, row.today_tps) == (4 * (13_107_200 // 1_716), 4 * (37_500_000 // 1_481))
    assert (round(row.share_of_today, 2), round(row.rules_share_of_today, 2)) == (0.28, 0.30)


def test_solanas_former_headroom_is_a_quarter_of_its_rate():
    former = released()["solana-v1"].but(deadline_seconds=0.3)
    falcon, today = (outcome(former, each) for each in (FALCON, ED25519))
    assert falcon.headroom == pytest.approx(6.18, rel=0.01)
    assert round(falcon.sustainable_tps / today.sustainable_tps, 2) == 0.26


def test_falcon_fits_only_solanas_v1_format_unless_its_key_is_registered_in_pieces():
    legacy, v1 = (capacity(shipped()[name], FN_DSA) for name in ("solana", "solana-v1"))
    assert (legacy.binding_limit, legacy.headroom, v1.headroom > 1) == ("transaction_size", 0, True)
    stored = capacity(shipped()["solana"].but(key_location="chain"), FN_DSA)
    assert (stored.registration_transactions, stored.registration_too_large) == (3, True)
    assert (stored.registration_bytes, stored.footprint.max_bytes) == (3 * 817 + 897, 817 + 299)
    assert stored.transaction_bytes == pytest.approx(817 + 0.01 * (2 * 817 + 897))


def test_bitcoin_spends_a_bip_360_output():
    today, falcon = (capacity(shipped()["bitcoin"], each) for each in (SCHNORR, FALCON))
    assert shipped()["bitcoin"].base_bytes == 10 + 41 + 2 * 43 == 137
    assert (today.transaction_weight, falcon.transaction_weight, falcon.fee_unit) == (617, 2_148, "vbytes")
    assert (falcon.fee, round(falcon.share_of_today, 2)) == (537, 0.29)


@pytest.mark.parametrize("chains", [shipped, released])
def test_bitcoin_has_no_place_for_a_key(chains):
    assert chains()["bitcoin"].key_places == ["transaction"]
    assert "key_location" not in {
        path for flip in Search(chains()["bitcoin"]).verdict_flips(timed(UOV)) for path in flip.change
    }


def test_a_second_input_has_a_signature_as_well_as_a_key():
    two_inputs = shipped()["bitcoin"].but(base_bytes=178, witness_bytes=None)
    rules = ({"signatures_per_transaction": 2}, {"keys_per_transaction": 2})
    assert [round(capacity(two_inputs.but(**each), SLH_DSA).share_of_today, 3) for each in rules] == [
        0.051,
        0.09,
    ]


def test_a_mean_number_of_inputs_weighs_its_share_of_each():
    def weight(inputs):
        return capacity(
            shipped()["bitcoin"].but(signatures_per_transaction=inputs), FALCON
        ).transaction_weight

    assert weight(2.27) == pytest.approx(0.73 * weight(2) + 0.27 * weight(3))


def test_nears_worked_chunk():
    row = capacity(shipped()["near"], ML_DSA_65)
    assert (row.transaction_bytes, row.transactions_per_block, row.sustainable_tps) == (5_376, 390, 650)
    assert (row.chain_tps, row.fee - 446_365_125_000, row.unpriced) == (9 * 650, 100e9, False)
    assert (row.state_bytes_per_account, row.state_growth_bytes_per_year) == (
        48,
        pytest.approx(6.5 * 48 * 31_557_600),
    )
    assert capacity(shipped()["near"], FALCON).unpriced


@pytest.mark.parametrize(
    ("rules", "per_block"),
    [({}, 389), ({"vote_scheme": None}, 372), ({"vote_scheme": None, "shards": None}, 236)],
)
def test_nears_validators_keep_their_scheme_and_a_commit_is_paid_for_once(rules, per_block):
    row = outcome(shipped()["near"].but(validators=250, **rules), ML_DSA_65)
    assert row.transactions_per_block == per_block
    assert row.vote_scheme == ("ml-dsa-65" if rules else "ed25519")


def test_algorand_asks_three_times_the_fee_and_one_key():
    row = capacity(shipped()["algorand"], FALCON_1024)
    assert (row.fee, row.fee_unit, row.fee_multiple, round(row.sustainable_tps)) == (
        3_000,
        "microalgos",
        3,
        580,
    )
    plain = shipped()["algorand"].but(base_bytes=130, witness_bytes=None)
    rates = (
        capacity(plain.but(keys_per_transaction=keys), FALCON_1024).sustainable_tps for keys in (None, 2)
    )
    assert list(map(round, rates)) == [586, 375]


def test_a_transfer_of_110_bytes_grows_to_2_5_kb_with_a_stored_ml_dsa_key():
    """As BNB Chain reports."""
    chain = shipped()[EIP_8164].of_kind("transfer")
    assert [capacity(chain, each).transaction_bytes for each in (ECDSA, ML_DSA_44)] == [110, 2_465]


CARDANO = """\
name: Cardano
block_interval_seconds: 20
block_bytes: 90_112
ledger: outputs
native: {scheme: ed25519, public_key_bytes: 32, signature_bytes: 64}
gas_unit: lovelace
base_gas: 155_381
gas_per_transaction_byte: 44
max_transaction_bytes: 16_384
transactions:
  payment: {share: 70%, base_bytes: 190}
  two-key payment: {share: 30%, base_bytes: 231, signatures_per_transaction: 2}
"""


def test_a_chain_that_charges_every_byte_and_has_no_accounts(tmp_path):
    (tmp_path / "cardano.yml").write_text(CARDANO)
    chain = load_chain(tmp_path / "cardano.yml", tmp_path)
    rows = [capacity(chain, FN_DSA, kind=kind) for kind in ("payment", "two-key payment", "")]
    assert [row.transactions_per_block for row in rows] == [51, 26, 40]
    assert [row.fee for row in rows[:2]] == [155_381 + 44 * 1_753, 155_381 + 44 * 3_357]
    assert (rows[0].share_of_today, rows[0].fee_multiple) == pytest.approx((51 / 315, 232_513 / 167_965))
    assert (chain.key_places, chain.but(ledger=None).key_places[1]) == (["transaction"], "chain")
