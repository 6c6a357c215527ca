"""Taking one host through a run: prove, prepare, then the rounds that the run still lacks."""

import contextlib
import hashlib
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from pqsigbench.agent import machine
from pqsigbench.agent.locks import ROUND_LOCK, locked
from pqsigbench.agent.messages import HarnessJob, HarnessReply, HostFacts
from pqsigbench.agent.service import Service
from pqsigbench.building.blueprint import HARNESS
from pqsigbench.building.builder import Built, NotBuilt
from pqsigbench.config.tool_ranges import lack_of
from pqsigbench.hosts.connection import HostFailedError
from pqsigbench.hosts.inventory import Host
from pqsigbench.measuring.coverage import Coverage
from pqsigbench.measuring.experiment import Experiment
from pqsigbench.measuring.failed_cells import FailedCells, Stage
from pqsigbench.measuring.manifest import first_draft, withdrawing_earlier_cells
from pqsigbench.measuring.network_run import Site
from pqsigbench.measuring.networks import Networks
from pqsigbench.measuring.schedule import Turn, in_steps, schedule
from pqsigbench.measuring.side_by_side import at_once, side_by_side
from pqsigbench.measuring.staging import Draft, Staging
from pqsigbench.paths import Results
from pqsigbench.raw.networks import NETWORK, NODE
from pqsigbench.raw.schema import FORMAT_VERSION, Cell, HostCheck, Manifest, Proof, Result, Round, Stretch
from pqsigbench.workloads.network import BODY_BYTES


