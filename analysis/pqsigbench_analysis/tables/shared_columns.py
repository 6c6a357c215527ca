"""The groups of columns that many tables have."""

import math

import numpy as np

from pqsigbench_analysis.loading.hosts import LoadedHost
from pqsigbench_analysis.loading.samples import MeasuredCell, Samples
from pqsigbench_analysis.statistics.intervals import (
    Estimate,
    Floats,
    mean_of_rounds,
    median_of_rounds,
    product,
)
from pqsigbench_analysis.statistics.quiet import Quiet, is_unsteady
from pqsigbench_analysis.statistics.stability import is_imprecise, marks_as_found, stability
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.times import Time, mean_in

# What the published workload fixes, and so has no parameters for.
_PUBLISHED_BLOCK: Row = {"senders": 1, "payload_bytes": 0, "key_location": "transaction", "threads": 1}


def subject(host: LoadedHost, measured: MeasuredCell) -> Row:
    """What a row is about, and its labels."""
    scheme, implementation = measured.subject
    record = host.schemes[scheme]
    return {
        "host": host.name,
        "scheme": scheme,
        "implementation": implementation,
        "backend": measured.proof.backend,
        "scheme_name": record.name,
        "family": record.family,
        "status": record.status,
        "own_code": measured.build and measured.build.source is None,
        "added": measured.build and measured.build.added,
        "malleable": record.malleable,
        "unofficial_note": measured.build and measured.build.unofficial_note,
        "verify_only": not measured.proof.signs,
        "primary": measured.subject in host.primary,
        "emulated": host.manifest.machine.emulated,
        "run": measured.run_name,
    }


def timing(measured: MeasuredCell) -> Row:
    times = measured.times
    rounds = times.valid
    samples = np.concatenate(rounds)
    median, mean = (product(each(rounds), times.input_choice) for each in (median_of_rounds, mean_of_rounds))
    # The marks judge the value that is shown.
    as_found: Row = {}
    if times.quiet.lack:
        as_found = marks_as_found(rounds, median)._asdict() | {"too_little_data": is_imprecise(median)}
    return {
        "samples": len(samples),
        "rounds": len(rounds),
        "invalid_samples": sum(map(len, times.ns)) - len(samples) - times.start_up,
        **named(median, "median_ns", "ci_low_ns", "ci_high_ns"),
        **named(mean, "mean_ns", "mean_ci_low_ns", "mean_ci_high_ns"),
        "p99_ns": float(np.percentile(samples, 99)),
        "median_ticks": _median(times.ticks),
        "median_cycles": _median(times.cycles),
        "scaled_down": measured.cell.scaled_down,
        **stability(rounds)._asdict(),
        **undisturbed(times.quiet),
        "quiet_median_probes": times.quiet.median.value / measured.probe_ns,
        **as_found,
    }


def undisturbed(quiet: Quiet) -> Row:
    return {
        "time": Time.AS_FOUND if quiet.lack else Time.QUIET,
        **named(quiet.median, "quiet_median_ns", "quiet_ci_low_ns", "quiet_ci_high_ns"),
        **named(quiet.mean, "quiet_mean_ns", "quiet_mean_ci_low_ns", "quiet_mean_ci_high_ns"),
        "quiet_share": quiet.share,
        "quiet_lack": quiet.lack,
        "noisy": is_unsteady(quiet),
        "drifting": False,
        "too_little_data": is_imprecise(quiet.median),
    }


def timed_call(host: LoadedHost, measured: MeasuredCell) -> Row:
    """The cell's parameters are columns too."""
    return measured.cell.parameters | subject(host, measured) | timing(measured)


def timed_block(host: LoadedHost, measured: MeasuredCell) -> Row:
    row = _PUBLISHED_BLOCK | timed_call(host, measured)
    transactions, block_bytes = measured.transactions, measured.fact("block_bytes") or math.nan
    return row | {
        # Fewer may have signed than were asked for, and more where stateful keys ran out.
        "senders": measured.fact("senders") or row["senders"],
        "transactions": transactions,
        "block_bytes": block_bytes,
        **rates("tx_per_s", row, transactions),
        "ns_per_tx": row["median_ns"] / transactions,
        "quiet_ns_per_tx": row["quiet_median_ns"] / transactions,
        "bytes_per_tx": block_bytes / transactions,
        "batched": measured.fact("batched"),
    }


def rates(name: str, row: Row, operations: float = 1) -> Row:
    """In both times. Capacity comes from the mean: the slow calls must be paid for too."""
    found: Row = {}
    for time in Time:
        rate, column = mean_in(row, time).inverse().scaled(operations * 1e9), time.column(name)
        found |= named(rate, column, f"{column}_low", f"{column}_high")
    return found


def named(estimate: Estimate, *names: str) -> Row:
    return dict(zip(names, estimate, strict=True))


def median_ns(samples: Samples | None) -> float:
    return _median(samples.ns if samples else [])


def quiet_median_ns(samples: Samples | None) -> float:
    return samples.quiet.median.value if samples else math.nan


def _median(rounds: list[Floats]) -> float:
    readings = np.concatenate([[], *rounds])
    valid = readings[~np.isnan(readings)]
    return float(np.median(valid)) if len(valid) else math.nan
