"""Writes the report's `notebooks/`, and keeps what a reader has typed into one."""

import hashlib
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jupytext

from pqsigbench.atomic import write_atomically
from pqsigbench.errors import UserError, suggestion
from pqsigbench.paths import WORKFLOW
from pqsigbench_analysis.pages.execution import execute
from pqsigbench_analysis.pages.html import index_page, notebook_page

_AS_WRITTEN = "pqsigbench_cells_sha256"


def notebook_sources(names: Sequence[str], configs: Path) -> list[Path]:
    """A study's own version takes the place of a shipped notebook."""
    own: dict[str, Path] = {}
    files = [f"{name}.{suffix}" for name in names for suffix in ("ipynb", "py")]
    for path in sorted((configs / "notebooks").glob("[!._]*")):
        if path.name not in files:
            raise UserError(f"{path}: is no notebook of the report. {suggestion(path.name, files)}")
        if own.setdefault(path.stem, path) != path:
            raise UserError(f"{path}: {own[path.stem].name} lies beside it. Remove one of the two.")
    return [own.get(name, WORKFLOW / "analysis" / "notebooks" / f"{name}.py") for name in names]


def publish_notebooks(sources: Sequence[Path], report_folder: Path) -> None:
    folder, campaign = report_folder / "notebooks", report_folder.name
    notebooks = dict(zip((source.stem for source in sources), execute(sources, folder), strict=True))
    for name, notebook in notebooks.items():
        set_aside_if_edited(path := folder / f"{name}.ipynb")
        notebook.metadata[_AS_WRITTEN] = _cells_digest(notebook)
        write_atomically(path, jupytext.writes(notebook, fmt="ipynb") + "\n")
        write_atomically(folder / f"{name}.html", notebook_page(name, notebook, campaign, list(notebooks)))
    write_atomically(folder / "index.html", index_page(notebooks, campaign))


def set_aside_if_edited(path: Path) -> None:
    """Jupyter saves by itself, so a reader's work may be in the file that is about to be replaced."""
    if not path.exists() or _is_as_written(content := path.read_bytes()):
        return
    kept = path.with_stem(f"{path.stem}-edited-{hashlib.sha256(content).hexdigest()[:8]}")
    write_atomically(kept, content)
    advice = f"For the report to use it, move it to configs/notebooks/{path.name}."
    print(f"{path.name} was edited. Your version is now {kept}. {advice}", file=sys.stderr)


def _is_as_written(content: bytes) -> bool:
    try:
        notebook = json.loads(content)
        return bool(notebook["metadata"][_AS_WRITTEN] == _cells_digest(notebook))
    except (ValueError, LookupError, TypeError):
        return False


def _cells_digest(notebook: Any) -> str:
    """Of what was typed. Running a notebook changes its outputs, and may add an empty cell."""
    typed = [text for cell in notebook["cells"] if (text := "".join(cell["source"]))]
    return hashlib.sha256(json.dumps(typed).encode()).hexdigest()
