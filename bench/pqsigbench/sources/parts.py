"""The files of a folder or a checkout: the library's own, and a submission's shared ones and adapter."""

import json
import os
from pathlib import Path

from pqsigbench.config.sources import Source
from pqsigbench.sources.clients import FetchError
from pqsigbench.sources.contents import Contents, is_under, read_folder

# The submission module's survey reads both.
_LAYOUT = ".pqsigbench/layout.json"
_ADAPTER = ".pqsigbench/adapter"
_ADAPTER_SUFFIXES = (".c", ".cc", ".cpp", ".cxx")


def read_parts(source: Source, top: Path) -> Contents:
    """The folders keep their places, so that `#include "../common/x.h"` holds."""
    typed = top / source.origin.subfolder
    if source.origin.git and not typed.is_dir():
        raise FetchError(f"this revision has no folder '{source.origin.subfolder}'. Correct `subfolder`.")
    own = read_folder(typed, source.omit)
    if not source.extras:
        return own
    scheme = typed.resolve()
    named = {"shared_folders": source.extras.shared_folders, "include_folders": source.extras.include_folders}
    further = {key: [_locate(source, top, scheme, key, each) for each in named[key]] for key in named}
    others = list(dict.fromkeys(folder for folders in further.values() for folder in folders))
    places = _places(scheme, others)

    contents = {str(places[scheme] / name): content for name, content in own.items()}
    for folder in others:
        contents |= {str(places[folder] / name): content for name, content in read_folder(folder).items()}
    adapter = adapter_of(source)
    layout = {key: [str(places[folder]) for folder in folders] for key, folders in further.items()}
    described = {"scheme": str(places[scheme]), **layout, "adapter": next(iter(adapter), None)}
    return contents | adapter | {_LAYOUT: json.dumps(described).encode()}


def named_folders(source: Source, top: Path) -> list[Path]:
    """Those that `read_parts` reads, whether they exist or not."""
    scheme = (top / source.origin.subfolder).resolve()
    further = (*source.extras.shared_folders, *source.extras.include_folders) if source.extras else ()
    return [scheme, *(_from_scheme(source, scheme, each) for each in further)]


def is_omitted(source: Source, top: Path, path: Path) -> bool:
    own = top / source.origin.subfolder
    return own in path.parents and is_under(path.relative_to(own), source.omit)


def adapter_of(source: Source) -> Contents:
    if not source.extras or not source.extras.adapter:
        return {}
    path = source.path(source.extras.adapter)
    if path.suffix not in _ADAPTER_SUFFIXES:
        raise FetchError(f"`adapter` names a C or C++ file, and {path} is none.")
    try:
        return {_ADAPTER + path.suffix: path.read_bytes()}
    except OSError as error:
        raise FetchError(f"the adapter {path} cannot be read: {error.strerror}.") from None


def _from_scheme(source: Source, scheme: Path, typed: str) -> Path:
    return Path(os.path.normpath(source.path(typed, start=scheme)))


def _locate(source: Source, top: Path, scheme: Path, key: str, typed: str) -> Path:
    folder = _from_scheme(source, scheme, typed)
    repository = top.resolve() if source.origin.git else None
    if repository and not folder.is_relative_to(repository):
        raise FetchError(f"{key}: '{typed}' lies outside the repository.")
    if folder.is_dir():
        return folder
    if folder.is_file():
        raise FetchError(f"{key}: '{typed}' is a file. Name its folder, and leave others out with `exclude`.")
    above = (each for each in scheme.parents if not repository or each.is_relative_to(repository))
    near = next((each / folder.name for each in above if (each / folder.name).is_dir()), None)
    hint = f" Did you mean '{os.path.relpath(near, scheme)}'?" if near else ""
    raise FetchError(
        f"{key}: '{typed}' is not a folder. A relative path starts at the scheme's folder.{hint}"
    )


def _places(scheme: Path, others: list[Path]) -> dict[Path, Path]:
    """Below the nearest folder that holds them all. A path from above the home would name its user."""
    too_high = {Path("/"), *Path.home().resolve().parents}
    near = [each for each in others if Path(os.path.commonpath([scheme, each])) not in too_high]
    root = os.path.commonpath([scheme, *near])
    places = {each: Path(".pqsigbench", f"far-{number}") for number, each in enumerate(others, start=1)}
    return places | {each: each.relative_to(root) for each in (scheme, *near)}