@dataclass
class HostRun:
    experiment: Experiment
    host: Host
    agent: Service
    described: HostFacts
    cores: list[int]
    builds: Mapping[str, Built | NotBuilt]
    coverage: Coverage
    results: Results
    tell: Callable[[str], None]
    on_progress: Callable[[str, int, int], None]
    """Called with the phase, the steps done and the steps in all."""
    on_failure: Callable[[Cell, HarnessReply], None]
    networks: Networks

    def run(self) -> Manifest:
        """Returns the manifest of the finished run, whose rounds are staged."""
        campaign = self.experiment.campaign
        self._built = {name: each for name, each in self.builds.items() if isinstance(each, Built)}
        self.agent.take_machine(
            self._built[HARNESS].path, campaign.timeout_seconds, alone=campaign.measurement
        )
        self._manifest = self._begin()
        self._staging = Staging(self.results, self._manifest)
        self._failed = FailedCells(self._manifest.cells, self._manifest.failures)
        self._seconds = defaultdict(float, self._manifest.cell_seconds)
        self._rule_out()
        self._prove()
        self._prepare()
        self._run_rounds()
        return withdrawing_earlier_cells(self._manifest, self.coverage)

    def _begin(self) -> Manifest:
        harness = self.agent.steady(self.cores, self.host.tune)
        if "failed" in harness:
            raise HostFailedError(f"the harness does not run there: {harness['reason']}")
        if self.coverage.draft:
            self.tell("resumes its interrupted run")
            return self.coverage.draft.manifest
        if self.coverage.waiting:
            self.tell(
                "starts again. Its interrupted run had another machine, code or plan, and waits for that"
            )
        return first_draft(
            self.experiment, self.host, self.coverage, self.described, harness["result"], self._built
        )

    def _rule_out(self) -> None:
        kept = self.coverage.kept
        failed = ((cell, kept[cell.id].failure) for cell in self.coverage.planned if cell.id in kept)
        withdrawn = {cell.subject: failure for cell, failure in failed if failure and failure.kind == "fault"}
        for cell in self._manifest.cells:
            needed = (
                self.builds[name] for name in (cell.implementation, self._signer(cell), cell.library) if name
            )
            if missing := next((each for each in needed if isinstance(each, NotBuilt)), None):
                stage: Stage = "unsupported" if missing.unsupported else "build"
                self._failed.add(
                    cell, stage, "unsupported" if missing.cause == "host" else "build", missing.reason
                )
            elif fault := withdrawn.get(cell.subject):
                self._failed.add(cell, fault.stage, "fault", fault.reason)
            elif lack := self._lack_for(cell):
                self._failed.add(cell, "unsupported", "tool", lack)
            elif cell.threads > len(self.cores):
                reason = f"it needs {cell.threads} cores, and the host has {len(self.cores)}"
                self._failed.add(cell, "unsupported", "unsupported", reason)

    def _lack_for(self, cell: Cell) -> str:
        if cell.workload == NETWORK and not cell.hosts:
            return self.agent.lack_of_namespaces()
        return lack_of("hyperfine", self.described["tools"]) if cell.workload == "cold" else ""

    def _prove(self) -> None:
        provable = (
            cell
            for cell in self._manifest.cells
            if {cell.implementation, self._signer(cell)} <= self._built.keys()
        )
        subjects = {cell.subject: cell for cell in provable}
        proofs = []
        for done, cell in enumerate(subjects.values()):
            self.on_progress("proving", done, len(subjects))
            job = self._job(Turn(cell, 0, 0), 0)
            keys = (key for key in ("module", "algorithm", "signer_module", "signer_algorithm") if key in job)
            reply = self.agent.ask_harness(
                ["prove", *(f"--{key.replace('_', '-')}={job.get(key)}" for key in keys)]
            )
            self._note(cell, "proof", reply)
            if "result" in reply:
                proofs.append(
                    Proof(scheme=cell.scheme, implementation=cell.implementation, **reply["result"])
                )
        self._save(proofs=proofs)

    def _prepare(self) -> None:
        cells = self._manifest.cells
        started: dict[str, float] = {}

        def start(cell: Cell) -> None:
            self.on_progress("preparing", len(started), len(cells))
            started[cell.id] = time.monotonic()
            self.agent.start_preparing(cell.id, self._job(Turn(cell, 0, cell.samples), 0))

        most = at_once(len(self.cores), self._manifest.machine.memory_bytes)
        for cell, reply in side_by_side(cells, self._failed, most, start, self.agent.next_prepared):
            self._note(cell, "corpus", reply)
            self._seconds[cell.id] += time.monotonic() - started[cell.id]
        self._save()

    def _run_rounds(self) -> None:
        total, earlier = self._manifest.rounds, self._manifest.sittings
        rounds = schedule(self._manifest.cells, total, self._manifest.seed)
        missing = self._staging.missing_rounds()
        ready = self.agent.begin_rounds(self.cores, self._staging.last_ended_ns())
        stretch = Stretch(first_round=min(missing, default=total), cores=self.cores, after=None, **ready)
        self._save(sittings=[*earlier, stretch])
        self._steps = sum(len(in_steps(each)) for each in rounds)
        # A second pass redoes a round whose file was damaged meanwhile.
        while missing:
            self._steps_done = self._steps - sum(len(in_steps(rounds[number])) for number in missing)
            for number in missing:
                self._run_round(number, rounds[number])
            missing = self._staging.missing_rounds()
        after = HostCheck(**self.agent.end_rounds(self.cores, self._corpus()))
        self._save(sittings=[*earlier, stretch.model_copy(update={"after": after})], ended=datetime.now(UTC))
        self.on_progress("measuring", self._steps, self._steps)

    def _run_round(self, number: int, turns: list[Turn]) -> None:
        results = self._staging.begun_results(number)
        done, steps = {each.cell for each in results}, in_steps(turns)
        for step in steps:
            self.on_progress("measuring", self._steps_done, self._steps)
            self._steps_done += 1
            to_do = [turn for turn in step if turn.cell not in self._failed and turn.cell.id not in done]
            with self._with_the_controller_idle():
                replies = self._take(number, to_do)
            # The controller may itself be in a round.
            with locked(ROUND_LOCK, exclusive=False):
                results += self._results_of(to_do, replies())
                save = self._staging.save_round if step is steps[-1] else self._staging.save_begun_round
                save(Round(format=FORMAT_VERSION, round=number, results=results))

    def _take(self, number: int, turns: list[Turn]) -> Callable[[], list[HarnessReply]]:
        """Returns how to get their replies."""
        jobs = [self._job(turn, number) for turn in turns]
        if not turns or (cell := turns[0].cell).workload != NETWORK:
            self.agent.run_round(jobs)
            return self.agent.last_round
        proof = next(
            each for each in self._manifest.proofs if f"{each.scheme}/{each.implementation}" == cell.subject
        )
        own = Site(self.host.name, self.agent, self._built[NODE].path, jobs[0])
        reply = self.networks.measure(
            cell, own, proof.public_key_bytes + proof.max_signature_bytes + BODY_BYTES
        )
        return lambda: [reply]

    def _results_of(self, turns: list[Turn], replies: list[HarnessReply]) -> list[Result]:
        results = []
        for turn, reply in zip(turns, replies, strict=True):
            self._note(turn.cell, "measure", reply)
            if "result" in reply:
                results.append(Result(cell=turn.cell.id, **reply["result"]))
                self._seconds[turn.cell.id] += (results[-1].ended_ns - results[-1].started_ns) / 1e9
        # Save failures before the round, so that a kill in between leaves no failed cell looking valid.
        if len(results) < len(turns):
            self._save()
        return results

    def _note(self, cell: Cell, stage: Stage, reply: HarnessReply) -> None:
        if reply.get("failed") not in (None, "unsupported"):
            self.on_failure(cell, reply)
        self._failed.note(cell, stage, reply)

    def _with_the_controller_idle(self) -> contextlib.AbstractContextManager[None]:
        if not self._manifest.measurement or machine.boot_id() not in self.networks.boot_ids:
            return contextlib.nullcontext()
        waiting = "waiting while its machine provisions, fetches or seals for another host"
        return locked(ROUND_LOCK, on_wait=lambda: self.tell(waiting))

    def _job(self, turn: Turn, number: int) -> HarnessJob:
        cell, signer = turn.cell, self._signer(turn.cell)
        algorithms = self.experiment.catalogue.schemes[cell.scheme].algorithms
        job = HarnessJob(
            format=FORMAT_VERSION,
            module=self._built[cell.implementation].path,
            algorithm=algorithms[cell.implementation],
            corpus=f"{self._corpus()}/{cell.scheme}",
            seed=self._manifest.seed,
            round=number,
            first_sample=turn.first_sample,
            samples=turn.samples,
            warmup=cell.warmup,
            cores=self.cores,
            workload=cell.workload,
            parameters=cell.parameters,
        )
        if signer != cell.implementation:
            job["signer_module"], job["signer_algorithm"] = self._built[signer].path, algorithms[signer]
        if cell.library in self._built and cell.workload != NETWORK:
            job["interpreter"] = self._built[cell.library].path
        return job

    def _signer(self, cell: Cell) -> str:
        return self.experiment.signer(cell, self.coverage.runnable)

    def _corpus(self) -> str:
        """Of this run alone, since stateful keys advance in it."""
        return hashlib.sha256(f"{self.host.name}/{self._manifest.started}".encode()).hexdigest()[:16]

    def _save(self, **changes: object) -> None:
        changes["cell_seconds"] = {cell: round(seconds, 3) for cell, seconds in self._seconds.items()}
        self._manifest = self._manifest.model_copy(update={**changes, "failures": self._failed.failures})
        self._staging.save_draft(Draft(manifest=self._manifest, node=self.described["node"]))
