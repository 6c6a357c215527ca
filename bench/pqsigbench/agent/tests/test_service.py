"""The agent's requests in this process, with a script in the harness's place."""

import contextlib
import functools
import itertools
import os
import sys
import time

import pytest

from pqsigbench.agent import cgroups, checks, service, tuning
from pqsigbench.agent.processes import HostError
from pqsigbench.agent.workspace import Workspace
from pqsigbench_testing.fake_system import fake_system

PARANOID = "proc/sys/kernel/perf_event_paranoid"
HARNESS = """#!{python} -IS
import os
print('{{"cpus": %s, "paranoid": %s}}' % (list(os.sched_getaffinity(0)), open({file!r}).read()))
"""
JOB = {"workload": "operation", "corpus": "corpus"}
HOUR_NS = 3600 * 10**9


@pytest.fixture
def agent(tmp_path, monkeypatch):
    root = fake_system(tmp_path / "root", {PARANOID: "4"})
    monkeypatch.setattr(tuning, "tuned", functools.partial(tuning.tuned, root=root))
    monkeypatch.setattr(service, "MACHINE_LOCK", tmp_path / "lock")
    monkeypatch.setattr(checks, "GLANCE_SECONDS", 0)
    harness = tmp_path / "harness"
    harness.write_text(HARNESS.format(python=sys.executable, file=str(root / PARANOID)))
    harness.chmod(0o755)
    with contextlib.ExitStack() as cleanup:
        agent = service.Service(Workspace(str(tmp_path / "work")), cleanup, print)
        agent.take_machine(str(harness), 60, alone=False)
        yield agent


@pytest.mark.parametrize(("tune", "paranoid", "tuned"), [(True, 2, ["counter-access"]), (False, 4, [])])
def test_the_counter_is_probed_after_tuning_and_on_the_first_core(agent, tune, paranoid, tuned):
    cores = sorted(os.sched_getaffinity(0), reverse=True)
    assert agent.steady(cores, tune)["result"] == {"cpus": cores[:1], "paranoid": paranoid}
    assert agent.begin_rounds(cores, 0)["tuned"] == tuned


@pytest.mark.parametrize("earlier_rounds_ns", [-HOUR_NS, HOUR_NS])
def test_results_stay_in_order_when_the_hosts_clock_jumps(agent, monkeypatch, earlier_rounds_ns):
    cores, now = sorted(os.sched_getaffinity(0)), time.time_ns()
    agent.steady(cores, False)
    agent.begin_rounds(cores, now + earlier_rounds_ns)
    jumps = itertools.cycle([now - 24 * HOUR_NS, now + 24 * HOUR_NS])
    monkeypatch.setattr(time, "time_ns", lambda: next(jumps))
    agent.run_round([JOB] * 3)
    results = [reply["result"] for reply in agent.last_round()]
    times = [each[key] for each in results for key in ("started_ns", "ended_ns")]
    start = now + max(0, earlier_rounds_ns)
    assert start <= times[0] < times[-1] < start + HOUR_NS
    assert times == sorted(times)


def test_a_quota_below_one_cpu_stops_a_measurement_and_no_trial(agent, monkeypatch):
    monkeypatch.setattr(cgroups, "cpu_quota", lambda _: 0.5)
    agent.take_machine("harness", 60, alone=False)
    with pytest.raises(HostError, match="every time too long"):
        agent.take_machine("harness", 60, alone=True)
