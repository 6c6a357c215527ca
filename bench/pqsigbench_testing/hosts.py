"""Real SSH servers on loopback, to stand in for the machines of an inventory."""

import ctypes
import getpass
import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from pqsigbench.hosts.inventory import Host, read_inventory, require_usable
from pqsigbench_testing.arm_root import arm_root, command_to_enter
from pqsigbench_testing.unavailable import unavailable

_SSHD = Path("/usr/sbin/sshd")
_LOOPBACK = "127.0.0.1"
_HANG = ["/bin/sh", "-c", "exec sleep 3600"]
_START_SECONDS = 60
_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class SshHost:
    variables: dict[str, Any]
    """The host's entry in an inventory."""
    home: Path
    """Its user's home folder, under the same path on the host and outside."""
    server: psutil.Process

    def processes(self) -> list[psutil.Process]:
        """What runs on the host, orphans too, apart from the server and its connections."""
        return [each for each in self._descendants() if not _is_connection(each)]

    def cut_connections(self, silently: bool = False) -> None:
        """Drops the open connections, or lets them fall silent like a pulled cable. New ones are accepted."""
        for connection in filter(_is_connection, self._descendants()):
            with suppress(psutil.NoSuchProcess):
                connection.send_signal(signal.SIGSTOP if silently else signal.SIGKILL)

    def stop(self) -> None:
        """Returns once all that ran on the host has ended. The server goes last, as it holds the orphans."""
        while alive := self._descendants():
            for process in alive:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            time.sleep(0.01)
        with suppress(psutil.NoSuchProcess):
            self.server.kill()

    def _descendants(self) -> list[psutil.Process]:
        alive = []
        for process in self.server.children(recursive=True) if self.server.is_running() else []:
            with suppress(psutil.NoSuchProcess):
                if process.status() != psutil.STATUS_ZOMBIE:
                    alive.append(process)
        return alive


@contextmanager
def ssh_host(
    folder: Path,
    enter: list[str] | None = None,
    *,
    hangs: bool = False,
    inside: Sequence[str] = (),
    address: str = _LOOPBACK,
) -> Iterator[SshHost]:
    """This machine, reached by SSH with a home of its own.

    `enter` is a command that runs every session, and `inside` one that runs the server, such as a cluster's
    `enter`, or that of a namespace with this `address`. A host that `hangs` accepts the login, and then
    never answers.
    """
    if not _SSHD.exists() or sys.platform != "linux":
        unavailable(f"test hosts need Linux and {_SSHD}")
    (folder / "home").mkdir(parents=True, exist_ok=True)
    with _reserved_port() as reservation:
        port = reservation.getsockname()[1]
        variables = _make_login(folder, address, port)
        server = _start_server(folder, f"{address}:{port}", _HANG if hangs else enter, inside)
    variables["ansible_python_interpreter"] = "/usr/bin/python3" if enter else sys.executable
    host = SshHost(variables, folder / "home", psutil.Process(server.pid))
    try:
        yield host
    finally:
        host.stop()
        server.wait()


@contextmanager
def arm_host(folder: Path) -> Iterator[SshHost]:
    """Emulated AArch64 Debian, with Python, hyperfine and the libraries. The controller builds for it."""
    (folder / "home").mkdir(parents=True, exist_ok=True)
    with ssh_host(folder, command_to_enter(arm_root(), folder / "home")) as host:
        host.variables["pqsigbench_cross_compile"] = True
        yield host


@contextmanager
def dead_host() -> Iterator[dict[str, Any]]:
    """The inventory entry of a port that refuses connections, and that nothing else can take meanwhile."""
    with socket.socket() as held:
        held.bind((_LOOPBACK, 0))
        yield {
            "ansible_host": _LOOPBACK,
            "ansible_port": held.getsockname()[1],
            "ansible_ssh_common_args": "-F /dev/null",
        }


def write_inventory(path: Path, hosts: Mapping[str, Mapping[str, Any]]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"all": {"hosts": hosts}}, indent=2, ensure_ascii=False), encoding="utf-8")
    return path


def _reserved_port() -> socket.socket:
    """Bound but not listening: sshd may share it, and the kernel hands it to nobody else."""
    reservation = socket.socket()
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind((_LOOPBACK, 0))
    return reservation


def _make_login(folder: Path, address: str, port: int) -> dict[str, Any]:
    for key in (folder / "host_key", folder / "user_key"):
        if not key.exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    (folder / "known_hosts").write_text(f"[{address}]:{port} {(folder / 'host_key.pub').read_text()}")
    options = [f'UserKnownHostsFile="{folder / "known_hosts"}"', "IdentitiesOnly=yes"]
    return {
        "ansible_host": address,
        "ansible_port": port,
        "ansible_user": getpass.getuser(),
        "ansible_ssh_private_key_file": str(folder / "user_key"),
        "ansible_ssh_common_args": shlex.join(["-F", "/dev/null", *(f"-o{each}" for each in options)]),
    }


def _start_server(
    folder: Path, listen: str, enter: list[str] | None, inside: Sequence[str]
) -> subprocess.Popen[bytes]:
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)
    configuration, log = folder / "sshd_config", folder / "sshd.log"
    configuration.write_text(_configuration(folder, listen, enter))
    with log.open("wb") as stream:
        server = subprocess.Popen(
            [*inside, _SSHD, "-D", "-e", "-f", configuration],
            stdin=subprocess.DEVNULL,
            stdout=stream,
            stderr=stream,
            start_new_session=True,
            preexec_fn=_adopt_orphans_and_end_with_the_tests,
        )
    deadline = time.monotonic() + _START_SECONDS
    while "Server listening" not in log.read_text():
        if server.poll() is not None or time.monotonic() > deadline:
            server.kill()
            unavailable(f"sshd does not start on loopback: {log.read_text().strip()}")
        time.sleep(0.02)
    return server


def _configuration(folder: Path, listen: str, enter: list[str] | None) -> str:
    environment = {"HOME": str(folder / "home")}
    if not enter:
        # With this machine's own tools, wherever they are, provisioning finds nothing to install.
        rustup = os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup"))
        environment |= {"PATH": f"{Path.home() / '.cargo/bin'}:{os.environ['PATH']}", "RUSTUP_HOME": rustup}
    lines = [
        f"ListenAddress {listen}",
        f'HostKey "{folder / "host_key"}"',
        f'AuthorizedKeysFile "{folder / "user_key.pub"}"',
        "AuthenticationMethods publickey",
        "KexAlgorithms curve25519-sha256",
        "PermitUserRC no",
        "PidFile none",
        "StrictModes no",
        "SetEnv " + " ".join(f'"{key}={value}"' for key, value in environment.items()),
    ]
    if enter:
        lines.append(f'ForceCommand exec {shlex.join(enter)} /bin/sh -c "$SSH_ORIGINAL_COMMAND"')
    return "\n".join(lines) + "\n"


def _adopt_orphans_and_end_with_the_tests() -> None:
    libc = ctypes.CDLL(None)
    libc.prctl(_PR_SET_CHILD_SUBREAPER, 1)
    libc.prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


def _is_connection(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.name().startswith("sshd"))
    return False


def load_inventory(path: Path) -> list[Host]:
    return require_usable(read_inventory(path))
