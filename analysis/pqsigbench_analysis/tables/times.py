"""Reading a row's time: undisturbed where the run could tell, and otherwise as found."""

import math
from enum import StrEnum

from pqsigbench_analysis.statistics.intervals import Estimate
from pqsigbench_analysis.tables.columns import Row


class Time(StrEnum):
    QUIET = "quiet"
    AS_FOUND = "as_found"

    def column(self, name: str) -> str:
        """The name of a timing column, such as `hash_ns`, in this time."""
        return f"quiet_{name}" if self is Time.QUIET else name


def time_of(*rows: Row, wanted: Time = Time.QUIET) -> Time:
    """Rows that enter one result use the same time."""
    all_quiet = all((row.get("quiet_median_ns") or 0) > 0 for row in rows)
    return wanted if all_quiet else Time.AS_FOUND


def median_in(row: Row, time: Time) -> Estimate:
    return estimate_in(row, *map(time.column, ("median_ns", "ci_low_ns", "ci_high_ns")))


def mean_in(row: Row, time: Time) -> Estimate:
    return estimate_in(row, *map(time.column, ("mean_ns", "mean_ci_low_ns", "mean_ci_high_ns")))


def estimate_in(row: Row, *columns: str) -> Estimate:
    return Estimate(*(math.nan if row[each] is None else row[each] for each in columns))
