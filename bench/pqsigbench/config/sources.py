"""Where third-party code comes from: a pinned package, a git revision or a folder."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from pqsigbench.config.files import Settings
from pqsigbench.config.values import Identifier
from pqsigbench.errors import UserError

_VARIABLE = re.compile(r"\$(?:\{(\w+)\}|(\w+))")


def _matching(pattern: str, what: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text.strip()):
            raise ValueError(f"'{text}' is not {what}")
        return text.strip()

    return AfterValidator(check)


def _inside(path: str) -> str:
    relative = PurePosixPath(path.strip())
    if relative.is_absolute() or ".." in relative.parts:
        raise ValueError(f"'{path}' must be a path inside the source, without a leading / or ..")
    return str(relative)


PackageName = Annotated[str, _matching(r"[A-Za-z0-9][A-Za-z0-9._-]*", "a package name")]
Version = Annotated[str, _matching(r"[0-9][A-Za-z0-9.+-]*", "an exact version, such as 1.2.3")]
Sha256 = Annotated[
    str, _matching(r"[0-9a-fA-F]{64}", "a SHA-256 of 64 hex digits"), AfterValidator(str.lower)
]
Revision = Annotated[str, _matching(r"\w[\w./+-]*", "a commit, a tag or a branch")]
Location = Annotated[str, _matching(r"[^\x00-\x1f]+", "a path or an address")]
InnerPath = Annotated[str, AfterValidator(_inside)]


class Pin(Settings):
    version: Version
    sha256: Sha256


class Origin(Settings):
    """One of `crate` or `pypi` with `version` and `sha256`, `git` with `revision`, or `folder`."""

    crate: PackageName | None = None
    pypi: PackageName | None = None
    version: Version | None = None
    sha256: Sha256 | None = None
    git: Location | None = None
    revision: Revision | None = None
    folder: Location | None = None
    go_modules_of: Identifier | None = None
    """A folder of bench/native/modules, whose go.sum pins them."""
    subfolder: InnerPath = "."
    """The part of it that is the library."""

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        needs = {"crate": {"version", "sha256"}, "pypi": {"version", "sha256"}, "git": {"revision"}}
        chosen = [kind for kind in (*needs, "folder", "go_modules_of") if getattr(self, kind)]
        if len(chosen) != 1:
            raise ValueError("give exactly one of crate, pypi, git and folder")
        needed = needs.get(chosen[0], set())
        given = {key for key in ("version", "sha256", "revision") if getattr(self, key)}
        if missing := sorted(needed - given):
            raise ValueError(f"'{chosen[0]}' also needs {' and '.join(missing)}")
        if unused := sorted(given - needed):
            raise ValueError(f"'{chosen[0]}' takes no {' or '.join(unused)}. Remove it")
        return self


class PinnedSource(Origin):
    omit: list[InnerPath] = Field(default_factory=list)
    """Patterns for what no build needs, and so is not shipped to the hosts."""
    dependencies: dict[PackageName, Pin] = Field(default_factory=dict)
    """For a Rust library: every other crate that it needs."""


class SourcesFile(Settings):
    sources: dict[Identifier, PinnedSource]


@dataclass(frozen=True)
class Extras:
    """What a submission needs beside the scheme's folder, as its entry spells it."""

    shared_folders: tuple[str, ...] = ()
    include_folders: tuple[str, ...] = ()
    adapter: str | None = None


@dataclass(frozen=True)
class Source:
    name: str
    origin: Origin
    declared_in: Path
    omit: tuple[str, ...] = ()
    dependencies: dict[str, Pin] = field(default_factory=dict)
    extras: Extras | None = None

    def error(self, problem: str) -> UserError:
        return UserError(f"{self.declared_in}: {self.name}: {problem}")

    def expanded(self, text: str) -> str:
        """Expanded on use and not on load, so that a report needs neither the folder nor its variables."""

        def value(variable: re.Match[str]) -> str:
            name = variable[1] or variable[2]
            if not os.environ.get(name):
                raise self.error(f"'{text}' uses the variable {name}, which is not set. Export it.")
            return os.environ[name]

        return _VARIABLE.sub(value, text)

    def path(self, text: str, start: Path | None = None) -> Path:
        """By default a relative path starts in the project: the folder that holds `configs`."""
        try:
            return (start or self.declared_in.parent.parent) / Path(self.expanded(text)).expanduser()
        except RuntimeError:
            raise self.error(f"'{text}' names the home of an unknown user. Write ~/ for your own.") from None
