"""The figure of verification round by round."""

from pqsigbench_analysis.layout import style
from pqsigbench_analysis.layout.curves import figure_with_legend, scheme_looks
from pqsigbench_analysis.layout.style import MICROSECONDS, Drawing
from pqsigbench_analysis.tables.report import HostReport

_MOST_SCHEMES = 3


def drift_figure(host: HostReport) -> Drawing | None:
    baseline = host.machine["baseline"]
    rounds = host.frame("rounds", control=False).dropna(subset="median_ns")
    # Rounds of two runs have nothing in common, so the run with most of them is shown.
    rounds = rounds[rounds["run"].isin(rounds["run"].mode().head(1))]
    schemes = host.frame("operations", operation="verify", primary=True)
    schemes = schemes[schemes["scheme"].isin(rounds["scheme"])]
    others = schemes[schemes["scheme"] != baseline].drop_duplicates("family").head(_MOST_SCHEMES - 1)
    looks = scheme_looks(schemes[schemes["scheme"].isin([baseline, *others["scheme"]])])
    rounds = rounds[rounds["scheme"].isin(list(looks))]
    if rounds["round"].nunique() < 2:
        return None
    reference = rounds[rounds["scheme"] == baseline].set_index("round")["median_ns"]
    rounds = rounds.assign(
        time=rounds["median_ns"] * MICROSECONDS, ratio=rounds["median_ns"] / rounds["round"].map(reference)
    )
    panels = [("time", "Verification (µs)", rounds)]
    paired = rounds[rounds["scheme"] != baseline].dropna(subset="ratio")
    if len(paired) and not host.machine["emulated"]:
        panels.append(("ratio", "Over the baseline", paired))

    legend = [look | {"linestyle": ""} for look in looks.values()]
    figure = figure_with_legend("column", 0.6 + 1.2 * len(panels), legend)
    axes = figure.subplots(len(panels), 1, sharex=True, squeeze=False)[:, 0]
    for axis, (column, label, rows) in zip(axes, panels, strict=True):
        for scheme, points in rows.groupby("scheme", sort=False):
            look = looks[str(scheme)]
            axis.scatter(
                points["round"], points[column], 7, look["color"], marker=look["marker"], linewidth=0
            )
        axis.set(xlabel="", ylabel=label, yscale="log")
        style.label_log_axis(axis.yaxis)
    axes[-1].set_xlabel("Round")
    axes[-1].locator_params(axis="x", integer=True)
    caption = (
        "Median verification time as found in each round. What moves all schemes together is the machine."
    )
    if len(panels) > 1:
        caption += " Below, the same over the baseline's time in that round, where slow changes cancel."
    return Drawing(figure, caption)
