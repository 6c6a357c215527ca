"""What a reader must be told wherever a row's scheme or time is shown. Each view has its own signs for it."""

from enum import StrEnum

from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.times import Time


class Remark(StrEnum):
    CLASSICAL = "classical"
    BROKEN = "broken"
    STATUS_UNKNOWN = "status unknown"
    OWN_CODE = "our code"
    CEILING = "ceiling"
    """We write a verifier alone for one reason: to show how fast its scheme can be."""
    SIZE_ONLY = "size only"
    MALLEABLE = "malleable"
    UNOFFICIAL = "unofficial code"


CAUTIONS = (Remark.MALLEABLE, Remark.UNOFFICIAL)
"""Unlike the other remarks, these keep no scheme from being recommended."""


class Doubt(StrEnum):
    AS_FOUND = "as found"
    NOISY = "noisy"
    TOO_LITTLE_DATA = "too little data"


def remarks(row: Row, *among: Remark) -> list[Remark]:
    """Those that apply, by default of all."""
    applies = {
        Remark.CLASSICAL: row["status"] == "classical",
        Remark.BROKEN: row["status"] == "broken",
        Remark.STATUS_UNKNOWN: row["status"] == "unknown",
        Remark.OWN_CODE: row["own_code"],
        Remark.CEILING: row["own_code"] and row["verify_only"],
        Remark.SIZE_ONLY: row.get("size_only"),
        Remark.MALLEABLE: row.get("malleable"),
        Remark.UNOFFICIAL: row.get("unofficial_note"),
    }
    return [each for each in among or Remark if applies[each]]


def is_upper_bound(row: Row) -> bool:
    """Of a row of `headroom.csv`. A rate of nothing is certain."""
    return bool(row["upper_bound"] and row["sustainable_tps"])


def doubt(row: Row) -> Doubt | None:
    """One at most, and only where the time that is shown cannot be trusted."""
    if row["time"] == Time.AS_FOUND:
        return Doubt.AS_FOUND
    return Doubt.NOISY if row["noisy"] else Doubt.TOO_LITTLE_DATA if row["too_little_data"] else None
