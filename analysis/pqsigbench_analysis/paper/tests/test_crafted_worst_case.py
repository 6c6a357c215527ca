import pytest

from pqsigbench_analysis.tables.report import Report
from pqsigbench_analysis.workloads.rejection import crafted_table, rejection_table
from pqsigbench_testing.generated import GeneratedHost
from pqsigbench_testing.reports import paper_sources

HASH_BASED, BASELINE = "slh-dsa-sha2-128f", "ecdsa-secp256k1"


def prose(report):
    return paper_sources(report)["supplement"]


@pytest.fixture(scope="module")
def report(tmp_path_factory, tabulated):
    root = tmp_path_factory.mktemp("crafted")
    return Report(tabulated(root, GeneratedHost(noise=0), schemes=[HASH_BASED, BASELINE]))


def test_only_a_scheme_with_a_crafted_input_has_a_crafted_worst_case(report):
    kinds = {(row["scheme"], row["worst_case"]) for row in report.rows("rejection")}
    assert kinds == {(HASH_BASED, "crafted"), (BASELINE, "sample")}
    (row,) = [row for row in report.rows("rejection") if row["chain_steps"]]
    steps = [row[name] for name in ("valid_chain_steps", "chain_steps", "max_chain_steps")]
    assert (row["input"], row["tries"], steps) == ("crafted", 1_000_000, [512.5, 750, 1_000])


def test_the_paper_says_how_slow_it_is_and_how_near_the_bound(report):
    (crafted,) = crafted_table(report.hosts[0]).rows
    assert (crafted[5], float(times := crafted[-1][:4])) == ("75%", pytest.approx(2.4, abs=0.02))
    hash_based, baseline = rejection_table(report.hosts[0]).rows
    assert (hash_based[-4], hash_based[-2], baseline[-4]) == ("crafted", times, "sample")
    assert rf"It takes {times} times as long as the median valid one, with 75\% of the most" in prose(report)


def test_a_run_without_one_has_only_samples(tmp_path, tabulated):
    report = Report(tabulated(tmp_path, GeneratedHost(), schemes=[BASELINE], campaign="smoke", rounds=2))
    assert "we also craft" not in prose(report)
    assert "are samples, not a search for the worst case" in prose(report)
