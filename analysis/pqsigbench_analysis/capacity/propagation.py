"""How long a block takes to reach the nodes, down a tree."""

from typing import NamedTuple

from pqsigbench_analysis.capacity.chains import Chain, Relay
from pqsigbench_analysis.capacity.rounds import flooded_copies


class Route(NamedTuple):
    """The way from a block's producer to the last level of a tree of nodes."""

    hops: int
    copies: float
    """How many times the block's size a node sends."""
    latency_s: float
    seconds_per_byte: float
    validations: int
    """How many of them wait for one another."""
    bytes_per_second: float | None
    gossip_copies: float
    """How many more times it sends each transaction, before that is in a block."""

    def seconds(self, block_bytes: float, validation_s: float) -> float:
        return self.latency_s + block_bytes * self.seconds_per_byte + self.validations * validation_s


def route(chain: Chain) -> Route:
    hops, peers = tree(chain)
    copies, sendings = float(peers), hops
    if chain.relay == Relay.CODED:
        # Each piece first goes to the root of a tree of its own, so the hops' sending overlaps.
        hops, copies, sendings = hops + bool(chain.fanout), chain.coded_expansion, 1
    link = chain.bandwidth_mbit_per_second and chain.bandwidth_mbit_per_second * 1e6 / 8
    return Route(
        hops,
        copies,
        latency_s=hops * chain.hop_latency_ms / 1e3,
        seconds_per_byte=sendings * copies / link if link else 0.0,
        validations=hops if chain.relay == Relay.VALIDATE_FIRST else 1,
        bytes_per_second=link,
        gossip_copies=flooded_copies(peers) * (chain.mempool_gossip == "flooded"),
    )


def tree(chain: Chain) -> tuple[int, int]:
    """Its depth, and how many peers a node sends to."""
    if not (fanout := chain.fanout):
        # Validators that vote in rounds must all have the block.
        return 1, max((chain.nodes or (chain.commit_timeout_seconds and chain.validators) or 2) - 1, 1)
    nodes = chain.nodes or chain.validators
    others = fanout if nodes is None else max(nodes - 1, 1)
    if fanout == 1:
        return others, 1
    hops, reached = 1, fanout
    while reached < others:
        hops += 1
        reached += fanout**hops
    return hops, min(fanout, others)
