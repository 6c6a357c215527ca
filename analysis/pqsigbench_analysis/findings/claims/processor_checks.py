"""Claims about a named processor. On any other, our figure stands beside theirs and decides nothing."""

import re
from collections.abc import Mapping

from pqsigbench_analysis.findings.claims import like_code, published
from pqsigbench_analysis.findings.claims.checks import times_and_code
from pqsigbench_analysis.findings.claims.rulings import ABSENT, Finding, Ruling, near, of_all
from pqsigbench_analysis.layout.wording import duration, multiple, percent, rounded, series
from pqsigbench_analysis.statistics.intervals import Estimate
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport
from pqsigbench_analysis.tables.times import Time, estimate_in, median_in, time_of

_FALCON = {"scheme": "falcon-512", "implementation": "liboqs"}


def runs_on(host: HostReport, processor: str) -> bool:
    """A longer model number, such as 6242R, is another processor."""
    model = " ".join(re.sub(r"\((R|TM)\)", "", host.machine["cpu_model"]).split())
    return bool(re.search(rf"\b{re.escape(processor)}\b", model))


def _elsewhere(ours: str, detail: str = "") -> Finding:
    return Finding(Ruling.UNTESTED, f"{ours}, on another processor.", detail)


def _figure(host: HostReport, claimed: Mapping[str, float], value: Estimate, ours: str) -> Finding:
    figure = next((each for processor, each in claimed.items() if runs_on(host, processor)), None)
    return Finding(near(value, figure), f"{ours}.") if figure else _elsewhere(ours)


def _median(row: Row) -> Estimate:
    return median_in(row, time_of(row))


def _falcon_verification(host: HostReport) -> Row | None:
    row = host.row("operations", operation="verify", **_FALCON)
    return row if row and row["median_ns"] else None


def ml_dsa_over_falcon(host: HostReport) -> Finding:
    if not (found := like_code.in_liboqs(host, "verify", "ml-dsa-44", "falcon-512")):
        return ABSENT
    claimed = {published.XEON: published.QMEMO_ML_DSA_OVER_FALCON}
    finding = _figure(host, claimed, found.ratio, f"{found} of the time")
    return Finding(finding.outcome, finding.ours, f"{times_and_code(found)}.")


def falcon_rate(host: HostReport) -> Finding:
    if not (row := _falcon_verification(host)):
        return ABSENT
    rate = _median(row).inverse().scaled(1e9)
    return _figure(host, published.QMEMO_PER_SECOND, rate, f"{rounded(rate.value)} a second")


def falcon_cv(host: HostReport) -> Finding:
    row = host.row("statistics", operation="verify", unit="batch", **_FALCON)
    if not row or row["cv_of_rates"] is None:
        return ABSENT
    ours = (
        f"Our rates have {percent(row['cv_of_rates'])}. It describes a machine and its load, not the scheme."
    )
    return Finding(Ruling.UNTESTED, ours)


def falcon_threads(host: HostReport) -> Finding:
    rows = [row for row in host.rows("scaling", workload="throughput", **_FALCON) if row["shown_per_s"]]
    if not (row := min(rows, key=lambda each: abs(each["threads"] - published.QMEMO_THREADS), default=None)):
        return ABSENT
    rate = estimate_in(row, "shown_per_s", "shown_per_s_low", "shown_per_s_high")
    ours = f"{rounded(rate.value)} a second on {row['threads']} thread{'s' * (row['threads'] > 1)}"
    if row["threads"] != published.QMEMO_THREADS:
        return Finding(Ruling.UNTESTED, f"{ours}; this run has no {published.QMEMO_THREADS}.")
    return _figure(host, published.QMEMO_THREADED_PER_SECOND, rate, ours)


def shard_headroom(host: HostReport) -> Finding:
    if not (row := _falcon_verification(host)):
        return ABSENT
    ours = {needed: _median(row).inverse().scaled(1e9 / needed) for needed in published.QMEMO_HEADROOM}
    words = f"Headroom {series(multiple(each.value) for each in ours.values())}"
    if not runs_on(host, published.XEON):
        return _elsewhere(words)
    rulings = [near(ours[needed], claimed) for needed, claimed in published.QMEMO_HEADROOM.items()]
    return Finding(of_all(rulings), f"{words}.")


def rdtsc_cycles(host: HostReport) -> Finding:
    """No machine can test a count that was computed from an assumed clock."""
    if not (row := _falcon_verification(host)):
        return ABSENT
    ticks = f"We read {rounded(row['median_ticks'])} timer ticks" if row["median_ticks"] else "No timer ticks"
    cycles = (
        f"{rounded(row['median_cycles'])} core cycles" if row["median_cycles"] else "have no cycle counter"
    )
    return Finding(Ruling.UNTESTED, f"{ticks}, and {cycles}." if row["median_ticks"] else f"{ticks}.")


def specification_cycles(host: HostReport) -> Finding:
    if not (row := _falcon_verification(host)):
        return ABSENT
    if not (cycles := row["median_cycles"]):
        return Finding(Ruling.UNTESTED, "This host has no cycle counter.")
    # Cycles have no interval of their own, and get that of the same samples' times.
    count = median_in(row, Time.AS_FOUND)
    claimed = {published.FALCON_SPECIFICATION_PROCESSOR: published.FALCON_SPECIFICATION_CYCLES}
    return _figure(host, claimed, count.scaled(cycles / count.value), f"{rounded(cycles)} cycles")


def spend_times(host: HostReport) -> Finding:
    rows = [host.row("bitcoin_core", scheme=each, primary=True) for each in published.SPEND_MICROSECONDS]
    times = [_median(row) for row in rows if row and row["median_ns"]]
    if len(times) < len(rows):
        return ABSENT
    ours = " and ".join(duration(each.value) for each in times)
    if not runs_on(host, published.SPEND_PROCESSOR):
        return _elsewhere(ours)
    claimed = published.SPEND_MICROSECONDS.values()
    return Finding(of_all([near(a, 1e3 * b) for a, b in zip(times, claimed, strict=True)]), f"{ours}.")
