"""How a notebook opens its report, and shows text, tables and figures. A user's text stays text."""

import base64
import io
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import display

from pqsigbench.errors import UserError, suggestion
from pqsigbench_analysis.context import context
from pqsigbench_analysis.layout import style, wording
from pqsigbench_analysis.layout.frame_figure import frame_figure
from pqsigbench_analysis.questions import hosts
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, Report

_MOST_ROWS = 300
_PNG_WIDTH = slice(16, 20)
# Of a figure's pixels to the page's, so that its type is about as large as the text's.
_FIGURE_SCALE = 0.72


def open_host(name: str | None = None, folder: str | Path = "..") -> HostReport:
    """By default the featured host of the report in whose `notebooks/` this runs."""
    if not (Path(folder) / "tables").is_dir():
        raise UserError(
            f"{Path(folder).resolve()} is no report. Run this notebook in a report's notebooks/, or name the "
            'report: open_host(folder="results/report/quick")'
        )
    known = {host.name: host for host in Report(Path(folder).resolve()).hosts}
    if name is not None and name not in known:
        raise UserError(f"The report has no host '{name}'. {suggestion(name, known)}")
    return known[name or next(iter(known))]


def introduce(host: HostReport) -> None:
    """Says whose times follow, and warns if they are no measurement."""
    if warning := hosts.not_a_measurement(host):
        _show(f'<p style="border: 2px solid #d55e00; padding: 0.6em">{escape(warning)}</p>', warning)
    say(hosts.introduction(host))


def say(text: str | Iterable[str]) -> None:
    """A paragraph, or a list of several."""
    items = [text] if isinstance(text, str) else list(text)
    listed = "".join(f"<li>{escape(item)}</li>" for item in items)
    _show(f"<p>{escape(items[0])}</p>" if len(items) == 1 else f"<ul>{listed}</ul>", "\n".join(items))


def show(frame: pd.DataFrame, if_empty: str = "The report has no such rows.") -> None:
    """A table with three significant digits, and without its empty columns. The frame keeps them all."""
    if frame.empty:
        return say(if_empty)
    shown = frame.head(_MOST_ROWS).dropna(axis="columns", how="all")
    sides = ["left", *("right" if pd.api.types.is_numeric_dtype(kind) else "left" for kind in shown.dtypes)]
    headings = [" ".join(str(name) for name in shown.index.names if name), *map(str, shown.columns)]
    rows = [list(map(_readable, row, headings)) for row in shown.itertuples(name=None)]
    body = "".join(_table_row("td", row, sides) for row in rows)
    table = f"<table><thead>{_table_row('th', headings, sides)}</thead><tbody>{body}</tbody></table>"
    rest = f"<p>And {len(frame) - _MOST_ROWS:,} more rows.</p>" * (len(frame) > _MOST_ROWS)
    return _show(f'<div style="overflow-x: auto">{table}</div>{rest}', f"A table of {len(frame):,} rows")


def plot(host: HostReport, frame: pd.DataFrame, label: str, line: float | None = None) -> None:
    """A dot for each positive number of the frame, on a logarithmic axis."""
    with style.styled():
        if figure := frame_figure(frame, label, line):
            style.mark_unmeasured(figure, measurement=host.machine["measurement"], emulated=host.emulated)
            _show_png(_png(figure), label)


def figure(host: HostReport, name: str) -> None:
    """One of `figures/index.csv`. The report holds the featured host's; another host's is drawn now."""
    if host is host.report.hosts[0]:
        return show_figures(
            (row for row in hosts.figures(host.report) if row["name"] == name), host.report.folder
        )
    from pqsigbench_analysis.figures.build import draw

    with style.styled():
        if drawing := draw(host, name):
            _show_png(_png(drawing.figure), name, drawing.caption)
    return None


def show_figures(figures: Iterable[Row], folder: Path | None = None) -> None:
    """Each is a row of `index.csv`."""
    for row in figures:
        png = (folder or context().results.report) / "figures" / f"{row['name']}.png"
        _show_png(png.read_bytes(), png.stem, row["caption"] + f" Host: {row['host']}." * bool(row["host"]))


def show_csv(*tables: str) -> None:
    """Whole tables of the report that `context` names."""
    for name in tables:
        _show(f"<h3>{escape(name)}.csv</h3>", f"{name}.csv")
        show(Report(context().results.report).frame(name))


def _readable(value: Any, heading: str) -> str:
    if pd.isna(value) is True:
        return ""
    if pd.api.types.is_integer(value):
        return wording.whole(int(value))
    if not pd.api.types.is_float(value):
        return str(value)
    if heading.endswith("(%)"):
        return f"{value:,.1f}"
    # A headroom just below 1 is a missed target, and must not print as 1.00.
    return wording.rounded(float(min(value, 0.999) if value < 1 else value))


def _table_row(tag: str, cells: list[str], sides: list[str]) -> str:
    row = (
        f'<{tag} style="text-align: {side}">{escape(text)}</{tag}>'
        for text, side in zip(cells, sides, strict=True)
    )
    return f"<tr>{''.join(row)}</tr>\n"


def _png(drawn: Any) -> bytes:
    content = io.BytesIO()
    drawn.savefig(content, format="png", metadata={"Software": None})
    return content.getvalue()


def _show_png(png: bytes, name: str, caption: str = "") -> None:
    width = round(int.from_bytes(png[_PNG_WIDTH]) * _FIGURE_SCALE)
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    image = f'<img alt="{escape(name)}" width="{width}" src="{source}">'
    _show(f"<figure>{image}<figcaption>{escape(caption)}</figcaption></figure>", f"A figure: {name}")


def _show(markup: str, plain: str) -> None:
    # Without these classes, Jupyter typesets what stands between two dollar signs.
    page = f'<div class="tex2jax_ignore mathjax_ignore">{markup}</div>'
    display({"text/html": page, "text/plain": plain}, raw=True)  # type: ignore[no-untyped-call]
