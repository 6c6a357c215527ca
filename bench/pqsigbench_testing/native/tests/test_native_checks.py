"""Each linter fires, and nothing that is cached hides a fault."""

import shutil

import pytest

from pqsigbench.paths import NATIVE, WORKFLOW
from pqsigbench_testing.native import lint, suites, tools
from pqsigbench_testing.native.tools import CheckFailedError

SOUND = "static inline int twice(int x) { return 2 * x; }\n"
FAULTY = "#define TWICE(x) 2 * x\n" + SOUND
STRICTER = "{Checks: readability-identifier-length, WarningsAsErrors: '*', HeaderFilterRegex: twice}"
FINDING = "bugprone-macro-parentheses"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PQSIGBENCH_CACHE", str(tmp_path / "cache"))


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.fixture
def tidied(monkeypatch):
    """The files on which clang-tidy really ran."""
    files = []

    def run(*command, **options):
        if command[0] == "clang-tidy" and "-p" in command:
            files.append(command[-1])
        return tools.run(*command, **options)

    monkeypatch.setattr(lint, "run", run)
    return files


@pytest.fixture
def enter_clone(tmp_path, monkeypatch):
    """Makes a clone with one small CMake project the one that is linted or built. Returns its native code."""

    def enter(name):
        clone = tmp_path / name
        native = clone / "bench/native"
        project = [
            "cmake_minimum_required(VERSION 3.19)",
            "project(toy C)",
            "set(CMAKE_EXPORT_COMPILE_COMMANDS ON)",
            "add_executable(toy toy.c)",
            f'target_include_directories(toy PRIVATE first second "{tmp_path}/system")',
        ]
        main = "#include <outside.h>\n#include <twice.h>\nint main(void) { return twice(OUTSIDE); }\n"
        write(native, {"CMakeLists.txt": "\n".join(project), "toy.c": main, "second/twice.h": SOUND})
        write(tmp_path, {"system/outside.h": "#define OUTSIDE 0\n"})
        shutil.copy(WORKFLOW / ".clang-tidy", clone)
        for module in (lint, tools):
            monkeypatch.setattr(module, "WORKFLOW", clone)
            monkeypatch.setattr(module, "NATIVE", native)
        monkeypatch.setattr(lint, "_projects", lambda: {".": {}})
        return native

    return enter


def test_a_clean_verdict_serves_another_clone(enter_clone, tidied, capsys):
    enter_clone("one clone")
    lint.check_projects()
    native = enter_clone("another")
    lint.check_projects()
    assert "nothing has changed" in capsys.readouterr().out
    write(native, {"unread.h": FAULTY})
    lint.check_projects()
    assert len(tidied) == 1


@pytest.mark.parametrize(
    ("file", "text", "finding"),
    [
        ("second/twice.h", FAULTY, FINDING),
        ("first/twice.h", FAULTY, FINDING),
        ("../../../system/outside.h", "#define OUTSIDE undeclared\n", "undeclared"),
        ("../../.clang-tidy", STRICTER, "readability-identifier-length"),
    ],
)
def test_a_change_to_any_input_is_linted_and_a_finding_is_never_cached(enter_clone, file, text, finding):
    native = enter_clone("clone")
    lint.check_projects()
    write(native, {file: text})
    for _ in range(2):
        with pytest.raises(CheckFailedError, match=finding):
            lint.check_projects()


def test_a_fault_that_was_away_only_while_the_linter_ran_is_found(enter_clone, monkeypatch):
    native = enter_clone("clone")

    def run(*command, **options):
        if command[0] == "clang-tidy" and "-p" in command:
            write(native, {"second/twice.h": SOUND})
        return tools.run(*command, **options)

    write(native, {"second/twice.h": FAULTY})
    with monkeypatch.context() as patch:
        patch.setattr(lint, "run", run)
        lint.check_projects()
    write(native, {"second/twice.h": FAULTY})
    with pytest.raises(CheckFailedError, match=FINDING):
        lint.check_projects()


def test_a_project_without_a_file_of_ours_is_not_called_clean(enter_clone, monkeypatch, tmp_path):
    enter_clone("clone")
    monkeypatch.setattr(lint, "NATIVE", tmp_path / "elsewhere")
    with pytest.raises(CheckFailedError, match="nothing would be linted"):
        lint.check_projects()


def test_a_build_serves_another_clone_until_a_header_differs(enter_clone, tmp_path):
    def hits():
        statistics = tools.run("ccache", "--print-stats", CCACHE_DIR=str(tmp_path / "cache/ccache"))
        return int(dict(map(str.split, statistics.splitlines()))["preprocessed_cache_hit"])

    for clone in ("first", "second"):
        enter_clone(clone)
        tools.run(tools.build("toy", ".", {}) / "toy")
    assert hits() == 1
    write(enter_clone("third"), {"first/twice.h": "static int twice(int x) { return x + 1; }\n"})
    with pytest.raises(CheckFailedError):
        tools.run(tools.build("toy", ".", {}) / "toy")


def test_clippy_reads_the_shared_file_too(tmp_path):
    manifest = '[package]\nname = "toy"\nversion = "0.1.0"\nedition = "2021"\n[workspace]\n'
    shared = "common/rust/ffi.rs"
    library = f'#[path = "../../{shared}"]\npub mod ffi;\n'
    write(tmp_path, {"crate/Cargo.toml": manifest, "crate/src/lib.rs": library, shared: "pub fn f() {}\n"})
    lint.check_clippy(tmp_path)
    write(tmp_path, {shared: "pub fn f() -> u8 {\n    return 1;\n}\n"})
    with pytest.raises(CheckFailedError, match="unneeded `return`"):
        lint.check_clippy(tmp_path)


@pytest.mark.parametrize("file", ["modules/common/rust/ffi.rs", "module/required_features.c"])
def test_the_formatters_fire(tmp_path, file):
    shutil.copy(WORKFLOW / ".clang-format", tmp_path)
    shutil.copy(NATIVE / "modules/common/rust/ffi.rs", tmp_path)
    shutil.copy(NATIVE / "module/required_features.c", tmp_path)
    lint.check_layout(tmp_path)
    (tmp_path / (NATIVE / file).name).write_text("   " + (NATIVE / file).read_text())
    with pytest.raises(CheckFailedError, match=(NATIVE / file).name):
        lint.check_layout(tmp_path)


def test_the_two_commands_run_every_suite_once():
    quick, rest = suites.chosen(quick=True), suites.chosen(quick=False)
    assert len(quick) == 3
    assert sorted(quick + rest) == sorted(suites.all_suites())


@pytest.mark.parametrize(
    ("suite", "output", "complaint"),
    [
        ("hawk-builtin-portable", "[  SKIPPED ] 1 test.\n[  PASSED  ] 28 tests.", "Not all"),
        ("hawk-builtin-portable", "[  PASSED  ] 0 tests.", "Not all"),
        ("falcon-fuzz", "compared 9000 signatures, of which 12 were valid", "too few"),
    ],
)
def test_a_suite_that_showed_too_little_fails(monkeypatch, tmp_path, suite, output, complaint):
    for name, result in {"build": tmp_path, "build_module": tmp_path, "run": output}.items():
        monkeypatch.setattr(suites, name, lambda *_, result=result, **__: result)
    with pytest.raises(CheckFailedError, match=complaint):
        suites.run_suites([suite])
