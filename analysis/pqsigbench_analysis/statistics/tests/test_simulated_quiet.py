"""Undisturbed time against seeded runs whose truth is known, at the shipped campaigns' smallest counts."""

import itertools
from functools import cache

import numpy as np
import pytest

from pqsigbench import paths
from pqsigbench.config.campaign import Campaign
from pqsigbench.config.files import load_yaml
from pqsigbench_analysis.statistics.quiet import Lack, quiet_block, quiet_calls
from pqsigbench_analysis.statistics.ratios import Verdict, unpaired_ratio, verdict
from pqsigbench_analysis.statistics.repeats import Clock, Readings, Repeats
from pqsigbench_analysis.statistics.spells import Spells

SIMULATIONS = 1_000
PROBE_NS = 1_800
CLOCK = Clock(best_ns=0.98 * PROBE_NS, usual_ns=PROBE_NS)
ATTEMPT_NS = 25_000
SUCCESS = 0.235
SLOW = 1.7


class Machine:
    """Two speeds, the slow one for 40% of the time, in spells from a few calls to a second."""

    def __init__(self, seed, disturbed=0.4, spell_ns=(2e5, 1e9)):
        self.random = np.random.default_rng(seed)
        # Most spells are short, and each order of magnitude takes the same share of the time.
        shortest, longest = spell_ns
        spells = 1 / self.random.uniform(1 / longest, 1 / shortest, 100_000)
        self.slow = self.random.random(len(spells)) < disturbed
        self.work, self.time = (
            np.append(0, (spells * by).cumsum()) for by in (1, np.where(self.slow, SLOW, 1))
        )

    def readings(self, costs, samples, rounds, *, probes=True, misses=0):
        """Each round starts anywhere, at a clock of its own, in a process that is a little fast or slow.

        `misses` is the mean share that a call loses to the cache, which no probe sees.
        """
        work = (np.arange(samples) % len(costs)).reshape(rounds, -1)
        jitter = self.random.lognormal(0, 0.005, (rounds, 1)) * self.random.lognormal(0, 0.005, work.shape)
        jitter *= 1 + self.random.gamma(3, misses / 3, work.shape) if misses else 1
        starts = self.random.uniform(0, 0.9 * self.work[-1], (rounds, 1))
        ends = np.hstack([starts, starts + (costs[work] * jitter).cumsum(axis=1)])
        clock = 1 + self.random.choice([-0.02, 0, 0, 0.02], (rounds, 1)) * probes
        ns = clock * np.diff(np.interp(ends, self.work, self.time))
        ns += 20_000 * (self.random.random(ns.shape) < costs[work] / 1e8)
        seen = PROBE_NS * clock * np.where(self.slow[np.searchsorted(self.work, ends) - 1], SLOW, 1)
        around = np.column_stack([seen[:, :-1].ravel(), seen[:, 1:].ravel()]) if probes else None
        numbers = np.repeat(np.arange(rounds), work.shape[1])
        return Repeats(Readings(ns.ravel(), numbers, work.ravel(), around), CLOCK)

    def spells(self):
        repeats = self.readings(np.full(50, 50_000.0), 60_000, 60)
        told = ~np.isnan(repeats.slowdowns)
        return Spells([repeats.times[repeats.readings.work][told]], [repeats.slowdowns[told]])

    def signing_costs(self, count):
        """A fixed part, and attempts of which some are given up early."""
        attempts = self.random.geometric(SUCCESS, count)
        return ATTEMPT_NS * (1 + self.random.gamma(50 * attempts) / 50)


@cache
def smallest(workload):
    campaigns = [
        load_yaml(file, Campaign) for file in (paths.WORKFLOW / "configs" / "campaigns").glob("*.yml")
    ]
    counts = [getattr(each.workloads, workload) for each in campaigns if each.measurement and each.workloads]
    return min(counts, key=lambda each: each.samples)


