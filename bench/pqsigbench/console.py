"""The one way to print colours and progress bars. It is apart from `printing`, as Rich is slow to import."""

from typing import Any, TextIO

from rich.console import Console
from rich.text import Text

from pqsigbench.printing import as_text, unguarded


class TextConsole(Console):
    """Its own styles reach the terminal. What it is given stays text, in a table's cells too."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__(file=unguarded(stream), markup=False, highlight=False, emoji=False)

    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(as_text(text), **options)
