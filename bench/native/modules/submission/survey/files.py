"""The files of a submission's folders."""

from __future__ import annotations

import fnmatch
import json
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

C = {".c"}
CXX = {".cc", ".cpp", ".cxx", ".c++"}
ASSEMBLY = {".S", ".s"}
HEADERS = {".h", ".hh", ".hpp", ".hxx", ".inc", ".macros"}

# Strings come first, so that a comment's marks inside one mean nothing.
_STRING_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|//[^\n]*|/\*.*?\*/""", re.DOTALL)
INCLUDE = re.compile(r'^\s*[#.]\s*include\s*"([^"\n]+)"', re.MULTILINE)


class UnusableFolderError(Exception):
    """The message tells the folder's owner what to change."""


@dataclass(frozen=True)
class File:
    path: Path
    """Relative to the scheme's folder."""
    code: str
    """Without comments."""

    def definition(self, function: str) -> re.Match[str] | None:
        return re.search(rf"\b{function}\s*\([^;(){{}}]*\)\s*\{{", self.code)

    def is_program(self) -> bool:
        """A `main` inside an #if is a library's own self-test, which its ordinary build leaves out."""
        if self.path.name.startswith("PQCgenKAT"):
            return True
        if not (main := self.definition("main")):
            return False
        directives = re.findall(r"^\s*#\s*(if|endif)", self.code[: main.start()], re.MULTILINE)
        return directives.count("if") == directives.count("endif")

    def with_headers(self, files: Sequence[File]) -> list[File]:
        """Itself and, by their names alone, the files that it includes at any depth."""
        found = [self]
        for file in found:
            names = {Path(each).name for each in INCLUDE.findall(file.code)}
            found += [each for each in files if each.path.name in names and each not in found]
        return found


@dataclass(frozen=True)
class Layout:
    """All but `scheme` are relative to it."""

    scheme: Path
    shared_folders: Sequence[Path] = ()
    include_folders: Sequence[Path] = ()
    adapter: Path | None = None

    @classmethod
    def of(cls, top: Path) -> Layout:
        """The controller leaves a note where an entry names more than the scheme's folder."""
        note = top / ".pqsigbench" / "layout.json"
        if not note.exists():
            return cls(top)
        noted = json.loads(note.read_text())

        def relative(path: str) -> Path:
            return Path(os.path.relpath(top / path, top / noted["scheme"]))

        return cls(
            top / noted["scheme"],
            [relative(each) for each in noted["shared_folders"]],
            [relative(each) for each in noted["include_folders"]],
            noted["adapter"] and relative(noted["adapter"]),
        )

    def as_code(self, path: Path) -> str:
        """Its whole path, in the Latin-1 in which code is read and written here."""
        return os.fsencode(os.path.normpath(self.scheme / path)).decode("latin-1")

    def paths(self) -> set[Path]:
        """A shared folder's subfolders are often for one processor each, so only their headers count."""
        paths = set(self._below(Path()))
        for folder in (*self.shared_folders, *self.include_folders):
            compiled = folder in self.shared_folders
            paths |= {
                path
                for path in self._below(folder)
                if path.suffix in HEADERS or (compiled and path.parent == folder)
            }
        return paths

    def _below(self, folder: Path) -> Iterator[Path]:
        for parent, subfolders, names in os.walk(os.path.normpath(self.scheme / folder)):
            subfolders[:] = [name for name in subfolders if not name.startswith(".") and name != "CMakeFiles"]
            inner = Path(os.path.relpath(parent, self.scheme))
            yield from (inner / name for name in names if not name.startswith("."))


def read_files(layout: Layout, excluded: list[str]) -> list[File]:
    paths = layout.paths()
    for pattern in excluded:
        if not any(_matches(path, pattern) for path in paths):
            raise UnusableFolderError(f"'{pattern}' is to be left out, but no file of the folder matches it.")
    return [
        File(path, without_comments(layout.scheme, path))
        for path in sorted(paths)
        if path.suffix in C | CXX | ASSEMBLY | HEADERS and not any(_matches(path, each) for each in excluded)
    ]


def _matches(path: Path, pattern: str) -> bool:
    return any(fnmatch.fnmatchcase(str(part), str(Path(pattern))) for part in (path, *path.parents))


def without_comments(folder: Path, path: Path) -> str:
    try:
        text = (folder / path).read_text(encoding="latin-1")
    except OSError as error:
        raise UnusableFolderError(f"{path} cannot be read: {error.strerror}.") from error
    return _STRING_OR_COMMENT.sub(lambda found: " " if found[0].startswith("/") else found[0], text)


def to_compile(files: list[File], layout: Layout) -> list[File]:
    """Without programs, and without files that are only ever compiled as part of another."""
    sources = [file for file in files if file.path.suffix not in HEADERS and not file.is_program()]
    parts = {
        os.path.normpath(base / included)
        for file in (*sources, *(file for file in files if file.path.suffix in HEADERS))
        for included in INCLUDE.findall(file.code)
        for base in (file.path.parent, Path(), *layout.shared_folders, *layout.include_folders)
    }
    return [file for file in sources if str(file.path) not in parts]
