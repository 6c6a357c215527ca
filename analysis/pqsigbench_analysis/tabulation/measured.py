"""From a campaign's stored runs to its CSV tables. Neither hosts nor runs are pooled."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from pqsigbench.errors import UserError, suggestion
from pqsigbench.paths import Results
from pqsigbench.raw.schema import HostWarning, Manifest
from pqsigbench.raw.selection import SelectedHost, select_runs
from pqsigbench.raw.store import UnreadableRunError, read_host_failures
from pqsigbench_analysis.loading.hosts import LoadedHost
from pqsigbench_analysis.tables import details, disturbance, machines, missing
from pqsigbench_analysis.tables.columns import GENERAL, Row
from pqsigbench_analysis.tables.comparisons import Comparisons, ranked_wins, ranking_changes
from pqsigbench_analysis.tables.frames import csv_lines, write_lines
from pqsigbench_analysis.tabulation.workers import map_hosts
from pqsigbench_analysis.workloads import WORKLOADS, workload


class _Tabulated(NamedTuple):
    """What is kept of a host once its samples have been let go."""

    name: str
    manifests: list[Manifest]
    measured_cells: int
    machine: Row
    warnings: list[tuple[HostWarning, str]]
    lines: dict[str, str]
    """Its part of each table, as text, which takes a quarter of the memory that rows do."""
    wins: list[Row]


def write_tables(results: Results, featured_host: str | None = None, runs: Collection[str] = ()) -> None:
    """`runs` names stored runs to show in place of their hosts' current ones."""
    hosts, unreadable = _tabulate_readable(results, runs)
    gaps = [missing.failed_host(failure) for failure in read_host_failures(results.host_failures)]
    gaps += [missing.unreadable_run(error, results.raw) for error in unreadable]
    if not hosts:
        raise UserError(_nothing_to_report(results, gaps))

    featured = _featured(hosts, featured_host)
    tables: dict[str, list[Row]] = defaultdict(list, missing=gaps)
    hosts.sort(key=lambda host: (host is not featured, host.machine["emulated"]))
    for host in hosts:
        unlike = machines.unlike_featured(host.manifests, featured.manifests, featured.name)
        warnings = host.warnings + [(warning, host.machine["run"]) for warning in unlike]
        codes = " ".join(warning.code for warning, _ in warnings)
        tables["machines"].append(host.machine | {"featured": host is featured, "warnings": codes})
        tables["warnings"] += [{"host": host.name, "run": run, **each.model_dump()} for each, run in warnings]
    tables["ranking_changes"] = list(ranking_changes(row for host in hosts for row in host.wins))
    for name in (*GENERAL, *WORKLOADS):
        lines = [csv_lines(name, tables[name]), *(host.lines.get(name, "") for host in hosts)]
        write_lines(results.report / "tables", name, lines)


def _tabulate_readable(
    results: Results, runs: Collection[str]
) -> tuple[list[_Tabulated], list[UnreadableRunError]]:
    """Some damage shows only when a run is loaded. The selection is then made again without that run."""
    damaged: list[UnreadableRunError] = []
    done: dict[str, _Tabulated] = {}
    while True:
        selection = select_runs(results, runs, damaged)
        try:
            for each in map_hosts(_tabulate, [host for host in selection.hosts if host.name not in done]):
                done[each.name] = each
            return [done[host.name] for host in selection.hosts], selection.unreadable
        except UnreadableRunError as error:
            damaged.append(error)


def _tabulate(selected: SelectedHost) -> _Tabulated:
    host = LoadedHost(selected)
    comparisons = Comparisons(host)
    pairs = list(comparisons.pairs())
    rows: dict[str, Iterable[Row]] = {
        "missing": missing.missing_cells(host),
        "provenance": details.provenance(host),
        "rounds": details.rounds(host),
        "ratios": comparisons.ratios(),
        "pairs": pairs,
        "rankings": comparisons.rankings(),
        "contention": comparisons.contention(),
        "slowdowns": disturbance.slowdowns(host),
        **{name: workload(name).rows(host) for name in WORKLOADS},
    }
    machine: Row = machines.machine(host, comparisons.noise) | {"older_runs": selected.older_runs}
    machine |= disturbance.machine_columns(host)
    found = [*machines.noise_warnings(host.manifest, comparisons.noise), *disturbance.warnings(host)]
    found += selected.warnings
    warnings = [*machines.host_warnings(host), *((warning, machine["run"]) for warning in found)]
    lines = {name: csv_lines(name, each) for name, each in rows.items()}
    return _Tabulated(
        host.name, host.manifests, len(host.cells), machine, warnings, lines, ranked_wins(pairs)
    )


def _featured(hosts: list[_Tabulated], chosen: str | None) -> _Tabulated:
    def merit(host: _Tabulated) -> tuple[bool, bool, bool, int]:
        cells = host.measured_cells
        return cells > 0, not host.machine["emulated"], host.machine["measurement"], cells

    by_name = {host.name: host for host in hosts}
    if chosen and chosen not in by_name:
        raise UserError(f"featured_host: '{chosen}' has no stored run. {suggestion(chosen, by_name)}")
    return by_name[chosen] if chosen else max(hosts, key=merit)


def _nothing_to_report(results: Results, gaps: list[Row]) -> str:
    lines = [f"There is nothing to report: {results.raw} holds no readable run."]
    lines += [
        f"  {' / '.join(filter(None, (gap['host'], gap['run'])))} ({gap['stage']}): {gap['reason']}"
        for gap in gaps
    ]
    advice = "Mend that, then measure with" if gaps else "Measure with"
    return "\n".join([*lines, f"{advice}: snakemake --cores all --config campaign={results.campaign}"])
