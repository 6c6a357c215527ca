"""Gives a host or the controller the tools that it lacks. On this machine, Ansible starts only if it must."""

from __future__ import annotations

import argparse
import platform
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ruamel.yaml import YAML

from pqsigbench import paths
from pqsigbench.errors import UserError, run_plainly
from pqsigbench.hosts.ssh_failures import ATTEMPTS_WHEN_TURNED_AWAY, TURNED_AWAY

# The other modules of `hosts` are imported late: every `make` runs this one, mostly to find nothing missing.
if TYPE_CHECKING:
    from pqsigbench.hosts.inventory import Host

_ROLE = paths.ANSIBLE / "roles" / "tools"
SURVEY = _ROLE / "files" / "survey_tools.py"
CONTROLLER_PURPOSES = {
    "report": ["report"],
    "run": ["report", "fetch"],
    "test": ["report", "fetch", "measure", "build", "compile", "cross-aarch64", "test"],
}
_CONTROLLER_TIMEOUT_SECONDS = 300


def provision_host(
    inventory: Path,
    host: Host,
    log: Path,
    timeout_seconds: float,
    tell: Callable[[str], object] = bool,
    *,
    networks: bool = False,
) -> str | None:
    """Why the host is not ready, if it is not. The time limit is for each step but the installation."""
    from pqsigbench.hosts.provision_playbook import run_playbook

    purposes = purposes_of(host, networks=networks)
    if host.local and not host.cross_compile and not _survey(purposes)[1]:
        return None
    for attempts_left in reversed(range(ATTEMPTS_WHEN_TURNED_AWAY)):
        try:
            architecture = run_playbook(inventory, host, purposes, log, timeout_seconds, tell)
            break
        except UserError as error:
            if str(error) != TURNED_AWAY or not attempts_left:
                return str(error)
    if host.cross_compile:
        try:
            provision_controller(cross_purposes_of(host, architecture), log)
        except UserError as error:
            return f"The controller cannot build for it. {error}"
    return None


def provision_controller(purposes: list[str], log: Path) -> None:
    from pqsigbench.hosts.inventory import Host
    from pqsigbench.hosts.provision_playbook import run_playbook

    survey, missing = _survey(purposes)
    try:
        if survey["plan"](missing, may_become=False)["steps"]:
            _say(f"Installing {survey['names'](missing)}. The log is {log}")
            here = Host(name="controller", local=True, python=sys.executable)
            run_playbook(None, here, purposes, log, _CONTROLLER_TIMEOUT_SECONDS, _say)
    except (survey["ObstacleError"], UserError) as error:
        raise UserError("This machine is not ready. " + str(error).replace("Run there: ", "Run:\n")) from None


def purposes_of(host: Host, *, networks: bool = False) -> list[str]:
    if host.cross_compile:
        return ["measure"]
    return ["measure", "build", *["compile"] * (not host.compiler), *["network"] * networks]


def cross_purposes_of(host: Host, architecture: str) -> list[str]:
    """What the controller needs, to build for a host that does not."""
    compiler = "compile" if architecture == platform.machine() else f"cross-{architecture}"
    return ["build"] if host.compiler else ["build", compiler]


def tools_catalogue() -> list[dict[str, Any]]:
    return list(YAML(typ="safe").load(_ROLE / "vars" / "main.yml")["tools_catalogue"])


def _say(text: str) -> None:
    print(text, file=sys.stderr)


def _survey(purposes: list[str]) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The functions of the role's own survey, and the tools that it finds missing here."""
    survey = runpy.run_path(str(SURVEY))
    return survey, survey["missing_tools"](tools_catalogue(), purposes)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Installs the tools that this machine lacks.")
    parser.add_argument("--for", dest="task", choices=CONTROLLER_PURPOSES, default="run")
    parser.add_argument("--inventory", type=Path, default=Path("ansible/inventory.yml"))
    options = parser.parse_args(arguments)
    purposes = CONTROLLER_PURPOSES[options.task]
    if not _survey(purposes)[1]:
        return 0
    from pqsigbench.hosts.inventory import usable_hosts

    try:
        # Together with what this machine needs as a host, so that a user without root gets one line to run.
        if options.task == "run" and options.inventory.exists():
            local = (host for host in usable_hosts(options.inventory) if host.local and host.slurm is None)
            purposes = [*purposes, *(purpose for host in local for purpose in purposes_of(host))]
        provision_controller(purposes, paths.cache_dir() / "provision.log")
    except UserError as error:
        _say(str(error))
        # Tables and figures need no TeX.
        return 0 if options.task == "report" else 1
    return 0


if __name__ == "__main__":
    sys.exit(run_plainly(main))
