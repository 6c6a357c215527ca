"""Each table against the raw samples, or against what the generator is known to have put in."""

import statistics

import pytest

from pqsigbench.raw.seal import seal
from pqsigbench_testing.generated import GeneratedHost, generate_run

SCHEMES = ["ml-dsa-44", "falcon-512", "hawk-512", "xmss-qrl-h10", "ecdsa-secp256k1", "schnorr-secp256k1"]
ML_DSA = {"host": "a", "scheme": "ml-dsa-44", "implementation": "aws-lc"}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    root = tmp_path_factory.mktemp("results")
    for host in (GeneratedHost("b", slowdowns={"ml-dsa-44": 3}), GeneratedHost("emulator", emulated=True)):
        generate_run(root, host, "smoke", settings={"rounds": 3})
    return generate_run(root, GeneratedHost("a", noise=0.01), "quick", SCHEMES, settings={"rounds": 20})


@pytest.fixture(scope="module")
def rows(run, tabulate):
    return tabulate(run.folder.parents[3])


def test_operations_follow_from_the_raw_samples_without_warm_up(run, rows):
    (cell,) = (
        each.id
        for each in run.manifest.cells
        if each.id.startswith("ml-dsa-44/aws-lc/operation/operation=sign") and not each.sweep
    )
    series = [
        result.series["time"] for each in run.rounds() for result in each.results if result.cell == cell
    ]
    samples = [ns for each in series for ns in each.ns[each.warmup :]]
    row = rows("operations", **ML_DSA, operation="sign").squeeze()
    assert series[0].warmup > 0
    assert (row.samples, row.rounds, row.median_ns) == (len(samples), len(series), statistics.median(samples))
    assert row.mean_ns == pytest.approx(statistics.mean(samples))
    assert row.per_s == pytest.approx(1e9 / row.mean_ns)
    assert row.per_s_low == pytest.approx(1e9 / row.mean_ci_high_ns)
    assert row.ci_low_ns <= row.median_ns < row.mean_ns < row.p99_ns


def test_ticks_never_stand_in_for_cycles(rows):
    assert rows("operations")["median_ticks"].notna().all()
    assert rows("operations")["median_cycles"].isna().all()


def test_an_optimised_build_that_ran_portable_code_is_labelled_portable(run, rows, tmp_path, tabulate):
    proofs = [proof.model_copy(update={"backend": "portable"}) for proof in run.manifest.proofs]
    manifest = run.manifest.model_copy(update={"proofs": proofs})
    seal(tmp_path / "raw" / "generated", manifest, run.rounds(), compress=False)
    assert set(rows("operations", **ML_DSA)["backend"]) == {"avx2"}
    assert set(tabulate(tmp_path)("operations", **ML_DSA)["backend"]) == {"portable"}


def test_control_and_sweeps_stay_out_of_the_main_tables(rows):
    assert not rows("operations").duplicated(["host", "scheme", "implementation", "operation"]).any()
    assert (
        set(rows("operations", host="a")["scheme"]) == set(rows("sizes", host="a")["scheme"]) == set(SCHEMES)
    )
    heights = rows("xmss_heights", operation="keygen")
    assert heights["signatures_per_key"].tolist() == (2 ** heights["tree_height"]).tolist() != []


