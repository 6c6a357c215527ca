"""A model of consensus in rounds, as in CometBFT, where the interval between blocks is an outcome.

After a commit the nodes pause. A proposer then sends its block in parts, and rounds of votes follow. Each
node floods whatever it hears to its other peers, so the links carry each transaction and vote many times.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import scipy

# TCP's and the encryption's headers, and acknowledgements.
_ON_THE_WIRE = 1.1
_PART_BYTES = 65_536
_BYTES_BESIDE_A_VOTE = 120
# After a round without a block. This wait and the deadline both grow with each further round.
_GIVING_UP_S, _GROWTH_S = 1.0, 0.5
# A quorum is over two thirds.
_MOST_WHO_MUST_ALL_VOTE = 3
_MOST_ROUNDS = 10_000


class Fitted(NamedTuple):
    """The only constants that come from measurements: see analysis/benchmarks/network_model."""

    hop_wait_s: float = 0.063
    """Until a node next looks for something to send."""
    votes_behind: float = 0.5
    """The share of the flooded votes and last parts that a deciding vote waits for."""
    never_late: float = 0.96
    always_late: float = 1.2
    """A block's arrival over the deadline. Between the two, its chance of missing the round rises evenly."""


class Timing(NamedTuple):
    """Of a block that is decided in its first round."""

    arrival_s: float
    """From the round's start until the last nodes have validated it."""
    interval_s: float
    round_s: float
    """Relay, validation and votes, on links that carry no gossip."""
    relay_s: float


def flooded_copies(peers: int) -> float:
    """How often a node sends each item: to all peers but the one that it came from, if any."""
    return peers - 1 + 1 / (peers + 1)


@dataclass(frozen=True)
class Rounds:
    peers: int
    hops: int
    latency_s: float
    bytes_per_second: float | None
    pause_s: float
    deadline_s: float
    voters: float
    signature_bytes: float
    """Of all votes of one round."""
    rounds_of_votes: float = 2
    gossips: bool = True
    fitted: Fitted = Fitted()  # noqa: RUF009

    def timing(self, transaction_bytes: float, validation_s: float = 0) -> Timing:
        sending = _ON_THE_WIRE / self.bytes_per_second if self.bytes_per_second else 0
        way, copies = self.hops * (self.latency_s + self.fitted.hop_wait_s), flooded_copies(self.peers)
        commit = self.signature_bytes + self.voters * _BYTES_BESIDE_A_VOTE
        part = min(block := transaction_bytes + commit, _PART_BYTES)
        # Later hops pass parts on while the rest still arrives, and so each adds only one part.
        relay = way + self.peers * (block + (self.hops - 1) * part) * sending
        afterwards = ((self.peers - 1) * part + self.rounds_of_votes * commit * copies) * sending
        whole_round = (
            relay + validation_s + self.rounds_of_votes * way + self.fitted.votes_behind * afterwards
        )
        gossip = self.gossips * transaction_bytes * sending
        # The first to commit starts to gossip its own share at once. Its last vote may wait behind that.
        last_vote = gossip * self.peers / (self.peers + 1) * (self.voters <= _MOST_WHO_MUST_ALL_VOTE)
        unhindered = self.pause_s + whole_round + last_vote
        # What the links cannot send during the pause holds up the next block.
        held_up = max(relay + afterwards + gossip * copies - unhindered, 0)
        arrival = held_up + relay + validation_s
        return Timing(arrival, unhindered + held_up, whole_round, relay + validation_s)

    def expected(self, transaction_bytes: float) -> tuple[float, float]:
        """The mean interval, and the mean number of extra rounds, also for a block that is too large."""
        first, fitted = self.timing(transaction_bytes), self.fitted
        interval, arrival, chance, extra = first.interval_s, first.arrival_s, 1.0, 0.0
        for number in range(_MOST_ROUNDS):
            deadline = self.deadline_s + number * _GROWTH_S
            chance *= min(
                (arrival / deadline - fitted.never_late) / (fitted.always_late - fitted.never_late), 1
            )
            if chance <= 0:
                break
            interval += chance * (
                max(deadline - arrival, 0) + _GIVING_UP_S + number * _GROWTH_S + first.round_s
            )
            # No new gossip holds up a further round.
            arrival, extra = first.relay_s, extra + chance
        return interval, extra

    @property
    def latest_s(self) -> float:
        """A block that has arrived by then never misses its round."""
        return self.fitted.never_late * self.deadline_s


def count_at(rising: Callable[[float], float], level: float, most: float) -> float:
    """The count of transactions, up to `most`, at which a quantity that rises with it reaches the level."""
    if rising(0) >= level:
        return 0
    if rising(most) <= level:
        return most
    return float(scipy.optimize.brentq(lambda count: rising(count) - level, 0, most))
