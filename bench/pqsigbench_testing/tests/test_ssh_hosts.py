import json
import subprocess
from pathlib import Path

import psutil
import pytest

from pqsigbench import agent
from pqsigbench_testing import arm_root
from pqsigbench_testing.hosts import load_inventory, ssh_host, write_inventory

pytestmark = pytest.mark.slow


def test_a_cut_connection_leaves_orphans_that_end_with_the_host(tmp_path):
    with ssh_host(tmp_path) as host:
        ssh = load_inventory(write_inventory(tmp_path / "hosts.yml", {"a": host.variables}))[0].ssh_command
        with subprocess.Popen([*ssh, "echo $$; exec sleep 600"], stdout=subprocess.PIPE) as session:
            orphan = psutil.Process(int(session.stdout.readline()))
            host.cut_connections()
            assert session.wait(timeout=60) == 255
        assert host.processes() == [orphan]
        assert subprocess.check_output([*ssh, "echo $HOME"], text=True).strip() == str(host.home)
    assert not orphan.is_running() or orphan.status() == psutil.STATUS_ZOMBIE


def test_the_agent_sees_through_the_emulator_also_without_namespaces(tmp_path):
    (tmp_path / "agent").mkdir()
    for file in Path(agent.__file__).parent.glob("*.py"):
        (tmp_path / "agent" / file.name).write_bytes(file.read_bytes())
    script = (
        "import json; from agent import machine; print(json.dumps([machine.describe(), machine.tools()]))"
    )
    enter = arm_root.ways_to_enter(arm_root.arm_root(), tmp_path)["proot"]
    described, tools = json.loads(subprocess.check_output([*enter, "/usr/bin/python3", "-c", script]))
    assert (described["architecture"], described["emulated"]) == ("aarch64", True)
    assert "asimd" in described["cpu_features"]
    assert "avx2" not in described["cpu_features"]
    assert "hyperfine" in tools


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)])
def test_a_machine_without_the_means_skips_with_the_reason_but_never_in_ci(
    tmp_path, monkeypatch, ci, outcome
):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(
        (pytest.skip.Exception, pytest.fail.Exception), match="proot is not installed"
    ) as raised:
        arm_root.command_to_enter(tmp_path, tmp_path)
    assert raised.type is outcome


def test_the_emulator_is_never_registered_for_the_whole_machine(tmp_path):
    # With nothing but a grep that reports the machine's own namespace, the script could not mount anyway.
    (tmp_path / "grep").symlink_to("/bin/true")
    script = Path(arm_root.__file__).with_name("enter_root.sh")
    command = ["/bin/sh", script, tmp_path, tmp_path]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (done.returncode, "user namespace of its own" in done.stderr) == (1, True)
