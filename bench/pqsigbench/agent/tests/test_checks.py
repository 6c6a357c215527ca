import os
import platform
import time

import pytest

from pqsigbench.agent import checks
from pqsigbench.agent.processes import HostError
from pqsigbench.agent.system import CPUS
from pqsigbench.raw.schema import HostCheck
from pqsigbench_testing.fake_system import X86_CPUINFO, cpu_quota, fake_system, per_cpu

GOVERNOR = "cpufreq/scaling_governor"
STEADY = {
    **per_cpu(GOVERNOR, "powersave", "performance", "performance", "performance"),
    f"{CPUS}/cpufreq/boost": "0",
    f"{CPUS}/smt/active": "0",
    "proc/sys/kernel/perf_event_paranoid": "2",
}


def cpu_time(user=0, idle=0, steal=0):
    return {"proc/stat": f"cpu  {user} 0 0 {idle} 0 0 0 {steal} 0 0\ncpu0 1 2 3 4 5 6 7 8 9 9\n"}


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(os, "geteuid", lambda: 1000)

    def check(files, glance=None, since=None):
        later = glance or cpu_time(idle=1200, steal=500)
        monkeypatch.setattr(time, "sleep", lambda _: fake_system(tmp_path, files, later))
        root = fake_system(tmp_path, cpu_time(idle=1000, steal=500), files)
        return HostCheck.model_validate(checks.check([1, 2], since, root))

    return check


def test_a_steady_host_gets_no_warning(check):
    expected = HostCheck(
        governor="performance",
        turbo=False,
        smt=False,
        load=0,
        steal_fraction=0,
        throttled_periods=0,
        warnings=[],
    )
    assert check(STEADY) == expected


def test_what_the_host_does_not_tell_is_null(check):
    expected = HostCheck(governor=None, turbo=None, smt=None, load=None, steal_fraction=None, warnings=[])
    assert check({"proc/stat": ""}).model_copy(update={"warnings": []}) == expected


def test_turbo_without_a_switch_is_unknown_and_warned_of(check):
    found = check({f"{CPUS}/amd_pstate/status": "active", **per_cpu(GOVERNOR, *["performance"] * 4)})
    assert (found.turbo, [each.code for each in found.warnings]) == (None, ["turbo-unknown"])


@pytest.mark.parametrize(
    ("files", "turbo"),
    [
        (per_cpu("cpufreq/boost", 1, 0, 0, 1), False),
        (per_cpu("cpufreq/boost", 0, 0, 1, 0), True),
        ({f"{CPUS}/intel_pstate/no_turbo": "", f"{CPUS}/cpufreq/boost": "1"}, True),
    ],
)
def test_turbo_is_read_from_the_switch_that_governs_the_chosen_cores(check, files, turbo):
    assert check(files).turbo is turbo


def test_an_arm_host_that_may_be_virtual_is_warned_of(check, monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "aarch64")
    found = check(STEADY | {"proc/cpuinfo": "CPU implementer : 0x41\nCPU part : 0xd0c\n"})
    assert [each.code for each in found.warnings] == ["virtualisation-unknown"]


@pytest.mark.parametrize(
    ("files", "quota"),
    [
        (cpu_quota("max"), None),
        (cpu_quota(400000), 4),
        (
            cpu_quota(150000) | {"proc/self/cgroup": "0::/pod/box", "sys/fs/cgroup/pod/box/cpu.max": "9 3"},
            1.5,
        ),
        *(
            (
                {
                    "proc/self/cgroup": "5:cpuset:/\n4:cpu,cpuacct:/docker/unseen\n0::/",
                    "sys/fs/cgroup/cpu/cpu.cfs_quota_us": microseconds,
                    "sys/fs/cgroup/cpu/cpu.cfs_period_us": "50000",
                },
                quota,
            )
            for microseconds, quota in (("25000", 0.5), ("-1", None))
        ),
    ],
)
def test_the_tightest_quota_is_recorded_and_warned_of_if_it_binds(check, files, quota):
    found = check(STEADY | files)
    assert found.cpu_quota == quota
    assert [each.code for each in found.warnings] == (["quota"] if quota in (0.5, 1.5) else [])


def test_no_measurement_starts_on_less_than_one_cpu(tmp_path):
    checks.require_a_whole_cpu(fake_system(tmp_path, cpu_quota(100000)))
    with pytest.raises(HostError, match=r"0\.25 CPUs.*Lift the quota"):
        checks.require_a_whole_cpu(fake_system(tmp_path, cpu_quota(25000)))


def test_throttling_during_the_rounds_is_counted(check, tmp_path):
    since = checks.snapshot(fake_system(tmp_path, cpu_time(steal=500), cpu_quota(400000, nr_throttled=5)))
    found = check(STEADY | cpu_quota(400000, nr_throttled=12), since=since)
    assert (found.throttled_periods, [each.code for each in found.warnings]) == (7, ["throttled"])


@pytest.mark.parametrize(
    ("files", "glance", "code", "words"),
    [
        (per_cpu(GOVERNOR, "performance", "schedutil"), None, "governor", "schedutil"),
        ({f"{CPUS}/cpufreq/boost": "1"}, None, "turbo", "pqsigbench_tune"),
        ({f"{CPUS}/intel_pstate/no_turbo": "0"}, None, "turbo", "pqsigbench_tune"),
        ({f"{CPUS}/smt/active": "1"}, None, "smt", "smt/control"),
        ({}, cpu_time(user=100, idle=1100, steal=500), "load", "2.0 CPUs"),
        ({}, cpu_time(idle=1180, steal=520), "steal", "10.0%"),
        ({"proc/cpuinfo": X86_CPUINFO.replace("bmi2", "hypervisor")}, None, "virtualisation", "bare metal"),
        (cpu_quota(25000), None, "quota", "times are too long"),
        ({"proc/sys/kernel/arch": "aarch64"}, None, "emulation", "no measurement"),
        (per_cpu("cpu_capacity", 400, 400, 1024, 1024), None, "mixed-cores", "pqsigbench_cores"),
        ({"proc/sys/kernel/perf_event_paranoid": "3"}, None, "counter-access", "pqsigbench_tune"),
    ],
)
def test_each_hazard_fires_its_own_warning_with_a_fix(check, files, glance, code, words):
    (warning,) = check(STEADY | files, glance).warnings
    assert warning.code == code
    assert words in f"{warning.message} {warning.fix}"


def test_steal_time_after_a_sitting_covers_all_of_it(check, tmp_path):
    since = checks.snapshot(fake_system(tmp_path, cpu_time(idle=400, steal=300)))
    assert check(STEADY, since=since).steal_fraction == pytest.approx(0.2)
