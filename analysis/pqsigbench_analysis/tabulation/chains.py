"""Writes the capacity tables beside the measured ones."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import starmap
from pathlib import Path

from pqsigbench.config.catalogue_entries import SizedScheme
from pqsigbench_analysis.capacity import prices, propagation, what_if
from pqsigbench_analysis.capacity.candidates import Candidates
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.columns import CAPACITY
from pqsigbench_analysis.capacity.commits import consensus_rows
from pqsigbench_analysis.capacity.composition import composition_rows
from pqsigbench_analysis.capacity.headroom import headroom_rows
from pqsigbench_analysis.capacity.known_by_size import described, size_only_rows, unmeasured
from pqsigbench_analysis.capacity.model import required_tps
from pqsigbench_analysis.findings.ceiling_verdicts import ceiling_rows
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.frames import write_rows
from pqsigbench_analysis.tables.report import Report


def write_capacity_tables(
    report_folder: Path, chains: Mapping[str, Chain], known_by_size: Mapping[str, SizedScheme] | None = None
) -> None:
    report, folder = Report(report_folder), report_folder / "tables"
    sized = unmeasured(report, known_by_size or {})
    tables: dict[str, list[Row]] = defaultdict(list)
    tables["chains"] += starmap(_scenario, chains.items())
    tables["chain_rules"] += _rules(chains)
    tables["gas_proposals"] += prices.proposal_rows(chains)
    tables["known_by_size"] += starmap(described, sized.items())
    for host in report.hosts:
        candidates = Candidates(host)
        tables["headroom"] += [*headroom_rows(candidates, chains), *size_only_rows(candidates, chains, sized)]
        tables["consensus"] += consensus_rows(candidates, chains)
        tables["composition"] += composition_rows(candidates)
        tables["gas_prices"] += prices.gas_rows(host, chains)
        tables["weight_prices"] += prices.weight_rows(candidates, chains)
        # These ask the model thousands of times, so only the featured host has them.
        if host is report.hosts[0]:
            tables["flips"] += what_if.flip_rows(candidates, chains)
            tables["key_locations"] += what_if.key_location_rows(candidates, chains)
    for name in CAPACITY.keys() - {"ceiling"}:
        write_rows(folder, name, tables[name])
    write_rows(folder, "ceiling", (row for host in report.hosts for row in ceiling_rows(host)))


def _scenario(scenario: str, chain: Chain) -> Row:
    route, deadline = propagation.route(chain), propagation.deadline_s(chain)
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
        for key, rule in chain.rules():
            value = {"value": None, "choice": rule.value} if isinstance(rule.value, str) else {"choice": None}
            yield {"scenario": scenario, "rule": key, **dict(rule), **value}
