import pytest

from pqsigbench.measuring.failed_cells import FailedCells
from pqsigbench.raw.schema import Cell

TASKS = {
    **{name: ("operation", {"operation": name}) for name in ("keygen", "sign", "verify")},
    **{name: (name, {}) for name in ("block-signing", "memory")},
    "one thread": ("throughput", {"threads": 1}),
    "two threads": ("throughput", {"threads": 2}),
    "four threads": ("account", {"threads": 4}),
}
CELLS = {
    name: Cell(
        id=name,
        scheme="a",
        implementation="b",
        workload=workload,
        parameters=parameters,
        rounds=1,
        samples=1,
        warmup=0,
    )
    for name, (workload, parameters) in TASKS.items()
}


def failures_after(name, stage, kind, reason):
    failed = FailedCells(list(CELLS.values()))
    failed.note(CELLS[name], stage, {"failed": kind, "reason": reason})
    return {failure.cell: failure for failure in failed.failures}


def test_a_crash_on_several_threads_alone_costs_the_threaded_cells():
    failures = failures_after("two threads", "measure", "fault", "it crashed")
    assert failures.keys() == {"two threads", "four threads"}
    assert failures["four threads"].kind == "threads"
    assert "when several threads call it" in failures["four threads"].reason
    assert failures_after("two threads", "corpus", "fault", "it crashed").keys() == CELLS.keys()
    assert failures_after("one thread", "measure", "fault", "it crashed").keys() == CELLS.keys()


@pytest.mark.parametrize(
    ("name", "lost"), [("sign", {"sign", "block-signing"}), ("verify", CELLS.keys() - {"keygen", "memory"})]
)
def test_a_life_that_takes_too_long_is_not_waited_for_in_every_cell(name, lost):
    reason = "it gave no answer within 9 s while signing through a key's life of 64 signatures. List it"
    failures = failures_after(name, "corpus", "time", reason)
    assert failures.keys() == lost
    assert "of 64 signatures. Raise `timeout_seconds`" in failures[name].reason
