"""A real Slurm of two nodes, in network, mount, UTS and PID namespaces of its own."""

import getpass
import os
import platform
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from pqsigbench_testing.debian_root import debian_root, failure_of
from pqsigbench_testing.unavailable import unavailable

NODES = {"alpha": ("kind-a", "either"), "beta": ("kind-b", "either")}
PARTITION = "main"
DEFAULT_MEMORY_MB = 500

_PACKAGES = "slurm-client,slurm-wlm-basic-plugins,slurmctld,slurmd"
_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}
_START_SCRIPT = Path(__file__).with_name("start_slurm.sh")
_START_SECONDS = 120
_FIRST_NODE_PORT = 6820


@dataclass(frozen=True)
class SlurmCluster:
    enter: list[str]
    """Runs its further arguments on the controller, in the caller's folder and environment.

    Files are shared with this machine, though /usr and /etc are read-only. The network is not.
    """
    nodes: dict[str, tuple[str, ...]] = field(default_factory=NODES.copy)
    """The features of each node, its own first. A node's name is its host name."""

    def run(self, *command: str) -> str:
        return subprocess.check_output([*self.enter, *command], stdin=subprocess.DEVNULL, text=True).strip()

    def drain(self, node: str) -> None:
        """The node takes no new job."""
        self.run("scontrol", "update", f"NodeName={node}", "State=DRAIN", "Reason=test")

    def resume(self, node: str) -> None:
        self.run("scontrol", "update", f"NodeName={node}", "State=RESUME")


@contextmanager
def slurm_cluster(folder: Path) -> Iterator[SlurmCluster]:
    """Both nodes are idle at the start. Whatever runs in the cluster ends with it. The log is in `folder`."""
    if sys.platform != "linux" or platform.machine() not in _ARCHITECTURES:
        unavailable("a test cluster needs Linux on x86-64 or AArch64")
    as_user = ["--map-current-user", "--keep-caps"] if os.geteuid() else []
    unshare = ["unshare", *as_user, "--net", "--mount", "--uts", "--pid", "--fork", "--mount-proc"]
    if failure := failure_of([*unshare, "true"]):
        unavailable(f"a test cluster needs namespaces of its own: {failure}")
    _lay_out(folder, debian_root(_ARCHITECTURES[platform.machine()], _PACKAGES, "bookworm"))
    log = folder / "slurm.log"
    with (
        log.open("wb") as errors,
        subprocess.Popen(
            [*unshare, "sh", _START_SCRIPT, *NODES],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
        ) as namespaces,
    ):
        if not (namespaces.stdout and namespaces.stdout.readline()):
            unavailable(f"Slurm does not start: {log.read_text()[-500:]}")
        cluster = SlurmCluster(_command_to_enter(psutil.Process(namespaces.pid).children()[0].pid))
        _wait_until_idle(cluster, log)
        yield cluster


def _command_to_enter(first_process: int) -> list[str]:
    as_user = ["--user", "--preserve-credentials"] if os.geteuid() else []
    nsenter = ["nsenter", f"--target={first_process}", *as_user, "--net", "--mount", "--uts", "--pid"]
    # Entering a mount namespace leads to its root. With --wd, the folder would lie outside the namespace.
    return ["sh", "-c", f'exec {" ".join(nsenter)} env --chdir="$(pwd -P)" "$@"', "enter"]


def _wait_until_idle(cluster: SlurmCluster, log: Path) -> None:
    deadline = time.monotonic() + _START_SECONDS
    sinfo = [*cluster.enter, "sinfo", "--noheader", "--Node", "--format=%T"]
    while subprocess.run(sinfo, capture_output=True, check=False).stdout.split() != [b"idle"] * len(NODES):
        if time.monotonic() > deadline or "fatal:" in log.read_text():
            unavailable(f"Slurm does not start: {log.read_text()[-500:]}")
        time.sleep(0.2)


def _lay_out(folder: Path, unpacked: Path) -> None:
    """The layers that start_slurm.sh puts over /usr and /etc. They hide any Slurm that the machine has."""
    for part in ("etc/slurm", "state/controller", *(f"state/{node}" for node in NODES)):
        (folder / part).mkdir(parents=True)
    (folder / "unpacked").symlink_to(unpacked)
    clients = ("sacct", "sacctmgr", "salloc", "sbatch", "scancel", "scontrol", "sinfo", "squeue", "srun")
    links = {unpacked / "usr/bin" / name: name for name in clients}
    links |= {daemon: daemon.name.removesuffix("-wlm") for daemon in unpacked.glob("usr/sbin/slurm*-wlm")}
    links |= {plugins: plugins.name for plugins in unpacked.glob("usr/lib/*/slurm-wlm")}
    for target, name in links.items():
        link = folder / target.relative_to(unpacked).with_name(name)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(target)
    (folder / "etc/hosts").write_text(
        f"127.0.0.1 localhost controller {socket.gethostname()} {' '.join(NODES)}\n"
    )
    (folder / "state/slurm.conf").write_text(_configuration())


def _configuration() -> str:
    resources = f"CPUs={len(os.sched_getaffinity(0))} RealMemory={psutil.virtual_memory().total // 2**20}"
    nodes = "\n".join(
        f"NodeName={name} NodeAddr=127.0.0.1 Port={port} {resources} Features={','.join(features)}"
        for port, (name, features) in enumerate(NODES.items(), _FIRST_NODE_PORT)
    )
    return f"""\
ClusterName=test
SlurmctldHost=controller(127.0.0.1)
SlurmUser={getpass.getuser()}
SlurmdUser={getpass.getuser()}
# Nothing outside the namespaces can reach the daemons.
AuthType=auth/none
CredType=cred/none
StateSaveLocation=/etc/slurm/controller
SlurmctldPidFile=/etc/slurm/controller/pid
SlurmdSpoolDir=/etc/slurm/%n
SlurmdPidFile=/etc/slurm/%n/pid
SlurmdParameters=config_overrides
ProctrackType=proctrack/linuxproc
TaskPlugin=task/affinity
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerNode={DEFAULT_MEMORY_MB}
# A job that waits holds up later ones until the backfill runs, by default for 30 s.
SchedulerParameters=batch_sched_delay=0,sched_min_interval=100000,sched_interval=1,bf_interval=1
ReturnToService=2
KillWait=5
# With no accounting database, squeue is all that remembers a finished job.
MinJobAge=43200
{nodes}
# As some sites do, it binds a task to one CPU, however many its job has.
PartitionName={PARTITION} Nodes=ALL Default=YES CpuBind=thread
"""
