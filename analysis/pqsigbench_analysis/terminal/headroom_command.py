"""The command line of `pqsigbench headroom`. It imports the rest only when run, so that `--help` is quick."""

import argparse
import sys
import tempfile
from pathlib import Path

from pqsigbench.errors import UserError
from pqsigbench.paths import configs_dir


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chain", metavar="CHAIN_FILE", type=Path, help="such as configs/chains/example.yml")
    parser.add_argument(
        "--campaign", metavar="NAME", help="whose runs to use (default: quick if it has any, else full)"
    )
    parser.add_argument("--host", metavar="NAME", help="whose times to use (default: the featured host)")
    parser.add_argument("--csv", action="store_true", help="print that host's rows of headroom.csv")


def run(arguments: argparse.Namespace) -> int:
    from pqsigbench_analysis.capacity.chains import load_chain, scenario_of

    # A mistake in the file is told before any run is read.
    chain = load_chain(arguments.chain, configs := configs_dir())

    from pqsigbench_analysis.capacity import known_by_size
    from pqsigbench_analysis.capacity.candidates import Candidates
    from pqsigbench_analysis.capacity.headroom import headroom_rows
    from pqsigbench_analysis.tables.frames import write_rows
    from pqsigbench_analysis.tabulation import stored
    from pqsigbench_analysis.terminal.answer import print_answer

    chains = {scenario_of(arguments.chain): chain}
    results = stored.campaign_with_runs(arguments.campaign)
    with tempfile.TemporaryDirectory() as folder:
        host = stored.tabulate_host(results, arguments.host, Path(folder))
        candidates = Candidates(host)
        measure = f"pqsigbench run --campaign {results.campaign}"
        if lacking := candidates.lacking(chain):
            raise UserError(
                f"{arguments.chain}: its transactions are also signed with {' and '.join(lacking)}, which "
                f"{host.name} has not timed in {results.raw}. Add it to the campaign, then: {measure}"
            )
        if not any(candidates.of(subject, chain) for subject in host.rows("sizes")):
            raise UserError(
                f"{host.name} has validated no block in {results.raw}, so its time for hashing is unknown. "
                f"Add the workload `transfer` to that campaign, then: {measure}"
            )
        sized = known_by_size.unmeasured(host.report, known_by_size.load_known_by_size(configs))
        rows = [*headroom_rows(candidates, chains), *known_by_size.size_only_rows(candidates, chains, sized)]
        table = write_rows(Path(folder) / "tables", "headroom", rows)
        if arguments.csv:
            sys.stdout.buffer.write(table.read_bytes())
        else:
            print_answer(candidates, chain)
    return 0
