"""Size against speed on one host, as SVG in which the page can point out a scheme."""

import io
import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from pqsigbench.printing import as_text
from pqsigbench_analysis.layout import style

# It fits a phone, and only grows from there.
_INCHES = (4.4, 4.1)
_SETTINGS: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "",
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans"],
    "font.size": 11,
}
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
_LEGEND_COLUMNS = 3


class Point(NamedTuple):
    number: int
    """The scheme's place in the page's list."""
    name: str
    family: str
    size_bytes: float
    verify_ns: float


def size_against_speed(points: Sequence[Point], what_is_sent: str) -> str:
    import matplotlib
    from matplotlib.figure import Figure

    with style.styled(), matplotlib.rc_context(_SETTINGS):
        figure = Figure(figsize=_INCHES, layout="constrained")
        axis = figure.subplots()
        axis.set(xscale="log", yscale="log", xlabel=f"{what_is_sent}, bytes", ylabel="Verification, µs")
        for point in points:
            colour, marker = style.family_look(point.family)
            axis.plot(*_place(point), marker=marker, color=colour, markersize=7, gid=f"point-{point.number}")
        axis.margins(0.1)
        for each in (axis.xaxis, axis.yaxis):
            style.label_log_axis(each)
        _add_legend(figure, points)
        _add_names(axis, points)
        figure.savefig(svg := io.StringIO(), format="svg", metadata=_NO_METADATA)
    # Within a page it needs no prologue, and no coordinate finer than a tenth of a point.
    drawing = re.sub(r"\s+", " ", svg.getvalue()[svg.getvalue().index("<svg") :])
    return re.sub(
        r"<[^>]*>", lambda tag: re.sub(r' xmlns(:\w+)?="[^"]*"|(?<=\d\.\d)\d+', "", tag[0]), drawing
    )


def _place(point: Point) -> tuple[float, float]:
    """To three digits, so that the last one of a time moves no coordinate."""
    return float(f"{point.size_bytes:.3g}"), float(f"{point.verify_ns / 1e3:.3g}")


def _add_legend(figure: "style.Figure", points: Sequence[Point]) -> None:
    looks: dict[tuple[str, str], str] = {}
    for point in sorted(points, key=lambda each: len(each.family)):
        looks.setdefault(style.family_look(point.family), point.family)
    names = {look: "others" if look[0] == style.GREY else family for look, family in looks.items()}
    entries = sorted(names.items(), key=lambda each: each[1].lower())
    figure.legend(
        [style.legend_entry(color=colour, marker=marker, markersize=7) for (colour, marker), _ in entries],
        [style.shortened(as_text(name), 16) for _, name in entries],
        loc="outside lower center",
        ncols=_LEGEND_COLUMNS,
        handlelength=1,
        columnspacing=0.8,
    )


def _add_names(axis: "style.Axes", points: Sequence[Point]) -> None:
    """All of them, since the page shows one at a time. Each lies towards the middle."""
    frame = {"boxstyle": "square,pad=0.15", "facecolor": "white", "edgecolor": style.GREY, "linewidth": 0.5}
    for point in points:
        x, y = _place(point)
        is_left, is_low = x * x < math.prod(axis.get_xlim()), y * y < math.prod(axis.get_ylim())
        axis.annotate(
            as_text(point.name),
            (x, y),
            (12 if is_left else -12, 24 if is_low else -24),
            textcoords="offset points",
            ha="left" if is_left else "right",
            va="center",
            bbox=frame,
            arrowprops={"arrowstyle": "-", "relpos": (not is_left, 0.5), "gid": f"line-{point.number}"},
            in_layout=False,
            gid=f"name-{point.number}",
        )
