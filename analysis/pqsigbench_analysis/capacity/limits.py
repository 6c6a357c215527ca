"""A chain's limits. Each gets a column `NAME_tps`, a marker in the figure and a letter in the paper."""

import math
from collections.abc import Callable
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from pqsigbench_analysis.capacity import consensus, propagation
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.consensus import Commit
from pqsigbench_analysis.capacity.rounds import Timing, count_at
from pqsigbench_analysis.capacity.transactions import Footprint, Sizes, Transaction, transaction_of

# Rates that agree to this many digits differ by rounding alone.
_DIGITS = 12
_BEYOND_ANY_BLOCK = 1e12
SECONDS_PER_YEAR = 365.25 * 24 * 3600


class Load:
    """What a chain's transactions and votes ask of a node. Pure arithmetic: it knows no table and no host."""

    def __init__(self, chain: Chain, transaction: Transaction, seconds: float | None, commit: Commit) -> None:
        self.chain, self.transaction, self.size, self.commit = chain, transaction, transaction.size, commit
        self.seconds = seconds
        """To validate a transaction, on the chain's threads. None where that is not known."""
        self.commit_bytes = commit.bytes / chain.shards
        """In this shard's block: the chain pays for a commit once."""
        self.rounds = consensus.rounds_of(chain, commit)
        self.blocks_per_second = consensus.blocks_per_second(chain, self.rounds)
        self.vote_bytes_per_second = consensus.vote_bytes_per_second(chain, commit, self.blocks_per_second)
        self.route, self._room = propagation.route(chain), self._room_for(self.size)
        self._rates = {name: rate for name, limit in LIMITS.items() if (rate := limit.rate(self)) is not None}
        self.sustainable_tps = min(self._rates.values(), default=math.inf)

    @cached_property
    def rates(self) -> dict[str, float]:
        """By limit, tightest first. A limit that the chain lacks, or that allows any rate, is left out."""
        rounded = {name: float(f"{rate:.{_DIGITS}g}") for name, rate in self._rates.items()}
        order = sorted(rounded, key=lambda name: (rounded[name], LIMITS[name].basis))
        return {name: self._rates[name] for name in order}

    @property
    def binding(self) -> str | None:
        return next(iter(self.rates), None)

    @property
    def rules_tps(self) -> float | None:
        """What the chain's rules allow, on any machine and any link."""
        return min((rate for name, rate in self._rates.items() if name in OF_THE_RULES), default=None)

    @property
    def is_upper_bound(self) -> bool:
        """Its time is not known, or the price that follows from it."""
        unpriced = self.chain.charges_as_measured and self.transaction.verification_gas is None
        return self.seconds is None or unpriced

    @property
    def per_block(self) -> int | None:
        """Under the tightest of the chain's limits on a block; None if it has none."""
        return min((count for count in (self.by_space, self.by_count) if count is not None), default=None)

    @property
    def by_space(self) -> int | None:
        if not self._room:
            return None
        # The mean may fit where one kind does not.
        usual = (form.size for form in self.transaction.forms if not form.registers)
        too_large = self.chain.transactions and any(min(self._room_for(each).values()) < 1 for each in usual)
        return 0 if too_large else _whole(min(self._room.values()))

    @property
    def by_count(self) -> int | None:
        most = self.chain.max_transactions_per_block
        return most and _whole(most / sum(form.share for form in self.transaction.forms))

    def rate_at_tail(self, factor: float) -> float:
        """If a block whose validation takes so many times its mean must meet the deadline too."""
        commit = self.commit._replace(seconds=factor * self.commit.seconds)
        slow = _deadline(Load(self.chain, self.transaction, factor * (self.seconds or 0), commit))
        return self.sustainable_tps if slow is None else min(slow, self.sustainable_tps)

    def validation_s(self, tps: float) -> float:
        return self.commit.seconds + self._transactions(tps) * (self.seconds or 0)

    def timing(self, count: float) -> Timing:
        """Of a block with so many transactions, on a chain whose interval is an outcome."""
        assert self.rounds, "it decides its blocks in rounds"
        return self.rounds.timing(
            count * self.size.mean_bytes, self.commit.seconds + count * (self.seconds or 0)
        )

    @cached_property
    def in_time(self) -> float:
        """On such a chain: the most transactions with which a block never misses its round."""
        assert self.rounds, "it decides its blocks in rounds"
        return count_at(lambda count: self.timing(count).arrival_s, self.rounds.latest_s, _BEYOND_ANY_BLOCK)

    def interval_s(self, tps: float) -> float | None:
        """Beyond what the chain can carry, that of its fullest block."""
        if not self.rounds:
            return self.chain.block_interval_seconds
        fullest = min(self.in_time, math.inf if self.per_block is None else self.per_block)
        count = count_at(lambda count: count - tps * self.timing(count).interval_s, 0, fullest)
        return self.timing(count).interval_s

    def relay_s(self, tps: float) -> float:
        """A block carries the commit of the one before it."""
        if self.rounds:
            return self.timing(self._transactions(tps)).arrival_s
        block_bytes = self.commit_bytes + self._transactions(tps) * self.size.mean_bytes
        return self.route.seconds(block_bytes, self.validation_s(tps))

    def is_bound_by_bytes(self) -> bool:
        if self.binding == "interval":
            return self.per_block != self.by_count
        if self.binding == "deadline" and self.rounds:
            return self.relay_s(self.sustainable_tps) > 2 * self.validation_s(self.sustainable_tps)
        if self.binding == "deadline":
            validating = self.route.validations * self.validation_s(self.sustainable_tps)
            return self.relay_s(self.sustainable_tps) - self.route.latency_s > 2 * validating
        if self.binding == "block_space" and min(self._room, key=self._room.__getitem__) == "gas":
            return self.chain.prices_bytes
        return self.binding not in (None, "processor", "transaction_count")

    def _transactions(self, tps: float) -> float:
        return tps * (self.interval_s(tps) or 0)

    def _room_for(self, size: Footprint) -> dict[str, float]:
        """How many fit a block, by each unit in which the chain limits one."""
        limits = (
            ("bytes", self.chain.block_bytes, self.commit_bytes, size.mean_bytes),
            ("weight", self.chain.block_weight, 0, size.weight),
            ("gas", self.chain.block_gas, 0, size.gas),
        )
        return {unit: max(limit - taken, 0) / cost for unit, limit, taken, cost in limits if limit and cost}