def check(estimates, truth, name):
    bias = np.mean([each.value for each in estimates]) / truth - 1
    coverage = np.mean([each.low <= truth <= each.high for each in estimates])
    print(f"{name}: bias {bias:+.2%}, coverage {coverage:.1%}")
    assert abs(bias) < 0.02
    assert coverage >= 0.93


def check_against_itself(medians):
    verdicts = [verdict(unpaired_ratio(*pair), np.nan) for pair in itertools.pairwise(medians)]
    different = np.mean([each in (Verdict.FASTER, Verdict.SLOWER) for each in verdicts])
    print(f"called different from itself: {different:.1%}")
    assert different <= 0.06


@pytest.mark.parametrize("workload", ["sign", "block_signing"])
def test_signing_by_rejection_keeps_its_tail(workload):
    machine, counts = Machine(1), smallest(workload)
    spells, population = machine.spells(), machine.signing_costs(2_000_000)
    found = [
        quiet_calls(machine.readings(costs, counts.samples, counts.rounds), spells)
        for costs in (machine.signing_costs(counts.samples // counts.repeats) for _ in range(SIMULATIONS))
    ]
    told = [each for each in found if not each.lack]
    assert len(told) >= 0.95 * SIMULATIONS
    check([each.median for each in told], np.median(population), f"{workload}, median")
    check([each.mean for each in told], population.mean(), f"{workload}, mean")
    check_against_itself([each.median for each in told])


def test_a_block_is_the_sum_of_its_pieces():
    machine, samples = Machine(2), smallest("transfer").samples
    spells, pieces = machine.spells(), np.linspace(100_000, 400_000, 100)
    found = [
        quiet_block(machine.readings(pieces, samples * len(pieces), samples), spells)
        for _ in range(SIMULATIONS)
    ]
    told = [each.median for each in found if not each.lack]
    assert len(told) >= 0.95 * SIMULATIONS
    check(told, pieces.sum(), "block")
    check_against_itself(told)


@pytest.mark.parametrize(("samples", "rounds"), [(384, 12), (1_280, 40), (2_500, 250)])
@pytest.mark.parametrize("misses", [0.03, 0.07, 0.15, 0.3])
def test_keys_that_miss_the_cache_keep_their_misses(misses, samples, rounds):
    machine, cost = Machine(7), 80_000.0
    spells, truth = machine.spells(), cost * (1 + np.median(machine.random.gamma(3, misses / 3, 10**6)))
    runs = (machine.readings(np.full(64, cost), samples, rounds, misses=misses) for _ in range(50))
    medians = [each.median.value for each in (quiet_calls(run, spells) for run in runs) if not each.lack]
    print(f"misses of {misses:.0%}: bias {np.mean(medians) / truth - 1:+.2%}")
    assert len(medians) >= 45
    assert np.mean(medians) == pytest.approx(truth, rel=0.02)
    # The misses' own spread leaves any median of a few hundred samples uncertain.
    assert np.quantile(np.abs(np.array(medians) / truth - 1), 0.9) < 0.015 + misses / 15


@pytest.mark.parametrize(("megahertz", "laps", "most_bias"), [(24, 4, 0.004), (54, 2, 0.004), (24, 1, 0.02)])
def test_a_probe_of_a_hundred_timer_steps_biases_no_time(megahertz, laps, most_bias):
    """The laps are those that the harness takes at this timer, and then the single one that is too few."""
    random, step, count = np.random.default_rng(megahertz), 1e3 / megahertz, 6_000
    rounds, biases = np.arange(count) // 100, []
    for probe_ns in np.linspace(1_200, 1_260, 13):
        probes = np.floor(random.random((count, 2)) + laps * probe_ns / step) * step / laps
        readings = Readings(np.full(count, 40_000.0), rounds, np.arange(count) % 600, probes)
        found = quiet_calls(Repeats(readings, Clock.of(probes)), Spells([], []))
        biases.append(abs(found.median.value / 40_000 - 1))
    assert most_bias / 4 * (laps == 1) <= max(biases) < most_bias


def test_verification_needs_no_probes():
    machine, costs = Machine(3), np.full(256, 40_000.0)
    spells = machine.spells()
    found = [quiet_calls(machine.readings(costs, 5_100, 60, probes=False), spells) for _ in range(200)]
    check([each.median for each in found], 40_000, "verification without probes")


def test_probes_alone_serve_work_that_is_never_repeated():
    machine = Machine(4, spell_ns=(2e7, 1e9))
    spells, population = machine.spells(), machine.signing_costs(2_000_000)
    found = [quiet_calls(machine.readings(machine.signing_costs(900), 900, 30), spells) for _ in range(400)]
    check([each.mean for each in found], population.mean(), "mean by probes alone")


@pytest.mark.parametrize(
    ("machine", "cost_ns", "inputs", "probes", "lack"),
    [
        (Machine(5, disturbed=1), 50_000, 10, True, Lack.TOO_FEW),
        (Machine(5), 50_000, 120, False, Lack.NOT_REPEATED),
        (Machine(5, spell_ns=(2e5, 2e6)), 20e6, 2, True, Lack.TOO_LONG),
        (Machine(5, spell_ns=(2e5, 2e6)), 20e6, 2, False, Lack.TOO_LONG),
        (Machine(5, spell_ns=(2e5, 2e6)), 20e6, 120, True, Lack.TOO_LONG),
    ],
)
def test_what_the_run_cannot_tell_has_no_value(machine, cost_ns, inputs, probes, lack):
    found = quiet_calls(machine.readings(np.full(inputs, cost_ns), 120, 30, probes=probes), machine.spells())
    assert found.lack == lack
    assert np.isnan(found.median.value)


def test_code_that_slows_the_clock_pays_for_it():
    rounds, work = np.arange(12), np.zeros(12, dtype=int)
    throttled = Readings(np.full(12, 1_080.0), rounds, work, np.full((12, 2), 1.08 * PROBE_NS))
    assert quiet_block(Repeats(throttled, CLOCK), Spells([], [])).median.value == pytest.approx(1_080)


@pytest.mark.parametrize("met", [0.985, 1.02])
def test_a_cell_is_given_at_the_clock_of_its_run_whichever_it_met(met):
    rounds, work = np.arange(12), np.zeros(12, dtype=int)
    readings = Readings(np.full(12, 1_000 * met), rounds, work, np.full((12, 2), met * PROBE_NS))
    assert quiet_block(Repeats(readings, CLOCK), Spells([], [])).median.value == pytest.approx(1_000)


def test_a_piece_that_lost_the_core_between_calm_probes_is_not_taken_for_undisturbed():
    ns, probes = np.full((12, 8), 1_000.0), np.full((12, 8, 2), float(PROBE_NS))
    # The last piece has one calm repeat, and that one waited for another process.
    ns[:, 7], probes[1:, 7], ns[0, 7] = 1_500, 1.5 * PROBE_NS, 9_000
    ns[:3, :7], probes[:3, :7] = 1_500, 1.5 * PROBE_NS
    rounds, work = np.repeat(np.arange(12), 8), np.tile(np.arange(8), 12)
    repeats = Repeats(Readings(ns.ravel(), rounds, work, probes.reshape(-1, 2)), CLOCK)
    assert quiet_block(repeats, Spells([], [])).median.value == pytest.approx(8_000)


def test_the_usual_clock_leaves_out_a_shared_core():
    probes = np.repeat([[1_000.0, 1_000], [1_040, 1_040], [1_040, 1_700], [1_700, 1_700]], 50, axis=0)
    assert Clock.of(probes) == Clock(best_ns=1_000, usual_ns=1_020)


def test_a_slow_input_is_no_disturbance():
    costs = np.append(np.full(63, 40_000.0), 80_000)
    machine = Machine(6)
    found = quiet_calls(machine.readings(costs, 1_920, 30), machine.spells())
    assert found.slowest_ns == pytest.approx(80_000, rel=0.02)
    assert found.mean.value == pytest.approx(costs.mean(), rel=0.01)
