"""One chain's answer, for the terminal."""

import textwrap
from collections.abc import Iterator
from decimal import Decimal
from itertools import starmap

from rich.table import Table

from pqsigbench_analysis.capacity import propagation
from pqsigbench_analysis.capacity.candidates import Candidates
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.commits import consensus_rows, headline_commits
from pqsigbench_analysis.capacity.flips import nearest_first, remedy
from pqsigbench_analysis.capacity.headroom import entrants, is_secure_enough, shown_rows
from pqsigbench_analysis.capacity.model import required_tps
from pqsigbench_analysis.capacity.rules import KeyLocation, Relay, value_of
from pqsigbench_analysis.capacity.ties import keeps_up
from pqsigbench_analysis.capacity.what_if import flip_rows
from pqsigbench_analysis.findings.ranking import is_eligible
from pqsigbench_analysis.layout import wording
from pqsigbench_analysis.layout.wording import counted, series, spaced
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, subject_of
from pqsigbench_analysis.tables.times import Time
from pqsigbench_analysis.terminal.console import console, figure, new_table

_WIDTH = 100
_MOST_CHANGES = 4
_KEYS = {KeyLocation.CHAIN: "keys on chain", KeyLocation.CACHE: "keys on chain and prepared in a cache"}


def print_answer(candidates: Candidates, chain: Chain) -> None:
    """The host's report holds `headroom.csv` for this chain alone."""
    host, out = candidates.host, console()
    rows = sorted(shown_rows(host), key=lambda row: -row["sustainable_tps"])
    ranked = [row for row in rows if is_eligible(row) and not host.emulated]
    flips = list(flip_rows(candidates, {"": chain}))
    sections: list[list[str | Table]] = [
        [*_heading(host, chain)],
        [*_verdict(host, ranked), _ranking(host, ranked, [row for row in rows if row not in ranked])],
        [*_notes(host, chain, rows)],
        [*_changes(candidates, chain, [row for row in ranked if row["headroom"] < 1], flips)],
        [*_firmness([row for row in ranked[:1] if row["headroom"] >= 1], flips)],
        [*_votes(candidates, chain)],
    ]
    for number, section in enumerate(filter(None, sections)):
        for part in [""] * bool(number) + section:
            if isinstance(part, str):
                indent = "    " * part.startswith(" ")
                part = textwrap.fill(
                    part, min(out.width, _WIDTH), subsequent_indent=indent, break_on_hyphens=False
                )
            out.print(part.replace(wording.TIE, " ") if isinstance(part, str) else part)


def _heading(host: HostReport, chain: Chain) -> Iterator[str]:
    machine = host.machine
    target = "" if chain.target_tps else f", as full blocks of {chain.native_scheme} carry"
    yield f"{chain.name}: a node needs {figure(required_tps(chain))} transactions a second{target}."
    choices = [_KEYS.get(chain.keys_live) or f"{counted(chain.keys_sent, 'key')} in each transaction"]
    if chain.cosigner:
        choices.append(f"cosigned with {chain.cosigner.value}")
    if (migrated := value_of(chain.migrated_share, 1.0)) < 1:
        choices.append(f"{wording.percent(1 - migrated)} still signed with {chain.unmigrated_scheme} alone")
    choices.append(counted(value_of(chain.threads, 1), "thread"))
    yield f"Design: {'; '.join(choices)}."
    if deadline := propagation.deadline_s(chain):
        route, relay = propagation.route(chain), value_of(chain.relay, Relay.VALIDATE_FIRST)
        sent = "once" if route.copies == 1 else f"{route.copies:,} times"
        link = f"sending the block's size {sent}" if route.seconds_per_byte else "with no limit on bandwidth"
        hops = counted(route.hops, "hop")
        yield f"Deadline: {deadline:g} s, in a model of {hops} ({spaced(relay)}), {link}."
    yield (
        f"Times: host {host.name} ({machine['cpu_model']}), campaign {machine['campaign']}, "
        f"{machine['ended']:%Y-%m-%d}."
    )
    if machine["other_hosts"]:
        yield f"--host chooses another: {series(machine['other_hosts'])}."
    if not machine["measurement"]:
        yield "No measurement: this campaign only exercises the pipeline, or its data was generated."


def _verdict(host: HostReport, ranked: list[Row]) -> Iterator[str]:
    if host.emulated:
        yield "The host is emulated: its times say nothing about any hardware, so nothing is ranked."
    elif not ranked:
        yield "No post-quantum scheme of this run can be ranked on this chain."
    else:
        meeting = sum(row["headroom"] >= 1 for row in ranked)
        yield f"Ranked post-quantum schemes that meet the target: {meeting} of {len(ranked)}."


