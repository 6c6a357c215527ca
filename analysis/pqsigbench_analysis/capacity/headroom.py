"""The rows of `headroom.csv` and `key_locations.csv`: each scheme on each chain and kind of transaction."""

import itertools
from collections.abc import Iterator, Mapping

from pqsigbench_analysis.capacity import parts, processor
from pqsigbench_analysis.capacity.candidates import Candidate, Candidates
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.changes import applied, moving_keys
from pqsigbench_analysis.capacity.columns import HEADROOM
from pqsigbench_analysis.capacity.kinds import KeyLocation
from pqsigbench_analysis.capacity.known_by_size import Listed
from pqsigbench_analysis.capacity.limits import TIMED, Load, required_tps
from pqsigbench_analysis.capacity.outcome import Question, outcome_columns, rate_columns
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, subject_of
from pqsigbench_analysis.tables.times import median_in, time_of

_GAS_PER_BYTE = (0, 2, 4, 7, 10, 16, 24, 32, 40, 52, 64)
_OF_THE_VERIFICATION = ("noisy", "drifting", "too_little_data", "scaled_down", "run")


def question_of(candidates: Candidates, scenario: str, chain: Chain, kind: str) -> Question:
    asked = chain.of_kind(kind)
    return Question(scenario, kind, asked, required_tps(asked), candidates.today(asked))


def headroom_rows(candidates: Candidates, chains: Mapping[str, Chain]) -> Iterator[Row]:
    """An implementation that was not timed has no row, and a scheme that was not has one by its bytes."""
    host = candidates.host
    questions = [
        question_of(candidates, name, each, kind)
        for name, each in chains.items()
        for kind in each.answered_kinds
    ]
    timed = set()
    for each, question in itertools.product(host.rows("sizes"), questions):
        for subject, candidate in candidates.entrants(question.chain, **subject_of(each)):
            timed.add((subject["scheme"], subject["primary"], question.scenario, question.kind))
            load = candidate.load(question.chain)
            row = outcome_columns(question, load, subject) | {"size_only": False}
            row |= _processor_columns(candidates, subject, load, candidate, question.required_tps)
            yield row | _simple_headroom(host, row, question.chain)
    for scheme, question in itertools.product(untimed_rows(candidates), questions):
        if (scheme["scheme"], True, question.scenario, question.kind) in timed or not candidates.admits(
            question.chain, scheme
        ):
            continue
        # Where no limit on bytes holds a scheme back, nothing is known.
        if (sized := candidates.by_size(scheme["scheme"], question.chain)) and (
            load := sized.load(question.chain)
        ).rates:
            yield outcome_columns(question, load, scheme)


def described(scheme: str, entry: Listed) -> Row:
    # A stateful key's account keeps an index, whatever their number.
    return entry.model_dump() | {
        "scheme": scheme,
        "scheme_name": entry.name,
        "malleable": entry.malleable,
        "signatures_per_key": entry.tree_height,
    }


def untimed_rows(candidates: Candidates) -> list[Row]:
    """Every scheme of the catalogue or the run, with the columns that it has without a time."""
    host = candidates.host
    blank: Row = dict.fromkeys(HEADROOM.columns) | {"host": host.name, "emulated": host.emulated}
    schemes = {scheme: described(scheme, entry) for scheme, entry in candidates.listed.items()}
    schemes |= {row["scheme"]: row for row in host.rows("sizes", primary=True)}
    untimed = dict.fromkeys(("implementation", "backend", "primary", "run"))
    return [
        blank | row | untimed | {"size_only": True, "processor_estimate": "not_measured"}
        for row in schemes.values()
    ]


def key_location_rows(candidates: Candidates, chains: Mapping[str, Chain]) -> Iterator[Row]:
    """The same with the key in each place that it could have, and at several prices of a byte."""
    for scenario, chain in chains.items():
        own = max(chain.gas_per_byte, chain.floor_gas_per_byte) if chain.block_gas else None
        prices = sorted({*_GAS_PER_BYTE, own}) if own else [own]
        for kind, location in itertools.product(chain.answered_kinds, chain.key_places):
            moved = applied(chain, moves := moving_keys(chain, location))
            entrants = list(candidates.entrants(chain.of_kind(kind), primary=True))
            for price in prices:
                question = question_of(candidates, scenario, _at_price(moved, price), kind)
                for subject, candidate in entrants:
                    yield rate_columns(question, candidate.load(question.chain), subject) | {
                        "time": candidate.time_on(question.chain),
                        "gas_per_byte": price,
                        "own_price": price == own,
                        "own_location": not moves,
                    }


