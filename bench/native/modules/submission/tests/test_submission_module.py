"""Folders of every shape, built by the module's real CMake project and called through its interface."""

import ctypes
import hashlib
import os
import platform
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from pqsigbench.local import build_module
from pqsigbench.paths import WORKFLOW
from pqsigbench_testing import bouncy_castle, submissions
from pqsigbench_testing.loaded_module import LoadedModule, ModuleError
from pqsigbench_testing.submission_builds import BuildError, gathered, reason_for

pytestmark = pytest.mark.slow

MESSAGES = [bytes([length % 251]) * length for length in (*range(40), 300_000)]


def signed_message(signed, before):
    return signed.signature[:before] + signed.message + signed.signature[before:]


@pytest.mark.parametrize(
    ("position", "variable", "before"),
    [
        ("before", False, 49),
        ("after", False, 0),
        ("split", False, 16),
        ("before", True, 64),
        ("after", True, 0),
        ("split", True, 16),
        ("split-before-end", True, -8),
    ],
)
def test_a_signature_is_all_of_the_signed_message_but_the_message(
    build, tmp_path, position, variable, before
):
    module = LoadedModule(
        build(submissions.write_toy(tmp_path / "a toy", position, variable=variable)), "toy"
    )
    everything = module.sign_all(MESSAGES)

    assert module.scheme.max_signature_bytes == (64 if variable else 49)
    assert (len({len(signed.signature) for signed in everything}) > 1) == variable
    for signed in everything:
        assert len(signed.signature) == signed.signature[-1], "the toy ends a signature with its length"
        assert module.verify(signed)
        assert module.verify_signed_message(signed_message(signed, before), signed.message, signed.public_key)
        assert not module.verify(signed.with_other_message())
        assert not module.verify(signed.with_flipped_signature_bit())

    signed = everything[20]
    for length in {*range(80)} - {len(signed.signature)}:
        assert not module.verify(signed._replace(signature=signed.signature.ljust(length, b"\x14")[:length]))
    # The same signed message, parted elsewhere.
    assert not module.verify(
        signed._replace(signature=signed.signature + b"\x14", message=signed.message[1:])
    )
    assert not module.verify_signed_message(signed_message(signed, before), b"other", signed.public_key)


@pytest.fixture(scope="module")
def toy(build, tmp_path_factory):
    return build(submissions.write_toy(tmp_path_factory.mktemp("toy"), "split", variable=True))


def test_threads_verify_side_by_side(toy):
    module = LoadedModule(toy, "toy")
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(module.verify, module.sign_all([bytes([n]) * 200_000 for n in range(32)])))


def test_a_seed_gives_the_same_signatures_whether_or_not_the_module_had_to_probe(toy, tmp_path):
    copy = shutil.copy(toy, tmp_path)
    first = LoadedModule(copy, "toy", b"seed").sign_all([b"a"])
    probed_at = (tmp_path / "module.so.framing").stat().st_mtime_ns

    assert LoadedModule(copy, "toy", b"seed").sign_all([b"a"]) == first
    assert LoadedModule(copy, "toy", b"other seed").sign_all([b"a"]) != first
    assert (tmp_path / "module.so.framing").stat().st_mtime_ns == probed_at


def test_a_note_about_an_earlier_module_or_a_cut_one_is_not_believed(toy, tmp_path):
    copy = shutil.copy(toy, tmp_path)
    LoadedModule(copy, "toy")
    note = tmp_path / "module.so.framing"
    right = note.read_bytes()
    wrong = right[:-8] + (3).to_bytes(8, "little")

    note.write_bytes(wrong)
    with pytest.raises(ModuleError, match="signing failed"):
        LoadedModule(copy, "toy").sign_all([b"the message is not where the note says"])
    note.write_bytes(wrong[:-1])
    assert LoadedModule(copy, "toy").sign_all([b"probed again"])
    note.write_bytes(wrong)
    os.utime(copy, (1, 1))
    assert LoadedModule(copy, "toy").sign_all([b"probed again"])


def test_a_module_that_cannot_keep_its_note_says_so(toy, tmp_path):
    (tmp_path / "module.so.framing").mkdir()
    with pytest.raises(ModuleError, match="cannot write a note"):
        LoadedModule(shutil.copy(toy, tmp_path), "toy")


@pytest.mark.parametrize(
    ("shape", "reason"),
    [
        ({"fault": "fails-keygen"}, "crypto_sign_keypair returned an error"),
        ({"fault": "fails-signing"}, "crypto_sign returned an error"),
        ({"fault": "overruns"}, "more than CRYPTO_BYTES"),
        ({"fault": "hides-message"}, "does not hold the message"),
        ({"position": "split-in-half", "variable": True}, "both before and after"),
    ],
)
def test_a_submission_whose_signature_cannot_be_had_is_refused(build, tmp_path, shape, reason):
    with pytest.raises(ModuleError, match=reason):
        LoadedModule(build(submissions.write_toy(tmp_path, **shape)), "toy")


