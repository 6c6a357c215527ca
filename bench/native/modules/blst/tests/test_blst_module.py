import hashlib

import pytest
from py_ecc.bls import G2ProofOfPossession as Peer
from py_ecc.bls.g2_primitives import G1_to_pubkey, pubkey_to_G1, subgroup_check
from py_ecc.optimized_bls12_381 import add, curve_order, multiply, neg

from pqsigbench.local import build_module
from pqsigbench_testing.altered_module import with_altered_constant
from pqsigbench_testing.loaded_module import LoadedModule, ModuleError
from pqsigbench_testing.signed import Signed

BLOCK = b"known answer"
NEUTRAL_KEY, NEUTRAL_SIGNATURE = (b"\xc0".ljust(length, b"\0") for length in (48, 96))


@pytest.fixture
def module():
    return LoadedModule(build_module("blst"), "bls12-381")


def votes(module, count):
    keys, _, signatures = zip(*(module.sign_all([BLOCK])[0] for _ in range(count)), strict=True)
    return list(keys), list(signatures)


@pytest.mark.slow
def test_the_known_answers_are_py_ecc_s_whose_signatures_are_accepted(module, tmp_path):
    secrets = [Peer.KeyGen(bytes([number]) * 32) for number in (1, 2)]
    keys, signatures = [*map(Peer.SkToPk, secrets)], [Peer.Sign(secret, BLOCK) for secret in secrets]
    joined = Peer.Aggregate(signatures)
    assert module.verify(Signed(keys[0], BLOCK, signatures[0]))
    assert module.verify_aggregate(joined, BLOCK, keys)

    assert module.known_answer_failure() is None
    digest = hashlib.sha256(b"".join([*keys, *signatures, joined])).hexdigest()
    altered = with_altered_constant(build_module("blst"), digest.encode(), tmp_path)
    assert "differ from py_ecc's" in LoadedModule(altered, "bls12-381").known_answer_failure()


@pytest.mark.slow
def test_py_ecc_accepts_our_signatures_and_aggregates(module):
    (signed,) = module.sign_all([b""])
    assert Peer.Verify(*signed)
    keys, signatures = votes(module, 3)
    assert Peer.FastAggregateVerify(keys, BLOCK, module.aggregate(signatures))


# blst adds 16 keys and more in another way.
@pytest.mark.parametrize("count", [1, 2, 15, 16, 100])
def test_an_aggregate_holds_for_exactly_its_voters_and_message(module, count):
    (outsider, *keys), (_, *signatures) = votes(module, count + 1)
    joined = module.aggregate(signatures)
    assert module.verify_aggregate(joined, BLOCK, keys)
    assert not module.verify_aggregate(joined, b"another block", keys)
    for others in (keys[1:], [*keys, outsider], [*keys[1:], outsider], [*keys, keys[0]]):
        assert not module.verify_aggregate(joined, BLOCK, others)
    assert module.verify_aggregate(module.aggregate(signatures * 2), BLOCK, keys * 2)


def test_only_signatures_are_aggregated(module):
    _, (signature,) = votes(module, 1)
    for signatures in ([], [signature, signature[:-1]], [b"\xff" * 96]):
        with pytest.raises(ModuleError, match="aggregation failed"):
            module.aggregate(signatures)


def test_the_neutral_element_signs_nothing(module):
    assert not module.verify(Signed(NEUTRAL_KEY, BLOCK, NEUTRAL_SIGNATURE))
    (key,), (signature,) = votes(module, 1)
    opposite = G1_to_pubkey(neg(pubkey_to_G1(key)))
    assert not module.verify_aggregate(NEUTRAL_SIGNATURE, BLOCK, [key, opposite])
    assert not module.verify_aggregate(signature, BLOCK, [key, NEUTRAL_KEY])


def test_a_key_outside_the_subgroup_is_rejected_though_its_pairing_holds(module):
    (key,), (signature,) = votes(module, 1)
    outside = pubkey_to_G1((2**383 + 4).to_bytes(48, "big"))
    shifted = add(pubkey_to_G1(key), multiply(outside, curve_order))
    assert not subgroup_check(shifted)
    assert not module.verify(Signed(G1_to_pubkey(shifted), BLOCK, signature))
