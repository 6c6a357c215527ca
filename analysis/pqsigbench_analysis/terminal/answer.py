"""One chain's answer, for the terminal: who carries most, of which transaction, and what that rests on."""

import textwrap
from collections.abc import Iterator

from rich.table import Table

from pqsigbench_analysis.capacity import propagation
from pqsigbench_analysis.capacity.candidates import Candidates, is_admitted
from pqsigbench_analysis.capacity.chains import RULES, Chain
from pqsigbench_analysis.capacity.gas_prices import recovering_native
from pqsigbench_analysis.capacity.kinds import KeyLocation
from pqsigbench_analysis.capacity.limits import LIMITS
from pqsigbench_analysis.findings.answers import Answer, answer_for, target
from pqsigbench_analysis.findings.networks import how_far_checked
from pqsigbench_analysis.findings.shown import is_upper_bound, shown_rows, undecided
from pqsigbench_analysis.layout import wording
from pqsigbench_analysis.layout.marks import cautions
from pqsigbench_analysis.layout.wording import counted, series, spaced
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.times import Time
from pqsigbench_analysis.terminal import advice, costs
from pqsigbench_analysis.terminal.console import console, figure, new_table

_WIDTH = 100
_KEYS = {KeyLocation.CHAIN: "keys on chain", KeyLocation.CACHE: "keys on chain and prepared in a cache"}


def print_answer(candidates: Candidates, chain: Chain, other_hosts: list[str]) -> None:
    """The host's report has the tables of this chain alone."""
    host, out = candidates.host, console()
    answer = answer_for(host, host.report.rows("chains")[0])
    others = sorted(
        (row for row in shown_rows(host) if row not in answer.field), key=lambda row: -row["sustainable_tps"]
    )
    rows = [*(place.row for place in answer.places), *others]
    sections: list[list[str | Table]] = [
        [*_heading(answer, chain), *_evidence(answer, other_hosts)],
        [*_verdict(answer), *([_ranking(answer, rows)] if rows else [])],
        [*_notes(candidates, chain, rows), *cautions(rows), *_notes_on_time(chain, rows), *_tail(answer)],
        [*costs.by_kind(answer, rows)],
        [*advice.to_meet_the_target(answer, candidates, chain)],
        [*advice.firmness(answer, chain)],
        [*costs.of_sender_and_node(answer, rows)],
        [*costs.prices(host)],
        [*costs.votes(host)],
    ]
    for number, section in enumerate(filter(None, sections)):
        for part in [""] * bool(number) + section:
            if isinstance(part, str):
                indent = "    " * part.startswith(" ")
                part = textwrap.fill(
                    part, min(out.width, _WIDTH), subsequent_indent=indent, break_on_hyphens=False
                )
            out.print(part.replace(wording.TIE, " ") if isinstance(part, str) else part)


def _heading(answer: Answer, chain: Chain) -> Iterator[str]:
    today = "" if chain.target_tps else f", as full blocks of {chain.native_scheme} carry"
    yield f"{chain.name}: a node needs {figure(answer.chain['required_tps'])} transactions a second{today}."
    yield f"Transaction: {answer.chain['transaction_name']}."
    yield f"Design: {'; '.join(_design(chain))}."
    yield from _network(chain)
    yield from filter(None, [how_far_checked(answer.chain)])
    if native := next(iter(shown_rows(answer.host, scheme=chain.native_scheme)), None):
        untimed = ", by its bytes alone" * native["upper_bound"]
        rate, limit = figure(native["sustainable_tps"]), LIMITS[native["binding_limit"]].label
        yield f"Today: {chain.native_scheme} carries {rate} a second{untimed}, limited by {limit}."


def _network(chain: Chain) -> Iterator[str]:
    route, deadline = propagation.route(chain), chain.deadline_s
    if pause := chain.commit_timeout_seconds:
        yield (
            f"Interval: a pause of {pause:g} s and a round, in a model of {counted(route.hops, 'hop')} with "
            f"{RULES['mempool_gossip'].said(chain.mempool_gossip)}. A block has {deadline:g} s to arrive."
        )
    elif deadline or route.bytes_per_second:
        sent = "once" if route.copies == 1 else f"{wording.exact(route.copies)} times"
        link = f"sending the block's size {sent}" if route.seconds_per_byte else "with no limit on bandwidth"
        due = f"{deadline:g} s" if deadline else "none"
        yield f"Deadline: {due}, in a model of {counted(route.hops, 'hop')} ({spaced(chain.relay)}), {link}."


def _design(chain: Chain) -> Iterator[str]:
    usual = chain.mix()[0][1]
    sent = counted(int(usual.keys_sent), "key") if usual.keys_sent % 1 == 0 else f"{usual.keys_sent:g} keys"
    yield _KEYS.get(usual.keys_live) or f"{sent} in each transaction"
    if new := sum(share * kind.new_accounts for share, kind in chain.mix()):
        yield f"{wording.percent(new)} new accounts" + " (assumed)" * (usual.new_account_share is None)
    if usual.cosigner:
        yield f"cosigned with {usual.cosigner}"
    if (migrated := usual.migrated_share) < 1:
        yield f"{wording.percent(1 - migrated)} still signed with {usual.unmigrated_scheme} alone"
    if chain.validators:
        yield f"votes signed with {chain.vote_scheme or 'the scheme that is judged'}"
    if usual.base_gas and not chain.verification_gas:
        yield "verification not charged"
    yield counted(chain.threads, "thread")


