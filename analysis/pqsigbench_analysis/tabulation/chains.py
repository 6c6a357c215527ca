"""Writes the capacity tables beside the measured ones."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from pqsigbench_analysis.capacity import columns, scenarios
from pqsigbench_analysis.capacity.candidates import Candidates
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.commits import consensus_rows
from pqsigbench_analysis.capacity.composition import composition_rows
from pqsigbench_analysis.capacity.gas_prices import gas_rows
from pqsigbench_analysis.capacity.headroom import described, headroom_rows, key_location_rows
from pqsigbench_analysis.capacity.known_by_size import Listed
from pqsigbench_analysis.capacity.weight_prices import weight_rows
from pqsigbench_analysis.findings.ceiling import ceiling_rows
from pqsigbench_analysis.findings.firmness import flip_rows
from pqsigbench_analysis.findings.shown import usual_chains
from pqsigbench_analysis.tables.columns import Row, Table
from pqsigbench_analysis.tables.frames import write_rows
from pqsigbench_analysis.tables.report import Report


def write_capacity_tables(
    report_folder: Path, chains: Mapping[str, Chain], listed: Mapping[str, Listed], shown: Sequence[str] = ()
) -> None:
    """`shown` names the scenarios that lead the report, in place of the usual ones."""
    report, folder = Report(report_folder), report_folder / "tables"
    for table, rows in capacity_tables([Candidates(host, listed) for host in report.hosts], chains).items():
        write_rows(folder, table, rows)
    write_rows(folder, columns.SHOWN_CHAINS, ({"scenario": each} for each in shown or usual_chains(report)))


def capacity_tables(hosts: Sequence[Candidates], chains: Mapping[str, Chain]) -> dict[Table, Iterable[Row]]:
    """Rows are worked out as they are taken. Those of a table may read the tables before it."""
    featured = hosts[0]
    report = featured.host.report

    def of_each_chain(rows_of: Callable[[Chain], Iterable[Row]]) -> Iterable[Row]:
        return ({"scenario": name} | row for name, chain in chains.items() for row in rows_of(chain))

    return {
        **{table: of_each_chain(rows_of) for table, rows_of in scenarios.TABLES.items()},
        # A scheme that a stored run measured is known by more than its sizes.
        columns.KNOWN_BY_SIZE: (
            described(name, each)
            for name, each in featured.listed.items()
            if not (each.has_code or report.rows("sizes", scheme=name))
        ),
        columns.HEADROOM: (row for each in hosts for row in headroom_rows(each, chains)),
        columns.CONSENSUS: (row for each in hosts for row in consensus_rows(each, chains)),
        columns.COMPOSITION: (row for each in hosts for row in composition_rows(each)),
        columns.GAS_PRICES: (row for each in hosts for row in gas_rows(each.host, chains)),
        columns.WEIGHT_PRICES: (row for each in hosts for row in weight_rows(each, chains)),
        # These two ask the model thousands of times, so only the featured host has them.
        columns.KEY_LOCATIONS: key_location_rows(featured, chains),
        columns.FLIPS: flip_rows(featured, chains),
        columns.CEILING: (row for each in hosts for row in ceiling_rows(each.host)),
    }
