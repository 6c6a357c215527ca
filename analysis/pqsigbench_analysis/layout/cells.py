"""Cells and notes that several tables share."""

from pqsigbench_analysis.layout import between_runs, marks
from pqsigbench_analysis.layout.table import text
from pqsigbench_analysis.layout.wording import (
    DASH,
    OPERATION_NAMES,
    microseconds,
    multiple,
    percent,
    sentence,
    series,
    span,
)
from pqsigbench_analysis.statistics.ratios import Verdict
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, grouped
from pqsigbench_analysis.tables.times import Time

SCHEME = text("Scheme")
NARROW_SCHEME = text("Scheme", em=9)
"""For a table of one column's width, whose names may carry an implementation."""
BUILD = text("Implementation", em=11)
BACKEND = text("Back end", em=11)

MICROSECOND, PERCENT = 1e3, 0.01
_MOST_GAP_NOTES = 4


def margin_note(host: HostReport) -> str:
    within = "Times are undisturbed. ± is the wider side of the 95% interval within the run, if it has one."
    return f"{within} {between_runs.margin(host)}"


def margin(row: Row | None) -> str:
    """The median's interval as a share of it, with the row's warning marks."""
    if row is None or not row["shown_median_ns"]:
        return DASH
    return percent(reach(row)) + marks.quality(row)


def reach(row: Row) -> float | None:
    """From the median to the far end of its interval, as a share of the median."""
    if None in (ends := (row["shown_ci_low_ns"], row["shown_ci_high_ns"])):
        return None
    return float(max(abs(end / row["shown_median_ns"] - 1) for end in ends))


def median(row: Row | None) -> list[str]:
    return [microseconds(field(row, "shown_median_ns")), margin(row)]


def ratio(pair: Row | None) -> list[str]:
    """A ratio and its interval."""
    if pair is None:
        return [DASH, DASH]
    marked = marks.CLOSE * (pair["verdict"] == Verdict.TOO_CLOSE) + multiple(pair["ratio"])
    marked += marks.TOO_LITTLE_DATA * (pair["verdict"] == Verdict.TOO_FEW_ROUNDS)
    marked += marks.as_found(pair) + marks.UNPAIRED * (not pair["paired"])
    return [marked, span(pair["ci_low"], pair["ci_high"])]


def named_ratio(row: Row, name: str) -> list[str]:
    """The same from the columns that start with `name`. A cell's ratio to itself is left blank."""
    if not row[name] or row[f"{name}_ci_low"] == row[f"{name}_ci_high"] == 1:
        return ["", ""] if row[name] else [DASH, DASH]
    marked = multiple(row[name]) + marks.as_found(row, f"{name}_time")
    return [marked, span(row[f"{name}_ci_low"], row[f"{name}_ci_high"])]


def beside_shown(row: Row | None, column: str, per: float = 1) -> str:
    """A time in µs, undisturbed or else marked. It need not be of the same kind as the row's own."""
    quiet, as_found = (field(row, time.column(column), per) for time in Time)
    return microseconds(quiet) if quiet else microseconds(as_found) + marks.AS_FOUND * bool(as_found)


def field(row: Row | None, column: str, per: float = 1) -> float | None:
    return None if row is None or row[column] is None else row[column] / per


def calls(host: HostReport, subject: Row) -> dict[str, Row | None]:
    """An implementation's row for each operation, by the operation's name in print."""
    return {name: host.beside("operations", subject, operation=key) for key, name in OPERATION_NAMES.items()}


def batch_notes(blocks: list[Row]) -> list[str]:
    batched = series(row["implementation"] for row in blocks if row["batched"])
    return [f"Signatures are verified in batches with {batched}."] * bool(batched)


def gap_notes(host: HostReport, *workloads: str) -> list[str]:
    """Why a row or a cell of these workloads is missing."""
    notes = []
    for alike in grouped([gap for gap in host.rows("missing") if gap["workload"] in workloads], "reason"):
        names = series((f"{gap['scheme']} ({gap['implementation']})" for gap in alike), 3)
        notes.append(f"Missing for {names}: {sentence(alike[0]['reason'], 200)}")
    return notes[:_MOST_GAP_NOTES] + ["missing.csv has more."] * (len(notes) > _MOST_GAP_NOTES)
