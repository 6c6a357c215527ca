"""Size against speed on one host, as SVG in which the page can point out a scheme."""

import io
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from pqsigbench.printing import as_text
from pqsigbench_analysis.layout import style
from pqsigbench_analysis.statistics.intervals import Floats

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
# As shares of the axes.
_GAP, _LETTER_WIDTH = 0.05, 0.025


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
    """All of them, since the page shows one at a time."""
    frame = {"boxstyle": "square,pad=0.15", "facecolor": "white", "edgecolor": style.GREY, "linewidth": 0.5}
    marks = (axis.transScale + axis.transLimits).transform([_place(point) for point in points])
    for point, mark in zip(points, marks, strict=True):
        right, up = _clearest_side(mark, marks, _LETTER_WIDTH * len(point.name))
        axis.annotate(
            as_text(point.name),
            _place(point),
            (mark[0] + right * _GAP, mark[1] + up * 2 * _GAP),
            textcoords="axes fraction",
            ha="left" if right > 0 else "right",
            va="center",
            bbox=frame,
            arrowprops={"arrowstyle": "-", "relpos": (right < 0, 0.5), "gid": f"line-{point.number}"},
            in_layout=False,
            gid=f"name-{point.number}",
        )


def _clearest_side(mark: Floats, marks: Floats, width: float) -> tuple[int, int]:
    """Where a name stays within the axes, and covers the fewest other marks."""

    def cost(side: tuple[int, int]) -> tuple[bool, int]:
        left, right = sorted((mark[0] + side[0] * _GAP / 2, mark[0] + side[0] * (_GAP + width)))
        height = mark[1] + side[1] * 2 * _GAP
        covered = sum(left < x < right and abs(y - height) < 1.2 * _GAP for x, y in marks)
        return left < 0 or right > 1 or not _GAP < height < 1, covered

    return min(((right, up) for up in (0, 1, -1) for right in (-1, 1)), key=cost)
