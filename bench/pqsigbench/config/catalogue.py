"""Every scheme, implementation and source that a project knows."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from pqsigbench.config.additions import Additions, AdditionsFile
from pqsigbench.config.catalogue_entries import Implementation, Scheme, SchemesFile, SizedScheme
from pqsigbench.config.files import load_yaml, refusal
from pqsigbench.config.sources import Source, SourcesFile
from pqsigbench.errors import UserError, suggestion
from pqsigbench.paths import NATIVE, WORKFLOW


@dataclass(frozen=True)
class Catalogue:
    schemes: dict[str, Scheme]
    implementations: dict[str, Implementation]
    sources: dict[str, Source]
    known_by_size: dict[str, SizedScheme] = field(default_factory=dict)
    added: set[str] = field(default_factory=set)
    """The implementations that come from the user's additions."""

    def signer(self, scheme: str, runnable: Collection[str] | None = None) -> str:
        """The scheme's primary implementation: its first that signs, of those that the host can run."""
        names = [name for name in self.schemes[scheme].algorithms if "sign" in self.implementations[name].can]
        return next((name for name in names if runnable is None or name in runnable), names[0])

    def scheme_id(self, typed: str) -> str:
        """Takes an id or a printed name, in any case."""
        wanted = typed.strip().lower()
        by_name = (each for each, scheme in self.schemes.items() if scheme.name.lower() == wanted)
        if found := wanted if wanted in self.schemes else next(by_name, None):
            return found
        if wanted in self.known_by_size:
            raise UserError(f"'{typed}' is known by its sizes alone, and has no code to measure.")
        raise UserError(f"'{typed}' is no known scheme. {suggestion(wanted, self.schemes)}")


def load_catalogue(configs: Path) -> Catalogue:
    """The shipped `schemes.yml` and `sources.yml` serve a project that has none of its own."""
    sources_path, schemes_path = (_own_or_shipped(configs, name) for name in ("sources.yml", "schemes.yml"))
    listed = load_yaml(schemes_path, SchemesFile)
    catalogue = Catalogue(
        schemes={name: Scheme(**entry.model_dump()) for name, entry in listed.schemes.items()},
        implementations=dict(listed.implementations),
        sources={
            name: Source(name, entry, sources_path, tuple(entry.omit), entry.dependencies)
            for name, entry in load_yaml(sources_path, SourcesFile).sources.items()
        },
        known_by_size=dict(listed.known_by_size),
    )
    _check_references(catalogue, schemes_path)
    if (path := configs.absolute() / "additions.yml").exists():
        written = load_yaml(path, AdditionsFile)
        additions = Additions(path, catalogue.schemes, catalogue.implementations, catalogue.sources)
        additions.apply(written)
        catalogue.added.update(
            name
            for name, each in catalogue.implementations.items()
            if each.source in written.sources or name not in listed.implementations
        )
        catalogue.known_by_size.update(written.known_by_size)
    if both := sorted(catalogue.known_by_size.keys() & catalogue.schemes.keys()):
        raise UserError(f"{configs}: known_by_size: '{both[0]}' is a scheme with code. Choose another id.")
    return catalogue


def newer_catalogue_hint(configs: Path) -> str | None:
    """A study keeps the copy of the catalogue that `init` gave it, whatever release runs it."""
    own, shipped = _own_or_shipped(configs, "schemes.yml"), WORKFLOW / "configs" / "schemes.yml"
    if own.read_bytes() == shipped.read_bytes():
        return None
    had, has = load_yaml(own, SchemesFile), load_yaml(shipped, SchemesFile)
    newer = [name for name in has.schemes if name not in had.schemes]
    newer += [name for name in has.known_by_size if name not in had.known_by_size]
    newer += [name for name in has.implementations if name not in had.implementations]
    if not newer:
        return None
    return (
        f"This study's copy of the catalogue lacks {', '.join(newer)}. To get them, move configs/schemes.yml "
        "and configs/sources.yml away: the release's own then serve. Keep your own entries in additions.yml."
    )


def _own_or_shipped(configs: Path, name: str) -> Path:
    return configs.absolute() / name if (configs / name).exists() else WORKFLOW / "configs" / name


def _check_references(catalogue: Catalogue, path: Path) -> None:
    def require(place: str, name: str, known: list[str]) -> None:
        if name not in known:
            problem = f"{place}: '{name}' is not known. {suggestion(name, known)}"
            raise refusal(path, tuple(place.split(".")), problem)

    modules = [folder.name for folder in (NATIVE / "modules").iterdir()]
    for name, implementation in catalogue.implementations.items():
        require(f"implementations.{name}.module", implementation.module, modules)
        if implementation.source:
            require(f"implementations.{name}.source", implementation.source, list(catalogue.sources))
    for name, scheme in catalogue.schemes.items():
        for each in scheme.algorithms:
            require(f"schemes.{name}.algorithms", each, list(catalogue.implementations))
        if not any("sign" in catalogue.implementations[each].can for each in scheme.algorithms):
            raise UserError(f"{path}: schemes.{name}.algorithms: none of them signs. Add one that does.")
