"""The cells of a run that have failed, and which others a failure takes with it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from pqsigbench.agent.messages import FailureKind, HarnessReply
from pqsigbench.publishing import without_paths
from pqsigbench.raw.schema import Cell, Failure

Stage = Literal["unsupported", "build", "proof", "corpus", "measure"]
# What the harness announces in corpus/key_life.cpp.
_LIVING = "while signing through a key's life"
_FOR_A_SHORTER_LIFE = ". Raise `timeout_seconds`, or lower a submission's `signatures_per_key`"


class FailedCells:
    def __init__(self, cells: Sequence[Cell], earlier: Iterable[Failure] = ()) -> None:
        self._cells = cells
        self._failures = {failure.cell: failure for failure in earlier}

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, Cell) and cell.id in self._failures

    @property
    def failures(self) -> list[Failure]:
        return [self._failures[cell.id] for cell in self._cells if cell.id in self._failures]

    def add(self, cell: Cell, stage: Stage, kind: FailureKind, reason: str) -> None:
        failure = Failure(cell=cell.id, stage=stage, kind=kind, reason=without_paths(reason))
        self._failures.setdefault(cell.id, failure)

    def note(self, cell: Cell, stage: Stage, reply: HarnessReply) -> None:
        """Records the reply if it is a failure.

        A wrong answer or a crash withdraws every cell of that implementation of the scheme, and none is
        timed without a proof. Any other failure costs the one cell, and those that would only repeat it.
        """
        if not (kind := reply.get("failed")):
            return
        reason, lost = reply["reason"], [cell]
        related = [each for each in self._cells if each.subject == cell.subject]
        if kind == "fault" and stage == "measure" and cell.threads > 1:
            # Preparing has verified the same inputs on one thread.
            kind, lost = "threads", [each for each in related if each.threads > 1]
            reason = (
                f"{reason.rstrip('.')}. It is right on one thread, so its verification is not safe when "
                "several threads call it at once. Look for a global or static variable that it writes to"
            )
        elif kind == "time" and _LIVING in reason:
            # Only a submission's key lives for the sake of what is verified.
            lost = [each for each in related if _signs(each) or (_verifies(cell) and _verifies(each))]
            reason = reason.partition(". ")[0] + _FOR_A_SHORTER_LIFE
        elif kind == "fault" or stage == "proof":
            lost = related
        for each in lost:
            self.add(each, "unsupported" if kind == "unsupported" else stage, kind, reason)


def _signs(cell: Cell) -> bool:
    return cell.task in (("operation", "sign"), ("block-signing", None))


def _verifies(cell: Cell) -> bool:
    return not _signs(cell) and cell.task not in (("operation", "keygen"), ("memory", None))
