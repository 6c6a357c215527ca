"""Digests of files and folders, which tell whether what was made from them is still current."""

import contextlib
import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from pqsigbench.paths import ANSWER

_NOT_READ = {"tests", "__pycache__"}


def code_digest(paths: Sequence[Path]) -> bytes:
    return content_digest(paths, skipped=_NOT_READ)


def content_digest(paths: Sequence[Path], skipped: set[str] | None = None) -> bytes:
    """Of their content, and of the names within each folder. Where they lie makes no difference."""
    total = hashlib.sha256()
    for path in paths:
        total.update(b"/")
        for entry in _entries(path, skipped or set()):
            total.update(bytes(entry.relative_to(path)) + b"\0")
            with contextlib.suppress(OSError), entry.open("rb") as stream:
                total.update(hashlib.file_digest(stream, "sha256").digest())
    return total.hexdigest().encode()


def _entries(path: Path, skipped: set[str]) -> Iterator[Path]:
    if path.is_dir():
        for entry in sorted(path.iterdir()):
            if entry.name not in skipped and (entry.name == ANSWER or not entry.name.startswith(".")):
                yield entry
                yield from _entries(entry, skipped) if entry.is_dir() else ()
    elif path.exists():
        yield path
