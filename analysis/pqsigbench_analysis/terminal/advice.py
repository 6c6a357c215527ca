"""What would change a chain's answer, as `--set` takes it."""

from collections.abc import Iterator

from pqsigbench_analysis.capacity.changes import as_overrides, kept_target, moving_keys, split, written
from pqsigbench_analysis.capacity.flips import Search
from pqsigbench_analysis.capacity.kinds import KeyLocation
from pqsigbench_analysis.capacity.limits import LIMITS
from pqsigbench_analysis.findings.answers import Answer, meets_target
from pqsigbench_analysis.findings.what_ifs import WhatIf
from pqsigbench_analysis.layout import wording
from pqsigbench_analysis.layout.wording import TIE, figure
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import subject_of
from pqsigbench_analysis.terminal.question import Question


def _overrides(change: str, answer: Answer) -> list[str]:
    """Of a change as `flips.csv` has it. What keeps today's target goes with many, and so is said apart."""
    lines = (line for line in change.split("; ") if answer.has_target or not line.startswith("target_tps:"))
    return ["=".join(line.rsplit(": ", 1)) for line in lines if line]


def _options(change: str, answer: Answer) -> str:
    return " ".join(f"--set{TIE}{each}" for each in _overrides(change, answer))


def _said(change: str, answer: Answer) -> str:
    return " and ".join(_overrides(change, answer))


def _flips_of(answer: Answer, row: Row) -> list[str]:
    return [_said(each["change"], answer) for each in answer.flips_of(row)]


def _together(question: Question, search: Search, row: Row) -> str:
    """The limits that must be raised for it to meet the target."""
    ((_, candidate),) = question.candidates.entrants(question.chain, **subject_of(row))
    return written(search.remedy(candidate))


def in_brief(question: Question) -> Iterator[str]:
    """What reverses the best scheme's verdict, what the key's other place gives, and who would pass it."""
    finders = (_another_verdict, _with_the_key_moved, _another_leader) if question.answer.field else ()
    if changes := [
        f"  {options}: {effect}." for find in finders for options, effect in find(question) if options
    ]:
        yield from ("What would change that:", *changes)


def _another_verdict(question: Question) -> Iterator[tuple[str, str]]:
    answer, best = question.answer, question.answer.subject
    nearest = next(iter(answer.levers), None)
    way = nearest["change"] if nearest else ""
    lifts = nearest and split(nearest["assumption"])[1] in LIMITS[best["binding_limit"]].lifted_by.split()
    if not (meets_target(best) or lifts):
        way = _together(question, Search(question.chain), best) or way
    verb = "falls below" if meets_target(best) else "reaches"
    yield (
        _options(way, answer),
        f"{best['scheme_name']} {verb} {figure(answer.chain['required_tps'])} a second",
    )


def _with_the_key_moved(question: Question) -> Iterator[tuple[str, str]]:
    answer, chain = question.answer, question.chain
    if answer.other_place not in chain.key_places:
        return
    change = moving_keys(chain, KeyLocation(answer.other_place))
    lead = WhatIf(question.candidates, chain, answer.chain).under(change).lead
    if lead and (best := lead.first)["sustainable_tps"] != answer.subject["sustainable_tps"]:
        share = f", or {wording.share(best['share_of_today'])}" * bool(best["share_of_today"])
        rate = f"{figure(best['sustainable_tps'])} a second{share}"
        yield _options(written(change), answer), f"{best['scheme_name']} leads with {rate}"


def _another_leader(question: Question) -> Iterator[tuple[str, str]]:
    """One that is too close to call already is no news."""
    answer = question.answer
    leaders = [row["scheme"] for row in answer.lead.leaders] if answer.lead else []
    for flip in answer.leader_flips:
        if flip["assumption"] != "key_location" and flip["new_leader"] not in leaders:
            yield _options(flip["change"], answer), f"{question.name_of(flip['new_leader'])} leads"
            return


def _keeping_the_target(question: Question) -> Iterator[str]:
    if not question.answer.has_target:
        (override,) = as_overrides({"target_tps": kept_target(question.chain)})
        yield f"With each of these add {override}, or the target would move with the rules."


def to_meet_the_target(question: Question) -> Iterator[str]:
    answer = question.answer
    if not (missing := [each.row for each in answer.places if not meets_target(each.row)]):
        return
    who = "the others" if answer.meeting else "a scheme"
    yield f"What would have to change for {who} to meet the target, as --set takes it:"
    search = Search(question.chain)
    for row in missing:
        ways = _flips_of(answer, row)
        if " and " in (together := _said(_together(question, search, row), answer)):
            ways.append(together)
        yield f"  {row['scheme']}: {'; or '.join(ways) or 'a lower target, or several rules at once'}"
    yield from _keeping_the_target(question)


def firmness(question: Question) -> Iterator[str]:
    answer = question.answer
    if meeting := [each.row for each in answer.places if meets_target(each.row)]:
        yield "A scheme that meets the target would miss it with any one of these:"
        for row in meeting:
            yield f"  {row['scheme']}: {'; '.join(_flips_of(answer, row)) or 'a higher target'}"
        yield from _keeping_the_target(question)
    for each in (answer, *answer.kinds):
        if flips := each.leader_flips:
            yield f"Another scheme would lead{f' for {each.kind}' * bool(each.kind)}:"
            yield from (f"  {flip['new_leader']} with {_said(flip['change'], answer)}" for flip in flips)
