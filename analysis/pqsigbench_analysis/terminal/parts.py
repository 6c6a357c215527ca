"""An answer is sections of sentences and tables. It is printed for a terminal, or as Markdown."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from rich.table import Table

from pqsigbench_analysis.layout.wording import TIE
from pqsigbench_analysis.terminal.console import console

WIDTH = 80
_MARKUP = re.compile(r"[\\`*\[\]<>|#&~$]|(?<![^\W_])_|_(?![^\W_])")
_OPTION = re.compile(rf"(--set{TIE}[\w.-]+=[\w.-]*\w|(?<!\S)--[a-z]+\b)")


class Heading(str):
    """The terminal leaves it out."""


class Command(str):
    """A memo sets it as code."""


Part = str | Table
"""A sentence that begins with a space is an item of a list."""
Sections = Iterable[list[Part]]


def print_plainly(sections: Sections) -> None:
    out = console()
    shown = ([part for part in section if not isinstance(part, Heading)] for section in sections)
    for number, section in enumerate(filter(None, shown)):
        for part in [""] * bool(number) + section:
            if isinstance(part, Table):
                out.print(part)
            else:
                out.print(_wrapped(part, min(out.width, WIDTH)).replace(TIE, " "), soft_wrap=True)


def _wrapped(text: str, width: int) -> str:
    indent = "    " * text.startswith(" ")
    return textwrap.fill(
        text, width, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
    )


def print_markdown(sections: Sections) -> None:
    blocks = [block for section in sections for block in _blocks(section)]
    print(re.sub(r"(?m)^(- .*)\n(?=\n- )", r"\1", "\n\n".join(blocks)).replace(TIE, " "))


def _blocks(section: list[Part]) -> Iterator[str]:
    for part in section:
        if isinstance(part, Table):
            yield _markdown_table(part)
        elif isinstance(part, Heading):
            yield f"## {_escaped(part)}"
        elif isinstance(part, Command):
            yield textwrap.indent(part, "    ")
        else:
            # A name at the start of a line could open a list.
            yield "- " * part.startswith(" ") + re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", _escaped(part))


def _markdown_table(table: Table) -> str:
    header = [_escaped(str(column.header)) for column in table.columns]
    rule = ["--:" if column.justify == "right" else "---" for column in table.columns]
    rows = zip(*([_escaped(str(cell)) for cell in column.cells] for column in table.columns), strict=True)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, rule, *rows))


def _escaped(text: str) -> str:
    """On one line, with our options as code."""
    pieces = _OPTION.split(re.sub(r"[ \t\r\n]+", " ", text).strip())
    return "".join(f"`{each}`" if at % 2 else _MARKUP.sub(r"\\\g<0>", each) for at, each in enumerate(pieces))
