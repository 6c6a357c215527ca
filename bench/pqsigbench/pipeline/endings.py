"""However an invocation ends, the user reads one message of ours and no traceback."""

import atexit
import contextlib
import errno
import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator
from typing import NoReturn

from pqsigbench.errors import UserError, explain
from pqsigbench.measuring.progress import HostProgress
from pqsigbench.pipeline import slurm
from pqsigbench.pipeline.report_step import StepFailedError
from pqsigbench.printing import as_text, print_only_text

_INTERRUPTED = "Interrupted. Sealed runs and finished rounds are kept, and the same command carries on."


class Endings:
    def __init__(self) -> None:
        print_only_text()
        self.terminal = HostProgress()
        self.interrupted = self.explained = False
        self._held_errors: list[str] = []
        """Snakemake's own. They are shown only if nothing of ours explains the failure."""
        self._seen: set[str] = set()
        self._cluster_jobs = False

    def catch_interruptions(self, *, cluster_jobs: bool = False) -> None:
        self._cluster_jobs = cluster_jobs
        for number in (signal.SIGINT, signal.SIGTERM):
            if (
                threading.current_thread() is threading.main_thread()
                and signal.getsignal(number) != signal.SIG_IGN
            ):
                signal.signal(number, self._interrupt)

    def quieten(self, logger: logging.Logger) -> None:
        """The jobs report their own progress and failures."""
        logging.raiseExceptions = False
        logger.addFilter(self._passes)
        atexit.register(self._show_held_errors)

    @contextlib.contextmanager
    def outside_a_job(self) -> Iterator[None]:
        """Snakemake would wrap any exception, SystemExit too, in a traceback."""
        try:
            yield
        except (UserError, OSError) as error:
            self.exit(f"Error: {explain(error)}", 2)

    @contextlib.contextmanager
    def in_a_job(self) -> Iterator[None]:
        try:
            yield
        except (UserError, OSError, StepFailedError) as error:
            if not (self.explained or isinstance(error, StepFailedError)):
                self.terminal.say(f"Error: {explain(error)}")
            self.explained = True
            raise

    def end_if_interrupted(self) -> None:
        if self.interrupted:
            self.exit(_INTERRUPTED, 130)

    def _interrupt(self, *_: object) -> None:
        again, self.interrupted = self.interrupted, True
        if self._cluster_jobs and not again:
            # Snakemake cancels them, and then calls `onerror`.
            raise KeyboardInterrupt
        self.end_if_interrupted()

    def exit(self, message: str, status: int) -> NoReturn:
        """At once, as Snakemake would wait for its jobs. The work on each host ends with its connection."""
        self.terminal.stop()
        os.write(sys.stderr.fileno(), as_text(f"{message}\n").encode(errors="replace"))
        os._exit(status)

    def _passes(self, record: logging.LogRecord) -> bool:
        if record.levelno >= logging.ERROR:
            self._held_errors.append(
                f"{record.getMessage()}\n{getattr(record, 'rule_msg', '') or ''}".strip()
            )
        is_new = not (record.getMessage() in self._seen or record.getMessage().startswith(slurm.NO_NEWS))
        self._seen.add(record.getMessage())
        return record.levelno == logging.WARNING and is_new and not self.explained

    def _show_held_errors(self) -> None:
        self.terminal.stop()
        if self._held_errors and not self.explained:
            said, full = "\n".join(self._held_errors), OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            print(f"Error: {explain(full)}" if str(full.strerror) in said else said, file=sys.stderr)
