"""What one invocation has to do for each host. Making it asks the hosts, and writes nothing in the study."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from pqsigbench.building.blueprint import HARNESS
from pqsigbench.config.campaign import Campaign, find_campaign, load_campaign
from pqsigbench.config.catalogue import Catalogue, load_catalogue
from pqsigbench.errors import UserError
from pqsigbench.hosts.inventory import Host, choose, read_inventory, require_usable
from pqsigbench.measuring.coverage import Coverage
from pqsigbench.measuring.experiment import Experiment
from pqsigbench.measuring.peers import as_a_node, hosts_named
from pqsigbench.measuring.staging import drafts_of
from pqsigbench.measuring.survey import Asked, ask, remembered
from pqsigbench.paths import Results
from pqsigbench.pipeline.options import Options
from pqsigbench.pipeline.preview import describe_host, describe_study, describe_unchecked
from pqsigbench.raw.networks import NODE
from pqsigbench.raw.schema import Answer, Survey
from pqsigbench.raw.selection import host_of, read_answers
from pqsigbench.raw.store import Run, find_runs

_LOGINS_AT_ONCE = 16
Forced = Callable[[str, str], bool]
"""Whether the user asked to run a rule again for a host."""
_begun: dict[tuple[Options, Path], Future["_Planner"]] = {}


class HostPlan(BaseModel, frozen=True):
    host: Host
    repeat: bool
    builds: list[str]
    has_cells: bool = True
    """If not, it is at most a node of another host's network."""
    nodes: dict[str, Survey] = {}
    """As they told of themselves, for the hosts of its networks across the inventory."""
    peers: dict[str, list[str]] = {}
    """Those of them that its run may need, with what each must build."""

    @property
    def pending(self) -> bool:
        """Its jobs must run."""
        return bool(self.builds)


class StudyPlan(BaseModel, frozen=True):
    campaign: Campaign
    hosts: dict[str, HostPlan]
    left_out: list[str]
    """In the inventory, and not chosen."""
    new_answers: dict[str, Answer]
    """By host, where the stored one no longer holds."""
    source_of: dict[str, str | None]
    preview: str
    unchecked: list[str]
    """A line for each host that keeps its results without having been asked."""

    @classmethod
    def make(cls, options: Options, configs: Path, forced: Forced = lambda *_: False) -> Self:
        begun = _begun.pop((options, configs), None)
        planner = begun.result() if begun else _Planner(options, configs)
        hosts = {host.name: planner.plan(host, asked, forced) for host, asked in planner.asked}
        hosts = {name: _with_builds_as_a_peer(each, hosts.values()) for name, each in hosts.items()}
        listed = planner.listed
        left_out = [name for name in listed if name not in hosts]
        for name in planner.noted.keys() - hosts.keys():
            if isinstance(host := listed.get(name), Host):
                planner.review(host)
            elif host is None:
                planner.answers[name] = planner.noted[name].model_copy(update={"standing": "unlisted"})
        experiment = planner.experiment
        return cls(
            campaign=experiment.campaign,
            hosts=hosts,
            left_out=left_out,
            new_answers={
                name: new for name, new in planner.answers.items() if new != planner.noted.get(name)
            },
            source_of={name: each.source for name, each in experiment.catalogue.implementations.items()},
            preview="\n".join([describe_study(experiment), *planner.lines]),
            unchecked=planner.unchecked,
        )

    @property
    def pending(self) -> list[HostPlan]:
        return [each for each in self.hosts.values() if each.pending]


def _with_builds_as_a_peer(planned: HostPlan, all_hosts: Iterable[HostPlan]) -> HostPlan:
    more = [name for each in all_hosts for name in each.peers.get(planned.host.name, ())]
    return planned.model_copy(update={"builds": list(dict.fromkeys([*planned.builds, *more]))})


def begin_asking(options: Options, configs: Path) -> None:
    """For the next plan with these options. Ansible and the hosts then answer while Snakemake loads."""
    _begun[options, configs] = ThreadPoolExecutor(1).submit(_Planner, options, configs)


