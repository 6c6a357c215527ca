"""What validators' votes cost. A commit is one vote of each validator, and is kept with every block."""

import math
from typing import NamedTuple

import numpy as np

from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.processor import Parts
from pqsigbench_analysis.capacity.transactions import Transaction


class Commit(NamedTuple):
    bytes: float
    """Of signatures alone."""
    seconds: float
    method: str = "single"
    """How it is checked: `single`, `batch` or `aggregate`."""


def voters(chain: Chain) -> float:
    """Of one commit. With less than a vote for each block, validators take turns."""
    return (chain.validators or 0) * min(chain.votes_per_block, 1)


def commits_per_second(chain: Chain) -> float:
    """A node receives and checks every round of votes, and keeps one."""
    return max(chain.votes_per_block, 1) / (chain.block_interval_seconds or math.inf)


def commit_of(chain: Chain, transaction: Transaction, parts: Parts | None) -> Commit:
    """On one thread, in the quickest way that was measured. A batch costs as much as a full one."""
    votes = voters(chain)
    commit = Commit(votes * transaction.signature_bytes, 0.0)
    if not (votes and parts):
        return commit
    if len(parts.aggregates) > 1:
        voted = math.ceil(votes / 8)
        return Commit(parts.aggregate_bytes + voted, _aggregate_s(parts.aggregates, votes), "aggregate")
    ways = [(votes * parts.single, "single")]
    ways += [(max(votes, size) * each, "batch") for size, each in parts.batches.items()]
    return Commit(commit.bytes, *min(ways))


def _aggregate_s(measured: dict[int, float], votes: float) -> float:
    """Beyond the largest that was measured, each vote adds what one adds on average up to there."""
    counts = sorted(measured)
    seconds = np.maximum.accumulate([measured[count] for count in counts])
    beyond = max(votes - counts[-1], 0) * (seconds[-1] - seconds[0]) / (counts[-1] - counts[0])
    return float(np.interp(votes, counts, seconds) + beyond)
