import dataclasses
import json
import platform
import re
import subprocess
import sys

import pytest

from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.local import UnsupportedError, build_module
from pqsigbench_testing.altered_module import with_altered_constant
from pqsigbench_testing.loaded_module import ABI_VERSION, LoadedModule, ModuleError
from pqsigbench_testing.pinned import pinned_source, shipped_catalogue
from pqsigbench_testing.signed import Signed
from pqsigbench_testing.unavailable import unavailable

ALGORITHMS = [
    each.algorithms["liboqs"] for each in shipped_catalogue().schemes.values() if "liboqs" in each.algorithms
]
XMSS = "XMSS-SHA2_10_256"
TWO_LEVEL_LMS = "LMS_SHA256_H5_W8_H5_W8"
OTHER_VERSION = f"""
sources:
  older:
    beside: liboqs
    crate: oqs-sys
    version: 0.10.1
    sha256: b4084714b15c8545e7dd2e9d1e4a5482547ece7476d07f4b5e96b5babb78c4dd
    schemes: [ml-dsa-44]
liboqs_schemes:
  - {{source: older, algorithm: mayo-3}}
  - {{source: older, algorithm: {TWO_LEVEL_LMS}}}
  - {{source: older, algorithm: No-Such-Scheme}}
"""


@pytest.fixture(params=["liboqs", "liboqs-portable"])
def build(request):
    try:
        return build_module(request.param)
    except UnsupportedError as error:
        unavailable(str(error))


@pytest.fixture
def portable():
    return build_module("liboqs-portable")


@pytest.fixture(scope="module")
def xmss_record():
    text = (pinned_source("liboqs").folder / f"tests/KATs/sig_stfl/xmss/{XMSS}.rsp").read_text()
    return {key: bytes.fromhex(value) for key, value in re.findall(r"^(pk|sk|msg|sm) = (\w+)", text, re.M)}


@pytest.fixture(scope="module")
def other_version(tmp_path_factory):
    configs = tmp_path_factory.mktemp("configs")
    (configs / "additions.yml").write_text(OTHER_VERSION)
    catalogue = load_catalogue(configs)
    quick = catalogue.implementations["older-portable"].model_copy(update={"flags": ["-O1"]})
    return build_module(
        "older-portable", dataclasses.replace(catalogue, implementations={"older-portable": quick})
    )


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_known_answers_hold(build, algorithm):
    assert LoadedModule(build, algorithm).known_answer_failure() is None


@pytest.mark.parametrize("algorithm", ["Falcon-512", "MAYO-1", "OV-Is-pkc"])
def test_another_digest_fails_the_known_answers(portable, tmp_path, algorithm):
    digests = json.loads((pinned_source("liboqs").folder / "tests/KATs/sig/kats.json").read_text())
    altered = with_altered_constant(portable, digests[algorithm]["single"].encode(), tmp_path)
    assert "do not have the digest" in LoadedModule(altered, algorithm).known_answer_failure()
    assert LoadedModule(altered, "ML-DSA-44").known_answer_failure() is None


@pytest.mark.parametrize(("field", "failure"), [("sm", "was rejected"), ("sk", "did not reproduce")])
def test_another_record_fails_the_stateful_known_answers(portable, xmss_record, tmp_path, field, failure):
    altered = with_altered_constant(portable, xmss_record[field][8:].hex().upper().encode(), tmp_path)
    assert failure in LoadedModule(altered, XMSS).known_answer_failure()


def test_randomness_is_the_harnesss_also_after_the_known_answers(portable):
    first = LoadedModule(portable, "ML-DSA-44", b"seed").keygen()
    module = LoadedModule(portable, "ML-DSA-44", b"seed")
    module.known_answer_failure()
    assert module.keygen() == first
    assert LoadedModule(portable, "ML-DSA-44", b"other").keygen() != first


def test_the_portable_build_says_so(portable):
    for algorithm in ALGORITHMS:
        scheme = LoadedModule(portable, algorithm).scheme
        assert scheme.backend == b"portable"
        assert scheme.hash_backend.endswith(b" portable")
        assert b"-mavx" not in scheme.flags
    assert b"EVP_MD_fetch" not in portable.read_bytes()


def test_the_optimised_build_names_the_code_that_runs_each_algorithm():
    try:
        optimised = build_module("liboqs")
    except UnsupportedError as error:
        unavailable(str(error))
    backends = [LoadedModule(optimised, each).scheme.backend for each in ("ML-DSA-44", "Falcon-512", XMSS)]
    if platform.machine() == "x86_64":
        assert backends == [b"avx2", b"avx2 (scalar verify)", b"portable"]
    else:
        assert backends == [b"portable", b"neon", b"portable"]
    for algorithm in ("MAYO-1", "OV-Is-pkc"):
        scheme = LoadedModule(optimised, algorithm).scheme
        assert scheme.backend in (b"avx2", b"neon")
        assert scheme.hash_backend.endswith((b"aes x86", b"aes openssl"))
    assert LoadedModule(optimised, XMSS).scheme.hash_backend == b"sha256 openssl"
    assert b"EVP_MD_fetch" in optimised.read_bytes()


