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


def test_a_batch_may_accept_an_error_of_small_order_as_the_docs_say(module):
    neutral, of_order_two = (y.to_bytes(32, "little") for y in (1, FIELD - 1))
    crafted = [Signed(neutral, bytes([number]), of_order_two + bytes(32)) for number in range(32)]
    assert not any(map(module.verify, crafted))
    assert {module.verify_batch([each])[0] for each in crafted} == {True, False}
