"""Sets of files that a build needs, named by their content so that a host receives each once."""

import hashlib
import io
import os
import re
import tarfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pqsigbench.paths import NATIVE

# Neither shipped nor part of a run's digest, so changing a test never measures again.
_NOT_PRODUCT = {"tests", "benchmarks", "fuzz", "target", "__pycache__"}
# A host whose clock is behind would otherwise see sources from the future, and Ninja would loop.
_LONG_AGO = 1_000_000_000


@dataclass(frozen=True)
class Tree:
    digest: str
    archive: Callable[[], bytes]


def code_tree(project: str) -> Tree:
    """This project's native code for one CMake project: `.` is the harness, `modules/NAME` a module."""
    files = list(_files(NATIVE / project, _NOT_PRODUCT | {"modules"}))
    # With each CMake file that it includes from another folder come the files beside that one.
    for shared in re.findall(rb"include\((\.\./\S+)/", (NATIVE / project / "CMakeLists.txt").read_bytes()):
        folder = Path(os.path.normpath(NATIVE / project / shared.decode()))
        files += filter(Path.is_file, folder.glob("[!.]*"))
    contents = {str(file.relative_to(NATIVE)): file.read_bytes() for file in files if file.suffix != ".md"}
    return files_tree(contents)


def all_code_digest() -> str:
    files = _files(NATIVE, _NOT_PRODUCT)
    return files_tree({str(file.relative_to(NATIVE)): file.read_bytes() for file in files}).digest


def folder_archive(folder: Path) -> bytes:
    return _pack({str(file.relative_to(folder)): file.read_bytes() for file in _files(folder, set())})


def files_tree(contents: dict[str, bytes]) -> Tree:
    digest = hashlib.sha256()
    for name, content in sorted(contents.items()):
        digest.update(f"{name}\0{len(content)}\0".encode() + content)
    return Tree(digest.hexdigest(), lambda: _pack(contents))


def _files(folder: Path, skipped: set[str]) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if name not in skipped and name != ".git"]
        paths = (Path(parent, name) for name in names if not (skipped and re.match(r"\.|.*_test\.go$", name)))
        yield from filter(Path.is_file, paths)


def _pack(contents: dict[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz", compresslevel=1) as tar:
        for name, content in contents.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mtime, entry.mode = len(content), _LONG_AGO, 0o755
            tar.addfile(entry, io.BytesIO(content))
    return archive.getvalue()