def _ranking(host: HostReport, ranked: list[Row], others: list[Row]) -> Table:
    table = new_table(["#", "Scheme", "Target", "Limited by", "Then by"], ["Headroom", "tx/s", "B/tx"])
    place = 0
    for number, row in enumerate(ranked):
        place = place if keeps_up(row, ranked[place]) else number
        tied = place < number or any(keeps_up(each, row) for each in ranked[number + 1 : number + 2])
        table.add_row(f"{place + 1}{'=' * tied}" if row["sustainable_tps"] else "", *_cells(host, row))
    table.add_section()
    for row in others:
        table.add_row("", *_cells(host, row))
    return table


def _cells(host: HostReport, row: Row) -> list[str]:
    at_most = "≤" * bool(row["size_only"] and row["sustainable_tps"])
    verdict = "misses" if row["headroom"] < 1 else "unknown" if row["size_only"] or host.emulated else "meets"
    following = row["next_limit"] and f"{spaced(row['next_limit'])} {_times(row['next_limit_tps'], row)}"
    return [
        row["scheme"] + "".join(f" ({mark})" for mark in _marks(host, row)),
        verdict,
        spaced(row["binding_limit"]),
        following,
        at_most + wording.headroom(row["headroom"]),
        at_most + figure(row["sustainable_tps"]),
        wording.whole(row["transaction_bytes"]),
    ]


def _times(rate: float, row: Row) -> str:
    return f"({wording.headroom(rate / row['required_tps'])})"


def _marks(host: HostReport, row: Row) -> list[str]:
    sizes = host.beside("sizes", row)
    marks = {
        "size only": row["size_only"],
        row["status"]: row["status"] in ("classical", "broken", "unknown") and not row["size_only"],
        "our code": row["own_code"] and row["status"] != "broken",
        "stateful": sizes and sizes["signatures_per_key"],
    }
    return [mark for mark, applies in marks.items() if applies]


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
    elif any(row["processor_threads"] < value_of(chain.threads, 1) for row in timed):
        yield "It is that of one thread: the run measured no more, so there is nothing to project from."
    if value_of(chain.time, Time.QUIET) == Time.QUIET and (disturbed := named(time=Time.AS_FOUND)):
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


def _flips_of(row: Row, flips: list[Row]) -> list[str]:
    """The target's own flip is the rate in the table."""
    own = (each for each in flips if each["scheme"] == row["scheme"] and each["assumption"] != "target_tps")
    return [
        _setting(each["assumption"], each["flips_with"] or each["flips_at"]) for each in nearest_first(own)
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


def _changes(candidates: Candidates, chain: Chain, missing: list[Row], flips: list[Row]) -> Iterator[str]:
    if missing:
        yield "What would have to change for the others to meet the target:"
    for row in missing:
        ways = _flips_of(row, flips)[:_MOST_CHANGES]
        for _, candidate in entrants(candidates, chain, **subject_of(row)):
            if len(together := remedy(chain, candidate)) > 1:
                ways.append(" and ".join(starmap(_setting, together.items())))
        yield f"  {row['scheme']}: {'; or '.join(ways) or 'a lower target, or several rules at once'}"


def _firmness(leader: list[Row], flips: list[Row]) -> Iterator[str]:
    for row in leader:
        yield f"{row['scheme']} would miss the target with any one of these:"
        yield f"  {'; '.join(_flips_of(row, flips)) or 'a higher target'}"


def _votes(candidates: Candidates, chain: Chain) -> Iterator[str | Table]:
    if not (rows := headline_commits(consensus_rows(candidates, {"": chain}))):
        return
    yield (
        f"A commit of {wording.exact(rows[0]['voters'])} votes, checked on one thread. The last column gives "
        f"the number of voters at which it outgrows a proof of {wording.size(rows[0]['proof_bytes'])}."
    )
    table = new_table(["Scheme", "Checked"], ["Bytes", "Time", "Growth a year", "Proof from"])
    for row in sorted(rows, key=lambda row: row["commit_bytes"]):
        table.add_row(
            row["scheme"] + "".join(f" ({mark})" for mark in ["broken"] * (row["status"] == "broken")),
            row["method"],
            wording.size(row["commit_bytes"]),
            wording.duration(row["commit_ns"]),
            wording.size(row["growth_bytes_per_year"]),
            wording.whole(row["proof_smaller_from"]),
        )
    yield table
