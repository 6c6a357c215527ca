"""The figure of a host's two speeds."""

from pqsigbench_analysis.layout import style
from pqsigbench_analysis.layout.style import Drawing
from pqsigbench_analysis.statistics.spells import DISTURBED_ABOVE
from pqsigbench_analysis.tables.report import HostReport


def modes_figure(host: HostReport) -> Drawing | None:
    bins = host.frame("slowdowns")
    if bins.empty:
        return None
    figure = style.new_figure("column", 1.8)
    axis = figure.subplots()
    is_disturbed = (bins["slowdown_from"] * bins["slowdown_to"]) ** 0.5 > DISTURBED_ABOVE
    for label, rows, colour in (
        ("undisturbed", ~is_disturbed, "black"),
        ("disturbed", is_disturbed, style.GREY),
    ):
        part = bins[rows]
        widths = part["slowdown_to"] - part["slowdown_from"]
        axis.bar(part["slowdown_from"], 100 * part["share"], widths, align="edge", color=colour, label=label)
    axis.set(xscale="log", yscale="log", ylim=(0.05, 100), ylabel="Share of calls (%)")
    axis.set_xlabel("A call's time over its input's undisturbed time")
    style.label_log_axis(axis.yaxis)
    axis.set_xticks([1, 1.25, 1.5, 2, 2.5, 3], ["1", "1.25", "1.5", "2", "2.5", "3+"])
    axis.set_xticks([], minor=True)
    axis.legend(loc="upper right", ncols=2)
    caption = (
        "How much the machine slowed short calls, over all schemes. The peak at one is the undisturbed "
        "speed. A second hump is other work that shares the core, and it moves the median as found."
    )
    return Drawing(figure, caption)
