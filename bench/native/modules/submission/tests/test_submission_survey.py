import json
import subprocess
import sys

import pytest

from pqsigbench.paths import NATIVE

API = "#define CRYPTO_PUBLICKEYBYTES 1\nint crypto_sign_keypair(unsigned char* pk, unsigned char* sk);\n"
KEYPAIR = "int crypto_sign_keypair(unsigned char* pk, unsigned char* sk)\n{ return 0; }\n"


@pytest.fixture
def survey(tmp_path, tmp_path_factory):
    """Returns the values by name, with paths relative, or else the complaint."""

    def survey(files, *excluded, flags=()):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="latin-1")
        command = [sys.executable, "-B", "-m", "survey", *(f"--flag={flag}" for flag in flags)]
        command += [tmp_path, tmp_path_factory.mktemp("made"), *excluded]
        done = subprocess.run(
            command, cwd=NATIVE / "modules/submission", capture_output=True, text=True, check=False
        )
        if done.returncode != 0:
            return done.stderr
        text = done.stdout.replace(f"{tmp_path}/", "").replace("[==[", "").replace("]==]", "")
        return {words[0].removeprefix("set("): words[1:-1] for words in map(str.split, text.splitlines())}

    return survey


def test_programs_and_generators_are_told_by_what_they_define_not_by_name(survey):
    found = survey(
        {
            "api.h": API,
            "sign.c": KEYPAIR + "/* int main(void) { \xe9 */\nvoid f(void) { if (randombytes(x, 1)) { } }",
            "rng.c": "void prng_init(prng* p) {}",
            "selftest.c": "#ifdef TEST\nint main(void) {}\n#endif",
            "test/speed.c": "#ifdef A\n#endif\nint\nmain(int argc, char* argv[])\n{}",
            "PQCgenKAT_sign.c": "#if 1\nint main() {}\n#endif",
            "util/entropy.c": "static void update(void) {}\nvoid randombytes(uint8_t* x, size_t n) {}",
            ".git/hook.c": "",
            "._sign.c": "",
        }
    )
    assert found["sources"] == ["rng.c", "selftest.c", "sign.c"]
    assert found["generators"] == []


def test_a_file_that_another_includes_is_not_compiled_alone(survey):
    files = {"api.h": API, "src/sign.c": '#include "../tables.c"', "tables.c": "", "used.c": ""}
    files["test.c"] = '#include "used.c"\nint main(void) {}'
    assert survey(files)["sources"] == ["src/sign.c", "used.c"]


def test_files_and_folders_are_left_out_on_request(survey):
    files = {"api.h": API, "sign.c": "", "old/deep/sign.c": "", "a_m4.S": ""}
    assert survey(files, "old/", "*_m4.S")["sources"] == ["sign.c"]
    assert "'olf' is to be left out, but no file" in survey(files, "olf")


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"sign.c": ""}, "has no api.h"),
        ({"hawk512/api.h": API, "hawk1024/api.h": API}, "Name one of them, such as hawk1024, hawk512"),
        ({"api.h": API, "PQCgenKAT_sign.c": ""}, "no C, C++ or assembly file"),
    ],
)
def test_a_folder_that_is_no_submission_is_told_why(survey, files, complaint):
    assert complaint in survey(files)


def test_a_link_to_nowhere_is_named(survey, tmp_path):
    (tmp_path / "poly.c").symlink_to("../ref/poly.c")
    assert "poly.c cannot be read" in survey({"api.h": API})


@pytest.mark.parametrize(
    ("files", "language"),
    [
        ({"sign.c": KEYPAIR, "field.cpp": ""}, "C"),
        ({"sign.cpp": KEYPAIR}, "CXX"),
        ({"sign.cpp": 'extern "C" {\n#include "api.h"\n}\n' + KEYPAIR}, "C"),
        ({"sign.c": KEYPAIR, "api.h": f'extern "C" {{ {API} }}'}, "CXX"),
    ],
)
def test_the_functions_are_called_with_the_linkage_that_they_have(survey, files, language):
    assert survey({"api.h": API} | files)["entry_language"] == [language]


