"""How each cell's time differs between two runs."""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from pqsigbench.errors import UserError
from pqsigbench.raw.networks import NETWORK
from pqsigbench.raw.schema import Cell
from pqsigbench_analysis.loading.hosts import LoadedHost, same_binary
from pqsigbench_analysis.loading.samples import MeasuredCell
from pqsigbench_analysis.statistics.intervals import Estimate, median_of_rounds, product
from pqsigbench_analysis.statistics.ratios import Verdict, unpaired_ratio, verdict
from pqsigbench_analysis.tables.cell_ratios import cell_ratio, time_of_cells
from pqsigbench_analysis.tables.comparisons import Comparisons
from pqsigbench_analysis.tables.missing import missing_cells
from pqsigbench_analysis.tables.times import Time

# These parameters set how many inputs a cell has, so cells that differ only in them do the same work.
_CORPUS_SIZES = ("keys", "messages", "inputs")


@dataclass(frozen=True)
class Change:
    cell: Cell
    a_ns: float
    b_ns: float
    time: Estimate
    """B's median over A's."""
    judged: Estimate
    """That, or the same with each taken relative to its run's baseline or probe."""
    at_equal_clock: float
    """NaN without probes, or as found."""
    verdict: Verdict
    regression: bool
    kind: Time
    differing: list[str]
    """The sizes of its corpus that are not the same in both runs."""


@dataclass(frozen=True)
class Comparison:
    a: LoadedHost
    b: LoadedHost
    by: str
    """What is judged: `time`, or time relative to the `baseline` or the `clock`."""
    baseline_change: Estimate
    probe_change: float
    changes: list[Change]
    failed_in_b: list[tuple[Cell, str]]
    """Measured in A. With the reason."""
    only_in_a: list[Cell]
    only_in_b: list[Cell]

    def regressed(self) -> bool:
        if self.failed_in_b or any(change.regression for change in self.changes):
            return True
        if all(
            change.verdict == Verdict.EMULATED or math.isnan(change.judged.low) for change in self.changes
        ):
            raise UserError("No cell could be judged. That takes real hardware, and at least two rounds.")
        return False


def compare(a: LoadedHost, b: LoadedHost, by: str | None, tolerance: float) -> Comparison:
    cells_a, cells_b = _timed_cells(a), _timed_cells(b)
    failed = {_key(Cell.model_validate(gap)): gap["reason"] for gap in missing_cells(b) if gap["fault"]}
    if not cells_a and a.of(NETWORK):
        raise UserError(
            "Networks are not compared. Report on each run with --run, and read its networks.csv."
        )
    if not cells_a.keys() & (cells_b.keys() | failed.keys()):
        raise UserError(
            f"The two runs have no cell in common: {_why_none(cells_a.values(), cells_b.values())}."
        )

    baseline = _shared_baseline(a, b, cells_b)
    if by == "baseline" and baseline is None:
        raise UserError("--by baseline needs the same baseline's verification in both runs. Use --by time.")
    probe_change = b.disturbance.probe_ns / a.disturbance.probe_ns
    if by == "clock" and math.isnan(probe_change):
        raise UserError("--by clock needs probes in both runs, which early releases lack. Use --by time.")
    # With the same hardware and binary, any change in the baseline's time is the machine's.
    same_hardware = a.manifest.machine.hardware_id == b.manifest.machine.hardware_id
    by_baseline = by == "baseline" if by else bool(baseline and same_hardware and same_binary(*baseline))
    floor = float(
        np.fmax(Comparisons(a).noise.detectable_difference, Comparisons(b).noise.detectable_difference)
    )
    emulated = a.manifest.machine.emulated or b.manifest.machine.emulated

    def change(before: MeasuredCell, after: MeasuredCell) -> Change:
        kind = time_of_cells(before, after, *(baseline if by_baseline and baseline else ()))
        median_a, median_b = _median(before, kind), _median(after, kind)
        judged = time = unpaired_ratio(median_b, median_a)
        probes = after.probe_ns / before.probe_ns if kind is Time.QUIET else math.nan
        if by == "clock":
            judged = time.scaled(1 / probes)
        elif by_baseline and baseline:
            relative = (
                cell_ratio(b, after, baseline[1], wanted=kind),
                cell_ratio(a, before, baseline[0], wanted=kind),
            )
            judged = unpaired_ratio(relative[0].estimate, relative[1].estimate)
        found = Verdict.EMULATED if emulated else verdict(judged, floor)
        regression = found == Verdict.SLOWER and judged.low > 1 + tolerance
        a_ns, b_ns, differing = median_a.value, median_b.value, _differing(before.cell, after.cell)
        return Change(
            before.cell, a_ns, b_ns, time, judged, time.value / probes, found, regression, kind, differing
        )

    return Comparison(
        a,
        b,
        by="baseline" if by_baseline else by or "time",
        probe_change=probe_change,
        baseline_change=change(*baseline).time if baseline else Estimate(math.nan),
        changes=[change(each, cells_b[key]) for key, each in cells_a.items() if key in cells_b],
        failed_in_b=[(each.cell, failed[key]) for key, each in cells_a.items() if key in failed],
        only_in_a=[each.cell for key, each in cells_a.items() if key not in cells_b and key not in failed],
        only_in_b=[each.cell for key, each in cells_b.items() if key not in cells_a],
    )


def _key(cell: Cell) -> str:
    """What must be equal for two cells to have done the same work. Counts and corpora may differ."""
    parameters = sorted(each for each in cell.parameters.items() if each[0] not in _CORPUS_SIZES)
    return repr((cell.scheme, cell.implementation, cell.workload, parameters, cell.sweep, cell.control))


def _timed_cells(host: LoadedHost) -> dict[str, MeasuredCell]:
    return {_key(each.cell): each for each in host.cells if each.times.valid and not each.cell.control}


def _shared_baseline(
    a: LoadedHost, b: LoadedHost, cells_b: dict[str, MeasuredCell]
) -> tuple[MeasuredCell, MeasuredCell] | None:
    for each in a.of("operation", operation="verify"):
        if each.cell.scheme == a.manifest.baseline == b.manifest.baseline and _key(each.cell) in cells_b:
            return each, cells_b[_key(each.cell)]
    return None


def _median(measured: MeasuredCell, kind: Time) -> Estimate:
    times = measured.times
    if kind is Time.QUIET:
        return times.quiet.median
    return product(median_of_rounds(times.valid), times.input_choice)


def _differing(a: Cell, b: Cell) -> list[str]:
    return [
        f"{name} {a.parameters.get(name, 'unset')} in A and {b.parameters.get(name, 'unset')} in B"
        for name in a.parameters | b.parameters
        if a.parameters.get(name) != b.parameters.get(name)
    ]


def _why_none(cells_a: Collection[MeasuredCell], cells_b: Collection[MeasuredCell]) -> str:
    def kind(each: MeasuredCell) -> object:
        return each.subject, each.cell.workload, each.parameter("operation"), each.cell.sweep

    alike = (_differing(a.cell, b.cell) for a in cells_a for b in cells_b if kind(a) == kind(b))
    if nearest := min(alike, key=len, default=None):
        return f"their settings differ, such as {', '.join(nearest)}"
    return "they share no workload of one scheme in one implementation"
