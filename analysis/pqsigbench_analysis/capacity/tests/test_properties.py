"""What must hold for any chain and any measured parts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pqsigbench_analysis.capacity.candidates import Candidate
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.flips import flips, remedy
from pqsigbench_analysis.capacity.processor import Node, Parts, Spend
from pqsigbench_analysis.capacity.transactions import Sizes
from pqsigbench_testing import chain_model as model

ED25519 = Sizes("ed25519", 32, 64, 64, is_classical=True)
SECONDS, PER_BYTE = st.floats(1e-6, 1e-3), st.floats(0, 1e-8)
NEVER_LOWERS = ("threads", "bandwidth_mbit_per_second", "block_bytes", "block_weight", "block_gas")
NEVER_LOWERS += ("max_transaction_bytes", "deadline_seconds")
NEVER_RAISES = ("validators", "votes_per_block", "base_bytes", "keys_per_transaction", "gas_per_byte")
NEVER_RAISES += ("nodes", "hop_latency_ms")


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


@st.composite
def chains(draw):
    always = {
        "target_tps": st.floats(1, 20_000),
        "block_interval_seconds": st.floats(0.2, 20),
        "base_bytes": st.integers(0, 2_000),
        "threads": st.integers(1, 20),
        "validators": st.integers(0, 300),
    }
    sometimes = {
        "block_bytes": st.integers(10**5, 10**8),
        "block_weight": st.integers(10**5, 10**8),
        "max_transaction_bytes": st.integers(1_000, 50_000),
        "bandwidth_mbit_per_second": st.floats(10, 10_000),
        "hop_latency_ms": st.floats(0, 50),
        "votes_per_block": st.floats(0, 3),
        "nodes": st.integers(20, 1_000),
        "fanout": st.integers(1, 20),
        "relay": st.sampled_from(["validate_first", "forward_first", "coded"]),
        "deadline_seconds": st.floats(0.2, 20),
        "validation_share": st.floats(0.01, 1),
        "migrated_share": st.floats(0, 1),
    }
    gas = {"block_gas": 60_000_000, "base_gas": 21_000, "gas_per_byte": 40}
    keys = [{"keys_per_transaction": 1}, {"key_location": "chain", "new_account_share": 0.1}]
    keys += [{"key_location": "cache"}]
    rules = draw(st.fixed_dictionaries(always, optional=sometimes)) | draw(st.sampled_from(keys))
    return Chain.model_validate(rules | draw(st.sampled_from([{}, gas])) | {"cosigner": "ed25519"})


@st.composite
def candidates(draw):
    """Its measurements are as unruly as noise can make them."""
    parts = Parts(
        single=draw(SECONDS),
        message_bytes=256,
        per_message_byte=draw(PER_BYTE),
        batches=draw(st.dictionaries(st.sampled_from([4, 64]), SECONDS)),
        prepared=draw(st.none() | SECONDS),
        spend=draw(st.none() | st.builds(Spend, SECONDS, PER_BYTE)),
        aggregates=draw(st.dictionaries(st.sampled_from([1, 16, 128]), SECONDS)),
        aggregate_bytes=96,
    )
    speedups = draw(st.dictionaries(st.sampled_from([2, 4, 8]), st.floats(0.3, 9)))
    node = Node(draw(PER_BYTE), 1e-7, draw(PER_BYTE), speedups)
    signature = draw(st.integers(50, 20_000))
    sizes = Sizes("new", draw(st.integers(0, 5_000)), signature, signature)
    return Candidate(sizes, {"ed25519": ED25519}, {"new": parts, "ed25519": parts}, node)


def assert_no_rate_is_higher(lower, higher):
    rates = lower.rates()
    for limit, rate in higher.rates().items():
        assert rates[limit] <= rate * (1 + 1e-9), limit


@seeded(100)
@given(chains(), candidates(), st.integers(1, 5), st.integers(1, 3))
def test_more_resources_never_lower_a_rate_and_more_load_never_raises_one(chain, candidate, factor, step):
    before = candidate.load(chain)
    for key, rule in chain.stated():
        if key in NEVER_LOWERS + NEVER_RAISES:
            after = candidate.load(chain.but(**{key: rule["value"] * factor + step}))
            assert_no_rate_is_higher(*((before, after) if key in NEVER_LOWERS else (after, before)))
    for size in ("public_key_bytes", "mean_signature_bytes"):
        larger = candidate.sizes._replace(**{size: getattr(candidate.sizes, size) * factor + step})
        after = Candidate(larger, candidate.classical, candidate.parts, candidate.node).load(chain)
        assert_no_rate_is_higher(after, before)


@seeded(25)
@given(chains(), candidates())
def test_a_flip_flips_the_verdict_and_a_remedy_meets_the_target(chain, candidate):
    def meets(**changes):
        return model.capacity_under(candidate.load(chain.but(**changes))).headroom >= 1

    for key, value, flips_at in flips(chain, candidate):
        if flips_at is not None and not isinstance(value, str):
            assert meets(**{key: flips_at}) != meets(), key
    if changes := remedy(chain, candidate):
        assert (meets(), meets(**changes)) == (False, True)


def test_flips_are_the_nearest_values():
    rules = {"target_tps": 1_000, "block_interval_seconds": 1, "block_bytes": 1_500_000, "base_bytes": 100}
    chain = Chain.model_validate(rules | {"keys_per_transaction": 1, "max_transaction_bytes": 2_500})
    candidate = Candidate(Sizes("new", 900, 1_000, 1_000), {}, {"new": Parts(1e-4)}, Node(0))
    found = {key: flips_at for key, _, flips_at in flips(chain, candidate) if flips_at is not None}
    expected = {"target_tps": 750, "block_interval_seconds": 0.75, "block_bytes": 2_000_000}
    assert found == expected | {"key_location": "chain"}
    too_large = chain.but(max_transaction_bytes=1_232)
    assert remedy(too_large, candidate) == {"max_transaction_bytes": 2_000, "block_bytes": 2_000_000}
    assert remedy(too_large.but(hop_latency_ms=1e30), candidate) == {}


def test_a_larger_block_is_judged_against_todays_capacity():
    native = {"scheme": "ed25519", "public_key_bytes": 0, "signature_bytes": 52}
    chain = Chain.model_validate({"native": native, "block_interval_seconds": 1, "block_bytes": 10_000})
    candidate = Candidate(Sizes("new", 0, 352, 352), {}, {"new": Parts(1e-4)}, Node(0))
    assert remedy(chain, candidate) == {"block_bytes": pytest.approx(40_000)}
