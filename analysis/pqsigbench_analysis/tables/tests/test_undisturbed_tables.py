"""Undisturbed time in the tables, on generated hosts whose true times and disturbance are known."""

import shutil

import pytest

from pqsigbench.config.campaign import Campaign
from pqsigbench.raw.seal import seal
from pqsigbench_analysis.statistics.quiet import Lack
from pqsigbench_testing.generated import GeneratedHost, generate_run

SCHEMES = ["ml-dsa-44", "falcon-512", "ecdsa-secp256k1"]
ML_DSA = {"scheme": "ml-dsa-44", "implementation": "aws-lc"}
MEASUREMENT = {"measurement": True}


@pytest.fixture(scope="module")
def rows(tmp_path_factory, tabulate):
    root = tmp_path_factory.mktemp("results")
    host = GeneratedHost(noise=0.003, disturbed=0.55, contention={"ml-dsa-44": 2.2, "ecdsa-secp256k1": 1.2})
    generate_run(root, host, "quick", SCHEMES)
    return tabulate(root)


def small_run(root, host, rounds=24, **more):
    only_verify = Campaign.model_validate(
        {"rounds": rounds, "schemes": SCHEMES, "workloads": {"verify": {"samples": 100 * rounds}}}
    )
    settings = {"rounds": rounds, "workloads": only_verify.workloads, "sweeps": only_verify.sweeps}
    return generate_run(root, host, "smoke", SCHEMES, settings=settings, **more)


def test_undisturbed_time_stands_beside_the_time_as_found(rows):
    row = rows("operations", **ML_DSA, operation="verify").squeeze()
    assert row.quiet_ci_low_ns < row.quiet_median_ns < row.quiet_ci_high_ns
    assert row.quiet_median_ns == pytest.approx(30_000, rel=0.01)
    assert row.mean_ns > 1.4 * row.quiet_mean_ns
    assert row.quiet_share == pytest.approx(0.45, abs=0.15)
    assert (row.time, row.noisy, row.too_little_data) == ("quiet", False, False)
    assert row.cv_between > 0.2


def test_signing_keeps_its_tail(rows):
    row = rows("operations", **ML_DSA, operation="sign").squeeze()
    assert row.quiet_mean_ci_low_ns < 75_000 / 3 / 0.24 < row.quiet_mean_ci_high_ns
    assert row.quiet_mean_ns > 1.2 * row.quiet_median_ns


@pytest.mark.parametrize(
    "table", ["operations", "blocks", "bitcoin", "batches", "rejection", "message_sizes"]
)
def test_every_workload_has_an_undisturbed_time_or_says_why_not(rows, table):
    found = rows(table)
    assert found["quiet_median_ns"].notna().mean() > 0.7
    assert (found["quiet_median_ns"].isna() == (found["quiet_lack"] != "")).all()
    assert (found["quiet_median_ns"].isna() == (found["time"] == "as_found")).all()


def test_ratios_and_ranks_follow_undisturbed_time(rows):
    ratio = rows("ratios", **ML_DSA, measure="verify", comparison="baseline").squeeze()
    assert (ratio.ratio, ratio.time) == (pytest.approx(30 / 44, rel=0.01), "quiet")
    ranked = rows("rankings", measure="verify")
    assert ranked["scheme"].tolist() == ["ml-dsa-44", "ecdsa-secp256k1", "falcon-512"]


def test_a_ranking_that_reverses_under_contention_is_named(rows):
    row = rows("contention", measure="verify").squeeze()
    assert (row.scheme, row.reference_scheme) == ("ml-dsa-44", "ecdsa-secp256k1")
    assert row.disturbed_ratio == pytest.approx(30 * 2.2 / (44 * 1.2), rel=0.02)


def test_the_host_says_how_often_and_how_much_it_was_disturbed(rows):
    machine = rows("machines").squeeze()
    assert machine.disturbed_share == pytest.approx(0.55, abs=0.15)
    assert 1.2 <= machine.disturbed_slowdown <= 2.2
    assert rows("slowdowns")["share"].sum() == pytest.approx(1)


