"""One run of Snakemake, from its start to its end. Nothing is written or locked before `start`."""

import contextlib
import functools
import logging
import os
import sys
import time
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from snakemake.common import NOTHING_TO_BE_DONE_MSG

from pqsigbench.agent.locks import ROUND_LOCK, locked
from pqsigbench.atomic import write_atomically
from pqsigbench.config.catalogue import newer_catalogue_hint
from pqsigbench.errors import UserError
from pqsigbench.paths import Results
from pqsigbench.pipeline import notes, slurm
from pqsigbench.pipeline.endings import Endings
from pqsigbench.pipeline.failures import failures_of_the_plan
from pqsigbench.pipeline.graph import Graph
from pqsigbench.pipeline.host_jobs import HostJobs, Receipt
from pqsigbench.pipeline.job_log import JobLog
from pqsigbench.pipeline.report_step import ReportStep, StepFailedError
from pqsigbench.pipeline.sharing import prepare_for_git
from pqsigbench.pipeline.study_plan import HostPlan


class Invocation:
    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self._held = contextlib.ExitStack()
        self.endings = Endings()
        if workflow.is_main_process:
            self.endings.catch_interruptions()
        self.graph = Graph(workflow, self.endings)
        self._results = self.graph.results
        self._written: set[str] = set()
        self._failed_jobs: list[slurm.FailedJob] = []
        self._summarised = False

    def listen(self, logger: logging.Logger, failures_in_the_report: Callable[[Results], list[str]]) -> None:
        """Snakemake calls no hook if it has nothing to do, and tells none why a job failed."""
        # Its logger outlives a workflow.
        alive = weakref.ref(self)

        def hear(record: logging.LogRecord) -> bool:
            if (invocation := alive()) and invocation._workflow.scheduler:
                if record.msg == NOTHING_TO_BE_DONE_MSG:
                    invocation._start_without_jobs()
                    invocation.end(failures_in_the_report)
                elif job := slurm.FailedJob.logged_in(record):
                    invocation._failed_jobs.append(job)
            return True

        if self._workflow.is_main_process:
            logger.addFilter(hear)

    def start(self, logger: logging.Logger) -> None:
        self.endings.catch_interruptions(cluster_jobs=not self._workflow.local_exec)
        if not self._workflow.output_settings.verbose:
            self.endings.quieten(logger)
        with self.endings.outside_a_job():
            self._take_the_study()
            self._undo_dates_in_the_future()
            dag = self._workflow.dag
            self._written = {str(file) for job in dag.needrun_jobs() for file in job.output}
            if not self._written and self._workflow.scheduler:
                # Only the summary runs, and the limiter's timer would hold the process for a second after it.
                self._workflow.scheduler.job_rate_limiter = None
            # The jobs are chosen. Snakemake would start none after one that `--until` names, as a build is.
            dag.untilrules.clear()
            dag.untilfiles.clear()
            if self._on_slurm():
                slurm.forget_inherited_options()

    def fetch(self, wildcards: Any, output: Sequence[str], log: Sequence[str]) -> None:
        with self.endings.in_a_job():
            receipt = self._jobs.fetch(wildcards.source, self._log(log, wildcards.source))
            write_atomically(Path(output[0]), receipt.model_dump_json())

    def host_job(
        self, stage: str, wildcards: Any, inputs: Sequence[str], output: Sequence[str], log: Sequence[str]
    ) -> None:
        """`stage` is a method of HostJobs, which takes the rule's wildcards."""
        with self.endings.in_a_job():
            if stage == "measure" and not self._workflow.is_main_process:
                slurm.take_the_whole_node()
            receipt, job_log = Receipt.joining(inputs), self._log(log, wildcards.host)
            job = functools.partial(getattr(self._jobs, stage), *wildcards, job_log)
            self._jobs.run(stage, wildcards.host, job, receipt, job_log)
            write_atomically(Path(output[0]), receipt.model_dump_json())

    def report_step(self, step: ReportStep) -> None:
        with self.endings.in_a_job():
            self.endings.terminal.stop()
            waiting = "The report is waiting for a round of another measurement on this machine to end."
            with locked(ROUND_LOCK, exclusive=False, on_wait=lambda: self.endings.terminal.say(waiting)):
                step.run()

    def summary(self, print_summary: Callable[[Results], int]) -> None:
        """`print_summary` returns 1 if the report names a failure."""
        with self.endings.in_a_job():
            if hint := newer_catalogue_hint(self.graph.configs):
                self.endings.terminal.say(hint)
            status, self._summarised = print_summary(self._absolute_results), True
            write_atomically(Path(self.graph.log("summary")), f"Exit status {status}\n")
            if status:
                raise StepFailedError

    def end(self, failures_in_the_report: Callable[[Results], list[str]]) -> None:
        """Every job has succeeded, as a host's failure is a note. Only the summary fails for a note."""
        if self._summarised or self._workflow.dryrun or self._workflow.touch:
            return
        with self.endings.outside_a_job():
            if "tables" in self._rules:
                failures = failures_in_the_report(self._absolute_results)
            else:
                failures = list(failures_of_the_plan(self.graph, self._written))
        if failures:
            self.endings.exit("\n".join(failures), 1)

    def end_after_failure(self, print_summary: Callable[[Results], int]) -> None:
        """A Slurm job that was cancelled or refused is a failed job, so Snakemake has made no report."""
        self.endings.end_if_interrupted()
        with contextlib.suppress(StepFailedError), self.endings.outside_a_job():
            explained = self.endings.explained
            if self._note_lost_jobs() and not explained:
                for step in self.graph.report_steps:
                    if step.name in self._rules:
                        self.report_step(step)
                if "all" in self._rules:
                    self.summary(print_summary)
        sys.exit(1)

    @property
    def _rules(self) -> set[str]:
        """Those that the targets need, whether or not they have to run."""
        return {job.rule.name for job in self._workflow.dag.jobs}

    @property
    def _absolute_results(self) -> Results:
        return Results(self._results.root.absolute(), self._results.campaign)

    @functools.cached_property
    def _jobs(self) -> HostJobs:
        return HostJobs(self.graph.options, self.graph.configs, self.graph.plan)

    def _start_without_jobs(self) -> None:
        """Other stored runs may answer a host now, as after going back to earlier settings."""
        if not self._workflow.dryrun:
            with self.endings.outside_a_job():
                self._take_the_study()

    def _take_the_study(self) -> None:
        # Unlike Snakemake's own lock, this one ends with the process, however that ends.
        self._held.enter_context(locked(self._results.work.parent / ".lock", on_wait=self._turn_away))
        prepare_for_git(self._results.root)
        if self.graph.is_planned:
            self._begin_the_plan()
        else:
            notes.write_answers(self._results, self.graph.redescribed)

    def _turn_away(self) -> None:
        raise UserError(f"Another run is working in {self._results.root}. Wait for it to end.")

    def _undo_dates_in_the_future(self) -> None:
        """Snakemake fails a job whose input is newer than its output, even an ancient one."""
        for file in self.graph.inputs:
            with contextlib.suppress(OSError):
                if file.stat().st_mtime > time.time():
                    os.utime(file)

    def _begin_the_plan(self) -> None:
        plan, on_slurm = self.graph.plan, self._on_slurm()
        if on_slurm and self._workflow.local_exec:
            raise UserError(
                f"The host '{on_slurm[0].host.name}' is a kind of Slurm node. Where sbatch is, use "
                "`pqsigbench run`, or give Snakemake `--executor slurm --jobs 64`. `hosts=` leaves it out."
            )
        notes.bring_up_to_date(self._results, plan)
        # A job on a cluster node reads the Snakefile again, and finds the plan here.
        write_atomically(self.graph.plan_file, plan.model_dump_json())
        if plan.pending:
            self.endings.terminal.say(plan.preview)
        for line in plan.unchecked:
            self.endings.terminal.say(line)
        for each in on_slurm:
            Path(self.graph.receipt_of(each, "measure")).unlink(missing_ok=True)
            logs = self._results.work / "logs" / each.host.name
            self.endings.terminal.say(f"{each.host.name}: waiting for its Slurm jobs. See squeue, and {logs}")

    def _on_slurm(self) -> list[HostPlan]:
        pending = self.graph.plan.pending if self.graph.is_planned else []
        return [each for each in pending if each.host.slurm is not None]

    def _note_lost_jobs(self) -> bool:
        """Whether there were any. Slurm's words may name accounts and nodes, so the report has none."""
        lost = False
        for host in (each.host.name for each in self._on_slurm()):
            folder = Path(self.graph.receipt(host, "measure", on_slurm=True)).parent
            if jobs := [job for job in self._failed_jobs if job.output.is_relative_to(folder)]:
                lost = self.endings.explained = True
                log = Path(self.graph.log(host, "slurm"))
                write_atomically(log, "\n".join(job.whole_account() for job in jobs))
                cause, words = jobs[0].explained()
                self.endings.terminal.say(f"{host}: {cause} {words}")
                notes.note_failure(self._results, host, "slurm", f"{cause} See {log}.")
        return lost

    def _log(self, files: Sequence[str], subject: str) -> JobLog:
        write_atomically(Path(files[0]), "")
        return JobLog(Path(files[0]), subject, self.endings.terminal)
