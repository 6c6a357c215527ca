"""What has failed, for a run that stops before the tables. Those name every failure themselves."""

from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from pqsigbench.pipeline.graph import Graph
from pqsigbench.pipeline.host_jobs import Receipt
from pqsigbench.raw.selection import SelectedHost, select_runs
from pqsigbench.raw.store import read_host_failures


def failures_of_the_plan(graph: Graph, written: Collection[str]) -> Iterator[str]:
    """A line for each cause. `written` are the outputs of this run's jobs: other receipts may be outdated."""
    results = graph.results
    shown, notes = select_runs(results).hosts, read_host_failures(results.host_failures)
    for name, planned in graph.plan.hosts.items():
        files = [file for file in graph.receipts_of(planned) if file in written and Path(file).exists()]
        receipt = Receipt.joining(files)
        if receipt.host_failed:
            yield from (
                f"Failed, {name} ({note.stage}): {note.reason}" for note in notes if note.host == name
            )
        elif not planned.pending or graph.receipt_of(planned, "measure") in written:
            yield from (line for host in shown if host.name == name for line in _failed_cells(host))
        else:
            unbuilt = {target: why for target, why in receipt.not_built.items() if target in planned.builds}
            for target, why in unbuilt.items():
                if not why.unsupported:
                    yield f"Failed, {name}, {target} (build): {why.reason}"


def _failed_cells(host: SelectedHost) -> Iterator[str]:
    causes: Counter[tuple[str, str, str]] = Counter()
    for part in host.parts:
        cells = {cell.id: cell for cell in part.run.manifest.cells}
        for failure in part.run.manifest.failures:
            if failure.stage != "unsupported" and failure.cell in part.cells:
                cell = cells[failure.cell]
                causes[f"{cell.scheme} in {cell.implementation}", failure.stage, failure.reason] += 1
    for (subject, stage, reason), count in causes.items():
        yield f"Failed, {host.name}, {count} cell{'s' * (count > 1)} of {subject} ({stage}): {reason}"
