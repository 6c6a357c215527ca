"""A chain's answer under changed rules, and the few rules that are most worth changing."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from pqsigbench_analysis.capacity.candidates import Candidate, Candidates, is_admitted
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.changes import Change, applied, split
from pqsigbench_analysis.capacity.flips import Search
from pqsigbench_analysis.capacity.headroom import question_of, quicker_rates, untimed_rows
from pqsigbench_analysis.capacity.limits import LIMITS, Load
from pqsigbench_analysis.capacity.outcome import rate_columns
from pqsigbench_analysis.findings.answers import Answer, answer_among
from pqsigbench_analysis.tables.columns import LABELS, Row
from pqsigbench_analysis.tables.frames import as_stored

WIDEST_FACTOR = 4
_KEPT = f"scheme security_level size_only {LABELS}"
_NUMBERS = ("sustainable_tps", "expected_tps", "optimistic_tps", "headroom", "share_of_today", "fee_multiple")


class _Entrant(NamedTuple):
    labels: Row
    candidate: Candidate
    at_its_fastest: Candidate | None = None


class WhatIf:
    """Gives what `answer_for` would for the changed file, but only the columns that rank and compare."""

    def __init__(self, candidates: Candidates, chain: Chain, about: Row) -> None:
        """`about` is an answer's `chain`, which names the kind of transaction."""
        self._candidates, self._chain, self._about = candidates, chain, about
        self._entrants: dict[tuple[str, ...], list[_Entrant]] = {}

    def under(self, change: Change) -> Answer:
        """A change of `min_security_level` is `at_level`'s."""
        question = question_of(self._candidates, "", applied(self._chain, change), self._about["transaction"])
        # Sizes and times are the same for as long as the same schemes sign.
        if (signers := tuple(question.chain.other_schemes)) not in self._entrants:
            self._entrants[signers] = list(self._entrants_on(question.chain))
        rows, native = [], question.today
        today = as_stored(native.sustainable_tps) if native and native.rates else None
        for labels, candidate, at_its_fastest in self._entrants[signers]:
            if not (load := candidate.load(question.chain)).rates:
                continue
            row: Row = rate_columns(question, load, labels) | {"today_tps": today}
            row |= quicker_rates(load, candidate, at_its_fastest) if candidate.node else {}
            rows.append(row | {name: as_stored(row[name]) for name in _NUMBERS if row.get(name)})
        return answer_among(self._candidates.host, self._about, rows)

    def _entrants_on(self, chain: Chain) -> Iterator[_Entrant]:
        def labels(row: Row) -> Row:
            return {name: row.get(name) for name in _KEPT.split()}

        candidates, timed = self._candidates, set()
        for subject, candidate in candidates.entrants(chain, primary=True):
            timed.add(subject["scheme"])
            yield _Entrant(labels(subject), candidate, candidates.of(subject, chain, "low"))
        for row in untimed_rows(candidates):
            is_wanted = row["scheme"] not in timed and candidates.admits(chain, row)
            if is_wanted and (sized := candidates.by_size(row["scheme"], chain)):
                yield _Entrant(labels(row), sized)


def at_level(answer: Answer, demanding: Chain) -> Answer:
    """Among the schemes that a chain with a higher `min_security_level` still admits."""
    field, unranked = (
        [row for row in rows if is_admitted(demanding, row)] for rows in (answer.field, answer.unranked)
    )
    return Answer(answer.host, answer.chain, field, unranked)


def what_matters(candidates: Candidates, chain: Chain, answer: Answer) -> list[str]:
    """Up to three of the file's numbers, as the best scheme feels them.

    They lift the limit that binds, change what the scheme loses against today's, and lift the next limit.
    """
    search, whole = Search(chain), chain.of_kind("")
    best = next(iter([answer.subject] if answer.field else answer.best_of_families), None)
    timed = best and next(candidates.entrants(whole, scheme=best["scheme"], primary=True), None)
    if not (best and (candidate := timed[1] if timed else candidates.by_size(best["scheme"], whole))):
        return []
    usual = candidate.load(whole)
    tried = {
        path: [
            candidate.load(applied(chain, {path: search.scaled(path, factor)}).of_kind(""))
            for factor in (WIDEST_FACTOR, 1 / WIDEST_FACTOR)
        ]
        for path in search.numbers
    }

    def lifts(limit: str, path: str) -> float:
        is_meant = split(path)[1] in LIMITS[limit].lifted_by.split()
        return is_meant and _distance(tried[path][0].rates.get(limit, math.inf), usual.rates[limit])

    def share(load: Load) -> float:
        today = candidates.today(load.chain)
        return load.sustainable_tps / (today.sustainable_tps or 1 if today else 1)

    def changes_the_loss(path: str) -> float:
        """A rule that only slows today's scheme changes the share, and helps nobody."""
        return max(
            min(_distance(each.sustainable_tps, usual.sustainable_tps), _distance(share(each), share(usual)))
            for each in tried[path]
        )

    lifting = [
        path for limit in usual.rates if lifts(limit, path := max(tried, key=lambda each: lifts(limit, each)))
    ]
    others = [path for path in tried if path not in lifting[:2] and changes_the_loss(path)]
    return list(dict.fromkeys([*lifting[:1], *sorted(others, key=changes_the_loss)[-1:], *lifting[1:]]))[:3]


def _distance(one: float, other: float) -> float:
    """Rounded, so that the last digit of a quotient chooses no rule."""
    if one == other or not one or not other:
        return 0 if one == other else math.inf
    return round(abs(math.log(one / other)), 3)
