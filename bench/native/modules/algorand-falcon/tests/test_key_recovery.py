"""Falcon-512 with key recovery. The plain schemes are tested with our own verifier, and against liboqs."""

import hashlib
import random
import re
import statistics

import pytest

from pqsigbench.local import build_module
from pqsigbench_testing.falcon_maker import CODE_AT, FalconMaker, code_of, packed
from pqsigbench_testing.loaded_module import LoadedModule, ModuleError
from pqsigbench_testing.pinned import shipped_catalogue
from pqsigbench_testing.signed import Signed

ONE_HALF = re.compile("(?:[01]{8}0*1){512}")


def recovering(seed=b""):
    return LoadedModule(build_module("algorand-falcon"), "Falcon-512-key-recovery", seed)


def address_of(public_key):
    return hashlib.shake_256(public_key).digest(32)


def first_half(signature):
    bits = "".join(f"{byte:08b}" for byte in signature[CODE_AT:])
    return signature[: CODE_AT + -(-ONE_HALF.match(bits).end() // 8)]


@pytest.mark.parametrize("keys", [2, pytest.param(100, marks=pytest.mark.slow)])
def test_every_signature_yields_its_signer_s_key_and_no_altered_one_does(keys):
    """The keys are liboqs's, so a verdict says that the recovered key has the hash of the signer's own."""
    module, liboqs = recovering(), LoadedModule(build_module("liboqs"), "Falcon-512")
    chance, lengths = random.Random(keys), []
    for _ in range(keys):
        public_key, secret_key = liboqs.keygen()
        for message in (chance.randbytes(chance.randrange(300)) for _ in range(100)):
            signed = Signed(address_of(public_key), message, module.sign(message, secret_key))
            assert module.verify(signed)
            assert not module.verify(signed.with_bit_flipped(chance.randrange(8 * len(signed.signature))))
            assert not module.verify(signed.with_other_message())
            lengths.append(len(signed.signature))
        assert liboqs.verify(Signed(public_key, message, first_half(signed.signature)))
    listed = shipped_catalogue().schemes["falcon-512-key-recovery"].mean_signature_bytes
    assert statistics.mean(lengths) == pytest.approx(listed, abs=1)


def test_its_address_is_the_hash_of_the_key_that_liboqs_makes_from_the_same_seed():
    public_key, secret_key = LoadedModule(build_module("liboqs"), "Falcon-512", b"seed").keygen()
    assert recovering(b"seed").keygen() == (address_of(public_key), secret_key)


def test_a_signature_of_another_length_is_refused():
    module = recovering()
    (signed,) = module.sign_all([b"message"])
    whole = signed.signature
    for signature in (b"", whole[:CODE_AT], first_half(whole), whole[:-1], whole + b"\0"):
        assert not module.verify(signed._replace(signature=signature))


@pytest.mark.parametrize(("size", "valid"), [(100, True), (400, False)])
def test_a_pair_that_yields_the_key_must_also_be_short(size, valid):
    maker = FalconMaker(512)
    s1 = maker.spread([size] * 512)
    plain = maker.signed(maker.s2(100), s1)
    signed = Signed(address_of(plain.public_key), b"", plain.signature + packed(map(code_of, s1)))
    assert recovering().verify(signed) == valid


def test_a_secret_key_that_is_none_does_not_sign():
    with pytest.raises(ModuleError, match="signing failed"):
        recovering().sign(b"message", bytearray(1281))
