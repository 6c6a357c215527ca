"""The Go modules that one of our programs imports. Its go.sum pins each, and `go` checks them against it."""

import re
import shutil
import tempfile
from pathlib import Path

from pqsigbench.agent import machine
from pqsigbench.paths import NATIVE
from pqsigbench.sources.clients import ClientError, FetchError, run
from pqsigbench.sources.contents import Contents, read_folder, write_folder

_PINS = ("go.mod", "go.sum")


def wanted(module: str) -> Contents:
    """The pins, and a program that only imports what ours does. An edit of ours then fetches nothing."""
    folder = NATIVE / "modules" / module
    code = "".join(file.read_text() for file in folder.glob("*.go") if not file.stem.endswith("_test"))
    packages = sorted(set(re.findall(r'^\t(?:\w+ )?("[\w-]+\.\w+/[\w./-]+")$', code, re.MULTILINE)))
    program = "package main\n" + "".join(f"import _ {each}\n" for each in packages)
    return {name: (folder / name).read_bytes() for name in _PINS} | {"main.go": program.encode()}


def main_requirement(pinned: Contents) -> tuple[str, str]:
    """The name and version of the first that go.mod lists."""
    name, version = pinned["go.mod"].decode().partition("require (")[2].split()[:2]
    return name, version


def vendored_modules(pinned: Contents) -> Contents:
    """Laid out so that a host builds them without a network."""
    with tempfile.TemporaryDirectory() as scratch:
        write_folder(folder := Path(scratch), pinned)
        try:
            run(shutil.which("go", path=machine.search_path()) or "go", "mod", "vendor", folder=folder)
        except ClientError as error:
            raise FetchError(
                f"its Go modules cannot be downloaded, or differ from their pins. {error}"
            ) from None
        if any((folder / name).read_bytes() != pinned[name] for name in _PINS):
            raise FetchError(
                "go.sum does not pin every module that it needs. Run `go mod tidy` in its folder."
            )
        return read_folder(folder / "vendor")
