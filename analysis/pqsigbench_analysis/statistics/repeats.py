"""The undisturbed time of each piece of work, from its repeats and the probes around them."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pqsigbench_analysis.statistics.intervals import Floats

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

CALM_PROBE = 1.12
"""A core's clock wanders by less than this factor, and a thread that shares the core costs more."""
SAME_SPEED = 1.05
"""Repeats this close to the fastest ones met the same machine."""
OWN_CLOCK_ABOVE = 1.025
"""A cell whose probes are slower than the run's by more than this factor has lowered the clock itself."""
_FASTEST = 0.05
# Up to this length, work between two calm probes has seldom shared its core.
_VOUCHED_FOR_NS = 500_000
# The quicker quarter of a work's repeats, stretched this far, takes in nearly all that only missed the cache.
_QUICKER, _STRETCH = 0.25, 6
_FEWEST_TO_SPREAD = 30
_BEST_PROBES = 0.01


@dataclass(frozen=True)
class Readings:
    """One series of one cell in the order taken: a reading for each valid sample, or for each piece."""

    ns: Floats
    round: Ints
    work: Ints
    """Numbers the distinct pieces of work from 0, without gaps. Repeats have the same number."""
    probes: Floats | None = None
    """A row for each reading: the probe before it, and the probe after."""
    are_single_calls: bool = True
    """Otherwise noise adds up within a reading, or strikes a core that no probe was on."""


@dataclass(frozen=True)
class Clock:
    """What a run's probes took on a core that was alone. A run without probes has NaN."""

    best_ns: float = math.nan
    usual_ns: float = math.nan

    @classmethod
    def of(cls, probes: Floats) -> "Clock":
        clock = cls(float(np.quantile(probes[:, 1], _BEST_PROBES, method="lower")))
        calm = probes[clock.calm(probes)]
        return cls(clock.best_ns, float(np.minimum(*calm.T).mean()) if len(calm) else clock.best_ns)

    def calm(self, probes: Floats) -> Flags:
        slower: Floats = np.maximum(*probes.T)
        return slower <= CALM_PROBE * self.best_ns


class ByWork:
    """Order statistics of each work's readings. They are sorted once, for any choice `among` them."""

    def __init__(self, values: Floats, work: Ints) -> None:
        self._values, self._work, self._count = values, work, int(work.max()) + 1
        order = values.argsort()
        # NumPy sorts narrow integers by radix, which is several times faster.
        self._order = order[work.astype(np.min_scalar_type(self._count))[order].argsort(kind="stable")]

    def median(self, among: Flags) -> Floats:
        return (self.quantile(among, 0.5) + self.quantile(among, 0.5, np.ceil)) / 2

    def quantile(self, among: Flags, quantile: float, rounding: np.ufunc = np.floor) -> Floats:
        """NaN for a work that has none of the chosen readings."""
        counts = np.bincount(self._work[among], minlength=self._count)
        places = counts.cumsum() - counts + rounding(quantile * np.maximum(counts - 1, 0)).astype(int)
        ordered = np.append(self._values[self._order[among[self._order]]], np.nan)
        return np.where(counts > 0, ordered[places], np.nan)


class Repeats:
    def __init__(self, readings: Readings, clock: Clock) -> None:
        self.has_probes = readings.probes is not None
        self.readings = replace(readings, probes=None)
        """Without the probes, which are needed only here and take more memory than the times."""
        self.count = int(readings.work.max()) + 1
        self.calm: Flags = np.ones(len(readings.ns), dtype=bool)
        """Whether the probes on both sides found the core alone. Without probes, none says otherwise."""
        self.steadied = readings.ns
        """Calm readings at the run's usual clock, or at the cell's own if its code slows the clock."""
        if (probes := readings.probes) is not None:
            self.calm, seen = clock.calm(probes), np.minimum(*probes.T)
            if self.calm.any():
                own = seen[self.calm].mean()
                usual = own if own > OWN_CLOCK_ABOVE * clock.usual_ns else clock.usual_ns
                self.steadied = readings.ns / np.where(self.calm, seen / usual, 1)

    @cached_property
    def kept(self) -> Flags:
        """The calm readings that are as fast as the fastest repeats of the same work."""
        fastest = self._by_work.quantile(self.calm, _FASTEST)
        # A reading may lose the core between two calm probes. Then even a disturbed repeat is faster.
        of_all = self._by_work.quantile(np.ones_like(self.calm), _FASTEST)
        longest = self._same_speed(fastest) * np.minimum(fastest, CALM_PROBE / SAME_SPEED * of_all)
        kept = self.calm & (self.steadied <= longest[self.readings.work])
        # Without probes, a fast reading counts as undisturbed only if a second one agrees with it.
        return kept if self.has_probes else kept & self._has_two(kept)[self.readings.work]

    @cached_property
    def confirmed(self) -> Flags:
        """For each piece of work, whether a second undisturbed repeat bears out the first."""
        return self._has_two(self.kept)

    @cached_property
    def times(self) -> Floats:
        """Of each piece of work; NaN where no repeat was undisturbed."""
        return self._by_work.median(self.kept)

    @cached_property
    def slowdowns(self) -> Floats:
        """Each reading over the undisturbed time of its work."""
        times = self.times[self.readings.work]
        return self.steadied / np.where(times > 0, times, np.nan)

    @cached_property
    def completed_times(self) -> Floats:
        """Long work is the likeliest to lack a time, so leaving it out would flatter the cell.

        It gets its median reading instead, over the slowdown that the cell's other disturbed readings show.
        """
        disturbed = self.slowdowns[~self.kept & ~np.isnan(self.slowdowns)]
        slowdown = np.median(disturbed) if len(disturbed) else 1
        every = np.ones_like(self.calm)
        median, fastest = self._by_work.median(every), self._by_work.quantile(every, 0)
        return np.where(np.isnan(self.times), np.minimum(median / slowdown, fastest), self.times)

    def speed_by_round(self, part: slice) -> Floats:
        """For each round with undisturbed repeats in a part of the work: their time over the usual one."""
        work, (begin, end, _) = self.readings.work, part.indices(self.count)
        told = self.kept & self.confirmed[work] & (work >= begin) & (work < end)
        rounds = self.readings.round[told]
        taken, usual = (np.bincount(rounds, each[told]) for each in (self.steadied, self.times[work]))
        return taken[usual > 0] / usual[usual > 0]

    def _same_speed(self, fastest: Floats) -> float:
        """Work that outgrows the cache misses it by a different amount each time, and a node pays for that.

        Noise leaves many repeats as fast as the fastest. Misses spread even the quicker ones.
        """
        own = fastest[self.readings.work]
        others = self.calm & (self.steadied > own) & (own > 0) & (own < _VOUCHED_FOR_NS)
        can_tell = self.has_probes and self.readings.are_single_calls
        if not (can_tell and others.sum() > max(self.calm.sum() / 2, _FEWEST_TO_SPREAD)):
            return SAME_SPEED
        spread = float(np.quantile(self.steadied[others] / own[others], _QUICKER)) - 1
        return max(SAME_SPEED, 1 + _STRETCH * spread)

    def _has_two(self, among: Flags) -> Flags:
        return np.bincount(self.readings.work[among], minlength=self.count) > 1

    @cached_property
    def _by_work(self) -> ByWork:
        return ByWork(self.steadied, self.readings.work)
