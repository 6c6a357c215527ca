"""The cache of sources. Each is stored whole or not at all, under a digest of what it is."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pqsigbench.agent import cached
from pqsigbench.agent.hashing import sha256_of
from pqsigbench.agent.locks import locked
from pqsigbench.config.sources import Source
from pqsigbench.paths import cache_dir
from pqsigbench.raw.schema import SourceRecord
from pqsigbench.sources import git, go_modules
from pqsigbench.sources.clients import FetchError
from pqsigbench.sources.contents import Contents, digest, read_archive, write_folder
from pqsigbench.sources.packages import crate_archive, pypi_archive
from pqsigbench.sources.parts import adapter_of, is_omitted, named_folders, read_parts
from pqsigbench.sources.vendoring import vendored


@dataclass(frozen=True)
class Fetched:
    folder: Path
    record: SourceRecord


def identity(source: Source) -> str:
    """Changes whenever the code does. It needs the network only for a git branch or tag."""
    with _explained(source):
        return _identity(source, _state(source))


def fetch(source: Source) -> Fetched:
    """A cached copy that was changed is fetched again."""
    with _explained(source):
        state = _state(source)
        entry = cache_dir() / "sources" / _identity(source, state)
        if not cached.is_intact(entry):
            with locked(cached.lock_of(entry)):
                if not cached.is_intact(entry):
                    _store(entry, source, state)
    return Fetched(entry / "files", SourceRecord.model_validate_json((entry / "record.json").read_text()))


@contextmanager
def _explained(source: Source) -> Iterator[None]:
    try:
        yield
    except FetchError as error:
        raise source.error(str(error)) from None
    except OSError as error:
        problem = f"it cannot be stored: {error}. Make room, or set PQSIGBENCH_CACHE to another folder."
        raise source.error(problem) from None


def _state(source: Source) -> str:
    """The folder's digest, the commit, or the archive's checksum."""
    origin = source.origin
    if origin.folder:
        return digest(read_parts(source, source.path(origin.folder)))
    if origin.git and origin.revision:
        return git.resolve(_repository(source, origin.git), origin.revision)
    if origin.go_modules_of:
        return digest(go_modules.wanted(origin.go_modules_of))
    return str(origin.sha256)


def _identity(source: Source, state: str) -> str:
    origin = source.origin
    pins = {name: [pin.version, pin.sha256] for name, pin in source.dependencies.items()}
    # Neither the folder's path nor the repository's address: the same code is the same source anywhere.
    what = [state, origin.crate, origin.pypi, origin.version, origin.subfolder, sorted(source.omit), pins]
    if origin.git and source.extras:
        # A folder's digest covers these, and a commit does not.
        what += [
            list(source.extras.shared_folders),
            list(source.extras.include_folders),
            digest(adapter_of(source)),
        ]
    return sha256_of(what)


def _repository(source: Source, typed: str) -> str:
    expanded = source.expanded(typed)
    return expanded if git.is_remote(expanded) else str(source.path(typed))


def _store(entry: Path, source: Source, state: str) -> None:
    contents, record = _obtain(source, state)
    if source.dependencies:
        contents = vendored(contents, source.dependencies)
    with cached.creating(entry) as folder:
        write_folder(folder / "files", contents)
        (folder / "record.json").write_text(record.model_dump_json())


def _obtain(source: Source, state: str) -> tuple[Contents, SourceRecord]:
    origin = source.origin
    if origin.folder:
        contents = read_parts(source, source.path(origin.folder))
        if digest(contents) != state:
            raise FetchError("the folder changed while it was read. Try again.")
        return contents, SourceRecord(origin="folder", package=None, version=None, sha256=state)
    if origin.git:
        with tempfile.TemporaryDirectory() as scratch:
            top = Path(scratch).resolve()
            commit = git.check_out(_repository(source, origin.git), state, top)
            git.add_submodules(top, named_folders(source, top), partial(is_omitted, source, top))
            contents = read_parts(source, top)
        return contents, SourceRecord(origin="git", package=None, version=commit, sha256=digest(contents))
    if origin.go_modules_of:
        package, version = go_modules.main_requirement(pinned := go_modules.wanted(origin.go_modules_of))
        record = SourceRecord(origin="go", package=package, version=version, sha256=state)
        return go_modules.vendored_modules(pinned), record
    kind, download = ("crate", crate_archive) if origin.crate else ("pypi", pypi_archive)
    package, version = str(origin.crate or origin.pypi), str(origin.version)
    contents = read_archive(download(package, version, state), origin.subfolder, source.omit)
    return contents, SourceRecord(origin=kind, package=package, version=version, sha256=state)