def test_a_compiler_error_and_a_missing_api_h_are_shown(build, tmp_path):
    with pytest.raises(BuildError, match=r"toy\.c:\d+.*never_declared"):
        build(submissions.write_toy(tmp_path, fault="does-not-compile"))
    (tmp_path / "api.h").unlink()
    with pytest.raises(BuildError, match=r"The folder has no api\.h\. Name the folder of one parameter set"):
        build(tmp_path)


def test_two_implementations_in_one_folder_are_not_silently_mixed(build, tmp_path):
    submissions.write_toy(tmp_path)
    shutil.copytree(tmp_path / "common", tmp_path / "avx2")
    assert re.search(r"multiple definition(?s:.*)`exclude`", reason_for(build, tmp_path))
    assert LoadedModule(build(tmp_path, exclude="avx2"), "toy").sign_all([b"a"])


def test_assembly_with_an_absolute_address_gets_the_linker_s_line(build, tmp_path):
    load = {"x86_64": "mov $table, %rax", "aarch64": "movz x0, #:abs_g0_nc:table"}[platform.machine()]
    submissions.write_toy(tmp_path)
    (tmp_path / "first.s").write_text(f".text\n.global first\nfirst:\n{load}\nret\n")
    (tmp_path / "table.c").write_text("const long table[1] = {7};\n")
    reason = reason_for(build, tmp_path)
    assert re.search(r"first\.s\.o: relocation R_\w+ against .*`table'", reason.splitlines()[0])
    assert "position-independent" in reason


def test_a_folder_that_needs_its_neighbour_is_told_which_key_names_it(build, tmp_path):
    toy = submissions.write_toy(tmp_path / "schemes/toy")
    (toy / "common").rename(tmp_path / "common")
    assert re.search(r"digest\.h(?s:.*)`shared_folders`", reason_for(build, toy))
    headers_alone = gathered(toy, include_folders="../../common")
    assert re.search(
        r"undefined reference to `toy_absorb(?s:.*)`shared_folders`", reason_for(build, headers_alone)
    )

    (toy / "toy.c").write_text((toy / "toy.c").read_text().replace('"digest.h"', '"../../common/digest.h"'))
    (tmp_path / "common/unwanted.c").write_text('#error "left in"\n')
    path = build(gathered(toy, shared_folders="../../common"), exclude="../../common/unwanted.c")
    module = LoadedModule(path, "toy")
    assert module.verify(*module.sign_all([b"a"]))


MYLIB = """
#include <pqsigbench_adapter.h>
#include <string.h>
enum { MYLIB_PUBLIC_KEY_BYTES = 8, MYLIB_SECRET_KEY_BYTES = 9, MYLIB_SIGNATURE_BYTES = 40 };
static int mylib_keypair(uint8_t* pk, uint8_t* sk) { adapter_random(sk, 9); memcpy(pk, sk, 8); return 0; }
static int mylib_sign(uint8_t* sig, size_t* siglen, const uint8_t* m, size_t mlen, const uint8_t* sk) {
  memcpy(sig, sk, 8);
  memcpy(sig + 8, m, mlen);
  *siglen = 8 + mlen;
  return 0;
}
static int mylib_verify(const uint8_t* sig, size_t siglen, const uint8_t* m, size_t mlen, const uint8_t* pk) {
  return siglen != 8 + mlen || memcmp(sig, pk, 8) || memcmp(sig + 8, m, mlen);
}
"""


@pytest.mark.parametrize("name", ["adapter.c", "library/adapter.cpp"])
def test_the_template_adapts_a_library_with_detached_signatures(build, tmp_path, name):
    (tmp_path / "library").mkdir()
    (tmp_path / "library/mylib.h").write_text(MYLIB)
    shutil.copy(WORKFLOW / "configs/adapters/template.c", tmp_path / name)
    path = build(gathered(tmp_path / "library", adapter=str(tmp_path / name)))
    module = LoadedModule(path, "mine", b"seed")
    (signed,) = module.sign_all([b"abc"])

    sizes = module.scheme.public_key_bytes, module.scheme.secret_key_bytes, module.scheme.max_signature_bytes
    assert sizes == (8, 9, 40)
    assert signed.signature == hashlib.shake_256(b"seed").digest(8) + b"abc"
    assert module.verify(signed)
    assert not module.verify(signed.with_other_message())
    too_long = signed._replace(message=bytes(33), signature=signed.public_key + bytes(33))
    assert not module.verify(too_long)
    assert not module.scheme.verify_with_context


