"""The files of the host that went into a build, or that a binary loads, and their hashes."""

from __future__ import annotations

import functools
import hashlib
import re
import shutil
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from . import processes
from .hashing import sha256_of

TRACE_THE_LINKER = {"LDFLAGS": "-Wl,-t"}
"""Every linker then prints the files that it reads, one a line."""


def of_a_build(folder: Path, log: str, options: Iterable[str], own: Collection[Path]) -> list[str]:
    """The headers in Ninja's records, the files in the linker's trace, and those that an option names.

    What lies in the `own` folders is named by its content already.
    """
    headers = re.findall(r"^    (.+)", processes.run(["ninja", "-C", str(folder), "-t", "deps"]).output, re.M)
    named = re.findall(r"/[^;,=]+", ";".join(options))
    paths = {folder / each for each in (*headers, *filter(is_traced, log.splitlines()), *named)}
    return sorted(
        str(path) for path in paths if path.is_file() and set(own).isdisjoint(path.resolve().parents)
    )


def is_traced(line: str) -> bool:
    return re.fullmatch(r"\S*/[^:]*\.(o|a|so[.\d]*|dylib|tbd)", line) is not None


def hashes(paths: Iterable[str]) -> dict[str, str]:
    return {path: _hash(path) for path in paths}


def loaded_by(binary: str, environment: Mapping[str, str]) -> str:
    """A digest of the shared libraries that the system would give it. macOS does not tell."""
    ldd = shutil.which("ldd")
    printed = processes.run([ldd, binary], environment=environment).output if ldd else ""
    return sha256_of(sorted(hashes(re.findall(r"(/.*) \(0x", printed)).values()))[:16]


def _hash(path: str) -> str:
    try:
        state = Path(path).stat()
        return _hash_of_version(path, state.st_ino, state.st_size, state.st_ctime_ns)
    except OSError:
        return "unreadable"


@functools.cache
def _hash_of_version(path: str, *_version: int) -> str:
    """All builds read much the same headers."""
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()
