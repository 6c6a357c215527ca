"""A host's networks within one of its runs: where their nodes run, and how much time is slowed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from pqsigbench.agent.messages import HarnessReply
from pqsigbench.config.campaign import Campaign
from pqsigbench.hosts.inventory import Host
from pqsigbench.measuring.network_checks import AIMED_BUSY, TooFastError, VoidError, in_halves
from pqsigbench.measuring.network_run import NetworkRun, Site
from pqsigbench.measuring.peers import Peer, listening_address
from pqsigbench.raw.networks import NetworkRecord
from pqsigbench.raw.schema import Cell

_TRIES = 4
# What a Zen 3 core in a virtual machine spends for each packet that a link could carry, how that grows with
# each further peer, and what it spends for each transaction, doubled since that comes in bursts.
_PACKET_SECONDS, _MORE_FOR_A_PEER, _TRANSACTION_SECONDS = 65e-6, 3.5e-6, 45e-6


def first_slowdown(cell: Cell, transaction_bytes: int, cores: int) -> float:
    """A guess that saves a refused run or two. The checks decide."""
    nodes, link = int(cell.parameters["nodes"]), float(cell.parameters["bandwidth_mbit_per_second"]) * 1e6 / 8
    for_a_byte = (
        _PACKET_SECONDS + nodes * _MORE_FOR_A_PEER
    ) / 1500 + _TRANSACTION_SECONDS / transaction_bytes
    return in_halves(nodes * link * for_a_byte / cores / AIMED_BUSY)


@dataclass
class Networks:
    campaign: Campaign
    host: Host
    boot_id: str
    peers: Mapping[str, Peer | str]
    """By name in lower case: each, or why it cannot take part."""
    tell: Callable[[str], None]
    note: Callable[[str], None]
    _slowdowns: dict[str, float] = field(default_factory=dict)

    @property
    def boot_ids(self) -> set[str]:
        """Of the machines that the run holds."""
        peers = (each for each in self.peers.values() if isinstance(each, Peer))
        return {self.boot_id, *(each.builder.described["boot_id"] for each in peers)}

    def measure(self, cell: Cell, own: Site, transaction_bytes: int) -> HarnessReply:
        self.note(f"network {cell.id}")
        started_ns = own.agent.clock_ns()
        try:
            record = self._across_hosts(cell, own) if cell.hosts else self._here(cell, own, transaction_bytes)
        except VoidError as error:
            return HarnessReply(failed=error.kind, reason=str(error), log=error.log)
        times = {"started_ns": started_ns, "ended_ns": own.agent.clock_ns()}
        return HarnessReply(result={"facts": {}, "series": {}, "network": record, **times})

    def _here(self, cell: Cell, own: Site, transaction_bytes: int) -> NetworkRecord:
        if stated := cell.parameters.get("slowdown"):
            return self._run(cell, [own], float(stated))
        self._slowdowns.setdefault(cell.id, first_slowdown(cell, transaction_bytes, len(own.job["cores"])))
        for _ in range(_TRIES - 1):
            try:
                return self._run(cell, [own], self._slowdowns[cell.id])
            except TooFastError as error:
                self._slowdowns[cell.id] = error.needed
                self.tell(
                    f"a network of {cell.scheme} starts again at slowdown {error.needed:g}, as {error.sign}"
                )
        return self._run(cell, [own], self._slowdowns[cell.id])

    def _across_hosts(self, cell: Cell, own: Site) -> NetworkRecord:
        peers = []
        for name in cell.hosts[1:]:
            peer = self.peers.get(name, "nothing was planned. Run the command again")
            if isinstance(peer, str):
                raise VoidError("network", f"on {name}, {peer}")
            peers.append(peer)
        together = all(each.builder.described["boot_id"] == self.boot_id for each in peers)
        sites = [replace(own, address=listening_address(self.host, all_on_one_machine=together))]
        for peer in peers:
            address = listening_address(peer.host, all_on_one_machine=together)
            sites.append(
                peer.site(cell, own.job, address, self.campaign.timeout_seconds, self.campaign.measurement)
            )
        machines = len({self.boot_id, *(each.builder.described["boot_id"] for each in peers)})
        return self._run(cell, sites, 1).model_copy(update={"machines": machines})

    def _run(self, cell: Cell, sites: list[Site], slowdown: float) -> NetworkRecord:
        return NetworkRun(cell, sites, slowdown, self.campaign.timeout_seconds, self.note).run()
