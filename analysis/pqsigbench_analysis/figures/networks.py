"""Measured networks beside the model: all of them, and a sweep of the block's size."""

import numpy as np

from pqsigbench.raw.networks import reserved_bytes
from pqsigbench_analysis.capacity.predictions import predicted
from pqsigbench_analysis.findings.networks import sweep
from pqsigbench_analysis.layout import style
from pqsigbench_analysis.layout.style import Drawing
from pqsigbench_analysis.layout.wording import rounded
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport
from pqsigbench_analysis.workloads.networks import KINDS, labels, setting_of

_MOST_ROWS = 40
_SHADES = dict(zip(KINDS, ("#404040", "#8c8c8c", "#cccccc", "#ffffff"), strict=True))
_PANELS = (
    ("committed_tps", "model_tps", "Transactions a second"),
    ("block_interval_s", "model_interval_s", "Block interval (s)"),
)


def networks_figure(host: HostReport) -> Drawing | None:
    if not (rows := [row for row in host.rows("networks") if row["committed_tps"]][:_MOST_ROWS]):
        return None
    figure = style.new_figure("page", 0.85 + style.ROW_INCHES * len(rows))
    *axes, shares = figure.subplots(1, 3, sharey=True)
    for axis, (measured, model, label) in zip(axes, _PANELS, strict=True):
        axis.set(xscale="log", xlabel=label)
        for place, row in enumerate(rows):
            colour, marker = style.family_look(row["family"])
            axis.plot(_interval(row, measured), [place, place], color=colour)
            axis.plot(row[measured], place, marker, color=colour, markersize=4)
            axis.plot(row[model] or np.nan, place, "|", color="black", markersize=9, mew=0.9)
        style.label_log_axis(axis.xaxis, most_ticks=4)
    _draw_shares(shares, rows)
    style.label_rows(axes[0], labels(rows))
    keys = [style.legend_entry(marker="o", color=style.GREY, label="measured")]
    keys += [style.legend_entry(marker="|", color="black", markersize=9, label="model")]
    keys += [
        style.legend_entry(marker="s", mfc=shade, mec="black", mew=0.4, markersize=7, label=kind)
        for kind, shade in _SHADES.items()
    ]
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))
    caption = (
        "CometBFT under a saturating load: means over runs with 95% intervals, and what the model predicts "
        "from the settings. On the right is what a node sends, by kind, and how many bytes that is for each "
        f"committed one. Unless a row says otherwise: {setting_of(rows[0])}."
    )
    return Drawing(figure, caption)


def _interval(row: Row, name: str) -> list[float]:
    """Two runs can give one of several decades, which must not squash everything else."""
    low, high = (row[f"{name}_ci_{end}"] or row[name] for end in ("low", "high"))
    return [max(low, row[name] / 3), min(high, row[name] * 3)]


def _draw_shares(axis: "style.Axes", rows: list[Row]) -> None:
    for place, row in enumerate(rows):
        total = row["sent_bytes_per_committed_byte"]
        widths = [100 * row[f"{kind}_per_committed_byte"] / total for kind in KINDS]
        starts = np.cumsum([0, *widths[:-1]])
        axis.barh(place, widths, 0.65, starts, color=list(_SHADES.values()), edgecolor="black", lw=0.3)
        axis.text(103, place, rounded(total, 2), va="center")
    axis.set(xlabel="Bytes sent (%)", xlim=(0, 125), xticks=[0, 50, 100])
    axis.grid(visible=False)


def network_blocks_figure(host: HostReport) -> Drawing | None:
    if not (rows := sweep(host)):
        return None
    first, (colour, marker) = rows[0], style.family_look(rows[0]["family"])
    sizes = np.linspace(reserved_bytes(first["nodes"]), 1.1 * rows[-1]["block_bytes"], 200)
    curve = [predicted(first | {"block_bytes": each}) for each in sizes]
    figure = style.new_figure("column", 3.0)
    axes = figure.subplots(2, 1, sharex=True)
    for axis, (measured, model, label) in zip(axes, _PANELS, strict=True):
        axis.plot(sizes / 1e3, [each[model] or np.nan for each in curve], label="model", **style.DASHED)
        places = [row["block_bytes"] / 1e3 for row in rows]
        axis.vlines(places, *zip(*(_interval(row, measured) for row in rows), strict=True), color=colour)
        axis.plot(places, [row[measured] for row in rows], marker, color=colour, label="measured")
        axis.set(ylabel=label, xlim=(0, None), ylim=(0, None))
    axes[1].set_xlabel("Limit on a block (kB)")
    axes[1].legend(loc="upper left")
    caption = (
        f"{first['scheme_name']} on CometBFT against the block's size, with 95% intervals, for "
        f"{setting_of(first, without='block_bytes')}. Where the rate falls, blocks miss their first round."
    )
    return Drawing(figure, caption)
