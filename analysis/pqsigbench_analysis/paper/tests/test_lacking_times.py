"""On a busy host any series may lack an undisturbed time, whatever the series beside it have."""

import random
import re

import pytest

from pqsigbench_analysis.findings.ceiling import ceilings, shares_at_ceiling
from pqsigbench_analysis.loading.undisturbed import add_undisturbed_times
from pqsigbench_analysis.statistics.quiet import Lack, Quiet
from pqsigbench_analysis.tables.report import Report
from pqsigbench_testing.generated import GeneratedHost
from pqsigbench_testing.reports import paper_sources

pytestmark = pytest.mark.slow

SCHEMES = ("ml-dsa-44", "falcon-512", "ecdsa-secp256k1", "xmss-qrl-h10")


def withhold(monkeypatch, lacks):
    def add_some(cells):
        disturbance = add_undisturbed_times(cells)
        for cell in cells:
            for name, samples in cell.series.items():
                if lacks(name):
                    samples.quiet = Quiet(lack=Lack.TOO_LONG)
        return disturbance

    monkeypatch.setattr("pqsigbench_analysis.loading.hosts.add_undisturbed_times", add_some)


def assert_no_gap_is_printed(report):
    sources = list(paper_sources(report).values())
    sources += [path.read_text() for path in (report.folder / "tables").glob("*.tex")]
    assert re.findall(r".*\b(?:nan|NaN|inf|(?<=[a-z,] )None)\b.*", "\n".join(sources)) == []


def test_a_block_whose_hash_lacks_a_time_gives_no_shares(tmp_path, tabulated, monkeypatch):
    withhold(monkeypatch, lambda series: series == "hash")
    report = Report(tabulated(tmp_path, GeneratedHost(), schemes=["falcon-512"]))
    (block,) = ceilings(report.hosts[0], "blocks", workload="transfer")
    assert (block["time"], block["shown_hash_ns"]) == ("quiet", None)
    assert shares_at_ceiling(report.hosts[0]) == {"hash": [], "signatures": []}
    assert_no_gap_is_printed(report)


@pytest.mark.parametrize("seed", range(2))
def test_the_paper_is_written_whichever_series_lack_a_time(tmp_path, tabulated, monkeypatch, seed):
    chance = random.Random(seed)
    withhold(monkeypatch, lambda _: chance.random() < 0.3)
    assert_no_gap_is_printed(Report(tabulated(tmp_path, GeneratedHost(), schemes=SCHEMES, campaign="full")))
