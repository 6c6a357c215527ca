"""What the build assumes of a folder's sources, and what its binary may depend on."""

import platform
import re
import subprocess
from pathlib import Path

import pytest

from pqsigbench_testing.loaded_module import LoadedModule
from pqsigbench_testing.submission_builds import SubmissionBuilder, gathered, reason_for
from pqsigbench_testing.submissions import write_toy

pytestmark = pytest.mark.slow


def toy_with(folder, files):
    write_toy(folder)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_twin_headers_are_refused_until_one_is_chosen(build, tmp_path):
    files = {"generic/lanes.h": "#define LANES 1\n", "vector/lanes.h": "#define LANES 4\n"}
    files |= {
        "generic/other.h": "",
        "generic/empty.S": "",
        "lanes.c": '#include <lanes.h>\n_Static_assert(LANES == 4, "");\n',
    }
    toy = toy_with(tmp_path, files)
    assert re.search(r"generic/lanes\.h and vector/lanes\.h(?s:.*)`include_folders`", reason_for(build, toy))
    assert build(gathered(toy, include_folders="vector"))
    assert build(toy, flags="-Ivector/")
    assert build(toy, exclude="generic")
    assert build(toy, exclude="generic/lanes.h")


def test_twins_that_leave_nothing_to_choose_are_built(build, tmp_path):
    files = {"uses.c": '#include <time.h>\n#include "same.h"\n#if 0\n#include "own.h"\n#endif\n'}
    for side in "ab":
        files |= {
            f"{side}/time.h": f"#error {side}\n",
            f"{side}/same.h": "",
            f"{side}/own.h": f"int {side};\n",
        }
        files[f"{side}/use.c"] = '#include "own.h"\n'
    assert build(toy_with(tmp_path, files))


NAMES = "#define NS(name) toy_avx2_##name\n#define randombytes NS(randombytes)\n"
GENERATOR = '#include "../rng.h"\nvoid randombytes(unsigned char* x, unsigned long long n) { *x = 1; }\n'


@pytest.mark.parametrize(
    "files",
    [
        {"util/system.c": GENERATOR},
        {
            "util/system.c": GENERATOR + "int expand(void) { return 0; }\n",
            "user.c": "int expand(void);\nint use(void) { return expand(); }\n",
        },
        {},
    ],
    ids=["left out", "kept for its other functions", "left to the caller"],
)
def test_a_renamed_randombytes_draws_from_the_campaigns_seed(build, tmp_path, files):
    toy = toy_with(
        tmp_path, files | {"rng.h": NAMES + "void randombytes(unsigned char*, unsigned long long);\n"}
    )
    (toy / "rng.c").unlink()
    expected = LoadedModule(build(write_toy(tmp_path / ".plain")), "toy", b"seed").keygen()
    assert LoadedModule(build(toy), "toy", b"seed").keygen() == expected


def test_a_randombytes_under_a_name_that_we_cannot_find_is_told_how_to_get_ours(build, tmp_path):
    edit(write_toy(tmp_path) / "toy.c", "randombytes(", "my_randombytes(")
    edit(tmp_path / "rng.h", "randombytes(", "my_randombytes(")
    assert "-DTHAT_NAME=randombytes" in reason_for(build, tmp_path)
    assert build(tmp_path, flags="-Dmy_randombytes=randombytes")


def test_a_context_behind_a_macro_builds_or_is_sent_to_the_adapter(build, tmp_path):
    toy = write_toy(tmp_path)
    context = "const unsigned char* ctx, size_t ctxlen"
    for key in ("sk) {\n  unsigned char signature", "pk) {\n  unsigned char found"):
        edit(toy / "toy.c", f"const unsigned char* {key}", f"{context}, const unsigned char* {key}")
    edit(toy / "api.h", " const unsigned char*);", f" {context}, const unsigned char*);")
    edit(
        toy / "api.h",
        "int crypto_sign(",
        "#define NS(name) toy_##name\n#define crypto_sign NS(sign)\nint NS(sign)(",
    )
    edit(toy / "api.h", "#define CRYPTO_ALGNAME", "#include <stddef.h>\n#define CRYPTO_ALGNAME")
    module = LoadedModule(build(toy), "toy")
    assert module.scheme.verify_with_context
    assert module.verify(*module.sign_all([b"a"]))

    edit(toy / "api.h", "int NS(sign)(", "#define DECLARE(name) int NS(name)\nDECLARE(sign)(")
    assert re.search(r"too few arguments(?s:.*)context string.*`adapter`", reason_for(build, toy))


def test_functions_under_other_names_are_sent_to_the_adapter(build, tmp_path):
    edit(write_toy(tmp_path) / "toy.c", "int crypto_sign(", "int my_sign(")
    assert re.search(r"undefined reference to `crypto_sign'(?s:.*)`adapter`", reason_for(build, tmp_path))


def test_the_makefiles_macros_reach_the_code_and_the_record(build, tmp_path):
    toy = toy_with(
        tmp_path, {"Makefile": "CFLAGS = -O2 -DMODE=5\n", "mode.c": '_Static_assert(MODE == 5, "");\n'}
    )
    assert b"-DMODE=5" in LoadedModule(build(toy), "toy").scheme.flags.split()


def test_neither_a_path_nor_a_comment_nor_the_time_changes_the_binary(tmp_path):
    def binary(place, comment):
        where = "#include <stdio.h>\n"
        where += "__attribute__((constructor)) static void tell(void) { puts(__FILE__ __TIME__); }\n"
        files = {"where.c": where, "deep/more.cpp": where, "deep/plain.s": ".text\nplain: nop\n"}
        toy = toy_with(tmp_path / place / f"{place}-toy", files)
        for file in (*toy.rglob("*.[chs]"), *toy.rglob("*.cpp")):
            file.write_text(comment + file.read_text())
        (tmp_path / place / "shared").mkdir()
        (tmp_path / place / "shared/there.c").write_text(where)
        build = SubmissionBuilder(tmp_path / f"{place} build")
        return Path(build(gathered(toy, shared_folders="../shared"), flags="-g;-UNDEBUG")).read_bytes()

    assert binary("one", "") == binary("another", "/* A remark,\n * on two lines. */\n")


@pytest.mark.skipif(platform.system() != "Linux", reason="Apple's linker does not list its inputs")
def test_ninja_knows_every_file_from_outside_the_folder(build, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    texts = {
        "far.h": "int far(void);\n",
        "far.c": "int far(void) { return 1; }\n",
        "table.bin": "1",
        "options": "-O2",
    }
    for name, text in texts.items():
        (outside / name).write_text(text)
    subprocess.run("cc -fPIC -c far.c && ar rc libfar.a far.o", shell=True, cwd=outside, check=True)
    files = {
        "near.c": "#include <far.h>\nint near(void) { return far(); }\n",
        "table.s": f'.data\n.incbin "{outside}/table.bin"\n',
    }
    build(toy_with(tmp_path / "toy", files), flags=f"-I{outside};-L{outside};-lfar;@{outside}/options")
    known = subprocess.check_output(["ninja", "-C", build.tree, "-t", "deps"], text=True).split()
    assert {str(outside / name) for name in ("far.h", "libfar.a", "table.bin", "options")} <= set(known)