def test_batches_hold_a_hundred_calls(rows):
    calls, batches = rows("statistics", **ML_DSA, operation="verify").itertuples()
    assert (calls.unit, batches.unit, batches.count) == ("call", "batch", calls.count // 100)


def test_hawk_is_marked(rows):
    assert set(rows("operations", status="broken", own_code=True)["scheme"]) == {"hawk-512"}


def test_the_published_block(rows):
    row = rows("blocks", **ML_DSA, workload="transfer").squeeze()
    assert (row.block_bytes, row.senders, row.key_location, row.threads) == (5_092_084, 1, "transaction", 1)
    assert row.hash_ns + row.signatures_ns == pytest.approx(row.median_ns, rel=0.01)
    assert row.tx_per_s == pytest.approx(1000 * 1e9 / row.mean_ns)
    assert rows("cold", **ML_DSA).squeeze().warm_median_ns == row.median_ns


def test_only_ecdsa_is_no_hypothesis_on_bitcoin(rows):
    assert set(rows("bitcoin", hypothetical=False)["scheme"]) == {"ecdsa-secp256k1"}


@pytest.mark.parametrize(("workload", "exponent"), [("throughput", 0.95), ("account", 0.85)])
def test_speed_up_is_measured_and_not_multiplied(rows, workload, exponent):
    alone, four = (rows("scaling", **ML_DSA, workload=workload, threads=each).squeeze() for each in (1, 4))
    assert four.speedup == pytest.approx(4**exponent, rel=0.03)
    assert four.per_s / alone.per_s == pytest.approx(4**exponent, rel=0.03)
    assert four.efficiency == pytest.approx(four.speedup / 4)


def test_the_slow_input_is_found_in_its_class_alone(rows):
    found = rows("rejection", **ML_DSA).set_index("input")
    slowdown = found["slowest_input_ns"] / found["median_ns"]
    assert (slowdown["flipped-bit"], slowdown["valid"]) == pytest.approx((2, 1), rel=0.05)


def test_ratios_to_the_baseline_the_portable_build_and_the_primary_implementation(rows):
    found = rows("ratios", **ML_DSA | {"implementation": "liboqs"}, measure="verify").set_index("comparison")
    assert found["ratio"].to_dict() == pytest.approx(
        {"baseline": 30 / 44, "portable": 1 / 3.4, "primary": 1}, rel=0.02
    )
    assert found["verdict"].tolist() == ["faster", "faster", "too close to call"]


def test_blocks_of_different_sizes_are_compared_per_transaction(rows):
    assert rows("blocks", scheme="xmss-qrl-h10", workload="transfer").squeeze().transactions < 1000
    ratio = rows("ratios", scheme="xmss-qrl-h10", measure="transfer", comparison="baseline").squeeze().ratio
    assert ratio == pytest.approx(2000 / 44, rel=0.05)


def test_equal_schemes_share_a_rank(rows):
    ranking = rows("rankings", host="a", measure="verify").set_index("scheme")
    assert ranking["rank"][SCHEMES].tolist() == [1, 5, 2, 6, 3, 3]
    assert ranking["too_close_to"]["ecdsa-secp256k1"] == "schnorr-secp256k1"


def test_a_ranking_that_depends_on_the_host_is_named(rows):
    row = rows("ranking_changes", measure="verify", scheme="ecdsa-secp256k1").squeeze()
    assert (row.reference_scheme, row.faster_on, row.slower_on) == ("ml-dsa-44", "b", "a")


def test_an_emulated_host_is_marked_and_never_ranked(rows):
    assert rows("operations", host="emulator")["emulated"].tolist() == [True] * len(
        rows("operations", host="b")
    )
    assert set(rows("ratios", host="emulator")["verdict"]) == {"emulated"}
    assert set(rows("rankings")["host"]) == set(rows("pairs")["host"]) == {"a", "b"}


def test_the_noise_floor_comes_from_the_control(rows):
    machine = rows("machines", host="a").squeeze()
    assert 0.97 < machine.control_ci_low < machine.control_ratio < machine.control_ci_high < 1.03
    assert machine.noise_floor == pytest.approx(max(machine.control_ci_high, 1 / machine.control_ci_low) - 1)
    assert 0 < machine.noise_floor < machine.detectable_difference < 0.03


def test_a_reading_that_ran_backwards_is_counted_and_never_averaged(run, tmp_path, tabulate):
    rounds = list(run.rounds())
    for result in (result for each in rounds for result in each.results):
        if result.cell.startswith("ml-dsa-44/aws-lc/operation/operation=verify"):
            result.series["time"].ns[-1] = None
        if result.cell.startswith("ml-dsa-44/aws-lc/transfer"):
            result.series["total"].ns[-1] = None
    seal(tmp_path / "raw" / "generated", run.manifest, rounds, compress=False)
    rows = tabulate(tmp_path)
    row = rows("operations", **ML_DSA, operation="verify").squeeze()
    assert row.invalid_samples == row.rounds == 20
    assert row.mean_ns == pytest.approx(30_000, rel=0.02)
    assert rows("missing").squeeze()[["workload", "fault"]].tolist() == ["transfer", True]


def test_one_round_of_one_scheme_invents_nothing(tmp_path, tabulate):
    generate_run(tmp_path, GeneratedHost(), "smoke", ["falcon-512"], settings={"rounds": 1})
    rows = tabulate(tmp_path)
    assert (
        rows("operations")[["ci_low_ns", "mean_ci_high_ns", "per_s_low", "cv_between"]].isna().all(axis=None)
    )
    assert set(rows("ratios")["verdict"]) == {"too few rounds"}
    assert rows("machines")[["noise_floor", "detectable_difference"]].isna().all(axis=None)
