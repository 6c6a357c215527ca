"""Connecting a job to its host, and to the peers of its networks, and taking turns on their machines."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pqsigbench.agent.hashing import sha256_of
from pqsigbench.agent.locks import locked
from pqsigbench.building.blueprint import Blueprint
from pqsigbench.building.builder import Builder
from pqsigbench.config.catalogue import Catalogue
from pqsigbench.hosts.connection import HostFailedError, connect
from pqsigbench.measuring.peers import Peer, as_a_node
from pqsigbench.measuring.survey import survey_of
from pqsigbench.pipeline.job_log import JobLog
from pqsigbench.pipeline.options import Options
from pqsigbench.pipeline.study_plan import HostPlan, StudyPlan


@dataclass(frozen=True)
class Machines:
    options: Options
    plan: StudyPlan
    catalogue: Catalogue

    @contextlib.contextmanager
    def builder(self, name: str, log: JobLog) -> Iterator[Builder]:
        host = self.plan.hosts[name].host
        with connect(host, log.say, self.options.host_timeout_seconds) as agent:
            yield Builder(self.catalogue, host, agent, agent.describe(), log.say)

    def turn(self, builder: Builder, log: JobLog, *, alone: bool) -> contextlib.AbstractContextManager[None]:
        """Two names for one machine take turns, even where they see different file systems."""
        name = sha256_of(builder.described["boot_id"])[:16]
        return self._locked(name, log, "another host on the same machine", alone=alone)

    @contextlib.contextmanager
    def taken(
        self, planned: HostPlan, plans: Sequence[Blueprint], log: JobLog, *, alone: bool
    ) -> Iterator[tuple[Builder, dict[str, Peer | str]]]:
        """For a measurement: the host, and each peer with its builds of `plans`, or why it takes no part."""
        with contextlib.ExitStack() as held:
            # Two jobs that each hold one machine must not wait for the other's.
            if planned.peers:
                held.enter_context(self._locked("networks", log, "another host's networks", alone=True))
            own = held.enter_context(self.builder(planned.host.name, log))
            held.enter_context(self.turn(own, log, alone=alone))
            own.agent.come_to_rest()
            boot_ids = {own.described["boot_id"]}
            peers: dict[str, Peer | str] = {}
            for name in planned.peers:
                try:
                    host, builder = self.plan.hosts[name].host, held.enter_context(self.builder(name, log))
                    if is_further := builder.described["boot_id"] not in boot_ids:
                        boot_ids.add(builder.described["boot_id"])
                        held.enter_context(self.turn(builder, log, alone=alone))
                        builder.agent.come_to_rest()
                    builds = builder.find(plans)
                    survey = as_a_node(host, survey_of(host, builder, builds))
                    peers[name.lower()] = peer = Peer(host, builder, builds, survey, is_further)
                    held.callback(peer.leave)
                except HostFailedError as error:
                    peers[name.lower()] = str(error)
            yield own, peers

    def _locked(
        self, name: str, log: JobLog, holder: str, *, alone: bool
    ) -> contextlib.AbstractContextManager[None]:
        lock = self.options.folders.work.parent / ".machines" / f"{name}.lock"
        return locked(lock, exclusive=alone, on_wait=lambda: log.say(f"waiting for {holder}"))
