"""The nearest change of a rule that gives another answer. Each is a chain that a file can state."""

import bisect
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from pqsigbench_analysis.capacity.candidates import Candidate
from pqsigbench_analysis.capacity.chains import RULES, Chain
from pqsigbench_analysis.capacity.changes import (
    Change,
    applied,
    moving_keys,
    path_of,
    split,
    with_target_kept,
)
from pqsigbench_analysis.capacity.consensus import voters
from pqsigbench_analysis.capacity.limits import LIMITS, required_tps, target_tps
from pqsigbench_analysis.capacity.rules import SMALLEST

_DIGITS = 4
_FIRST_MANTISSA: int = 10 ** (_DIGITS - 1)
_STEPS_IN_DECADE = 9 * _FIRST_MANTISSA
_MOST_THREADS = 1024
# Where an answer can change and change back, look outwards in these steps, to a hundred times either way.
_LADDER = [1.5 ** (sign * power) for power in range(1, 13) for sign in (-1, 1)]

Test = Callable[[Chain], bool]


class Flip(NamedTuple):
    assumption: str
    value: float | str
    changed: float | str | None
    """None if no value of this rule alone will do."""
    change: Change
    """That value, and whatever must go with it."""


def meets(chain: Chain, candidate: Candidate) -> bool | None:
    """None where only an upper bound does."""
    load = candidate.load(chain)
    return load.sustainable_tps >= required_tps(chain) and (None if load.is_upper_bound else True)


