"""Putting every host through the steps of a run that need no build, all at once and against one deadline."""

import re
import threading
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from pqsigbench.agent.messages import Circumstances, HostFacts
from pqsigbench.agent.service import Service
from pqsigbench.building.tools import check_tools, lack_of_go_to_fetch
from pqsigbench.config.tool_ranges import lack_of
from pqsigbench.errors import UserError, explain
from pqsigbench.fitness import slurm_node
from pqsigbench.fitness.verdict import Verdict, sentence
from pqsigbench.hosts import provision
from pqsigbench.hosts.connection import HostFailedError, connect
from pqsigbench.hosts.inventory import Host, Listed
from pqsigbench.pipeline import slurm
from pqsigbench.raw.schema import HostCheck

MAX_SECONDS = 45
NEEDED_BYTES = 500 * 10**6
AMPLE_BYTES = 3 * 10**9


def examine(listed: Listed, seconds: float) -> tuple[Verdict, list[Verdict]]:
    """The controller's verdict, and each host's in order."""
    if any(isinstance(host, Host) and host.slurm is not None for host in listed.values()):
        slurm.forget_inherited_options()
    examination = _Examination(listed, seconds)
    threads = ThreadPoolExecutor(len(listed))
    try:
        verdicts = threads.map(examination.of_host, listed)
        return examination.of_controller(), list(verdicts)
    finally:
        threads.shutdown(wait=False)


class _Examination:
    def __init__(self, listed: Listed, seconds: float) -> None:
        self._listed = listed
        self._deadline = time.monotonic() + seconds
        self._half_time = self._deadline - seconds / 2
        self._catalogue = provision.tools_catalogue()
        self._at_rest = {name: threading.Event() for name in (None, *listed)}
        """By host, and None for the controller: its part of the check uses no more CPU time."""

    def of_controller(self) -> Verdict:
        verdict = Verdict("The controller")
        try:
            with connect(None, total_seconds=self._seconds_left()) as agent:
                self._survey(verdict, agent, provision.CONTROLLER_PURPOSES["run"])
            verdict.notes += map(sentence, filter(None, [lack_of_go_to_fetch()]))
        except HostFailedError as error:
            verdict.obstacles.append(sentence(str(error).replace("pqsigbench_workdir", "PQSIGBENCH_CACHE")))
        finally:
            self._at_rest[None].set()
        return verdict

    def of_host(self, name: str) -> Verdict:
        verdict, host = Verdict(name), self._listed[name]
        try:
            if isinstance(host, UserError):
                verdict.obstacles.append(str(host))
            elif host.slurm is None:
                self._visit(verdict, host, {})
            else:
                self._visit_node(verdict, host, host.slurm)
        except (HostFailedError, UserError) as error:
            verdict.obstacles.append(sentence(str(error)))
        except OSError as error:
            verdict.obstacles.append(explain(error))
        finally:
            self._at_rest[name].set()
        return verdict

    def _visit_node(self, verdict: Verdict, host: Host, node: Mapping[str, str]) -> None:
        if start := slurm_node.expected_start(node, self._seconds_left()):
            verdict.notes.append(f"Slurm expects that its measurement could start at {start}.")
        launcher = slurm_node.launcher(node, self._seconds_left() * 2 / 3)
        # The borrowed CPU need not be one of its cores.
        borrowed = host.model_copy(
            update={"command_prefix": [*launcher, *host.command_prefix], "cores": None}
        )
        try:
            with slurm_node.shared_files() as shared:
                self._visit(verdict, borrowed, shared)
        except HostFailedError as error:
            if re.search(slurm_node.NO_ROOM, str(error)):
                verdict.examined = False
                raise HostFailedError(
                    "Slurm would take its jobs, but no such node is free. Check again later"
                ) from None
            if not verdict.summary:
                verdict.notes.append("A node must see the controller's Python, and be able to run it.")
            raise

    def _visit(self, verdict: Verdict, host: Host, shared: Mapping[str, str]) -> None:
        with connect(host, verdict.notes.append, total_seconds=self._seconds_left()) as agent:
            described = agent.describe()
            verdict.summary = described["machine"]["cpu_model"]
            self._check_tools(verdict, host, agent, described)
            cores = agent.choose_cores(host.cores)
            if host.slurm is None:
                verdict.summary += f"; {len(cores)} of {described['machine']['logical_cpus']} CPUs"
            found = agent.circumstances(cores, list(shared), builds=not host.cross_compile)
            _judge_circumstances(verdict, host, found, shared)
            self._await_rest(host)
            mended = set(found["tunable"]) if host.tune else set()
            # Others share a borrowed node now, and will not during its measurement.
            ignored = mended if host.slurm is None else mended | {"load"}
            _judge_condition(verdict, HostCheck(**agent.condition(cores)), ignored)

    def _check_tools(self, verdict: Verdict, host: Host, agent: Service, described: HostFacts) -> None:
        self._survey(verdict, agent, provision.purposes_of(host), may_become=host.may_become)
        if host.cross_compile:
            purposes = provision.cross_purposes_of(host, described["machine"]["architecture"])
            with connect(None, total_seconds=self._seconds_left()) as controller:
                self._survey(verdict, controller, purposes, "The controller builds for it. ")
        for finding in check_tools(host, agent, described):
            (verdict.obstacles if finding.blocks else verdict.warnings).append(sentence(finding.message))
        # No warnings, since most campaigns have no networks.
        lacks = lack_of("go", described["tools"]), agent.lack_of_namespaces()
        verdict.notes += map(sentence, filter(None, lacks))

    def _survey(
        self,
        verdict: Verdict,
        agent: Service,
        purposes: list[str],
        lead: str = "",
        *,
        may_become: bool = False,
    ) -> None:
        found = agent.survey_tools(
            self._catalogue, purposes, may_become, payload=provision.SURVEY.read_bytes()
        )
        if found["obstacle"]:
            verdict.obstacles.append(lead + found["obstacle"])
        if found["to_install"]:
            verdict.notes.append(f"{lead}The run will install {', '.join(found['to_install'])}.")
        # Rust, the one optional tool of a build, is never cross-compiled.
        for tool in [] if lead else found["left_out"]:
            verdict.warnings.append(
                f"{tool} is missing or too old, and the run cannot install it. "
                "Install it by hand, or the cells that need it are left out."
            )

    def _await_rest(self, host: Host) -> None:
        """The check's own work for other hosts must not pass for load."""
        self._at_rest[host.name].set()
        # A launcher holds its allocation while connected, and another host may be waiting for it.
        for each in () if host.command_prefix else self._at_rest.values():
            each.wait(max(0, self._half_time - time.monotonic()))

    def _seconds_left(self) -> float:
        return max(1, self._deadline - time.monotonic())


