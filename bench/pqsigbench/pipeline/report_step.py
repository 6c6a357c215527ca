"""A step of the report. It is current only while the content of all that it read and wrote is the same."""

import contextlib
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pqsigbench.atomic import write_atomically
from pqsigbench.digests import code_digest, content_digest
from pqsigbench.errors import UserError


class StepFailedError(Exception):
    """The step has said why."""


@dataclass(frozen=True)
class ReportStep:
    name: str
    command: Sequence[str | Path]
    code: Sequence[Path]
    """Files and folders."""
    data: Sequence[Path]
    """The same, of those that need not exist."""
    after: Sequence["ReportStep"]
    outputs: Sequence[Path]
    settings: object
    """What else decides its outputs."""
    work: Path
    allowed_statuses: Sequence[int] = (0,)

    @property
    def log(self) -> Path:
        return self.work / "logs" / f"{self.name}.log"

    @property
    def inputs(self) -> list[Path]:
        return [*self.code, *(output for step in self.after for output in step.outputs)]

    def is_current(self) -> bool:
        with contextlib.suppress(OSError):
            return self._receipt.read_bytes() == self._read() + content_digest(self.outputs)
        return False

    def run(self) -> None:
        self._receipt.unlink(missing_ok=True)
        # Before the step, so that an edit while it runs is noticed next time.
        read = self._read()
        done = subprocess.run(self.command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
        sys.stderr.write(done.stderr.decode(errors="replace"))
        sys.stderr.flush()
        with contextlib.suppress(OSError):
            write_atomically(self.log, done.stderr)
        if done.returncode < 0:
            raise UserError(f"The step {self.name} was killed, as when memory runs out. See {self.log}.")
        if done.returncode not in self.allowed_statuses:
            raise StepFailedError
        write_atomically(self._receipt, read + content_digest(self.outputs))

    @property
    def _receipt(self) -> Path:
        return self.work / "made" / self.name

    def _read(self) -> bytes:
        code = code_digest(self.inputs)
        return code + content_digest(self.data) + repr(self.settings).encode()
