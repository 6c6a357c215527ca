"""Running LaTeX so that the same sources give the same bytes."""

import os
import shutil
import subprocess
from pathlib import Path

from pqsigbench.atomic import write_atomically
from pqsigbench.errors import UserError

INSTALL = (
    "On Debian or Ubuntu: sudo apt-get install latexmk texlive-latex-recommended "
    "texlive-fonts-recommended texlive-publishers"
)
_NEEDED_FILES = ("IEEEtran.cls", "booktabs.sty", "microtype.sty", "ptmr8t.tfm")
_LATEXMK = ("latexmk", "-norc", "-pdf", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape")
_ENVIRONMENT = {"SOURCE_DATE_EPOCH": "0", "FORCE_SOURCE_DATE": "1", "max_print_line": "1000"}


def missing_tex() -> str | None:
    """The first program or file that the paper needs and this machine lacks."""
    for program in ("latexmk", "pdflatex", "kpsewhich"):
        if not shutil.which(program):
            return program
    found = subprocess.run(["kpsewhich", *_NEEDED_FILES], capture_output=True, text=True, check=False).stdout
    return next((name for name in _NEEDED_FILES if name not in found), None)


def typeset(source: str, report: Path, work: Path, name: str) -> None:
    """The report's folders are linked into the scratch folder, so that TeX never reads a user's path."""
    work.mkdir(parents=True, exist_ok=True)
    for stale in work.glob(f"{name}.*"):
        stale.unlink()
    for folder in ("tables", "figures"):
        (work / folder).unlink(missing_ok=True)
        (work / folder).symlink_to((report / folder).resolve())
    write_atomically(work / f"{name}.tex", source)
    run = subprocess.run(
        [*_LATEXMK, f"{name}.tex"],
        cwd=work,
        env=os.environ | _ENVIRONMENT,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    if run.returncode:
        lines = (run.stdout + run.stderr).decode(errors="replace").splitlines()
        cause = next((line.lstrip("! ") for line in lines if line.startswith("!")), " ".join(lines[-1:]))
        raise UserError(f"LaTeX failed: {cause} See {work / f'{name}.log'}.")
    write_atomically(report / f"{name}.pdf", (work / f"{name}.pdf").read_bytes())
