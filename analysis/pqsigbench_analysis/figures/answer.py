"""The first page's figure: what each scheme carries on each chain, limited by what, by the key's place."""

import textwrap
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from pqsigbench_analysis.capacity.limits import LIMITS
from pqsigbench_analysis.findings.answers import Answer
from pqsigbench_analysis.layout import style
from pqsigbench_analysis.layout.wording import series, spaced
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import Report, grouped

NAME = "answer"
_MOST_FAMILIES = 9
_TOO_LARGE = "x"


def index_rows(answers: Sequence[Answer]) -> list[Row]:
    """The figure, as `index.csv` would list it."""
    if not answers:
        return []
    caption = (
        "What each chain could carry with the best scheme of each family "
        f"{series(each.band.at for each in answers)}. "
        "A mark left of the dashed line misses the requirement, and its shape names the limit that binds."
    )
    return [{"name": NAME, "width": "page", "host": answers[0].host.name, "caption": caption}]


def write_answer_figure(report: Report, answers: Sequence[Answer]) -> None:
    with style.styled():
        figure = draw(answers) if answers else style.without_data(NAME)
        style.save_figure(figure, report.folder / "figures", NAME)


def draw(answers: Sequence[Answer]) -> Figure:
    schemes, host = _schemes(answers), answers[0].host
    figure = style.new_figure("page", 1.05 + 0.14 * max(len(schemes), 3))
    axes = figure.subplots(1, len(answers), sharey=True, squeeze=False)[0]
    limits: set[str] = set()
    for axis, answer in zip(axes, answers, strict=True):
        rows = [row for row in (*answer.field, *answer.field_moved) if row["scheme"] in schemes]
        limits |= {row["binding_limit"] for row in rows}
        _draw_panel(axis, answer, rows, list(schemes))
    axes[0].set_yticks(range(len(schemes)), list(schemes.values()))
    axes[0].set_ylim(len(schemes) - 0.4, -0.6)
    figure.legend(handles=_legend(limits), loc="outside lower center", ncols=7, handlelength=1, borderpad=0)
    style.mark_unmeasured(figure, measurement=host.machine["measurement"], emulated=host.emulated)
    return figure


def _schemes(answers: Sequence[Answer]) -> dict[str, str]:
    """Labels by scheme: each family's best, and whoever leads on any chain, in the first chain's order."""
    rows = [row for answer in answers for row in sorted(answer.field, key=lambda row: -row["headroom"])]
    best = [family[0] for family in grouped(rows, "family")][:_MOST_FAMILIES]
    shown = {row["scheme"] for row in (*best, *(answer.subject for answer in answers))}
    return {row["scheme"]: style.shortened(row["scheme_name"]) for row in rows if row["scheme"] in shown}


def _marker(limit: str) -> str:
    return LIMITS[limit].marker or _TOO_LARGE


def _draw_panel(axis: Axes, answer: Answer, rows: list[Row], schemes: list[str]) -> None:
    for both in grouped(rows, "scheme"):
        place, colour = schemes.index(both[0]["scheme"]), style.family_colour(both[0]["family"])
        axis.plot([row["headroom"] for row in both], [place] * len(both), color=colour, linewidth=0.7)
        for row in both:
            sent = row["key_location"] == "transaction"
            look = {"color": colour, "mfc": colour if sent else "white", "markersize": 4 if sent else 5.5}
            axis.plot(row["headroom"], place, _marker(row["binding_limit"]), zorder=3 + sent, mew=0.8, **look)  # type: ignore[arg-type]
    most = max(1, *(row["headroom"] for row in rows))
    axis.axvline(1, color="black", linewidth=0.8, linestyle="--")
    axis.set_xlim(-0.07 * most, 1.08 * most)
    axis.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    axis.xaxis.set_major_formatter(lambda value, _: style.short_number(value))
    axis.set_xlabel("\u00d7 target" if answer.has_target else "\u00d7 today\u2019s capacity", labelpad=1)
    axis.set_title(textwrap.fill(style.shortened(answer.name), 14), fontweight="bold", pad=3)
    axis.tick_params(axis="y", length=0)


def _legend(limits: set[str]) -> list[Line2D]:
    marks = [("key in each transaction", "s", "black"), ("key on chain", "s", "white")]
    marks += [
        ("too large" if limit == "transaction_size" else spaced(limit), _marker(limit), "#bbbbbb")
        for limit in LIMITS
        if limit in limits
    ]
    return [
        Line2D([], [], ls="", label=label, marker=marker, color="black", mfc=face, mew=0.7)
        for label, marker, face in marks
    ]
