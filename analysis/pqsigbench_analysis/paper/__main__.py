"""Writes a report's LaTeX tables and figures, and typesets its paper and supplement."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from pqsigbench.errors import run_plainly
from pqsigbench_analysis.figures.answer import write_answer_figure
from pqsigbench_analysis.findings.answers import headline, shown_chains
from pqsigbench_analysis.outputs import DOCUMENTS
from pqsigbench_analysis.paper.document import write_documents
from pqsigbench_analysis.paper.settings import PaperSettings, load_settings
from pqsigbench_analysis.paper.typesetting import INSTALL, missing_tex, typeset
from pqsigbench_analysis.tables.report import Report

NO_TEX = 3


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m pqsigbench_analysis.paper", description=__doc__)
    parser.add_argument("--report", type=Path, required=True, help="the folder with tables/ and figures/")
    parser.add_argument("--paper", type=Path, required=True, help="the folder with the templates")
    parser.add_argument("--work", type=Path, required=True, help="a scratch folder for LaTeX")
    parser.add_argument("--configs", type=Path, help="the folder with paper.yml")
    arguments = parser.parse_args(argv)
    return run_plainly(
        lambda: _write_paper(arguments.report, arguments.paper, arguments.work, arguments.configs)
    )


def _write_paper(folder: Path, templates: Path, work: Path, configs: Path | None) -> int:
    report = Report(folder)
    names = {chain["scenario"]: chain["scenario_name"] for chain in report.rows("chains")}
    settings = load_settings(configs, names) if configs else PaperSettings()
    for name in DOCUMENTS:
        (folder / f"{name}.pdf").unlink(missing_ok=True)
    write_answer_figure(report, headline(report.hosts[0], shown_chains(report, settings.chains)))
    sources = write_documents(report, templates, settings)
    if missing := missing_tex():
        print(
            f"No report.pdf, because {missing} is not installed. The tables and figures are in {folder}. "
            f"Install TeX and report again. {INSTALL}",
            file=sys.stderr,
        )
        return NO_TEX
    for name, source in sources.items():
        typeset(source, folder, work, name)
    return 0


if __name__ == "__main__":
    sys.exit(main())
