"""The table of gaps: every host, run and cell that the other tables lack, and why."""

from collections.abc import Iterator
from pathlib import Path

from pqsigbench.raw.schema import HostFailure
from pqsigbench.raw.store import UnreadableRunError
from pqsigbench_analysis.loading.hosts import LoadedHost
from pqsigbench_analysis.tables.columns import MISSING, Row

_NO_FAULT = ("unsupported", "warm-up")
_START_UP = ("warm-up", "every sample holds the library's start-up")
_NO_SAMPLE = ("measure", "The run holds no valid sample of it.")


def failed_host(failure: HostFailure) -> Row:
    return _gap(kind="host", host=failure.host, stage=failure.stage, reason=failure.reason)


def unreadable_run(error: UnreadableRunError, campaign_folder: Path) -> Row:
    host = error.folder.relative_to(campaign_folder).parts[0]
    return _gap(kind="run", host=host, run=error.folder.name, stage="read", reason=error.cause)


def missing_cells(host: LoadedHost) -> Iterator[Row]:
    for part in host.parts:
        run, manifest = part.run.folder.name, part.run.manifest
        failures = {failure.cell: failure for failure in reversed(manifest.failures)}
        for cell in manifest.cells:
            if cell.id in part.cells and (run, cell.id) not in host.loaded:
                stage, reason = _START_UP if (run, cell.id) in host.only_start_up else _NO_SAMPLE
                if failure := failures.get(cell.id):
                    stage, reason = failure.stage, failure.reason
                gap = _gap(kind="cell", stage=stage, reason=reason)
                yield gap | cell.model_dump() | {"host": host.name, "run": run, "cell": cell.id}


def _gap(**columns: str) -> Row:
    return dict.fromkeys(MISSING.columns, "") | columns | {"fault": columns["stage"] not in _NO_FAULT}
