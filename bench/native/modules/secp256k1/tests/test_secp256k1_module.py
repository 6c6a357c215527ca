import hashlib
import random

import pytest

from pqsigbench.local import build_module
from pqsigbench_testing.altered_module import with_altered_constant
from pqsigbench_testing.loaded_module import LoadedModule, ModuleError

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141


@pytest.fixture
def path():
    return build_module("libsecp256k1")


@pytest.fixture(params=["ecdsa", "ecdsa-recovery", "schnorr"])
def module(request, path):
    return LoadedModule(path, request.param)


def test_known_answers_hold(module):
    assert module.known_answer_failure() is None


@pytest.mark.parametrize(
    ("algorithm", "public_key_start", "failure"),
    [("ecdsa", "b838ff44e5bc177b", "Wycheproof's vector"), ("schnorr", "f9308a019258c310", "BIP 340")],
)
def test_another_key_fails_the_known_answers(path, tmp_path, algorithm, public_key_start, failure):
    altered = with_altered_constant(path, bytes.fromhex(public_key_start), tmp_path)
    assert failure in LoadedModule(altered, algorithm).known_answer_failure()


def test_wire_and_prepared_keys_give_the_same_verdicts(module):
    for signed in module.sign_all([b"", b"a" * 32, b"b" * 5000]):
        wrong = [
            signed.with_other_message(),
            signed.with_flipped_signature_bit(),
            signed._replace(signature=b""),
            signed._replace(signature=signed.signature + b"\0"),
            signed._replace(public_key=b"\xff" * len(signed.public_key)),
        ]
        for verify in (module.verify, *[module.verify_prepared] * bool(module.scheme.prepare)):
            assert [verify(each) for each in (signed, *wrong)] == [True] + [False] * len(wrong)


def test_ecdsa_signs_the_sha256_of_a_message_unless_it_is_one(path):
    message = b"not of 32 bytes"
    whole, digest = LoadedModule(path, "ecdsa").sign_all([message, hashlib.sha256(message).digest()])
    assert whole.signature == digest.signature


def test_ecdsa_signatures_are_der_with_a_low_s(path):
    signatures = [
        each.signature for each in LoadedModule(path, "ecdsa").sign_all([b"%d" % n for n in range(64)])
    ]
    assert max(map(len, signatures)) == 71
    for signature in signatures:
        assert signature[:2] == bytes([0x30, len(signature) - 2])
        assert int.from_bytes(signature[6 + signature[3] :], "big") <= ORDER // 2


@pytest.mark.parametrize(
    ("start", "failure"),
    [(b"9d8a62f656a8d161", "address is not"), (b"28ef61340bd939bc", "signature differs")],
)
def test_recovery_notices_another_answer_than_eip_155_s(path, tmp_path, start, failure):
    altered = with_altered_constant(path, start, tmp_path)
    assert failure in LoadedModule(altered, "ecdsa-recovery").known_answer_failure()


def test_ten_thousand_signatures_yield_their_signer_s_address_and_no_altered_one_does(path):
    module, chance = LoadedModule(path, "ecdsa-recovery"), random.Random(1)
    for _ in range(100):
        for signed in module.sign_all([chance.randbytes(chance.randrange(300)) for _ in range(100)]):
            assert module.verify(signed)
            assert not module.verify(signed.with_bit_flipped(chance.randrange(65 * 8)))


def test_recovery_refuses_the_twin_with_a_high_s(path):
    module = LoadedModule(path, "ecdsa-recovery")
    (signed,) = module.sign_all([b"message"])
    r, s, parity = signed.signature[:32], int.from_bytes(signed.signature[32:64]), signed.signature[64]
    assert not module.verify(signed._replace(signature=r + (ORDER - s).to_bytes(32) + bytes([1 - parity])))


def test_an_unknown_algorithm_is_refused(path):
    with pytest.raises(ModuleError, match="only the algorithms"):
        LoadedModule(path, "musig")
