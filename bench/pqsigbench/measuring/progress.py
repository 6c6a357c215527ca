"""Progress and time remaining, a line a host. It redraws only when told to, which is between rounds."""

import sys
import threading
import time
from datetime import timedelta

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn

from pqsigbench.console import TextConsole
from pqsigbench.printing import print_only_text

_LOG_STEPS = 5


class HostProgress:
    def __init__(self) -> None:
        self._console = TextConsole(sys.stderr)
        self._bars = Progress(
            TextColumn("{task.description}", markup=False),
            TextColumn("{task.fields[phase]}"),
            BarColumn(),
            MofNCompleteColumn(),
            TextColumn("{task.fields[remaining]}"),
            console=self._console,
            auto_refresh=False,
            disable=not self._console.is_terminal,
        )
        self._tasks: dict[str, TaskID] = {}
        self._phase_starts: dict[tuple[str, str], tuple[float, int]] = {}
        self._lock = threading.Lock()

    def update(self, host: str, phase: str, done: int, total: int) -> None:
        with self._lock:
            if host not in self._tasks:
                self._tasks[host] = self._bars.add_task(host, phase=phase, remaining="", total=total)
                self._bars.start()
                print_only_text()  # Rich has put streams of its own in place, which obey escape sequences.
            since, done_then = self._phase_starts.setdefault((host, phase), (time.monotonic(), done))
            remaining = ""
            # Only rounds are alike enough to extrapolate from.
            if phase == "measuring" and done_then < done < total:
                seconds = (time.monotonic() - since) / (done - done_then) * (total - done)
                remaining = f"{timedelta(seconds=round(seconds))} left"
            self._bars.update(
                self._tasks[host], phase=phase, completed=done, total=total, remaining=remaining, refresh=True
            )
            at_step = phase == "measuring" and done * _LOG_STEPS // total > (done - 1) * _LOG_STEPS // total
            if not self._console.is_terminal and (done == done_then or at_step):
                self.say(f"{host}: {phase} {done}/{total} {remaining}".rstrip())

    def stop(self) -> None:
        if self._tasks and self._console.is_terminal:
            self._bars.stop()

    def say(self, line: str) -> None:
        self._console.print(line, soft_wrap=True)
