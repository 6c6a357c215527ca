"""What the host is and which tools it has, without its address or its user's name."""

from __future__ import annotations

import hashlib
import os
import platform
import re
import resource
import shutil
from pathlib import Path
from typing import Any

from . import cgroups, processor, system, topology, virtualisation
from .system import ROOT

_TOOLS = ("cc", "c++", "cmake", "ninja", "hyperfine", "cargo", "rustc", "go")


def describe(root: Path = ROOT) -> dict[str, Any]:
    """The raw format's `Machine`."""
    facts = _macos_facts() if system.is_macos() else _linux_facts(root)
    architecture, model = processor.architecture(), processor.model(root)
    found = virtualisation.find(root)
    # In whole GiB, because a new kernel reserves a little more or less for itself.
    identity = (architecture, model, facts["logical_cpus"], round(facts["memory_bytes"] / 2**30))
    return {
        "hardware_id": hashlib.sha256(repr(identity).encode()).hexdigest()[:16],
        "architecture": architecture,
        "cpu_model": model,
        "cpu_features": processor.features(root),
        "kernel": f"{platform.system()} {platform.release()}",
        "hypervisor": found.hypervisor,
        "virtualisation_unknown": found.virtual is None,
        "emulated": processor.is_emulated(root),
        **facts,
    }


def boot_id(root: Path = ROOT) -> str:
    """The same for every name, container and emulator on one running machine."""
    if system.is_macos():
        found = system.sysctl().get("kern.bootsessionuuid")
    else:
        found = system.read(root / "proc/sys/kernel/random/boot_id")
    if not found:
        raise OSError("the host has no boot id, so it cannot be told from other hosts. Mount /proc there")
    return found


def search_path(root: Path = ROOT) -> str:
    """PATH, with the folders of rustup, versioned Rust packages, Homebrew and Go, which SSH commands lack."""
    preferred = [Path.home() / ".cargo/bin", *sorted(root.glob("usr/lib/rust-1.*/bin"), reverse=True)]
    fallback = [root / "opt/homebrew/bin", root / "usr/local/bin", root / "usr/local/go/bin"]
    folders = [*map(str, preferred), *os.get_exec_path(), *map(str, fallback)]
    return os.pathsep.join(folder for folder in dict.fromkeys(folders) if os.access(folder, os.X_OK))


def tools(root: Path = ROOT) -> dict[str, str]:
    """The version of each build tool that runs. A rustup without a toolchain does not."""
    return {tool: version for tool in _TOOLS if (version := version_of(tool, root))}


def version_of(tool: str, root: Path = ROOT) -> str:
    program = shutil.which(tool, path=search_path(root))
    printed = system.output_of(program, version_option(tool)) if program else None
    version = re.search(r"\d+\.\d+(\.\d+)?", printed or "")
    return version[0] if version else ""


def version_option(tool: str) -> str:
    return "version" if tool == "go" else "--version"


def memory_limits(root: Path = ROOT) -> dict[str, str]:
    """What bounds a process's memory, beside the memory that the machine has."""
    limits = {
        name: resource.getrlimit(getattr(resource, f"RLIMIT_{name}"))[0] for name in ("AS", "DATA", "STACK")
    }
    swap = system.fields(system.read(root / "proc/meminfo")).get("SwapTotal", "")
    found = {**limits, "cgroup": cgroups.memory_limit(root) or -1, "swap": swap}
    return {f"memory.{name.lower()}": str(value) for name, value in found.items()}


def _linux_facts(root: Path) -> dict[str, Any]:
    cpus = topology.online_cpus(root)
    memory = system.fields(system.read(root / "proc/meminfo")).get("MemTotal", "0 kB")
    release = system.read(root / "etc/os-release") or system.read(root / "usr/lib/os-release")
    return {
        "logical_cpus": len(cpus),
        "physical_cores": len({min(topology.siblings(cpu, root)) for cpu in cpus}),
        "memory_bytes": int(memory.split()[0]) * 1024,
        "operating_system": system.fields(release, "=").get("PRETTY_NAME", "Linux"),
    }


def _macos_facts() -> dict[str, Any]:
    sysctl = system.sysctl()
    return {
        "logical_cpus": int(sysctl["hw.logicalcpu"]),
        "physical_cores": int(sysctl["hw.physicalcpu"]),
        "memory_bytes": int(sysctl["hw.memsize"]),
        "operating_system": f"macOS {sysctl.get('kern.osproductversion', '')}".strip(),
    }
