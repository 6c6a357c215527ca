"""What the controller can ask of a host. Each public method is one request."""

from __future__ import annotations

import base64
import contextlib
import functools
import platform
import shutil
import time
import zlib
from collections.abc import Callable
from concurrent import futures
from pathlib import Path

from . import (
    build,
    cached,
    checks,
    fitness,
    libraries,
    machine,
    nodes,
    read_files,
    toolchain,
    topology,
    tuning,
)
from .harness import HarnessError, HarnessRunner, timed_environment
from .locks import MACHINE_LOCK, locked
from .messages import (
    BuildOrder,
    BuildReply,
    Circumstances,
    HarnessJob,
    HarnessReply,
    HostFacts,
    Json,
    Readiness,
    ToolSurvey,
)
from .processes import HostError
from .workspace import Workspace

_DESCRIBING_SECONDS = 60


class Service:
    def __init__(
        self, workspace: Workspace, cleanup: contextlib.ExitStack, tell: Callable[[str], None]
    ) -> None:
        self._workspace = workspace
        self._measuring = cleanup.enter_context(contextlib.ExitStack())
        self._tell = tell
        self._tuned: list[str] = []
        self._threads = futures.ThreadPoolExecutor()
        self._network = cleanup.enter_context(contextlib.ExitStack())
        self._preparing: dict[futures.Future[HarnessReply], str] = {}

    def describe(self) -> HostFacts:
        return HostFacts(
            machine=machine.describe(),
            boot_id=machine.boot_id(),
            node=platform.node(),
            tools=machine.tools(),
            memory_limits=machine.memory_limits(),
        )

    def store(self, tree: str, *, payload: bytes = b"") -> str | None:
        """Where the tree is, after unpacking `payload` there; None if the host lacks it."""
        folder = self._workspace.trees / tree
        if payload:
            self._workspace.unpack(folder, payload)
        return str(folder) if payload or cached.is_intact(folder) else None

    def build(self, order: BuildOrder) -> BuildReply:
        self._workspace.require_buildable()
        return build.build(self._workspace, order, self._tell)

    def find(self, order: BuildOrder) -> BuildReply:
        return build.find(self._workspace, order)

    def loaded_by(self, binary: str) -> str:
        return read_files.loaded_by(binary, timed_environment())

    def come_to_rest(self) -> None:
        """Waits for any other measurement, whose tuning would pass for the host's own settings."""
        with self._machine(alone=False):
            tuning.restore(self._tuning_state)

    def settings(self, cores: list[int], harness: str | None) -> Json:
        """What decides times, and can change while the hardware does not. The harness tries the counter."""
        found = checks.settings_of(cores)
        if harness:
            with self._workspace.scratch() as scratch, topology.pinned(cores[:1]):
                runner = HarnessRunner(self._workspace, harness, scratch, _DESCRIBING_SECONDS)
                described = _reply(lambda: runner.ask("describe")).get("result", {})
            found["cycle_counter"] = described.get("cycles_unavailable", "") is None
        return found

    def runtime_versions(self) -> dict[str, str]:
        return {"python": platform.python_version(), "glibc": libraries.glibc()}

    def compiler_versions(self, definitions: dict[str, str]) -> dict[str, str] | None:
        return toolchain.compiler_versions(definitions)

    def libraries(self) -> str:
        return base64.b64encode(zlib.compress(libraries.pack(), 1)).decode()

    def choose_cores(self, allowed: list[int] | None) -> list[int]:
        try:
            return topology.best_cores(allowed)
        except ValueError as error:
            raise HostError(str(error)) from None

    def survey_tools(
        self, catalogue: list[Json], purposes: list[str], may_become: bool, *, payload: bytes
    ) -> ToolSurvey:
        return fitness.survey_tools(payload, catalogue, purposes, may_become)

    def circumstances(self, cores: list[int], shared: list[str], builds: bool) -> Circumstances:
        if builds:
            self._workspace.require_buildable()
        return fitness.circumstances(self._workspace.root, cores, shared)

    def condition(self, cores: list[int]) -> Json:
        return checks.check(cores, None)

    def take_machine(
        self, harness: str, timeout_seconds: float, alone: bool, *, is_taken: bool = False
    ) -> None:
        """Waits until no build and no other measurement runs on this machine, if it must be `alone`.

        It `is_taken` if another node of the same network has done that.
        """
        if alone:
            checks.require_a_whole_cpu()
        if not is_taken:
            self._measuring.enter_context(self._machine(alone=alone))
        scratch = self._measuring.enter_context(self._workspace.scratch())
        self._harness = HarnessRunner(self._workspace, harness, scratch, timeout_seconds)

    def ask_harness(self, arguments: list[str]) -> HarnessReply:
        return _reply(lambda: self._harness.ask(*arguments))

    def start_preparing(self, cell: str, job: HarnessJob) -> None:
        work = self._threads.submit(_reply, lambda: self._harness.work("prepare", job))
        self._preparing[work] = cell

    def next_prepared(self) -> tuple[str, HarnessReply]:
        work = futures.wait(self._preparing, return_when=futures.FIRST_COMPLETED).done.pop()
        return self._preparing.pop(work), work.result()

    def steady(self, cores: list[int], tune: bool) -> HarnessReply:
        """Tunes the host if asked to. The harness then describes itself as it will run, on the first core."""
        tuning.restore(self._tuning_state)
        if tune:
            self._tuned = self._measuring.enter_context(
                tuning.tuned(cores, self._tuning_state, tell=self._tell)
            )
        with topology.pinned(cores[:1]):
            return self.ask_harness(["describe"])

    def begin_rounds(self, cores: list[int], not_before_ns: int) -> Readiness:
        """The host's clock is read once, since it may jump. `not_before_ns` is when earlier rounds ended."""
        self._epoch_ns = max(time.time_ns(), not_before_ns) - time.monotonic_ns()
        before = checks.check(cores, None)
        self._since = checks.snapshot()
        return Readiness(tuned=self._tuned, before=before)

    def run_round(self, jobs: list[HarnessJob]) -> None:
        self._round = [_reply(functools.partial(self._measure, job)) for job in jobs]

    def last_round(self) -> list[HarnessReply]:
        """The results wait to be asked for, so that no transfer overlaps a measurement at either end."""
        return self._round

    def end_rounds(self, cores: list[int], corpus: str) -> Json:
        after = checks.check(cores, self._since)
        self.leave_machine(corpus)
        return after

    def leave_machine(self, corpus: str) -> None:
        shutil.rmtree(self._workspace.corpora / corpus, ignore_errors=True)
        self._measuring.close()

    def clock_ns(self) -> int:
        return self._epoch_ns + time.monotonic_ns()

    def lack_of_namespaces(self) -> str:
        return nodes.lack_of_namespaces()

    def start_nodes(self, command: list[str], job: HarnessJob, first_order: Json) -> HarnessReply:
        """Signs their load first, unless the corpus has it. The result is the load's facts."""

        def start() -> Json:
            facts: Json = self._harness.work("prepare", job)["facts"]
            folder = self._network.enter_context(self._workspace.scratch())
            with topology.pinned(job["cores"]):
                self._nodes = nodes.Nodes(command, timed_environment(), folder)
            self._network.callback(self._nodes.close)
            files = {"module": job["module"], "load": facts.pop("load"), "folder": str(folder)}
            self._nodes.order({**first_order, **files, "algorithm": job["algorithm"]})
            return facts

        return _reply(start)

    def order_nodes(self, order: object) -> HarnessReply:
        return _reply(lambda: self._nodes.order(order))

    def news_of_nodes(self) -> HarnessReply:
        return _reply(lambda: {"news": self._nodes.news()})

    def end_nodes(self) -> None:
        self._network.close()

    @property
    def _tuning_state(self) -> Path:
        # By boot id, as the nodes of a cluster share this folder.
        return self._workspace.root / "tuning" / machine.boot_id()

    def _machine(self, *, alone: bool) -> contextlib.AbstractContextManager[None]:
        waiting = f"waiting for another build or measurement on its machine, which holds {MACHINE_LOCK}"
        return locked(MACHINE_LOCK, exclusive=alone, on_wait=lambda: self._tell(waiting))

    def _measure(self, job: HarnessJob) -> Json:
        started_ns = self.clock_ns()
        result = self._harness.measure(job)
        return {**result, "started_ns": started_ns, "ended_ns": self.clock_ns()}


def _reply(action: Callable[[], Json | None]) -> HarnessReply:
    try:
        return HarnessReply(result=action() or {})
    except HarnessError as error:
        return HarnessReply(failed=error.kind, reason=str(error), log=error.log)
