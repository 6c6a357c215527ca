"""Line plots: a curve for each scheme, and panels side by side."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from pqsigbench_analysis.layout import style

if TYPE_CHECKING:
    import pandas as pd

Look = dict[str, Any]

_DASHES = ("-", "--", ":", "-.")
_MOST_TICKS = 7


@dataclass(frozen=True)
class CurvePanel:
    rows: pd.DataFrame
    x: str
    x_label: str
    y_label: str
    y: str = "shown_median_ns"
    interval: tuple[str, str] | None = style.MEDIAN_INTERVAL
    scale: float = style.MICROSECONDS
    log_y: bool = False


def curve_figure(width: style.Width, panels: Sequence[CurvePanel], caption: str) -> style.Drawing | None:
    """A scheme's curve is that of its primary implementation."""
    panels = [replace(panel, rows=panel.rows[panel.rows["primary"]]) for panel in panels]
    panels = [panel for panel in panels if (panel.rows[panel.y] > 0).any()]
    if not panels:
        return None
    import pandas as pd

    looks = scheme_looks(pd.concat([panel.rows for panel in panels]))
    figure = figure_with_legend(width, 2.0, list(looks.values()))
    for axis, panel in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
        draw_curves(axis, panel, "scheme", looks)
    return style.Drawing(figure, caption)


def scheme_looks(rows: pd.DataFrame) -> dict[str, Look]:
    """Schemes of one colour differ in their dashes."""
    looks, seen = {}, Counter[str]()
    for row in rows.drop_duplicates("scheme").to_dict("records"):
        colour, marker = style.family_look(row["family"])
        looks[row["scheme"]] = {
            "label": style.scheme_label(row),
            "color": colour,
            "marker": marker,
            "linestyle": _DASHES[seen[colour] % len(_DASHES)],
        }
        seen[colour] += 1
    return looks


def figure_with_legend(width: style.Width, plot_inches: float, looks: list[Look]) -> style.Figure:
    letters_in_a_line = 17.8 * style.WIDTH_INCHES[width]
    columns = max(1, int(letters_in_a_line // (max(len(look["label"]) for look in looks) + 4)))
    figure = style.new_figure(width, plot_inches + 0.1 + style.ROW_INCHES * -(-len(looks) // columns))
    figure.legend(
        handles=[style.legend_entry(**look) for look in looks], loc="outside lower center", ncols=columns
    )
    return figure


def draw_curves(axis: style.Axes, panel: CurvePanel, curve_by: str, looks: dict[str, Look]) -> None:
    places = _place_settings(axis, panel.rows[panel.x])
    for name, curve in panel.rows.assign(place=panel.rows[panel.x].map(places)).groupby(curve_by, sort=False):
        points, look = curve.sort_values("place"), looks[str(name)]
        axis.plot(points["place"], points[panel.y] * panel.scale, markersize=3.5, **look)
        if panel.interval:
            low, high = (points[end].fillna(points[panel.y]) * panel.scale for end in panel.interval)
            axis.vlines(points["place"], low, high, color=look["color"], linewidth=0.8)
    axis.set(xlabel=panel.x_label, ylabel=panel.y_label)
    values = panel.rows[panel.y][panel.rows[panel.y] > 0] * panel.scale
    tops = panel.rows[panel.interval[1]] * panel.scale if panel.interval else values
    top = float(np.fmin(np.fmax(tops.max(), values.max()), 2 * values.max()))
    if panel.log_y:
        axis.set_yscale("log")
        axis.set_ylim(values.min() / 1.5, top * 1.3)
        style.label_log_axis(axis.yaxis)
    else:
        axis.set_ylim(0, top * 1.08)


def _place_settings(axis: style.Axes, settings: pd.Series) -> dict[Any, float]:
    """A tick for each setting: on a logarithmic axis if they are sizes, or else evenly spaced."""
    import pandas as pd

    numeric = pd.api.types.is_numeric_dtype(settings)
    values = sorted(set(settings)) if numeric else list(dict.fromkeys(settings))
    if numeric and values[0] > 0 and settings.name != "tree_height":
        axis.set_xscale("log")
        axis.set_xticks([], minor=True)
        places = {value: float(value) for value in values}
    else:
        places = {value: float(position) for position, value in enumerate(values)}
    ticks = values[:: -(-len(values) // _MOST_TICKS)]
    axis.set_xticks(
        [places[each] for each in ticks], [_tick_label(each) if numeric else each for each in ticks]
    )
    axis.margins(x=0.08)
    return places


def _tick_label(setting: int) -> str:
    return f"{setting:,}" if setting % 1000 else style.short_number(setting)