class _Planner:
    def __init__(self, options: Options, configs: Path) -> None:
        self._options, self._results = options, options.folders
        with ThreadPoolExecutor(_LOGINS_AT_ONCE) as meanwhile:
            # Ansible takes most of a second, in a process of its own.
            inventory = meanwhile.submit(read_inventory, options.inventory)
            catalogue, campaign = load_study(options, configs)
            self.experiment = Experiment(self._results.campaign, campaign, catalogue, options.schemes)
            self._stored = find_runs(self._results.raw).runs
            self.noted = {
                name: each for name, each in read_answers(self._results).items() if self._runs(name)
            }
            self.listed = inventory.result()
            chosen = require_usable(choose(self.listed, options.hosts))
            self._nodes = hosts_named(
                [name for each in campaign.networks for name in each.hosts or ()], self.listed
            )
            self.asked = list(zip(chosen, meanwhile.map(self._ask, chosen), strict=True))
        self.answers: dict[str, Answer] = {}
        self.lines: list[str] = []
        self.unchecked: list[str] = []

    def _runs(self, host: str) -> list[Run]:
        return runs_of(host, self._stored, self._results)

    def _ask(self, host: Host) -> Asked:
        """A host without results has all to do, whatever it would say. This machine costs no login."""
        runs, is_here = self._runs(host.name), host.local and not host.command_prefix
        if not (runs or is_here or host.name.lower() in self._nodes or drafts_of(self._results, host.name)):
            return Asked(Survey())
        names = self.experiment.implementations(self.experiment.widest(runs))
        return ask(self.experiment, host, names, self._last_survey(host), self._options.host_timeout_seconds)

    def plan(self, host: Host, asked: Asked, forced: Forced) -> HostPlan:
        repeat = self._options.repeat or forced("measure", host.name)
        drafts, asked = drafts_of(self._results, host.name), self._with_its_nodes(host, asked)
        coverage = Coverage(self.experiment, host, self._runs(host.name), asked, repeat=repeat, drafts=drafts)
        rebuild = any(forced(rule, host.name) for rule in ("provision", "fetch", "build"))
        builds = coverage.builds_for(coverage.planned) if rebuild else coverage.builds
        self._note(host, coverage, asked, is_final=not builds)
        self.lines.append(describe_host(self.experiment, host, coverage, asked))
        if asked.why_not and coverage.planned and not builds:
            self.unchecked.append(describe_unchecked(host, asked))
        return HostPlan(
            host=host,
            repeat=repeat,
            builds=list(dict.fromkeys([HARNESS, *builds])) if builds else [],
            has_cells=bool(coverage.planned),
            nodes=asked.survey.nodes,
            peers=self._peers(host, coverage),
        )

    def _with_its_nodes(self, host: Host, asked: Asked) -> Asked:
        """A peer that cannot be asked, or was not chosen, is taken to be as it was."""
        own = (each.hosts for each in self.experiment.campaign.networks if each.hosts)
        told = {each.name.lower(): said.survey for each, said in self.asked if not said.why_not}
        last, nodes = self._last_survey(host).nodes, {}
        for name in (name for names in own if names[0] == host.name.lower() for name in names):
            known = Survey() if name == host.name.lower() else told.get(name, last.get(name, Survey()))
            nodes[name] = as_a_node(self._nodes[name], known)
        return replace(asked, survey=asked.survey.model_copy(update={"nodes": nodes}))

    def _peers(self, host: Host, coverage: Coverage) -> dict[str, list[str]]:
        needs: dict[str, list[str]] = {}
        for cell in coverage.across_hosts:
            for peer in (self._nodes[name].name for name in cell.hosts[1:]):
                needs.setdefault(peer, []).extend([HARNESS, cell.implementation, NODE])
        if left_out := sorted(needs.keys() - {each.name for each, _ in self.asked}):
            raise UserError(
                f"A network of {host.name} also needs {', '.join(left_out)}. Choose all of its hosts."
            )
        return needs

    def review(self, host: Host) -> None:
        """Of a host that was not chosen, and so is not asked."""
        asked = Asked(remembered(self.experiment, host, self._last_survey(host)), why_not="it was not chosen")
        coverage = Coverage(self.experiment, host, self._runs(host.name), self._with_its_nodes(host, asked))
        self._note(host, coverage, asked, is_final=not (coverage.lacking or coverage.undecided))

    def _last_survey(self, host: Host) -> Survey:
        return self.noted[host.name].survey if host.name in self.noted else Survey()

    def _note(self, host: Host, coverage: Coverage, asked: Asked, *, is_final: bool) -> None:
        """Until its jobs have ended, a host keeps its last answer, marked if that is outdated."""
        if not coverage.planned:
            if noted := self.noted.get(host.name):
                self.answers[host.name] = noted.model_copy(update={"standing": "unlisted"})
        elif is_final:
            last = {"survey": self._last_survey(host)} if asked.why_not else {}
            self.answers[host.name] = coverage.answer.model_copy(update=last)
        elif noted := self.noted.get(host.name):
            standing = "current" if coverage.is_answered else "outdated"
            self.answers[host.name] = noted.model_copy(update={"standing": standing})


def load_study(options: Options, configs: Path) -> tuple[Catalogue, Campaign]:
    catalogue, file = load_catalogue(configs), find_campaign(options.campaign, configs)
    return catalogue, load_campaign(file, list(catalogue.schemes), list(catalogue.implementations))


def runs_of(host: str, stored: list[Run], results: Results) -> list[Run]:
    return [run for run in stored if host_of(run, results) == host]
