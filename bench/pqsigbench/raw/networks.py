"""The raw format's record of one run of a network. All times are on a host's clock, and so are slowed."""

from pqsigbench.raw.record import Record

NETWORK = "network"
"""The workload of its cells."""
NODE = "cometbft"
"""Their `library`: the entry of the catalogue's `implementations` that builds a node."""
_HEADER_BYTES, _LONGEST_VOTE_BYTES = 731, 3_358


def reserved_bytes(nodes: int) -> int:
    """What CometBFT 0.40 keeps of a cell's `block_bytes`, so that no transaction may take it."""
    return _HEADER_BYTES + nodes * _LONGEST_VOTE_BYTES


class BlockEvents(Record):
    """One block as one node saw it. Times and totals count from that node's start."""

    height: int
    round: int
    """In which it was decided; 0 is the first."""
    transactions: int
    transaction_bytes: int
    started_ns: int | None
    """Of its first round. Null if the node was catching up."""
    received_ns: int | None
    """When the last whole proposal had arrived."""
    committed_ns: int
    processor_ns: int
    verifying_ns: int
    verifying_processor_ns: int
    """Both of checking the signatures of blocks. They differ by the time that it waited for a core."""
    sent_bytes: dict[str, int]
    """Of CometBFT's messages, without encryption or TCP: `blocks`, `gossip`, `votes` and `other`."""
    application_hash: str


class LinkProbe(Record):
    """Of the link from the next node, before the run. All nodes measure at once."""

    round_trips_ns: list[int]
    bytes: int
    """Of payload that arrived within `ns`."""
    ns: int


class Node(Record):
    link: LinkProbe
    forgeries_refused: int
    """Proposed blocks with a bad signature that it voted against."""
    blocks: list[BlockEvents]
    """Each height, from 1. The cell's `warmup` says how many of the first enter no statistic."""


class Strain(Record):
    """How hard the one machine worked while its nodes ran."""

    elapsed_ns: int
    processor_ns: int
    """Of all nodes and the delay line."""
    packets: int
    late_ns: int
    """By how much the delay line passed them on late, in total."""
    dropped: int
    cores: int

    @property
    def busy_share(self) -> float:
        return self.processor_ns / self.elapsed_ns / self.cores

    @property
    def mean_lateness_ns(self) -> float:
        return self.late_ns / max(self.packets, 1)


class NetworkRecord(Record):
    slowdown: float
    """Rates were divided by it, and delays and timeouts multiplied."""
    signed_transactions: int
    signed_bytes: int
    """Of the load, which was signed before the network started."""
    nodes: list[Node]
    machines: int = 1
    """That the nodes ran on. Hosts of the inventory may be one machine."""
    strain: Strain | None = None
    """Null where each node has a host of its own."""
