"""`pqsigbench check` on real local, SSH and Slurm hosts."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from pqsigbench.cli import main
from pqsigbench.fitness import examination
from pqsigbench.fitness.verdict import Verdict
from pqsigbench.hosts import provision
from pqsigbench.hosts.inventory import Host
from pqsigbench.raw.schema import HostCheck, HostWarning
from pqsigbench_testing.hosts import dead_host, ssh_host, write_inventory
from pqsigbench_testing.project import LOCAL, wait_until
from pqsigbench_testing.slurm import PARTITION, slurm_cluster

PQSIGBENCH = str(Path(sys.executable).with_name("pqsigbench"))


def blocks_of(output):
    return dict(re.findall(r"^([\w -]+): (.*(?:\n  .*)*)", output, re.MULTILINE))


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PQSIGBENCH_CACHE", str(tmp_path / "cache"))

    def check(hosts, *arguments):
        write_inventory(tmp_path / "ansible/inventory.yml", hosts)
        return main(["check", *arguments]), blocks_of(capsys.readouterr().out)

    return check


@pytest.mark.slow
def test_every_unfit_host_is_named_at_once_with_its_fix_and_nothing_is_built(check, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "old").mkdir()
    (tmp_path / "old/cmake").write_text("#!/bin/sh\necho cmake version 3.10.2\n")
    (tmp_path / "old/cmake").chmod(0o755)
    with ExitStack() as started:
        remote = started.enter_context(ssh_host(tmp_path / "remote")).variables
        unfit = {
            "dead": (started.enter_context(dead_host()), "Check ansible_host.*ssh said: .*127.0.0.1"),
            "no-python": (remote | {"ansible_python_interpreter": "python0"}, "python0.*Install it there"),
            "folder": (LOCAL | {"pqsigbench_workdir": str(tmp_path / "file")}, "Set pqsigbench_workdir"),
            "cores": (LOCAL | {"pqsigbench_cores": [8000]}, "Choose pqsigbench_cores from"),
            "compiler": (LOCAL | {"pqsigbench_compiler": "gcc-1"}, "gcc-1.*Install it"),
            "cmake": (
                LOCAL | {"pqsigbench_command_prefix": ["env", f"PATH={tmp_path}/old:{os.environ['PATH']}"]},
                "CMake is 3.10.2.*put a newer one",
            ),
            "windows": ({"ansible_connection": "winrm"}, r"inventory.yml:\d+: .*Use ssh or local"),
        }
        status, said = check(
            {"here": LOCAL, "remote": remote} | {name: each[0] for name, each in unfit.items()}
        )

    assert status == 1
    assert [said[name][:3] for name in ("The controller", "here", "remote")] == ["fit"] * 3
    for name, (_, fix) in unfit.items():
        assert re.match(f"NOT FIT.*Problem: .*{fix}", said[name], re.DOTALL), said[name]
    assert said["Fit to measure"] == f"2 of 9 hosts. See to {', '.join(unfit)}."
    assert not [*tmp_path.glob("**/builds/*"), *tmp_path.glob("**/trees/*"), *tmp_path.glob("results")]


@pytest.mark.slow
def test_hosts_that_hang_or_queue_are_given_up_at_the_deadline(check, tmp_path):
    with ssh_host(tmp_path / "hung", hangs=True) as hung:
        queued = LOCAL | {"pqsigbench_command_prefix": ["sh", "-c", "sleep 3600"]}
        status, said = check({"hung": hung.variables, "queued": queued}, "-C", "host_timeout_seconds=3")
    assert status == 1
    # Each host gets what is left of the 3 s when its turn starts.
    assert re.search("did not answer within [123] s", said["hung"])
    assert re.search("`sh` did not start the work within [123] s", said["queued"])


@pytest.mark.parametrize(("purpose", "status", "words"), [("none", 0, "fit"), ("report", 1, "NOT FIT")])
def test_the_status_is_0_only_if_the_chosen_hosts_and_the_controller_are_fit(
    check, monkeypatch, purpose, status, words
):
    absent = {"commands": ["no-such-tool"], "purposes": ["build"]}
    catalogue = [
        absent | {"name": "A", "purposes": [purpose], "packages": {}},
        absent | {"name": "B", "optional": True, "packages": {}},
    ]
    monkeypatch.setattr(provision, "tools_catalogue", lambda: catalogue)
    found, said = check({"here": LOCAL, "other": {"ansible_connection": "winrm"}}, "--hosts", "here")
    assert (found, said["The controller"].partition("\n")[0], "other" in said) == (status, words, False)
    assert "Warning: B is missing or too old" in said["here"]


def test_a_tool_that_the_run_can_install_is_no_obstacle(check, monkeypatch):
    packages = {manager: ["no-such-package"] for manager in ("apt", "dnf", "brew")}
    tool = {"name": "A", "commands": ["no-such-tool"], "purposes": ["measure"], "packages": packages}
    monkeypatch.setattr(provision, "tools_catalogue", lambda: [tool])
    status, said = check({"here": LOCAL | {"ansible_become_password": "sesame"}})
    assert (status, "Note: The run will install A." in said["here"]) == (0, True)


def test_a_slurm_host_needs_sbatch(check, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    status, said = check({"node": {"pqsigbench_slurm": {}}})
    assert (status, "this machine has no sbatch" in said["node"]) == (1, True)


def test_a_refusal_by_srun_is_told_and_not_taken_for_a_busy_cluster(check, tmp_path, monkeypatch):
    refusal = "Unable to allocate resources: Invalid qos specification"
    for name, script in {"sbatch": "true", "srun": f"echo srun: error: {refusal} >&2; exit 1"}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    _, said = check({"node": {"pqsigbench_slurm": {}}})
    assert re.match(f"NOT FIT.*{refusal}", said["node"], re.DOTALL)


def test_a_folder_without_an_inventory_is_told_to_make_one(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["check"]) == 2
    assert "pqsigbench init" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("found", "tune", "line"),
    [
        ({"free_bytes": 10**8}, False, "Problem: Its work folder has only 0.1 GB free"),
        ({"free_bytes": 10**9}, False, "Warning: Its work folder has only 1.0 GB free"),
        (
            {"tunable": {"governor": True, "turbo": False}},
            True,
            "Problem: It cannot be tuned: this user may not set turbo.",
        ),
        ({"tunable": {"turbo": False}, "measuring": True}, False, "Note: Another run is measuring there"),
    ],
)
def test_a_hosts_circumstances_are_weighed(found, tune, line):
    verdict, fine = Verdict("a"), {"free_bytes": 10**11, "tunable": {}, "measuring": False, "unseen": []}
    examination._judge_circumstances(verdict, Host(name="a", tune=tune), fine | found, {})
    (said,) = str(verdict).splitlines()[1:]
    assert said.startswith(f"  {line}")


@pytest.mark.parametrize(
    ("code", "quota", "state"),
    [
        ("emulation", None, "NOT FIT"),
        ("quota", 0.5, "NOT FIT"),
        ("quota", 1.5, "fit, with warnings"),
        ("virtualisation", None, "fit, with warnings"),
        ("governor", None, "fit"),
    ],
)
def test_only_what_makes_every_time_wrong_makes_a_host_unfit(code, quota, state):
    verdict, unknown = Verdict("a"), dict.fromkeys(("governor", "turbo", "smt", "load", "steal_fraction"))
    condition = HostCheck(**unknown, cpu_quota=quota, warnings=[HostWarning(code=code, message="", fix="")])
    examination._judge_condition(verdict, condition, ignored={"governor"})
    assert str(verdict).partition("\n")[0] == f"a: {state}"


@pytest.mark.slow
def test_slurm_nodes_are_checked_on_a_node_of_their_kind(tmp_path):
    study = tmp_path / "study"
    kinds = {"a": "kind-a", "own-disk": "kind-a", "busy": "kind-b", "nowhere": "no-such-kind"}
    hosts = {
        name: {"pqsigbench_slurm": {"partition": PARTITION, "constraint": kinds[name]}} for name in kinds
    }
    hide = f'cd / && mount -t tmpfs none {study} && exec "$@"'
    hosts["own-disk"]["pqsigbench_command_prefix"] = ["unshare", "-rm", "sh", "-c", hide, "sh"]
    write_inventory(study / "ansible/inventory.yml", hosts)
    with slurm_cluster(tmp_path / "cluster") as cluster:
        cluster.run("sbatch", "--exclusive", "--constraint=kind-b", "--output=/dev/null", "--wrap=sleep 600")
        wait_until(lambda: cluster.run("squeue", "--noheader", "--states=running"), "beta is busy", 60)
        of_another_job = ["env", "SLURM_JOB_ID=1", "SBATCH_GRES=gpu:9"]
        command = [*cluster.enter, *of_another_job, PQSIGBENCH, "check", "-C", "host_timeout_seconds=24"]
        done = subprocess.run(command, cwd=study, capture_output=True, text=True)
        ran_on = cluster.run("squeue", "--noheader", "--states=all", "--name=pqsigbench-check", "--format=%N")
        assert not cluster.run("squeue", "--noheader", "--states=pending")

    said = blocks_of(done.stdout)
    assert (done.returncode, ran_on.split()) == (1, ["alpha"] * 2), done.stdout + done.stderr
    assert said["a"].startswith("fit")
    assert "The node does not see the study's folder" in said["own-disk"]
    assert re.match("NOT CHECKED.*no such node is free", said["busy"], re.DOTALL)
    assert re.match("NOT FIT.*Slurm would refuse its jobs: .*feature", said["nowhere"], re.DOTALL)
    assert [each.name for each in study.iterdir()] == ["ansible"]