# OpenSSL accepts other allocators only before its first use, so this needs a process of its own.
ALLOCATIONS_OF_OPENING = """
import ctypes as c, sys
module, libc, sizes = c.CDLL(sys.argv[1]), c.CDLL(None), []
libc.malloc.restype = c.c_void_p
counted = c.CFUNCTYPE(c.c_void_p, c.c_size_t)(lambda size: sizes.append(size) or libc.malloc(size))
assert module.CRYPTO_set_mem_functions(counted, None, None)
assert not module.pqsb_open(int(sys.argv[2]), sys.argv[3].encode(), None, c.create_string_buffer(4096))
print(len(sizes), flush=True)
libc._exit(0)
"""


def test_openssl_starts_when_a_scheme_that_uses_it_is_opened_and_not_in_a_timed_call():
    try:
        optimised = build_module("liboqs")
    except UnsupportedError as error:
        unavailable(str(error))
    command = [sys.executable, "-S", "-c", ALLOCATIONS_OF_OPENING, optimised, str(ABI_VERSION)]
    xmss, falcon = (int(subprocess.check_output([*command, each])) for each in (XMSS, "Falcon-512"))
    assert xmss > 1_000 > falcon


@pytest.mark.parametrize("algorithm", ["ML-DSA-44", "Falcon-512", "Falcon-padded-512"])
def test_a_signature_of_another_length_is_rejected(build, algorithm):
    module = LoadedModule(build, algorithm)
    (signed,) = module.sign_all([b"message"])
    assert module.verify(signed)
    for signature in (b"", signed.signature[:41], signed.signature[:-1], signed.signature + b"\1"):
        assert not module.verify(signed._replace(signature=signature))


def test_both_falcon_verifiers_accept_both_forms_as_liboqs_does(build):
    compressed, padded = LoadedModule(build, "Falcon-512"), LoadedModule(build, "Falcon-padded-512")
    (signed,) = compressed.sign_all([b"message"])
    assert len(signed.signature) < 666
    for form in (signed, signed._replace(signature=signed.signature.ljust(666, b"\0"))):
        assert compressed.verify(form)
        assert padded.verify(form)


def test_falcon_reads_nists_signed_messages(portable):
    module = LoadedModule(portable, "Falcon-512")
    ((key, message, signature),) = module.sign_all([b"message"])
    nonce, tail = signature[1:41], b"\x29" + signature[41:]
    joined = len(tail).to_bytes(2, "big") + nonce + message + tail
    assert module.verify_signed_message(joined, message, key)
    assert not module.verify_signed_message(joined.replace(message, b"massage"), message, key)
    too_long = (4000).to_bytes(2, "big") + nonce + message + tail.ljust(4000, b"\0")
    for malformed in (b"", joined[:49], joined[:-1], b"\0\0" + joined[2:], too_long):
        assert not module.verify_signed_message(malformed, message, key)


def test_xmss_checks_the_lengths_that_liboqs_takes_on_trust(portable, xmss_record):
    module = LoadedModule(portable, XMSS)
    signed = Signed(xmss_record["pk"], xmss_record["msg"], xmss_record["sm"])
    assert module.verify(signed)
    assert not module.verify(signed._replace(signature=signed.signature + b"\0"))
    assert not module.verify(signed._replace(signature=signed.signature[:-1]))
    assert not module.verify(signed._replace(public_key=b"\0\0\0\6" + signed.public_key[4:]))
    for malformed in (b"", b"\0\0\4\0" + signed.signature[4:]):
        with pytest.raises(ModuleError):
            module.signature_index(malformed)


@pytest.mark.slow
def test_an_xmss_key_spends_each_index_once_and_then_refuses(portable, xmss_record):
    module = LoadedModule(portable, XMSS)
    key = bytearray(xmss_record["sk"])
    signatures = [module.sign(b"", key) for _ in range(module.scheme.signatures_per_key)]
    assert [module.signature_index(each) for each in signatures] == list(range(1023))
    assert module.verify(Signed(xmss_record["pk"], b"", signatures[-1]))
    for _ in range(2):
        with pytest.raises(ModuleError, match="signing failed"):
            module.sign(b"", key)


@pytest.mark.slow
def test_another_version_of_liboqs_runs_beside_the_pinned_one(portable, other_version):
    pinned, other = LoadedModule(portable, "ML-DSA-44"), LoadedModule(other_version, "ML-DSA-44")
    assert (pinned.scheme.library, other.scheme.library) == (b"liboqs 0.13.0", b"liboqs 0.12.0")
    assert other.scheme.flags.startswith(b"-O1 ")
    assert other.known_answer_failure() is None
    assert pinned.verify(*other.sign_all([b"message"]))


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["MAYO-3", TWO_LEVEL_LMS])
def test_a_scheme_that_was_only_named_is_built_with_its_known_answers(other_version, algorithm):
    module = LoadedModule(other_version, algorithm)
    assert module.known_answer_failure() is None
    assert module.verify(*module.sign_all([b"message"]))


@pytest.mark.slow
def test_the_index_of_a_two_level_key_counts_on_into_the_next_tree(other_version):
    module = LoadedModule(other_version, TWO_LEVEL_LMS)
    _, key = module.keygen()
    key[:8] = (31).to_bytes(8, "big")
    assert [module.signature_index(module.sign(b"", key)) for _ in range(2)] == [31, 32]


@pytest.mark.slow
def test_an_unknown_name_is_refused_alone(other_version):
    with pytest.raises(ModuleError, match=r"liboqs 0\.12\.0 has no signature scheme 'No-Such-Scheme'"):
        LoadedModule(other_version, "No-Such-Scheme")
