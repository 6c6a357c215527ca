"""The files of a source, by their relative paths, from a folder or from an archive."""

import hashlib
import io
import tarfile
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePath, PurePosixPath

from pqsigbench.sources.clients import FetchError

MAX_SOURCE_BYTES = 500_000_000

Contents = dict[str, bytes]

# Building or committing in a folder is no change to the source, and must not lead to a new run.
_NOT_SOURCE = (".git", ".DS_Store", "__pycache__", "*.o", "*.swp", "*~")
_MARKS_OF_A_BUILD = ("CMakeCache.txt", "CACHEDIR.TAG")


def read_folder(folder: Path, omit: Sequence[str] = ()) -> Contents:
    """Follows links, as submissions share files through them."""
    if not folder.is_dir():
        raise FetchError(f"{folder} is not a folder. Correct the path, or remove the entry.")
    contents: Contents = {}
    total = 0
    try:
        for name, file in _walk(folder, "", omit, (folder.resolve(),)):
            total += file.stat().st_size
            if total > MAX_SOURCE_BYTES:
                raise FetchError(
                    f"{folder} holds over {MAX_SOURCE_BYTES:,} bytes. Name the folder with just the code."
                )
            contents[name] = file.read_bytes()
    except OSError as error:
        raise FetchError(f"{error.filename} cannot be read: {error.strerror}.") from None
    if not contents:
        raise FetchError(f"{folder} holds no files. Correct the path, or remove the entry.")
    return contents


def _walk(
    folder: Path, prefix: str, omit: Sequence[str], above: tuple[Path, ...]
) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.iterdir()):
        name = prefix + path.name
        if _matches(path.name, _NOT_SOURCE) or _matches(name, omit):
            continue
        if path.is_file():
            yield name, path
        elif path.is_dir() and not any((path / mark).exists() for mark in _MARKS_OF_A_BUILD):
            target = path.resolve()
            if not any(each.is_relative_to(target) for each in above):
                yield from _walk(path, f"{name}/", omit, (*above, target))


def read_archive(archive: bytes, subfolder: str = ".", omit: Sequence[str] = ()) -> Contents:
    """The regular files below the archive's one top folder."""
    contents: Contents = {}
    try:
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            for member in tar:
                path = PurePosixPath(*PurePosixPath(member.name).parts[1:])
                if not member.isfile() or ".." in path.parts or not path.is_relative_to(subfolder):
                    continue
                name = path.relative_to(subfolder)
                if not is_under(name, omit) and (stream := tar.extractfile(member)):
                    contents[str(name)] = stream.read()
    except tarfile.TarError:
        raise FetchError("the package is not a tar archive. Unpack it, and name the `folder`.") from None
    if not contents:
        raise FetchError(f"the package has no files under '{subfolder}'. Correct `subfolder`.")
    return contents


def is_under(name: PurePath, patterns: Sequence[str]) -> bool:
    return any(_matches(str(each), patterns) for each in (name, *name.parents))


def _matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def digest(contents: Contents) -> str:
    total = hashlib.sha256()
    for name, content in sorted(contents.items()):
        total.update(name.encode(errors="surrogateescape") + b"\0" + hashlib.sha256(content).digest())
    return total.hexdigest()


def write_folder(folder: Path, contents: Contents) -> None:
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
