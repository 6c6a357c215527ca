"""When a network's run is void: its nodes disagree, a forgery went untried, or the machine was too slow."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pqsigbench.agent.harness import HarnessError
from pqsigbench.raw.networks import LinkProbe, Node, Strain
from pqsigbench.raw.schema import Cell

# Of a full frame; the rest is headers.
_PAYLOAD_SHARE = 1448 / 1514
_LINK_TOLERANCE = 0.15
# Both in the network's own time: a packet may be late by the larger, on average.
_LATE_SHARE, _LATE_SECONDS = 0.05, 0.001
# Beyond this mean share of the cores, the nodes wait for one another.
_MOST_BUSY, AIMED_BUSY = 0.6, 0.45
# Against nodes that each have a core of their own, in real time.
_MOST_LOST = 0.02
_SECONDS_BEFORE_GIVING_UP = 10


class VoidError(HarnessError):
    """The network's run does not count."""


class TooFastError(VoidError):
    """The machine did not keep up."""

    def __init__(self, sign: str, slowdown: float, needed: float) -> None:
        advice = f"It needs about `slowdown: {needed:g}`; without that key, the factor is found for you"
        super().__init__("network", f"at slowdown {slowdown:g} {sign}, so the run was refused. {advice}")
        self.sign, self.needed = sign, needed


def in_halves(slowdown: float) -> float:
    return max(math.ceil(2 * slowdown) / 2, 1)


def require_one_honest_chain(nodes: Sequence[Node], heights: int) -> None:
    chains = {tuple((block.height, block.application_hash) for block in node.blocks) for node in nodes}
    if len(chains) > 1 or len(chains.pop()) != heights:
        raise VoidError(
            "network", "the nodes did not all end on the same application hash, so the run is void"
        )
    if not any(node.forgeries_refused for node in nodes):
        raise VoidError("network", "no node was seen to refuse the forged transaction, so the run is void")


@dataclass(frozen=True)
class Machine:
    """One that runs all nodes. A starved processor would pass for a slow network."""

    cell: Cell
    slowdown: float

    def require_links(self, links: Sequence[LinkProbe]) -> None:
        rate = float(self.cell.parameters["bandwidth_mbit_per_second"])
        slowest = min(each.bytes / each.ns for each in links) * 8e3 * self.slowdown / _PAYLOAD_SHARE
        if slowest < (1 - _LINK_TOLERANCE) * rate:
            sign = f"the delay line fell behind: a link carried {slowest:.3g} of its {rate:g} Mbit/s"
            raise self._too_fast(sign, rate / slowest)
        delay = max(min(each.round_trips_ns) for each in links) / 2e9 / self.slowdown
        if (excess := (delay - self._delay_s) / self._allowed_lateness_s) > 2:
            raise self._too_fast(
                f"the delay line fell behind: a hop took {delay * 1e3:.3g} ms", min(excess, 2)
            )

    def require_keeping_up(self, strain: Strain, *, is_over: bool = True) -> None:
        """Until the run is over, one stall of the machine may yet be evened out."""
        if not is_over and strain.elapsed_ns < _SECONDS_BEFORE_GIVING_UP * 1e9 * self.slowdown:
            return
        late_s, busy = strain.mean_lateness_ns / 1e9 / self.slowdown, strain.busy_share
        if strain.dropped or late_s > self._allowed_lateness_s * (1 if is_over else 4):
            sign = f"the delay line fell behind, by {late_s * 1e3:.3g} ms a packet"
            raise self._too_fast(
                sign + f", and lost {strain.dropped}" * bool(strain.dropped), busy / AIMED_BUSY
            )
        if busy > _MOST_BUSY * (1 if is_over else 1.2):
            raise self._too_fast(
                f"the nodes kept its {strain.cores} cores {busy:.0%} busy", busy / AIMED_BUSY
            )

    def require_quick_verifying(self, nodes: Sequence[Node]) -> None:
        """All nodes verify a block at once, and the votes wait for it. Idle cores in between do not help."""
        elapsed, verifying, working = (
            sum(
                getattr(each.blocks[-1], name) - getattr(each.blocks[self.cell.warmup - 1], name)
                for each in nodes
            )
            for name in ("committed_ns", "verifying_ns", "verifying_processor_ns")
        )
        if (lost := (verifying - working * self.slowdown) / elapsed) > _MOST_LOST:
            sign = f"the nodes lost {lost:.0%} of their time waiting for a core to verify blocks"
            raise self._too_fast(sign, verifying / working / self.slowdown)

    @property
    def _delay_s(self) -> float:
        return float(self.cell.parameters["hop_latency_ms"]) / 1e3

    @property
    def _allowed_lateness_s(self) -> float:
        return max(_LATE_SHARE * self._delay_s, _LATE_SECONDS)

    def _too_fast(self, sign: str, factor: float) -> TooFastError:
        # A machine that is swamped carries far less than it could.
        return TooFastError(sign, self.slowdown, in_halves(self.slowdown * min(max(factor, 1.25), 10)))
