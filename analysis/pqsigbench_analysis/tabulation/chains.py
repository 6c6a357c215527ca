"""Writes the capacity tables beside the measured ones."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import starmap
from pathlib import Path

from pqsigbench.config.catalogue_entries import SizedScheme
from pqsigbench_analysis.capacity import columns, prices, propagation
from pqsigbench_analysis.capacity.candidates import Candidates
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.commits import consensus_rows
from pqsigbench_analysis.capacity.composition import composition_rows
from pqsigbench_analysis.capacity.flips import flip_rows
from pqsigbench_analysis.capacity.headroom import headroom_rows, key_location_rows
from pqsigbench_analysis.capacity.known_by_size import described, size_only_rows, unmeasured
from pqsigbench_analysis.capacity.limits import required_tps
from pqsigbench_analysis.findings.ceiling import ceiling_rows
from pqsigbench_analysis.findings.shown import usual_chains
from pqsigbench_analysis.tables.columns import Row, Table
from pqsigbench_analysis.tables.frames import write_rows
from pqsigbench_analysis.tables.report import Report


def write_capacity_tables(
    report_folder: Path,
    chains: Mapping[str, Chain],
    known_by_size: Mapping[str, SizedScheme],
    shown: Sequence[str] = (),
) -> None:
    """`shown` names the scenarios that lead the report, in place of the usual ones."""
    report, folder = Report(report_folder), report_folder / "tables"
    sized = unmeasured(report, known_by_size)
    tables: dict[Table, list[Row]] = defaultdict(list)
    tables[columns.CHAINS] += starmap(_scenario, chains.items())
    tables[columns.CHAIN_RULES] += _rules(chains)
    tables[columns.GAS_PROPOSALS] += prices.proposal_rows(chains)
    tables[columns.KNOWN_BY_SIZE] += starmap(described, sized.items())
    for host in report.hosts:
        candidates = Candidates(host)
        tables[columns.HEADROOM] += headroom_rows(candidates, chains)
        tables[columns.HEADROOM] += size_only_rows(candidates, chains, sized)
        tables[columns.CONSENSUS] += consensus_rows(candidates, chains)
        tables[columns.COMPOSITION] += composition_rows(candidates)
        tables[columns.GAS_PRICES] += prices.gas_rows(host, chains)
        tables[columns.WEIGHT_PRICES] += prices.weight_rows(candidates, chains)
        # These ask the model thousands of times, so only the featured host has them.
        if host is report.hosts[0]:
            tables[columns.FLIPS] += flip_rows(candidates, chains)
            tables[columns.KEY_LOCATIONS] += key_location_rows(candidates, chains)
    for table, rows in tables.items():
        write_rows(folder, table, rows)
    # These follow from the tables above.
    write_rows(folder, columns.CEILING, (row for host in report.hosts for row in ceiling_rows(host)))
    write_rows(folder, columns.SHOWN_CHAINS, ({"scenario": each} for each in shown or usual_chains(report)))


def _scenario(scenario: str, chain: Chain) -> Row:
    route, deadline = propagation.route(chain), chain.deadline_s
    return {
        "scenario": scenario,
        "scenario_name": chain.name,
        "description": chain.description,
        "status": chain.status,
        "native_scheme": chain.native_scheme,
        "required_tps": required_tps(chain),
        "key_location": chain.keys_live,
        "classical_schemes": " ".join(chain.classical_schemes),
        "hops": deadline and route.hops,
        "copies": deadline and route.copies,
        "deadline_s": deadline,
    }


def _rules(chains: Mapping[str, Chain]) -> Iterator[Row]:
    for scenario, chain in chains.items():
        for key, rule in chain.stated():
            column = "choice" if isinstance(value := rule.pop("value"), str) else "value"
            yield rule | {"scenario": scenario, "rule": key, "value": None, "choice": None} | {column: value}