def test_the_host_says_how_slow_one_block_in_twenty_is(tmp_path, tabulate):
    host = GeneratedHost(noise=0.003, disturbed=0.3, contention=dict.fromkeys(SCHEMES, 1.39))
    generate_run(tmp_path, host, "quick", SCHEMES[:1], settings={"rounds": 12})
    machine = tabulate(tmp_path)("machines").squeeze()
    assert machine.quiet_block_tail == pytest.approx(1.39, rel=0.02)
    assert 1 < machine.block_tail < machine.quiet_block_tail


def test_a_cell_that_keeps_far_fewer_samples_than_the_others_is_marked(tmp_path, tabulate):
    run = small_run(tmp_path, GeneratedHost(noise=0.003), rounds=40)
    rounds = list(run.rounds())
    for result in (each for one in rounds[14:] for each in one.results if "/aws-lc/" in each.cell):
        result.series["time"].ns[:] = [round(1.3 * each) for each in result.series["time"].ns]
    shutil.rmtree(run.folder)
    seal(run.folder.parents[1], run.manifest, rounds, compress=False)
    marked = tabulate(tmp_path)("operations", noisy=True).squeeze()
    assert (marked.implementation, marked.time) == ("aws-lc", "quiet")
    assert marked.quiet_share == pytest.approx(0.35, abs=0.02)


def test_sweeps_and_cold_starts_are_ratios_with_intervals(rows):
    longest = rows("message_sizes", **ML_DSA, message_bytes=16_384).squeeze()
    truth = (30_000 + 3 * (16_384 - 256)) / (30_000 + 3 * (32 - 256))
    assert longest.over_first_ci_low < longest.over_first < longest.over_first_ci_high
    assert longest.over_first == pytest.approx(truth, rel=0.02)
    cold = rows("cold", **ML_DSA).squeeze()
    assert cold.over_warm_ci_low < cold.over_warm < cold.over_warm_ci_high


def test_too_little_data_is_called_that_and_makes_no_tie(tmp_path, tabulate):
    host = GeneratedHost(noise=0.3, slowdowns={"falcon-512": 60, "ecdsa-secp256k1": 4})
    small_run(tmp_path, host, rounds=2)
    rows = tabulate(tmp_path)
    ranked = rows("rankings", measure="verify").set_index("scheme")
    assert ranked["rank"].to_dict() == {"ml-dsa-44": 1, "ecdsa-secp256k1": 2, "falcon-512": 3}
    assert set(ranked["too_close_to"]) == {""}
    assert "ecdsa-secp256k1" in ranked["too_little_data_against"]["ml-dsa-44"]
    assert rows("operations", **ML_DSA, operation="verify").squeeze().too_little_data


def test_a_host_that_was_hardly_ever_quiet_says_that_it_could_not_tell(tmp_path, tabulate):
    small_run(tmp_path, GeneratedHost(noise=0.003, disturbed=0.85), rounds=12, manifest=MEASUREMENT)
    rows = tabulate(tmp_path)
    assert "could not tell" in rows("warnings", code="disturbed").squeeze().message
    assert set(rows("operations")["quiet_lack"]) == {Lack.TOO_FEW}


@pytest.mark.parametrize(("disturbed", "codes"), [(1, ["unlike-earlier"]), (0.4, [])])
def test_a_load_that_never_pauses_shows_against_an_earlier_run(tmp_path, tabulate, disturbed, codes):
    small_run(tmp_path, GeneratedHost(noise=0.003), manifest=MEASUREMENT)
    small_run(tmp_path, GeneratedHost(noise=0.003, disturbed=disturbed), manifest=MEASUREMENT, day=1)
    assert tabulate(tmp_path)("warnings")["code"].tolist() == codes


def test_a_run_without_probes_gets_what_its_repeats_allow(tmp_path, tabulate):
    generate_run(tmp_path, GeneratedHost(noise=0.003, disturbed=0.4, probes=False), "quick", SCHEMES[:1])
    found = tabulate(tmp_path)("operations", **ML_DSA).set_index("operation")
    assert found["quiet_median_ns"]["verify"] == pytest.approx(30_000, rel=0.01)
    assert found["quiet_lack"]["sign"] == Lack.NOT_REPEATED
