"""One revision of a git repository."""

import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pqsigbench.sources.clients import ClientError, FetchError, run

_COMMIT = re.compile(r"[0-9a-f]{40}")
_ABBREVIATED = re.compile(r"[0-9a-f]{7,39}")
_SUBMODULE_MODE = "160000 "


def is_remote(repository: str) -> bool:
    """As git tells: a colon comes before any slash."""
    return ":" in repository.partition("/")[0]


def resolve(repository: str, revision: str) -> str:
    """The commit, or the start of it. A branch or a tag is looked up each time, because it may move."""
    if _COMMIT.fullmatch(revision.lower()):
        return revision.lower()
    # In git's own order. An annotated tag's commit is listed under `^{}`.
    names = [f"{start}{revision}{end}" for start in ("", "refs/tags/", "refs/heads/") for end in ("^{}", "")]
    try:
        listed = run("git", "ls-remote", "--", repository, *names)
    except ClientError as error:
        raise _unreachable(error) from None
    commits = {name: commit for commit, name in map(str.split, listed.splitlines())}
    if found := [commits[name] for name in names if name in commits]:
        return found[0]
    if _ABBREVIATED.fullmatch(revision.lower()):
        return revision.lower()
    raise _unknown(revision)


def check_out(repository: str, commit: str, folder: Path) -> str:
    """Fills the empty `folder`, without any submodule, and returns the whole commit id."""
    git = partial(_git, folder)
    git("init", "--quiet")
    git("remote", "add", "--", "origin", repository)
    try:
        git("fetch", "--quiet", "--depth=1", "origin", commit)
    except ClientError:
        # No server hands out a commit by its abbreviation, and some not by its id.
        try:
            git("fetch", "--quiet", "--tags", "origin")
        except ClientError as error:
            raise _unreachable(error) from None
    try:
        git("checkout", "--quiet", "--detach", commit)
    except ClientError as error:
        raise FetchError(f"{_unknown(commit)} {error}") from None
    return git("rev-parse", "HEAD")


def add_submodules(top: Path, wanted: Sequence[Path], is_omitted: Callable[[Path], bool]) -> None:
    """Fetches those that hold a part of the wanted folders. The servers of the others are not contacted."""
    absent = _submodules(top)
    while absent:
        # Each that arrives may bring further submodules, and links into yet others.
        reached = _with_link_targets(top, wanted)
        needed = [
            path
            for path in absent
            if any(path.is_relative_to(each) or each.is_relative_to(path) for each in reached)
            and not is_omitted(path)
        ]
        if not needed:
            return
        for path in needed:
            try:
                _git(absent.pop(path), "submodule", "update", "--quiet", "--init", "--", str(path))
            except ClientError as error:
                raise FetchError(
                    f"its submodule {path.relative_to(top)} cannot be fetched. {error}"
                ) from None
            # One that `.gitmodules` says never to update stays empty.
            absent |= _submodules(path) if (path / ".git").exists() else {}


def _git(folder: Path, *arguments: str) -> str:
    settings = ("-c", "core.autocrlf=false", "-c", "submodule.recurse=false", "--literal-pathspecs")
    return run("git", *settings, *arguments, folder=folder).strip()


def _submodules(repository: Path) -> dict[Path, Path]:
    """Each one's folder, with the repository that holds it."""
    entries = _git(repository, "ls-files", "--stage", "-z").split("\0")
    paths = (each.partition("\t")[2] for each in entries if each.startswith(_SUBMODULE_MODE))
    return {repository / path: repository for path in paths}


def _with_link_targets(top: Path, folders: Sequence[Path]) -> set[Path]:
    reached: set[Path] = set()
    pending = list(folders)
    while pending:
        path = Path(os.path.realpath(pending.pop()))
        if path.is_relative_to(top) and path not in reached:
            reached.add(path)
            pending += filter(Path.is_symlink, path.rglob("*"))
    return reached


def _unreachable(cause: ClientError) -> FetchError:
    return FetchError(f"the repository cannot be read. Check `git`, and the network. {cause}")


def _unknown(revision: str) -> FetchError:
    return FetchError(f"the repository has no commit, tag or branch '{revision}'. Correct `revision`.")
