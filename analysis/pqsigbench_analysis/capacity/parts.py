"""Reading the parts of validation from a host's tables."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from pqsigbench_analysis.capacity.processor import Node, Parts, Spend
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, subject_of
from pqsigbench_analysis.tables.times import Time, mean_in, median_in, time_of

End = Literal["high", "value", "low"]
"""Of the mean's interval. `high` is the slow end."""

# Below this, the hashing of a longer message or of a key is lost in the noise.
_TELLING_BYTES = 512
# What a block holds of a transaction but does not sign: the lengths of its body and its signature.
_FRAME_BYTES = 16


def has_interval(row: Row, time: Time) -> bool:
    return not math.isnan(mean_in(row, time_of(row, wanted=time)).high)


def _median_ns(row: Row, time: Time) -> float:
    return median_in(row, time_of(row, wanted=time)).value


def _mean_s(row: Row, time: Time, end: End) -> float:
    mean = mean_in(row, time := time_of(row, wanted=time))
    if has_interval(row, time):
        return float(getattr(mean, end)) / 1e9
    # One round gives no interval, so its slowest samples stand in for the interval's slow end.
    return float(max(mean.value, row["p99_ns"]) if end == "high" else mean.value) / 1e9


def _part_s(block: Row, part: str, time: Time, end: End) -> float:
    """For one transaction. A part has only a median, so it gets that share of the block's mean."""
    return float(_share(block, part, time) * _mean_s(block, time, end) / block["transactions"])


def _share(block: Row, part: str, time: Time) -> float:
    """A block may have an undisturbed time where one of its parts has none, which must not count as 0."""
    time = time_of(block, wanted=time) if block[f"quiet_{part}_ns"] else Time.AS_FOUND
    return float((block[time.column(f"{part}_ns")] or 0) / median_in(block, time).value)


def _timed(rows: Iterable[Row], time: Time) -> list[Row]:
    return [row for row in rows if row["median_ns"] and time_of(row, wanted=time) == time]


def _preferably(rows: list[Row], time: Time) -> list[Row]:
    """Those in that time, or else all. Noise only adds time, so a row as found overstates no rate."""
    return _timed(rows, time) or _timed(rows, Time.AS_FOUND)


def _blocks(host: HostReport, time: Time = Time.AS_FOUND, **equal: object) -> list[Row]:
    rows = _timed(host.rows("blocks", threads=1, **equal), time)
    return [row for row in rows if row["hash_ns"] and row["block_bytes"]]


def _middle(values: Iterable[float]) -> float:
    return statistics.median(list(values) or [0.0])


def node_parts(host: HostReport, time: Time, end: End, senders_share: float = 1) -> Node | None:
    """Over all schemes' blocks, which share one hash and one ledger. None without a block in that time.

    The validator hashes a key once for each block. By default, every transaction has a sender of its own.
    """
    if not (blocks := _blocks(host, time)):
        return None
    keyless, keyed = [], defaultdict(list)
    for block in _preferably(_blocks(host, workload="account"), time):
        sizes, state = host.beside("sizes", block), _part_s(block, "state", time, end)
        key_bytes = sizes["public_key_bytes"] if sizes and block["key_location"] == "transaction" else 0
        if key_bytes < _TELLING_BYTES:
            keyless.append(state)
        else:
            keyed[block["senders"] / block["transactions"]].append((state, key_bytes))
    state = _middle(keyless)
    nearest = keyed[min(keyed, key=lambda share: abs(share - senders_share))] if keyed else []
    return Node(
        hash_per_byte=_middle(_part_s(row, "hash", time, end) / row["bytes_per_tx"] for row in blocks),
        state=state,
        address_per_key_byte=_middle(max(each - state, 0) / key_bytes for each, key_bytes in nearest),
        speedups=speedups(host),
    )


def speedups(host: HostReport) -> dict[int, float]:
    """Few schemes are measured on threads, so all get their median, and are ranked alike.

    Validation's own speed-up already includes the serial hash, and serves only for want of verification's.
    """
    measured: dict[int, list[float]] = defaultdict(list)
    for workload in ("throughput", "account"):
        for row in [] if measured else host.rows("scaling", workload=workload):
            if row["threads"] > 1 and row["speedup"]:
                measured[row["threads"]].append(row["speedup"])
    return {threads: _middle(each) for threads, each in measured.items()}


