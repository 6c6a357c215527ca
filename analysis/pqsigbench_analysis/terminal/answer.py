"""The order of a chain's answer: the verdict first, then one table, then what it rests on."""

from collections.abc import Iterable, Iterator, Sequence

from pqsigbench_analysis.capacity.limits import TIMED
from pqsigbench_analysis.layout.marks import cautions
from pqsigbench_analysis.layout.wording import series
from pqsigbench_analysis.terminal import advice, brief, details, evidence
from pqsigbench_analysis.terminal.parts import Command, Heading, Part
from pqsigbench_analysis.terminal.question import Question

_MORE = "--all has the rest."


def for_the_terminal(questions: Sequence[Question], *, in_full: bool) -> Iterator[list[Part]]:
    yield from _answers(questions)
    yield _paragraph(
        evidence.whose_times(questions[0]), *map(evidence.whose_rules, questions), [_MORE] * (not in_full)
    )
    for question in questions if in_full else ():
        yield from details.sections(question)


def as_memo(
    questions: Sequence[Question], command: str, version: str, *, in_full: bool
) -> Iterator[list[Part]]:
    yield [Heading(f"What post-quantum signatures cost {series(each.answer.name for each in questions)}")]
    yield from _answers(questions)
    yield _paragraph(
        [
            "Tx/s is transactions a second, from a model of the chain's limits. The share of today is that "
            "rate over the present scheme's under the same rules, and a fee is a multiple of that scheme's. "
            "The mark ≤ means that the processor was left out, and may allow less."
        ]
    )
    for question in questions:
        yield from details.sections(question) if in_full else ()
        yield [
            Heading(f"Assumptions and sources: {question.answer.name}"),
            *_paragraph(evidence.design(question.chain), evidence.network(question.chain)),
            *evidence.rules(question),
        ]
    run, whose = questions[0].host.machine["run"], evidence.whose_times(questions[0])
    yield [
        Heading("Measurements"),
        *_paragraph(whose, [f"The run is {run}."]),
        *evidence.code_and_status(questions),
        f"To repeat this with pqsigbench {version}:",
        Command(command),
    ]


def _answers(questions: Sequence[Question]) -> Iterator[list[Part]]:
    for question in questions:
        answer = question.answer
        yield [
            *_paragraph(brief.verdict(question)),
            *brief.by_kind(answer),
            *_paragraph(brief.limit(answer), brief.against_the_target(question)),
            *advice.in_brief(question),
            *_paragraph(brief.contenders(answer), _doubts(question)),
            *evidence.gaps(question),
        ]
    yield [*(brief.side_by_side(questions) if questions[1:] else brief.table(questions[0]))]


def _doubts(question: Question) -> Iterator[str]:
    """Those that touch the leader."""
    if question.answer.lead:
        yield from cautions([best := question.answer.subject])
        yield from evidence.on_time(question.chain, [best] * (best["binding_limit"] in TIMED))


def _paragraph(*sentences: Iterable[str]) -> list[Part]:
    text = " ".join(sentence for each in sentences for sentence in each if sentence)
    return [text] if text else []
