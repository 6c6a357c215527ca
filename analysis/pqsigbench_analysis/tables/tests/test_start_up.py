"""A library's start-up, left in the samples by too short a warm-up, is not taken for the scheme's time."""

import shutil

import pytest

from pqsigbench.config.campaign import Campaign
from pqsigbench.raw.seal import seal
from pqsigbench_testing.generated import GeneratedHost, generate_run

SCHEMES = ["falcon-512", "ecdsa-secp256k1"]
FALCON = {"scheme": "falcon-512", "implementation": "algorand-falcon"}
ROUNDS = 16


def run_with_slow_first_calls(root, slow_in, warmup=0, **more_workloads):
    """The first counted call of Falcon takes five times as long, in the cells whose ids hold `slow_in`."""
    counts = {"samples": 8 * ROUNDS, "warmup": warmup}
    workloads = {"verify": counts, "rejection": counts, **more_workloads}
    asked = Campaign.model_validate({"rounds": ROUNDS, "schemes": SCHEMES, "workloads": workloads})
    settings = {"rounds": ROUNDS, "workloads": asked.workloads, "sweeps": asked.sweeps}
    run = generate_run(root, GeneratedHost(noise=0.003), "smoke", SCHEMES, settings=settings)
    rounds = list(run.rounds())
    for result in (result for each in rounds for result in each.results):
        if result.cell.startswith("falcon-512/algorand-falcon/") and slow_in in result.cell:
            result.series["time"].ns[warmup] *= 5
    shutil.rmtree(run.folder)
    seal(run.folder.parents[1], run.manifest, rounds, compress=False)


@pytest.mark.parametrize("warmup", [0, 1])
def test_start_up_counts_as_warm_up_and_is_named(tmp_path, tabulate, warmup):
    run_with_slow_first_calls(tmp_path, "", warmup)
    rows = tabulate(tmp_path)
    verify = rows("operations", **FALCON).squeeze()
    assert (verify.samples, verify.invalid_samples) == (7 * ROUNDS, 0)
    assert verify.mean_ns == pytest.approx(verify.median_ns, rel=0.02)
    valid = rows("rejection", **FALCON, input="valid").squeeze()
    assert valid.slowest_input_ns < 1.1 * verify.median_ns
    assert set(rows("rejection", **FALCON)["samples"]) == {7 * ROUNDS}
    assert set(rows("operations", scheme="ecdsa-secp256k1")["samples"]) == {8 * ROUNDS}
    assert "of falcon-512 (algorand-falcon)." in rows("warnings", code="start-up").squeeze().message


@pytest.mark.parametrize(("slow_in", "warmup"), [("input=garbage", 0), ("", 3)])
def test_a_slow_invalid_input_or_a_slow_call_after_a_full_warm_up_stays(tmp_path, tabulate, slow_in, warmup):
    run_with_slow_first_calls(tmp_path, slow_in, warmup)
    rows = tabulate(tmp_path)
    assert set(rows("rejection", **FALCON)["samples"]) == {8 * ROUNDS}
    assert rows("warnings", code="start-up").empty


@pytest.mark.parametrize(("transactions", "per_round", "kept"), [(8, 1, 0), (8, 3, 2), (1_000, 1, 1)])
def test_a_first_block_goes_too_if_start_up_is_much_of_it(tmp_path, tabulate, transactions, per_round, kept):
    transfer = {"samples": per_round * ROUNDS, "transactions": transactions, "warmup": 0}
    run_with_slow_first_calls(tmp_path, "operation=verify", transfer=transfer)
    rows = tabulate(tmp_path)
    assert rows("blocks", **FALCON)["samples"].sum() == kept * ROUNDS
    assert rows("missing", **FALCON, stage="warm-up")["fault"].tolist() == ([] if kept else [False])
