"""No registry has a liboqs after 0.13, so these tests give our code only what it reads of a later one."""

import ctypes
import hashlib
import subprocess
from contextlib import ExitStack

import pytest

from pqsigbench.local import build_module
from pqsigbench.paths import NATIVE
from pqsigbench_testing import bouncy_castle
from pqsigbench_testing.loaded_module import LoadedModule, drawing_from

MODULE = NATIVE / "modules" / "liboqs"
SNOVA, MQOM = "snova_SNOVA_24_5_4", "mqom_mqom2_cat1_gf16_fast_r3"
SNOVAS = [SNOVA + ending for ending in ("", "_SHAKE", "_esk", "_SHAKE_esk")]
SLH_DSAS = [f"slh_dsa_{each}" for each in ("pure_sha2_128s", "pure_sha2_256f", "sha2_256_prehash_shake_128f")]
DECLARED = [*SNOVAS, MQOM, *SLH_DSAS, "ml_dsa_44"]
SWITCHES = [
    *(f"OQS_ENABLE_SIG_{each}" for each in DECLARED),
    *(f"OQS_ENABLE_SIG_{each}_avx2" for each in (*SNOVAS, MQOM)),
    f"OQS_ENABLE_SIG_{MQOM}_memopt",
    "OQS_ENABLE_SIG_ml_dsa_44_x86_64",
    "OQS_ENABLE_SHA3_xkcp_low_avx2",
    "OQS_USE_SHA2_OPENSSL",
    "OQS_USE_AES_INSTRUCTIONS",
]


def cmake(folder, files, *commands):
    script = ["cmake_minimum_required(VERSION 3.22)", f'set(PQSB_SOURCE_DIR "{folder}")']
    script += [f'include("{MODULE / name}")' for name in ("algorithms.cmake", "library.cmake")]
    for name, lines in (files | {"script.cmake": [*script, *commands]}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("\n".join(lines) + "\n")
    return subprocess.run(["cmake", "-P", "script.cmake"], cwd=folder, capture_output=True, text=True)


def labels(folder, algorithm, files):
    files = files | {
        "src/sig/sig.h": [f'#define OQS_SIG_alg_{each} "{each}"' for each in DECLARED],
        "liboqs/include/oqs/oqsconfig.h": [f"#define {each} 1" for each in SWITCHES],
    }
    steps = ["liboqs_resolve_algorithms()", "liboqs_write_algorithm_table(table.c)"]
    done = cmake(folder, files, f"set(PQSB_ALGORITHMS {algorithm})", *steps)
    assert done.returncode == 0, done.stderr
    return tuple((folder / "table.c").read_text().split('"')[5:8:2])


@pytest.mark.parametrize(
    ("algorithm", "expected"),
    [
        (SNOVA, ("avx2", "keccak avx2 and aes x86")),
        (f"{SNOVA}_SHAKE", ("avx2", "keccak avx2")),
        ("ml_dsa_44", ("avx2", "keccak avx2")),
        (SLH_DSAS[0], ("portable", "sha256 portable")),
        (SLH_DSAS[1], ("portable", "sha256 and sha512 portable")),
        (SLH_DSAS[2], ("portable", "keccak portable")),
        (MQOM, ("unknown", "unknown")),
    ],
)
def test_labels_name_the_code_that_runs(tmp_path, algorithm, expected):
    assert labels(tmp_path, algorithm, {"src/sig/slh_dsa/own.c": ["sha2_256(); shake256();"]}) == expected


def test_slh_dsa_that_calls_liboqs_s_hashes_gets_their_labels(tmp_path):
    files = {"src/sig/slh_dsa/inner/hash.c": ["OQS_SHA2_sha256();", "OQS_SHA3_shake256();"]}
    assert labels(tmp_path, SLH_DSAS[0], files)[1] == "sha256 openssl"
    assert labels(tmp_path, SLH_DSAS[2], files)[1] == "keccak avx2"


@pytest.mark.parametrize("order", [("memopt", "avx2"), ("avx2", "memopt")])
def test_of_two_variants_the_label_names_the_one_that_verifies(tmp_path, order):
    asked = [f"#if defined(OQS_ENABLE_SIG_{MQOM}_{variant})" for variant in ("neon", *order)]
    dispatcher = [*reversed(asked), f"OQS_STATUS OQS_SIG_{MQOM}_verify(void) {{", *asked]
    assert labels(tmp_path, MQOM, {f"src/sig/mqom/sig_{MQOM}.c": dispatcher})[0] == order[0]


@pytest.mark.parametrize(("text", "refused"), [("0.11.0", True), ("0.12.0", False), ("${MAJOR}.16", False)])
def test_a_liboqs_before_the_range_is_refused_before_it_is_built(tmp_path, text, refused):
    files = {"CMakeLists.txt": [f'set(OQS_VERSION_TEXT "{text}")']}
    done = cmake(tmp_path, files, "liboqs_require_version(0.12)")
    assert (bool(done.returncode), "liboqs 0.11, and 0.12 or later" in done.stderr) == (refused, refused)


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    library = tmp_path_factory.mktemp("answers") / "answers.so"
    sources = [MODULE / "slh_dsa_answers.c", NATIVE / "module" / "known_answers.c"]
    compile_shared = ["cc", "-shared", "-fPIC", "-I", NATIVE / "module", "-o", library]
    subprocess.run([*compile_shared, *sources, "-lcrypto"], check=True)
    loaded = ctypes.CDLL(str(library))
    loaded.slh_dsa_known_digest.restype = loaded.check_slh_dsa_answers.restype = ctypes.c_char_p
    return loaded


@pytest.mark.slow
@pytest.mark.parametrize("parameters", ["sha2-192f", "shake-256f"])
def test_slh_dsa_s_known_answers_are_bouncy_castle_s(answers, parameters):
    (theirs,) = bouncy_castle.sign(f"slh-dsa-{parameters}", [b"known answer"])
    digest = answers.slh_dsa_known_digest(f"SLH_DSA_PURE_{parameters}".replace("-", "_").encode())
    assert digest.decode() == hashlib.sha256(theirs.public_key + theirs.signature).hexdigest()


@pytest.mark.parametrize(
    ("module", "algorithm", "problem"),
    [
        ("slh-dsa", "slh-dsa-sha2-128f", None),
        (
            "liboqs-portable",
            "SPHINCS+-SHA2-128f-simple",
            b"the key and signature differ from Bouncy Castle's",
        ),
    ],
)
def test_a_real_slh_dsa_passes_them_and_sphincs_does_not(answers, module, algorithm, problem):
    scheme = LoadedModule(build_module(module), algorithm).scheme
    digest = answers.slh_dsa_known_digest(b"SLH_DSA_PURE_SHA2_128F")
    with ExitStack() as drawing:

        @ctypes.CFUNCTYPE(None, ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_size_t))
        def draw_from(source):
            drawing.enter_context(drawing_from(source))

        assert answers.check_slh_dsa_answers(ctypes.byref(scheme), digest, draw_from) == problem
