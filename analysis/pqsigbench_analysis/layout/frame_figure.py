"""A dot plot of any DataFrame, for the notebooks: a line for each row, and a marker for each column."""

from itertools import cycle

import pandas as pd
from matplotlib.figure import Figure

from pqsigbench_analysis.layout import style

_LOOKS = (("#0072b2", "o"), ("#d55e00", "s"), ("#009e73", "^"), ("#000000", "D"), ("#cc79a7", "v"))


def frame_figure(frame: pd.DataFrame, label: str, line: float | None = None) -> Figure | None:
    """None if it has no positive number."""
    numbers = frame.select_dtypes("number").astype(float)
    numbers = numbers.where(numbers > 0).dropna(how="all").dropna(axis="columns", how="all")
    if numbers.empty:
        return None
    figure = style.new_figure("page", 0.95 + style.ROW_INCHES * len(numbers))
    axis, places = figure.subplots(), range(len(numbers))
    for (name, values), (colour, marker) in zip(numbers.items(), cycle(_LOOKS)):
        axis.plot(values.to_numpy(), places, marker, color=colour, mfc="none", label=str(name))
    if line is not None:
        axis.axvline(line, color="black", linewidth=0.8, linestyle="--")
    axis.set(xscale="log", xlabel=label, ylim=(len(numbers) - 0.4, -0.6))
    axis.set_yticks(places, [style.shortened(str(name), 44) for name in numbers.index])
    style.label_log_axis(axis.xaxis, most_ticks=8)
    figure.legend(loc="outside lower center", ncols=len(_LOOKS))
    return figure
