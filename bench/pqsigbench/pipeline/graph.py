"""What the rules ask: which jobs there are, what each waits for, and which must run again.

Snakemake decides that by file times, and by records that a moved folder loses. So this module forces the jobs
whose content is out of date, as `--forcerun` does, and marks every input that will not change as `ancient`.
"""

import functools
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from snakemake.io import ancient

from pqsigbench.paths import configs_dir
from pqsigbench.pipeline import notes, slurm
from pqsigbench.pipeline.endings import Endings
from pqsigbench.pipeline.options import Options
from pqsigbench.pipeline.report_step import ReportStep
from pqsigbench.pipeline.study_plan import HostPlan, StudyPlan
from pqsigbench.raw.schema import Answer

ON_SLURM = "_on_slurm"
"""Snakemake runs a rule either here or on the cluster, so each rule of a host has a twin with this ending."""


class Graph:
    def __init__(self, workflow: Any, endings: Endings) -> None:
        self._workflow, self._endings = workflow, endings
        with endings.outside_a_job():
            self.options = Options.from_config(workflow.config, workflow.config_settings.config_args or ())
            self.results, self.configs = self.options.folders, configs_dir()
        self.plan_file = self.results.work / "plan.json"
        self.report_steps: list[ReportStep] = []
        self.inputs: set[Path] = set()
        """Of all jobs that have been asked about."""

    @functools.cached_property
    def plan(self) -> StudyPlan:
        """Made when first asked for, so that `report` needs no inventory and contacts no host."""
        with self._endings.outside_a_job():
            if not self._workflow.is_main_process:
                return StudyPlan.model_validate_json(self.plan_file.read_bytes())
            plan = StudyPlan.make(self.options, self.configs, self._user_forces)
        if self._workflow.output_settings.dryrun:
            self._endings.terminal.say(plan.preview)
        return plan

    @functools.cached_property
    def redescribed(self) -> dict[str, Answer]:
        return notes.redescribed(self.options, self.configs)

    @property
    def is_planned(self) -> bool:
        return "plan" in vars(self)

    def receipt(self, host: str, name: str, *, on_slurm: bool = False) -> str:
        return str(self.results.work / ("nodes" if on_slurm else "hosts") / host / f"{name}.json")

    def fetch_receipt(self, source: str) -> str:
        return str(self.results.work / "sources" / f"{source}.json")

    def log(self, *names: str) -> str:
        return f"{self.results.work.joinpath('logs', *names)}.log"

    def receipt_of(self, planned: HostPlan, name: str) -> str:
        return self.receipt(planned.host.name, name, on_slurm=planned.host.slurm is not None)

    def receipts_of(self, planned: HostPlan) -> list[str]:
        names = ["provision", *(f"build/{name}" for name in planned.builds), "measure"]
        sources = filter(None, map(self.plan.source_of.get, planned.builds))
        return [*map(self.fetch_receipt, sources), *(self.receipt_of(planned, name) for name in names)]

    def build_inputs(self, wildcards: Any) -> list[str]:
        planned, source = self.plan.hosts[wildcards.host], self.plan.source_of.get(wildcards.name)
        inputs = [self.receipt_of(planned, "provision"), *([self.fetch_receipt(source)] if source else [])]
        # A host makes one build after another, as it may lack the memory for two. On the controller they wait
        # for the harness alone, and then share its processors. Slurm has its own queue.
        if wildcards.name in planned.builds[1:] and planned.host.slurm is None:
            earlier = planned.builds[
                0 if self.builds_here(wildcards) else planned.builds.index(wildcards.name) - 1
            ]
            inputs.append(self.receipt_of(planned, f"build/{earlier}"))
        # Another host may be fetching the same source again, which is no reason to build for this one.
        return self._marked(inputs if planned.pending else sorted(set(inputs) - self._outdated))

    def measure_inputs(self, wildcards: Any) -> list[str]:
        planned = self.plan.hosts[wildcards.host]
        if planned.pending:
            return self._marked(self.receipt_of(planned, f"build/{name}") for name in planned.builds)
        return self._marked(sorted(Path(self.receipt_of(planned, "build/*")).parent.glob("*.json")))

    def peer_inputs(self, wildcards: Any) -> list[str]:
        """The builds of the other hosts of its networks. Their failure costs it only those networks."""
        peers = [self.plan.hosts[name] for name in self.plan.hosts[wildcards.host].peers]
        return self._marked(self.receipt_of(each, f"build/{name}") for each in peers for name in each.builds)

    def report_inputs(self, step: ReportStep) -> Callable[[Any], list[str]]:
        def inputs(_wildcards: Any) -> list[str]:
            hosts = () if step.after else self._hosts_in_the_graph
            return self._marked([*(self.receipt_of(each, "measure") for each in hosts), *step.inputs])

        return inputs

    def builds_here(self, wildcards: Any) -> bool:
        host = self.plan.hosts[wildcards.host].host
        # With a command prefix, such as srun, the build may wait in a queue and run on another machine.
        return host.cross_compile or (host.local and not host.command_prefix)

    def slurm_resources(self, *, exclusive: bool) -> dict[str, Callable[[Any], object]]:
        def of(name: str) -> Callable[[Any], object]:
            return lambda wildcards: slurm.resources(
                self.plan.hosts[wildcards.host].host.slurm or {}, exclusive=exclusive
            )[name]

        return {name: of(name) for name in slurm.resources({}, exclusive=exclusive)}

    @property
    def _hosts_in_the_graph(self) -> list[HostPlan]:
        """`report` and the report's files are made from the stored runs alone."""
        targets = set(self._workflow.dag_settings.targets)
        measuring = not targets or "all" in targets or any(self._is_receipt(each) for each in targets)
        return list(self.plan.hosts.values()) if measuring else []

    @functools.cached_property
    def _outdated(self) -> set[str]:
        """The outputs of all jobs that must run. Snakemake is told as soon as any rule asks."""
        if not self._workflow.is_main_process:
            return set()
        hosts = self._hosts_in_the_graph
        files = {file for each in hosts if each.pending for file in self.receipts_of(each)}
        runs_change = bool(
            files or (notes.are_outdated(self.results, self.plan) if hosts else self.redescribed)
        )
        for step in self.report_steps:
            outputs = list(map(str, step.outputs))
            changing = runs_change or not files.isdisjoint(map(str, step.inputs))
            if changing or self._user_forced(step.name, *outputs) or not step.is_current():
                files.update(outputs)
        self._workflow.dag.forcefiles.update(files)
        # `--until measure` and `--omit-from build` mean the twins too.
        for named in (self._workflow.dag.untilrules, self._workflow.dag.omitrules):
            named.update([rule + ON_SLURM for rule in named])
        return files

    def _marked(self, files: Iterable[str | Path]) -> list[str]:
        """A host that has its results needs no job, so its receipts count only where they still exist."""
        outdated, names = self._outdated, map(str, files)
        wanted = [name for name in names if name in outdated or Path(name).exists()]
        self.inputs.update(map(Path, wanted))
        return [name if name in outdated else ancient(name) for name in wanted]

    def _is_receipt(self, target: str) -> bool:
        return Path(os.path.normpath(target)).is_relative_to(self.results.work)

    def _user_forces(self, rule: str, host: str) -> bool:
        """By the rule's name, which covers its twin, or by one of its files."""
        if rule == "fetch":
            return self._user_forced(rule, str(Path(self.fetch_receipt("")).parent))
        stems = (
            self.receipt(host, rule, on_slurm=on_slurm).removesuffix(".json") for on_slurm in (False, True)
        )
        return self._user_forced(
            rule, rule + ON_SLURM, *(name for stem in stems for name in (stem, f"{stem}.json"))
        )

    def _user_forced(self, *names: str) -> bool:
        asked = self._workflow.dag_settings
        named = [Path(os.path.normpath(each)) for each in asked.forcerun]
        return bool(asked.forceall) or any(each.is_relative_to(name) for each in named for name in names)