class Search:
    """Among the changes of one chain's file, for one of its `answered_kinds`."""

    def __init__(self, chain: Chain, kind: str = "", only: Collection[str] = ()) -> None:
        """`only` names the numbers to try, in place of all."""
        self.chain, self.kind = chain, kind
        self._target = target_tps(chain.of_kind(kind))
        self._schemes = set(chain.of_kind(kind).other_schemes)
        self.numbers = {path: each for path, each in self._stated_numbers() if not only or path in only}
        # Every scheme asks about the same few chains first.
        self._tried: dict[tuple[tuple[str, object], ...], Chain | None] = {}

    def changed(self, change: Change) -> Chain | None:
        """As the model gets it, with the target kept. None if it is no chain that we would advise."""
        if (key := tuple(change.items())) not in self._tried:
            new = applied(self.chain, {"target_tps": self._target, **change})
            sound = not new.fault() and _oddities(new) <= _oddities(self.chain)
            # A candidate has the sizes and times of no further scheme.
            known = set((asked := new.of_kind(self.kind)).other_schemes) <= self._schemes
            self._tried[key] = asked if sound and known else None
        return self._tried[key]

    def verdict_flips(self, candidate: Candidate) -> Iterator[Flip]:
        verdict = meets(self.chain.of_kind(self.kind), candidate)
        return self.flips(lambda changed: meets(changed, candidate) is (not verdict))

    def flips(self, differs: Test, *, one_way: bool = True) -> Iterator[Flip]:
        """One for each assumption. `one_way` says that the test follows one scheme's rate."""
        for path, value in self.numbers.items():
            found = self._nearest({}, path, differs, one_way=one_way and RULES[split(path)[1]].one_way)
            yield Flip(path, value, found, {} if found is None else self._whole({path: found}))
        for key, word, others in self._words():
            passing = (each for each in others.items() if each[1] and self._passes(each[1], differs))
            other, change = next(passing, (None, {}))
            yield Flip(key, word, other, change and self._whole(change))

    def remedy(self, candidate: Candidate) -> Change:
        """Limits that are enough when raised together, each no more than it must be. Empty if none are."""

        def suffices(changed: Chain) -> bool:
            return bool(meets(changed, candidate))

        lifting = [key for limit in LIMITS.values() for key in limit.lifted_by.split()]
        paths = [path for key in dict.fromkeys(lifting) for path in self.numbers if split(path)[1] == key]
        change = {path: self._farthest({}, path, _step(_most(path))) for path in paths}
        if self._passes({}, suffices) or not self._passes(change, suffices):
            return {}
        # What the rules decide is asked for before a better machine or link is.
        for path in sorted(paths, key=lambda each: not split(each)[1].startswith("deadline")):
            if self._passes(fewer := {key: value for key, value in change.items() if key != path}, suffices):
                change = fewer
        for path in change:
            change[path] = self._nearest(change, path, suffices, one_way=True) or change[path]
        return self._whole(change)

    def scaled(self, path: str, factor: float) -> float:
        """So many times a number, or as near to that as a chain that we would advise comes."""
        if factor == 1:
            return self.numbers[path]
        wanted = min(self.numbers[path] * factor, _most(path))
        nearest = self._farthest({}, path, _step(wanted))
        # A size such as 4,096 keeps all its digits.
        is_whole = wanted % 1 == 0 and _step(nearest) == _step(wanted)
        return round(wanted) if is_whole and self.changed({path: round(wanted)}) else nearest

    def _whole(self, change: Change) -> Change:
        return with_target_kept(self.chain, self.kind, change)

    def _passes(self, change: Change, test: Test) -> bool:
        changed = self.changed(change)
        return changed is not None and test(changed)

    def _stated_numbers(self) -> Iterator[tuple[str, float]]:
        """Those that the file states, and the defaults that can bind."""
        chain = self.chain
        kinds = {name: each for name, each in chain.transactions.items() if self.kind in ("", name)}
        for name, owner in {"": chain, **kinds}.items():
            for key, rule in owner.stated():
                if RULES[key].range and RULES[key].varied:
                    yield path_of(name, key), rule["value"]
        yield "threads", chain.threads
        if chain.deadline_s and not chain.deadline_share:
            yield "deadline_seconds", chain.deadline_s
        if chain.stores_keys:
            yield "new_account_share", chain.new_accounts

    def _words(self) -> Iterator[tuple[str, str, dict[str, Change]]]:
        chain, usual = self.chain, self.chain.of_kind(self.kind).mix()[0][1]
        yield "key_location", usual.keys_live, {each: moving_keys(chain, each) for each in chain.key_places}
        for key, rule in RULES.items():
            if rule.words and rule.varied and chain.allows(key):
                yield key, getattr(chain, key), {word: {key: word} for word in rule.words}
        if chain.cosigner:
            yield "cosigner", chain.cosigner, {"none": {"cosigner": None}}

    def _farthest(self, beside: Change, path: str, step: int) -> float:
        return _on_grid(path, self._sound_steps(beside, path, step)[-1])

    def _sound_steps(self, beside: Change, path: str, end: int) -> range:
        """From the rule's value towards `end`, as far as the chain stays one that we would advise."""

        def is_unsound(step: int) -> bool:
            return self.changed({**beside, path: _on_grid(path, step)}) is None

        start = _step(self.numbers[path])
        steps = range(start, end + 1) if end > start else range(start, end - 1, -1)
        return steps[: max(bisect.bisect_left(steps, True, key=is_unsound), 1)] if is_unsound(end) else steps

    def _nearest(self, beside: Change, path: str, differs: Test, *, one_way: bool) -> float | None:
        def differs_at(step: int) -> bool:
            return self._passes({**beside, path: _on_grid(path, step)}, differs)

        value, span = self.numbers[path], RULES[split(path)[1]].range
        assert span, "the rule is a number"
        ends = [span.least, _most(path)]
        ladder = [value * each for each in _LADDER] + ends * RULES[split(path)[1]].one_way
        for probe in dict.fromkeys(map(_step, ends if one_way else ladder)):
            if differs_at((steps := self._sound_steps(beside, path, probe))[-1]):
                return _on_grid(path, steps[bisect.bisect_left(steps, True, key=differs_at)])
        return None


def _oddities(chain: Chain) -> set[str]:
    """What a file may state, but advice must not bring about."""
    found = {
        "a deadline after the next block": (chain.deadline_seconds or 0)
        > (chain.block_interval_seconds or 0),
        "no votes": not voters(chain),
    }
    return {oddity for oddity, applies in found.items() if applies}


def _most(path: str) -> float:
    span = RULES[split(path)[1]].range
    return _MOST_THREADS if path == "threads" or not span else span.most


def _step(value: float) -> int:
    """Its place among the numbers of four digits."""
    mantissa, decade = f"{max(value, SMALLEST):.{_DIGITS - 1}e}".split("e")
    return int(decade) * _STEPS_IN_DECADE + int(mantissa.replace(".", "")) - _FIRST_MANTISSA


def _on_grid(path: str, step: int) -> float:
    """No file takes a number such as 3.032, which may mean thousands, so from 1 on it has two decimals."""
    span = RULES[split(path)[1]].range
    assert span, "the rule is a number"
    decade, place = divmod(step, _STEPS_IN_DECADE)
    exact = float(f"{_FIRST_MANTISSA + place}e{decade - _DIGITS + 1}") if step > _step(SMALLEST) else 0
    within = min(max(exact, span.least), _most(path))
    return round(within) if span.whole else round(within, 2) if within >= 1 else within
