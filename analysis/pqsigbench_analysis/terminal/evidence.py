"""What a chain's answer rests on: whose times, which rules, and what the run lacks."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.table import Table

from pqsigbench.paths import WORKFLOW
from pqsigbench_analysis.capacity import propagation
from pqsigbench_analysis.capacity.candidates import is_admitted
from pqsigbench_analysis.capacity.chains import RULES, Chain
from pqsigbench_analysis.capacity.gas_prices import recovering_native
from pqsigbench_analysis.capacity.kinds import KeyLocation
from pqsigbench_analysis.capacity.scenarios import rule_in_words
from pqsigbench_analysis.findings.shown import undecided
from pqsigbench_analysis.layout import wording
from pqsigbench_analysis.layout.wording import counted, series, spaced
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.times import Time
from pqsigbench_analysis.terminal.console import new_table
from pqsigbench_analysis.terminal.question import Question

_KEYS = {KeyLocation.CHAIN: "keys on chain", KeyLocation.CACHE: "keys on chain and prepared in a cache"}


def whose_times(question: Question) -> Iterator[str]:
    machine, times = question.host.machine, question.report.times
    run = "pqsigbench's own run" if times.is_committed else f"this study's campaign {machine['campaign']}"
    yield f"Times: {run} of {machine['ended'][:10]}, on host {question.host.name}, {machine['cpu_model']}."
    if times.other_hosts:
        yield f"--host chooses another: {series(times.other_hosts, 3)}."
    if not machine["measurement"]:
        yield "No measurement: this campaign only exercises the pipeline, or its data was generated."


def whose_rules(question: Question) -> Iterator[str]:
    """A study's own file may go by a shipped chain's name."""
    if question.file != Path(question.typed) and not question.file.is_relative_to(WORKFLOW / "configs"):
        yield f"Rules: this study's configs/chains/{question.file.name}."


def code_and_status(questions: Sequence[Question]) -> list[str]:
    """Of each scheme that the verdicts name as best."""
    best = (each for question in questions for each in (question.answer, question.answer.standards))
    lines = []
    for row in (each.host.beside("sizes", each.subject) for each in best if each.lead):
        assert row, "it was timed"
        source = filter(None, (row["status_source"], row["status_date"]))
        status = wording.remarked(row["status"], source)
        lines.append(
            f"  {row['scheme_name']}: timed in {row['implementation']}, {row['backend']}. Status: {status}."
        )
    return list(dict.fromkeys(lines))


def rules(question: Question) -> Iterator[str | Table]:
    yield from filter(None, [question.chain.description])
    if native := question.chain.native:
        yield (
            f"Today's scheme is {question.name_of(native.scheme)}, with {native.signature_bytes:,} bytes of "
            f"signature and {native.public_key_bytes:,} of key on the wire."
        )
    table = new_table(["Assumption", "Key", "Status", "Source"], [])
    for row in question.report.rows("chain_rules"):
        if said := rule_in_words(row):
            source = ", ".join(filter(None, (row["source"], row["source"] != "--set" and row["date"])))
            table.add_row(wording.opening(said), row["rule"], row["status"], source or "none given")
    yield table


def design(chain: Chain) -> Iterator[str]:
    yield f"Design: {'; '.join(_design(chain))}."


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


def network(chain: Chain) -> Iterator[str]:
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


def gaps(question: Question) -> Iterator[str]:
    """Why a scheme has no rate or no rank, and what to do about it."""
    chain, host = question.chain, question.host
    measure = f"to the campaign, then: pqsigbench run --campaign {host.machine['campaign']}"
    if lacking := question.candidates.lacking(chain):
        yield f"This chain also signs with {series(lacking)}, which was not timed. Add it {measure}"
    elif not host.row("headroom", size_only=False) and not host.row("blocks"):
        yield f"No block was validated, so no time is known. Add the workload `transfer` {measure}"
    if thin := series(row["scheme"] for row in undecided(host, transaction="")):
        yield f"The processor is left out, with too little data for a verdict: {thin}. Add rounds {measure}"
    if absent := [each for each in question.candidates.chosen if not host.row("headroom", scheme=each)]:
        yield f"No rate for {series(absent)}: the chain does not admit it, or the run lacks its time."


def left_out(question: Question) -> Iterator[str]:
    chain, host = question.chain, question.host
    is_open = not (chain.min_security_level or chain.accepted_schemes or question.candidates.chosen)
    if is_open and not host.row("headroom", size_only=True):
        yield "No limit on bytes holds a scheme back here, so one that was not timed has no row."
    others = (row for row in host.rows("sizes", primary=True) if row["scheme"] != recovering_native(chain))
    if schemes := [row["scheme"] for row in others if not is_admitted(chain, row)]:
        keys = series(key for key in ("min_security_level", "accepted_schemes") if getattr(chain, key))
        yield f"Left out by {keys}: {series(schemes, len(schemes))}."


def on_time(chain: Chain, rows: list[Row]) -> Iterator[str]:
    def named(**equal: object) -> str:
        return series((row["scheme"] for row in timed if equal.items() <= row.items()), 4)

    if not (timed := [row for row in rows if row["processor_tps"] is not None]):
        return
    if named(processor_projected=True):
        yield "The processor's rate is projected to more threads than the host has."
    elif any(row["processor_threads"] < chain.threads for row in timed):
        yield "The processor's rate is that of one thread: the run measured no more to project from."
    if chain.time == Time.QUIET and (disturbed := named(time=Time.AS_FOUND)):
        some = f" for {disturbed}" if named(time=Time.QUIET) else ""
        yield f"Times are as found{some}, with the machine's noise: the run could not tell undisturbed time."
    if single := named(processor_estimate="p99"):
        yield f"The 99th percentile stands in for a missing interval: {single}."
    if plain := named(key_location=KeyLocation.CACHE, processor_key_location=KeyLocation.CHAIN):
        yield f"No gain from a prepared key was measured, and none is counted, for {plain}."
