"""Taking the nodes of one network through one run. modules/cometbft/node.go is the other side."""

import contextlib
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from pqsigbench.agent.messages import HarnessJob, HarnessReply, Json
from pqsigbench.agent.service import Service
from pqsigbench.hosts.connection import HostFailedError
from pqsigbench.measuring import network_checks
from pqsigbench.measuring.network_checks import VoidError
from pqsigbench.raw.networks import BlockEvents, LinkProbe, NetworkRecord, Node, Strain
from pqsigbench.raw.schema import Cell


@dataclass(frozen=True)
class Site:
    """A host that runs one node of a network, or all of them."""

    name: str
    agent: Service
    program: str
    job: HarnessJob
    address: str | None = None
    """Where its one node listens."""


class NetworkRun:
    def __init__(
        self,
        cell: Cell,
        sites: Sequence[Site],
        slowdown: float,
        timeout_seconds: float,
        note: Callable[[str], None],
    ) -> None:
        self._cell, self._sites, self._slowdown, self._note = cell, sites, slowdown, note
        self._timeout_seconds = timeout_seconds
        self._nodes = int(cell.parameters["nodes"])
        self._heights = cell.warmup + int(cell.parameters["blocks"])
        self._machine = network_checks.Machine(cell, slowdown)
        self._blocks: dict[int, list[BlockEvents]] = defaultdict(list)
        self._strains: list[dict[str, int]] = []

    def run(self) -> NetworkRecord:
        """Raises VoidError. Nothing of the network is left when it returns."""
        with contextlib.ExitStack() as running:
            self._threads = running.enter_context(ThreadPoolExecutor(len(self._sites)))
            for site in self._sites:
                running.callback(_end, site)
            job = self._job()
            load, *_ = self._at_every_site(lambda index, site: self._start(index, site, job))
            self._deadline = time.monotonic() + self._timeout_seconds * self._slowdown
            links = [LinkProbe(**each) for each in self._ask(self._replies())]
            if not self._cell.hosts:
                self._machine.require_links(links)
            self._ask("listen")
            del self._strains[:-1]
            ends = self._ask("run", self._watch_the_machine)
        nodes = [Node(link=links[i], blocks=self._blocks[i], **ends[i]) for i in range(self._nodes)]
        network_checks.require_one_honest_chain(nodes, self._heights)
        if strain := self._strain():
            self._machine.require_keeping_up(strain)
            self._machine.require_quick_verifying(nodes)
        return NetworkRecord(slowdown=self._slowdown, nodes=nodes, strain=strain, **load)

    def _job(self) -> Json:
        given = self._cell.parameters
        job: Json = {key: given[key] for key in ("nodes", "block_bytes", "vote_scheme")}
        job |= {"heights": self._heights, "slowdown": self._slowdown, "secret": secrets.token_hex()}
        if not self._cell.hosts:
            job["link"] = {
                "bytes_per_second": float(given["bandwidth_mbit_per_second"]) * 1e6 / 8,
                "delay_ns": round(float(given["hop_latency_ms"]) * 1e6),
            }
        return job

    def _start(self, index: int, site: Site, job: Json) -> HarnessReply:
        command = [site.program, "node", str(index)] if self._cell.hosts else [site.program, "mesh"]
        return site.agent.start_nodes(command, site.job, job | {"address": site.address})

    def _ask(self, order: object, meanwhile: Callable[[], object] = bool) -> list[Any]:
        self._at_every_site(lambda _, site: site.agent.order_nodes(order))
        return self._replies(meanwhile)

    def _replies(self, meanwhile: Callable[[], object] = bool) -> list[Any]:
        replies: dict[int, Any] = {}
        while len(replies) < self._nodes:
            for result in self._at_every_site(lambda _, site: site.agent.news_of_nodes()):
                for said in result["news"]:
                    if "reply" in said:
                        replies[said["node"]] = said["reply"]
                    elif "block" in said:
                        self._add_block(said["node"], BlockEvents(**said["block"]))
                    else:
                        self._strains.append(said["strain"])
            meanwhile()
            if time.monotonic() > self._deadline:
                raise VoidError(
                    "time",
                    f"it committed {len(self._blocks[0])} of {self._heights} blocks within "
                    f"{self._timeout_seconds:g} s of its own time. Lower `blocks` or `block_bytes`, or raise "
                    "`timeout_seconds`",
                )
        return [replies[index] for index in range(self._nodes)]

    def _add_block(self, node: int, block: BlockEvents) -> None:
        self._blocks[node].append(block)
        if node == 0:
            self._note(f"block {block.height}/{self._heights}: {block.transactions} in round {block.round}")

    def _watch_the_machine(self) -> None:
        if strain := self._strain():
            self._machine.require_keeping_up(strain, is_over=False)

    def _strain(self) -> Strain | None:
        if len(self._strains) < 2:
            return None
        first, last = self._strains[0], self._strains[-1]
        return Strain(
            cores=len(self._sites[0].job["cores"]), **{name: last[name] - first[name] for name in last}
        )

    def _at_every_site(self, request: Callable[[int, Site], HarnessReply]) -> list[Json]:
        def at(index: int, site: Site) -> Json:
            where = f"on {site.name}, " * bool(self._cell.hosts)
            try:
                reply = request(index, site)
            except HostFailedError as error:
                # The first site's is the host whose run this is.
                if index == 0:
                    raise
                raise VoidError("network", f"{where}{error}") from None
            if kind := reply.get("failed"):
                # A fault in a peer's build says nothing about the first host's other cells.
                kind = "network" if index and kind == "fault" else kind
                raise VoidError(kind, where + self._without_addresses(reply["reason"]), reply["log"])
            return reply["result"]

        asked = [self._threads.submit(at, *each) for each in enumerate(self._sites)]
        # No request may still be under way when the next is made.
        errors = [each.exception() for each in asked]
        if error := next(filter(None, errors), None):
            raise error
        return [each.result() for each in asked]

    def _without_addresses(self, reason: str) -> str:
        """It is stored in the run, which people publish."""
        for site in sorted(self._sites, key=lambda each: -(each.address or "").rfind(":")):
            reason = reason.replace(site.address.rpartition(":")[0], site.name) if site.address else reason
        return reason


def _end(site: Site) -> None:
    """A host that cannot be told has lost its connection, and its nodes end with that."""
    with contextlib.suppress(HostFailedError):
        site.agent.end_nodes()
