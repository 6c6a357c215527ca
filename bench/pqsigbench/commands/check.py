"""`pqsigbench check`: whether each host is fit to measure, and what to do if not."""

import argparse

from pqsigbench.commands import add_config_option
from pqsigbench.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "It takes under a minute, and builds and installs nothing. It exits with 0 only if all are fit."
    )
    parser.add_argument("--hosts", metavar="A,B", help="check only these hosts")
    add_config_option(parser, "as for run: inventory=FILE, and host_timeout_seconds=N to wait less")


def run(arguments: argparse.Namespace) -> int:
    # Imported here, to keep `--help` quick.
    from pqsigbench.fitness.examination import MAX_SECONDS, examine
    from pqsigbench.hosts.inventory import choose, read_inventory
    from pqsigbench.pipeline.options import Options

    config = {key: value for key, _, value in (word.partition("=") for word in arguments.config)}
    options = Options.from_config(config | ({} if arguments.hosts is None else {"hosts": arguments.hosts}))
    if "inventory" not in config and not options.inventory.exists():
        raise UserError(f"This folder has no {options.inventory}. Run `pqsigbench init .` first.")
    listed = choose(read_inventory(options.inventory), options.hosts)
    seconds = min(MAX_SECONDS, options.host_timeout_seconds)
    hosts = f"{len(listed)} host{'s' * (len(listed) > 1)}"
    print(f"Checking {hosts}, for at most {seconds} s.\n", flush=True)
    controller, verdicts = examine(listed, seconds)
    print(controller, *verdicts, sep="\n")
    unfit = [each.name for each in verdicts if not each.fit]
    print(f"\nFit to measure: {len(verdicts) - len(unfit)} of {hosts}.", end="")
    print(f" See to {', '.join(unfit)}." if unfit else "")
    if not controller.fit:
        print("No run can start until the controller, which is this machine, is fit.")
    return int(bool(unfit) or not controller.fit)
