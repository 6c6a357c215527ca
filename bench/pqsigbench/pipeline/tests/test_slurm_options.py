import os
from pathlib import Path

import pytest

from pqsigbench.pipeline import slurm


@pytest.mark.parametrize(
    ("node", "exclusive", "expected"),
    [
        ({"cpus": "8"}, False, (8, 0, None)),
        ({"cpus": "8"}, True, (-1, 0, "0")),
        ({"mem_mb": "4000"}, True, (-1, 4000, None)),
    ],
)
def test_a_measurement_asks_for_all_cpus_and_unless_told_for_all_memory(node, exclusive, expected):
    asked = slurm.resources(node, exclusive=exclusive)
    assert (asked["cpus_per_task"], asked["mem_mb"], asked["mem_mb_per_cpu"]) == expected


def test_of_inherited_options_only_where_the_cluster_is_and_who_pays_remain(monkeypatch):
    kept = ["SBATCH_ACCOUNT", "SLURM_CONF", "PATH"]
    dropped = ["SBATCH_THREADS_PER_CORE", "SLURM_HINT", "SLURM_JOB_ID", "SRUN_CPUS_PER_TASK"]
    monkeypatch.setattr(os, "environ", dict.fromkeys(kept + dropped, "1"))
    slurm.forget_inherited_options()
    assert list(os.environ) == kept


@pytest.mark.parametrize(("granted", "taken"), [("8", [range(8)]), ("4", [])])
def test_a_job_leaves_its_binding_only_on_a_node_that_is_all_its_own(monkeypatch, granted, taken):
    calls = []
    monkeypatch.setenv("SLURM_CPUS_ON_NODE", granted)
    monkeypatch.setattr(os, "cpu_count", lambda: 8)
    monkeypatch.setattr(os, "sched_setaffinity", lambda _, cpus: calls.append(cpus))
    slurm.take_the_whole_node()
    assert calls == taken


@pytest.mark.parametrize(
    ("message", "printed", "cause", "words"),
    [
        (
            "SLURM-job '7' failed, SLURM status is: 'TIMEOUT'. ",
            "slurmstepd: error: *** JOB 7 CANCELLED DUE TO TIME LIMIT ***\nShutting down\n",
            "as TIMEOUT. Raise its runtime_minutes",
            "DUE TO TIME LIMIT ***",
        ),
        ("SLURM status is: 'FAILED'. ", "sh: 2: python: not found\n", "as FAILED", "python: not found"),
        ("Job submission failed with exception: no\nsuch account", "", "refused", "no such account"),
    ],
)
def test_a_lost_job_is_explained_with_slurms_own_words(message, printed, cause, words):
    ours, theirs = slurm.FailedJob(Path(), message, printed).explained()
    assert (cause in ours, theirs.endswith(words)) == (True, True)
