"""Building one CMake project into one binary, once for each set of inputs."""

from __future__ import annotations

import contextlib
import hashlib
import json
import re
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from . import cached, processes, read_files
from .hashing import sha256_of
from .locks import MACHINE_LOCK, locked
from .messages import BuildOrder, BuildReply, Json
from .toolchain import Toolchain, ignored_variables, toolchain_for
from .workspace import Workspace

_RECORD = "build.json"
_SYSTEM = re.compile(r"/(usr/(include|lib)|lib)")
"""Which of the system's files a build reads depends on its algorithms. The toolchain stands for them."""
_NO_DATE = {"SOURCE_DATE_EPOCH": "0"}
_EDITED = "A file that the compiler read was changed during the build. Run the command again."
_SHOWN_LINES = 6
# GNU's linker names itself at the start of each complaint, and seldom calls it an error.
_ERROR_LINE = re.compile(
    r"\berror\b(:| |\[)|undefined reference|multiple definition|cannot find"
    r"|^(\S*[/-])?ld(\.\w+)?: (?!.*(warning|note):)",
    re.IGNORECASE,
)


def find(workspace: Workspace, order: BuildOrder) -> BuildReply:
    """Empty unless the order was built with these tools, from files that are all still the same."""
    toolchain = toolchain_for(order)
    for folder in workspace.builds.glob(f"{_key(order, toolchain)}-*"):
        if record := _record_of(binary := folder / order["binary"]):
            own = {path: sha256 for path, sha256 in record.pop("read").items() if not _SYSTEM.match(path)}
            definitions = {**order["definitions"], "PQSB_ALGORITHMS": ""}
            return BuildReply(
                path=str(binary),
                record={**record, "toolchain": toolchain.record},
                without_algorithms=sha256_of([_key({**order, "definitions": definitions}, toolchain), own]),
            )
    return BuildReply()


def build(workspace: Workspace, order: BuildOrder, tell: Callable[[str], None]) -> BuildReply:
    if found := find(workspace, order):
        return found
    trees = [order["code"], *order["tree_definitions"].values()]
    if missing := [tree for tree in trees if not cached.is_intact(workspace.trees / tree)]:
        return BuildReply(missing=missing)
    toolchain = toolchain_for(order)
    key = _key(order, toolchain)
    measurement = f"waiting for a measurement on its machine, which holds {MACHINE_LOCK}"
    twin = f"waiting for another job that builds {order['name']} in the same folder"
    machine = locked(MACHINE_LOCK, exclusive=False, on_wait=lambda: tell(measurement))
    with machine, locked(cached.lock_of(workspace.builds / key), on_wait=lambda: tell(twin)):
        if found := find(workspace, order):
            return found
        tell(f"building {order['name']}{ignored_variables()}")
        log = _compile(workspace, order, toolchain)
    if found := find(workspace, order):
        return found
    error = "\n".join([_first_errors(log), *toolchain.doubts()]) if log else _EDITED
    return BuildReply(error=workspace.without_paths(error), log=log, key=key)


def _key(order: BuildOrder, toolchain: Toolchain) -> str:
    """Without the implementation's name, which is a label."""
    digest = sha256_of([{**order, "name": ""}, toolchain.digest])
    return f"{Path(order['project']).name or 'harness'}-{digest[:16]}"


def _record_of(binary: Path) -> Json:
    """Empty unless the binary, and every file that went into it, is still the one that was built."""
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        record = json.loads(binary.with_name(_RECORD).read_bytes())
        expected = {**record["read"], str(binary): record["sha256"]}
        if read_files.hashes(expected) == expected:
            return {key: record[key] for key in ("sha256", "started_ns", "ended_ns", "read")}
    return {}


def _compile(workspace: Workspace, order: BuildOrder, toolchain: Toolchain) -> str:
    """Returns the log if the build fails. It keeps no binary whose files were edited meanwhile."""
    started_ns = time.time_ns()
    definitions = {name: str(workspace.trees / tree) for name, tree in order["tree_definitions"].items()}
    definitions |= {"CMAKE_BUILD_TYPE": "Release", **order["definitions"]}
    project = workspace.trees / order["code"] / order["project"]
    environment = {**toolchain.environment, **read_files.TRACE_THE_LINKER, **_NO_DATE}
    with workspace.scratch() as scratch:
        configure = ["cmake", "-G", "Ninja", "-S", str(project), "-B", str(scratch)]
        configure += [f"-D{name}={value}" for name, value in definitions.items()]
        for command in (configure, ["cmake", "--build", str(scratch)]):
            finished = processes.run(command, environment=environment)
            if finished.status != 0:
                return finished.output + finished.errors
        options, own = order["definitions"].values(), (workspace.trees, scratch)
        read = read_files.hashes(read_files.of_a_build(scratch, finished.output, options, own))
        ended_ns = time.time_ns()
        if any(started_ns < Path(path).stat().st_ctime_ns < ended_ns for path in read):
            return ""
        # Nodes that share this folder and differ in a header each get a build of their own.
        final = workspace.builds / f"{_key(order, toolchain)}-{sha256_of(read)[:8]}"
        with cached.creating(final) as folder:
            binary = Path(shutil.copy(scratch / order["binary"], folder))
            sha256 = hashlib.sha256(binary.read_bytes()).hexdigest()
            record = {"sha256": sha256, "started_ns": started_ns, "ended_ns": ended_ns, "read": read}
            (folder / _RECORD).write_text(json.dumps(record))
    return ""


def _first_errors(log: str) -> str:
    lines = [line.strip() for line in log.splitlines() if line.strip() and not read_files.is_traced(line)]
    # Ninja echoes the failed command, whose flags may hold the word "error".
    starts = [at for at, line in enumerate(lines) if _ERROR_LINE.search(line) and " -o " not in line]
    shown = lines[starts[0] : starts[0] + _SHOWN_LINES] if starts else lines[-_SHOWN_LINES:]
    shown = [line for line in shown if not line.startswith("ninja: build stopped")]
    return "\n".join(re.sub(r"\S*/trees/[0-9a-f]+/", "", line)[:300] for line in shown)
