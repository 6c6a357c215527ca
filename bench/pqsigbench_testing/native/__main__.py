"""Runs the GoogleTest suites in each build, and clang-tidy on all native code of our own.

python -m pqsigbench_testing.native test [release] [address] [thread] [aarch64]
python -m pqsigbench_testing.native lint [harness] [IMPLEMENTATION...]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pqsigbench import paths, sources
from pqsigbench.agent import machine
from pqsigbench.config.catalogue import Catalogue, load_catalogue
from pqsigbench.recipes import recipe
from pqsigbench_testing.arm_root import arm_root

_REPOSITORY = Path(__file__).resolve().parents[2]
_NATIVE = _REPOSITORY / "bench" / "native"
_BUILDS = ("release", "address", "thread", "aarch64")
_CORES = os.cpu_count() or 1
_CHECKED_BUILD = {"CMAKE_BUILD_TYPE": "Debug", "CMAKE_CXX_FLAGS_DEBUG": "-g1 -D_GLIBCXX_ASSERTIONS"}


def _configure(project: Path, folder: Path, definitions: dict[str, str]) -> None:
    options = [f"-D{name}={value}" for name, value in definitions.items()]
    command = ["cmake", "--no-warn-unused-cli", "-GNinja", "-S", str(project), "-B", str(folder), *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def _definitions_of(build: str) -> dict[str, str]:
    if build == "release":
        return {"PQSB_BENCHMARKS": "ON"}
    if build == "aarch64":
        root = arm_root()
        return {
            **_CHECKED_BUILD,
            "CMAKE_SYSTEM_NAME": "Linux",
            "CMAKE_SYSTEM_PROCESSOR": "aarch64",
            "CMAKE_CXX_COMPILER": "aarch64-linux-gnu-g++",
            "CMAKE_PREFIX_PATH": str(root / "usr"),
            "CMAKE_CXX_FLAGS": f"-isystem '{root}/usr/include/aarch64-linux-gnu'",
            "CMAKE_CROSSCOMPILING_EMULATOR": f"qemu-aarch64-static;-L;{root}",
        }
    return {**_CHECKED_BUILD, "PQSB_SANITIZE": "address,undefined" if build == "address" else "thread"}


def run_suites(build: str, work: Path) -> None:
    print(f"Native tests: {build}", flush=True)
    folder = work / build
    _configure(_NATIVE, folder, {"PQSB_TESTS": "ON", **_definitions_of(build)})
    target = {"release": "all", "thread": "threaded_tests"}.get(build, "all_tests")
    subprocess.run(["ninja", "--quiet", "-C", str(folder), f"-j{_CORES}", target], check=True)
    command = ["ctest", "--output-on-failure", "--no-tests=error", f"-j{_CORES}"]
    if build == "thread":
        command += ["-L", "threaded"]
    subprocess.run(command, check=True, cwd=folder)


def _one_implementation_per_module(catalogue: Catalogue) -> list[str]:
    by_module: dict[str, str] = {}
    for name, implementation in catalogue.implementations.items():
        # A user's submission is theirs to lint, and Rust is not clang-tidy's.
        if implementation.module != "submission" and "cargo" not in implementation.tools:
            by_module.setdefault(implementation.module, name)
    return list(by_module.values())


def _configure_for_lint(catalogue: Catalogue, name: str, folder: Path) -> None:
    definitions = {"PQSB_TESTS": "ON", "PQSB_BENCHMARKS": "ON", "CMAKE_BUILD_TYPE": "Release"}
    if name == "harness":
        _configure(_NATIVE, folder, {**definitions, "PQSB_FUZZ": "ON", "CMAKE_CXX_COMPILER": "clang++"})
        return
    chosen = recipe(catalogue, name)
    definitions |= {**chosen.definitions, "PQSB_CPU_FEATURES": ";".join(machine.describe()["cpu_features"])}
    if source := catalogue.implementations[name].source:
        definitions["PQSB_SOURCE_DIR"] = str(sources.fetch(catalogue.sources[source]).folder)
    _configure(_NATIVE / chosen.project, folder, definitions)


def _own_files(folder: Path) -> set[Path]:
    """Ours, and the files in which CMake joins ours; third-party sources lie elsewhere."""
    files = {Path(entry["file"]) for entry in json.loads((folder / "compile_commands.json").read_text())}
    return {
        file
        for file in files
        if file.is_relative_to(_NATIVE) or (file.parent.name == "Unity" and str(_NATIVE) in file.read_text())
    }


def _is_tidy(file: Path, folder: Path) -> bool:
    options = ["--quiet", f"--config-file={_REPOSITORY / '.clang-tidy'}", "--extra-arg=-w"]
    command = ["clang-tidy", *options, "-p", str(folder), str(file)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        print(done.stdout + done.stderr, flush=True)
    return done.returncode == 0


def lint(names: list[str]) -> bool:
    catalogue = load_catalogue(paths.configs_dir())
    with tempfile.TemporaryDirectory() as work, ThreadPoolExecutor(_CORES) as pool:
        folders: dict[Path, Path] = {}
        for name in names or ["harness", *_one_implementation_per_module(catalogue)]:
            _configure_for_lint(catalogue, name, Path(work, name))
            folders |= dict.fromkeys(sorted(_own_files(Path(work, name))), Path(work, name))
        verdicts = list(pool.map(_is_tidy, folders.keys(), folders.values()))
    print(f"clang-tidy: {sum(verdicts)} of {len(verdicts)} translation units are clean")
    return bool(verdicts) and all(verdicts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["test", "lint"])
    parser.add_argument("names", nargs="*", help="all of them, by default")
    parser.add_argument("--work", type=Path, default=_REPOSITORY / "build" / "native")
    arguments = parser.parse_args()
    try:
        if arguments.action == "lint":
            return 0 if lint(arguments.names) else 1
        if unknown := set(arguments.names) - set(_BUILDS):
            parser.error(f"no build is called {min(unknown)}; there are {', '.join(_BUILDS)}")
        for build in arguments.names or _BUILDS:
            run_suites(build, arguments.work)
    except subprocess.CalledProcessError as error:
        print(f"{error.cmd[0]} failed", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