def _whole(count: float) -> int:
    """A mean over shares is inexact, which must not cost a full block its last transaction."""
    return math.floor(count + 1e-9)


def target_tps(chain: Chain) -> float:
    """Over all shards. Without a stated one, it is what full blocks of the native scheme carry."""
    if chain.target_tps:
        return chain.target_tps
    assert chain.native, "a chain has a target or a native scheme"
    native = Sizes(chain.native.scheme, 0, 0, 0)
    today = Load(chain, transaction_of(chain, native, {}), None, consensus.commit_of(chain, native, None))
    count = max(today.per_block or 0, 1)
    interval = today.timing(count).interval_s if today.rounds else chain.block_interval_seconds
    return count / (interval or 1) * chain.shards


def required_tps(chain: Chain) -> float:
    """What one node must validate."""
    return target_tps(chain) / chain.shards * (1 + chain.verified_twice_share)


class Basis(IntEnum):
    """Of limits that allow the same rate, the one of the earlier basis is said to bind."""

    ALL_OR_NOTHING = 1
    RULE = 2
    """Follows from sizes and the chain's rules, and so is certain."""
    LINK = 3
    """Follows from sizes and an assumed link."""
    TIME = 4
    """Follows from a measured time, and so has its noise."""
    NETWORK_MODEL = 5
    """Follows from sizes, a measured time and a model of the network."""


