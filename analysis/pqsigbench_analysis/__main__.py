"""The steps of the report, as Snakemake calls them."""

import argparse
import sys
from pathlib import Path

from pqsigbench.errors import run_plainly
from pqsigbench.paths import WORKFLOW, Results
from pqsigbench_analysis.context import Context
from pqsigbench_analysis.outputs import NOTEBOOKS

_SOURCES = WORKFLOW / "analysis" / "notebooks"


def main(argv: list[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    return run_plainly(lambda: _run(arguments))


def _run(arguments: argparse.Namespace) -> int:
    results = Results(arguments.results.absolute(), arguments.campaign)
    # Each step imports its own libraries, so that none waits for another's.
    if arguments.step == "summary":
        from pqsigbench_analysis.terminal.summary import print_summary

        return print_summary(Results(arguments.results, arguments.campaign))
    context = Context(results, arguments.configs, arguments.featured_host, arguments.run)
    if arguments.step == "notebook":
        _notebook(arguments.source, arguments.page, context)
    else:
        _STEPS[arguments.step](context)
    return 0


def _tables(context: Context) -> None:
    """write the measured tables from the stored runs"""
    from pqsigbench_analysis.tabulation.measured import write_tables

    write_tables(context.results, context.featured_host, context.runs)


def _figures(context: Context) -> None:
    """draw the figures from those tables"""
    from pqsigbench_analysis.figures.build import write_figures

    write_figures(context.results.report)


def _headroom(context: Context) -> None:
    """write the tables and figures about chains"""
    from pqsigbench_analysis.capacity.chains import load_chains
    from pqsigbench_analysis.capacity.known_by_size import load_known_by_size
    from pqsigbench_analysis.figures.headroom import draw_headroom
    from pqsigbench_analysis.tabulation.chains import write_capacity_tables

    chains, sized = load_chains(context.configs / "chains"), load_known_by_size(context.configs)
    write_capacity_tables(context.results.report, chains, sized)
    draw_headroom(context.results.report)


def _notebooks(context: Context) -> None:
    """run the notebooks, and keep each as .ipynb and as HTML"""
    from pqsigbench_analysis.pages.publish import publish_notebooks

    publish_notebooks([_SOURCES / f"{name}.py" for name in NOTEBOOKS], context)


_STEPS = {"tables": _tables, "figures": _figures, "headroom": _headroom, "notebooks": _notebooks}


def _notebook(source: Path, page: Path, context: Context) -> None:
    from pqsigbench_analysis.pages.execution import run_notebook

    # Callers of the released command rely on a shipped notebook to write the files of its step.
    if source.stem in _STEPS and source.resolve().parent == _SOURCES.resolve():
        _STEPS[source.stem](context)
    run_notebook(source, page, context)


def _parser() -> argparse.ArgumentParser:
    report = argparse.ArgumentParser(add_help=False)
    report.add_argument("--results", type=Path, default=Path("results"))
    report.add_argument("--campaign", default="quick")
    step = argparse.ArgumentParser(add_help=False, parents=[report])
    step.add_argument("--configs", type=Path, required=True)
    step.add_argument("--featured-host", default="")
    step.add_argument("--run", action="append", default=[], help="report on this stored run; repeatable")
    parser = argparse.ArgumentParser(prog="python -m pqsigbench_analysis", description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    for name, function in _STEPS.items():
        steps.add_parser(name, parents=[step], help=function.__doc__)
    steps.add_parser("summary", parents=[report], help="print the headline table; exit 1 if anything failed")
    notebook = steps.add_parser("notebook", parents=[step], help="run one notebook and keep it as HTML")
    notebook.add_argument("source", type=Path)
    notebook.add_argument("page", type=Path)
    return parser


if __name__ == "__main__":
    sys.exit(main())
