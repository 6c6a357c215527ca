"""Snakemake's Slurm executor: its options, the resources of a host's jobs, and why a job was lost."""

import contextlib
import logging
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

_ALL_CPUS = -1
"""The executor then names no count, and the job's step has the whole allocation."""
_ALL_MEMORY = "0"
"""For each CPU, Slurm's word for all that the node has. As a number, the executor would pass it over."""
_KEPT_VARIABLES = re.compile(
    r"(SBATCH|SLURM|SRUN)_(ACCOUNT|QOS|RESERVATION|PARTITION|TIMELIMIT|WCKEY|CLUSTERS|CONF|CONF_SERVER|JWT)"
)
"""They say where the cluster is and who pays. Sites ask their users to set them."""
_SHOWN_LINES = 3
NO_NEWS = (
    "No wall time information given",
    "No job memory information",
    "No SLURM account given",
    "No account was given",
    "Unable to guess SLURM account",
)
"""The executor's warnings about what we leave to the cluster on purpose."""


def resources(node: Mapping[str, str], *, exclusive: bool) -> dict[str, str | int | None]:
    """None, or 0 for a size, leaves a resource to the cluster."""
    extra = [f"--{key}={node[key]}" for key in ("reservation", "nodelist") if key in node]
    numbers = {key: int(node[key]) for key in ("mem_mb", "runtime_minutes", "cpus") if key in node}
    return {
        "slurm_partition": node.get("partition"),
        "slurm_account": node.get("account"),
        **{key: node.get(key) for key in ("constraint", "qos", "gres")},
        "mem_mb": numbers.get("mem_mb", 0),
        # An exclusive job gets every CPU, but only the memory that it asks for.
        "mem_mb_per_cpu": _ALL_MEMORY if exclusive and "mem_mb" not in numbers else None,
        "runtime": numbers.get("runtime_minutes", 0),
        "cpus_per_task": _ALL_CPUS if exclusive else numbers.get("cpus", 1),
        "slurm_extra": shlex.join([*extra, *["--exclusive"] * exclusive]) or None,
    }


def forget_inherited_options() -> None:
    """Slurm reads options from the environment, where the shell or a surrounding job has left its own."""
    for name in list(os.environ):
        if name.startswith(("SBATCH_", "SLURM_", "SRUN_")) and not _KEPT_VARIABLES.fullmatch(name):
            del os.environ[name]


def take_the_whole_node() -> None:
    """A site may bind each task to one core, though its job has them all. Children inherit this thread's."""
    cpus = os.cpu_count() or 1
    if int(os.environ.get("SLURM_CPUS_ON_NODE", 0)) >= cpus:
        os.sched_setaffinity(0, range(cpus))


def is_installed() -> bool:
    return shutil.which("sbatch") is not None


def executor_options(jobs: int) -> list[str]:
    options = ["--executor", "slurm", "--jobs", str(jobs), "--slurm-pass-command-as-script"]
    options += ["--slurm-init-seconds-before-status-checks", "5"]
    # The executor asks sacct wherever it is installed, though a cluster may keep no accounts.
    probe = ["sacct", "--noheader", "--allocations", "--starttime=now"]
    accounts = (
        shutil.which("sacct") and subprocess.run(probe, capture_output=True, check=False).returncode == 0
    )
    return options if accounts else [*options, "--slurm-status-command", "squeue"]


@dataclass(frozen=True)
class FailedJob:
    output: Path
    message: str
    """The executor's."""
    printed: str
    """By Slurm and the job, if it started."""

    @classmethod
    def logged_in(cls, record: logging.LogRecord) -> Self | None:
        fields = vars(record)
        if not (fields.get("rule_msg") and fields.get("output")):
            return None
        printed = ""
        # The job's own log comes first.
        for log in fields["log"][1:]:
            with contextlib.suppress(OSError):
                printed += Path(log).read_text(errors="replace")
        return cls(Path(fields["output"][0]), fields["rule_msg"], printed)

    def explained(self) -> tuple[str, str]:
        """The cause in our words, and in Slurm's own."""
        if state := re.search(r"SLURM status is: '(\w+)'", self.message):
            lines = [line.strip() for line in self.printed.splitlines() if line.strip()]
            errors = [line for line in lines if re.search(r"\berror:", line, re.IGNORECASE)]
            words = " ".join((errors or lines)[-_SHOWN_LINES:])
            advice = {"TIMEOUT": " Raise its runtime_minutes.", "OUT_OF_MEMORY": " Raise its mem_mb."}
            return (
                f"Slurm ended its job as {state[1]}.{advice.get(state[1], '')} "
                "The next run resumes on the same node, and starts again on another."
            ), words and f"It said: {words}"
        quoted = re.search(r"error message was '(.*?)'\.\n +sbatch call:", self.message, re.DOTALL)
        words = " ".join((quoted[1] if quoted else self.message).split())
        return "Slurm refused its job. Check its pqsigbench_slurm.", f"It said: {words}"

    def whole_account(self) -> str:
        return f"{self.message}\n{self.printed}"
