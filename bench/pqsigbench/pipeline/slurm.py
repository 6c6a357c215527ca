"""What Snakemake's Slurm executor is told: its options, and the resources of a host's jobs."""

import shlex
import shutil
import subprocess
from collections.abc import Mapping

_ALL_CPUS = -1
"""The executor then names no count, and the job's step has the whole allocation."""


def resources(node: Mapping[str, str], *, exclusive: bool) -> dict[str, str | int | None]:
    """None, or 0 for a size, leaves a resource to the cluster."""
    extra = [f"--{key}={node[key]}" for key in ("reservation", "nodelist") if key in node]
    numbers = {key: int(node[key]) for key in ("mem_mb", "runtime_minutes", "cpus") if key in node}
    return {
        "slurm_partition": node.get("partition"),
        "slurm_account": node.get("account"),
        **{key: node.get(key) for key in ("constraint", "qos", "gres")},
        "mem_mb": numbers.get("mem_mb", 0),
        "runtime": numbers.get("runtime_minutes", 0),
        "cpus_per_task": numbers.get("cpus", _ALL_CPUS if exclusive else 1),
        "slurm_extra": shlex.join([*extra, *["--exclusive"] * exclusive]) or None,
    }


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
