"""A real Slurm of two nodes, through Snakemake's own executor."""

import os
import re
import signal

import pytest

from pqsigbench import local
from pqsigbench_testing.hosts import ssh_host
from pqsigbench_testing.project import (
    LOCAL,
    PQSIGBENCH_RUN,
    WITHOUT_REPORT,
    Project,
    sharing_builds,
    wait_until,
)
from pqsigbench_testing.slurm import DEFAULT_MEMORY_MB, PARTITION, slurm_cluster

pytestmark = pytest.mark.slow

ROUNDS = 12
# The executor waits ten seconds longer each time that it finds no job finished, and has no option for it.
POLL_EVERY_SECOND = """
import asyncio
sleep = asyncio.sleep
asyncio.sleep = lambda seconds, *rest: sleep(min(seconds, 1), *rest)
"""


@pytest.fixture
def cluster(tmp_path):
    # The cluster has no network to fetch from.
    local.build_harness()
    local.build_module("libsecp256k1")
    with slurm_cluster(tmp_path / "cluster") as cluster:
        yield cluster


@pytest.fixture
def project(cluster, tmp_path):
    project = Project(tmp_path / "my $tudy")
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text(POLL_EVERY_SECOND)
    search_path = os.pathsep.join(filter(None, [str(tmp_path / "site"), os.environ.get("PYTHONPATH")]))
    project.command = [*cluster.enter, "env", f"PYTHONPATH={search_path}", *PQSIGBENCH_RUN]
    return project


def kind(constraint):
    return {"pqsigbench_slurm": {"partition": PARTITION, "constraint": constraint}}


def measure_log(project, host):
    log = project.results.work / "logs" / host / "measure.log"
    return log.read_text() if log.exists() else ""


def test_each_host_runs_on_its_own_kind_of_node_beside_local_and_ssh_hosts(cluster, project, tmp_path):
    with ssh_host(tmp_path / "host", inside=cluster.enter) as remote:
        launched = LOCAL | {"pqsigbench_command_prefix": ["srun", "--exclusive", "--constraint=kind-b"]}
        on_slurm = {"a": kind("kind-a"), "b": kind("kind-b"), "nowhere": kind("no-such-kind")}
        project.set_hosts(on_slurm | {"here": LOCAL, "ssh": sharing_builds(remote), "srun": launched})
        output = project.run(succeeds=False)

    ran_on = {
        host: re.findall(r"cells on (\w+)", measure_log(project, host)) for host in ("a", "b", "here", "srun")
    }
    assert ran_on == {"a": ["alpha"], "b": ["beta"], "here": ["controller"], "srun": ["beta"]}
    assert {row["host"] for row in project.table("operations")} == {"a", "b", "here", "ssh", "srun"}
    assert list(project.failed_hosts()) == ["nowhere"]
    assert re.search("nowhere: Slurm refused its job.* Invalid feature specification", output)
    assert "nowhere" in project.report_text()

    jobs = cluster.run("squeue", "--noheader", "--states=all", "--format=%k %N %h").splitlines()
    ours = {tuple(job.removeprefix("rule_").split()) for job in jobs if job.startswith("rule_")}
    for host, node in (("a", "alpha"), ("b", "beta")):
        assert (f"measure_on_slurm_wildcards_{host}", node, "NO") in ours
        assert (f"build_on_slurm_wildcards_{host}_libsecp256k1", node, "OK") in ours


def test_a_cancelled_job_resumes_on_the_same_node_and_starts_again_on_another(cluster, project):
    window = {"samples": ROUNDS, "warmup": 0, "window_ms": 700, "threads": [1]}
    project.set_campaign(rounds=ROUNDS, sweeps={"schemes": ["ecdsa-secp256k1"], "throughput": window})
    project.set_hosts({"stays": kind("kind-b"), "moves": kind("either")})
    cluster.drain("beta")

    def interrupt(host, how):
        controller = project.start(*WITHOUT_REPORT, hosts=host)
        wait_until(
            lambda: project.staged_rounds(host) > 1 or controller.poll() is not None, "rounds have run"
        )
        how(controller)
        output, _ = controller.communicate()
        wait_until(lambda: not cluster.run("squeue", "--noheader"), "its job has ended", seconds=60)
        assert "Traceback" not in output
        assert not project.runs()
        return output

    assert "Interrupted" in interrupt("moves", lambda controller: os.killpg(controller.pid, signal.SIGINT))
    assert "on alpha" in measure_log(project, "moves")
    cluster.resume("beta")
    cluster.drain("alpha")
    output = interrupt("stays", lambda _: cluster.run("scancel", f"--partition={PARTITION}"))
    assert re.search("stays: Slurm ended its job as CANCELLED.*It said: .*CANCELLED AT", output)
    assert "CANCELLED" in project.failed_hosts()["stays"]
    staged = project.staged_rounds("stays")

    project.run(*WITHOUT_REPORT)

    first_rounds = {
        run.manifest.host: [each.first_round for each in run.manifest.sittings] for run in project.runs()
    }
    assert first_rounds == {"stays": [0, staged], "moves": [0]}
    assert re.search(r"on beta.*starts again", measure_log(project, "moves"), re.S)
    again = project.run(*WITHOUT_REPORT)
    assert (again.count("were not checked"), "Slurm jobs" in again) == (2, False)


def test_a_measurement_gets_the_whole_node_whatever_its_builds_and_a_surrounding_job_have(cluster, project):
    project.set_hosts({"node": {"pqsigbench_slurm": {"constraint": "kind-b", "cpus": 1}}})
    surrounding_job = ["srun", "--constraint=kind-a", "--cpus-per-task=1", "--mem=100"]
    of_the_shell = ["env", "SBATCH_ARRAY_INX=1-2", "SBATCH_MEM_PER_NODE=1T", "SBATCH_GRES=gpu:9"]
    project.command = [
        *cluster.enter,
        *surrounding_job,
        *of_the_shell,
        *project.command[len(cluster.enter) :],
    ]

    output = project.run(*WITHOUT_REPORT)

    (run,) = project.runs()
    assert sorted(run.manifest.sittings[0].cores) == sorted(os.sched_getaffinity(0))
    assert "cells on beta" in measure_log(project, "node")
    assert "No wall time" not in output
    jobs = cluster.run("squeue", "--noheader", "--states=all", "--format=%k %m").splitlines()
    memory = dict(job.split() for job in jobs)
    assert memory["rule_measure_on_slurm_wildcards_node"] == "0"
    assert memory["rule_build_on_slurm_wildcards_node_libsecp256k1"] == f"{DEFAULT_MEMORY_MB}M"