def _evidence(answer: Answer, other_hosts: list[str]) -> Iterator[str]:
    machine = answer.host.machine
    run = f"campaign {machine['campaign']}, {machine['ended'][:10]}"
    yield f"Times: host {answer.host.name} ({machine['cpu_model']}), {run}."
    if other_hosts:
        yield f"--host chooses another: {series(other_hosts)}."
    if not machine["measurement"]:
        yield "No measurement: this campaign only exercises the pipeline, or its data was generated."


def _verdict(answer: Answer) -> Iterator[str]:
    if answer.host.emulated:
        yield "The host is emulated: its times say nothing about any hardware, so nothing is ranked."
        return
    if ranked := len(answer.field):
        yield f"Ranked post-quantum schemes that meet the target: {len(answer.meeting)} of {ranked}."
    else:
        yield "No post-quantum scheme of this run can be ranked on this chain."
    if rows := answer.contenders:
        named = series((f"{row['scheme']} ({figure(row['sustainable_tps'])} a second)" for row in rows), 4)
        more = "more" if answer.lead else "most"
        yield f"Not measured well enough to rank, but by their bytes these could carry {more}: {named}."


def _ranking(answer: Answer, rows: list[Row]) -> Table:
    numbers = {"Headroom": "headroom", "tx/s": "sustainable_tps"}
    if any(row["today_tps"] for row in rows):
        numbers = {"Of today": "share_of_today", "By rules": "rules_share_of_today", **numbers}
    if any(row["chain_tps"] != row["sustainable_tps"] for row in rows):
        numbers["All shards"] = "chain_tps"
    table = new_table(["#", "Scheme", "Target", "Limited by", "Then by"], [*numbers, "B/tx"])
    places = {row["scheme"]: f"{number}{'=' * shared}" for row, number, shared in answer.places if number}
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
    return "≤" * (is_upper_bound(row) and column != "rules_share_of_today") + printed(row[column])


def _notes(candidates: Candidates, chain: Chain, rows: list[Row]) -> Iterator[str]:
    host = candidates.host
    if any(row["today_tps"] for row in rows):
        yield (
            "Of today is the rate over today's. By rules is the same under the chain's rules alone, "
            "without the assumed processor's share, link and model of the network."
        )
    yield (
        "Headroom is the rate that all limits allow over the required one; the next limit's is in brackets. "
        "The mark = means too close to call. Schemes without a number are not ranked."
    )
    measure = f"to the campaign, then: pqsigbench run --campaign {host.machine['campaign']}"
    if lacking := candidates.lacking(chain):
        yield f"This chain also signs with {series(lacking)}, which was not timed. Add it {measure}"
    elif not host.row("headroom", size_only=False) and not host.row("blocks"):
        yield f"No block was validated, so no time is known. Add the workload `transfer` {measure}"
    if thin := series(row["scheme"] for row in undecided(host, transaction="")):
        yield f"The processor is left out, with too little data for a verdict: {thin}. Add rounds {measure}"
    if not host.row("headroom", size_only=True) and not (chain.min_security_level or chain.accepted_schemes):
        yield "No limit on bytes holds a scheme back here, so one that was not timed has no row."
    others = (row for row in host.rows("sizes", primary=True) if row["scheme"] != recovering_native(chain))
    if left_out := [row["scheme"] for row in others if not is_admitted(chain, row)]:
        rules = series(key for key in ("min_security_level", "accepted_schemes") if getattr(chain, key))
        yield f"Left out by {rules}: {series(left_out, len(left_out))}."


def _notes_on_time(chain: Chain, rows: list[Row]) -> Iterator[str]:
    def named(**equal: object) -> str:
        return series((row["scheme"] for row in timed if equal.items() <= row.items()), 4)

    if not (timed := [row for row in rows if row["processor_tps"] is not None]):
        return
    yield "The processor's rate is put together from measured parts, each at the slow end of its interval."
    if named(processor_projected=True):
        yield "It is projected to more threads than the host has, at the efficiency that was measured."
    elif any(row["processor_threads"] < chain.threads for row in timed):
        yield "It is that of one thread: the run measured no more, so there is nothing to project from."
    if chain.time == Time.QUIET and (disturbed := named(time=Time.AS_FOUND)):
        some = f" for {disturbed}" if named(time=Time.QUIET) else ""
        yield f"Times are as found{some}, with the machine's noise: the run could not tell undisturbed time."
    if single := named(processor_estimate="p99"):
        yield f"The 99th percentile stands in for a missing interval: {single}."
    if plain := named(key_location=KeyLocation.CACHE, processor_key_location=KeyLocation.CHAIN):
        yield f"No gain from a prepared key was measured, and none is counted, for {plain}."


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
