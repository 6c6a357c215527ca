"""The command line of `pqsigbench compare`. It imports the rest only when run, so that `--help` is quick."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "a", metavar="A", type=Path, help="a run's folder, or a host's for what a report shows"
    )
    parser.add_argument("b", metavar="B", type=Path, help="the same; ratios are B's times over A's")
    parser.add_argument(
        "--by",
        choices=("time", "baseline", "clock"),
        help="judge plain times, or times relative to each run's baseline or clock, which cancels drift "
        "(default: baseline if both ran the same baseline binary on the same hardware)",
    )
    parser.add_argument("--all", action="store_true", help="list every cell, not only main and changed ones")
    parser.add_argument(
        "--fail-on-regression",
        action="store_true",
        help="exit with 1 if a cell is slower in B by more than the tolerance, or fails only there",
    )
    parser.add_argument(
        "--tolerance", metavar="PERCENT", type=_percent, default=5.0, help="of a slowdown (default: 5)"
    )


def run(arguments: argparse.Namespace) -> int:
    from pqsigbench_analysis.findings.changes import compare
    from pqsigbench_analysis.loading.folders import host_at
    from pqsigbench_analysis.terminal.comparison import print_comparison

    comparison = compare(host_at(arguments.a), host_at(arguments.b), arguments.by, arguments.tolerance / 100)
    print_comparison(comparison, every_cell=arguments.all)
    return int(arguments.fail_on_regression and comparison.regressed())


def _percent(text: str) -> float:
    try:
        if 0 <= (value := float(text.removesuffix("%"))) < float("inf"):
            return value
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"'{text}' is no percentage. Write it like 5 or 2.5")
