"""One chain's answer, for the terminal."""

import textwrap
from collections.abc import Iterator
from decimal import Decimal
from itertools import starmap

from rich.table import Table

from pqsigbench_analysis.capacity import propagation
from pqsigbench_analysis.capacity.candidates import Candidates, is_secure_enough
from pqsigbench_analysis.capacity.chains import Chain, KeyLocation
from pqsigbench_analysis.capacity.flips import remedy
from pqsigbench_analysis.findings.answers import Answer, answer_for, meets_target, target
from pqsigbench_analysis.findings.shown import is_upper_bound, shown_commits, shown_rows
from pqsigbench_analysis.layout import wording
from pqsigbench_analysis.layout.wording import counted, remarked, series, spaced
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.marks import Remark, remarks
from pqsigbench_analysis.tables.report import HostReport, subject_of
from pqsigbench_analysis.tables.times import Time
from pqsigbench_analysis.terminal.console import console, figure, new_table

_WIDTH = 100
_MOST_CHANGES = 4
_KEYS = {KeyLocation.CHAIN: "keys on chain", KeyLocation.CACHE: "keys on chain and prepared in a cache"}


def print_answer(candidates: Candidates, chain: Chain, other_hosts: list[str]) -> None:
    """The host's report has the tables of this chain alone."""
    host, out = candidates.host, console()
    answer = answer_for(host, *host.report.rows("chains"))
    rows = sorted(shown_rows(host), key=lambda row: -row["sustainable_tps"])
    sections: list[list[str | Table]] = [
        [*_heading(answer, chain, other_hosts)],
        [_verdict(answer), _ranking(answer, rows)],
        [*_notes(host, chain, rows)],
        [*_changes(answer, candidates, chain)],
        [*_firmness(answer)],
        [*_votes(host)],
    ]
    for number, section in enumerate(filter(None, sections)):
        for part in [""] * bool(number) + section:
            if isinstance(part, str):
                indent = "    " * part.startswith(" ")
                part = textwrap.fill(
                    part, min(out.width, _WIDTH), subsequent_indent=indent, break_on_hyphens=False
                )
            out.print(part.replace(wording.TIE, " ") if isinstance(part, str) else part)


def _heading(answer: Answer, chain: Chain, other_hosts: list[str]) -> Iterator[str]:
    host, machine = answer.host, answer.host.machine
    today = "" if chain.target_tps else f", as full blocks of {chain.native_scheme} carry"
    yield f"{chain.name}: a node needs {figure(answer.chain['required_tps'])} transactions a second{today}."
    choices = [_KEYS.get(chain.keys_live) or f"{counted(chain.keys_sent, 'key')} in each transaction"]
    if chain.cosigner:
        choices.append(f"cosigned with {chain.cosigner}")
    if (migrated := chain.migrated_share) < 1:
        choices.append(f"{wording.percent(1 - migrated)} still signed with {chain.unmigrated_scheme} alone")
    choices.append(counted(chain.threads, "thread"))
    yield f"Design: {'; '.join(choices)}."
    if deadline := chain.deadline_s:
        route = propagation.route(chain)
        sent = "once" if route.copies == 1 else f"{route.copies:,} times"
        link = f"sending the block's size {sent}" if route.seconds_per_byte else "with no limit on bandwidth"
        hops = counted(route.hops, "hop")
        yield f"Deadline: {deadline:g} s, in a model of {hops} ({spaced(chain.relay)}), {link}."
    run = f"campaign {machine['campaign']}, {machine['ended'][:10]}"
    yield f"Times: host {host.name} ({machine['cpu_model']}), {run}."
    if other_hosts:
        yield f"--host chooses another: {series(other_hosts)}."
    if not machine["measurement"]:
        yield "No measurement: this campaign only exercises the pipeline, or its data was generated."


def _verdict(answer: Answer) -> str:
    if answer.host.emulated:
        return "The host is emulated: its times say nothing about any hardware, so nothing is ranked."
    if not answer.field:
        return "No post-quantum scheme of this run can be ranked on this chain."
    return f"Ranked post-quantum schemes that meet the target: {len(answer.meeting)} of {len(answer.field)}."


def _ranking(answer: Answer, rows: list[Row]) -> Table:
    table = new_table(["#", "Scheme", "Target", "Limited by", "Then by"], ["Headroom", "tx/s", "B/tx"])
    for row, number, shared in answer.places:
        table.add_row(f"{number}{'=' * shared}" if number else "", *_cells(answer.host, row))
    table.add_section()
    for row in (row for row in rows if row not in answer.field):
        table.add_row("", *_cells(answer.host, row))
    return table


