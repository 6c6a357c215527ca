"""The hosts of a network that spans the inventory. The first holds its runs, and the others are peers."""

import contextlib
import ipaddress
import socket
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pqsigbench.agent.hashing import sha256_of
from pqsigbench.agent.messages import HarnessJob
from pqsigbench.building.blueprint import HARNESS
from pqsigbench.building.builder import Builder, Built, NotBuilt
from pqsigbench.errors import UserError, suggestion
from pqsigbench.hosts.connection import HostFailedError
from pqsigbench.hosts.inventory import Host, Listed
from pqsigbench.measuring.network_checks import VoidError
from pqsigbench.measuring.network_run import Site
from pqsigbench.raw.schema import Cell, Survey

ADDRESS = "address"
_DIGITS_OF_AN_ADDRESS = 3


def hosts_named(names: Sequence[str], listed: Listed) -> dict[str, Host]:
    """By the names in the campaign, which are in lower case."""
    known, found = {name.lower(): host for name, host in listed.items()}, {}
    for name in names:
        if (host := known.get(name)) is None:
            raise UserError(
                f"A network names the host '{name}', which the inventory lacks. {suggestion(name, known)}"
            )
        if isinstance(host, UserError):
            raise host
        if host.slurm is not None:
            raise UserError(
                f"A network names '{name}', which is a kind of Slurm node and has no one address."
            )
        if host.local and not host.node_address:
            raise UserError(
                f"A network names '{name}', so it needs an address. Set its pqsigbench_node_address."
            )
        found[name] = host
    return found


def as_a_node(host: Host, survey: Survey) -> Survey:
    """What tells whether its part in a network is the same. The digest is too short to tell an address."""
    address = sha256_of(_named_address(host))[:_DIGITS_OF_AN_ADDRESS]
    return Survey(conditions=survey.conditions | {ADDRESS: address}, fingerprints=survey.fingerprints)


def listening_address(host: Host, *, all_on_one_machine: bool) -> str:
    name, port = _named_address(host)
    fix = "Name the address at which the other nodes reach it, in pqsigbench_node_address"
    try:
        address = ipaddress.ip_address(socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)[0][4][0])
    except (OSError, ValueError):
        raise VoidError("network", f"the address of {host.name} is not known here. {fix}") from None
    if address.is_unspecified or address.is_multicast or (address.is_loopback and not all_on_one_machine):
        raise VoidError("network", f"the address of {host.name} would not lead another node to it. {fix}")
    return f"[{address}]:{port}" if address.version == 6 else f"{address}:{port}"


def _named_address(host: Host) -> tuple[str, int]:
    return host.node_address or (host.ssh_command[-1].rpartition("@")[2], 0)


@dataclass
class Peer:
    host: Host
    builder: Builder
    builds: Mapping[str, Built | NotBuilt]
    survey: Survey
    takes_its_machine: bool
    """False where another host of the network has, since they are one machine."""
    _cores: list[int] = field(default_factory=list)
    _proved: set[str] = field(default_factory=set)
    _corpus: str = ""

    def site(self, cell: Cell, job: HarnessJob, address: str, timeout_seconds: float, alone: bool) -> Site:
        """`job` is the first host's. Each peer signs the load itself, with the same implementation."""
        harness, module, program = (
            self._path_of(name) for name in (HARNESS, cell.implementation, cell.library)
        )
        agent, (run, _, scheme) = self.builder.agent, job["corpus"].partition("/")
        try:
            if not self._corpus:
                self._cores, self._corpus = (
                    agent.choose_cores(self.host.cores),
                    sha256_of([run, self.host.name])[:16],
                )
                agent.take_machine(harness, timeout_seconds, alone, is_taken=not self.takes_its_machine)
                if self.takes_its_machine:
                    agent.steady(self._cores, self.host.tune)
            if cell.subject not in self._proved:
                proof = agent.ask_harness(["prove", f"--module={module}", f"--algorithm={job['algorithm']}"])
                if "failed" in proof:
                    raise VoidError("network", f"on {self.host.name}, {proof['reason']}", proof["log"])
                self._proved.add(cell.subject)
        except HostFailedError as error:
            raise VoidError("network", f"on {self.host.name}, {error}") from None
        own: HarnessJob = {
            **job,
            "module": module,
            "cores": self._cores,
            "corpus": f"{self._corpus}/{scheme}",
        }
        return Site(self.host.name, agent, program, own, address)

    def leave(self) -> None:
        if self._corpus:
            with contextlib.suppress(HostFailedError):
                self.builder.agent.leave_machine(self._corpus)

    def _path_of(self, name: str | None) -> str:
        build = self.builds.get(name or "")
        if isinstance(build, Built):
            return build.path
        if build and build.unsupported:
            raise VoidError("unsupported", f"on {self.host.name}, {build.reason}")
        raise VoidError("network", f"on {self.host.name}, {name} was not built. Its jobs' logs say why")
