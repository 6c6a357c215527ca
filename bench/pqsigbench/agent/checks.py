"""The host's condition before and after its rounds: one small check for each hazard."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from . import cgroups, processor, settings, system, topology, virtualisation
from .processes import HostError
from .system import CPUS, ROOT

# The kernel counts in hundredths of a second, so a shorter look would be all rounding.
GLANCE_SECONDS = 0.5
MAX_BUSY_CPUS = 0.25
MAX_STEAL_FRACTION = 0.025
_LIFT_THE_QUOTA = "Lift the quota, or give it whole CPUs instead (--cpuset-cpus in Docker)."
_TUNE = "Set pqsigbench_tune: true for this host; tuning needs root or sudo without a password."


def snapshot(root: Path = ROOT) -> dict[str, int]:
    """CPU time so far, summed over all CPUs. Empty where the system does not tell."""
    ticks = [int(each) for each in (system.read(root / "proc/stat") or "").partition("\n")[0].split()[1:9]]
    if len(ticks) < 8:
        return {}
    user, nice, kernel, _idle, _waiting, interrupts, deferred, steal = ticks
    busy = user + nice + kernel + interrupts + deferred
    return {"total": sum(ticks), "busy": busy, "steal": steal, "throttled": cgroups.throttled_periods(root)}


def check(cores: list[int], since: dict[str, int] | None, root: Path = ROOT) -> dict[str, Any]:
    """The raw format's `HostCheck`. Steal time and throttling count from `since`, or else over a glance.

    The load is the number of CPUs that are busy during the glance, since the load average would still
    show this run's own builds and measurements.
    """
    start = snapshot(root)
    if start:
        time.sleep(GLANCE_SECONDS)
    end = snapshot(root)
    busy = _share("busy", start, end)
    state = {
        **settings_of(cores, root),
        "load": _macos_load() if busy is None else round(busy * len(topology.online_cpus(root)), 2),
        "steal_fraction": _share("steal", since or start, end),
        "throttled_periods": end["throttled"] - (since or start)["throttled"] if start and end else None,
    }
    found = [*_state_warnings(state), *_quota_warnings(state, root), *_machine_warnings(state, cores, root)]
    return {**state, "warnings": [{"code": code, "message": text, "fix": fix} for code, text, fix in found]}


def settings_of(cores: list[int], root: Path = ROOT) -> dict[str, Any]:
    return {
        "governor": _governor(cores, root),
        "turbo": _turbo(cores, root),
        "smt": _smt(root),
        "cpu_quota": cgroups.cpu_quota(root),
    }


def require_a_whole_cpu(root: Path = ROOT) -> None:
    if (quota := cgroups.cpu_quota(root) or 1) < 1:
        raise HostError(f"a quota of {quota:.3g} CPUs would make every time too long. {_LIFT_THE_QUOTA}")


def _share(kind: str, start: dict[str, int], end: dict[str, int]) -> float | None:
    if not start or not end or end["total"] <= start["total"]:
        return None
    return max(0, end[kind] - start[kind]) / (end["total"] - start["total"])


def _macos_load() -> float | None:
    shares = system.output_of("/bin/ps", "-A", "-o", "%cpu=") if system.is_macos() else None
    return round(sum(map(float, shares.replace(",", ".").split())) / 100, 2) if shares else None


def _governor(cores: list[int], root: Path) -> str | None:
    names = {system.read(switch.file) for switch in settings.governors(cores, root)}
    return ", ".join(sorted(filter(None, names))) or None


def _turbo(cores: list[int], root: Path) -> bool | None:
    switches = settings.turbo(cores, root)
    return any(system.read(each.file) != each.steady for each in switches) if switches else None


def _smt(root: Path) -> bool | None:
    if system.is_macos():
        sysctl = system.sysctl()
        return sysctl["hw.logicalcpu"] != sysctl["hw.physicalcpu"]
    active = system.read_number(root / CPUS / "smt/active")
    return None if active is None else bool(active)


def _state_warnings(state: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    if state["governor"] not in (None, "performance"):
        yield "governor", f"The governor is {state['governor']}, so the clock follows the load.", _TUNE
    if state["turbo"]:
        yield "turbo", "Turbo is on, so the clock follows heat and the number of busy cores.", _TUNE
    if state["smt"]:
        yield (
            "smt",
            "SMT is on, so another thread may share a measured core.",
            f"Write 'off' to /{CPUS}/smt/control, or leave the machine otherwise idle.",
        )
    if (state["load"] or 0) > MAX_BUSY_CPUS:
        yield "load", f"Other work kept {state['load']:.1f} CPUs busy.", "Stop it, and repeat the run."
    if (state["steal_fraction"] or 0) > MAX_STEAL_FRACTION:
        yield (
            "steal",
            f"The hypervisor withheld {state['steal_fraction']:.1%} of the CPU time.",
            "Use an instance with dedicated cores, or bare metal.",
        )


def _quota_warnings(state: dict[str, Any], root: Path) -> Iterator[tuple[str, str, str]]:
    quota = state["cpu_quota"]
    fix = _LIFT_THE_QUOTA
    if quota and quota < 1:
        yield "quota", f"A quota of {quota:.3g} CPUs stops even one thread, so times are too long.", fix
    elif quota and quota < len(topology.online_cpus(root)):
        yield "quota", f"A quota of {quota:.3g} CPUs applies, so no cell has more threads than that.", fix
    if state["throttled_periods"]:
        yield (
            "throttled",
            f"The CPU quota ran out and stopped the work {state['throttled_periods']:,} times.",
            fix,
        )


def _machine_warnings(state: dict[str, Any], cores: list[int], root: Path) -> Iterator[tuple[str, str, str]]:
    if processor.is_emulated(root):
        yield "emulation", "The processor is emulated, so its timings are no measurement.", "Use a real one."
    virtual = virtualisation.find(root).virtual
    if state["turbo"] is None and not virtual and not system.is_macos():
        yield (
            "turbo-unknown",
            "Whether turbo is on is unknown: the kernel offers no switch, so tuning cannot turn it off.",
            "If the processor has turbo, switch it off in the firmware. AMD's needs Linux 6.11 for a switch.",
        )
    if virtual is None:
        yield (
            "virtualisation-unknown",
            "Whether the host is a virtual machine is unknown.",
            "If you know, say so in its pqsigbench_description.",
        )
    if virtual:
        yield (
            "virtualisation",
            "The host is a virtual machine: it cannot see its neighbours or control its clock.",
            "Use bare metal for figures that you publish.",
        )
    kinds = topology.kinds(root)
    if len({kinds.get(cpu, 0) for cpu in cores}) > 1:
        yield (
            "mixed-cores",
            "The cores are of different kinds, so results with many threads include slower ones.",
            "List cores of one kind in pqsigbench_cores.",
        )
    if system.is_macos():
        yield (
            "unpinned",
            "macOS cannot pin a process, and may move it to an efficiency core.",
            "Keep the machine idle, on mains power and out of Low Power Mode.",
        )
    if os.geteuid() != 0 and (system.read_number(settings.counter_access(root).file) or 0) > 2:
        yield "counter-access", "The kernel denies this user the cycle counter.", _TUNE
