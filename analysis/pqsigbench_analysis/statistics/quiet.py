"""A cell's undisturbed time: without the machine's noise, and with the algorithm's own spread."""

import math
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from pqsigbench_analysis.statistics.intervals import (
    Estimate,
    Floats,
    margin_of_mean,
    mean_of_rounds,
    mean_of_values,
    median_of_rounds,
    median_of_values,
    of_finite_population,
    product,
)
from pqsigbench_analysis.statistics.repeats import Repeats
from pqsigbench_analysis.statistics.spells import Spells

_UNSTEADY_ABOVE = 0.05
_SPARSE_BELOW = 0.4
_FEWEST_ROUNDS = 3
_FEWEST_REPEATS = 2
_FEWEST_REPEATS_WITHOUT_PROBES = 6
_FEWEST_SINGLE_SAMPLES = 6
_MOST_WORK_WITHOUT_A_TIME = 0.25
_MOST_RESIDUE = 0.10
# Each work's time is a median, whose standard error is this many times that of a mean.
_MEDIAN_OVER_MEAN = math.sqrt(math.pi / 2)


class Lack(StrEnum):
    """Why a cell has no undisturbed time."""

    TOO_FEW = "too few undisturbed samples"
    NOT_REPEATED = "no probes, and too few repeats of an input"
    TOO_LONG = "a sample outlasts the host's quiet spells"


class Quiet(NamedTuple):
    median: Estimate = Estimate(math.nan)
    mean: Estimate = Estimate(math.nan)
    share: float = math.nan
    """Of the readings, how many it rests on."""
    rounds: int = 0
    machine_margin: float = math.nan
    """The part of its uncertainty that the machine causes, as a share of it."""
    lack: Lack | None = None
    slowest_ns: float = math.nan
    """Of the inputs whose time several repeats confirm."""
    share_of_usual: float = 1
    """Its `share` over that of the run's median cell."""


def is_unsteady(quiet: Quiet) -> bool:
    """Where a time rests on far fewer samples than its neighbours, more than noise may have been dropped."""
    return quiet.machine_margin > _UNSTEADY_ABOVE or quiet.share_of_usual < _SPARSE_BELOW


def quiet_calls(repeats: Repeats, spells: Spells, exposure: float = 1, sampled_share: float = 0) -> Quiet:
    """Each piece of work is one input, and the intervals also cover the choice of inputs.

    `exposure` turns a reading into the processor time that had to stay undisturbed for it.
    `sampled_share` is that of the inputs among all that there are.
    """
    if not is_resolved(repeats):
        return _by_probes_alone(repeats, spells, exposure) if repeats.has_probes else _lacking(repeats)
    times = repeats.completed_times
    length_ns = exposure * float(np.median(times))
    median, mean = (
        of_finite_population(each(times), sampled_share) for each in (median_of_values, mean_of_values)
    )
    quiet = _by_repeats(repeats, spells, median, mean, length_ns, slice(None))
    slowest_ns = float(times[repeats.confirmed].max(initial=quiet.median.value))
    return quiet._replace(slowest_ns=slowest_ns)


def quiet_block(repeats: Repeats, spells: Spells, exposure: float = 1, part: slice = slice(None)) -> Quiet:
    """Every sample does the same work, whose pieces add up."""
    if not is_resolved(repeats):
        return _lacking(repeats)
    times = repeats.completed_times[part]
    if not (total := float(times.sum())) > 0:
        return Quiet(lack=Lack.TOO_FEW)
    exact = Estimate(total, total, total)
    return _by_repeats(repeats, spells, exact, exact, exposure * float(times @ times) / total, part)


def _is_repeated(repeats: Repeats) -> bool:
    fewest = _FEWEST_REPEATS if repeats.has_probes else _FEWEST_REPEATS_WITHOUT_PROBES
    return len(repeats.calm) >= fewest * repeats.count


def is_resolved(repeats: Repeats) -> bool:
    return _is_repeated(repeats) and bool(np.isnan(repeats.times).mean() <= _MOST_WORK_WITHOUT_A_TIME)


def _lacking(repeats: Repeats) -> Quiet:
    could_tell = repeats.has_probes or _is_repeated(repeats)
    return Quiet(lack=Lack.TOO_FEW if could_tell else Lack.NOT_REPEATED)


def _by_repeats(
    repeats: Repeats, spells: Spells, median: Estimate, mean: Estimate, length_ns: float, part: slice
) -> Quiet:
    speeds = repeats.speed_by_round(part)
    if len(speeds) < _FEWEST_ROUNDS or not median.value > 0:
        return Quiet(lack=Lack.TOO_FEW)
    tries = repeats.calm.sum() / repeats.count
    residue = spells.residue(length_ns, tries, calm_ends=repeats.has_probes)
    if residue > _MOST_RESIDUE:
        return Quiet(lack=Lack.TOO_LONG)
    # Timers step, and neighbouring runs differ, by about this much however well the rounds agree.
    margin = math.hypot(_MEDIAN_OVER_MEAN * margin_of_mean(speeds), 0.002)
    machine = Estimate(1, math.exp(-margin) / (1 + residue), math.exp(margin))
    share = float(repeats.kept.mean())
    return Quiet(product(median, machine), product(mean, machine), share, len(speeds), margin + residue)


def _by_probes_alone(repeats: Repeats, spells: Spells, exposure: float) -> Quiet:
    """A sample counts if its probes are calm, whatever its own time."""
    calm, numbers = repeats.steadied[repeats.calm], repeats.readings.round[repeats.calm]
    rounds: list[Floats] = np.split(calm, np.flatnonzero(np.diff(numbers)) + 1)
    if len(calm) < _FEWEST_SINGLE_SAMPLES or len(rounds) < _FEWEST_ROUNDS or not np.median(calm) > 0:
        return Quiet(lack=Lack.TOO_FEW)
    median, mean = median_of_rounds(rounds), mean_of_rounds(rounds)
    if (residue := spells.residue(exposure * mean.value, 1, calm_ends=True)) > _MOST_RESIDUE:
        return Quiet(lack=Lack.TOO_LONG)
    unseen = Estimate(1, 1 / (1 + residue), 1)
    share = float(repeats.calm.mean())
    return Quiet(product(median, unseen), product(mean, unseen), share, len(rounds), residue)
