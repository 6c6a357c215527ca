"""One run of the provisioning playbook, for one host of the user's inventory."""

import getpass
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from pqsigbench import paths
from pqsigbench.config.tool_ranges import out_of_range
from pqsigbench.errors import UserError
from pqsigbench.hosts.ansible_source import InventorySource, ansible_source
from pqsigbench.hosts.inventory import Host
from pqsigbench.hosts.ssh_failures import explain_ssh_failure, own_words, public

INSTALL_SECONDS = 2 * 3600
_START_SECONDS = 120
_INSTALL_TASK = "Run the package manager"
_RESULT = re.compile(r"^(?:ok|changed|fatal|failed): .*? => (\{.*\})$", re.MULTILINE)
_ERROR = re.compile(r"^\[ERROR\]: (.+)", re.MULTILINE)
# Ansible gets SIGTERM when the input closes: at a time limit, or however this process ends.
_UNTIL_INPUT_CLOSES = 'exec 3<&0; (read -r _ <&3; kill 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'
# All else is as the user has configured it.
_SETTINGS = {
    "ANSIBLE_STDOUT_CALLBACK": "default",
    "ANSIBLE_CALLBACK_RESULT_FORMAT": "json",
    "ANSIBLE_CALLBACK_FORMAT_PRETTY": "false",
    "ANSIBLE_DISPLAY_OK_HOSTS": "true",
    "ANSIBLE_DISPLAY_SKIPPED_HOSTS": "true",
    "ANSIBLE_VERBOSITY": "1",
    "ANSIBLE_NOCOWS": "true",
    "ANSIBLE_PIPELINING": "true",
    "ANSIBLE_ASK_PASS": "false",
    "ANSIBLE_BECOME_ASK_PASS": "false",
}


def run_playbook(
    inventory: Path | None,
    host: Host,
    purposes: list[str],
    log: Path,
    timeout_seconds: float,
    tell: Callable[[str], object] = bool,
) -> str:
    """Returns the host's architecture, or raises why it is not ready. The controller has no inventory."""
    log.parent.mkdir(parents=True, exist_ok=True)
    alone = nullcontext(InventorySource(Path(f"{host.name},"), "host_list", {}, {}))
    with (
        ansible_source(inventory) if inventory else alone as source,
        tempfile.TemporaryDirectory(prefix="pqsigbench-") as scratch,
    ):
        # A copy, since Ansible also reads any group_vars that lie beside a playbook.
        playbook = shutil.copy(paths.ANSIBLE / "provision.yml", scratch)
        # Marked so that Ansible never takes a text for a template.
        texts = {
            key: {"__ansible_unsafe": text} for key, text in (_connection(host) | source.location).items()
        }
        extra = json.dumps(texts | {"tools_purposes": purposes})
        command = [sys.executable, "-P", "-m", "ansible", "playbook", playbook, "--extra-vars", extra]
        command += ["--inventory", str(source.path), "--limit", f"{host.name},"]
        folders = {"ANSIBLE_ROLES_PATH": str(paths.ANSIBLE / "roles"), "ANSIBLE_LOCAL_TEMP": scratch}
        status, output = _run(command, source.environment() | _SETTINGS | folders, log, timeout_seconds)
    results = [json.loads(each) for each in _RESULT.findall(output)]
    for result in results:
        # An optional tool's, or an update's, which may be why a later step finds no package.
        if result.get("rc") and result.get("item", {}).get("required") is False:
            tell(own_words(_words_of(result), "The package manager"))
    if status or not results:
        if reason := _reason(host, results[-1] if results and results[-1].get("rc") != 0 else {}, tell):
            raise UserError(reason)
        tell(own_words(next(iter(_ERROR.findall(output)), output), "Ansible"))
        raise UserError(f"Ansible stopped early. See {log.name}.")
    return str(json.loads(results[0]["stdout"])["architecture"])


