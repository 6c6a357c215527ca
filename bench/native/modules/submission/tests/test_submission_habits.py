"""What the harness assumes of a user's code as it runs: each assumption, and a library that breaks it."""

import json
import os
import signal
import subprocess

import pytest

from pqsigbench.local import build_harness
from pqsigbench_testing.submission_builds import gathered
from pqsigbench_testing.submissions import write_library

pytestmark = pytest.mark.slow

FAULT, UNSUPPORTED = 1, 3
CORPUS = {"message_bytes": 32, "keys": 2, "messages": 8}
TASKS = {
    **{name: ("operation", {"operation": name, **CORPUS}) for name in ("keygen", "sign", "verify")},
    "memory": ("memory", CORPUS),
    "block-signing": ("block-signing", {"transactions": 8}),
    "transfer": ("transfer", {"transactions": 8}),
    "cold": ("cold", {"transactions": 8}),
    "account": (
        "account",
        {"transactions": 8, "senders": 4, "payload_bytes": 0, "key_location": "chain", "threads": 2},
    ),
    "bitcoin": ("bitcoin", {"senders": 4, "threads": 1, "block_weight": 8_000}),
    "throughput": ("throughput", {"threads": 2, "window_ms": 1, **CORPUS}),
}


class Library:
    def __init__(self, module, folder):
        self._module, self._folder = module, folder

    def prove(self):
        return self._run("prove", "--module", self._module, "--algorithm", "submission")

    def work(self, task):
        """The first step that fails, or the last."""
        job = self._folder / "job.json"
        workload, parameters = TASKS[task]
        fields = {"format": 1, "module": self._module, "algorithm": "submission", "seed": 1, "round": 0}
        fields |= {"corpus": str(self._folder / "corpus"), "cores": sorted(os.sched_getaffinity(0))}
        fields |= {
            "first_sample": 0,
            "samples": 4,
            "warmup": 0,
            "workload": workload,
            "parameters": parameters,
        }
        job.write_text(json.dumps(fields))
        prepared = self._run("prepare", job)
        return prepared if prepared.returncode or task == "cold" else self._run("measure", job)

    def facts(self, task):
        done = self.work(task)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["facts"]

    def unsupported(self, cause):
        """All the other tasks succeed."""
        results = {task: self.work(task) for task in TASKS}
        failed = {task: done for task, done in results.items() if done.returncode}
        for done in failed.values():
            assert_fails(done, cause, UNSUPPORTED)
        return failed.keys()

    @staticmethod
    def _run(*arguments):
        return subprocess.run([build_harness(), *arguments], capture_output=True, text=True, check=False)


@pytest.fixture
def library(build, tmp_path):
    def library(habits, life=0):
        entry = write_library(tmp_path / "-".join(habits.split()), *habits.split())
        return Library(build(gathered(**entry), life=life), tmp_path)

    return library


def assert_fails(done, cause, status=FAULT):
    assert (done.returncode, done.stdout) == (status, ""), done.stderr
    assert cause in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("form", ["", "CONST_KEY", "NIST_LAYOUT"])
def test_every_workload_meets_a_declared_key_all_over_its_life(library, form):
    growing = library(f"STATE_IN_KEY GROWS {form}", life=40)
    proof = json.loads(growing.prove().stdout)
    assert proof["signatures_per_key"] == 40
    assert {"declared-state", "another-process"} <= set(proof["checks"])
    sizes = growing.facts("verify")
    assert [sizes[f"signature_bytes_{which}"] for which in ("min", "mean", "max")] == [32, 344, 656]
    # The first eight signatures would take 88 bytes on average.
    for task in ("transfer", "cold", "account"):
        assert growing.facts(task)["signature_bytes_mean"] == pytest.approx(344, rel=0.2)
    assert growing.facts("bitcoin")["weight_per_transaction"] > 344 + 400
    assert growing.facts("sign")["life_points"] == 40
    assert not growing.unsupported("")


@pytest.mark.parametrize(
    ("habits", "life", "cause"),
    [
        ("STATE_IN_KEY", 0, "it is stateful. Add `signatures_per_key`"),
        ("STATE_IN_KEY NIST_LAYOUT", 0, "it is stateful. Add `signatures_per_key`"),
        ("CONST_KEY", 40, "leaves its secret key as it was"),
        ("STATE_IN_GLOBAL", 40, "an `adapter` must keep it in the secret key"),
        ("STATE_IN_GLOBAL GROWS", 0, "keeps state elsewhere"),
        ("POINTER_IN_KEY", 0, "none behind a pointer"),
        ("SET_UP_BY_KEYGEN NIST_LAYOUT", 0, "no global that key generation or signing sets"),
        ("WRITES_TO_INPUT", 0, "writes to the signature"),
    ],
)
def test_the_self_test_names_the_assumption(library, habits, life, cause):
    assert_fails(library(habits, life).prove(), cause)


def test_a_crash_on_a_buffer_that_is_not_aligned_is_placed(library):
    assert_fails(library("NEEDS_ALIGNMENT").prove(), "not aligned in memory", -signal.SIGBUS)


@pytest.mark.parametrize("habit", ["", "SIGNS_WHEN_SPENT"])
def test_a_key_that_is_spent_early_gives_the_number_to_declare(library, habit):
    done = library(f"STATE_IN_KEY {habit}", life=64).work("verify")
    assert_fails(done, "`signatures_per_key` is 64. If the key is then spent, lower that to 40")


def test_the_start_of_a_very_long_life_stands_for_it_only_where_it_can(library):
    even = library("STATE_IN_KEY LIFE=2000", life=2**60)
    assert even.unsupported("lower `signatures_per_key`") == {"sign", "block-signing"}
    growing = library("STATE_IN_KEY GROWS LIFE=2000", life=2**40)
    assert_fails(growing.work("verify"), "size varies over a key's life", UNSUPPORTED)
    assert growing.unsupported("") == TASKS.keys() - {"keygen", "memory"}


@pytest.mark.parametrize(
    ("habits", "cause", "lost"),
    [
        ("THREADS_IN_KEYGEN NIST_LAYOUT", "to generate a key", {"keygen", "memory"}),
        ("THREADS_IN_SIGN C11_THREADS", "to sign", {"sign", "block-signing", "memory"}),
        ("THREADS_IN_VERIFY", "to verify", TASKS.keys() - {"keygen", "sign", "block-signing"}),
        ("THREADS_AT_LOAD", "as it loads", TASKS.keys()),
    ],
)
def test_threads_of_its_own_cost_the_cells_that_would_time_them(library, habits, cause, lost):
    threaded = library(habits)
    assert threaded.prove().returncode == 0
    assert threaded.unsupported(f"starts threads of its own {cause}") == lost


def test_two_libraries_of_one_scheme_keep_their_own_secret_keys(library, tmp_path):
    for habits in ("CONST_KEY", "GLOBAL"):
        library(habits).facts("sign")
    assert len(list((tmp_path / "corpus").glob("*keys*"))) == 2
