"""The harness as a process: its JSON, its exit statuses and its last line."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from pqsigbench.local import build_harness
from pqsigbench.raw.schema import Harness, Proof, Series

NATIVE = Path(__file__).parents[1]
FAULT, UNSUPPORTED, NO_MEMORY, OURS = 1, 3, 4, 5
MIB = 2**20
LITTLE_MEMORY = f"--as={200 * MIB}"


def compile_fake(folder, *flags, name="fake_module"):
    module = folder / "fake module.so"
    source = NATIVE / f"tests/fakes/{name}.cpp"
    subprocess.run(["c++", "-shared", "-fPIC", "-I", NATIVE, *flags, source, "-o", module], check=True)
    return str(module)


@pytest.fixture(scope="module")
def fake(tmp_path_factory):
    return compile_fake(tmp_path_factory.mktemp("fake"))


@pytest.fixture(scope="module")
def run():
    harness = build_harness()

    def run(*arguments, given="", limit=None):
        command = [*(["prlimit", limit] if limit else []), harness, *arguments]
        return subprocess.run(command, input=given, capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def write_job(fake, tmp_path):
    def write(**changes):
        job = {
            "format": 1,
            "module": fake,
            "algorithm": "honest",
            "corpus": str(tmp_path / "a corpus"),
            "seed": 2**64 - 1,
            "round": 0,
            "first_sample": 0,
            "samples": 5,
            "warmup": 2,
            "cores": sorted(os.sched_getaffinity(0)),
            "workload": "operation",
            "parameters": {"operation": "verify", "message_bytes": 32, "keys": 2, "messages": 8},
        } | changes
        path = tmp_path / "job.json"
        path.write_text(json.dumps({key: value for key, value in job.items() if value is not None}))
        return path

    return write


def assert_fails(done, cause, status=OURS):
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr.splitlines()[-1]


def test_cycles_are_counted_or_null_with_a_reason(run, write_job):
    harness = Harness.model_validate_json(run("describe").stdout)
    assert json.loads(run("prepare", write_job()).stdout) == {"format": 1}
    series = Series.model_validate(json.loads(run("measure", write_job()).stdout)["series"]["time"])
    assert (series.warmup, len(series.ns), len(series.ticks)) == (2, 7, 7)
    assert (series.cycles is None) == bool(harness.cycles_unavailable)


def test_what_a_module_prints_stays_out_of_the_json(run, fake):
    done = run("prove", "--module", fake, "--algorithm", "chatty")
    proof = Proof(scheme="toy", implementation="fake", **json.loads(done.stdout))
    assert (proof.backend, proof.signatures_per_key) == ("toy", None)
    assert "generating a key" in done.stderr


@pytest.mark.parametrize(
    ("algorithm", "cause"), [("accepts-everything", "accepts"), ("exits", "calling exit")]
)
def test_a_faulty_module_publishes_nothing(run, fake, algorithm, cause):
    assert_fails(run("prove", "--module", fake, "--algorithm", algorithm), cause, FAULT)


def test_a_proof_says_what_the_module_can_do(run, fake):
    def abilities(algorithm, *signer):
        proof = json.loads(run("prove", "--module", fake, "--algorithm", algorithm, *signer).stdout)
        return [proof[name] for name in ("signs", "batch_size", "aggregates", "secret_key_bytes")]

    signer = ["--signer-module", fake, "--signer-algorithm", "honest"]
    assert abilities("honest") == [True, None, False, 40]
    assert abilities("votes") == [True, None, True, 40]
    assert abilities("batched-verifier", *signer) == [False, 8, False, 40]


def test_a_verifier_validates_its_signers_block_as_a_process_of_its_own(run, write_job, fake):
    cold = {"algorithm": "batched-verifier", "workload": "cold", "parameters": {"transactions": 20}}
    assert_fails(run("prepare", write_job(**cold)), "name a signer")
    job = write_job(**cold, signer_module=fake, signer_algorithm="honest")
    prepared = json.loads(run("prepare", job).stdout)
    assert prepared["facts"]["batched"] is True
    assert json.loads(run(*prepared["command"][1:]).stdout)["blocks"][0]["transactions"] == 20


def test_a_crash_ends_by_its_signal(run, fake):
    assert run("prove", "--module", fake, "--algorithm", "crashes").returncode == -signal.SIGSEGV


@pytest.mark.parametrize("reaction", ["rejects", "shrugs", "exits", "crashes"])
def test_a_module_that_finds_no_memory_is_not_at_fault(run, fake, reaction):
    prove = ["prove", "--module", fake, "--algorithm", f"greedy-{reaction}"]
    assert run(*prove).returncode == 0
    assert_fails(run(*prove, limit=LITTLE_MEMORY), "out of memory", NO_MEMORY)


def test_each_way_to_find_no_memory_has_the_same_status(run, write_job, fake, tmp_path):
    large = write_job(parameters={"operation": "verify", "message_bytes": 2**28, "keys": 1, "messages": 1})
    assert_fails(run("prepare", large, limit=LITTLE_MEMORY), "out of memory", NO_MEMORY)

    block = tmp_path / "block"
    block.touch()
    os.truncate(block, 1000 * MIB)
    validate = ["block", "validate", block, "--module", fake, "--algorithm", "honest"]
    assert_fails(run(*validate, limit=LITTLE_MEMORY), "Cannot allocate memory", NO_MEMORY)
    assert_fails(run(*validate, "--threads", "1000", limit=LITTLE_MEMORY), "out of memory", NO_MEMORY)

    (tmp_path / "table.cpp").write_text(f"char table[{1000 * MIB}];")
    vast = compile_fake(tmp_path, tmp_path / "table.cpp")
    prove = ["prove", "--module", vast, "--algorithm", "honest"]
    assert_fails(run(*prove, limit=LITTLE_MEMORY), "while loading", NO_MEMORY)


def test_a_full_stack_is_a_lack_of_memory(run, fake):
    prove = ["prove", "--module", fake, "--algorithm", "deep-20"]
    assert_fails(run(*prove, limit=f"--stack={8 * MIB}"), "ulimit -s", NO_MEMORY)
    assert run(*prove, limit=f"--stack={64 * MIB}").returncode == 0


def test_the_usual_limit_on_the_stack_is_raised_unasked(run, write_job):
    usual = f"--stack={8 * MIB}:"
    assert run("prepare", write_job(algorithm="deep-20"), limit=usual).returncode == 0
    job = write_job(algorithm="deep-20", workload="memory", samples=1)
    assert json.loads(run("measure", job, limit=usual).stdout)["facts"]["verify_stack_bytes"] > 20 * MIB


def test_the_stack_gauge_follows_the_limit_and_its_overflow_is_no_crash(run, write_job):
    def gauge(algorithm):
        job = write_job(algorithm=algorithm, workload="memory", samples=1)
        assert run("prepare", job).returncode == 0
        return run("measure", job, limit=f"--stack={128 * MIB}")

    depth = json.loads(gauge("deep-20").stdout)["facts"]["verify_stack_bytes"]
    assert depth == pytest.approx(20 * MIB, rel=0.01)
    assert_fails(gauge("deep-100"), "out of stack", NO_MEMORY)


def test_threads_have_a_large_stack_if_it_is_unlimited(run, fake, tmp_path):
    block = [tmp_path / "block", "--module", fake, "--algorithm", "deep-20"]
    assert run("block", "write", *block, "--transactions", "200").returncode == 0
    assert run("block", "validate", *block, "--threads", "3", limit="--stack=unlimited").returncode == 0


def test_a_limit_of_ours_and_a_folder_in_the_way_are_not_the_schemes_fault(run, write_job, tmp_path):
    many = {"operation": "verify", "message_bytes": 2**28, "keys": 1, "messages": 16, "transactions": 10**8}
    assert_fails(run("prepare", write_job(parameters=many)), "more than 4 GiB")
    assert_fails(run("prepare", write_job(parameters=many, workload="transfer")), "the limit is")
    assert_fails(run("prepare", write_job(corpus=str(tmp_path / "job.json"))), "cannot create")


def test_a_module_for_another_cpu_is_unsupported(run, tmp_path):
    module = compile_fake(tmp_path, "-DFAKE_absent_feature", name="unusable_module")
    assert_fails(run("prove", "--module", module, "--algorithm", "honest"), "absent_feature", UNSUPPORTED)


def test_a_module_of_an_old_interface_is_refused(run, tmp_path):
    module = compile_fake(tmp_path, name="unusable_module")
    done = run("prove", "--module", module, "--algorithm", "honest")
    assert_fails(done, "was built for another version of the interface", FAULT)


def test_another_library_is_no_module(run, tmp_path):
    module = compile_fake(tmp_path, "-Dpqsb_open=another_name")
    assert_fails(run("prove", "--module", module, "--algorithm", "honest"), "does not export pqsb_open")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2}, "only jobs of format 1"),
        ({"seed": None}, "'seed' is missing"),
        ({"samples": -1}, "'samples' must be a whole number"),
        ({"corpus": ""}, "'corpus' must be text"),
        ({"cores": 0}, "'cores' must be a list"),
        ({"cores": [0, 0]}, "CPU 0 twice"),
        ({"workload": "opperation"}, "network, operation, rejection"),
        ({"parameters": []}, "must be an object"),
        ({"parameters": {"keys": [1]}}, "'keys' must be a number"),
    ],
)
def test_a_bad_job_names_its_fault(run, write_job, changes, cause):
    assert_fails(run("measure", write_job(**changes)), cause)


def test_bad_arguments_name_their_fault(run):
    assert_fails(run(), "needs one of these commands: describe, prove")
    assert_fails(run("prove", "--module", "x"), "--algorithm is required")
    assert "--algorithm" in run("prove", "--help").stdout


@pytest.mark.parametrize(("line", "cause"), [("00 00", "expected a public key"), ("0x - -", "'x' is not")])
def test_check_signed_judges_each_line(run, fake, line, cause):
    command = ["check-signed", "--module", fake, "--algorithm", "accepts-everything"]
    lines = f"{'00' * 32} - ab\n00 - ab\n{'00' * 32} cd abab\n"
    assert run(*command, given=lines).stdout.split() == ["ok", "wrong-key-length", "no-message"]
    assert_fails(run(*command, given=lines + line), f"line 4 of the input: {cause}")
