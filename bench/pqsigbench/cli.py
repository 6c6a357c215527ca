"""The `pqsigbench` command. A subcommand is imported only when it is named, so `--help` answers at once."""

import argparse
import importlib
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from pqsigbench.errors import run_plainly
from pqsigbench.printing import as_text

# Each module has add_arguments(parser) and run(arguments).
_COMMANDS = {
    "init": ("pqsigbench.commands.init", "write an inventory and a configuration to edit"),
    "check": ("pqsigbench.commands.check", "tell whether each host is fit to measure, without building"),
    "run": ("pqsigbench.commands.run", "provision, build, measure and report, in the current folder"),
    "kat": ("pqsigbench.kat.command", "check a NIST known-answer file with each implementation of a scheme"),
    "headroom": (
        "pqsigbench_analysis.terminal.headroom_command",
        "tell which scheme suits a chain, such as ethereum, and what it costs",
    ),
    "compare": ("pqsigbench_analysis.terminal.compare_command", "tell what changed between two stored runs"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(as_text(message))


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = _Parser(
        prog="pqsigbench", description="Measures what post-quantum signatures cost a blockchain."
    )
    parser.set_defaults(release=(release := version("pqsigbench")))
    parser.add_argument("--version", action="version", version=f"%(prog)s {release}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (module, purpose) in _COMMANDS.items():
        subparser = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        if words[:1] == [name]:
            importlib.import_module(module).add_arguments(subparser)
    arguments, unknown = parser.parse_known_args(words)
    if unknown and arguments.command != "run":
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    arguments.for_snakemake = unknown
    command = importlib.import_module(_COMMANDS[arguments.command][0])
    return run_plainly(lambda: int(command.run(arguments)))
