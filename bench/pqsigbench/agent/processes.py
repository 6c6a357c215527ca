"""Child processes, each in a group of its own so that none outlives the agent."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

OUT_OF_DISK = "it is out of disk space. Free some, or set pqsigbench_workdir to a larger disk"
_DISK_FULL = ("No space left on device", "Disk quota exceeded")

_running: set[int] = set()
_starting = threading.RLock()
_stopped = threading.Event()


class HostError(Exception):
    """A fault of the host, not of one implementation. The controller reports the message."""


@dataclass(frozen=True)
class Finished:
    status: int | None
    """Negative for a signal, and None if the time ran out."""
    output: str
    errors: str


def start(
    command: Sequence[str], environment: Mapping[str, str], given: int, errors: int | IO[bytes]
) -> subprocess.Popen[str]:
    """`given` is its standard input."""
    with _starting:
        if _stopped.is_set():
            raise HostError("the controller is gone")
        try:
            child = subprocess.Popen(
                command,
                stdin=given,
                stdout=subprocess.PIPE,
                stderr=errors,
                env={**environment, "LC_ALL": "C"},
                start_new_session=True,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            raise HostError(f"cannot start {command[0]}: {error.strerror}") from None
        _running.add(child.pid)
    return child


def finish(child: subprocess.Popen[str], timeout: float | None) -> Finished:
    """Closes its input, and ends it if the time runs out."""
    try:
        output, errors = child.communicate(timeout=timeout)
        return Finished(child.returncode, output, errors)
    except subprocess.TimeoutExpired:
        _kill(child.pid)
        return Finished(None, *child.communicate())
    finally:
        _running.discard(child.pid)


def run(
    command: Sequence[str], *, timeout: float | None = None, environment: Mapping[str, str] = os.environ
) -> Finished:
    finished = finish(start(command, environment, subprocess.DEVNULL, subprocess.PIPE), timeout)
    for sign in _DISK_FULL if finished.status != 0 else ():
        if sign in finished.output + finished.errors:
            raise HostError(f"{OUT_OF_DISK}. {Path(command[0]).name} said: {sign}")
    return finished


def stop_all() -> None:
    """Ninja gives each compiler a group of its own, and ends them only if it is asked politely first."""
    with _starting:
        _stopped.set()
    for group in list(_running):
        _kill(group, signal.SIGTERM)
    if _running:
        threading.Event().wait(1)
    for group in list(_running):
        _kill(group)


def _kill(group: int, how: signal.Signals = signal.SIGKILL) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(group, how)
