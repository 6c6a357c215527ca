"""A report's CSV tables, as the figures, the capacity model, the paper and the summary all query them."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pqsigbench_analysis.tables.columns import Row, Table
from pqsigbench_analysis.tables.frames import read_table, table_of, with_shown_times

MEASURE_VERBS = {"keygen": "make a key", "sign": "sign", "verify": "verify", "transfer": "validate a block"}

_NULLABLE: dict[type, Any] = {int: "Int64", float: "Float64", str: object, bool: bool}


class Report:
    """A query names a table, and the values that some of its columns must have."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._frames: dict[str, pd.DataFrame] = {}
        self._rows: dict[str, list[Any]] = {}
        self._groups: dict[tuple[str, ...], dict[Any, Any]] = {}

    def frame(self, table: Table | str, **equal: object) -> pd.DataFrame:
        return self._read(table := table_of(table)).take(self._positions(table, equal))

    def rows(self, table: Table | str, **equal: object) -> list[Row]:
        """The frame's rows, for printing: an empty number is None, and a count is an int."""
        if (table := table_of(table)).name not in self._rows:
            kinds = {name: _NULLABLE[table.columns.get(str(name), float)] for name in self._read(table)}
            self._rows[table.name] = self._read(table).astype(kinds).to_dict("records")
        return [self._rows[table.name][position] for position in self._positions(table, equal)]

    def _read(self, table: Table) -> pd.DataFrame:
        if table.name not in self._frames:
            self._frames[table.name] = with_shown_times(read_table(self.folder / "tables", table))
        return self._frames[table.name]

    def _positions(self, table: Table, equal: dict[str, object]) -> Any:
        if not equal:
            return self._read(table).index
        # A paper asks thousands of times, so each kind of question groups the table once.
        if (question := (table.name, *equal)) not in self._groups:
            groups = self._read(table).groupby(list(equal)).indices.items()
            self._groups[question] = {key if isinstance(key, tuple) else (key,): at for key, at in groups}
        return self._groups[question].get(tuple(equal.values()), [])

    @cached_property
    def hosts(self) -> list["HostReport"]:
        """The featured host comes first."""
        return [HostReport(self, machine) for machine in self.rows("machines")]

    @property
    def real_hosts(self) -> list["HostReport"]:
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

    def frame(self, table: Table | str, **equal: object) -> pd.DataFrame:
        return self.report.frame(table, host=self.name, **equal)

    def rows(self, table: Table | str, **equal: object) -> list[Row]:
        return self.report.rows(table, host=self.name, **equal)

    def row(self, table: Table | str, **equal: object) -> Row | None:
        return next(iter(self.rows(table, **equal)), None)

    def beside(self, table: str, row: Row, **equal: object) -> Row | None:
        """The same implementation's row in another table."""
        return self.row(table, **subject_of(row), **equal)

    def pair(self, measure: str, row: Row, reference: Row) -> Row | None:
        """The ratio of two implementations' times, with its verdict."""
        sides = subject_of(row) | subject_of(reference, "reference_")
        return self.row("pairs", measure=measure, **sides) or self.row("ratios", measure=measure, **sides)

    @property
    def faster_than_primary(self) -> list[list[Row]]:
        """For each such implementation, its rows of `ratios` for the measures in which that is shown."""
        rows = self.rows("ratios", comparison="primary", verdict="faster")
        return grouped([row for row in rows if row["measure"] in MEASURE_VERBS], "scheme", "implementation")

    @property
    def baseline(self) -> Row | None:
        return self.row("operations", scheme=self.machine["baseline"], operation="verify", primary=True)


def subject_of(row: Row, prefix: str = "") -> Row:
    return {prefix + name: row[name] for name in ("scheme", "implementation")}


def grouped(rows: list[Row], *columns: str) -> list[list[Row]]:
    """The rows that agree in these columns, in the order of each group's first."""
    groups = pd.DataFrame(rows, columns=columns).groupby(list(columns), dropna=False).indices.values()
    return [[rows[position] for position in group] for group in sorted(groups, key=np.min)]
