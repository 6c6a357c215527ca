"""The process that runs a network's nodes on this host, and whether the system lets it make namespaces."""

from __future__ import annotations

import contextlib
import json
import os
import re
import select
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from . import processes
from .harness import LOGGED_CHARACTERS, HarnessError
from .messages import FailureKind, Json

_KINDS: dict[int, FailureKind] = {1: "fault", 3: "unsupported"}
"""By its exit status. Any other says nothing about the scheme."""
_LISTENING_SECONDS = 0.5
_ENDING_SECONDS = 10
# Ubuntu lets anyone make the namespace, and then denies the mapping.
_TRIAL = """
import ctypes, os
user, NEW_USER, NEW_NET = os.geteuid(), 0x10000000, 0x40000000
assert ctypes.CDLL(None).unshare(NEW_USER | NEW_NET) == 0
os.write(os.open("/proc/self/uid_map", os.O_WRONLY), f"0 {user} 1".encode())
"""


def lack_of_namespaces() -> str:
    """Why this user cannot run a network on this one machine, and the fix. Empty if they can."""
    if sys.platform == "linux" and processes.run([sys.executable, "-I", "-S", "-c", _TRIAL]).status == 0:
        return ""
    return (
        "a network on one machine needs Linux's user namespaces, which this system forbids. Allow them, "
        "outside any container, with the sysctl user.max_user_namespaces=1000, and on Ubuntu also "
        "kernel.apparmor_restrict_unprivileged_userns=0. Or give the network `hosts`"
    )


class Nodes:
    """They end when their input does, and so even if the agent is killed."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], folder: Path) -> None:
        self._log, self._unread = folder / "errors", b""
        with self._log.open("wb") as errors:
            self._process = processes.start(command, environment, subprocess.PIPE, errors)

    def order(self, order: object) -> None:
        assert self._process.stdin
        # If they have ended, `news` says why.
        with contextlib.suppress(BrokenPipeError):
            os.write(self._process.stdin.fileno(), json.dumps(order).encode() + b"\n")

    def news(self) -> list[Json]:
        """What they have said since. It waits a moment for that."""
        assert self._process.stdout
        if select.select([self._process.stdout], [], [], _LISTENING_SECONDS)[0]:
            if not (chunk := os.read(self._process.stdout.fileno(), 1 << 20)):
                raise self._why_they_ended()
            self._unread += chunk
        *lines, self._unread = self._unread.split(b"\n")
        return [json.loads(line) for line in lines]

    def close(self) -> None:
        processes.finish(self._process, _ENDING_SECONDS)

    def _why_they_ended(self) -> HarnessError:
        status, log = self._process.wait(), self._log.read_text(errors="replace")
        # The first to fail takes the others with it.
        if said := re.search(r"^pqsigbench-node: (.{1,500})", log, re.MULTILINE):
            return HarnessError(_KINDS.get(status, "network"), said[1], log[-LOGGED_CHARACTERS:])
        how = signal.Signals(-status).name if status < 0 else f"status {status}"
        return HarnessError("network", f"its node died ({how})", log[-LOGGED_CHARACTERS:])
