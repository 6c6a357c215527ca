import pytest

from pqsigbench.paths import WORKFLOW, Results
from pqsigbench_analysis.paper.document import write_documents
from pqsigbench_analysis.paper.settings import PaperSettings
from pqsigbench_analysis.tables.columns import FIGURE_INDEX
from pqsigbench_analysis.tables.frames import write_rows
from pqsigbench_analysis.tables.report import Report
from pqsigbench_analysis.tabulation.measured import write_tables
from pqsigbench_testing.generated import CAMPAIGN, GeneratedHost, generate_run


@pytest.fixture(scope="session")
def measured_tables(tmp_path_factory):
    """A report's folder as the headroom step finds it."""

    def make(schemes, host=None, **settings):
        results = Results(tmp_path_factory.mktemp("results"), CAMPAIGN)
        generate_run(
            results.root, host or GeneratedHost(cores=2), "quick", schemes, settings={"rounds": 6} | settings
        )
        write_tables(results)
        write_rows(results.report / "figures", FIGURE_INDEX, [])
        return results.report

    return make


@pytest.fixture(scope="session")
def paper_source():
    def source(folder, document="report", chains=()):
        sources = write_documents(
            Report(folder), WORKFLOW / "paper", PaperSettings.model_construct(chains=chains)
        )
        return " ".join(sources[document].split())

    return source
