"""How a notebook opens its report, and shows text, tables and figures. A user's text stays text."""

import base64
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import display

from pqsigbench.errors import UserError, suggestion
from pqsigbench_analysis.figures.build import draw
from pqsigbench_analysis.layout import style
from pqsigbench_analysis.layout.frames import frame_figure, frame_table, printed
from pqsigbench_analysis.layout.table import MEDIA_TYPE
from pqsigbench_analysis.questions import hosts
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, Report

_Notes = Callable[[HostReport], list[str]] | None
_HOST = "Host"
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
    is_text = [True, *(not pd.api.types.is_numeric_dtype(kind) for kind in shown.dtypes)]
    headings = [" ".join(str(name) for name in shown.index.names if name), *map(str, shown.columns)]
    rows = [list(map(printed, row, headings)) for row in shown.itertuples(name=None)]
    rest = f"<p>And {len(frame) - _MOST_ROWS:,} more rows.</p>" * (len(frame) > _MOST_ROWS)
    return _show(_table(headings, rows, is_text) + rest, f"A table of {len(frame):,} rows")


def on_every_host(host: HostReport, question: Callable[[HostReport], pd.DataFrame]) -> pd.DataFrame:
    """The frames of all of the report's hosts as one, whose index begins with the level `Host`."""
    return pd.concat({each.name: question(each) for each in host.report.hosts}, names=[_HOST])


def to_paper(
    host: HostReport, name: str, frame: pd.DataFrame, caption: str, notes: _Notes = None, wide: bool = True
) -> None:
    """Shows the frame as the paper will print it. It writes nothing: the pipeline reads the cell's output."""
    frame = frame if _HOST in frame.index.names else pd.concat({host.name: frame}, names=[_HOST])
    tables = {}
    for each in host.report.hosts:
        rows = frame[frame.index.get_level_values(_HOST) == each.name].droplevel(_HOST)
        said = caption.replace("{host}", each.label), notes(each) if notes else []
        tables[each.name] = frame_table(rows, *said, wide)
    own, for_paper = tables[host.name], {each: asdict(table) for each, table in tables.items()}
    headings = [f"{each.group} {each.heading}".strip() for each in own.columns]
    body = _table(headings, own.rows, [each.text for each in own.columns])
    markup = f"<p>{escape(own.caption)}</p>{body}<p>{escape(' '.join(own.notes))}</p>"
    _show(markup if own.rows else "<p>The runs have no data for this table.</p>", name, {name: for_paper})


def plot(host: HostReport, frame: pd.DataFrame, label: str, line: float | None = None) -> None:
    """A dot for each positive number of the frame, on a logarithmic axis."""
    with style.styled():
        if figure := frame_figure(frame, label, line):
            style.mark_unmeasured(figure, measurement=host.machine["measurement"], emulated=host.emulated)
            _show_png(_png(figure), label)


def figure(host: HostReport, name: str) -> None:
    """One of the report's figures. The report holds the featured host's; another host's is drawn now."""
    if host is host.report.hosts[0]:
        return show_figures((row for row in host.report.figures if row["name"] == name), host.report.folder)
    with style.styled():
        if drawing := draw(host, name):
            _show_png(_png(drawing.figure), name, drawing.caption)
    return None


def show_figures(figures: Iterable[Row], folder: Path) -> None:
    """Each is a row of `index.csv`."""
    for row in figures:
        png = folder / "figures" / f"{row['name']}.png"
        _show_png(png.read_bytes(), png.stem, row["caption"] + f" Host: {row['host']}." * bool(row["host"]))


def _table(headings: list[str], rows: Iterable[Sequence[str]], is_text: list[bool]) -> str:
    """A row of one cell is a heading for the rows below it."""

    def line(tag: str, cells: Sequence[str]) -> str:
        if len(cells) < len(headings):
            section = f'<th colspan="{len(headings)}" style="text-align: left"><i>{escape(cells[0])}</i></th>'
            return f"<tr>{section}</tr>"
        starts = (f'<{tag} style="text-align: {"left" if each else "right"}">' for each in is_text)
        row = (f"{start}{escape(cell)}</{tag}>" for start, cell in zip(starts, cells, strict=True))
        return f"<tr>{''.join(row)}</tr>\n"

    table = f"<thead>{line('th', headings)}</thead><tbody>{''.join(line('td', row) for row in rows)}</tbody>"
    return f'<div style="overflow-x: auto"><table>{table}</table></div>'


def _png(drawn: Any) -> bytes:
    content = io.BytesIO()
    drawn.savefig(content, format="png", metadata={"Software": None})
    return content.getvalue()


def _show_png(png: bytes, name: str, caption: str = "") -> None:
    width = round(int.from_bytes(png[_PNG_WIDTH]) * _FIGURE_SCALE)
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    image = f'<img alt="{escape(name)}" width="{width}" src="{source}">'
    _show(f"<figure>{image}<figcaption>{escape(caption)}</figcaption></figure>", f"A figure: {name}")


def _show(markup: str, plain: str, for_paper: object = None) -> None:
    # Without these classes, Jupyter typesets what stands between two dollar signs.
    page = f'<div class="tex2jax_ignore mathjax_ignore">{markup}</div>'
    bundle = {"text/html": page, "text/plain": plain} | ({MEDIA_TYPE: for_paper} if for_paper else {})
    display(bundle, raw=True)  # type: ignore[no-untyped-call]
