"""The measured tables that `pqsigbench headroom` answers from: a study's own, or the committed runs'."""

import contextlib
import hashlib
import json
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pqsigbench
import pqsigbench_analysis
from pqsigbench.atomic import write_atomically
from pqsigbench.config.catalogue import Catalogue
from pqsigbench.digests import code_digest
from pqsigbench.errors import UserError, suggestion
from pqsigbench.paths import PUBLISHED, Results, cache_dir
from pqsigbench.raw.networks import NETWORK
from pqsigbench.raw.selection import SelectedHost, select_runs
from pqsigbench.raw.store import find_runs
from pqsigbench_analysis.loading.labels import labelled, relabel
from pqsigbench_analysis.tables.frames import Columns, read_columns
from pqsigbench_analysis.tabulation.measured import choose_host, tabulate, write_hosts

COMMITTED_CAMPAIGN = "full"
COMMITTED_TIMES = PUBLISHED / "times.json"
_PREFERRED = ("quick", COMMITTED_CAMPAIGN)
_READ_BY_THE_MODEL = (
    "machines sizes operations blocks batches aggregates bitcoin scaling message_sizes rejection"
)
_ACROSS_RUNS = "pairs ratios rounds"
_TABULATING = [
    *(Path(pqsigbench.__path__[0], name) for name in ("raw", "workloads")),
    *(
        Path(pqsigbench_analysis.__path__[0], name)
        for name in ("statistics", "loading", "tables", "workloads", "tabulation/measured.py")
    ),
]

Tables = dict[str, Columns]


class Times(NamedTuple):
    """Of one host."""

    tables: Tables
    other_hosts: list[str]
    is_committed: bool


def stored_times(campaign: str | None, host: str | None, catalogue: Catalogue) -> Times:
    committed = json.loads(COMMITTED_TIMES.read_bytes())
    if results := campaign_with_runs(campaign):
        return _own_times(
            results, host, catalogue, {each["digest"]: each["tables"] for each in committed.values()}
        )
    if (name := host or next(iter(committed))) not in committed:
        raise UserError(f"--host: '{name}' has no stored run. {suggestion(name, committed)}")
    tables = {table: relabel(columns, catalogue) for table, columns in committed[name]["tables"].items()}
    return Times(tables, [each for each in committed if each != name], is_committed=True)


def times_to_commit(results: Results, catalogue: Catalogue) -> str:
    """The content of `COMMITTED_TIMES`, from a campaign's report. The featured host is first."""
    selected = {host.name: labelled(host, catalogue) for host in select_runs(results).hosts}
    hosts = {
        name: {"digest": _digest(selected[name]), "tables": _tables_of(name, results.report)}
        for name in read_columns(results.report / "tables", "machines")["host"]
    }
    return json.dumps(hosts, separators=(",", ":")) + "\n"


def campaign_with_runs(name: str | None) -> Results | None:
    """In the current folder. None if the committed runs are to answer."""
    root = Path("results")
    found = sorted({each.parent.name for each in root.glob("raw/*/*") if each.name[0] != "."})
    for each in [name] if name else (*_PREFERRED, *found):
        if each in found and (each in (name, *_PREFERRED) or _times_schemes(Results(root, each))):
            return Results(root, each)
    if name and name != COMMITTED_CAMPAIGN:
        known = {*found, COMMITTED_CAMPAIGN}
        raise UserError(f"--campaign: '{name}' has no stored run. {suggestion(name, known)}")
    return None


def _times_schemes(results: Results) -> bool:
    """One that does not, as `smoke` and `network`, is used only when it is named."""
    stored = find_runs(results.raw)
    timed = any(cell.workload != NETWORK for run in stored.runs for cell in run.manifest.cells)
    return results.campaign != "smoke" and (timed or not stored.runs)


def _own_times(
    results: Results, name: str | None, catalogue: Catalogue, committed: dict[str, Tables]
) -> Times:
    selection = select_runs(results)
    for error in selection.unreadable:
        print(f"Warning: {error}", file=sys.stderr)
    if not selection.hosts:
        raise UserError(f"{results.raw} holds no readable run. Restore one, or measure with: pqsigbench run")
    selected = labelled(choose_host(selection.hosts, name, "--host"), catalogue)
    for warning in selected.warnings:
        print(f"Warning: {selected.name}: {warning.message} {warning.fix}", file=sys.stderr)
    others, digest = [each.name for each in selection.hosts if each.name != selected.name], _digest(selected)
    return Times(committed.get(digest) or _tabulated(selected, digest), others, digest in committed)


def _tabulated(host: SelectedHost, digest: str) -> Tables:
    """A designer asks again after each edit of the chain, and reading the samples takes most of the time."""
    kept, tables = cache_dir() / "headroom" / f"{digest}.json", Tables()
    with contextlib.suppress(OSError, ValueError):
        tables = json.loads(kept.read_bytes())
    if not tables:
        with tempfile.TemporaryDirectory() as scratch:
            # Earlier runs feed nothing in a chain's answer, and each would add as much again to the wait.
            write_hosts(Path(scratch), [tabulate(replace(host, earlier=()))], [])
            tables = _tables_of(host.name, Path(scratch))
        with contextlib.suppress(OSError):
            write_atomically(kept, json.dumps(tables))
    return tables


def _tables_of(host: str, report_folder: Path) -> Tables:
    def own(table: str) -> Columns:
        columns = read_columns(report_folder / "tables", table)
        places = [at for at, name in enumerate(columns["host"]) if name == host]
        return {name: [cells[at] for at in places] for name, cells in columns.items()}

    tables = {table: own(table) for table in _READ_BY_THE_MODEL.split()}
    # These are large, and only a gas price from two runs needs them.
    return tables | {
        table: own(table) for table in _ACROSS_RUNS.split() if any(tables["machines"]["extends"])
    }


def _digest(host: SelectedHost) -> str:
    """Of all that decides the tables. A manifest holds the hashes of its samples."""
    runs = [
        (each.run.folder.name, each.run.manifest.model_dump_json(), sorted(each.cells)) for each in host.parts
    ]
    return hashlib.sha256(code_digest(_TABULATING) + repr((host.name, host.order, runs)).encode()).hexdigest()
