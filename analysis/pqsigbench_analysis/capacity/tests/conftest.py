import pytest

from pqsigbench.paths import Results
from pqsigbench_analysis.tabulation.measured import write_tables
from pqsigbench_testing.generated import CAMPAIGN, GeneratedHost, generate_run
from pqsigbench_testing.reports import paper_sources


@pytest.fixture(scope="session")
def measured_tables(tmp_path_factory):
    """A report's folder as the headroom step finds it."""

    def make(schemes, host=None, **settings):
        results = Results(tmp_path_factory.mktemp("results"), CAMPAIGN)
        generate_run(
            results.root, host or GeneratedHost(cores=2), "quick", schemes, settings={"rounds": 6} | settings
        )
        write_tables(results)
        return results.report

    return make


@pytest.fixture(scope="session")
def paper_source():
    return lambda folder, document="report", chains=(): paper_sources(folder, chains)[document]
