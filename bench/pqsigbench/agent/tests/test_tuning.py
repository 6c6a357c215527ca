import os
import signal
import subprocess
import sys

import pytest

from pqsigbench.agent import tuning
from pqsigbench.agent.system import CPUS
from pqsigbench_testing.fake_system import fake_system, per_cpu

FOUND = {
    **per_cpu("cpufreq/scaling_governor", "powersave", "schedutil"),
    f"{CPUS}/intel_pstate/no_turbo": "0",
    "proc/sys/kernel/perf_event_paranoid": "4",
}
UNTUNED = ["powersave", "schedutil", "0", "4"]
TUNED = ["powersave", "performance", "1", "2"]
KILLED_WHILE_TUNED = """
import os, pathlib, signal, sys
from pqsigbench.agent import tuning
root = pathlib.Path(sys.argv[1])
with tuning.tuned([1], root / "state", root):
    os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture
def root(tmp_path):
    return fake_system(tmp_path, FOUND)


def values(root):
    return [(root / name).read_text().strip() for name in FOUND]


def kill_while_tuned(root):
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_TUNED, root]).returncode == -signal.SIGKILL
    assert values(root) == TUNED


def without_root(monkeypatch, root, sudo):
    (root / "sudo").write_text(f"#!/bin/sh\n{sudo}\n")
    (root / "sudo").chmod(0o755)
    monkeypatch.setenv("PATH", f"{root}:{os.environ['PATH']}")
    monkeypatch.setattr(os, "access", lambda *_: False)


def test_tuning_changes_the_chosen_cores_and_puts_all_back(root):
    with tuning.tuned([1], root / "state", root) as names:
        assert (names, values(root)) == (["governor", "turbo", "counter-access"], TUNED)
    assert values(root) == UNTUNED
    assert not list((root / "state").iterdir())


def test_a_failure_puts_all_back(root):
    with pytest.raises(KeyboardInterrupt), tuning.tuned([1], root / "state", root):
        raise KeyboardInterrupt
    assert values(root) == UNTUNED


def test_the_run_after_a_killed_one_puts_back_what_the_first_found(root):
    kill_while_tuned(root)
    with tuning.tuned([1], root / "state", root):
        assert values(root) == TUNED
    assert values(root) == UNTUNED


def test_nothing_is_put_back_after_a_reboot(root):
    kill_while_tuned(root)
    (root / "proc/sys/kernel/random/boot_id").write_text("second-boot")
    tuning.restore(root / "state", root)
    assert values(root) == TUNED
    assert not list((root / "state").iterdir())


def test_a_host_that_is_steady_or_more_open_is_left_alone(tmp_path):
    root = fake_system(tmp_path, {"proc/sys/kernel/perf_event_paranoid": "-1", f"{CPUS}/cpufreq/boost": "0"})
    with tuning.tuned([1], root / "state", root) as names:
        assert names == []


def test_a_user_tunes_through_sudo(root, monkeypatch):
    without_root(monkeypatch, root, 'shift; exec "$@"')
    with tuning.tuned([1], root / "state", root):
        assert values(root) == TUNED
    assert values(root) == UNTUNED


def test_a_refused_setting_is_not_recorded_as_tuned(root, monkeypatch):
    without_root(monkeypatch, root, "echo sudo: a password is required >&2; exit 1")
    told = []
    with tuning.tuned([1], root / "state", root, told.append) as names:
        assert (names, values(root)) == ([], UNTUNED)
    assert told[0] == "tuning cannot set governor: sudo: a password is required"


def test_tuning_that_cannot_be_undone_is_reported_and_remembered(root, monkeypatch):
    kill_while_tuned(root)
    with monkeypatch.context() as patch:
        without_root(patch, root, "exit 1")
        with pytest.raises(OSError, match=r"write 'schedutil' to .*scaling_governor"):
            tuning.restore(root / "state", root)
    tuning.restore(root / "state", root)
    assert values(root) == UNTUNED


@pytest.mark.parametrize(("sudo", "allowed"), [("exit 0", True), ("exit 1", False)])
def test_what_tuning_would_do_can_be_asked_without_doing_it(root, monkeypatch, sudo, allowed):
    without_root(monkeypatch, root, sudo)
    assert tuning.foresee([1], root) == dict.fromkeys(["governor", "turbo", "counter-access"], allowed)
    assert values(root) == UNTUNED
