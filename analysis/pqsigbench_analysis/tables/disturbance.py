"""How often and how much a host was disturbed, and whether its undisturbed times can be believed."""

import contextlib
from collections.abc import Iterator

import numpy as np

from pqsigbench.raw.schema import HostWarning
from pqsigbench.raw.store import UnreadableRunError
from pqsigbench_analysis.loading.hosts import LoadedHost, LoadedRun, same_binary
from pqsigbench_analysis.loading.samples import MeasuredCell
from pqsigbench_analysis.statistics.quiet import Lack
from pqsigbench_analysis.statistics.ratios import unpaired_ratio
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.marks import doubt
from pqsigbench_analysis.tables.shared_columns import undisturbed

_EDGES = np.geomspace(0.9, 3, 61)
_MOST_CELLS_UNTOLD = 0.20
_UNLIKE_ABOVE = 0.05
_MOST_CELLS_UNLIKE = 0.10


def machine_columns(host: LoadedHost) -> Row:
    quiet = [each.times.quiet for each in host.cells if each.times.valid]
    return {
        "disturbed_share": host.disturbance.share,
        "disturbed_slowdown": host.disturbance.slowdown,
        "probe_ns": host.disturbance.probe_ns,
        "timed_cells": len(quiet),
        "quiet_cells": sum(not each.lack for each in quiet),
        "marked_cells": sum(bool(doubt(undisturbed(each))) for each in quiet),
    }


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
        yield from _unlike_earlier(host)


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


def _unlike_earlier(host: LoadedHost) -> Iterator[HostWarning]:
    """A load that never pauses looks like a slower machine. Only another run can show it."""
    ratios = [
        unpaired_ratio(now.times.quiet.median, before.times.quiet.median)
        for before in _earlier_cells(host)
        if (now := host.loaded.get((host.parts[0].run.folder.name, before.cell.id)))
        and same_binary(now, before)
        and not (now.times.quiet.lack or before.times.quiet.lack)
    ]
    unlike = [
        each.value for each in ratios if each.low > 1 + _UNLIKE_ABOVE or each.high < 1 / (1 + _UNLIKE_ABOVE)
    ]
    if host.earlier and len(unlike) > _MOST_CELLS_UNLIKE * len(ratios):
        yield HostWarning(
            code="unlike-earlier",
            message=f"The host is unlike its earlier run {host.earlier.folder.name}: with the same code, "
            f"{len(unlike)} of {len(ratios)} cells differ, and take {np.median(unlike):.2f} times as long.",
            fix="The slower run may have met a load that never paused. Measure again with --repeat.",
        )


def _earlier_cells(host: LoadedHost) -> list[MeasuredCell]:
    # The report does not show that run, so its damage is no fault of the report's.
    with contextlib.suppress(UnreadableRunError):
        if host.earlier and host.earlier.manifest.measurement:
            return LoadedRun(host.earlier).cells
    return []
