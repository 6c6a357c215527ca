"""The command line of `pqsigbench headroom`. It imports the rest only when run, so that `--help` is quick."""

import argparse
import gc


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "chains",
        metavar="CHAIN",
        nargs="+",
        help="a shipped chain's name, such as ethereum, or a chain file. Several are set side by side",
    )
    parser.add_argument(
        "--set",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help="change a rule, such as key_location=chain; KEY=null removes one; repeatable",
    )
    parser.add_argument(
        "--schemes", metavar="A,B", action="append", default=[], help="rank and show only these schemes"
    )
    parser.add_argument("--transaction", metavar="KIND", help="answer for one kind of transaction alone")
    parser.add_argument("--all", action="store_true", help="add every scheme, price, vote and flip")
    parser.add_argument(
        "--campaign", metavar="NAME", help="whose runs to use (default: quick if it has any, else full)"
    )
    parser.add_argument("--host", metavar="NAME", help="whose times to use (default: the featured host)")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--markdown", action="store_true", help="print a memo, with assumptions and sources")
    form.add_argument("--csv", action="store_true", help="print that host's rows of headroom.csv")


def run(arguments: argparse.Namespace) -> int:
    # The libraries make many objects and no garbage, and looking for some takes a tenth of the wait.
    gc.disable()
    from pqsigbench_analysis.terminal.asking import ask

    gc.freeze()
    gc.enable()
    return ask(arguments)
