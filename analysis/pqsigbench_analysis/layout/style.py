"""What all figures share: sizes, type, a colour and a marker for each family, and how they are saved.

Every start of Snakemake imports the figures for their names, so matplotlib is imported only to draw.
"""

from __future__ import annotations

import io
import math
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pqsigbench.atomic import write_atomically
from pqsigbench_analysis.layout.marks import OF_A_NAME
from pqsigbench_analysis.layout.wording import remarked
from pqsigbench_analysis.tables.marks import remarks

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure as Figure
    from matplotlib.lines import Line2D

Width = Literal["column", "page"]

# IEEEtran's. A figure is drawn at the size at which it is printed, so its type keeps its size.
WIDTH_INCHES: dict[Width, float] = {"column": 3.5, "page": 7.16}
ROW_INCHES = 0.155
GREY = "#666666"
GRID = "#e4e4e4"
DASHED: dict[str, Any] = {"color": "black", "linewidth": 0.8, "linestyle": "--"}
MEDIAN_INTERVAL = ("shown_ci_low_ns", "shown_ci_high_ns")
MICROSECONDS = 1e-3

# Okabe and Ito's palette, and then dark colours. The marker tells families apart in grey.
_FAMILIES = {
    "ml-dsa": ("#0072b2", "o"),
    "falcon": ("#d55e00", "s"),
    "fn-dsa": ("#d55e00", "D"),  # Falcon in another encoding
    "hawk": ("#cc79a7", "X"),
    "haetae": ("#009e73", "^"),
    "xmss": ("#56b4e9", "v"),
    "sphincs": ("#7a5c00", "P"),
    "slh-dsa": ("#a08c00", "*"),
    "mayo": ("#882255", "<"),
    "uov": ("#332288", ">"),
    "sqisign": ("#117733", "d"),
    "elliptic": ("#000000", "p"),
}

_SETTINGS = {
    "font.family": ["STIXGeneral", "DejaVu Serif"],
    "font.size": 9,
    "axes.titlesize": 9,
    "figure.titlesize": 9,
    "figure.labelsize": 9,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": GRID,
    "grid.linewidth": 0.5,
    "lines.linewidth": 1.0,
    "lines.markersize": 4.5,
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.4,
    "legend.labelspacing": 0.2,
    "pdf.fonttype": 42,
    "savefig.dpi": 170,
}


class Drawing(NamedTuple):
    figure: Figure
    caption: str
    """Plain text that says what to see, and stays true whatever the data."""
    of_all_hosts: bool = False

    @property
    def width(self) -> Width:
        return "page" if self.figure.get_figwidth() > WIDTH_INCHES["column"] else "column"


def family_look(family: str) -> tuple[str, str]:
    """Its colour and marker."""
    return next((look for start, look in _FAMILIES.items() if family.lower().startswith(start)), (GREY, "h"))


def family_colour(family: str) -> str:
    return family_look(family)[0]


def scheme_label(row: Mapping[Any, Any]) -> str:
    """The name of a table row's scheme, with what every reader must know about it."""
    return remarked(shortened(row["scheme_name"]), remarks(dict(row), *OF_A_NAME))


def shortened(name: str, limit: int = 26) -> str:
    """Cuts from the middle, since names that are alike tend to differ at their ends."""
    return name if len(name) <= limit else f"{name[: limit // 2]}…{name[1 - limit // 2 :]}"


@contextmanager
def styled() -> Iterator[None]:
    """Draw and save inside this. It also shuts out the user's own matplotlib settings."""
    import matplotlib.style

    with matplotlib.style.context(["default", _SETTINGS]):
        yield


def new_figure(width: Width, height_inches: float) -> Figure:
    from matplotlib.figure import Figure

    return Figure(figsize=(WIDTH_INCHES[width], height_inches), layout="constrained")


def legend_entry(linestyle: Any = "", **look: Any) -> Line2D:
    from matplotlib.lines import Line2D

    return Line2D([], [], linestyle=linestyle, **look)


def label_rows(axis: Axes, labels: Collection[str]) -> None:
    """From the top down."""
    axis.set_yticks(range(len(labels)), list(labels))
    axis.set_ylim(len(labels) - 0.4, -0.6)


def without_data(name: str) -> Figure:
    figure = new_figure("column", 0.4)
    figure.set_layout_engine("none")
    figure.text(0.5, 0.5, f"The stored runs have no data for {name}.", ha="center", va="center")
    return figure


def mark_unmeasured(figure: Figure, *, measurement: bool, emulated: bool) -> None:
    """A figure travels without its caption, so it says itself when its numbers mean nothing."""
    if emulated or not measurement:
        figure.set_figheight(figure.get_figheight() + ROW_INCHES)
        figure.suptitle("Emulated host: not a measurement" if emulated else "Not a measurement", color=GREY)


def label_log_axis(axis: Axis, most_ticks: int = 5) -> None:
    """Plain numbers on a logarithmic axis, however much or little it spans. Call it after plotting."""
    from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

    low, high = sorted(axis.get_view_interval())
    if high < 6 * low:
        axis.set_major_locator(MaxNLocator(most_ticks - 1, steps=[1, 2, 5, 10]))
    else:
        per_decade = most_ticks / math.log10(high / low)
        steps = (1, 2, 5) if per_decade >= 3 else (1, 3) if per_decade >= 2 else (1,)
        # With steps between the decades, the locator must not skip any decade.
        axis.set_major_locator(LogLocator(subs=steps, numticks=most_ticks + 1 if steps == (1,) else 99))
    axis.set_major_formatter(lambda value, _: short_number(value))
    axis.set_minor_locator(NullLocator())


def short_number(value: float) -> str:
    for factor, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= factor:
            return f"{value / factor:g}{suffix}"
    return f"{value:g}"


def save_figure(figure: Figure, folder: Path, name: str) -> None:
    """Writes NAME.png and NAME.pdf, the same bytes every time."""
    without_dates_or_addresses: dict[str, dict[str, None]] = {
        "png": {"Software": None},
        "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
    }
    for kind, metadata in without_dates_or_addresses.items():
        content = io.BytesIO()
        figure.savefig(content, format=kind, metadata=metadata)
        write_atomically(folder / f"{name}.{kind}", content.getvalue())
        figure.set_layout_engine("none")  # Laying out is slow, and once serves both files.
