"""What a reader of the page can choose on a chain, and the `--set` that each choice stands for."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pqsigbench_analysis.capacity.candidates import Candidates
from pqsigbench_analysis.capacity.chains import RULES, Chain
from pqsigbench_analysis.capacity.changes import Change, in_words, moving_keys
from pqsigbench_analysis.capacity.flips import Search
from pqsigbench_analysis.capacity.headroom import untimed_rows
from pqsigbench_analysis.findings.answers import answer_for
from pqsigbench_analysis.findings.what_ifs import WIDEST_FACTOR, what_matters

# How many values each assumption gets. Every combination is worked out on every host.
_GRIDS = ((5, 3, 3), (3, 3, 3), (5, 3), (3, 3), (3,))
# So many take about as long as the notebooks and the paper, which are made beside them.
_MOST_ANSWERS_FOR_THREE = 3_300
# With the whole catalogue, and hosts that differ.
_BYTES_OF_AN_ANSWER, _BYTES_OF_A_HOST, _MOST_BYTES = 330, 65_000, 3_700_000
_FOR_NO_MEASUREMENT = (3, 3)


class Option(NamedTuple):
    said: str
    change: Change
    """Empty for what the chain's file has."""


class Choices(NamedTuple):
    scenario: str
    chain: Chain
    key_places: dict[str, Option]
    levels: dict[str, Option]
    assumptions: dict[str, list[Option]]
    """By key, from the lowest value."""

    def changes(self) -> Iterator[Change]:
        """Every combination but for the level, which only leaves schemes out. The last varies first."""
        for options in itertools.product(self.key_places.values(), *self.assumptions.values()):
            yield {key: value for option in options for key, value in option.change.items()}


def choices_on(featured: Candidates, chains: Mapping[str, Chain]) -> list[Choices]:
    """The chains that lead the report come first."""
    report = featured.host.report
    grid, leading = _grid(chains, len(report.hosts)), (row["scenario"] for row in report.rows("shown_chains"))
    grid = grid if report.is_measurement else min(grid, _FOR_NO_MEASUREMENT, key=math.prod)
    return [_choices(featured, name, chains[name], grid) for name in dict.fromkeys([*leading, *chains])]


def _grid(chains: Mapping[str, Chain], hosts: int) -> Sequence[int]:
    designs = sum(len(each.answered_kinds) * len(each.key_places) for each in chains.values())
    for grid in _GRIDS:
        answers = hosts * designs * math.prod(grid)
        is_small = answers * _BYTES_OF_AN_ANSWER + hosts * _BYTES_OF_A_HOST <= _MOST_BYTES
        if is_small and (len(grid) < 3 or answers <= _MOST_ANSWERS_FOR_THREE):
            return grid
    return ()


def _choices(featured: Candidates, scenario: str, chain: Chain, grid: Sequence[int]) -> Choices:
    answer = answer_for(featured.host, featured.host.report.rows("chains", scenario=scenario)[0])
    paths = what_matters(featured, chain, answer)
    assumptions = {path: _steps(chain, path, count) for path, count in zip(paths, grid, strict=False)}
    return Choices(scenario, chain, _key_places(chain), _levels(featured, chain), assumptions)


def _key_places(chain: Chain) -> dict[str, Option]:
    places = {
        str(place): Option(
            RULES["key_location"].said(place).removeprefix("the key "), moving_keys(chain, place)
        )
        for place in chain.key_places
    }
    has_one = any(not option.change for option in places.values())
    return places if has_one else {"": Option("where each kind has it", {}), **places}


def _levels(featured: Candidates, chain: Chain) -> dict[str, Option]:
    own = chain.min_security_level
    higher = {level for row in untimed_rows(featured) if (level := row["security_level"] or 0) > max(own, 1)}
    return {
        str(own): Option(f"{own} or above" if own else "any", {}),
        **{
            str(level): Option(f"{level} or above", {"min_security_level": level}) for level in sorted(higher)
        },
    }


def _steps(chain: Chain, path: str, count: int) -> list[Option]:
    search, half = Search(chain), count // 2
    values = {search.scaled(path, WIDEST_FACTOR ** (step / half)) for step in range(-half, half + 1)}
    return [
        Option(in_words(path, value), {} if value == search.numbers[path] else {path: value})
        for value in sorted(values)
    ]
