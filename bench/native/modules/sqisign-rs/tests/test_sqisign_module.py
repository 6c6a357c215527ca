import hashlib

import pytest

from pqsigbench.local import build_module
from pqsigbench_testing.loaded_module import LoadedModule
from pqsigbench_testing.nist_records import file_text, nist_records
from pqsigbench_testing.pinned import shipped_catalogue

# Of PQCsignKAT_270_SQIsign_p324_3.rsp, at the authors' commit 6d017708.
OFFICIAL_FILE_SHA256 = "b632c926c72692f850a71b7f7bb338fb1aeee0d9f3362aa35a8ac6255ca3155b"
MALLEABLE = set(shipped_catalogue().schemes["sqisign-1"].malleable_bits)


@pytest.fixture
def module():
    return LoadedModule(build_module("sqisign-rs"), "sqisign-1")


def accepted_flips(module, signed, bits):
    return {bit for bit in bits if module.verify(signed.with_bit_flipped(bit))}


@pytest.mark.slow
def test_it_makes_the_authors_known_answer_file_again_byte_for_byte(module):
    records = file_text(nist_records(module, 100), lambda signed: signed.signature + signed.message)
    assert hashlib.sha256(f"# SQIsign_p324_3\n\n{records}\n".encode()).hexdigest() == OFFICIAL_FILE_SHA256


def test_a_prepared_key_gives_the_same_verdicts(module):
    for signed in module.sign_all([b"", b"a" * 5000]):
        cases = (signed, signed.with_other_message(), signed._replace(public_key=b"\xff" * 83))
        for verify in (module.verify, module.verify_prepared):
            assert list(map(verify, cases)) == [True, False, False]


def test_signatures_are_malleable_at_the_catalogue_s_bits_and_not_beside_them(module):
    near = {bit + step for bit in MALLEABLE for step in (-1, 0, 1)}
    found = [accepted_flips(module, each, near) for each in module.sign_all([b"%d" % n for n in range(8)])]
    assert all({1053, 1253, 1453} <= each <= MALLEABLE for each in found)


@pytest.mark.slow
def test_no_other_bit_may_be_flipped(module):
    (signed,) = module.sign_all([b"message"])
    assert accepted_flips(module, signed, set(range(1600)) - MALLEABLE) == set()