def _cells(host: HostReport, row: Row) -> list[str]:
    at_most, sizes = "≤" * is_upper_bound(row), host.beside("sizes", row)
    marks = [Remark.SIZE_ONLY] if row["size_only"] else remarks(row)
    return [
        remarked(row["scheme"], [*marks, *["stateful"] * bool(sizes and sizes["signatures_per_key"])]),
        target(row),
        spaced(row["binding_limit"]),
        row["next_limit"]
        and f"{spaced(row['next_limit'])} ({wording.headroom(row['next_limit_tps'] / row['required_tps'])})",
        at_most + wording.headroom(row["headroom"]),
        at_most + figure(row["sustainable_tps"]),
        wording.whole(row["transaction_bytes"]),
    ]


def _notes(host: HostReport, chain: Chain, rows: list[Row]) -> Iterator[str]:
    def named(**equal: object) -> str:
        return series((row["scheme"] for row in timed if equal.items() <= row.items()), 4)

    timed = [row for row in rows if not row["size_only"]]
    yield (
        "Headroom is the rate that all limits allow over the required one; the next limit's is in brackets. "
        "The mark = means too close to call. Schemes without a number are not ranked."
    )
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
    if chain.keys_live == KeyLocation.CACHE and (plain := named(processor_key_location=KeyLocation.CHAIN)):
        yield f"No gain from a prepared key was measured, and none is counted, for {plain}."
    unregistered = [row for row in timed if row["registration_too_large"] and row["sustainable_tps"]]
    if unregistered:
        schemes = series((row["scheme"] for row in unregistered), 4)
        yield f"A key cannot be registered in one transaction, which would be too large: {schemes}."
    weak = [row["scheme"] for row in host.rows("sizes", primary=True) if not is_secure_enough(chain, row)]
    if weak:
        yield f"Left out by min_security_level: {series(weak, len(weak))}."


def _flips_of(answer: Answer, row: Row) -> list[str]:
    return [
        _setting(each["assumption"], each["flips_with"] or each["flips_at"]) for each in answer.flips_of(row)
    ]


def _setting(key: str, value: float | str) -> str:
    if value == "none":
        return f"no {key}"
    return f"{key}:{wording.TIE}{value if isinstance(value, str) else _typed(value)}"


def _typed(value: float) -> str:
    """As a chain file takes it, where three decimals would be ambiguous."""
    whole, _, decimals = f"{Decimal(str(value)).normalize():f}".partition(".")
    decimals += "0" * (len(decimals) == 3 and whole != "0")
    return f"{int(whole):_}" + f".{decimals}" * bool(decimals)


def _changes(answer: Answer, candidates: Candidates, chain: Chain) -> Iterator[str]:
    if missing := [each.row for each in answer.places if not meets_target(each.row)]:
        yield "What would have to change for the others to meet the target:"
    for row in missing:
        ways = _flips_of(answer, row)[:_MOST_CHANGES]
        for _, candidate in candidates.entrants(chain, **subject_of(row)):
            if len(together := remedy(chain, candidate)) > 1:
                ways.append(" and ".join(starmap(_setting, together.items())))
        yield f"  {row['scheme']}: {'; or '.join(ways) or 'a lower target, or several rules at once'}"


def _firmness(answer: Answer) -> Iterator[str]:
    if answer.lead and meets_target(leader := answer.subject):
        yield f"{leader['scheme']} would miss the target with any one of these:"
        yield f"  {'; '.join(_flips_of(answer, leader)) or 'a higher target'}"


def _votes(host: HostReport) -> Iterator[str | Table]:
    if not (rows := shown_commits(host.rows("consensus"))):
        return
    yield (
        f"A commit of {wording.exact(rows[0]['voters'])} votes, checked on one thread. The last column gives "
        f"the number of voters at which it outgrows a proof of {wording.size(rows[0]['proof_bytes'])}."
    )
    table = new_table(["Scheme", "Checked"], ["Bytes", "Time", "Growth a year", "Proof from"])
    for row in sorted(rows, key=lambda row: row["commit_bytes"]):
        table.add_row(
            remarked(row["scheme"], remarks(row, Remark.BROKEN)),
            row["method"],
            wording.size(row["commit_bytes"]),
            wording.duration(row["commit_ns"]),
            wording.size(row["growth_bytes_per_year"]),
            wording.whole(row["proof_smaller_from"]),
        )
    yield table
