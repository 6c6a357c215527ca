"""A chain's limits. Each gets a column `NAME_tps`, a marker in the figure and a letter in the paper."""

import math
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from pqsigbench_analysis.capacity import propagation
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.consensus import Commit, commit_of, commits_per_second
from pqsigbench_analysis.capacity.transactions import Footprint, Sizes, Transaction, transaction_of
from pqsigbench_analysis.layout.wording import spaced

# Rates that agree to this many digits differ by rounding alone.
_DIGITS = 12
SECONDS_PER_YEAR = 365.25 * 24 * 3600


class Load:
    """What a chain's transactions and votes ask of a node. Pure arithmetic: it knows no table and no host."""

    def __init__(self, chain: Chain, transaction: Transaction, seconds: float | None, commit: Commit) -> None:
        self.chain, self.transaction, self.size, self.commit = chain, transaction, transaction.size, commit
        self.seconds = seconds
        """To validate a transaction, on the chain's threads. None where that was not measured."""
        self.route, self.per_block = propagation.route(chain), self._per_block()
        self.vote_bytes_per_second = commits_per_second(chain) * commit.bytes
        self._rates = {name: rate for name, limit in LIMITS.items() if (rate := limit.rate(self)) is not None}
        self.sustainable_tps = min(self._rates.values(), default=math.inf)

    def rates(self) -> dict[str, float]:
        """By limit, tightest first. A limit that the chain lacks, or that allows any rate, is left out."""
        rounded = {name: float(f"{rate:.{_DIGITS}g}") for name, rate in self._rates.items()}
        order = sorted(rounded, key=lambda name: (rounded[name], LIMITS[name].basis))
        return {name: self._rates[name] for name in order}

    def validation_s(self, tps: float) -> float:
        return self.commit.seconds + self._transactions(tps) * (self.seconds or 0)

    def relay_s(self, tps: float) -> float:
        """A block carries the commit of the one before it."""
        block_bytes = self.commit.bytes + self._transactions(tps) * self.size.mean_bytes
        return self.route.seconds(block_bytes, self.validation_s(tps))

    def is_mostly_sending(self) -> bool:
        """Whether the largest block takes longer to send than to validate."""
        validating = self.route.validations * self.validation_s(self.sustainable_tps)
        return self.relay_s(self.sustainable_tps) - self.route.latency_s > 2 * validating

    def _transactions(self, tps: float) -> float:
        return tps * (self.chain.block_interval_seconds or 0)

    def _per_block(self) -> int | None:
        """Under the tightest of the chain's limits on a block; None if it has none."""
        limits = (
            (self.chain.block_bytes, self.commit.bytes, self.size.mean_bytes),
            (self.chain.block_weight, 0, self.size.weight),
            (self.chain.block_gas, 0, self.size.gas),
        )
        counts = (max(limit - taken, 0) / cost for limit, taken, cost in limits if limit and cost)
        # A mean over shares is inexact, which must not cost a full block its last transaction.
        return min((math.floor(count + 1e-9) for count in counts), default=None)


def required_tps(chain: Chain) -> float:
    """What one node must validate. Without a target, that is a chain of full blocks of the native scheme."""
    if chain.target_tps:
        rate = chain.target_tps / chain.shards
    else:
        assert chain.native, "a chain has a target or a native scheme"
        today = transaction_of(chain, Sizes(chain.native.scheme, 0, 0, 0), {})
        count = Load(chain, today, None, commit_of(chain, today, None)).per_block
        rate = max(count or 0, 1) / (chain.block_interval_seconds or 1)
    return rate * (1 + chain.verified_twice_share)


class Basis(IntEnum):
    """Of limits that allow the same rate, the one of the earlier basis is said to bind."""

    ALL_OR_NOTHING = 1
    BYTES = 2
    """Follows from sizes, and so is certain."""
    TIME = 3
    """Follows from a measured time, and so has its noise."""
    NETWORK_MODEL = 4
    """Follows from sizes, a measured time and a model of the network."""


class Limit(NamedTuple):
    basis: Basis
    label: str
    letter: str
    marker: str
    rate: Callable[[Load], float | None]
    """In transactions a second. None where the limit is absent, allows any rate, or was not measured."""
    lifted_by: str
    """The rules to try, in this order."""


def _processor(load: Load) -> float | None:
    left = load.chain.validation_share - commits_per_second(load.chain) * load.commit.seconds
    return None if load.seconds is None else max(left, 0) / load.seconds


def _block_space(load: Load) -> float | None:
    interval = load.chain.block_interval_seconds
    return load.per_block / interval if load.per_block is not None and interval else None


def _transaction_size(load: Load) -> float | None:
    return None if fits(load.chain, load.size) else 0.0


def fits(chain: Chain, size: Footprint) -> bool:
    return size.max_bytes <= (chain.max_transaction_bytes or math.inf)


def _bandwidth(load: Load) -> float | None:
    link = load.route.bytes_per_second
    return link and max(link / load.route.copies - load.vote_bytes_per_second, 0) / load.size.mean_bytes


def _deadline(load: Load) -> float | None:
    if not (load.chain.deadline_s and (interval := load.chain.block_interval_seconds)):
        return None
    left = load.chain.deadline_s - load.relay_s(0)
    each = load.size.mean_bytes * load.route.seconds_per_byte + load.route.validations * (load.seconds or 0)
    return 0.0 if left <= 0 else left / interval / each if each else None


_LINK, _BLOCKS = "bandwidth_mbit_per_second", "block_bytes block_weight block_gas"
LIMITS = {
    "processor": Limit(Basis.TIME, "the processor", "P", "o", _processor, "threads validation_share"),
    "block_space": Limit(Basis.BYTES, "block space", "B", "s", _block_space, _BLOCKS),
    "transaction_size": Limit(
        Basis.ALL_OR_NOTHING,
        "the size of one transaction",
        "T",
        "x",
        _transaction_size,
        "max_transaction_bytes",
    ),
    "bandwidth": Limit(Basis.BYTES, "network bandwidth", "N", "^", _bandwidth, _LINK),
    "deadline": Limit(
        Basis.NETWORK_MODEL, "the modelled deadline", "D", "D", _deadline, f"{_LINK} threads deadline_seconds"
    ),
}
GRADUAL = [name for name, limit in LIMITS.items() if limit.basis != Basis.ALL_OR_NOTHING]
TIMED = [name for name, limit in LIMITS.items() if limit.basis >= Basis.TIME]


def limit_in_short(name: str) -> str:
    """For a cell of a table, or a legend."""
    return spaced(name) if name in GRADUAL else "too large"