def test_functions_may_be_declared_in_sign_h_and_take_a_context(survey):
    sign = "int crypto_sign(u8* sm, size_t* n, const u8* m, size_t l, const u8* ctx, size_t c, const u8* sk);"
    found = survey({"api.h": "#define CRYPTO_BYTES 1", "sign.h": API + sign, "sign.c": ""})
    assert found["entry_definitions"] == ["FUNCTIONS_IN_SIGN_H", "TAKES_CONTEXT"]


def test_a_shared_folder_gives_its_own_sources_and_all_its_headers(survey):
    layout = {"scheme": "a/ref", "shared_folders": ["common"], "include_folders": ["other"], "adapter": None}
    files = {"a/ref/api.h": API, "a/ref/sign.c": KEYPAIR, ".pqsigbench/layout.json": json.dumps(layout)}
    files |= dict.fromkeys(
        ["common/hash.c", "common/arm/hash.S", "common/arm/x.h", "other/api.h", "other/b.c"], ""
    )
    found = survey(files)
    assert sorted(found["sources"]) == ["a/ref/sign.c", "common/hash.c"]
    assert found["main_folders"] == ["a/ref", "common", "other"]
    assert "common/arm" in found["header_folders"]


def test_a_library_with_detached_signatures_alone_is_sent_to_the_adapter(survey):
    complaint = survey({"api.h": API + "int crypto_sign_verify(void);", "sign.c": KEYPAIR})
    assert "has no crypto_sign_open. A library with other functions needs an `adapter`" in complaint


@pytest.mark.parametrize(
    "files",
    [
        {"api.h": API + "#define crypto_sign NS(sign)\nint NS( sign )(a, b, c, d, ctx, ctxlen, sk);"},
        {"api.h": API + "#define crypto_sign my_sign\nEXPORT int my_sign(a, b, c, d, ctx, ctxlen, sk);"},
        {"api.h": '#include "more.h"', "more.h": API + "int crypto_sign(a, b, c, d, ctx, ctxlen, sk);"},
    ],
)
def test_a_context_is_seen_behind_a_macro_and_in_an_included_header(survey, files):
    assert survey(files | {"sign.c": ""})["entry_definitions"] == ["TAKES_CONTEXT"]


def test_the_file_with_the_scheme_is_never_left_out_in_silence(survey):
    found = survey({"api.h": API, "hash.c": "", "sign.c": KEYPAIR + "void randombytes(u8* x, int n) {}"})
    assert found["generators"] == ["sign.c"]
    complaint = survey({"sign.c": KEYPAIR + "int main(void) {}"})
    assert "sign.c defines crypto_sign_keypair, but is left out as a program" in complaint


MAKEFILE = """\
PARAMS = small
LEVEL ?= 3
LEVEL ?= 5
CFLAGS := -O3 -DMODE=2 -D SPACED \\
\t-DPARAMS=$(PARAMS) -DGUESSED=$(shell uname) $(if $(A), -DMAYBE ) # -DREMARK
ifdef DEBUG
CFLAGS += -DDEBUG
endif
CFLAGS += -DLEVEL=${LEVEL}
speed: CFLAGS += -DSPEED
speed:
\tCFLAGS=-DRECIPE $(CC) -DTARGET
"""


def test_an_entry_without_macros_takes_those_that_the_makefile_always_gives(survey):
    files = {"api.h": API, "sign.c": "", "Makefile": MAKEFILE}
    assert survey(files, flags=["-O2"])["makefile_macros"] == [
        "-DMODE=2",
        "-DSPACED",
        "-DPARAMS=small",
        "-DLEVEL=3",
    ]
    assert survey(files, flags=["-DMODE=5"])["makefile_macros"] == []
