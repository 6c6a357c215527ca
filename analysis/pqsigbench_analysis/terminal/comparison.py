"""A comparison of two runs, for the terminal."""

import math
from collections.abc import Iterator

from rich.table import Table

from pqsigbench.raw.schema import Cell
from pqsigbench_analysis.findings.changes import Change, Comparison
from pqsigbench_analysis.findings.differences import differences
from pqsigbench_analysis.layout.wording import figure
from pqsigbench_analysis.statistics.intervals import Estimate
from pqsigbench_analysis.statistics.ratios import Verdict
from pqsigbench_analysis.tables.times import Time
from pqsigbench_analysis.terminal.console import console, new_table

_MOST_DIFFERENCES = 4
_JUDGED = {"time": "B / A", "clock": "At equal clock", "baseline": "Baseline-adjusted"}


def print_comparison(comparison: Comparison, *, every_cell: bool) -> None:
    output = console()
    for letter, host in (("A", comparison.a), ("B", comparison.b)):
        runs = " extending ".join(part.run.folder.name for part in host.parts)
        notes = ["emulated"] * host.manifest.machine.emulated + ["not a measurement"] * (
            not host.manifest.measurement
        )
        output.print(f"{letter}: {', '.join([host.name, runs, *notes])}", style="bold", soft_wrap=True)
        for warning in host.warnings:
            output.print(f"Warning: {warning.message} {warning.fix}", style="yellow", soft_wrap=True)

    provenance = new_table(["What differs", "A", "B"], [])
    for row in differences(comparison.a, comparison.b):
        provenance.add_row(*row)
    output.print("", provenance if provenance.rows else "Nothing differs in provenance.", "", sep="\n")

    listed = [change for change in comparison.changes if every_cell or _is_notable(change)]
    output.print(_times(comparison, listed), "")
    for line in _notes(comparison, unlisted=len(comparison.changes) - len(listed)):
        output.print(line, soft_wrap=True)


def _is_notable(change: Change) -> bool:
    main = change.cell.sweep is None and change.cell.workload in ("operation", "transfer")
    return main or change.verdict in (Verdict.FASTER, Verdict.SLOWER)


def _times(comparison: Comparison, changes: list[Change]) -> Table:
    others = {by: _JUDGED[by] for by in ("time", "clock") if by != comparison.by}
    table = new_table(
        ["Cell"], ["A µs", "B µs", *others.values(), f"{_JUDGED[comparison.by]} (95%)", "Verdict"]
    )
    for change in changes:
        broken = comparison.b.schemes[change.cell.scheme].status == "broken"
        table.add_row(
            _name(change.cell) + " (broken scheme)" * broken + " ~" * (change.kind is Time.AS_FOUND),
            figure(change.a_ns / 1000),
            figure(change.b_ns / 1000),
            *(
                _ratio(Estimate(change.time.value if by == "time" else change.at_equal_clock))
                for by in others
            ),
            _ratio(change.judged),
            "REGRESSION" if change.regression else change.verdict,
            style="red" if change.regression else None,
        )
    return table


def _name(cell: Cell) -> str:
    what = str(cell.parameters.get("operation", cell.workload))
    varied = [f"{name}={cell.parameters[name]}" for name in ("input", cell.sweep) if name in cell.parameters]
    return " ".join([cell.scheme, cell.implementation, what, *varied])


def _ratio(ratio: Estimate) -> str:
    if math.isnan(ratio.value):
        return "-"
    return f"{ratio.value:.3f}" + f" ({ratio.low:.2f} to {ratio.high:.2f})" * (not math.isnan(ratio.low))


def _notes(comparison: Comparison, unlisted: int) -> Iterator[str]:
    moved = f"The baseline's own B / A is {_ratio(comparison.baseline_change)}."
    if comparison.by == "baseline":
        yield f"Judged relative to each run's baseline. {moved}"
    elif comparison.by == "clock":
        yield "Judged with each run's clock divided out, which only undisturbed times allow."
    else:
        known = not math.isnan(comparison.baseline_change.value)
        yield (
            "Judged by time, which includes any drift of the machine between the runs." + f" {moved}" * known
        )
    if not math.isnan(comparison.probe_change):
        yield f"The probe, a fixed loop that shows the clock, has a B / A of {comparison.probe_change:.3f}."
    as_found = any(change.kind is Time.AS_FOUND for change in comparison.changes)
    yield "Times are undisturbed medians" + "; ~ as found, where a run could not tell" * as_found + "."
    if differing := dict.fromkeys(each for change in comparison.changes for each in change.differing):
        more = " and more" * (len(differing) > _MOST_DIFFERENCES)
        listed = "; ".join(list(differing)[:_MOST_DIFFERENCES])
        yield f"The runs drew from corpora of other sizes: {listed}{more}."
    if unlisted:
        yield f"No change is shown in {unlisted} more cells, which --all lists."
    for letter, cells in (("A", comparison.only_in_a), ("B", comparison.only_in_b)):
        if cells:
            subjects = ", ".join(dict.fromkeys(f"{cell.scheme} {cell.implementation}" for cell in cells))
            yield f"Only in {letter}, or with other parameters: {len(cells)} cells of {subjects}."
    for cell, reason in comparison.failed_in_b:
        yield f"REGRESSION, failed in B: {_name(cell)}: {reason}"
    slower = sum(change.regression for change in comparison.changes)
    yield f"Regressions: {slower + len(comparison.failed_in_b)}."
