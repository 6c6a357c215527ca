"""The formatters and linters. A clean verdict of clang-tidy or clippy is cached by all of its inputs."""

import json
import os
import re
import shlex
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pqsigbench.agent.hashing import sha256_of
from pqsigbench.atomic import write_atomically
from pqsigbench.digests import content_digest
from pqsigbench.paths import NATIVE, WORKFLOW, cache_dir
from pqsigbench.raw.networks import NODE
from pqsigbench_testing.native.tools import CheckFailedError, configure, on_all_cores, project_of, run
from pqsigbench_testing.pinned import shipped_catalogue, suits_this_processor

_TIDY_CONFIG = ".clang-tidy"
_EVERYTHING = {"PQSB_TESTS": "ON", "PQSB_BENCHMARKS": "ON", "PQSB_FUZZ": "ON", "CMAKE_BUILD_TYPE": "Release"}
_COMPILER_VARIABLES = ("CMAKE_PREFIX_PATH", "CPATH", "CC", "CXX", "CFLAGS", "CXXFLAGS")
_WORD_OF_MAKE = re.compile(r"(?:\\.|[^\s\\])+")


def lint() -> None:
    on_all_cores(lambda check: check(), [check_layout, check_projects])


def check_layout(folder: Path = WORKFLOW / "bench") -> None:
    files = [file for file in folder.rglob("*") if "target" not in file.relative_to(folder).parts]
    formatters = {
        ("clang-format-19", "--dry-run", "--Werror"): (".c", ".h", ".cpp"),
        ("rustfmt", "--check", "--edition=2021"): (".rs",),
    }
    for command, suffixes in formatters.items():
        run(*command, *(file for file in files if file.suffix in suffixes))


def check_projects() -> None:
    """While nothing has changed, no project is even configured."""
    projects = _projects()
    record = _record_of_all(projects)
    if record.exists():
        headers = json.loads(record.read_text())
        if headers == _digests(list(headers)):
            print("clang-tidy and clippy: nothing has changed since all was clean")
            return
    with tempfile.TemporaryDirectory() as work:
        found = on_all_cores(partial(_checks_of, Path(work).resolve()), projects.items())
        read = on_all_cores(lambda check: check(), [check for checks in found for check in checks])
    if record == _record_of_all(projects):
        write_atomically(record, json.dumps(_digests([file for files in read for file in files])).encode())
    print(f"clang-tidy and clippy: {len(read)} translation units and crates are clean")


def _record_of_all(projects: dict[str, dict[str, str]]) -> Path:
    """It lists the digests of the headers that are not ours."""
    versions = [run(*tool.split(), "--version") for tool in ("clang-tidy", "cargo clippy", "cmake", "c++")]
    ours = content_digest([NATIVE, WORKFLOW / _TIDY_CONFIG, Path(__file__).parent], {"__pycache__", "target"})
    return _verdict([projects, versions, ours.decode(), [*map(os.environ.get, _COMPILER_VARIABLES)]])


def _projects() -> dict[str, dict[str, str]]:
    projects = {".": {"CMAKE_CXX_COMPILER": "clang++"}}
    for name, implementation in shipped_catalogue().implementations.items():
        # A user's submission is theirs to lint, and Go has a suite of its own.
        if implementation.module not in ("submission", NODE) and suits_this_processor(name):
            projects.setdefault(*project_of(name))
    return projects


def _checks_of(work: Path, project: tuple[str, dict[str, str]]) -> list[Callable[[], list[str]]]:
    name, definitions = project
    folder = work / (Path(name).name or "harness")
    configure(name, folder, definitions | _EVERYTHING)
    files = {Path(entry["file"]) for entry in _commands(folder)}
    # Ours, and the files in which CMake joins ours; third-party sources lie elsewhere.
    ours = [
        file
        for file in sorted(files)
        if file.is_relative_to(NATIVE) or (file.parent.name == "Unity" and str(NATIVE) in file.read_text())
    ]
    if not ours:
        raise CheckFailedError(f"{name} compiles no file of ours, so nothing would be linted.")
    clippy = [partial(check_clippy, folder)] if (folder / "crate").is_dir() else []
    return [*clippy, *(partial(_check_tidy, file, folder) for file in ours)]


def _check_tidy(file: Path, folder: Path) -> list[str]:
    """Returns the files that it read outside the clone and the build's folder."""

    def anywhere(text: str) -> str:
        return text.replace(str(folder), "BUILD").replace(str(WORKFLOW), "CLONE")

    entries = [entry for entry in _commands(folder) if entry["file"] == str(file)]
    commands = [[*map(anywhere, shlex.split(entry["command"]))] for entry in entries]
    read = [each for entry in entries for each in _files_read(entry)]
    config, options = WORKFLOW / _TIDY_CONFIG, ["--quiet", "--extra-arg=-w"]

    def current_verdict() -> Path:
        contents = [(anywhere(str(each)), anywhere(each.read_text(encoding="latin-1"))) for each in read]
        return _verdict([run("clang-tidy", "--version"), config.read_text(), options, contents, commands])

    verdict = current_verdict()
    if not verdict.exists():
        run("clang-tidy", *options, f"--config-file={config}", "-p", folder, file)
        # After an edit meanwhile, nobody knows which text was clean.
        if verdict == current_verdict():
            write_atomically(verdict, b"")
    return [str(each) for each in read if not (each.is_relative_to(folder) or each.is_relative_to(WORKFLOW))]


def check_clippy(folder: Path) -> list[str]:
    """Of the copy that cargo.cmake made, whose configuration names the pinned crates by their digest."""
    command = ["cargo", "clippy", "--offline", "--quiet", "--target-dir=../target", "--", "--deny=warnings"]
    crate = folder / "crate"
    files = [crate / "Cargo.toml", crate / ".cargo", crate / "src", folder / "common"]
    verdict = _verdict([run("cargo", "clippy", "--version"), command, content_digest(files).decode()])
    if not verdict.exists():
        run(*command, folder=crate, CARGO_ENCODED_RUSTFLAGS="")
        write_atomically(verdict, b"")
    return []


def _commands(folder: Path) -> list[dict[str, str]]:
    return list(json.loads((folder / "compile_commands.json").read_text()))


def _files_read(entry: dict[str, str]) -> list[Path]:
    """As Clang finds them now, so a new header that hides another counts too."""
    words = shlex.split(entry["command"])[1:]
    rule = run("clang", *words, "-w", "-M", "-MF", "-", "-o", "-", folder=Path(entry["directory"]))
    names = (re.sub(r"\\(.)", r"\1", word) for word in _WORD_OF_MAKE.findall(rule.partition(": ")[2]))
    return [Path(entry["directory"], name) for name in names]


def _digests(files: list[str]) -> dict[str, str]:
    return {file: content_digest([Path(file)]).decode() for file in set(files)}


def _verdict(inputs: object) -> Path:
    return cache_dir() / "lint" / sha256_of(inputs)
