"""XMSS against height, on a generated key whose signing costs more at some indices than at others."""

import pytest

from pqsigbench.paths import Results
from pqsigbench_analysis.tables.report import Report
from pqsigbench_analysis.tabulation.measured import write_tables
from pqsigbench_analysis.workloads.operations import operations_table
from pqsigbench_analysis.workloads.xmss_heights import xmss_heights_table
from pqsigbench_testing.generated import CAMPAIGN, GeneratedHost, generate_run
from pqsigbench_testing.generated.results import xmss_signing_leaves

SIGNING_NS = 6e6


def host_of(root, **traits):
    generate_run(
        root, GeneratedHost(noise=0.002, **traits), "quick", ["xmss-qrl-h10"], settings={"rounds": 12}
    )
    write_tables(results := Results(root, CAMPAIGN))
    return Report(results.report).hosts[0]


def mean_over_life(height):
    return SIGNING_NS * sum(xmss_signing_leaves(height, index) for index in range(2**height)) / 2**height


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    return host_of(tmp_path_factory.mktemp("xmss"))


def test_the_rate_is_that_of_the_mean_over_the_whole_life(host):
    for row in host.rows("xmss_heights", operation="sign"):
        assert row["shown_per_s"] == pytest.approx(1e9 / mean_over_life(row["tree_height"]), rel=0.01)
        assert row["shown_median_ns"] < 0.9 * row["shown_mean_ns"]
    tallest = host.rows("xmss_heights", operation="sign")[-1]
    assert tallest["over_lowest"] == pytest.approx(mean_over_life(8) / mean_over_life(4), rel=0.01)


def test_a_life_that_was_timed_whole_leaves_no_doubt_about_the_choice_of_indices(host):
    rows = host.rows("xmss_heights", operation="sign")
    assert [row["shown_mean_ci_high_ns"] < 1.02 * row["shown_mean_ns"] for row in rows] == [True, True, False]


def test_heights_are_paired_so_that_a_drifting_machine_cancels(tmp_path):
    host = host_of(tmp_path, drift=1.0, probes=False)
    tallest = host.rows("xmss_heights", operation="verify")[-1]
    assert tallest["mean_ci_high_ns"] > 1.1 * tallest["mean_ns"]
    assert 0.98 < tallest["over_lowest_ci_low"] < tallest["over_lowest_ci_high"] < 1.02


def test_the_table_says_whether_signing_covers_a_life(host):
    assert "whole life" in xmss_heights_table(host).notes[0]
    (older,) = Report(host.report.folder).hosts
    older.rows("xmss_heights", operation="sign")[0]["life_points"] = None
    assert "do not compare" in xmss_heights_table(older).notes[0]


def test_the_table_of_operations_says_if_a_run_timed_only_a_young_key(host):
    assert not any("early in a key" in note for note in operations_table(host).notes)
    (older,) = Report(host.report.folder).hosts
    older.rows("operations", operation="sign")[0]["life_points"] = None
    assert any("early in a key" in note for note in operations_table(older).notes)
