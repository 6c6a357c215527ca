"""Straight from stored runs to the few tables that one chain's answer needs."""

import contextlib
import hashlib
import shutil
import sys
from pathlib import Path

import pqsigbench
import pqsigbench_analysis
from pqsigbench.atomic import write_atomically
from pqsigbench.digests import code_digest
from pqsigbench.errors import UserError, suggestion
from pqsigbench.paths import WORKFLOW, Results, cache_dir
from pqsigbench.raw.selection import SelectedHost, select_runs
from pqsigbench_analysis.loading.hosts import LoadedHost
from pqsigbench_analysis.tables.frames import write_rows
from pqsigbench_analysis.tables.report import HostReport, Report
from pqsigbench_analysis.workloads import workload

_TIMED_TABLES = ("operations", "blocks", "batches", "aggregates", "message_sizes", "scaling", "bitcoin")
_PREFERRED = ("quick", "full")


def campaign_with_runs(name: str | None) -> Results:
    """In the current folder, or else among the runs that come with a clone."""
    stored: dict[str, Results] = {}
    for root in (Path("results"), WORKFLOW / "results"):
        found = sorted({each.parent.name for each in root.glob("raw/*/*") if each.name[0] != "."})
        # `smoke` measures nothing, and so is used only when it is named.
        usual = [each for each in (*_PREFERRED, *found) if each in found and each != "smoke"]
        if wanted := [each for each in ([name] if name else usual) if each in found]:
            return Results(root, wanted[0])
        stored |= {each: Results(root, each) for each in found}
    if name and stored:
        raise UserError(f"--campaign: '{name}' has no stored run. {suggestion(name, stored)}")
    raise UserError("There is no stored measurement in results/raw. Make one with: pqsigbench run")


def tabulate_host(results: Results, name: str | None, folder: Path) -> HostReport:
    """Writes the tables into a report's `folder`."""
    selection = select_runs(results)
    for error in selection.unreadable:
        print(f"Warning: {error}", file=sys.stderr)
    selected = _choose(selection.hosts, name, results)
    for warning in selected.warnings:
        print(f"Warning: {selected.name}: {warning.message} {warning.fix}", file=sys.stderr)
    # A designer asks again after each edit of the chain, and reading the samples takes most of the time.
    kept, tables = cache_dir() / "headroom" / f"{_digest(selected)}.zip", folder / "tables"
    if kept.exists():
        shutil.unpack_archive(kept, tables)
    else:
        _write_tables(LoadedHost(selected), tables)
        with contextlib.suppress(OSError):
            write_atomically(kept, Path(shutil.make_archive(str(tables), "zip", tables)).read_bytes())
    manifest = selected.parts[0].run.manifest
    machine = manifest.machine.model_dump() | manifest.model_dump(
        include={"campaign", "measurement", "ended"}
    )
    others = [each.name for each in selection.hosts if each is not selected]
    return HostReport(Report(folder), machine | {"host": selected.name, "other_hosts": others})


def _digest(host: SelectedHost) -> str:
    """Of all that decides the tables. A manifest holds the hashes of its samples."""
    code = code_digest([Path(package.__path__[0]) for package in (pqsigbench, pqsigbench_analysis)])
    runs = [
        (each.run.folder.name, each.run.manifest.model_dump_json(), sorted(each.cells)) for each in host.parts
    ]
    return hashlib.sha256(code + repr((host.name, host.order, runs)).encode()).hexdigest()


def _write_tables(host: LoadedHost, tables: Path) -> None:
    write_rows(tables, "sizes", workload("sizes").rows(host))
    # A node only verifies.
    host.cells = [each for each in host.cells if each.parameter("operation") in (None, "verify")]
    for table in _TIMED_TABLES:
        write_rows(tables, table, workload(table).rows(host))


def _choose(hosts: list[SelectedHost], name: str | None, results: Results) -> SelectedHost:
    def merit(host: SelectedHost) -> tuple[bool, bool, bool, int]:
        manifest = host.parts[0].run.manifest
        failed = {failure.cell for part in host.parts for failure in part.run.manifest.failures}
        cells = len(set(host.order) - failed)
        return cells > 0, not manifest.machine.emulated, manifest.measurement, cells

    by_name = {host.name: host for host in hosts}
    if not hosts:
        raise UserError(f"{results.raw} holds no readable run. Restore one, or measure with: pqsigbench run")
    if name and name not in by_name:
        raise UserError(f"--host: '{name}' has no run in {results.raw}. {suggestion(name, by_name)}")
    return by_name[name] if name else max(hosts, key=merit)
