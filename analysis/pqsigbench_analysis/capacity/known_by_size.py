"""Schemes with sizes and no code. They get the limits that bytes decide, and so only an upper bound."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pqsigbench.config.additions import AdditionsFile
from pqsigbench.config.catalogue_entries import SchemesFile, SizedScheme
from pqsigbench.config.files import load_yaml
from pqsigbench.errors import UserError
from pqsigbench.paths import WORKFLOW
from pqsigbench_analysis.capacity.candidates import Candidate, Candidates, is_secure_enough
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.columns import HEADROOM
from pqsigbench_analysis.capacity.headroom import capacity_columns
from pqsigbench_analysis.capacity.transactions import Sizes
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import Report


class _SizedAdditions(AdditionsFile):
    """A report builds nothing, so it must not need the folders that the other additions name."""

    sources: Any = None
    liboqs_schemes: Any = None
    submissions: Any = None


def load_known_by_size(configs: Path) -> dict[str, SizedScheme]:
    own, additions = configs / "schemes.yml", configs / "additions.yml"
    listed = load_yaml(own if own.exists() else WORKFLOW / "configs" / own.name, SchemesFile)
    added = load_yaml(additions, _SizedAdditions).known_by_size if additions.exists() else {}
    if both := sorted(added.keys() & listed.schemes.keys()):
        raise UserError(f"{additions}: known_by_size: '{both[0]}' is a scheme with code. Choose another id.")
    return listed.known_by_size | added


def unmeasured(report: Report, schemes: Mapping[str, SizedScheme]) -> dict[str, SizedScheme]:
    """A scheme that a stored run measured is known by more than its sizes."""
    return {name: each for name, each in schemes.items() if not report.rows("sizes", scheme=name)}


def described(scheme: str, entry: SizedScheme) -> Row:
    return entry.model_dump() | {"scheme": scheme, "scheme_name": entry.name}


def size_only_rows(
    candidates: Candidates, chains: Mapping[str, Chain], schemes: Mapping[str, SizedScheme]
) -> Iterator[Row]:
    """Rows of `headroom.csv`. Where no limit on bytes holds a scheme back, nothing is known: no row."""
    host = candidates.host
    blank: Row = dict.fromkeys(HEADROOM.columns) | {"host": host.name, "emulated": host.emulated}
    for scheme, entry in schemes.items():
        sizes = Sizes(scheme, entry.public_key_bytes, entry.signature_bytes, entry.signature_bytes)
        row = blank | described(scheme, entry) | {"size_only": True, "processor_estimate": "not_measured"}
        for scenario, chain in chains.items():
            if is_secure_enough(chain, row) and not candidates.lacking(chain):
                load = Candidate(sizes, candidates.classical(chain)).load(chain)
                if load.rates():
                    yield capacity_columns(scenario, load, row)