def test_cxx_assembly_openssl_flags_and_features_work_together(build, tmp_path):
    feature, macro, forty_two = {
        "x86_64": ("popcnt", "__POPCNT__", "mov $42, %eax"),
        "aarch64": ("aes", "__ARM_FEATURE_AES", "mov w0, #42"),
    }[platform.machine()]
    submissions.write_toy(tmp_path)
    toy = (
        (tmp_path / "toy.c")
        .read_text()
        .replace("POSITION ==", "+POSITION ==")
        .replace("FAULT ==", "+FAULT ==")
    )
    (tmp_path / "toy.c").unlink()
    (tmp_path / "toy.cpp").write_text(toy)
    (tmp_path / "common/digest.c").unlink()
    (tmp_path / "common/time.h").write_text('#error "this hid the system\'s header"\n')
    (tmp_path / "common/body.inc").write_text(f"{forty_two}\nret\n")
    (tmp_path / "common/answer.S").write_text('.text\n.globl answer\nanswer:\n.include "body.inc"\n')
    (tmp_path / "common/digest.cc").write_text(f"""
        #include <openssl/sha.h>
        #include <time.h>
        #include <string>
        #include "digest.h"
        #if !defined({macro}) || GIVEN != 42
        #error "a flag is missing"
        #endif
        extern "C" int answer();
        toy_state toy_absorb(toy_state state, const unsigned char* bytes, size_t length) {{
          std::string text = std::to_string(state) + std::string(bytes, bytes + length);
          toy_state digest[4];
          SHA256((const unsigned char*)text.data(), text.size(), (unsigned char*)digest);
          return answer() == GIVEN ? digest[0] : 0;
        }}""")
    path = build(tmp_path, flags="-DGIVEN=42;-O1;-Icommon/absent;-lm", features=feature)
    module = LoadedModule(path, "toy")
    (signed,) = module.sign_all([b"a"])

    assert module.verify(signed)
    assert not module.verify(signed.with_other_message())
    assert module.scheme.backend.decode() == f"as submitted, for {feature}"
    assert {b"-DGIVEN=42", b"-O1"} <= set(module.scheme.flags.split())
    features = ctypes.c_char.in_dll(ctypes.CDLL(path), "pqsb_required_features")
    assert feature in ctypes.string_at(ctypes.addressof(features)).decode().split()


def test_a_generator_that_also_expands_seeds_lends_that_but_not_its_randomness(build, tmp_path):
    submissions.write_toy(tmp_path)
    (tmp_path / "rng.c").write_text(
        "int seedexpander(void) { return 0; }\n"
        "int randombytes(unsigned char* x, unsigned long long n) { return 0; }\n"
    )
    (tmp_path / "expands.c").write_text(
        "int seedexpander(void);\nint expand(void) { return seedexpander(); }\n"
    )
    module = LoadedModule(build(tmp_path), "toy")
    assert module.keygen() != module.keygen()


def test_an_api_h_with_sizes_alone_is_enough(build, tmp_path):
    api = submissions.write_toy(tmp_path) / "api.h"
    api.write_text(api.read_text().partition("int crypto_sign_keypair")[0].replace("CRYPTO_ALGNAME", "NAME"))
    module = LoadedModule(build(tmp_path), "toy")
    assert module.scheme.library == b"submission unnamed"
    assert module.verify(*module.sign_all([b"a"]))


def test_haetae_as_a_submission_signs_exactly_as_its_own_module(build, tmp_path):
    submitted = build(submissions.assemble_haetae_120(tmp_path), flags="-O1")
    expected = LoadedModule(build_module("haetae-reference"), "haetae-120").sign_all(MESSAGES[:4])
    module = LoadedModule(submitted, "haetae-120")
    assert module.sign_all(MESSAGES[:4]) == expected
    assert all(map(module.verify, expected))
    key, message, signature = bouncy_castle.sign("haetae-120", [b"abc"], context=b"testnet")[0]
    for context, status in ((b"testnet", 0), (b"mainnet", 1)):
        arguments = (signature, len(signature), message, len(message), context, len(context), key)
        assert module.scheme.verify_with_context(module.scheme.context, *arguments) == status


def test_falcon_as_a_submission_exchanges_signatures_with_liboqs(build, tmp_path):
    folder = submissions.assemble_pqclean(tmp_path)
    submitted = build(gathered(folder, shared_folders=["../../../common"]), flags="-Og")
    liboqs = LoadedModule(build_module("liboqs-portable"), "Falcon-512")
    as_falcon = LoadedModule(submitted, "falcon-512")
    assert all(map(as_falcon.verify, liboqs.sign_all(MESSAGES[:8])))
    detached = LoadedModule(submitted, "falcon-512").sign_all(MESSAGES[:8])
    assert all(map(liboqs.verify, detached))
    header = detached[0].signature[0]
    assert not as_falcon.verify(
        detached[0]._replace(signature=bytes([header ^ 0x10]) + detached[0].signature[1:])
    )

    # Under another name it keeps its own encoding, which spends two bytes on a length.
    as_new = LoadedModule(submitted, "my-falcon")
    own = as_new.sign_all(MESSAGES[:8])
    assert [len(signed.signature) - 2 for signed in own] == [len(signed.signature) for signed in detached]
    assert all(map(as_new.verify, own))
