"""What validators' votes cost. A commit is one vote of each validator, and is kept with every block."""

import math
from typing import NamedTuple

import numpy as np

from pqsigbench_analysis.capacity import propagation
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.processor import Parts
from pqsigbench_analysis.capacity.rounds import Rounds
from pqsigbench_analysis.capacity.transactions import Sizes, on_the_wire


class Commit(NamedTuple):
    bytes: float
    """Of signatures alone."""
    can_vote: bool = True
    seconds: float = 0
    method: str = "single"
    """How it is checked: `single`, `batch` or `aggregate`."""
    all_seconds: float = 0
    """Of every check of votes that a node makes for one block."""

    def sped_up(self, speedup: float) -> "Commit":
        """Threads cannot share the check of one aggregate."""
        if self.method == "aggregate":
            return self
        return self._replace(seconds=self.seconds / speedup, all_seconds=self.all_seconds / speedup)


def voters(chain: Chain) -> float:
    """Of one commit. With less than a vote for each block, validators take turns."""
    return (chain.validators or 0) * min(chain.votes_per_block, 1)


def rounds_of(chain: Chain, commit: Commit) -> Rounds | None:
    """None for a chain whose blocks come at a fixed interval."""
    if not (chain.commit_timeout_seconds and chain.deadline_seconds):
        return None
    hops, peers = propagation.tree(chain)
    return Rounds(
        peers=peers,
        hops=hops,
        latency_s=chain.hop_latency_ms / 1e3,
        bytes_per_second=propagation.route(chain).bytes_per_second,
        pause_s=chain.commit_timeout_seconds,
        deadline_s=chain.deadline_seconds,
        voters=voters(chain),
        signature_bytes=commit.bytes,
        rounds_of_votes=max(chain.votes_per_block, 1),
        gossips=chain.mempool_gossip == "flooded",
    )


def blocks_per_second(chain: Chain, rounds: Rounds | None) -> float:
    """Where the interval is an outcome, that of empty blocks, at which votes cost most."""
    return 1 / (rounds.timing(0).interval_s if rounds else chain.block_interval_seconds or math.inf)


def vote_bytes_per_second(chain: Chain, commit: Commit, blocks_a_second: float) -> float:
    """A node receives every round of votes, and keeps one."""
    return max(chain.votes_per_block, 1) * blocks_a_second * commit.bytes


def checks_per_block(chain: Chain) -> float:
    """One round is checked once, as the commit. Of several, a node must check each as it comes, too."""
    return chain.vote_checks_per_block or 1 + chain.votes_per_block * (chain.votes_per_block > 1)


def commit_of(chain: Chain, voter: Sizes, parts: Parts | None) -> Commit:
    """On one thread, in the quickest way that was measured. A batch costs as much as a full one."""
    if not (votes := voters(chain)):
        return Commit(0)
    voter, checks = on_the_wire(chain, voter), checks_per_block(chain)
    can_vote = voter.max_signature_bytes <= (chain.max_vote_signature_bytes or math.inf)
    signatures, voted = votes * voter.mean_signature_bytes, math.ceil(votes / 8)
    if not parts:
        return Commit(voter.mean_signature_bytes + voted if voter.aggregates else signatures, can_vote)
    if len(parts.aggregates) > 1:
        seconds = _aggregate_s(parts.aggregates, votes)
        return Commit(parts.aggregate_bytes + voted, can_vote, seconds, "aggregate", checks * seconds)
    ways = [(singly := votes * parts.single, "single")]
    if chain.signature_checks == "batched":
        ways += [(max(votes, size) * each, "batch") for size, each in parts.batches.items()]
    seconds, method = min(ways)
    # Votes arrive one by one, so only the commit can be a batch.
    return Commit(signatures, can_vote, seconds, method, seconds + (checks - 1) * singly)


def _aggregate_s(measured: dict[int, float], votes: float) -> float:
    """Beyond the largest that was measured, each vote adds what one adds on average up to there."""
    counts = sorted(measured)
    seconds = np.maximum.accumulate([measured[count] for count in counts])
    beyond = max(votes - counts[-1], 0) * (seconds[-1] - seconds[0]) / (counts[-1] - counts[0])
    return float(np.interp(votes, counts, seconds) + beyond)
