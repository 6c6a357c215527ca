"""Draws every figure, and lists those that have data in an index."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from pqsigbench_analysis.figures import answer, headroom, hosts, key_prices, networks, noise
from pqsigbench_analysis.layout import style
from pqsigbench_analysis.layout.marks import cautions
from pqsigbench_analysis.layout.style import Drawing
from pqsigbench_analysis.tables.columns import Table
from pqsigbench_analysis.tables.frames import write_rows
from pqsigbench_analysis.tables.marks import Remark, remarks
from pqsigbench_analysis.tables.report import HostReport, Report, grouped
from pqsigbench_analysis.workloads.registry import WORKLOADS

Figures = Mapping[str, Callable[[HostReport], Drawing | None]]

OF_MEASUREMENTS: Figures = {
    **{name: make for workload in WORKLOADS for name, make in workload.FIGURES.items()},
    "networks": networks.networks_figure,
    "network-blocks": networks.network_blocks_figure,
    "drift": noise.drift_figure,
    "modes": noise.modes_figure,
    "hosts-verify": hosts.hosts_verify_figure,
    "hosts-transfer": hosts.hosts_transfer_figure,
    "hosts-cv": hosts.hosts_cv_figure,
}
OF_CHAINS: Figures = {
    "headroom": headroom.headroom_figure,
    "key-prices": key_prices.key_prices_figure,
    "answer": answer.answer_figure,
}
FIGURES = {**OF_MEASUREMENTS, **OF_CHAINS}
_MEANINGS = {
    Remark.OWN_CODE: "Our code is this project's implementation, not the authors'.",
    Remark.CEILING: "A ceiling only verifies, and shows what tuned code can reach.",
}
INDEX, INDEX_OF_CHAINS = (Table(name, "name width host caption") for name in ("index", "index_of_chains"))


def write_figures(report_folder: Path, names: Iterable[str] = OF_MEASUREMENTS, index: Table = INDEX) -> None:
    host, folder, rows = Report(report_folder).hosts[0], report_folder / "figures", []
    for name in names:
        with style.styled():
            drawing = draw(host, name)
            style.save_figure(drawing.figure if drawing else style.without_data(name), folder, name)
        if drawing:
            shown = "" if drawing.of_all_hosts else host.name
            rows.append({"name": name, "width": drawing.width, "host": shown, "caption": drawing.caption})
    write_rows(folder, index, rows)


def draw(host: HostReport, name: str) -> Drawing | None:
    if not (drawing := FIGURES[name](host)):
        return None
    shown = host.report.hosts if drawing.of_all_hosts else [host]
    measurement = all(each.machine["measurement"] for each in shown)
    style.mark_unmeasured(
        drawing.figure, measurement=measurement, emulated=host.emulated and not drawing.of_all_hosts
    )
    # A chain's figure has too many schemes for a sentence on each, and explains its own marks.
    explained = [] if name in OF_CHAINS else _explained_marks(host, drawing)
    return drawing._replace(caption=" ".join([drawing.caption, *explained]))


def _explained_marks(host: HostReport, drawing: Drawing) -> list[str]:
    """A sentence for each mark that the figure's scheme labels carry."""
    labels = [text.get_text() for legend in drawing.figure.legends for text in legend.get_texts()]
    labels += [text.get_text() for text in drawing.figure.axes[0].get_yticklabels()]
    sizes = host.report.rows("sizes")
    shown = [row for row in sizes if any(label.startswith(style.scheme_label(row)) for label in labels)]
    sentences = []
    for rows in grouped([row for row in shown if remarks(row, Remark.BROKEN)], "status_note"):
        names = ", ".join(dict.fromkeys(row["scheme_name"] for row in rows))
        sentences.append(f"{names}: {rows[0]['status_note'].rstrip('.') or Remark.BROKEN}.")
    sentences += cautions(shown)
    return sentences + [said for mark, said in _MEANINGS.items() if any(remarks(row, mark) for row in shown)]
