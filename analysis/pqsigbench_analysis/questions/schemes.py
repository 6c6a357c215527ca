"""Frames with a row for each scheme, and sentences on the range that the schemes cover."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd

from pqsigbench_analysis.findings.ranking import BANDS, band_of, is_eligible, within
from pqsigbench_analysis.layout.cells import reach
from pqsigbench_analysis.layout.frames import SECTION
from pqsigbench_analysis.layout.wording import remarked
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.marks import CAUTIONS, Remark, doubt, remarks
from pqsigbench_analysis.tables.report import HostReport

Cells = Callable[[Row], Mapping[str, Any]]

NO_ANSWER = "These times are no measurement, so they answer nothing."
_UNRANKED = {
    Remark.SIZE_ONLY: "Known by size alone: upper bounds, never ranked",
    Remark.CLASSICAL: "Classical",
    Remark.BROKEN: "Broken, and shown only for comparison",
}
_SECTIONS = [*(band.heading for band in BANDS), *reversed(_UNRANKED.values())]


def frame_of(index: str, rows: Iterable[tuple[str, Mapping[str, Any]]]) -> pd.DataFrame:
    """Counts stay whole numbers beside a gap."""
    listed = list(rows)
    names = dict.fromkeys(name for _, cells in listed for name in cells)
    columns = {name: pd.array([cells.get(name) for _, cells in listed]) for name in names}
    return pd.DataFrame(columns, index=pd.Index([label for label, _ in listed], name=index))


def by_scheme(rows: Iterable[Row], cells: Cells, *among: Remark) -> pd.DataFrame:
    return frame_of("Scheme", ((label(row, *among), cells(row)) for row in rows))


def in_sections(host: HostReport, rows: Iterable[Row], cells: Cells) -> pd.DataFrame:
    """By security level, and then what is never recommended. The column `Section` says which."""

    def section(row: Row) -> str:
        unranked = remarks(row, *_UNRANKED)
        return _UNRANKED[unranked[0]] if unranked else band_of(host.report, row["scheme"]).heading

    ordered = sorted(rows, key=lambda row: _SECTIONS.index(section(row)))
    return by_scheme(
        ordered, lambda row: {SECTION: section(row), **cells(row)}, Remark.BROKEN, Remark.OWN_CODE, *CAUTIONS
    )


def label(row: Row, *among: Remark) -> str:
    return remarked(row["scheme_name"], (each for each in remarks(row, *among) if each != Remark.CEILING))


def margin(row: Row | None) -> float | None:
    """From the median to the far end of its interval, in percent."""
    return None if row is None or (share := reach(row)) is None else 100 * share


def doubts(rows: Mapping[str, Row | None]) -> str | None:
    return "; ".join(f"{name}: {doubt(row)}" for name, row in rows.items() if row and doubt(row)) or None


def levels_and_baseline(host: HostReport) -> dict[str, list[Row]]:
    """The rows of `sizes` that may be recommended, by NIST's security level, and then the baseline's."""
    levels = {
        band.heading: within(host.report, filter(is_eligible, host.rows("sizes")), band) for band in BANDS
    }
    return levels | {"The baseline": host.rows("sizes", scheme=host.machine["baseline"], primary=True)}


def extent(verb: str, rows: Iterable[Row | None], column: str, unit: Callable[[float], str]) -> str:
    """`verb` and the lowest and highest value, each with its scheme. Empty without any."""
    ordered = sorted((row for row in rows if row and row[column]), key=lambda row: row[column])

    def end(row: Row) -> str:
        mark = column.startswith("shown_") and doubt(row)
        return f"{unit(row[column])} ({row['scheme_name']}{f', {mark}' if mark else ''})"

    if len(ordered) < 2:
        return "".join(f"{verb} {end(row)}" for row in ordered)
    if unit(ordered[0][column]) == unit(ordered[-1][column]):
        return f"{verb} {unit(ordered[0][column])} (each scheme)"
    return f"{verb} from {end(ordered[0])} to {end(ordered[-1])}"


def sentences(clauses: Mapping[str, Iterable[str]], if_none: str) -> list[str]:
    """One for each heading that has a clause."""
    said = {heading: ", and ".join(filter(None, each)) for heading, each in clauses.items()}
    return [f"{heading}: {text}." for heading, text in said.items() if text] or [if_none]
