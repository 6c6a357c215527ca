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

from . import cached, processes
from .locks import MACHINE_LOCK, locked
from .messages import BuildOrder, BuildReply, Json
from .toolchain import Toolchain, ignored_variables, toolchain_for
from .workspace import Workspace

_RECORD = "build.json"
_SHOWN_LINES = 6
# GNU's linker names itself at the start of each complaint, and seldom calls it an error.
_ERROR_LINE = re.compile(
    r"\berror\b(:| |\[)|undefined reference|multiple definition|cannot find"
    r"|^(\S*[/-])?ld(\.\w+)?: (?!.*(warning|note):)",
    re.IGNORECASE,
)


def build(workspace: Workspace, order: BuildOrder, tell: Callable[[str], None]) -> BuildReply:
    toolchain = toolchain_for(order)
    inputs = json.dumps([order, toolchain.digest], sort_keys=True)
    folder = workspace.builds / f"{order['name']}-{hashlib.sha256(inputs.encode()).hexdigest()[:16]}"
    binary = folder / order["binary"]
    if not _record_of(binary):
        trees = [order["code"], *order["tree_definitions"].values()]
        if missing := [tree for tree in trees if not cached.is_intact(workspace.trees / tree)]:
            return BuildReply(missing=missing)
        measurement = f"waiting for a measurement on its machine, which holds {MACHINE_LOCK}"
        twin = f"waiting for another job that builds {order['name']} in the same folder"
        machine = locked(MACHINE_LOCK, exclusive=False, on_wait=lambda: tell(measurement))
        with machine, locked(cached.lock_of(folder), on_wait=lambda: tell(twin)):
            if not _record_of(binary):
                tell(f"building {order['name']}{ignored_variables()}")
                if (log := _compile(workspace, order, toolchain, folder)) is not None:
                    error = "\n".join([_first_errors(log), *toolchain.doubts()])
                    return BuildReply(error=workspace.without_paths(error), log=log)
    return BuildReply(path=str(binary), record={**_record_of(binary), "toolchain": toolchain.record})


def _record_of(binary: Path) -> Json:
    """Empty unless the binary is still the one that was built."""
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        record = json.loads(binary.with_name(_RECORD).read_bytes())
        if record["sha256"] == hashlib.sha256(binary.read_bytes()).hexdigest():
            return {key: record[key] for key in ("sha256", "started_ns", "ended_ns")}
    return {}


def _compile(workspace: Workspace, order: BuildOrder, toolchain: Toolchain, final: Path) -> str | None:
    """Returns the log if the build fails."""
    started_ns = time.time_ns()
    definitions = {name: str(workspace.trees / tree) for name, tree in order["tree_definitions"].items()}
    definitions |= {"CMAKE_BUILD_TYPE": "Release", **order["definitions"]}
    project = workspace.trees / order["code"] / order["project"]
    with workspace.scratch() as scratch:
        configure = ["cmake", "-G", "Ninja", "-S", str(project), "-B", str(scratch)]
        configure += [f"-D{name}={value}" for name, value in definitions.items()]
        for command in (configure, ["cmake", "--build", str(scratch)]):
            finished = processes.run(command, environment=toolchain.environment)
            if finished.status != 0:
                return finished.output + finished.errors
        with cached.creating(final) as folder:
            binary = Path(shutil.copy(scratch / order["binary"], folder))
            sha256 = hashlib.sha256(binary.read_bytes()).hexdigest()
            record = {"sha256": sha256, "started_ns": started_ns, "ended_ns": time.time_ns()}
            (folder / _RECORD).write_text(json.dumps(record))
    return None


def _first_errors(log: str) -> str:
    lines = [line.strip() for line in log.splitlines() if line.strip()]
    # Ninja echoes the failed command, whose flags may hold the word "error".
    starts = [at for at, line in enumerate(lines) if _ERROR_LINE.search(line) and " -o " not in line]
    shown = lines[starts[0] : starts[0] + _SHOWN_LINES] if starts else lines[-_SHOWN_LINES:]
    shown = [line for line in shown if not line.startswith("ninja: build stopped")]
    return "\n".join(re.sub(r"\S*/trees/[0-9a-f]+/", "", line)[:300] for line in shown)
