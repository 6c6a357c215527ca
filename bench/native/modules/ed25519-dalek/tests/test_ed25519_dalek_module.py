import hashlib
import random

import pytest

from pqsigbench.local import build_module
from pqsigbench_testing.loaded_module import LoadedModule
from pqsigbench_testing.signed import Signed

FIELD = 2**255 - 19
GROUP_ORDER = 2**252 + 27742317777372353535851937790883648493
NO_POINT = (2).to_bytes(32, "little")


def with_unreduced_scalar(signed):
    scalar = int.from_bytes(signed.signature[32:], "little") + GROUP_ORDER
    return signed._replace(signature=signed.signature[:32] + scalar.to_bytes(32, "little"))


FAULTS = [
    Signed.with_other_message,
    Signed.with_flipped_signature_bit,
    with_unreduced_scalar,
    lambda signed: signed._replace(signature=b""),
    lambda signed: signed._replace(signature=signed.signature + b"\0"),
    lambda signed: signed._replace(signature=NO_POINT + signed.signature[32:]),
    lambda signed: signed._replace(public_key=NO_POINT),
]


@pytest.fixture
def module():
    return LoadedModule(build_module("ed25519-dalek"), "ed25519")


def test_one_stream_gives_the_bytes_of_libsodium():
    ours, theirs = (
        LoadedModule(build_module(name), "ed25519", b"seed").sign_all([b"", b"a" * 5000])
        for name in ("ed25519-dalek", "libsodium")
    )
    assert ours == theirs


# The crate changes its algorithm at 95 signatures.
@pytest.mark.parametrize("count", [0, 1, 2, 3, 17, 63, 64, 65, 94, 95, 200])
def test_a_batch_has_the_verdicts_of_single_calls(module, count):
    chance = random.Random(count)
    pool = [each for _ in range(16) for each in module.sign_all([chance.randbytes(n) for n in (0, 32, 300)])]
    for bad_count in (0, 0, *[1] * 12, 2, chance.randint(0, count), count):
        bad = chance.sample(range(count), min(bad_count, count))
        batch = chance.choices(pool, k=count)
        for place in bad:
            batch[place] = chance.choice(FAULTS)(batch[place])
        verdicts = [place not in bad for place in range(count)]
        assert [module.verify(each) for each in batch] == verdicts
        assert module.verify_batch(batch, chance.sample(range(count), chance.randint(0, count))) == verdicts


def test_two_errors_that_cancel_in_a_plain_sum_are_both_found(module):
    def shifted(signed, by):
        scalar = (int.from_bytes(signed.signature[32:], "little") + by) % GROUP_ORDER
        return signed._replace(signature=signed.signature[:32] + scalar.to_bytes(32, "little"))

    first, second = module.sign_all([b"first", b"second"])
    assert module.verify_batch([shifted(first, 1), shifted(second, -1)]) == [False, False]


def scalar_and_point(module):
    public_key, secret_key = module.keygen()
    scalar = int.from_bytes(hashlib.sha512(secret_key[:32]).digest()[:32], "little")
    return scalar & (2**254 - 8) | 2**254, public_key


def signed_with(key, nonce, message):
    """Each of the two is a scalar and a point, which need not belong together."""
    challenge = int.from_bytes(hashlib.sha512(nonce[1] + key[1] + message).digest(), "little")
    response = (nonce[0] + challenge * key[0]) % GROUP_ORDER
    return Signed(key[1], message, nonce[1] + response.to_bytes(32, "little"))


def test_a_key_or_a_nonce_of_small_order_is_refused_though_the_equation_holds(module):
    key, nonce, neutral = scalar_and_point(module), scalar_and_point(module), (0, (1).to_bytes(32, "little"))
    cases = [signed_with(*pair, b"message") for pair in ((key, nonce), (neutral, nonce), (key, neutral))]
    for verify in (module.verify, module.verify_prepared, lambda each: module.verify_batch([each])[0]):
        assert list(map(verify, cases)) == [True, False, False]


def test_a_batch_may_accept_an_error_of_small_order_as_the_docs_say(module):
    key, (scalar, point) = scalar_and_point(module), scalar_and_point(module)
    x_sign, y = divmod(int.from_bytes(point, "little"), 2**255)
    plus_order_two = (FIELD - y + (1 - x_sign) * 2**255).to_bytes(32, "little")
    crafted = [signed_with(key, (scalar, plus_order_two), bytes([number])) for number in range(32)]
    assert not any(map(module.verify, crafted))
    assert {module.verify_batch([each])[0] for each in crafted} == {True, False}
