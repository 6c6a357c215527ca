"""Small networks for tests, hosts in network namespaces of their own, and what a running node has open."""

import contextlib
import os
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path

import psutil

from pqsigbench_testing.hosts import SshHost, ssh_host
from pqsigbench_testing.unavailable import unavailable

# Its slow, long links leave a machine that other tests keep busy enough time.
SMALL_NETWORK = {
    "nodes": 4,
    "bandwidth_mbit_per_second": 2,
    "hop_latency_ms": 100,
    "block_bytes": 30_000,
    "blocks": 2,
    "schemes": ["ecdsa-secp256k1"],
}
ALONE = {"workloads": None, "rounds": 1}
"""What makes the tiny campaign one of networks alone."""
_PROGRAM = "pqsigbench-node"


def node_processes(below: psutil.Process) -> list[psutil.Process]:
    found = []
    for each in below.children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            found += [each] * (each.name() == _PROGRAM)
    return found


def validators(below: psutil.Process) -> list[psutil.Process]:
    return [each for each in node_processes(below) if each.cmdline()[1:2] == ["node"]]


def is_gone(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def sockets_beside(process: psutil.Process) -> list[tuple[str, str]]:
    """The local and remote address of each TCP or UDP socket over IPv4 or IPv6 that the process holds."""
    # psutil would look in our own namespace.
    held = {str(each.readlink()) for each in Path(f"/proc/{process.pid}/fd").iterdir() if each.is_symlink()}
    tables = (Path(f"/proc/{process.pid}/net/{name}") for name in ("tcp", "tcp6", "udp", "udp6"))
    lines = (
        line.split() for table in tables if table.exists() for line in table.read_text().splitlines()[1:]
    )
    return [(_address(each[1]), _address(each[2])) for each in lines if f"socket:[{each[9]}]" in held]


def _address(spelt: str) -> str:
    return ".".join(map(str, bytes.fromhex(spelt.partition(":")[0])[::-1]))


def packets_without_a_route(process: psutil.Process) -> int:
    """In its namespace, whose only routes lead to the nodes."""
    names, values = (
        line.split() for line in Path(f"/proc/{process.pid}/net/snmp").read_text().splitlines()[:2]
    )
    return int(values[names.index("OutNoRoutes")])


@contextlib.contextmanager
def hosts_on_a_switch(folder: Path, count: int, mbit_per_second: int) -> Iterator[list[SshHost]]:
    """Each has a namespace and the address 10.9.0.N. SSH starts in the switch's, which has no way out."""
    if os.geteuid() != 0:
        unavailable("an SSH server in a network namespace needs root")
    with contextlib.ExitStack() as started:
        switch, _ = started.enter_context(_namespace())
        _set_up(switch, "ip link add switch up type bridge", "ip address add 10.9.0.254/24 dev switch")
        folder.mkdir()
        (client := folder / "ssh").write_text(f'#!/bin/sh\nexec {shlex.join(switch)} ssh "$@"\n')
        client.chmod(0o755)
        hosts = []
        for number in range(1, count + 1):
            (inside, holder), address = started.enter_context(_namespace()), f"10.9.0.{number}"
            _set_up(
                switch, f"ip link add port{number} up master switch type veth peer name own netns {holder}"
            )
            rate = f"tc qdisc add dev own root tbf rate {mbit_per_second}mbit burst 8k limit 1m"
            _set_up(inside, f"ip address add {address}/24 dev own", "ip link set own up", rate)
            hosts.append(started.enter_context(ssh_host(folder / address, inside=inside, address=address)))
            hosts[-1].variables["ansible_ssh_executable"] = str(client)
        yield hosts


@contextlib.contextmanager
def _namespace() -> Iterator[tuple[list[str], int]]:
    """The command that enters it, and the process that holds it until its input ends."""
    holding = ["unshare", "--net", "sh", "-c", "echo; exec cat"]
    with subprocess.Popen(holding, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not (holder.stdout and holder.stdout.readline()):
            unavailable("this system makes no network namespace")
        try:
            yield ["nsenter", "--net", f"--target={holder.pid}"], holder.pid
        finally:
            holder.kill()


def _set_up(enter: list[str], *commands: str) -> None:
    for command in commands:
        subprocess.run([*enter, *command.split()], check=True)
