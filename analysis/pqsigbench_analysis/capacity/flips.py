"""How firm a verdict is: the value of each assumption at which a scheme would meet its target, or miss it."""

import bisect
import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from pqsigbench_analysis.capacity.candidates import Candidate, Candidates
from pqsigbench_analysis.capacity.chains import RULES, Chain, KeyLocation
from pqsigbench_analysis.capacity.limits import LIMITS, required_tps
from pqsigbench_analysis.capacity.rules import SMALLEST
from pqsigbench_analysis.tables.columns import Row

_DIGITS = 4
_FIRST_MANTISSA: int = 10 ** (_DIGITS - 1)
_STEPS_IN_DECADE = 9 * _FIRST_MANTISSA
_MOST_THREADS = 1024


def flip_rows(candidates: Candidates, chains: Mapping[str, Chain]) -> Iterator[Row]:
    for scenario, chain in chains.items():
        for subject, candidate in candidates.entrants(chain, primary=True):
            row = subject | dict.fromkeys(("value", "flips_at", "choice", "flips_with"))
            row |= {"time": candidate.time_on(chain), "meets_target": meets(chain, candidate)}
            for key, value, flip in flips(chain, candidate):
                now, then = ("choice", "flips_with") if isinstance(value, str) else ("value", "flips_at")
                yield row | {"scenario": scenario, "assumption": key, now: value, then: flip}


def flips(chain: Chain, candidate: Candidate) -> Iterator[tuple[str, float | str, float | str | None]]:
    """Each key with its value, and the nearest value, to four digits, that alone gives the other verdict."""
    stated, chain = _assumptions(chain), _with_fixed_target(chain)
    verdict = meets(chain, candidate)

    def differs(changed: Chain) -> bool:
        return meets(changed, candidate) != verdict

    for key, value in stated.items():
        yield key, value, _nearest(chain, key, value, differs)
    moved = (each for each in KeyLocation if differs(chain.with_keys(each)))
    yield "key_location", chain.keys_live, next(moved, None)
    for key, rule in RULES.items():
        if rule.words and rule.varied and chain.allows(key):
            others = (word for word in rule.words if differs(chain.but(**{key: word})))
            yield key, getattr(chain, key), next(others, None)
    if chain.cosigner:
        # The transactions that have not moved keep their scheme.
        alone = chain.but(cosigner=None)
        comparable = alone.classical_schemes in ([], [chain.unmigrated_scheme])
        yield "cosigner", chain.cosigner, "none" if comparable and differs(alone) else None


def meets(chain: Chain, candidate: Candidate) -> bool:
    return candidate.load(chain).sustainable_tps >= required_tps(chain)


def remedy(chain: Chain, candidate: Candidate) -> dict[str, float]:
    """Values that together lift every limit to the target. Empty if some limit cannot be lifted so."""
    chain = _with_fixed_target(chain)
    changes: dict[str, float] = {}
    for name, limit in sorted(LIMITS.items(), key=lambda each: each[1].basis):
        if (allows := partial(_allows, candidate, name))(chain):
            continue
        stated = _assumptions(chain)
        keys = filter(stated.__contains__, limit.lifted_by.split())
        tried = ((key, _nearest(chain, key, stated[key], allows)) for key in keys)
        if not (change := next(({key: value} for key, value in tried if value is not None), None)):
            return {}
        chain, changes = chain.but(**change), changes | change
    return changes


def _allows(candidate: Candidate, limit: str, chain: Chain) -> bool:
    return candidate.load(chain).rates().get(limit, math.inf) >= required_tps(chain)


def _assumptions(chain: Chain) -> dict[str, float]:
    """The numbers that the file states, and the two defaults that can bind."""
    varied = (key for key, rule in RULES.items() if rule.range and rule.varied)
    stated = {key: getattr(chain, key) for key in varied if key in chain.model_fields_set}
    defaults = {"threads": chain.threads, "deadline_seconds": chain.deadline_s}
    return stated | {key: value for key, value in defaults.items() if value}


def _with_fixed_target(chain: Chain) -> Chain:
    """A target of today's capacity must not grow with the block."""
    return chain.but(target_tps=chain.target_tps or required_tps(chain.but(verified_twice_share=None)))


def _nearest(chain: Chain, key: str, value: float, differs: Callable[[Chain], bool]) -> float | None:
    span = RULES[key].range
    assert span, "the rule is a number"
    most = _MOST_THREADS if key == "threads" else span.most

    def on_grid(step: int) -> float:
        decade, place = divmod(step, _STEPS_IN_DECADE)
        exact = float(f"{_FIRST_MANTISSA + place}e{decade - _DIGITS + 1}") if step > _step(SMALLEST) else 0
        within = min(max(exact, span.least), most)
        return round(within) if span.whole else within

    def differs_at(step: int) -> bool:
        return differs(chain.but(**{key: on_grid(step)}))

    start, ends = _step(value), (_step(span.least), _step(most))
    # Where the rate can rise and fall, look outwards in steps, to a hundred times either way.
    ladder = [_step(value * 1.5 ** (sign * power)) for power in range(1, 13) for sign in (-1, 1)]
    for probe in ends if RULES[key].one_way else ladder:
        if differs_at(probe):
            steps = range(start, probe + 1) if probe > start else range(start, probe - 1, -1)
            return on_grid(steps[bisect.bisect_left(steps, True, key=differs_at)])
    return None


def _step(value: float) -> int:
    """Its place among the numbers of four digits."""
    mantissa, decade = f"{max(value, SMALLEST):.{_DIGITS - 1}e}".split("e")
    return int(decade) * _STEPS_IN_DECADE + int(mantissa.replace(".", "")) - _FIRST_MANTISSA
