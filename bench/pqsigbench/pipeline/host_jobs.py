"""The jobs `provision`, `fetch`, `build` and `measure`.

A host's failure is a note and never a failed job, since one failed job would mean no report.
"""

import contextlib
import functools
import time
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path

from pydantic import BaseModel

from pqsigbench import sources
from pqsigbench.agent.locks import ROUND_LOCK, locked
from pqsigbench.agent.messages import HarnessReply
from pqsigbench.building.blueprint import HARNESS, blueprint
from pqsigbench.building.builder import Builder, Built, NotBuilt
from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.errors import UserError, explain
from pqsigbench.hosts.connection import HostFailedError
from pqsigbench.hosts.inventory import Host
from pqsigbench.hosts.provision import provision_host
from pqsigbench.measuring.coverage import Coverage
from pqsigbench.measuring.experiment import Experiment
from pqsigbench.measuring.host_run import HostRun
from pqsigbench.measuring.networks import Networks
from pqsigbench.measuring.peers import Peer
from pqsigbench.measuring.staging import Staging, drafts_of
from pqsigbench.measuring.survey import Asked, survey_of
from pqsigbench.pipeline.job_log import JobLog
from pqsigbench.pipeline.machines import Machines
from pqsigbench.pipeline.notes import forget_failure, note_answer, note_failure
from pqsigbench.pipeline.options import Options
from pqsigbench.pipeline.study_plan import StudyPlan, runs_of
from pqsigbench.raw.networks import NODE
from pqsigbench.raw.schema import Cell
from pqsigbench.raw.store import Run, find_runs

_WORTH_MENTIONING_SECONDS = 3


class Receipt(BaseModel):
    """A job's output: what has gone wrong so far. Raw runs are no output, because Snakemake deletes those."""

    host_failed: bool = False
    not_built: dict[str, NotBuilt] = {}

    @classmethod
    def joining(cls, files: Sequence[str]) -> "Receipt":
        earlier = [cls.model_validate_json(Path(file).read_bytes()) for file in files]
        not_built = {name: why for each in earlier for name, why in each.not_built.items()}
        return cls(host_failed=any(each.host_failed for each in earlier), not_built=not_built)


