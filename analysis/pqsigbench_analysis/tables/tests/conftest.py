import pytest

from pqsigbench.paths import Results
from pqsigbench_analysis.tables.frames import read_table
from pqsigbench_analysis.tabulation.measured import write_tables
from pqsigbench_testing.generated import CAMPAIGN


@pytest.fixture(scope="session")
def tabulate():
    """Writes the tables of the generated runs under a folder, and returns a reader of their matching rows."""

    def tabulate(root, featured_host=None):
        results = Results(root, CAMPAIGN)
        write_tables(results, featured_host)

        def rows(table, **wanted):
            frame = read_table(results.report / "tables", table)
            return frame[(frame[list(wanted)] == list(wanted.values())).all(axis=1)]

        return rows

    return tabulate
