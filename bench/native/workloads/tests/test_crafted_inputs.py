"""Crafted inputs in the real libraries, judged by counts of instructions and never by time."""

import io
import json
import os
import re
import subprocess

import pytest

from pqsigbench.config.campaign import find_campaign, load_campaign
from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.local import build_harness, build_module
from pqsigbench.measuring.plan import plan, select_schemes
from pqsigbench.paths import configs_dir

CATALOGUE = load_catalogue(configs_dir())
QRL_VERIFY = (
    "xmss_Verifysig(eHashFunction, wots_params*, unsigned char const*, unsigned long, unsigned char*, "
    "unsigned char const*, unsigned char)"
)


class Crafter:
    """Runs the harness on a corpus with one signed message, whose steps are then the valid mean."""

    def __init__(self, folder, scheme, implementation, seed=1, message_bytes=40):
        self.folder = folder
        self.job = {
            "format": 1,
            "module": str(build_module(implementation)),
            "algorithm": CATALOGUE.schemes[scheme].algorithms[implementation],
            "corpus": str(folder),
            "seed": seed,
            "round": 0,
            "first_sample": 0,
            "samples": 1,
            "warmup": 0,
            "cores": sorted(os.sched_getaffinity(0)),
            "workload": "rejection",
            "parameters": {"input": "crafted", "message_bytes": message_bytes, "keys": 1, "messages": 1},
        }
        folder.mkdir(exist_ok=True)

    def run(self, command, tries):
        path = self.folder / "job.json"
        path.write_text(json.dumps(self.job | {"parameters": self.job["parameters"] | {"tries": tries}}))
        return subprocess.run([build_harness(), command, path], capture_output=True, text=True, check=False)

    def facts(self, tries):
        for command in ("prepare", "measure"):
            done = self.run(command, tries)
            assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["facts"]

    def stored(self, name, skipped=0):
        """A corpus file's key, message and signature."""
        (path,) = self.folder.glob(f"seed{self.job['seed']}-{name}-*keys")
        file = io.BytesIO(path.read_bytes()[skipped:])
        return [file.read(int.from_bytes(file.read(8), "little")) for _ in range(3)]

    def instructions(self, function, inputs):
        """The library's verdict on each input, and how many instructions its `function` spent on it."""
        lines = [f"{key.hex()} {text.hex()} {(signature + text).hex()}\n" for key, text, signature in inputs]
        counting = [f"--toggle-collect={function}", f"--dump-after={function}", "--callgrind-out-file=calls"]
        scheme = ["--module", self.job["module"], "--algorithm", self.job["algorithm"]]
        command = ["valgrind", "--tool=callgrind", *counting, build_harness(), "check-signed", *scheme]
        verdicts = subprocess.check_output(command, input="".join(lines), text=True, cwd=self.folder).split()
        dumps = [path.read_text() for path in sorted(self.folder.glob("calls.*"))]
        return verdicts, [int(re.search(r"^totals: (\d+)", dump, re.MULTILINE)[1]) for dump in dumps]


@pytest.mark.slow
# Code that follows one chain at a time, so that each step costs the same.
@pytest.mark.parametrize(
    ("scheme", "implementation", "function", "most"),
    [
        ("slh-dsa-sha2-128f", "slh-dsa", "slh_dsa_verify", 22 * 510),
        ("slh-dsa-sha2-128s", "slh-dsa", "slh_dsa_verify", 7 * 510),
        ("sphincs-sha2-128f", "liboqs-portable", "OQS_SIG_verify", 22 * 510),
        ("sphincs-sha2-128s", "liboqs-portable", "OQS_SIG_verify", 7 * 510),
        ("xmss-sha2-10-256", "liboqs", "OQS_SIG_STFL_verify", 990),
        ("xmss-qrl-h4", "qrllib", QRL_VERIFY, 990),
    ],
)
def test_the_library_takes_the_steps_that_are_reported(tmp_path, scheme, implementation, function, most):
    crafter = Crafter(tmp_path, scheme, implementation)
    brief, long = crafter.facts(tries=10), crafter.facts(tries=20_000)
    valid = crafter.stored("signed", skipped=8)
    # The first call also binds symbols.
    inputs = [valid, valid, crafter.stored("crafted-10tries"), crafter.stored("crafted-20000tries")]
    verdicts, (_, usual, *crafted) = crafter.instructions(function, inputs)

    assert verdicts == ["ok", "ok", "rejected", "rejected"]
    assert 0.6 * most < long["chain_steps"] < long["max_chain_steps"] == most
    each_step = (crafted[1] - usual) / (long["chain_steps"] - long["valid_chain_steps"])
    assert 0.7 < each_step * long["valid_chain_steps"] / usual < 1
    # Two counts of steps differ by a multiple of 15.
    assert (crafted[0] - usual) / each_step == pytest.approx(
        brief["chain_steps"] - brief["valid_chain_steps"], abs=7
    )


def test_the_seed_decides_the_input(tmp_path):
    def crafted(folder, seed):
        crafter = Crafter(tmp_path / folder, "slh-dsa-sha2-128f", "slh-dsa", seed)
        crafter.facts(tries=10)
        return crafter.stored("crafted")

    assert crafted("first", seed=1) == crafted("again", seed=1) != crafted("other", seed=2)


def test_measuring_never_searches(tmp_path):
    crafter = Crafter(tmp_path, "xmss-qrl-h4", "qrllib")
    crafter.facts(tries=10)
    assert "run `prepare` on this job first" in crafter.run("measure", tries=11).stderr


def test_the_input_is_invalid_even_where_the_search_finds_the_signed_message(tmp_path):
    crafter = Crafter(tmp_path, "xmss-qrl-h4", "qrllib", seed=36, message_bytes=1)
    crafter.facts(tries=1)
    assert crafter.stored("crafted")[1] == crafter.stored("signed", skipped=8)[1]


@pytest.mark.parametrize(("tries", "families"), [(5, {"SLH-DSA", "SPHINCS+", "XMSS"}), (0, set())])
def test_a_campaign_crafts_for_each_hash_based_scheme(tries, families):
    full = load_campaign(find_campaign("full", configs_dir()), list(CATALOGUE.schemes))
    rejection = full.workloads.rejection.model_copy(update={"crafting_tries": tries})
    full = full.model_copy(update={"workloads": full.workloads.model_copy(update={"rejection": rejection})})
    full = select_schemes(full, CATALOGUE)
    cells = [cell for cell in plan(full, CATALOGUE, cores=2) if cell.parameters.get("input") == "crafted"]
    assert [(cell.scheme, cell.parameters["tries"]) for cell in cells] == [
        (scheme, tries) for scheme in full.schemes if CATALOGUE.schemes[scheme].family in families
    ]
    assert len(cells) == 2 * len(families)
