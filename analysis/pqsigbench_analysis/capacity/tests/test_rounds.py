"""The model of consensus in rounds, alone and in a chain's answer."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pqsigbench.errors import UserError
from pqsigbench_analysis.capacity import scenarios
from pqsigbench_analysis.capacity.columns import CHAINS
from pqsigbench_analysis.capacity.predictions import predicted
from pqsigbench_analysis.capacity.transactions import Sizes
from pqsigbench_analysis.findings.networks import how_far_checked
from pqsigbench_testing.chain_model import capacity, saved, shipped

ML_DSA = Sizes("ml-dsa-44", 1312, 2420, 2420)
NETWORK = {
    "vote_scheme": "ed25519",
    "nodes": 4,
    "bandwidth_mbit_per_second": 20,
    "hop_latency_ms": 40,
    "block_bytes": 1_000_000,
    "transaction_bytes": 3_828,
}
# The same, with votes of the scheme itself.
RULES = {
    "target_tps": 50,
    "validators": 4,
    "votes_per_block": 2,
    "commit_timeout_seconds": 1,
    "deadline_seconds": 3,
    "mempool_gossip": "flooded",
    "bandwidth_mbit_per_second": 20,
    "hop_latency_ms": 40,
    "block_bytes": 1_000_000,
    "base_bytes": 96,
}


@pytest.fixture
def answer(tmp_path):
    def answer(**changes):
        rules = {key: value for key, value in (RULES | changes).items() if value is not None}
        return capacity(saved(rules, tmp_path / "chain.yml"), ML_DSA, seconds=30e-6)

    return answer


def test_a_worked_interval():
    # 257 transactions and 4 votes go to 3 peers; then the last part and the votes are flooded.
    sending, hop = 1.1 / 2.5e6, 0.04 + 0.063
    block, flooded = 257 * 3_831 + 4 * 184, 2 * 65_536 + 2 * 4 * 184 * 2.25
    interval = 1 + 3 * hop + (3 * block + 0.5 * flooded) * sending
    assert predicted(NETWORK) == pytest.approx(
        {"model_tps": 257 / interval, "model_interval_s": interval, "model_extra_rounds": 0}
    )


def test_the_rate_falls_where_blocks_miss_their_round():
    peak, beyond, far = (predicted(NETWORK | {"block_bytes": each}) for each in (1.6e6, 2.3e6, 5e6))
    assert (peak["model_extra_rounds"], beyond["model_extra_rounds"]) == (0, 1)
    assert far["model_extra_rounds"] > 5
    assert peak["model_tps"] > 1.5 * beyond["model_tps"] > 3 * far["model_tps"]


def test_where_every_vote_is_needed_the_last_waits_behind_gossip():
    two = predicted(NETWORK | {"nodes": 2})
    count = (1_000_000 - 7_447) // 3_831
    sent = 1.5 * count * 3_831 + 2 * 184 + 0.5 * 2 * 2 * 184 * 0.5
    assert two["model_interval_s"] == pytest.approx(1 + 3 * 0.103 + sent * 1.1 / 2.5e6)


def test_hosts_whose_links_are_not_stated_get_no_prediction():
    assert set(predicted(NETWORK | {"hop_latency_ms": None}).values()) == {None}


def test_a_chains_file_gets_the_rate_that_is_predicted_for_its_network(answer):
    full = answer()
    assert full.sustainable_tps == pytest.approx(predicted(NETWORK)["model_tps"], rel=0.02)
    assert full.sustainable_tps == pytest.approx(full.transactions_per_block / full.block_interval_s)
    assert (full.binding_limit, full.decided_by, full.bound_by_bytes) == ("interval", "links", True)
    assert full.rules_tps == full.transactions_per_block
    # At a fixed interval of the pause alone, the same link seemed to carry over twice as much.
    fixed = answer(commit_timeout_seconds=None, block_interval_seconds=1, mempool_gossip=None)
    assert fixed.sustainable_tps > 2 * full.sustainable_tps


def test_the_deadline_allows_only_blocks_that_never_miss_their_round(answer):
    largest = answer(block_bytes=50_000_000)
    assert largest.binding_limit == "deadline"
    size = largest.sustainable_tps * largest.block_interval_s * 3_831
    assert predicted(NETWORK | {"block_bytes": size})["model_extra_rounds"] == 0
    assert predicted(NETWORK | {"block_bytes": 1.1 * size})["model_extra_rounds"] > 0
    assert answer(hop_latency_ms=3_000).sustainable_tps == 0


def test_gossip_and_the_votes_travel_each_cost_rate(answer):
    def rate(**changes):
        return answer(**{"block_bytes": 1_500_000} | changes).sustainable_tps

    assert rate(mempool_gossip="None") > 1.05 * rate()
    near, far = (answer(block_bytes=100_000, hop_latency_ms=each) for each in (40, 140))
    # One hop for the block, and one for each round of votes.
    assert far.block_interval_s - near.block_interval_s == pytest.approx(3 * 0.1)


def test_at_a_fixed_interval_gossip_takes_its_share_of_the_link(answer):
    fixed = {"commit_timeout_seconds": None, "block_interval_seconds": 1, "nodes": 4, "votes_per_block": 0}
    quiet, flooded = (answer(**fixed, mempool_gossip=each) for each in ("none", "flooded"))
    assert flooded.bandwidth_tps == pytest.approx(quiet.bandwidth_tps * 3 / (3 + 2.25))
    assert flooded.required_mbit_per_s == pytest.approx(quiet.required_mbit_per_s * (3 + 2.25) / 3)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.integers(2, 500), st.floats(1, 1e4), st.floats(0, 300), st.integers(10**4, 10**8))
def test_a_faster_link_or_a_higher_cap_never_carries_less(validators, link, latency, block):
    def rate(link, block):
        rules = {"validators": validators, "hop_latency_ms": latency, "fanout": min(validators, 10)}
        chain = shipped()["cometbft"].but(**rules, bandwidth_mbit_per_second=link, block_bytes=block)
        return capacity(chain, ML_DSA).sustainable_tps

    assert min(rate(2 * link, block), rate(link, 2 * block)) >= rate(link, block) * (1 - 1e-9)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"block_interval_seconds": 6}, "block_interval_seconds cannot go with commit_timeout_seconds"),
        ({"relay": "coded"}, "relay cannot go with"),
        ({"deadline_seconds": None}, "needs validators, and deadline_seconds"),
        ({"validators": 0}, "needs validators"),
    ],
)
def test_rules_that_do_not_go_with_rounds_are_refused(answer, changes, message):
    with pytest.raises(UserError, match=message):
        answer(**changes)


@pytest.mark.parametrize(
    ("scenario", "said"),
    [
        ("cometbft", "does not cover its 100 nodes, its 2 hops or the processor's limit"),
        ("ethereum", "We measured no network like its own"),
        ("solana", "compared with no network"),
        ("near", ""),
    ],
)
def test_a_chain_says_how_far_its_model_has_been_checked(scenario, said):
    (row,) = scenarios.TABLES[CHAINS](shipped()[scenario])
    assert said in how_far_checked(row)
    assert bool(said) == bool(how_far_checked(row))