class Limit(NamedTuple):
    basis: Basis
    label: str
    short: str
    """For a cell of a table, or a legend."""
    letter: str
    marker: str
    rate: Callable[[Load], float | None]
    """In transactions a second. None where the limit is absent, allows any rate, or was not measured."""
    lifted_by: str
    """The rules to try, in this order."""

    @property
    def decided_by(self) -> str:
        return "rules" if self.basis <= Basis.RULE else "processor" if self.basis == Basis.TIME else "links"

    @property
    def rests_on(self) -> str:
        return _RESTS_ON[self.decided_by]


_RESTS_ON = {
    "rules": "the chain's rules alone",
    "processor": "this host's times and an assumed share of it",
    "links": "assumed links",
}


def _processor(load: Load) -> float | None:
    left = load.chain.validation_share - load.blocks_per_second * load.commit.all_seconds
    return None if load.seconds is None else max(left, 0) / load.seconds


def _each_interval(load: Load, count: int | None) -> float | None:
    interval = load.chain.least_interval_s
    return count / interval if count is not None and interval else None


def _bandwidth(load: Load) -> float | None:
    """Rounds wait for their links, so there the interval has it."""
    route = load.route
    if load.rounds or not route.bytes_per_second:
        return None
    left = max(route.bytes_per_second / route.copies - load.vote_bytes_per_second, 0)
    return left / load.size.mean_bytes / (1 + route.gossip_copies / route.copies)


def _interval(load: Load) -> float | None:
    """Where full blocks would be late, the deadline binds instead."""
    if not load.rounds or not (count := load.per_block) or count > load.in_time:
        return None
    return count / load.timing(count).interval_s


def _deadline(load: Load) -> float | None:
    if load.rounds:
        return (
            load.in_time / load.timing(load.in_time).interval_s if load.in_time < _BEYOND_ANY_BLOCK else None
        )
    if not ((deadline := load.chain.deadline_s) and (interval := load.chain.block_interval_seconds)):
        return None
    left = deadline - load.relay_s(0)
    each = load.size.mean_bytes * load.route.seconds_per_byte + load.route.validations * (load.seconds or 0)
    return 0.0 if left <= 0 else left / interval / each if each else None


_LINK = "bandwidth_mbit_per_second"
LIMITS = {
    "processor": Limit(
        Basis.TIME, "the processor", "processor", "P", "o", _processor, "threads validation_share"
    ),
    "block_space": Limit(
        *(Basis.RULE, "block space", "block space", "B", "s"),
        lambda load: _each_interval(load, load.by_space),
        "block_bytes block_weight block_gas",
    ),
    "transaction_size": Limit(
        *(Basis.ALL_OR_NOTHING, "the size of one transaction", "too large", "T", "x"),
        lambda load: None if all(form.fits for form in load.transaction.forms) else 0.0,
        "max_transaction_bytes",
    ),
    "bandwidth": Limit(Basis.LINK, "network bandwidth", "bandwidth", "N", "^", _bandwidth, _LINK),
    "deadline": Limit(
        *(Basis.NETWORK_MODEL, "the modelled deadline", "deadline", "D", "D"),
        _deadline,
        f"{_LINK} threads deadline_seconds deadline_share",
    ),
    "interval": Limit(
        *(Basis.NETWORK_MODEL, "the modelled interval between full blocks", "interval", "I", "*"),
        _interval,
        f"max_transactions_per_block block_bytes {_LINK}",
    ),
    "transaction_count": Limit(
        *(Basis.RULE, "the number of transactions in a block", "count", "C", "v"),
        lambda load: _each_interval(load, load.by_count),
        "max_transactions_per_block",
    ),
    "vote_size": Limit(
        *(Basis.ALL_OR_NOTHING, "the size of one vote", "cannot vote", "V", "+"),
        lambda load: None if load.commit.can_vote else 0.0,
        "max_vote_signature_bytes",
    ),
}
GRADUAL = [name for name, limit in LIMITS.items() if limit.basis != Basis.ALL_OR_NOTHING]
TIMED = [name for name, limit in LIMITS.items() if limit.basis >= Basis.TIME]
OF_THE_RULES = [name for name, limit in LIMITS.items() if limit.basis <= Basis.RULE]


def limit_in_short(name: str) -> str:
    return LIMITS[name].short