def _at_price(chain: Chain, price: float | None) -> Chain:
    """That of a byte in a transaction that executes nothing, which is the floor where there is one."""
    if price is None or chain.floor_gas_per_byte <= chain.gas_per_byte:
        return chain if price is None else chain.but(gas_per_byte=price, floor_gas_per_byte=None)
    return chain.but(floor_gas_per_byte=price, gas_per_byte=min(price, chain.gas_per_byte))


def _processor_columns(
    candidates: Candidates, subject: Row, load: Load, candidate: Candidate, required: float
) -> Row:
    chain, time, node = load.chain, candidate.time, candidate.node
    assert time, "it was timed"
    assert node, "it was timed"
    main = parts.main_row(candidates.host, subject, time)
    assert main, "it was timed"
    threads, work = node.usable(chain.threads), candidate.work(chain, load.transaction)
    as_spend, usual = processor.as_spend(chain, candidate.parts), load.transaction.accounts[0].rules
    if as_spend:
        main = candidates.host.beside("bitcoin", subject) or main
    _, way = candidate.parts[subject["scheme"]].quickest(usual)
    unprepared = usual.keys_live == KeyLocation.CACHE and way != "prepared"
    votes = candidate.commit(chain).all_seconds * load.blocks_per_second
    times = {f"processor_{part}_ns": seconds * 1e9 for part, seconds in work._asdict().items()}
    times |= {"cores_needed": required * sum(work) + votes}
    has_deadline = bool(load.seconds and "deadline" in load.rates)
    tail = candidates.host.machine[time.column("block_tail")] if has_deadline else None
    estimate = "interval" if parts.has_interval(main, time) else "p99"
    return {
        **{column: main[column] for column in _OF_THE_VERIFICATION},
        **(times if load.seconds else dict.fromkeys(times) | {"too_little_data": True}),
        "time": candidate.time_on(chain),
        "processor_workload": "bitcoin" if as_spend else "parts",
        "processor_verification": "" if as_spend else way,
        "processor_estimate": estimate if load.seconds else "too_little_data",
        "processor_threads": threads,
        "processor_projected": threads > node.most_threads,
        "processor_key_location": KeyLocation.CHAIN if unprepared else usual.keys_live,
        **quicker_rates(load, candidate, candidates.of(subject, chain, "low")),
        "tail_factor": tail,
        "tail_tps": tail and load.rate_at_tail(tail),
    }


def quicker_rates(load: Load, candidate: Candidate, at_its_fastest: Candidate | None) -> Row:
    """With each time at its mean, and at the quick end of its interval."""
    expected = fastest = load
    # A quicker time moves no other limit.
    if load.binding in TIMED or not load.seconds:
        quicker = (candidate.expected, at_its_fastest)
        expected, fastest = ((each or candidate).load(load.chain, load.transaction) for each in quicker)
    return {"expected_tps": expected.sustainable_tps, "optimistic_tps": fastest.sustainable_tps}


def _simple_headroom(host: HostReport, subject: Row, chain: Chain) -> Row:
    """The published kind, which counts signature checks and nothing else. One thread's is from the median."""
    windows = host.rows("scaling", workload="throughput", **subject_of(subject))
    rates = {row["threads"]: row["per_s"] for row in windows if row["per_s"] and row["threads"] > 1}
    if (verify := host.beside("operations", subject, operation="verify")) and verify["median_ns"]:
        rates[1] = 1e9 / median_in(verify, time_of(verify, wanted=chain.time)).value
    threads = max((count for count in rates if count <= chain.threads), default=None)
    headroom = threads and rates[threads] / subject["required_tps"]
    return {"simple_headroom": headroom, "simple_threads": threads}
