"""Runs on a host: finds the missing tools and plans their installation. It changes nothing."""

from __future__ import annotations

import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

_INCLUDE = ("/usr/include", "/usr/local/include", "/opt/homebrew/include")
_MANAGERS = {"apt": "apt-get", "dnf": "dnf", "brew": "brew"}
_INSTALL = {
    # --no-remove: a tool of ours never displaces one of the owner's.
    "apt": ["apt-get", "install", "-y", "--no-install-recommends", "--no-remove"],
    "dnf": ["dnf", "install", "-y", "--setopt=install_weak_deps=False"],
    "brew": ["brew", "install"],
}
_WAIT_FOR_APT = ["-o", "DPkg::Lock::Timeout=600"]


class ObstacleError(Exception):
    """Why the missing tools cannot be installed, and what to do."""


def missing_tools(catalogue: list[dict[str, Any]], purposes: list[str]) -> list[dict[str, Any]]:
    return [tool for tool in catalogue if set(tool["purposes"]) & set(purposes) and not _is_present(tool)]


def plan(missing: list[dict[str, Any]], may_become: bool) -> dict[str, Any]:
    """The package manager's commands, and whether they need `become`. Optional tools are no obstacle."""
    manager = next((name for name, program in _MANAGERS.items() if _which(program)), "")
    required = [tool for tool in missing if not tool.get("optional")]
    if unpackaged := [tool for tool in required if not _packages([tool], manager)]:
        raise ObstacleError(f"It lacks {names(unpackaged)}. No package is known there: install by hand.")
    everything = _packages(missing, manager)
    become = bool(everything) and manager != "brew" and os.geteuid() != 0
    if become and not may_become and (refusal := _refusal_of_sudo()):
        if required:
            cause = f"It lacks {names(missing)}, and installing needs root ({refusal})."
            raise ObstacleError(f"{cause} Run there: {_one_line(everything, manager)}")
        missing = []
    needed = _packages(required, manager)
    # Each by itself, so that a package which the system does not offer costs no other.
    wanted = ([each for each in _packages([tool], manager) if each not in needed] for tool in missing)
    steps = [_install(each, manager, required=each is needed) for each in (needed, *wanted) if each]
    if steps and manager == "apt":
        # One broken repository fails the update, though the others serve.
        steps.insert(0, {"argv": ["apt-get", "update"], "required": False, "installs": False})
        if flock := _which("flock"):
            # Several hosts may be one machine, and `apt-get update` does not wait for another.
            steps = [step | {"argv": [flock, "/var/lib/apt", *step["argv"]]} for step in steps]
    return {"steps": steps, "become": become, "original_sudo": _original_sudo() if become else None}


def names(tools: list[dict[str, Any]]) -> str:
    return ", ".join(tool["name"] for tool in tools)


def search_path() -> str:
    """The same folders as the agent searches."""
    preferred = [Path.home() / ".cargo/bin", *sorted(Path("/usr/lib").glob("rust-1.*/bin"), reverse=True)]
    folders = [
        *map(str, preferred),
        *os.get_exec_path(),
        "/opt/homebrew/bin",
        "/usr/local/bin",
        "/usr/local/go/bin",
    ]
    return os.pathsep.join(folder for folder in dict.fromkeys(folders) if os.access(folder, os.X_OK))


def _refusal_of_sudo() -> str:
    if (sudo := _which("sudo")) is None:
        return "there is no sudo"
    done = subprocess.run([sudo, "-n", "true"], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    return " ".join(done.stderr.decode(errors="replace").split()) or "sudo refuses" if done.returncode else ""


def _original_sudo() -> str | None:
    """Ansible waits in vain for the prompt of sudo-rs. Ubuntu keeps the original beside it."""
    return _which("sudo.ws") if "sudo-rs" in (_output("sudo", "--version") or "") else None


def _is_present(tool: dict[str, Any]) -> bool:
    commands, tex = tool.get("commands", []), tool.get("tex", [])
    return (
        all(_which(command) for command in commands)
        and all(_has_header(header) for header in tool.get("headers", []))
        and all(any(Path("/").glob(pattern.lstrip("/"))) for pattern in tool.get("files", []))
        and (not tex or len((_output("kpsewhich", *tex) or "").splitlines()) == len(tex))
        and (
            "at_least" not in tool
            or _version(_output(commands[-1], tool.get("asked_with", "--version")))
            >= _version(tool["at_least"])
        )
    )


def _has_header(header: str) -> bool:
    """Also where a user without root, or a cluster's environment module, has put it."""
    own = [
        f"{prefix}/include" for prefix in os.environ.get("CMAKE_PREFIX_PATH", "").split(os.pathsep) if prefix
    ]
    folders = [*_INCLUDE, f"/usr/include/{platform.machine()}-linux-gnu", *own]
    return any(Path(folder, header).is_file() for folder in folders)


def _version(text: str | None) -> tuple[int, ...]:
    found = re.search(r"(\d+)\.(\d+)", text or "")
    return tuple(map(int, found.groups())) if found else ()


def _which(command: str) -> str | None:
    return shutil.which(command, path=search_path())


def _output(command: str, *arguments: str) -> str | None:
    program = _which(command)
    if program is None:
        return None
    done = subprocess.run([program, *arguments], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    return done.stdout.decode(errors="replace") if done.returncode == 0 else None


def release(file: Path = Path("/etc/os-release")) -> str:
    """Such as `debian-12`."""
    text = file.read_text(encoding="utf-8") if file.exists() else ""
    fields = dict(re.findall(r'^(\w+)="?([^"\n]*)', text, re.MULTILINE))
    return f"{fields.get('ID')}-{fields.get('VERSION_ID')}".replace("raspbian", "debian")


def _packages(tools: list[dict[str, Any]], manager: str) -> list[str]:
    lists = (tool["packages"].get(release(), tool["packages"].get(manager, [])) for tool in tools)
    return list(dict.fromkeys(package for packages in lists for package in packages))


def _install(packages: list[str], manager: str, required: bool) -> dict[str, Any]:
    program, *options = _INSTALL[manager]
    argv = [_which(program), *options, *(_WAIT_FOR_APT if manager == "apt" else []), *packages]
    return {"argv": argv, "required": required, "installs": True}


def _one_line(packages: list[str], manager: str) -> str:
    sudo = "sudo " if _which("sudo") else ""
    update = f"{sudo}apt-get update; " if manager == "apt" else ""
    return update + sudo + shlex.join([*_INSTALL[manager], *packages])


def main(catalogue: list[dict[str, Any]], purposes: list[str], may_become: bool, installed: bool) -> None:
    missing = missing_tools(catalogue, purposes)
    if installed and (required := [tool for tool in missing if not tool.get("optional")]):
        sys.exit(f"It still lacks {names(required)}, though the packages are installed.")
    try:
        print(json.dumps({"architecture": platform.machine(), **plan(missing, may_become)}))
    except ObstacleError as obstacle:
        sys.exit(str(obstacle))


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
