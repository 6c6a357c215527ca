"""Every scheme that the catalogue gives sizes for. One that a run has not timed is answered by these."""

from pathlib import Path
from typing import Any

from pqsigbench.config.additions import AdditionsFile
from pqsigbench.config.catalogue_entries import Description, SchemeEntry, SchemesFile, SizedScheme
from pqsigbench.config.files import load_yaml
from pqsigbench.errors import UserError
from pqsigbench.paths import WORKFLOW
from pqsigbench_analysis.capacity.transactions import Sizes


class Listed(SizedScheme):
    longest_bytes: int | None = None
    """Only of a scheme with code, whose `signature_bytes` is then the mean."""
    tree_height: int | None = None
    aggregates: bool = False
    recovers_key: bool = False

    @property
    def has_code(self) -> bool:
        return self.longest_bytes is not None

    def sizes(self, scheme: str) -> Sizes:
        longest, is_classical = self.longest_bytes or self.signature_bytes, self.status == "classical"
        return Sizes(
            scheme, self.public_key_bytes, self.signature_bytes, longest, is_classical, self.aggregates
        )


class _SizedAdditions(AdditionsFile):
    """A report builds nothing, so it must not need the folders that the other additions name."""

    sources: Any = None
    liboqs_schemes: Any = None
    submissions: Any = None


def load_known_by_size(configs: Path) -> dict[str, Listed]:
    own, additions = configs / "schemes.yml", configs / "additions.yml"
    shipped = load_yaml(WORKFLOW / "configs" / own.name, SchemesFile)
    listed = load_yaml(own, SchemesFile) if own.exists() else shipped
    added = load_yaml(additions, _SizedAdditions).known_by_size if additions.exists() else {}
    if both := sorted(added.keys() & listed.schemes.keys()):
        raise UserError(f"{additions}: known_by_size: '{both[0]}' is a scheme with code. Choose another id.")
    with_code = {
        scheme: _with_code(entry, shipped.schemes.get(scheme, entry), listed)
        for scheme, entry in listed.schemes.items()
        if entry.public_key_bytes is not None and entry.max_signature_bytes
    }
    sized = listed.known_by_size | added
    return with_code | {scheme: Listed(**entry.model_dump()) for scheme, entry in sized.items()}


def _with_code(entry: SchemeEntry, shipped: SchemeEntry, catalogue: SchemesFile) -> Listed:
    """A study's copy of the catalogue may lack a mean that the shipped one has."""
    alike = shipped.max_signature_bytes == entry.max_signature_bytes
    mean = entry.mean_signature_bytes or (alike and shipped.mean_signature_bytes) or entry.max_signature_bytes
    kept = entry.model_dump(include={*Description.model_fields, "public_key_bytes", "tree_height"})
    builds = (build for name, build in catalogue.implementations.items() if name in entry.algorithms)
    kept["aggregates"] = any("aggregate" in build.can for build in builds)
    kept["recovers_key"] = entry.recovers_key
    kept["public_key_bytes"] *= not entry.recovers_key
    return Listed(
        **kept, signature_bytes=mean, longest_bytes=entry.max_signature_bytes, size_source="catalogue"
    )
