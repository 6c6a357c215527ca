"""Getting the harness or one implementation built for one host."""

import base64
import contextlib
import functools
import hashlib
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel

from pqsigbench.agent.hashing import sha256_of
from pqsigbench.agent.locks import ROUND_LOCK, locked
from pqsigbench.agent.messages import BuildOrder, BuildReply, HostFacts
from pqsigbench.agent.service import Service
from pqsigbench.building.advice import with_advice
from pqsigbench.building.blueprint import HARNESS, Blueprint, blueprint, fetched
from pqsigbench.building.tools import check_tools, compiler_definitions, lack_of_go_to_fetch
from pqsigbench.building.trees import Tree, files_tree
from pqsigbench.config.catalogue import Catalogue
from pqsigbench.config.tool_ranges import Finding, lack_of
from pqsigbench.errors import UserError
from pqsigbench.hosts.connection import HostFailedError, connect
from pqsigbench.hosts.inventory import Host
from pqsigbench.publishing import without_paths
from pqsigbench.raw.schema import Build, Fingerprint, SourceRecord

Cause = Literal["host", "tool", "source", "compiler"]
_NOT_CROSS_COMPILED = {"cargo": "Rust", "go": "Go"}


class Built(BaseModel):
    path: str
    """On the host."""
    record: Build
    fingerprint: Fingerprint
    source: SourceRecord | None = None


class NotBuilt(BaseModel):
    cause: Cause
    """The host cannot run it, or lacks a tool for it; its source cannot be had, or does not compile."""
    reason: str
    fingerprint: Fingerprint
    log: str = ""

    @classmethod
    def of(cls, plan: Blueprint, cause: Cause, reason: str, *, log: str = "", key: str = "") -> Self:
        """A compiler words one failure in many ways, so the build's `key` stands for its reason."""
        obstacle = f"{cause}:{sha256_of(key or without_paths(reason))[:16]}"
        fingerprint = Fingerprint(inputs=plan.digest, obstacle=obstacle)
        return cls(cause=cause, reason=reason, fingerprint=fingerprint, log=log)

    @property
    def unsupported(self) -> bool:
        return self.cause in ("host", "tool")


