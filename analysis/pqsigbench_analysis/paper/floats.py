"""The tables and figures as LaTeX files, each complete in itself, so that any paper can `\\input` it."""

import re
import shutil
from collections.abc import Sequence
from functools import partial
from typing import Any

from jinja2 import Environment

from pqsigbench.atomic import write_atomically
from pqsigbench_analysis.figures import answer as answer_figure
from pqsigbench_analysis.figures.headroom import index_rows
from pqsigbench_analysis.findings.answers import headline
from pqsigbench_analysis.layout import marks
from pqsigbench_analysis.layout.table import PaperTable
from pqsigbench_analysis.layout.tex import escape
from pqsigbench_analysis.outputs import (
    HOST_TABLES,
    TABLES_OF_A_HOST,
    TABLES_OF_SHOWN_CHAINS,
    TABLES_OF_THE_REPORT,
    makers,
    outputs,
)
from pqsigbench_analysis.tables.columns import FIGURE_INDEX, Row
from pqsigbench_analysis.tables.frames import read_table
from pqsigbench_analysis.tables.report import HostReport, Report


def write_floats(templates: Environment, report: Report, chains: Sequence[Row] = ()) -> dict[str, str]:
    """Returns the path within the report's folder of each file that has data, by its LaTeX label."""
    files: dict[str, tuple[str, str]] = {}
    of_the_report, of_a_host = makers(TABLES_OF_THE_REPORT, "table"), makers(TABLES_OF_A_HOST, "table")
    of_a_host |= {
        name: partial(make, chains=chains) for name, make in makers(TABLES_OF_SHOWN_CHAINS, "table").items()
    }
    tables = [(name, host, make(host)) for host in report.hosts for name, make in of_a_host.items()]
    for name, host, table in [(name, None, make(report)) for name, make in of_the_report.items()] + tables:
        places = {f"tab:{name}": f"tables/{name}.tex"} if host in (None, report.hosts[0]) else {}
        if host:
            places[f"tab:{name}:{slug(host)}"] = f"{HOST_TABLES}/{slug(host)}/{name}.tex"
        for label, path in places.items() if table.rows else ():
            files[label] = path, _table(templates, report, host, table, label)
    index: list[Any] = read_table(report.folder / "figures", FIGURE_INDEX).to_dict("records")
    index += [*index_rows(report.hosts[0]), *answer_figure.index_rows(headline(report.hosts[0], chains))]
    for figure in index:
        files[f"fig:{figure['name']}"] = f"figures/{figure['name']}.tex", _figure(templates, report, figure)

    shutil.rmtree(report.folder / HOST_TABLES, ignore_errors=True)
    (report.folder / HOST_TABLES).mkdir()
    texts = dict(files.values())
    for path in {*texts, *(each for each in outputs("paper", report.folder) if each.endswith(".tex"))}:
        without_data = f"\\emph{{The stored runs have no data for {escape(path, len(path))}.}}%\n"
        write_atomically(report.folder / path, texts.get(path, without_data))
    return {label: path for label, (path, _) in files.items()}


def slug(host: HostReport) -> str:
    """The host's name as it is safe in a file name and a LaTeX label, and unlike those before it."""
    taken: list[str] = []
    for each in host.report.hosts[: host.report.hosts.index(host) + 1]:
        plain = re.sub(r"[^a-z0-9]+", "-", each.name.lower()).strip("-") or "host"
        numbered = (f"{plain}-{number}" for number in range(2, len(taken) + 3))
        taken.append(next(name for name in (plain, *numbered) if name not in taken))
    return taken[-1]


def _table(
    templates: Environment, report: Report, host: HostReport | None, table: PaperTable, label: str
) -> str:
    parts = []
    for rows in table.parts():
        marked = marks.explanations("".join(cell for row in rows for cell in row), report)
        parts.append((rows, [*marks.caveats(report, host), *table.notes, *marked]))
    template = templates.get_template("floats/table.tex.j2")
    return template.render(table=table, caption=_typographic(table.caption), parts=parts, label=label)


def _figure(templates: Environment, report: Report, figure: Row) -> str:
    host = next((host for host in report.hosts if host.name == figure["host"]), None)
    sentences = [figure["caption"], *([f"Host: {host.name}."] if host else []), *marks.caveats(report, host)]
    template = templates.get_template("floats/figure.tex.j2")
    return template.render(figure=figure, caption=_typographic(" ".join(sentences)))


def _typographic(caption: str) -> str:
    return re.sub(r"(?<=\w)'(?=s\b)|(?<=s)'", "\N{RIGHT SINGLE QUOTATION MARK}", caption)
