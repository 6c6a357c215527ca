"""The command line of `pqsigbench headroom`. It imports the rest only when run, so that `--help` is quick."""

import argparse
import sys
import tempfile
from pathlib import Path

from pqsigbench.paths import configs_dir
from pqsigbench.printing import as_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chain", metavar="CHAIN_FILE", type=Path, help="such as configs/chains/example.yml")
    parser.add_argument(
        "--campaign", metavar="NAME", help="whose runs to use (default: quick if it has any, else full)"
    )
    parser.add_argument("--host", metavar="NAME", help="whose times to use (default: the featured host)")
    parser.add_argument("--csv", action="store_true", help="print that host's rows of headroom.csv")


def run(arguments: argparse.Namespace) -> int:
    from pqsigbench_analysis.capacity.chain_files import load_chain, scenario_of

    # A mistake in the file is told before any run is read.
    chain = load_chain(arguments.chain, configs := configs_dir())

    from pqsigbench_analysis.capacity.candidates import Candidates
    from pqsigbench_analysis.capacity.known_by_size import load_known_by_size
    from pqsigbench_analysis.tables.report import Report
    from pqsigbench_analysis.tabulation import stored
    from pqsigbench_analysis.tabulation.chains import write_capacity_tables
    from pqsigbench_analysis.terminal.answer import print_answer

    results = stored.campaign_with_runs(arguments.campaign)
    with tempfile.TemporaryDirectory() as scratch:
        other_hosts = stored.write_one_host(results, arguments.host, folder := Path(scratch))
        write_capacity_tables(
            folder, {scenario_of(arguments.chain): chain}, listed := load_known_by_size(configs)
        )
        host = Report(folder).hosts[0]
        if arguments.csv:
            # As bytes, so that it is UTF-8 in any locale.
            table = (folder / "tables" / "headroom.csv").read_bytes()
            sys.stdout.buffer.write(as_text(table.decode()).encode())
        else:
            print_answer(Candidates(host, listed), chain, other_hosts)
        return 0 if host.row("headroom") else 2
