"""Asking Slurm whether it would take a host's jobs, and borrowing a CPU on such a node."""

import contextlib
import re
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from pqsigbench import paths
from pqsigbench.errors import UserError
from pqsigbench.pipeline import slurm

NO_ROOM = "Unable to allocate resources: .*(busy|not available|Immediate execution|timed out|unavailable)"
"""Any other reason after these words is a refusal, which waiting does not end."""
_OPTIONS = {"mem_mb": "mem", "cpus": "cpus-per-task", "runtime_minutes": "time"}


def expected_start(node: Mapping[str, str], seconds: float) -> str:
    """When its exclusive job would start, if Slurm says. Nothing is submitted."""
    if not slurm.is_installed():
        raise UserError(
            "it is a kind of Slurm node, and this machine has no sbatch. Run pqsigbench where it is"
        )
    memory = [] if "mem_mb" in node else ["--mem-per-cpu=0"]
    command = ["sbatch", "--test-only", "--exclusive", *memory, *_options(node), "--wrap=true"]
    try:
        done = subprocess.run(command, input="", capture_output=True, text=True, timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        raise UserError(f"Slurm did not answer within {seconds:.0f} s. See whether sinfo does") from None
    said = " ".join(done.stderr.split())
    if done.returncode:
        raise UserError(f"Slurm would refuse its jobs: {said}. Compare its pqsigbench_slurm with sinfo")
    start = re.search(r"to start at (\S+)", said)
    return start[1] if start else ""


def launcher(node: Mapping[str, str], seconds: float) -> list[str]:
    """A short job that shares its node, since that starts soonest."""
    small = {key: value for key, value in node.items() if key != "cpus"} | {"runtime_minutes": "2"}
    options = [
        "--job-name=pqsigbench-check",
        "--nodes=1",
        "--ntasks=1",
        f"--immediate={max(2, int(seconds))}",
    ]
    return ["srun", *options, *_options(small)]


@contextlib.contextmanager
def shared_files() -> Iterator[dict[str, str]]:
    """Files that a node must see, with what each stands for. New ones, as a folder may be the node's own."""
    paths.cache_dir().mkdir(parents=True, exist_ok=True)
    folders = {Path.cwd(): "the study's folder", paths.cache_dir(): "the cache"}
    with contextlib.ExitStack() as held:
        files = {__file__: f"pqsigbench's own code, {Path(paths.__file__).parent}"}
        for folder, role in folders.items():
            file = held.enter_context(tempfile.NamedTemporaryFile(prefix=".pqsigbench-check-", dir=folder))
            files[file.name] = f"{role}, {folder}"
        yield files


def _options(node: Mapping[str, str]) -> list[str]:
    return [f"--{_OPTIONS.get(key, key)}={value}" for key, value in node.items()]