def main_row(host: HostReport, subject: Row, time: Time) -> Row | None:
    """Where an implementation's verification was timed: alone, or else within a block or a spend."""
    alone = _timed(host.rows("operations", operation="verify", **subject_of(subject)), time)
    spends = _timed(host.rows("bitcoin", threads=1, **subject_of(subject)), time)
    return next(iter(alone + _blocks(host, time, **subject_of(subject)) + spends), None)


def signature_parts(host: HostReport, main: Row, hash_per_byte: float, time: Time, end: End) -> Parts:
    """`main` is a `main_row` in that time. Another part is as found if the run has it in no other time."""
    subject = subject_of(main)
    batches = _preferably(host.rows("batches", **subject), time)
    aggregates = _timed(host.rows("aggregates", **subject), Time.AS_FOUND)
    cached = _preferably(_blocks(host, key_location="cache", payload_bytes=0, **subject), time)
    spends = _preferably(host.rows("bitcoin", threads=1, **subject), time)
    sources = {"batch": batches, "aggregate": aggregates, "prepared": cached, "spend": spends}
    return Parts(
        single=_signature_s(main, time, end),
        message_bytes=_signed_bytes(main) if "hash_ns" in main else main.get("message_bytes") or 0,
        per_message_byte=_per_message_byte(host, main, batches, hash_per_byte, time, end),
        batches={row["batch_size"]: _signature_s(row, time, end) for row in batches},
        prepared=_middle(_part_s(row, "signatures", time, end) for row in cached) or None,
        spend=_spend(spends[0], [main, *batches], time, end) if spends else None,
        aggregates={row["votes"]: _mean_s(row, time, end) for row in aggregates},
        aggregate_bytes=max((row["aggregate_bytes"] or 0 for row in aggregates), default=0),
        as_found={way for way, rows in sources.items() if time_of(*rows, wanted=time) == Time.AS_FOUND},
        too_little_data=main["too_little_data"],
    )


def _signature_s(row: Row, time: Time, end: End) -> float:
    """Of a `main_row` or a batch."""
    if "hash_ns" in row:
        return _part_s(row, "signatures", time, end)
    return float(_mean_s(row, time, end) / row.get("transactions", 1))


def _signed_bytes(block: Row) -> float:
    return float(block["bytes_per_tx"] - (block["signature_bytes_mean"] or 0) - _FRAME_BYTES)


def _per_message_byte(
    host: HostReport, main: Row, batches: list[Row], hash_per_byte: float, time: Time, end: End
) -> float:
    """From the sweep of messages, or else from what the published block's two keys add to a verification.

    These are differences of medians: one of two intervals' ends would be mostly noise.
    """
    if "operation" not in main:
        return hash_per_byte
    quickest = min([main, *batches], key=lambda row: _median_ns(row, time))
    usual = _median_ns(quickest, time)
    to_seconds = _mean_s(quickest, time, end) / usual
    swept = _timed(host.rows("message_sizes", **subject_of(main)), time) if quickest is main else []
    points = sorted((row["message_bytes"], median_in(row, time).value) for row in swept)
    if points and (longer := points[-1][0] - points[0][0]) >= _TELLING_BYTES:
        return float(max(points[-1][1] - points[0][1], 0) / longer * to_seconds)
    for block in _blocks(host, time, workload="transfer", **subject_of(main)):
        if (longer := _signed_bytes(block) - (quickest["message_bytes"] or 0)) >= _TELLING_BYTES:
            added = (
                _share(block, "signatures", time) * _median_ns(block, time) / block["transactions"] - usual
            )
            # Only a batch, which hashes several messages at once, is believed to beat the block's hash.
            return float(max(added / longer * to_seconds, hash_per_byte if quickest is main else 0))
    return hash_per_byte


def _spend(row: Row, verifications: list[Row], time: Time, end: End) -> Spend:
    """What a spend takes beyond its quickest verification is put down to its bytes.

    The means divide it. A difference of two slow ends could make a long transaction quicker than its mean.
    """
    usual, whole = (_mean_s(row, time, each) / row["transactions"] for each in ("value", end))
    fixed = whole * min(1, *(_signature_s(each, time, "value") / usual for each in verifications))
    return Spend(fixed, (whole - fixed) / row["bytes_per_tx"])
