"""Security levels. A scheme's time is ranked only against those that aim at the same one."""

from collections.abc import Iterable
from typing import NamedTuple

from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import Report


class Band(NamedTuple):
    """The NIST categories that are ranked together."""

    levels: tuple[int | None, ...]
    short: str
    heading: str
    at: str


BANDS = (
    # Both are 128-bit levels, and ML-DSA has no parameters for the first.
    Band((1, 2), "1, 2", "Levels 1 and 2", "at levels 1 and 2"),
    *(Band((level,), str(level), f"Level {level}", f"at level {level}") for level in (3, 4, 5)),
    Band((None,), "unstated", "No stated level", "without a stated level"),
)


def band_of(report: Report, scheme: str) -> Band:
    level = next((row["security_level"] for row in report.rows("sizes", scheme=scheme)), None)
    return next((band for band in BANDS if level in band.levels), BANDS[-1])


def lowest_level(report: Report, rows: list[Row]) -> list[Row]:
    """Those of the rows that are at the lowest level among them."""
    return next(filter(None, (within(report, rows, band) for band in BANDS)), [])


def within(report: Report, rows: Iterable[Row], band: Band | None) -> list[Row]:
    return [row for row in rows if band is None or band_of(report, row["scheme"]) == band]
