"""After any edit, a study reports what a fresh one with its files would, and has measured nothing twice."""

import os
import random
import shutil

import pytest

from pqsigbench.measuring.currency import bridge_of
from pqsigbench_testing.project import LOCAL, Project
from pqsigbench_testing.toy_study import add_toy, another_c_compiler, edit_toy

pytestmark = pytest.mark.slow

ECDSA, SCHNORR = "ecdsa-secp256k1", "schnorr-secp256k1"
CHOICES = {
    "samples": [6, 9],
    "seed": [1, 2],
    "schemes": [[ECDSA], [ECDSA, SCHNORR]],
    "baseline": [ECDSA, "none"],
    "id": ["toy", "mine"],
    "status": ["candidate", "broken"],
    "description": ["one", "two"],
    "code": [1, 50],
    "comment": ["one", "two"],
    "header": [1, 2],
    "compiler": [False, True],
    "hosts": [["a"], ["a", "b"], ["b"]],
}
SUBJECT = "host scheme implementation scheme_name family status primary added"
COLUMNS = {
    "machines": "host featured description campaign_description baseline measurement",
    "operations": f"{SUBJECT} operation samples rounds scaled_down",
    "sizes": f"{SUBJECT} security_level public_key_bytes signature_bytes_mean",
    "provenance": f"{SUBJECT} source module_sha256 compiler flags checks",
    "ratios": f"{SUBJECT} measure comparison reference_scheme",
    "missing": "host cell stage",
}


def write_files(project, state, header):
    header.write_text(f"#define MORE {state['header']}\n")
    edit_toy(project, rounds=f"{state['code']} + MORE", comment=state["comment"])
    add_toy(project, scheme=state["id"], status=state["status"], flags=[f"-include{header}"])
    project.set_hosts(dict.fromkeys(state["hosts"], LOCAL | {"pqsigbench_description": state["description"]}))
    settings = {key: state[key] for key in ("seed", "schemes", "baseline", "description")}
    project.set_campaign(workloads={"verify": {"samples": state["samples"]}}, **settings)


def report(project, hosts):
    """Without times. A host that has left the inventory stays in a report, as a colleague's does."""
    project.tabulate()
    unlike = [row for row in project.table("warnings") if row["code"] in ("unlike", "outdated")]
    assert not [row for row in unlike if row["host"] in hosts]
    return {
        name: [[row[key] for key in columns.split()] for row in project.table(name) if row["host"] in hosts]
        for name, columns in COLUMNS.items()
    }


def work_done(project):
    """A bridge doubles the baseline on purpose."""
    for manifest in (run.manifest for run in project.runs()):
        for cell in (cell for cell in manifest.cells if cell.id not in bridge_of(manifest)):
            binaries = (manifest.builds[name].sha256 for name in ("harness", cell.implementation))
            algorithm = cell.scheme == SCHNORR
            yield manifest.host, *binaries, algorithm, manifest.seed, cell.samples, cell.control


def edits(seed):
    """Every kind once, in random order, and now and then back to an earlier state."""
    generator = random.Random(seed)
    states = [{key: values[0] for key, values in CHOICES.items()}]
    for key in generator.sample(list(CHOICES), len(CHOICES)):
        others = [value for value in CHOICES[key] if value != states[-1][key]]
        states.append(states[-1] | {key: generator.choice(others)})
        if generator.random() < 1 / 3:
            states.append(generator.choice(states[:-1]))
    return states


@pytest.mark.parametrize("seed", os.environ.get("EDIT_SEEDS", "1").split())
def test_random_edits(tmp_path, monkeypatch, seed):
    study, header = Project(tmp_path / "study"), tmp_path / "params.h"
    paths = [os.environ["PATH"], f"{another_c_compiler(tmp_path / 'bin')}:{os.environ['PATH']}"]
    fresh_reports = {}
    for state in edits(seed):
        monkeypatch.setenv("PATH", paths[state["compiler"]])
        write_files(study, state, header)
        shown = report(study, state["hosts"])
        done = list(work_done(study))
        assert len(done) == len(set(done)), state
        assert not study.plan().pending, state

        if repr(state) not in fresh_reports:
            write_files(fresh := Project(tmp_path / "fresh"), state, header)
            fresh_reports[repr(state)] = report(fresh, state["hosts"])
            shutil.rmtree(fresh.folder)
        assert shown == fresh_reports[repr(state)], state
        assert len(shown["operations"]) == len(state["hosts"]) * (len(state["schemes"]) + 1)
