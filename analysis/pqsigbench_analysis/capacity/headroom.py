"""Headroom for every host, implementation and scenario, from the measured tables."""

from collections.abc import Iterator, Mapping

from pqsigbench_analysis.capacity import model, parts, processor, transactions
from pqsigbench_analysis.capacity.candidates import Candidate, Candidates
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.limits import LIMITS
from pqsigbench_analysis.capacity.rules import KeyLocation, value_of
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, subject_of
from pqsigbench_analysis.tables.times import Time, median_in, time_of

# Address, balance and nonce, as in our chain; and the next index of a stateful key.
_ACCOUNT_BYTES = 48
_INDEX_BYTES = 8
_OF_THE_VERIFICATION = ("noisy", "drifting", "too_little_data", "scaled_down", "run")


def is_secure_enough(chain: Chain, scheme: Row) -> bool:
    """A classical scheme stays, for comparison. One of unknown level does not."""
    least = value_of(chain.min_security_level, 0)
    return bool(scheme["status"] == "classical" or (scheme["security_level"] or 0) >= least)


def entrants(candidates: Candidates, chain: Chain, **equal: object) -> Iterator[tuple[Row, Candidate]]:
    """Each implementation's row of `sizes`, if the chain admits it and it was timed."""
    for subject in candidates.host.rows("sizes", **equal):
        if is_secure_enough(chain, subject) and (candidate := candidates.of(subject, chain)):
            yield subject, candidate


def headroom_rows(candidates: Candidates, chains: Mapping[str, Chain]) -> Iterator[Row]:
    """An implementation that was not timed has no row: `missing.csv` says why."""
    for subject in candidates.host.rows("sizes"):
        for scenario, chain in chains.items():
            if is_secure_enough(chain, subject) and (candidate := candidates.of(subject, chain)):
                yield {
                    **subject,
                    **capacity_columns(chain, candidate, subject),
                    **_processor_columns(candidates, subject, chain, candidate),
                    **_simple_headroom(candidates.host, subject, chain),
                    "scenario": scenario,
                    "size_only": False,
                }


def shown_rows(host: HostReport, **equal: object) -> list[Row]:
    """A row for each scheme: the measured ones, and after them those known by size alone."""
    return host.rows("headroom", primary=True, **equal) + host.rows("headroom", size_only=True, **equal)


def _processor_columns(candidates: Candidates, subject: Row, chain: Chain, candidate: Candidate) -> Row:
    time, node = candidate.time, candidate.node
    assert time, "it was timed"
    assert node, "it was timed"
    main = parts.main_row(candidates.host, subject, time)
    assert main, "it was timed"
    threads, work = node.usable(value_of(chain.threads, 1)), candidate.work(chain)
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
        "expected_tps": expected.load(chain).sustainable_tps(),
        "optimistic_tps": fastest.load(chain).sustainable_tps(),
    }


def _simple_headroom(host: HostReport, subject: Row, chain: Chain) -> Row:
    """One thread's rate is from the median, as published."""
    windows = host.rows("scaling", workload="throughput", **subject_of(subject))
    rates = {row["threads"]: row["per_s"] for row in windows if row["per_s"] and row["threads"] > 1}
    if (verify := host.beside("operations", subject, operation="verify")) and verify["median_ns"]:
        rates[1] = 1e9 / median_in(verify, time_of(verify, wanted=value_of(chain.time, Time.QUIET))).value
    threads = max((count for count in rates if count <= value_of(chain.threads, 1)), default=None)
    return {
        "simple_headroom": threads and model.simple_headroom(chain, rates[threads]),
        "simple_threads": threads,
    }


def capacity_columns(chain: Chain, candidate: Candidate, scheme: Row) -> Row:
    result = model.capacity_under(candidate.load(chain))
    return {
        **vars(result),
        **{f"{limit}_tps": result.rates.get(limit) for limit in LIMITS},
        **account_columns(chain, candidate, scheme, result.carried_tps),
        "scenario_name": chain.name,
        "key_location": chain.keys_live,
        "transaction_bytes": result.footprint.mean_bytes,
        "transaction_weight": result.footprint.weight,
        "transaction_gas": result.footprint.gas,
        "hypothetical": chain.status != "live" or chain.native_scheme != scheme["scheme"],
    }


def account_columns(chain: Chain, candidate: Candidate, scheme: Row, carried_tps: float) -> Row:
    state = _ACCOUNT_BYTES + _INDEX_BYTES * bool(scheme.get("signatures_per_key"))
    if not (new := transactions.registration(chain, candidate.sizes, candidate.classical)):
        names = ("bytes", "weight", "gas", "too_large")
        blank = dict.fromkeys((*(f"registration_{name}" for name in names), "state_growth_bytes_per_year"))
        return blank | {"state_bytes_per_account": state}
    state += sum(sizes.public_key_bytes for sizes, _ in new.signers if sizes.scheme != chain.native_scheme)
    if chain.keys_live == KeyLocation.CACHE:
        state += scheme.get("prepared_key_bytes") or 0
    size, accounts = transactions.footprint_of(chain, new), new.share * value_of(chain.migrated_share, 1.0)
    return {
        "state_bytes_per_account": state,
        "state_growth_bytes_per_year": carried_tps * accounts * state * model.SECONDS_PER_YEAR,
        "registration_bytes": size.mean_bytes,
        "registration_weight": size.weight,
        "registration_gas": size.gas,
        "registration_too_large": chain.max_transaction_bytes
        and size.max_bytes > chain.max_transaction_bytes.value,
    }