def _connection(host: Host) -> dict[str, str]:
    """The host's own ssh command, which holds the user's settings: measuring connects in the same way."""
    if host.local:
        return {"ansible_connection": "local", "ansible_python_interpreter": host.python}
    options = [*host.ssh_command[1:-1], "-oServerAliveInterval=15"]
    return {
        "ansible_connection": "ssh",
        "ansible_python_interpreter": host.python,
        "ansible_ssh_args": shlex.join(options),
        "ansible_ssh_host_key_checking": "true",
        "ansible_ssh_transfer_method": "piped",
        **dict.fromkeys(
            ("ansible_ssh_common_args", "ansible_ssh_extra_args", "ansible_ssh_private_key_file"), ""
        ),
    }


def _run(command: list[str], environment: dict[str, str], log: Path, step_seconds: float) -> tuple[int, str]:
    process = subprocess.Popen(
        ["/bin/sh", "-c", _UNTIL_INPUT_CLOSES, "sh", *command],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    )
    assert process.stdin
    assert process.stdout
    output, limit = "", max(step_seconds, _START_SECONDS)
    timer = _timer(limit, process.stdin.close)
    with process, log.open("a", encoding="utf-8", buffering=1) as stream:
        for line in process.stdout:
            output += line
            stream.write(line)
            if line.startswith("TASK ["):
                timer.cancel()
                limit = INSTALL_SECONDS if _INSTALL_TASK in line else step_seconds
                timer = _timer(limit, process.stdin.close)
        status, timed_out = process.wait(), process.stdin.closed
        timer.cancel()
    if status and timed_out and limit == INSTALL_SECONDS:
        raise UserError(f"Installing took more than {limit:g} s. See whether its package manager is stuck.")
    if status and timed_out:
        raise UserError(f"It did not answer within {limit:g} s. Check that a command runs there and ends.")
    return status, output


def _timer(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


def _unfit_python(host: Host) -> str | None:
    """On a Python that it does not support, Ansible's module ends with only a traceback."""
    ask = [host.python, "--version"]
    command = ask if host.local else [*host.ssh_command, shlex.join(ask)]
    with suppress(OSError, subprocess.TimeoutExpired):
        done = subprocess.run(command, input=b"", capture_output=True, check=False, timeout=_START_SECONDS)
        if version := re.search(rb"^Python (\d+\.\d+)", done.stdout + done.stderr, re.MULTILINE):
            return next((each.message for each in out_of_range({"python": version[1].decode()})), None)
    return None


def _ssh_complaint(host: Host) -> str:
    command = [*host.ssh_command, "true"]
    try:
        done = subprocess.run(command, input=b"", capture_output=True, check=False, timeout=_START_SECONDS)
    except subprocess.TimeoutExpired:
        return "the login timed out"
    return done.stderr.decode(errors="replace")


def _words_of(result: dict[str, Any]) -> str:
    places = ("stderr", "module_stderr", "stdout", "module_stdout", "msg")
    return next((str(result[place]) for place in places if result.get(place)), "")


def _reason(host: Host, result: dict[str, Any], tell: Callable[[str], object]) -> str:
    said = _words_of(result)
    if "module_stderr" in result and (finding := _unfit_python(host)):
        return f"{finding[0].upper()}{finding[1:]}."
    if result.get("unreachable") and "Broken pipe" in said:
        # When ssh ends before Ansible has written to it, Ansible reports only that.
        said = _ssh_complaint(host)
    if result.get("unreachable"):
        tell(own_words(said.rpartition("via ssh: ")[2]))
    reason = explain_ssh_failure(said) if result.get("unreachable") else public(said)
    users = [each.removeprefix("User=") for each in host.ssh_command if each.startswith("User=")]
    for word in {*host.ssh_command[-1:], *users, getpass.getuser()} - {host.name, "root"}:
        reason = re.sub(rf"(?<![\w-]){re.escape(word)}(?![\w-])", "...", reason)
    if "..." in reason and not result.get("unreachable"):
        tell(own_words(said, "It"))
    return reason
