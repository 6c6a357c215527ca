"""Tells git how to carry a study: its runs byte for byte, and nothing that is derived."""

from pathlib import Path

from pqsigbench.atomic import write_atomically

_IGNORED = (
    "# Derived from raw/. The logs in work/ also name the hosts' addresses and users.\n/report\n/work\n"
)
_UNCONVERTED = (
    "# Runs are checked against their hashes, so git must not convert their line ends.\nraw/** -text -diff\n"
)


def prepare_for_git(results: Path) -> None:
    """A file that is there already is the user's."""
    files = {results / ".gitignore": _IGNORED, results / ".gitattributes": _UNCONVERTED}
    for file, text in (files | {Path(".snakemake/.gitignore"): "*\n"}).items():
        if not file.exists():
            write_atomically(file, text)
