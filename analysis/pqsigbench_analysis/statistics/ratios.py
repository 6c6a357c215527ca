"""Comparing two cells: their ratio, and whether it exceeds the noise."""

import math
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from pqsigbench_analysis.statistics.intervals import (
    FEWEST_FOR_RANKS,
    Estimate,
    Floats,
    median_of_values,
    product,
)

# A neighbour on a shared machine slows a call by up to 1.9 times.
_MOST_SHIFT_BETWEEN_RUNS = 2
_CLOSE_WITHIN = 1.15


class Verdict(StrEnum):
    FASTER = "faster"
    SLOWER = "slower"
    TOO_CLOSE = "too close to call"
    TOO_FEW_ROUNDS = "too few rounds"
    EMULATED = "emulated"


class Ratio(NamedTuple):
    estimate: Estimate
    pairs: int
    """0 if the ratio is unpaired."""


def ratio_by_round(values: Floats, reference: Floats) -> Ratio:
    """Both hold a value for each round of one run, and NaN where the cell did not run.

    Two cells of one round ran side by side, so the machine's drift cancels in their ratio.
    """
    paired = _known(values / reference)
    if len(paired) < FEWEST_FOR_RANKS:
        values, reference = _known(values), _known(reference)
        if len(paired) < min(len(values), len(reference)):
            return Ratio(unpaired_ratio(median_of_values(values), median_of_values(reference)), 0)
    return Ratio(median_of_values(paired), len(paired))


def unpaired_ratio(estimate: Estimate, reference: Estimate) -> Estimate:
    """Zou and Donner's method."""
    if not (estimate.value > 0 and reference.value > 0):
        return Estimate(math.nan)
    return product(estimate, reference.inverse())


def ratio_across_runs(values: Floats, reference: Floats, bridge: tuple[Floats, Floats] | None) -> Estimate:
    """`bridge` holds the baseline's values in the first run and in the second.

    The machine's speed differs between runs. Taking each cell relative to its run's baseline cancels that,
    but only as far as they felt it alike, so the interval also covers that of the plain times.
    """
    plain = unpaired_ratio(median_of_values(_known(values)), median_of_values(_known(reference)))
    if bridge is None:
        return without_a_bridge(plain)
    first, second = ratio_by_round(values, bridge[0]), ratio_by_round(reference, bridge[1])
    return covering(unpaired_ratio(first.estimate, second.estimate), plain)


def without_a_bridge(ratio: Estimate) -> Estimate:
    return Estimate(ratio.value, ratio.low / _MOST_SHIFT_BETWEEN_RUNS, ratio.high * _MOST_SHIFT_BETWEEN_RUNS)


def covering(estimate: Estimate, other: Estimate) -> Estimate:
    low, high = np.minimum(estimate.low, other.low), np.maximum(estimate.high, other.high)
    return Estimate(estimate.value, float(low), float(high))


def noise_floor(control: Estimate) -> float:
    """How far from 1 the ratio of one cell to its own copy may lie."""
    return max(control.high, 1 / control.low) - 1


def verdict(ratio: Estimate, floor: float) -> Verdict:
    """No difference up to `floor` counts. It is NaN where the run cannot tell its noise."""
    if math.isnan(ratio.low):
        return Verdict.TOO_FEW_ROUNDS
    if ratio.low <= 1 <= ratio.high or max(ratio.value, 1 / ratio.value) - 1 <= floor:
        # An interval that leaves room for a large difference shows no tie.
        is_close = ratio.low >= 1 / _CLOSE_WITHIN and ratio.high <= _CLOSE_WITHIN
        return Verdict.TOO_CLOSE if is_close else Verdict.TOO_FEW_ROUNDS
    return Verdict.FASTER if ratio.value < 1 else Verdict.SLOWER


def detectable_difference(ratio: Estimate, floor: float) -> float:
    """The true difference that `verdict` finds at least nine times in ten, at this ratio's precision.

    It is the hurdle that an observed difference must clear, and one margin more.
    """
    margin = math.log(ratio.high / ratio.low) / 2
    return math.expm1(float(np.fmax(margin, math.log1p(floor))) + margin)


def _known(values: Floats) -> Floats:
    return values[~np.isnan(values)]
