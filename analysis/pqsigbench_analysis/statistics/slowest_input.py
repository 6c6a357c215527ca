"""Telling the input that is slow every time from the call that was unlucky once."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pqsigbench_analysis.statistics.intervals import Floats


class SlowestInput(NamedTuple):
    ns: float
    repeats: int
    """How often the least timed input was timed."""
    untimed: int = 0
    """How many inputs have no valid sample, as when they always came first in their process."""


def slowest_input(rounds: Sequence[Floats], distinct_inputs: int) -> SlowestInput:
    """Sample i of the run used input i modulo `distinct_inputs`. Invalid samples are NaN."""
    import pandas as pd

    ns = pd.Series(np.concatenate(rounds))
    inputs = np.arange(len(ns)) % distinct_inputs
    counts = ns.groupby(inputs).count()
    repeats = int(counts[counts > 0].min()) if len(ns) >= distinct_inputs and counts.any() else 0
    if repeats < 2:
        return SlowestInput(math.nan, repeats)
    # Without this, the slowest input would be whichever fell into the machine's slow rounds.
    round_numbers = np.repeat(np.arange(len(rounds)), [len(each) for each in rounds])
    best = ns.groupby(inputs).transform("min")
    slowdown = (ns / best.where(best > 0)).groupby(round_numbers).transform("median").fillna(1)
    steadied = ns / slowdown * slowdown.median()
    # An interrupt only adds time, and among hundreds of inputs some meet one in most of their repeats.
    slowest = steadied.groupby(inputs).quantile(0.25, interpolation="lower").max()
    return SlowestInput(float(max(slowest, ns.median())), repeats, int((counts == 0).sum()))
