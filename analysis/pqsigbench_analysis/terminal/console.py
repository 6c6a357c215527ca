"""Tables for the terminal."""

import sys
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from pqsigbench.console import TextConsole
from pqsigbench.printing import print_only_text


def console() -> Console:
    """Names and reasons are printed as typed, and a log file gets whole lines."""
    print_only_text()
    plain = TextConsole(sys.stdout)
    if not plain.is_terminal:
        plain.width = 200
    return plain


def new_table(text_columns: Sequence[str], number_columns: Sequence[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    # A narrow terminal folds a cell. Cutting one short would show a wrong number.
    for header in text_columns:
        table.add_column(header, overflow="fold")
    for header in number_columns:
        table.add_column(header, justify="right", overflow="fold")
    return table
