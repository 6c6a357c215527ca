"""What a build takes from the machine that runs it. Everything else in the environment is withheld."""

from __future__ import annotations

import functools
import os
import re
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import machine, processes, processor, system
from .hashing import sha256_of
from .messages import BuildOrder

# They let the tools be found and started. Which tools those are is then asked of the tools themselves.
_TO_START_TOOLS = (
    *("PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH"),
    *("CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "DEVELOPER_DIR", "SDKROOT", "GOCACHE"),
)
_PREFIXES = "CMAKE_PREFIX_PATH"
"""Where a user without root, or a cluster's module, keeps libraries."""
_USUALLY_HEEDED = ("CC", "CXX", "CFLAGS", "CXXFLAGS", "LDFLAGS", "RUSTFLAGS")

_OWN_HEADERS = ("limits.h", "version")
_LIBRARY_HEADERS = ("openssl/opensslv.h", "gmp.h", "CLI/Version.hpp", "nlohmann/json_fwd.hpp")
_COMPILER_MACROS = {"gcc": ("__GNUC__", "__GNUC_MINOR__"), "clang": ("__clang_major__", "__clang_minor__")}
_LIBRARY_MACROS = {
    "glibc": ("__GLIBC__", "__GLIBC_MINOR__"),
    "openssl": ("OPENSSL_VERSION_MAJOR", "OPENSSL_VERSION_MINOR", "OPENSSL_VERSION_PATCH"),
    "gmp": ("__GNU_MP_VERSION", "__GNU_MP_VERSION_MINOR", "__GNU_MP_VERSION_PATCHLEVEL"),
}

_Variables = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Toolchain:
    environment: dict[str, str]
    """All that the build's commands get."""
    record: dict[str, str]
    """The raw format's `toolchain`."""
    digest: str
    """Differs between two machines wherever their builds of one order could."""
    sees_openssl: bool

    def doubts(self) -> list[str]:
        """What to add when a build fails. Conda's and Nix's compilers do not look at the system's headers."""
        if self.sees_openssl:
            return []
        return [
            f"The compiler was {self.record.get('c++', self.environment['CXX'])}, which finds no headers of "
            "OpenSSL 3. Name the system's compiler in pqsigbench_compiler, or put it first on PATH."
        ]


def ignored_variables() -> str:
    """For someone who has set them, and expects them to count."""
    names = [name for name in _USUALLY_HEEDED if os.environ.get(name)]
    return f" (ignoring {', '.join(names)}: set pqsigbench_compiler or `flags` instead)" if names else ""


def toolchain_for(order: BuildOrder) -> Toolchain:
    definitions = order["definitions"]
    environment = _environment(definitions)
    further_tools = (*order["tools"], *(["rustc"] if "cargo" in order["tools"] else []))
    macros = _macros(environment, _is_cross(definitions))
    record = _self_descriptions(environment) | _versions_in(macros, _LIBRARY_MACROS)
    record |= {tool: version for tool in further_tools if (version := _version(environment, tool))}
    prefixes = dict(environment).get(_PREFIXES)
    if prefixes:
        record["environment"] = _PREFIXES
    if any(re.search(r"=native\b", value) for value in definitions.values()):
        record["native_processor"] = processor.model(system.ROOT)
    digest = sha256_of([record, macros, prefixes])
    return Toolchain(dict(environment), record, digest, "openssl" in record or _is_cross(definitions))


def compiler_versions(definitions: dict[str, str]) -> dict[str, str] | None:
    """Of `gcc` or `clang`, and of the libraries whose headers it finds. None if it is not installed."""
    environment = _environment(definitions)
    if not all(shutil.which(dict(environment)[name]) for name in ("CC", "CXX")):
        return None
    macros = _macros(environment, _is_cross(definitions))
    versions = _versions_in(macros, _COMPILER_MACROS | _LIBRARY_MACROS)
    if "clang" in versions:
        # Clang also poses as GCC 4.2.
        versions.pop("gcc", None)
    # Before version 3, OpenSSL tells its version only in words.
    if spelled := re.search(r'OPENSSL_VERSION_TEXT "OpenSSL ([\d.]+)', "\n".join(macros)):
        versions.setdefault("openssl", spelled[1])
    return versions


def _is_cross(definitions: dict[str, str]) -> bool:
    return "CMAKE_SYSTEM_NAME" in definitions


def _environment(definitions: dict[str, str]) -> _Variables:
    # A cross build's libraries are the other machine's, and come as a tree.
    kept = _TO_START_TOOLS if _is_cross(definitions) else (*_TO_START_TOOLS, _PREFIXES)
    return (
        *((name, os.environ[name]) for name in kept if os.environ.get(name)),
        ("CC", definitions.get("CMAKE_C_COMPILER", "cc")),
        ("CXX", definitions.get("CMAKE_CXX_COMPILER", "c++")),
        # CMake would follow whichever pkg-config comes first on PATH to its own OpenSSL.
        ("PKG_CONFIG_LIBDIR", os.devnull),
    )


def _ask(environment: _Variables, *command: str) -> str:
    return processes.run(command, environment=dict(environment)).output


@functools.cache
def _version(environment: _Variables, tool: str) -> str:
    return _ask(environment, tool, machine.version_option(tool)).strip().partition("\n")[0]


@functools.cache
def _self_descriptions(environment: _Variables) -> dict[str, str]:
    c, cxx = (dict(environment)[name] for name in ("CC", "CXX"))
    with tempfile.TemporaryDirectory() as scratch:
        output = f"-o{scratch}/output"
        questions = {
            "target": [c, "-dumpmachine"],
            "cc": [c, "--version"],
            "c++": [cxx, "--version"],
            "assembler": [c, "-Wa,--version", "-c", "-x", "assembler", os.devnull, output],
            "linker": [c, "-Wl,--version", output],
            "cmake": ["cmake", "--version"],
        }
        answers = {name: _ask(environment, *command).strip() for name, command in questions.items()}
    return {name: answer.partition("\n")[0] for name, answer in answers.items() if answer}


@functools.cache
def _macros(environment: _Variables, cross: bool) -> list[str]:
    """What the compilers define. It tells their default flags, even behind a wrapper, and their headers."""
    variables = dict(environment)
    headers = _OWN_HEADERS if cross else (*_OWN_HEADERS, *_LIBRARY_HEADERS)
    prefixes = filter(None, variables.get(_PREFIXES, "").split(os.pathsep))
    folders = [*(f"-isystem{prefix}/include" for prefix in prefixes), "-idirafter/opt/homebrew/include"]
    with tempfile.TemporaryDirectory() as scratch:
        probe = Path(scratch, "probe.cpp")
        probe.write_text("".join(f"#if __has_include(<{h}>)\n#include <{h}>\n#endif\n" for h in headers))
        printed = (
            _ask(environment, variables["CC"], "-E", "-dM", "-x", "c", os.devnull),
            _ask(environment, variables["CXX"], "-E", "-dM", *folders, str(probe)),
        )
    return [line for each in printed for line in sorted(each.splitlines())]


def _versions_in(macros: list[str], wanted: Mapping[str, Sequence[str]]) -> dict[str, str]:
    numbers = dict(re.findall(r"^#define (\w+) (\d+)$", "\n".join(macros), re.MULTILINE))
    return {
        subject: ".".join(numbers[name] for name in names)
        for subject, names in wanted.items()
        if all(name in numbers for name in names)
    }