def _judge_circumstances(
    verdict: Verdict, host: Host, found: Circumstances, shared: Mapping[str, str]
) -> None:
    if found["free_bytes"] < AMPLE_BYTES:
        (verdict.obstacles if found["free_bytes"] < NEEDED_BYTES else verdict.warnings).append(
            f"Its work folder has only {found['free_bytes'] / 1e9:.1f} GB free. "
            f"Free {AMPLE_BYTES / 1e9:.0f} GB, or set pqsigbench_workdir to a larger disk."
        )
    if host.tune and (refused := [name for name, allowed in found["tunable"].items() if not allowed]):
        verdict.obstacles.append(
            f"It cannot be tuned: this user may not set {', '.join(refused)}. "
            "Allow sudo without a password there, outside any container, or remove pqsigbench_tune."
        )
    for path in found["unseen"]:
        verdict.obstacles.append(f"The node does not see {shared[path]}. Move that to a shared file system.")
    if found["measuring"]:
        verdict.notes.append("Another run is measuring there, and yours would wait for it.")


def _judge_condition(verdict: Verdict, condition: HostCheck, ignored: set[str]) -> None:
    """Noise is a warning. What makes every time wrong is an obstacle."""
    falsifying = {"emulation", *(["quota"] if (condition.cpu_quota or 1) < 1 else [])}
    for each in condition.warnings:
        if each.code not in ignored:
            (verdict.obstacles if each.code in falsifying else verdict.warnings).append(
                f"{each.message} {each.fix}"
            )
