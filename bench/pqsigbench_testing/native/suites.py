"""The GoogleTest suites in each of their builds, Go's checks, and short seeded runs of the fuzzers."""

import re
import time
from collections.abc import Callable
from functools import partial

from pqsigbench.local import build_module
from pqsigbench_testing.arm_root import EMULATOR, arm_root
from pqsigbench_testing.go.checks import check_node
from pqsigbench_testing.native.tools import (
    CheckFailedError,
    build,
    for_aarch64,
    on_all_cores,
    project_of,
    run,
)
from pqsigbench_testing.pinned import shipped_catalogue, suits_this_processor, with_falcon_wide

_CHECKED = {"CMAKE_BUILD_TYPE": "Debug", "CMAKE_CXX_FLAGS_DEBUG": "-g1 -D_GLIBCXX_ASSERTIONS"}
_SANITIZERS = "-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g1"
_SANITIZED = {
    "PQSB_TESTS": "ON",
    "CMAKE_C_FLAGS": _SANITIZERS,
    "CMAKE_CXX_FLAGS": _SANITIZERS,
    "CMAKE_CXX_FLAGS_RELEASE": "-O1",
}
_FUZZED = {"PQSB_FUZZ": "ON", "CMAKE_C_COMPILER": "clang", "CMAKE_CXX_COMPILER": "clang++"}
# Of those that this processor can run, the first is among the quick suites.
_FALCONS = ("falcon-builtin", "falcon-builtin-avx512", "falcon-builtin-portable")
_HAWKS = ("builtin", "builtin-portable")


def all_suites() -> dict[str, Callable[[str], None]]:
    """Each takes its own name, and raises CheckFailedError. The longest come first."""
    return {
        "aarch64": _harness_on_aarch64,
        "go": check_node,
        "release": partial(_harness, {"PQSB_BENCHMARKS": "ON"}, "all"),
        "address": partial(_harness, _CHECKED | {"PQSB_SANITIZE": "address,undefined"}, "all_tests"),
        "thread": partial(_harness, _CHECKED | {"PQSB_SANITIZE": "thread"}, "threaded_tests"),
        **{f"hawk-{each}": partial(_hawk, each) for each in _suitable(_HAWKS)},
        **dict.fromkeys([*_suitable(_FALCONS), "falcon-wide"], _falcon),
        "falcon-neon": _falcon_with_neon,
        "falcon-fuzz": _falcon_fuzzer,
        "hawk-fuzz": _hawk_fuzzer,
    }


def chosen(*, quick: bool) -> list[str]:
    quick_ones = {"address", _suitable(_FALCONS)[0], f"hawk-{_suitable(_HAWKS)[0]}"}
    return [name for name in all_suites() if (name in quick_ones) == quick]


def run_suites(names: list[str]) -> None:
    def run_suite(name: str) -> None:
        started = time.monotonic()
        all_suites()[name](name)
        print(f"Native suite {name} passed in {time.monotonic() - started:.0f} s", flush=True)

    on_all_cores(run_suite, names)


def _suitable(implementations: tuple[str, ...]) -> list[str]:
    return list(filter(suits_this_processor, implementations))


def _harness(definitions: dict[str, str], target: str, name: str) -> None:
    folder = build(name, ".", {"PQSB_TESTS": "ON", **definitions}, target)
    labels = ["-L", "threaded"] if target == "threaded_tests" else []
    run("ctest", "--output-on-failure", "--no-tests=error", *labels, folder=folder)


def _harness_on_aarch64(name: str) -> None:
    libraries = {
        "CMAKE_PREFIX_PATH": str(arm_root() / "usr"),
        "CMAKE_CXX_FLAGS": f"-isystem '{arm_root()}/usr/include/aarch64-linux-gnu'",
    }
    _harness(_CHECKED | for_aarch64() | libraries, "all_tests", name)


def _hawk(implementation: str, name: str) -> None:
    project, definitions = project_of(implementation)
    output = run(
        build(name, project, definitions | _SANITIZED, "hawk-tests") / "hawk-tests", "--gtest_brief=1"
    )
    if "SKIPPED" in output or not re.search(r"PASSED +\] [1-9]\d+ tests", output):
        raise CheckFailedError(f"{output}\nNot all of Hawk's tests ran.")


def _falcon(name: str) -> None:
    project, definitions = project_of(name)
    folder = build(name, project, definitions | _SANITIZED)
    run(folder / "falcon-tests", folder / "module.so")
    run(folder / "falcon-tests", build_module(name, with_falcon_wide()), "--gtest_filter=GuardPages.*")


def _falcon_with_neon(name: str) -> None:
    definitions = {"PQSB_TESTS": "ON", "PQSB_CPU_FEATURES": "asimd", "CMAKE_SYSROOT": str(arm_root())}
    folder = build(name, "modules/falcon", definitions | for_aarch64())
    run(EMULATOR, "-L", arm_root(), folder / "falcon-tests", folder / "module.so")


def _falcon_fuzzer(name: str) -> None:
    liboqs = build_module("liboqs-portable", shipped_catalogue())
    output = _fuzz(name, _suitable(_FALCONS)[0], runs=3_000, longest=600, LIBOQS_MODULE=str(liboqs))
    if not re.search(r"of which [1-9]\d\d+ were valid", output):
        raise CheckFailedError(f"{output}\nThe fuzzer made too few valid signatures to show anything.")


def _hawk_fuzzer(name: str) -> None:
    _fuzz(name, _suitable(_HAWKS)[0], runs=20_000, longest=2_500)


def _fuzz(name: str, implementation: str, runs: int, longest: int, **variables: str) -> str:
    """An input that fails is left in the build's folder."""
    project, definitions = project_of(implementation)
    folder = build(name, project, definitions | _FUZZED, name)
    options = ["-seed=1", f"-runs={runs}", f"-max_len={longest}", "-len_control=0"]
    return run(folder / name, *options, folder=folder, **variables)
