"""The steps of the report, as Snakemake calls them."""

import argparse
import sys
from pathlib import Path

from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.errors import run_plainly
from pqsigbench.paths import WORKFLOW, Results
from pqsigbench_analysis.capacity.chain_files import load_chains
from pqsigbench_analysis.capacity.known_by_size import load_known_by_size
from pqsigbench_analysis.explorer.page import write_page
from pqsigbench_analysis.figures import build as figures
from pqsigbench_analysis.outputs import NOTEBOOKS, OUTPUTS
from pqsigbench_analysis.paper.document import write_paper
from pqsigbench_analysis.paper.floats import notebook_tables
from pqsigbench_analysis.paper.typesetting import missing_tex
from pqsigbench_analysis.publication import publish
from pqsigbench_analysis.tabulation.chains import write_capacity_tables
from pqsigbench_analysis.tabulation.measured import write_tables


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m pqsigbench_analysis", description=__doc__)
    parser.add_argument("step", choices=[*OUTPUTS, "publish"])
    parser.add_argument("--results", type=Path, required=True)
    parser.add_argument("--campaign", required=True)
    parser.add_argument("--configs", type=Path, required=True)
    parser.add_argument("--featured-host", default="")
    parser.add_argument("--run", action="append", default=[], help="report on this stored run; repeatable")
    parser.add_argument("--chain", action="append", default=[], help="lead with this scenario; repeatable")
    arguments = parser.parse_args(argv)
    return run_plainly(lambda: _run(arguments))


def _run(arguments: argparse.Namespace) -> int:
    results, configs = Results(arguments.results.absolute(), arguments.campaign), arguments.configs
    match arguments.step:
        case "tables":
            write_tables(results, arguments.featured_host, arguments.run, load_catalogue(configs))
        case "figures":
            figures.write_figures(results.report)
        case "headroom":
            chains, sized = load_chains(configs / "chains"), load_known_by_size(configs)
            write_capacity_tables(results.report, chains, sized, arguments.chain)
            figures.write_figures(results.report, figures.OF_CHAINS, figures.INDEX_OF_CHAINS)
        case "explore":
            chains, sized = load_chains(configs / "chains"), load_known_by_size(configs)
            write_page(results.report, chains, sized, has_paper=not missing_tex())
        case "notebooks":
            # No other step should wait for Jupyter's libraries.
            from pqsigbench_analysis.pages.publish import notebook_sources, publish_notebooks

            publish_notebooks(notebook_sources(NOTEBOOKS, configs), results.report)
        case "paper":
            tables = notebook_tables(results.report / "notebooks" / f"{name}.ipynb" for name in NOTEBOOKS)
            return write_paper(results, configs, tables, WORKFLOW / "paper")
        case "publish":
            publish(results, load_catalogue(configs))
    return 0


if __name__ == "__main__":
    sys.exit(main())
