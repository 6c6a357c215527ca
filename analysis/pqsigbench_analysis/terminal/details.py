"""What `--all` adds to a chain's answer: every scheme, price, vote and flip."""

from collections.abc import Iterator

from rich.table import Table

from pqsigbench_analysis.capacity.limits import LIMITS
from pqsigbench_analysis.findings.answers import Answer, target
from pqsigbench_analysis.findings.networks import how_far_checked
from pqsigbench_analysis.layout import wording
from pqsigbench_analysis.layout.marks import at_most, cautions
from pqsigbench_analysis.layout.wording import figure, series, spaced
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.terminal import advice, costs, evidence
from pqsigbench_analysis.terminal.console import new_table
from pqsigbench_analysis.terminal.parts import Heading, Part
from pqsigbench_analysis.terminal.question import Question


def sections(question: Question) -> Iterator[list[Part]]:
    answer, chain, rows = question.answer, question.chain, question.answer.rows
    parts: dict[str, list[Part]] = {
        "Every scheme": [*_requirement(question), *([_ranking(answer, rows)] if rows else [])],
        "Notes": [
            *(*_legend(rows), *evidence.left_out(question), *cautions(rows)),
            *(*evidence.on_time(chain, rows), *_tail(answer)),
        ],
        "Each kind of transaction": [*costs.by_kind(answer, rows)],
        "To meet the target": [*advice.to_meet_the_target(question)],
        "How firm it is": [*advice.firmness(question)],
        "Fees, registration and growth": [*costs.of_sender_and_node(answer, rows)],
        "Prices": [*costs.prices(question.host)],
        "Votes": [*costs.votes(question.host)],
    }
    return ([Heading(heading), *each] for heading, each in parts.items() if each)


def _requirement(question: Question) -> Iterator[str]:
    answer, chain = question.answer, question.chain
    today = "" if chain.target_tps else f", as full blocks of {chain.native_scheme} carry"
    yield f"{answer.name}: a node needs {figure(answer.chain['required_tps'])} transactions a second{today}."
    yield from evidence.design(chain)
    yield from evidence.network(chain)
    yield from filter(None, [how_far_checked(answer.chain)])
    if row := next((row for row in answer.rows if row["today_limit"]), None):
        untimed = ", by its bytes alone" * row["today_upper_bound"]
        rate, limit = figure(row["today_tps"]), LIMITS[row["today_limit"]].label
        yield f"Today: {chain.native_scheme} carries {rate} a second{untimed}, limited by {limit}."
    if ranked := len(answer.field):
        yield f"Ranked post-quantum schemes that meet the target: {len(answer.meeting)} of {ranked}."


def _ranking(answer: Answer, rows: list[Row]) -> Table:
    numbers = {"Headroom": "headroom", "tx/s": "sustainable_tps"}
    if any(row["today_tps"] for row in rows):
        numbers = {"Of today": "share_of_today", "By rules": "rules_share_of_today", **numbers}
    if any(row["chain_tps"] != row["sustainable_tps"] for row in rows):
        numbers["All shards"] = "chain_tps"
    table = new_table(["#", "Scheme", "Target", "Limited by", "Then by"], [*numbers, "B/tx"])
    places = {place.row["scheme"]: place.label for place in answer.places}
    for at, row in enumerate(rows, 1):
        following = row["next_limit"] and wording.headroom(row["next_limit_tps"] / row["required_tps"])
        table.add_row(
            *(
                places.get(row["scheme"], ""),
                costs.named(row, answer.host),
                target(row),
                spaced(row["binding_limit"]),
            ),
            following and f"{spaced(row['next_limit'])} ({following})",
            *(_number(row, column) for column in numbers.values()),
            wording.whole(row["transaction_bytes"]),
            end_section=at == len(answer.field),
        )
    return table


def _number(row: Row, column: str) -> str:
    printed = wording.share if "share" in column else wording.headroom if column == "headroom" else figure
    return at_most(row) * (column != "rules_share_of_today") + printed(row[column])


def _legend(rows: list[Row]) -> Iterator[str]:
    if any(row["today_tps"] for row in rows):
        yield (
            "Of today is the rate over today's. By rules is the same under the chain's rules alone, "
            "without the assumed processor's share, link and model of the network."
        )
    yield (
        "Headroom is the rate that all limits allow over the required one; the next limit's is in brackets. "
        "The mark = means too close to call. Schemes without a number are not ranked."
    )
    if any(row["processor_tps"] for row in rows):
        yield "The processor's rate adds up measured parts, each at the slow end of its interval."


def _tail(answer: Answer) -> Iterator[str]:
    if not (answer.lead and (leader := answer.subject)["tail_factor"]):
        return
    slow = f"On this host one block in twenty takes {leader['tail_factor']:.2f} times its mean or more."
    left = (
        f"{row['scheme']} {figure(row['tail_tps'])} a second for {figure(row['sustainable_tps'])}"
        for row in answer.slowed_by_tail
    )
    kept = f"{leader['scheme']} would still meet the deadline at its rate." * (
        leader not in answer.slowed_by_tail
    )
    fewer = f"Meeting the deadline even then leaves {series(left, 3)}." * bool(answer.slowed_by_tail)
    yield " ".join(filter(None, (slow, kept, fewer)))