class HostJobs:
    def __init__(self, options: Options, configs: Path, plan: StudyPlan) -> None:
        self._options, self._plan, self._results = options, plan, options.folders
        self._catalogue = load_catalogue(configs)
        self._machines = Machines(options, plan, self._catalogue)

    def run(
        self, stage: str, host: str, job: Callable[[Receipt], None], receipt: Receipt, log: JobLog
    ) -> None:
        """Runs one of the methods below for a host that has not failed."""
        if receipt.host_failed:
            log.write("The host has failed in an earlier job.")
            return
        try:
            job(receipt)
            return
        except HostFailedError as error:
            reason = str(error)
        except (UserError, OSError) as error:
            reason = explain(error)
        except Exception:
            log.write(traceback.format_exc())
            reason = f"an error in pqsigbench ended its work. Please report it, with {log.path}"
        log.say(f"failed to {stage}: {reason}")
        receipt.host_failed = True
        note_failure(self._results, host, stage, reason)

    def fetch(self, source: str, log: JobLog) -> Receipt:
        try:
            with _between_rounds(log):
                log.write(sources.fetch(self._catalogue.sources[source]).record.model_dump_json())
        except UserError as error:
            log.say(f"cannot be fetched: {error}")
            users = [
                blueprint(self._catalogue, name)
                for name, used in self._plan.source_of.items()
                if used == source
            ]
            return Receipt(not_built={each.name: NotBuilt.of(each, "source", str(error)) for each in users})
        return Receipt()

    def provision(self, name: str, log: JobLog, _: Receipt) -> None:
        log.say("provisioning")
        host, options = self._plan.hosts[name].host, self._options
        with _between_rounds(log):
            if reason := provision_host(
                options.inventory,
                host,
                log.path,
                options.host_timeout_seconds,
                log.say,
                networks=NODE in self._plan.hosts[name].builds,
            ):
                raise HostFailedError(reason)

    def build(self, name: str, target: str, log: JobLog, receipt: Receipt) -> None:
        with self._machines.builder(name, log) as builder, self._machines.turn(builder, log, alone=False):
            for finding in builder.tool_findings if target == HARNESS else ():
                if not finding.blocks:
                    log.say(finding.message)
            self._build(builder, target, log, receipt)

    def measure(self, name: str, log: JobLog, receipt: Receipt) -> None:
        """Plans again with what the host has built, and measures the cells that it then lacks."""
        planned, campaign = self._plan.hosts[name], self._plan.campaign
        if not planned.has_cells:
            forget_failure(self._results, name)
            return
        experiment = Experiment(self._results.campaign, campaign, self._catalogue, self._options.schemes)
        with _between_rounds(log):
            runs = runs_of(name, find_runs(self._results.raw).runs, self._results)
        drafts = drafts_of(self._results, name)
        coverage = self._next_run(experiment, planned.host, runs, log, receipt, repeat=planned.repeat)
        # A resumed run holds only the cells that it began with.
        for _ in drafts:
            if coverage.lacking:
                coverage = self._next_run(experiment, planned.host, runs, log, receipt, repeat=False)
        note_answer(self._results, name, coverage.answer)

    def _next_run(
        self,
        experiment: Experiment,
        host: Host,
        runs: list[Run],
        log: JobLog,
        receipt: Receipt,
        *,
        repeat: bool,
    ) -> Coverage:
        """Adds it to `runs`, if the host needs one. Returns what they then cover."""
        campaign, drafts = experiment.campaign, drafts_of(self._results, host.name)
        planned = self._plan.hosts[host.name]
        plans = [*map(experiment.blueprint, experiment.implementations(experiment.widest(runs)))]
        with self._machines.taken(planned, plans, log, alone=campaign.measurement) as (builder, peers):
            found = builder.find(plans)
            nodes = planned.nodes | {
                name: each.survey for name, each in peers.items() if isinstance(each, Peer)
            }
            builds: dict[str, Built | NotBuilt] = {}
            # The build jobs have made these. Asking again checks each binary, and serves another node.
            while True:
                survey = survey_of(host, builder, found | builds).model_copy(update={"nodes": nodes})
                asked = Asked(survey, builder.described["node"])
                coverage = Coverage(experiment, host, runs, asked, repeat=repeat, drafts=drafts)
                if not (targets := [each for each in coverage.builds if each not in builds]):
                    break
                builds |= {target: self._build(builder, target, log, receipt) for target in targets}
            if not coverage.lacking:
                log.say("nothing new to measure")
                return coverage
            log.write(f"Measuring {len(coverage.to_measure)} cells on {builder.described['node']}.")
            manifest = HostRun(
                experiment,
                host,
                builder.agent,
                builder.described,
                builder.agent.choose_cores(host.cores),
                {name: builds[name] for name in coverage.builds_for(coverage.to_measure)},
                coverage,
                self._results,
                log.say,
                log.progress,
                functools.partial(_tell_of_failure, log),
                Networks(campaign, host, builder.described["boot_id"], peers, log.say, log.write),
            ).run()
        with _between_rounds(log):
            runs.append(
                Staging(self._results, manifest).seal(manifest, compress=campaign.compression == "xz")
            )
        log.say(f"sealed {runs[-1].folder}")
        return Coverage(experiment, host, runs, asked, just_ran=True)

    def _build(self, builder: Builder, target: str, log: JobLog, receipt: Receipt) -> Built | NotBuilt:
        # A source that was not fetched is no failure where the host could not have built it.
        if target in receipt.not_built:
            obstacle = builder.obstacle(blueprint(self._catalogue, target))
            if obstacle and obstacle.unsupported:
                receipt.not_built[target] = obstacle
            return receipt.not_built[target]
        started = time.monotonic()
        outcome = builder.build(target)
        if isinstance(outcome, Built):
            seconds = time.monotonic() - started
            (log.say if seconds > _WORTH_MENTIONING_SECONDS else log.write)(
                f"built {target} in {seconds:.0f} s"
            )
            return outcome
        log.write(outcome.log or outcome.reason)
        if target == HARNESS:
            raise HostFailedError(f"the harness does not build: {outcome.reason}")
        if not outcome.unsupported:
            log.say(f"{target} does not build. The whole log is {log.path}\n{outcome.reason}")
        receipt.not_built[target] = outcome.model_copy(update={"log": ""})
        return outcome


def _tell_of_failure(log: JobLog, cell: Cell, reply: HarnessReply) -> None:
    log.write(reply.get("log", ""))
    log.say(f"{cell.scheme} ({cell.implementation}) failed. The whole log is {log.path}\n{reply['reason']}")


def _between_rounds(log: JobLog) -> contextlib.AbstractContextManager[None]:
    """The controller may itself be a host, and its own work must not disturb a round there."""
    return locked(
        ROUND_LOCK, exclusive=False, on_wait=lambda: log.say("waiting for a round on this machine to end")
    )
