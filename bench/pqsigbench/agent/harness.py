"""Running the native harness, and hyperfine around it. Each call is a fresh process."""

from __future__ import annotations

import json
import os
import shutil
import signal
from collections.abc import Sequence
from pathlib import Path

from . import hyperfine, inheritance, processes, topology
from .last_words import last_words
from .messages import FailureKind, HarnessJob, Json
from .workspace import Workspace

_KINDS: dict[int, FailureKind] = {3: "unsupported", 4: "memory", 5: "tool"}
"""By the harness's exit status. Any other is a fault."""
LOGGED_CHARACTERS = 20_000


def timed_environment() -> dict[str, str]:
    """All that the harness gets. Allocators, loaders and libraries change their speed by other variables.

    Only the folders of libraries are the user's: a cluster's compiler, or an OpenSSL that was installed
    without root, is found no other way.
    """
    listed, prefixes = (
        os.environ.get(name, "").split(os.pathsep) for name in ("LD_LIBRARY_PATH", "CMAKE_PREFIX_PATH")
    )
    named = [*map(Path, listed), *(Path(prefix, name) for prefix in prefixes for name in ("lib64", "lib"))]
    # An empty or relative entry would make the working folder choose the code.
    folders = dict.fromkeys(str(each) for each in named if each.is_absolute() and os.access(each, os.X_OK))
    fixed = {"PATH": os.defpath, "LC_ALL": "C"}
    return fixed | ({"LD_LIBRARY_PATH": os.pathsep.join(folders)} if folders else {})


class HarnessError(Exception):
    def __init__(self, kind: FailureKind, reason: str, log: str = "") -> None:
        super().__init__(reason)
        self.kind = kind
        self.log = log


class HarnessRunner:
    def __init__(self, workspace: Workspace, binary: str, scratch: Path, timeout_seconds: float) -> None:
        self._workspace = workspace
        self._binary = binary
        self._scratch = scratch
        self._timeout_seconds = timeout_seconds
        self._environment = timed_environment()
        inheritance.shed()

    def ask(self, *arguments: str) -> Json:
        output = self._run([self._binary, *arguments])
        try:
            return dict(json.loads(output))
        except ValueError:
            raise HarnessError("fault", "it ended without a result") from None

    def work(self, command: str, job: HarnessJob) -> Json:
        corpus = self._workspace.corpora / job["corpus"]
        corpus.mkdir(parents=True, exist_ok=True)
        file = self._scratch / f"{corpus.name}.job"
        file.write_text(json.dumps({**job, "corpus": str(corpus)}))
        return self.ask(command, str(file))

    def measure(self, job: HarnessJob) -> Json:
        return self._time_whole_process(job) if job["workload"] == "cold" else self.work("measure", job)

    def _time_whole_process(self, job: HarnessJob) -> Json:
        program = shutil.which("hyperfine")
        if program is None:
            raise HarnessError("tool", "the host has no hyperfine")
        prepared = self.work("prepare", job)
        export = self._scratch / "hyperfine.json"
        # hyperfine would discard its own warm-up runs, and every sample is kept.
        runs = job["warmup"] + job["samples"]
        with topology.pinned(job["cores"][:1]):
            try:
                through_shell = hyperfine.needs_shell(self._run([program, "--version"]))
                self._run([program, *hyperfine.arguments(prepared["command"], runs, export, through_shell)])
                timings = json.loads(export.read_text())
                nanoseconds = hyperfine.nanoseconds(timings, runs)
            except (HarnessError, ValueError, LookupError, TypeError) as error:
                if isinstance(error, HarnessError) and error.kind == "time":
                    raise
                # hyperfine hides how the command failed, and it may not have failed at all.
                self._run(prepared["command"])
                raise HarnessError(
                    "tool", f"hyperfine failed, or its result is unreadable: {error}"
                ) from None
        series = {"total": {"warmup": job["warmup"], "ns": nanoseconds}}
        facts = prepared["facts"] | ({"through_shell": True} if through_shell else {})
        return {"facts": facts, "series": series, "hyperfine": hyperfine.without_paths(timings)}

    def _run(self, command: Sequence[str]) -> str:
        finished = processes.run(command, timeout=self._timeout_seconds, environment=self._environment)
        if finished.status == 0:
            return finished.output
        activity, said = last_words(self._workspace.without_paths(finished.errors))
        kind, reason = self._cause(finished.status, activity and f" while {activity}", said)
        raise HarnessError(kind, reason, finished.errors[-LOGGED_CHARACTERS:])

    def _cause(self, status: int | None, during: str, said: str) -> tuple[FailureKind, str]:
        if status is None:
            return "time", (
                f"it gave no answer within {self._timeout_seconds:g} s{during}. If it is slow and does not "
                "hang, list it under `slow` in the campaign, or raise `timeout_seconds`"
            )
        if status == -signal.SIGKILL:
            return "memory", f"it was killed{during}, as when memory runs out. Use smaller counts"
        if -status in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            raise processes.HostError("its work was ended from outside. The next run resumes it")
        if status < 0:
            return "fault", f"it crashed with {signal.Signals(-status).name}{during}. {said}".strip()
        return _KINDS.get(status, "fault"), said or f"it ended with status {status}{during}"
