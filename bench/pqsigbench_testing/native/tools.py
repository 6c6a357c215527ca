"""Running compilers and linters, and building through ccache, which every clone on a machine shares."""

import os
import shlex
import subprocess
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from pqsigbench.agent import machine
from pqsigbench.paths import NATIVE, WORKFLOW, cache_dir
from pqsigbench.recipes import recipe
from pqsigbench.sources import fetch
from pqsigbench_testing.arm_root import EMULATOR, arm_root
from pqsigbench_testing.pinned import with_falcon_wide

CORES = os.cpu_count() or 1
Item = TypeVar("Item")
Result = TypeVar("Result")


class CheckFailedError(Exception):
    """The command, and all that it printed."""


def run(*command: str | Path, folder: Path | None = None, **variables: str) -> str:
    words = [str(word) for word in command]
    environment = os.environ | {"PATH": machine.search_path()} | variables
    done = subprocess.run(
        words, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
    )
    output = done.stdout.decode(errors="replace")
    if done.returncode:
        raise CheckFailedError(f"{output}\nThis failed: {shlex.join(words)[:400]}")
    return output


def on_all_cores(check: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Every item is checked, and all the failures are reported together."""
    with ThreadPoolExecutor(CORES) as pool:
        checks = [pool.submit(check, item) for item in items]
    errors = [each.exception() for each in checks]
    if failures := [str(error) for error in errors if isinstance(error, CheckFailedError)]:
        raise CheckFailedError("\n\n".join(failures))
    return [each.result() for each in checks]


def project_of(implementation: str) -> tuple[str, dict[str, str]]:
    """The CMake project, and the definitions with which the pipeline would build it here."""
    catalogue = with_falcon_wide()
    chosen = recipe(catalogue, implementation)
    definitions = chosen.definitions | {"PQSB_CPU_FEATURES": ";".join(machine.describe()["cpu_features"])}
    if source := catalogue.implementations[implementation].source:
        definitions["PQSB_SOURCE_DIR"] = str(fetch(catalogue.sources[source]).folder)
    return chosen.project, definitions


def for_aarch64() -> dict[str, str]:
    return {
        "CMAKE_SYSTEM_NAME": "Linux",
        "CMAKE_SYSTEM_PROCESSOR": "aarch64",
        "CMAKE_C_COMPILER": "aarch64-linux-gnu-gcc",
        "CMAKE_CXX_COMPILER": "aarch64-linux-gnu-g++",
        "CMAKE_CROSSCOMPILING_EMULATOR": f"{EMULATOR};-L;{arm_root()}",
    }


def configure(project: str, folder: Path, definitions: Mapping[str, str]) -> None:
    options = [f"-D{name}={value}" for name, value in definitions.items()]
    run("cmake", "--no-warn-unused-cli", "-GNinja", "-S", NATIVE / project, "-B", folder, *options)


def build(name: str, project: str, definitions: Mapping[str, str], *targets: str) -> Path:
    """Returns the build's folder, whose place within the clone lets ccache serve other clones."""
    folder = WORKFLOW / "build" / "native" / name
    cached = {}
    for language in ("C", "CXX"):
        flags = f"CMAKE_{language}_FLAGS"
        cached[flags] = f'{definitions.get(flags, "")} "-ffile-prefix-map={WORKFLOW}/="'
        cached[f"CMAKE_{language}_COMPILER_LAUNCHER"] = "ccache"
    configure(project, folder, {**definitions, **cached})
    ccache = {
        "CCACHE_DIR": str(cache_dir() / "ccache"),
        "CCACHE_BASEDIR": str(WORKFLOW),
        "CCACHE_NOHASHDIR": "1",
        "CCACHE_COMPILERCHECK": "%compiler% --version",
        # Without the preprocessor, ccache would miss a new header that hides another.
        "CCACHE_NODIRECT": "1",
    }
    run("ninja", "--quiet", "-C", folder, f"-j{CORES}", *targets, folder=None, **ccache)
    return folder
