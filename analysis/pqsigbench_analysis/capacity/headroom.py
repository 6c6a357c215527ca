"""Headroom for every host, implementation and scenario, from the measured tables."""

import itertools
import math
from collections.abc import Iterator, Mapping

from pqsigbench_analysis.capacity import parts, processor
from pqsigbench_analysis.capacity.candidates import Candidate, Candidates
from pqsigbench_analysis.capacity.chains import Chain, KeyLocation
from pqsigbench_analysis.capacity.limits import LIMITS, SECONDS_PER_YEAR, Load, fits, required_tps
from pqsigbench_analysis.capacity.transactions import Footprint
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, subject_of
from pqsigbench_analysis.tables.times import median_in, time_of

# Address, balance and nonce, as in our chain; and the next index of a stateful key.
_ACCOUNT_BYTES = 48
_INDEX_BYTES = 8
_GAS_PER_BYTE = (0, 2, 4, 7, 10, 16, 24, 32, 40, 52, 64)
_OF_THE_VERIFICATION = ("noisy", "drifting", "too_little_data", "scaled_down", "run")


def headroom_rows(candidates: Candidates, chains: Mapping[str, Chain]) -> Iterator[Row]:
    """An implementation that was not timed has no row: `missing.csv` says why."""
    for each, (scenario, chain) in itertools.product(candidates.host.rows("sizes"), chains.items()):
        for subject, candidate in candidates.entrants(chain, **subject_of(each)):
            load = candidate.load(chain)
            row = capacity_columns(scenario, load, subject) | {"size_only": False}
            row |= _processor_columns(candidates, subject, load, candidate)
            yield row | _simple_headroom(candidates.host, row, chain)


def key_location_rows(candidates: Candidates, chains: Mapping[str, Chain]) -> Iterator[Row]:
    """The same with the key in each place, and at several prices of a byte."""
    for scenario, chain in chains.items():
        own = chain.gas_per_byte if chain.block_gas else None
        prices = [None] if own is None else sorted({*_GAS_PER_BYTE, own})
        entrants = candidates.entrants(chain, primary=True)
        for (subject, candidate), location, price in itertools.product(entrants, KeyLocation, prices):
            moved = chain.with_keys(location).but(gas_per_byte=price)
            yield capacity_columns(scenario, candidate.load(moved), subject) | {
                "time": candidate.time_on(moved),
                "gas_per_byte": price,
                "own_price": price == own,
                "own_location": location == chain.keys_live,
            }


def _processor_columns(candidates: Candidates, subject: Row, load: Load, candidate: Candidate) -> Row:
    chain, time, node = load.chain, candidate.time, candidate.node
    assert time, "it was timed"
    assert node, "it was timed"
    main = parts.main_row(candidates.host, subject, time)
    assert main, "it was timed"
    threads, work = node.usable(chain.threads), candidate.work(chain, load.transaction)
    as_spend = processor.as_spend(chain, candidate.parts)
    if as_spend:
        main = candidates.host.beside("bitcoin", subject) or main
    _, way = candidate.parts[subject["scheme"]].quickest(chain.keys_live)
    unprepared = chain.keys_live == KeyLocation.CACHE and way != "prepared"
    expected, fastest = (candidates.of(subject, chain, end) or candidate for end in ("value", "low"))
    return {
        **{column: main[column] for column in _OF_THE_VERIFICATION},
        **{f"processor_{part}_ns": seconds * 1e9 for part, seconds in work._asdict().items()},
        "time": candidate.time_on(chain),
        "processor_workload": "bitcoin" if as_spend else "parts",
        "processor_verification": "" if as_spend else way,
        "processor_estimate": "interval" if parts.has_interval(main, time) else "p99",
        "processor_threads": threads,
        "processor_projected": threads > node.most_threads,
        "processor_key_location": KeyLocation.CHAIN if unprepared else chain.keys_live,
        "expected_tps": expected.load(chain, load.transaction).sustainable_tps,
        "optimistic_tps": fastest.load(chain, load.transaction).sustainable_tps,
    }


def _simple_headroom(host: HostReport, subject: Row, chain: Chain) -> Row:
    """The published kind, which counts signature checks and nothing else. One thread's is from the median."""
    windows = host.rows("scaling", workload="throughput", **subject_of(subject))
    rates = {row["threads"]: row["per_s"] for row in windows if row["per_s"] and row["threads"] > 1}
    if (verify := host.beside("operations", subject, operation="verify")) and verify["median_ns"]:
        rates[1] = 1e9 / median_in(verify, time_of(verify, wanted=chain.time)).value
    threads = max((count for count in rates if count <= chain.threads), default=None)
    headroom = threads and rates[threads] / subject["required_tps"]
    return {"simple_headroom": headroom, "simple_threads": threads}


def capacity_columns(scenario: str, load: Load, scheme: Row) -> Row:
    """Rates are those of one node, and so of one shard. Without a time they are upper bounds."""
    chain, allowed, required = load.chain, load.rates(), required_tps(load.chain)
    binding, following, *_ = *allowed, ""
    carried, interval = min(required, load.sustainable_tps), chain.block_interval_seconds
    relayed = bool(interval and load.seconds and "transaction_size" not in allowed)
    kept = carried * load.size.mean_bytes + load.commit.bytes / (interval or math.inf)
    sent = (required * load.size.mean_bytes + load.vote_bytes_per_second) * load.route.copies
    return scheme | {
        "scenario": scenario,
        "scenario_name": chain.name,
        "key_location": chain.keys_live,
        "hypothetical": chain.status != "live" or chain.native_scheme != scheme["scheme"],
        "required_tps": required,
        "sustainable_tps": load.sustainable_tps,
        "headroom": load.sustainable_tps / required,
        **{f"{limit}_tps": allowed.get(limit) for limit in LIMITS},
        "binding_limit": binding,
        "next_limit": following or None,
        "next_limit_tps": allowed.get(following),
        "bound_by_bytes": load.is_mostly_sending() if binding == "deadline" else binding != "processor",
        "transactions_per_block": load.per_block,
        "required_mbit_per_s": sent * 8 / 1e6,
        "growth_bytes_per_year": kept * SECONDS_PER_YEAR,
        "modelled_relay_s": load.relay_s(carried) if relayed and carried else None,
        "target_relay_s": load.relay_s(required) if relayed else None,
        **_footprint_columns("transaction", load.size),
        **_account_columns(load, scheme, carried),
    }


def _footprint_columns(name: str, size: Footprint | None) -> Row:
    values = (size.mean_bytes, size.weight, size.gas) if size else (None,) * 3
    return {f"{name}_{unit}": value for unit, value in zip(("bytes", "weight", "gas"), values, strict=True)}


def _account_columns(load: Load, scheme: Row, carried_tps: float) -> Row:
    chain, new = load.chain, load.transaction.registration
    state = _ACCOUNT_BYTES + _INDEX_BYTES * bool(scheme.get("signatures_per_key"))
    prepared = chain.keys_live == KeyLocation.CACHE and scheme.get("prepared_key_bytes")
    state += new.stored_bytes + (prepared or 0) if new else 0
    return _footprint_columns("registration", new.size if new else None) | {
        "state_bytes_per_account": state,
        "state_growth_bytes_per_year": new and carried_tps * new.share * state * SECONDS_PER_YEAR,
        "registration_too_large": new and chain.max_transaction_bytes and not fits(chain, new.size),
    }
