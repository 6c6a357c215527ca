"""Writing a CSV table, and reading it as a pandas frame or as rows.

pandas is imported only where a frame is made, here and in all that `pqsigbench headroom` imports.
"""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pqsigbench.atomic import write_atomically
from pqsigbench.errors import UserError, suggestion
from pqsigbench_analysis.tables.column_types import type_of
from pqsigbench_analysis.tables.columns import Row, Table

if TYPE_CHECKING:
    import pandas as pd

Columns = dict[str, list[Any]]

# A spreadsheet takes a cell that begins with the guard as text, whatever follows.
_GUARD = "'"
_FORMULA_STARTS = ("=", "+", "-", "@", _GUARD)


def read_table(folder: Path, table: str) -> pd.DataFrame:
    """Empty text is "" and an empty number is NaN, so a column of counts with a gap holds floats."""
    return as_frame(read_columns(folder, table))


def read_columns(folder: Path, table: str) -> Columns:
    """An empty number is None."""
    path = folder / f"{table}.csv"
    try:
        with path.open(encoding="utf-8-sig", newline="") as stream:
            columns = zip(*filter(None, csv.reader(stream)), strict=True)
            return {name: _read(cells, type_of(name)) for name, *cells in columns}
    except FileNotFoundError:
        known = [each.stem for each in folder.glob("*.csv")]
        advice = suggestion(table, known) if known else "Build it with: snakemake --cores all report"
        raise UserError(f"{path} does not exist. {advice}") from None
    except (ValueError, csv.Error):
        raise UserError(f"{path} is not as the report wrote it. Delete it and report again.") from None


def as_frame(columns: Columns) -> pd.DataFrame:
    import pandas as pd

    kinds = {name: float if None in cells else type_of(name) for name, cells in columns.items()}
    return pd.DataFrame({name: pd.Series(cells, dtype=kinds[name]) for name, cells in columns.items()})


def as_rows(columns: Columns) -> list[Row]:
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


def as_columns(table: Table, rows: Iterable[Row]) -> Columns:
    """What writing and then reading them would give."""
    rows, kinds = list(rows), {name: type_of(name) for name in table.columns}
    return {name: _read([_written(row[name], kind) for row in rows], kind) for name, kind in kinds.items()}


def as_stored(value: float) -> float:
    """With the digits that a table keeps."""
    return float(f"{value:.9g}")


def write_rows(folder: Path, table: Table, rows: Iterable[Row]) -> None:
    write_lines(folder, table, [csv_lines(table, rows)])


def csv_lines(table: Table, rows: Iterable[Row]) -> str:
    """Without the header. Every row needs every column. None and NaN become empty cells."""
    columns = [(name, type_of(name)) for name in table.columns]
    return _as_csv([_written(row[name], kind) for name, kind in columns] for row in rows)


def write_lines(folder: Path, table: Table, lines: Iterable[str]) -> None:
    write_atomically(folder / table.file_name, csv_text(table, lines))


def csv_text(table: Table, lines: Iterable[str]) -> str:
    return "".join([_as_csv([table.columns]), *lines])


def per_transaction(rows: pd.DataFrame) -> pd.DataFrame:
    times = [name for name in rows if str(name).endswith("_ns")]
    return rows.assign(**{str(name): rows[name] / rows["transactions"] for name in times})


def _as_csv(rows: Iterable[Iterable[str]]) -> str:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def _written(value: Any, kind: type) -> str:
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return ""
    if kind is bool:
        return "true" if value else "false"
    if kind is int:
        return str(round(value))
    if kind is float:
        return repr(as_stored(value)).removesuffix(".0")
    text = str(value)
    return _GUARD + text if text[:1].isspace() or text.startswith(_FORMULA_STARTS) else text


def _read(cells: list[str], kind: type) -> list[Any]:
    if kind is str:
        return [cell.removeprefix(_GUARD) for cell in cells]
    return [cell.lower() == "true" if kind is bool else kind(cell) if cell else None for cell in cells]
