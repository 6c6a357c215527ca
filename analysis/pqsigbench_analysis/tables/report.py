"""A report's CSV tables, as the figures, the capacity model, the paper and the summary all query them."""

from __future__ import annotations

from collections import defaultdict
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.frames import Columns, as_frame, as_rows, read_columns
from pqsigbench_analysis.tables.times import Time

if TYPE_CHECKING:
    import pandas as pd


class Hosting(StrEnum):
    EMULATED = "emulated"
    BARE_METAL = "bare metal"
    VIRTUAL = "virtual"
    UNKNOWN = "unknown"


class Report:
    """A query names a table, and the values that some of its columns must have."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._columns = cache(lambda table: _with_shown_times(self._read(table)))
        self._frames = cache(lambda table: as_frame(self._columns(table)))
        self._rows = cache(lambda table: as_rows(self._columns(table)))
        # A paper asks thousands of times, so each kind of question groups the table once.
        self._groups = cache(self._group)

    def _read(self, table: str) -> Columns:
        return read_columns(self.folder / "tables", table)

    def frame(self, table: str, **equal: object) -> pd.DataFrame:
        return self._frames(table).take(self._matching(table, equal))

    def rows(self, table: str, **equal: object) -> list[Row]:
        """The frame's rows, for printing: an empty number is None, and a count is an int."""
        return [self._rows(table)[position] for position in self._matching(table, equal)]

    def _matching(self, table: str, equal: dict[str, object]) -> list[int]:
        return self._groups(table, *equal).get(tuple(equal.values()), [])

    def _group(self, table: str, *names: str) -> dict[tuple[object, ...], list[int]]:
        columns, groups = self._columns(table), defaultdict(list)
        for position in range(len(next(iter(columns.values()), ()))):
            groups[tuple(columns[name][position] for name in names)].append(position)
        return groups

    @cached_property
    def hosts(self) -> list[HostReport]:
        """The featured host comes first."""
        return [HostReport(self, machine) for machine in self.rows("machines")]

    @property
    def figures(self) -> list[Row]:
        """Those that have data. Each step that draws lists its own."""
        indexes = sorted(self.folder.glob("figures/index*.csv"))
        return [row for each in indexes for row in as_rows(read_columns(each.parent, each.stem))]

    @property
    def real_hosts(self) -> list[HostReport]:
        return [host for host in self.hosts if not host.emulated]

    @property
    def is_measurement(self) -> bool:
        return all(host.machine["measurement"] for host in self.hosts)

    @property
    def schemes(self) -> list[Row]:
        """One row of `sizes` for each scheme that ran anywhere, from the first host that has it."""
        return [first for first, *_ in grouped(self.rows("sizes", primary=True), "scheme")]

    @property
    def broken_phrase(self) -> str:
        notes = [row["status_note"].lower() for row in self.rows("sizes", status="broken")]
        return "broken and withdrawn" if all("withdrawn" in note for note in notes) else "broken"


class HostReport:
    """The same queries, about one host."""

    def __init__(self, report: Report, machine: Row) -> None:
        self.report, self.machine = report, machine
        self.name: str = machine["host"]
        self.emulated: bool = machine["emulated"]
        self.label = f"{self.name} (emulated)" if self.emulated else self.name

    def frame(self, table: str, **equal: object) -> pd.DataFrame:
        return self.report.frame(table, host=self.name, **equal)

    def rows(self, table: str, **equal: object) -> list[Row]:
        return self.report.rows(table, host=self.name, **equal)

    def row(self, table: str, **equal: object) -> Row | None:
        return next(iter(self.rows(table, **equal)), None)

    def beside(self, table: str, row: Row, **equal: object) -> Row | None:
        """The same implementation's row in another table."""
        return self.row(table, **subject_of(row), **equal)

    def pair(self, measure: str, row: Row, reference: Row) -> Row | None:
        """The ratio of two implementations' times, with its verdict."""
        sides = subject_of(row) | subject_of(reference, "reference_")
        return self.row("pairs", measure=measure, **sides) or self.row("ratios", measure=measure, **sides)

    @property
    def is_measured(self) -> bool:
        """Whether its times say anything about any hardware."""
        return bool(self.machine["measurement"] and not self.emulated)

    @property
    def hosting(self) -> Hosting:
        if self.emulated or not self.machine["hypervisor"]:
            return Hosting.EMULATED if self.emulated else Hosting.BARE_METAL
        return Hosting.UNKNOWN if self.machine["virtualisation_unknown"] else Hosting.VIRTUAL

    @property
    def baseline(self) -> Row | None:
        return self.row("operations", scheme=self.machine["baseline"], operation="verify", primary=True)


def subject_of(row: Row, prefix: str = "") -> Row:
    return {prefix + name: row[name] for name in ("scheme", "implementation")}


def grouped(rows: list[Row], *columns: str) -> list[list[Row]]:
    """The rows that agree in these columns, in the order of each group's first."""
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[name] for name in columns)].append(row)
    return list(groups.values())


def _with_shown_times(columns: Columns) -> Columns:
    """Adds `shown_NAME` for each `quiet_NAME`: the value in the time that the row's `time` names."""
    for name in [name for name in columns if {f"quiet_{name}", "time"} <= columns.keys()]:
        rows = zip(columns["time"], columns[f"quiet_{name}"], columns[name], strict=True)
        columns[f"shown_{name}"] = [quiet if time == Time.QUIET else found for time, quiet, found in rows]
    return columns
