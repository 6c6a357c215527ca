"""The rows of `flips.csv`: what would reverse each verdict, and what would put another scheme in the lead."""

from collections.abc import Iterable, Iterator, Mapping
from operator import itemgetter, le

from pqsigbench_analysis.capacity.candidates import Candidate, Candidates
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.changes import written
from pqsigbench_analysis.capacity.flips import Flip, Search
from pqsigbench_analysis.findings.answers import SAME_BYTES, Answer, answer_for
from pqsigbench_analysis.findings.what_ifs import what_matters
from pqsigbench_analysis.tables.columns import Row

_OF_THE_LEADER = ("new_leader", "leader_flips_at", "leader_flips_with", "leader_change")


def flip_rows(candidates: Candidates, chains: Mapping[str, Chain], *, every: bool = True) -> Iterator[Row]:
    """For every primary implementation on the mix or the only kind, and for the leader on each named kind.

    Without `every`, for the leader on the first alone, and of the numbers only those that matter most.
    """
    for about in candidates.host.report.rows("chains"):
        chain = chains[about["scenario"]]
        whole = answer_for(candidates.host, about)
        search = Search(chain, only=() if every else what_matters(candidates, chain, whole))
        yield from _rows(candidates, search, whole, every=every)
        for answer in whole.kinds if every else ():
            yield from _rows(candidates, Search(chain, answer.kind), answer, every=False)


def _rows(candidates: Candidates, search: Search, answer: Answer, *, every: bool) -> Iterator[Row]:
    chain = search.chain.of_kind(answer.kind)
    entrants = {row["scheme"]: (row, each) for row, each in candidates.entrants(chain, primary=True)}
    leader = answer.subject["scheme"] if answer.field else None
    for row in answer.host.rows("headroom", primary=True, upper_bound=False, **answer.where):
        if not every and row["scheme"] != leader:
            continue
        subject, candidate = entrants[row["scheme"]]
        overtaken = {}
        if answer.lead and row["scheme"] == leader:
            rivals = {each["scheme"]: entrants[each["scheme"]][1] for each in answer.field if each is not row}
            overtaken = _overtaken(search, candidates.of(subject, chain, "low") or candidate, rivals)
        about = subject | answer.where | {"time": row["time"], "meets_target": row["headroom"] >= 1}
        for flip in search.verdict_flips(candidate):
            now = dict(zip(("value", "choice"), _number_or_word(flip.value), strict=True))
            then = dict(zip(("flips_at", "flips_with"), _number_or_word(flip.changed), strict=True))
            lead = overtaken.get(flip.assumption) or dict.fromkeys(_OF_THE_LEADER)
            yield about | now | then | lead | {"assumption": flip.assumption, "change": written(flip.change)}


def _number_or_word(value: float | str | None) -> tuple[float | None, str | None]:
    return (None, value) if isinstance(value, str) else (value, None)


def _overtaken(search: Search, at_its_fastest: Candidate, rivals: Mapping[str, Candidate]) -> dict[str, Row]:
    """A rival must be clearly ahead, so that the two are not merely too close to call."""

    def ahead(chain: Chain, among: Iterable[str]) -> Iterator[tuple[float, str]]:
        to_beat = at_its_fastest.load(chain).sustainable_tps / (1 - SAME_BYTES)
        for scheme in among:
            if (load := rivals[scheme].load(chain)).sustainable_tps > to_beat and not load.is_upper_bound:
                yield load.sustainable_tps, scheme

    def columns(flip: Flip) -> Row:
        changed = search.changed(flip.change)
        assert changed, "the search found it"
        _, first = max(ahead(changed, rivals), key=itemgetter(0))
        return dict(
            zip(_OF_THE_LEADER, (first, *_number_or_word(flip.changed), written(flip.change)), strict=True)
        )

    front = _best_at_something(search.chain.of_kind(search.kind), at_its_fastest, rivals)
    flips = search.flips(lambda chain: any(ahead(chain, front)), one_way=False) if front else ()
    return {flip.assumption: columns(flip) for flip in flips if flip.change}


def _best_at_something(chain: Chain, leader: Candidate, rivals: Mapping[str, Candidate]) -> list[str]:
    """A scheme that is larger, slower and dearer than another cannot be the first to pass the leader."""

    def costs(each: Candidate) -> tuple[float, ...]:
        load, (_, key, mean, longest, *_) = each.load(chain), each.sizes
        times = each.parts[each.sizes.scheme].single, load.seconds or 0, load.commit.all_seconds
        return key, mean, longest, load.transaction.verification_gas or 0, *times

    own = {scheme: costs(each) for scheme, each in rivals.items()}
    everyone = [costs(leader), *own.values()]
    return [
        scheme
        for scheme, mine in own.items()
        if not any(each != mine and all(map(le, each, mine)) for each in everyone)
    ]
