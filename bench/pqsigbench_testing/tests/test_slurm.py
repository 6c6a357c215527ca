import subprocess
from pathlib import Path

import psutil
import pytest

from pqsigbench_testing import slurm
from pqsigbench_testing.hosts import load_inventory, ssh_host, write_inventory

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with slurm.slurm_cluster(tmp_path_factory.mktemp("slurm") / "Zoë's, here") as cluster:
        yield cluster


def test_a_job_runs_on_the_node_with_its_feature_in_the_callers_folder(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORD", "kept")
    for node, (feature, _) in cluster.nodes.items():
        said = cluster.run("srun", "--exclusive", "-C", feature, "sh", "-c", "hostname; pwd -P; echo $WORD")
        assert said.splitlines() == [node, str(tmp_path), "kept"]


def test_a_drained_node_gets_no_job_until_it_resumes(cluster):
    cluster.drain("alpha")
    assert cluster.run("srun", "-C", "either", "hostname") == "beta"
    cluster.resume("alpha")
    assert cluster.run("srun", "-C", "kind-a", "hostname") == "alpha"


def test_an_ssh_host_can_live_inside(cluster, tmp_path):
    with ssh_host(tmp_path, inside=cluster.enter) as host:
        (loaded,) = load_inventory(write_inventory(tmp_path / "hosts.yml", {"a": host.variables}))
        assert cluster.run(*loaded.ssh_command, "hostname") == "controller"


def test_nothing_outlives_the_cluster(tmp_path):
    before = set(psutil.Process().children(recursive=True))
    with slurm.slurm_cluster(tmp_path):
        started = set(psutil.Process().children(recursive=True)) - before
    assert len(started) > len(slurm.NODES)
    assert not [each for each in started if each.is_running()]


def test_a_machine_without_namespaces_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("CI", "")
    monkeypatch.setenv("PATH", str(tmp_path))
    with (
        pytest.raises(pytest.skip.Exception, match="unshare is not installed"),
        slurm.slurm_cluster(tmp_path),
    ):
        pass


def test_the_cluster_never_starts_in_the_machines_own_namespaces():
    # Only the guard is run.
    script = Path(slurm.__file__).with_name("start_slurm.sh").read_text().partition("PATH=")[0]
    done = subprocess.run(["sh", "-c", script], capture_output=True, text=True)
    assert (done.returncode, "namespaces of its own" in done.stderr) == (1, True)
