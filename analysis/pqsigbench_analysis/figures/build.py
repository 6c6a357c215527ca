"""Draws every figure, and lists those that have data in `index.csv`."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from matplotlib.figure import Figure

from pqsigbench_analysis import outputs
from pqsigbench_analysis.layout import style
from pqsigbench_analysis.layout.style import Drawing
from pqsigbench_analysis.tables.columns import FIGURE_INDEX, Row
from pqsigbench_analysis.tables.frames import write_rows
from pqsigbench_analysis.tables.report import HostReport, Report

FIGURES: dict[str, Callable[[HostReport], Drawing | None]] = outputs.makers(outputs.FIGURES, "figure")


def write_figures(report_folder: Path) -> list[Row]:
    """Returns the rows of `index.csv`."""
    host, folder, index = Report(report_folder).hosts[0], report_folder / "figures", []
    for name in FIGURES:
        with style.styled():
            drawing = draw(host, name)
            style.save_figure(drawing.figure if drawing else style.without_data(name), folder, name)
        if drawing:
            shown = "" if drawing.of_all_hosts else host.name
            index.append({"name": name, "width": drawing.width, "host": shown, "caption": drawing.caption})
    write_rows(folder, FIGURE_INDEX, index)
    return index


def draw(host: HostReport, name: str) -> Drawing | None:
    if not (drawing := FIGURES[name](host)):
        return None
    shown = host.report.hosts if drawing.of_all_hosts else [host]
    measurement = all(each.machine["measurement"] for each in shown)
    style.mark_unmeasured(
        drawing.figure, measurement=measurement, emulated=host.emulated and not drawing.of_all_hosts
    )
    return drawing._replace(caption=" ".join([drawing.caption, *_explained_marks(host, drawing.figure)]))


def _explained_marks(host: HostReport, figure: Figure) -> list[str]:
    """A sentence for each mark that the figure's scheme labels carry."""
    labels = [text.get_text() for legend in figure.legends for text in legend.get_texts()]
    labels += [text.get_text() for text in figure.axes[0].get_yticklabels()]
    sizes = host.report.frame("sizes").itertuples()
    shown = [row for row in sizes if any(label.startswith(style.scheme_label(row)) for label in labels)]
    notes: dict[str, dict[str, None]] = defaultdict(dict)
    for row in shown:
        if row.status == "broken":
            notes[str(row.status_note).rstrip(".") or "broken"][str(row.scheme_name)] = None
    sentences = [f"{', '.join(names)}: {note}." for note, names in notes.items()]
    own = [row for row in shown if row.own_code]
    sentences += ["Our code is this project's implementation, not the authors'."] * bool(own)
    ceiling = "A ceiling only verifies, and shows what tuned code can reach."
    return sentences + [ceiling] * any(row.verify_only for row in own)