@dataclass(frozen=True)
class Builder:
    catalogue: Catalogue
    host: Host | None
    """None is the controller."""
    agent: Service
    described: HostFacts
    tell: Callable[[str], None]

    @functools.cached_property
    def tool_findings(self) -> list[Finding]:
        return check_tools(self.host, self.agent, self.described)

    def build(self, name: str) -> Built | NotBuilt:
        """Builds `name`, an implementation or HARNESS, unless the host has it."""
        if refusal := next((each for each in self.tool_findings if each.blocks), None):
            raise HostFailedError(refusal.message)
        plan = blueprint(self.catalogue, name)
        if obstacle := self.obstacle(plan):
            return obstacle
        try:
            source = self._source_record(plan)
            with self._compiler() as compiler:
                reply = self._place(plan, compiler)
        except UserError as error:
            return NotBuilt.of(plan, "source", str(error))
        if "error" in reply:
            is_users = name != HARNESS and self.catalogue.implementations[name].module == "submission"
            reason = with_advice(reply["error"]) if is_users else reply["error"]
            return NotBuilt.of(plan, "compiler", reason, log=reply["log"], key=reply["key"])
        return self._built(plan, reply).model_copy(update={"source": source})

    def find(self, plans: Iterable[Blueprint]) -> dict[str, Built | NotBuilt]:
        """Those whose outcome is known without compiling or fetching."""
        found: dict[str, Built | NotBuilt] = {}
        with self._compiler() as compiler:
            for plan in plans:
                if obstacle := self.obstacle(plan):
                    found[plan.name] = obstacle
                elif reply := compiler.find(self._order(plan)):
                    found[plan.name] = self._built(plan, reply)
        return found

    @property
    def _is_cross(self) -> bool:
        return self.host is not None and self.host.cross_compile

    def _compiler(self) -> contextlib.AbstractContextManager[Service]:
        return connect(None, self.tell) if self._is_cross else contextlib.nullcontext(self.agent)

    @functools.cached_property
    def _libraries(self) -> dict[str, Tree]:
        """The host's own, for a cross build to link against."""
        if not self._is_cross:
            return {}
        packed = zlib.decompress(base64.b64decode(self.agent.libraries()))
        return {"CMAKE_PREFIX_PATH": Tree(hashlib.sha256(packed).hexdigest(), lambda: packed)}

    def obstacle(self, plan: Blueprint) -> NotBuilt | None:
        """What is known to stop it before anything is fetched."""
        if plan.name == HARNESS:
            return None
        implementation, machine = self.catalogue.implementations[plan.name], self.described["machine"]
        if reason := implementation.unfit_processor(machine["architecture"], machine["cpu_features"]):
            return NotBuilt.of(plan, "host", reason)
        if self._is_cross and (tools := _NOT_CROSS_COMPILED.keys() & implementation.tools):
            fix = "Turn pqsigbench_cross_compile off to build it on the host"
            return NotBuilt.of(
                plan, "host", f"{_NOT_CROSS_COMPILED[min(tools)]} is not cross-compiled. {fix}"
            )
        if "go" in implementation.tools and (obstacle := self._obstacle_to_go(plan)):
            return obstacle
        if reason := implementation.missing_tool(self.described["tools"]):
            return NotBuilt.of(plan, "tool", reason)
        return NotBuilt.of(plan, "source", plan.unavailable) if plan.unavailable else None

    def _obstacle_to_go(self, plan: Blueprint) -> NotBuilt | None:
        if not self.described["machine"]["kernel"].startswith("Linux"):
            return NotBuilt.of(plan, "host", "a network's nodes run only on Linux")
        reason = lack_of("go", self.described["tools"]) or lack_of_go_to_fetch()
        return NotBuilt.of(plan, "tool", reason) if reason else None

    def _source_of(self, plan: Blueprint) -> str | None:
        return None if plan.name == HARNESS else self.catalogue.implementations[plan.name].source

    def _source_record(self, plan: Blueprint) -> SourceRecord | None:
        name = self._source_of(plan)
        return fetched(self.catalogue.sources[name], plan.trees["PQSB_SOURCE_DIR"]).record if name else None

    def _order(self, plan: Blueprint) -> BuildOrder:
        definitions = compiler_definitions(self.host, self.described) | plan.definitions
        if plan.name != HARNESS:
            definitions["PQSB_CPU_FEATURES"] = ";".join(self.described["machine"]["cpu_features"])
        return BuildOrder(
            name=plan.name,
            project=plan.project,
            binary=plan.binary,
            code=plan.code.digest,
            definitions=definitions,
            tree_definitions={key: tree.digest for key, tree in (plan.trees | self._libraries).items()},
            tools=plan.tools,
        )

    def _place(self, plan: Blueprint, compiler: Service) -> BuildReply:
        reply = compiler.build(order := self._order(plan))
        if "missing" in reply:
            for tree in (plan.code, *plan.trees.values(), *self._libraries.values()):
                if tree.digest in reply["missing"]:
                    with locked(ROUND_LOCK, exclusive=False):
                        archive = tree.archive()
                    compiler.store(tree.digest, payload=archive)
            reply = compiler.build(order)
        return reply

    def _built(self, plan: Blueprint, reply: BuildReply) -> Built:
        path = _deliver(Path(reply["path"]), self.agent) if self._is_cross else reply["path"]
        tools = {tool: without_paths(version) for tool, version in reply["record"]["toolchain"].items()}
        listed = self.catalogue.implementations.get(plan.name)
        record = Build(
            source=self._source_of(plan),
            cross_compiled=self._is_cross,
            added=plan.name in self.catalogue.added,
            unofficial_note=listed.unofficial_note if listed else "",
            **reply["record"] | {"toolchain": tools},
        )
        fingerprint = Fingerprint(
            inputs=plan.digest,
            sha256=record.sha256,
            libraries=self.agent.loaded_by(path),
            without_algorithms=reply["without_algorithms"][:16],
        )
        return Built(path=path, record=record, fingerprint=fingerprint)


def _deliver(binary: Path, target: Service) -> str:
    tree = files_tree({binary.name: binary.read_bytes()})
    folder = target.store(tree.digest) or target.store(tree.digest, payload=tree.archive())
    return f"{folder}/{binary.name}"
