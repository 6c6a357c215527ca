"""How often and how much a host was disturbed, and whether its undisturbed times can be believed."""

import math
from collections.abc import Iterator

import numpy as np

from pqsigbench.raw.schema import HostWarning
from pqsigbench_analysis.loading.hosts import LoadedHost
from pqsigbench_analysis.statistics.quiet import Lack
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.marks import doubt
from pqsigbench_analysis.tables.shared_columns import undisturbed
from pqsigbench_analysis.tables.times import Time

_EDGES = np.geomspace(0.9, 3, 61)
_MOST_CELLS_UNTOLD = 0.20
_BLOCKS = ("transfer", "account", "bitcoin")
_TAIL_PERCENTILE, _FEWEST_BLOCKS = 95, 20


def machine_columns(host: LoadedHost) -> Row:
    quiet = [each.times.quiet for each in host.cells if each.times.valid]
    return {
        "disturbed_share": host.disturbance.share,
        "disturbed_slowdown": host.disturbance.slowdown,
        "probe_ns": host.disturbance.probe_ns,
        **{time.column("block_tail"): _block_tail(host, time) for time in Time},
        "timed_cells": len(quiet),
        "quiet_cells": sum(not each.lack for each in quiet),
        "marked_cells": sum(bool(doubt(undisturbed(each))) for each in quiet),
    }


def _block_tail(host: LoadedHost, time: Time) -> float:
    """The 95th percentile of a block's validation as found, over its mean in that time.

    A cell has too few blocks for a percentile, so those of all cells on one thread count together.
    """
    over_mean = []
    for each in host.cells:
        if each.cell.workload in _BLOCKS and (each.parameter("threads") or 1) == 1 and each.times.valid:
            found = np.concatenate(each.times.valid)
            mean = each.times.quiet.mean.value if time is Time.QUIET else found.mean()
            over_mean += list(found / mean) if mean > 0 else []
    return float(np.percentile(over_mean, _TAIL_PERCENTILE)) if len(over_mean) >= _FEWEST_BLOCKS else math.nan


def slowdowns(host: LoadedHost) -> Iterator[Row]:
    """A histogram, whose end bins also hold what lies beyond them."""
    if len(found := host.disturbance.slowdowns):
        shares = np.histogram(found.clip(_EDGES[0], _EDGES[-1]), _EDGES)[0] / len(found)
        about = {"host": host.name, "run": host.parts[0].run.folder.name}
        for start, end, share in zip(_EDGES, _EDGES[1:], shares, strict=False):
            yield about | {"slowdown_from": start, "slowdown_to": end, "share": share}


def warnings(host: LoadedHost) -> Iterator[HostWarning]:
    if host.slow_starters:
        named = ", ".join(f"{scheme} ({implementation})" for scheme, implementation in host.slow_starters)
        yield HostWarning(
            code="start-up",
            message=f"The library was still starting after the warm-up of {named}. "
            "The samples that hold the start-up are counted as warm-up.",
            fix="For new runs, set warmup to 3 or more.",
        )
    if host.manifest.measurement and not host.manifest.machine.emulated:
        yield from _untold(host)


def _untold(host: LoadedHost) -> Iterator[HostWarning]:
    lacks = [each.times.quiet.lack for each in host.cells if each.times.valid]
    lacks = [each for each in lacks if each != Lack.NOT_REPEATED]
    if (untold := sum(map(bool, lacks))) > _MOST_CELLS_UNTOLD * len(lacks):
        yield HostWarning(
            code="disturbed",
            message=f"The run could not tell the undisturbed time of {untold} of {len(lacks)} cells, "
            "which show their time as found.",
            fix="Stop other work on the host, or give the campaign more rounds and repeats.",
        )
