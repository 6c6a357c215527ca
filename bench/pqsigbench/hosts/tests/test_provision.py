import os
import shlex
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from pqsigbench import paths
from pqsigbench.errors import UserError
from pqsigbench.hosts import provision, provision_playbook
from pqsigbench.hosts.ansible_source import ansible_environment
from pqsigbench.hosts.inventory import Host
from pqsigbench_testing.hosts import arm_host, dead_host, load_inventory, ssh_host, write_inventory

pytestmark = pytest.mark.slow

WIDGET_CATALOGUE = """\
tools_catalogue:
  - {name: a widget, purposes: [report, measure], commands: [widget], packages: {apt: [widget]}}
"""
SUDO = 'while [ "${1#-}" != "$1" ] || [ "$1" = root ]; do shift; done; exec "$@"'
INSTALLS = 'if [ "$1" = install ]; then cp "$0" "${0%/*}/widget"; else exit 100; fi'


@pytest.fixture
def apt(tmp_path, monkeypatch):
    """The real role, needing only a widget, on a machine whose apt-get and sudo are the given scripts."""
    shutil.copytree(paths.ANSIBLE, tmp_path / "ansible")
    (tmp_path / "ansible/roles/tools/vars/main.yml").write_text(WIDGET_CATALOGUE)
    monkeypatch.setattr(paths, "ANSIBLE", tmp_path / "ansible")
    monkeypatch.setattr(provision, "_ROLE", tmp_path / "ansible/roles/tools")
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    monkeypatch.setenv("PQSIGBENCH_CACHE", str(tmp_path / "cache"))

    def apt(script, sudo=SUDO):
        for name, text in {"apt-get": script, "sudo": sudo}.items():
            (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{text}\n")
            (tmp_path / "bin" / name).chmod(0o755)

    return apt


def provision_one(folder, variables, seconds=120, tell=bool):
    inventory = write_inventory(folder / "hosts.yml", {"one": variables})
    return provision.provision_host(inventory, load_inventory(inventory)[0], folder / "log", seconds, tell)


def provision_here(folder, seconds=120, **variables):
    return provision_one(folder, {"ansible_connection": "local", **variables}, seconds)


def provision_all(inventory):
    def provision_host(host):
        return host.name, provision.provision_host(inventory, host, inventory.with_name("log"), 120)

    with ThreadPoolExecutor(4) as pool:
        return {
            name: reason for name, reason in pool.map(provision_host, load_inventory(inventory)) if reason
        }


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def clients_of(folder):
    """Ansible and ssh, which name the folder in their arguments."""
    commands = (" ".join(each.info["cmdline"] or []) for each in psutil.process_iter(["cmdline"]))
    return [command for command in commands if str(folder) in command and "sshd" not in command]


def test_good_hosts_are_ready_and_bad_ones_named_without_their_address(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("ANSIBLE_HOST_KEY_CHECKING", "false")
    folder = tmp_path / "bureau de Zoë"
    with ssh_host(folder / "x86") as x86, arm_host(folder / "arm") as arm, dead_host() as dead:
        ssh, *to_arm = load_inventory(write_inventory(folder / "jump.yml", {"arm": arm.variables}))[
            0
        ].ssh_command
        jump = shlex.quote("-oProxyCommand=" + shlex.join([ssh, "-W", "%h:%p", *to_arm]))
        options = x86.variables["ansible_ssh_common_args"]
        entries = {
            "x86 & $co": x86.variables | {"ansible_become": True},
            "arm": arm.variables,
            "dead": dead,
            "stranger": x86.variables | {"ansible_ssh_common_args": "-F /dev/null -oUserKnownHostsFile=none"},
            "wrong-key": x86.variables | {"ansible_ssh_private_key_file": str(folder / "arm/user_key")},
            "behind": x86.variables | {"ansible_ssh_common_args": f"{options} {jump}"},
            "interactive": x86.variables | {"ansible_ssh_common_args": f"{options} -tt -oRemoteCommand=sh"},
            "bad-option": x86.variables | {"ansible_ssh_extra_args": "-oColour=yes"},
            "no-python": x86.variables | {"ansible_python_interpreter": "/absent/python3"},
        }
        inventory = write_inventory(folder / "hosts.yml", entries)
        failures = provision_all(inventory)
    assert set(entries) - set(failures) == {"x86 & $co", "arm", "behind", "interactive"}
    assert "ssh refuses its own configuration" in failures["bad-option"]
    assert "refused the connection" in failures["dead"]
    assert "host key is not known" in failures["stranger"]
    assert "refused the login" in failures["wrong-key"]
    assert "/absent/python3" in failures["no-python"]
    assert "127.0.0.1" not in str(failures)


def test_the_cause_is_found_when_ssh_ends_before_ansible_writes_to_it(tmp_path):
    with dead_host() as dead:
        (host,) = load_inventory(write_inventory(tmp_path / "hosts.yml", {"dead": dead}))
        result, told = {"unreachable": True, "msg": "[Errno 32] Broken pipe"}, []
        reason = provision_playbook._reason(host, result, told.append)
    assert "refused the connection" in reason
    assert "127.0.0.1" in told[0]


def test_a_reason_holds_no_address_and_no_user():
    host = Host(name="pi", ssh_command=["ssh", "-o", "User=zoe", "board7"])
    said = "zoe may not run sudo on board7 (10.1.2.3), see /home/other/log or ask me@lab"
    told = []
    assert provision_playbook._reason(host, {"stderr": said}, told.append) == (
        "... may not run sudo on ... (...), see .../log or ask ..."
    )
    assert told == [f"It said: {said}"]


def test_settings_for_interactive_logins_do_not_reach_the_ssh_command(tmp_path):
    (tmp_path / "config").write_text("RequestTTY force\nRemoteCommand tmux attach\n")
    with ssh_host(tmp_path) as host:
        host.variables["ansible_ssh_extra_args"] = f"-F {tmp_path}/config"
        (loaded,) = load_inventory(write_inventory(tmp_path / "hosts.yml", {"a": host.variables}))
        assert subprocess.check_output([*loaded.ssh_command, "cat"], input=b"\4\n", timeout=60) == b"\4\n"


def test_a_host_that_hangs_is_named_and_leaves_no_process(tmp_path):
    with ssh_host(tmp_path, hangs=True) as host:
        assert "did not answer within 3 s" in provision_one(tmp_path, host.variables, 3)
        wait_until(lambda: not clients_of(tmp_path))


def test_asking_ssh_for_the_cause_of_a_broken_pipe_has_a_time_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(provision_playbook, "_START_SECONDS", 2)
    with ssh_host(tmp_path, hangs=True) as host:
        (loaded,) = load_inventory(write_inventory(tmp_path / "hosts.yml", {"a": host.variables}))
        result = {"unreachable": True, "msg": "[Errno 32] Broken pipe"}
        assert "did not answer in time" in provision_playbook._reason(loaded, result, bool)


def test_ansible_and_ssh_end_when_their_caller_is_killed(tmp_path):
    script = (
        "from pqsigbench_testing.hosts import load_inventory;"
        "import sys, pathlib; from pqsigbench.hosts.provision import provision_host;"
        "path = pathlib.Path(sys.argv[1]);"
        "provision_host(path, load_inventory(path)[0], path.with_name('log'), 600)"
    )
    with ssh_host(tmp_path, hangs=True) as host:
        inventory = write_inventory(tmp_path / "hosts.yml", {"a": host.variables})
        with subprocess.Popen(
            [sys.executable, "-c", script, inventory], env=os.environ | {"TMPDIR": tmp_path}
        ) as caller:
            wait_until(host.processes)
            caller.kill()
        wait_until(lambda: not clients_of(tmp_path))


def test_installing_has_a_longer_limit_of_its_own(apt, tmp_path, monkeypatch):
    apt("sleep 600")
    monkeypatch.setattr(provision_playbook, "INSTALL_SECONDS", 1)
    assert "Installing took more than 1 s" in provision_here(tmp_path)


def test_the_playbook_gets_the_users_variables_and_configuration_for_that_host_alone(
    apt, tmp_path, monkeypatch
):
    apt(f'[ "$WAY" = theirs ] && {{ {INSTALLS}; }}')
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ansible.cfg").write_text(
        "[defaults]\nstdout_callback = minimal\ncallback_result_format = yaml\nvault_password_file = secret\n"
    )
    (tmp_path / "shell").write_text('#!/bin/sh\nWAY=theirs exec /bin/sh "$@"\n')
    (tmp_path / "shell").chmod(0o755)
    (tmp_path / "group_vars").mkdir()
    (tmp_path / "group_vars/all.yml").write_text(
        "ansible_shell_executable: '{{ inventory_dir }}/shell'", "utf-16"
    )
    (tmp_path / "hosts").write_text(
        "[node]\nnode pqsigbench_slurm={}\nother ansible_connection=local\n", "utf-8-sig"
    )
    (tmp_path / "secret").write_text("open")
    (tmp_path / "group_vars/node.yml").write_text("ansible_become_password: sesame\n")
    encrypt = [sys.executable, "-m", "ansible", "vault", "encrypt", "group_vars/node.yml"]
    subprocess.run(encrypt, input=b"", capture_output=True, env=ansible_environment(), check=True)
    host = load_inventory(tmp_path / "hosts")[0]
    assert provision.provision_host(tmp_path / "hosts", host, tmp_path / "log", 120) is None
    log = (tmp_path / "log").read_text()
    assert ('may_become\\": true' in log, "sesame" in log, "[other]" in log) == (True, False, False)


def test_hosts_on_one_machine_take_turns_at_the_package_manager(apt, tmp_path):
    apt(f'mkdir "$0.lock" || touch "$0.clash"; sleep 1; rmdir "$0.lock"; {INSTALLS}')
    hosts = {name: {"ansible_connection": "local"} for name in "ab"}
    assert provision_all(write_inventory(tmp_path / "hosts.yml", hosts)) == {}
    assert not (tmp_path / "bin/apt-get.clash").exists()


def test_a_missing_tool_is_installed_once_despite_a_broken_repository(apt, tmp_path):
    apt(INSTALLS)
    shipped = set(paths.ANSIBLE.rglob("*"))
    assert provision_here(tmp_path) is None
    assert shutil.which("widget")
    (tmp_path / "log").unlink()
    assert provision_here(tmp_path) is None
    assert not (tmp_path / "log").exists()
    assert set(paths.ANSIBLE.rglob("*")) == shipped


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("echo E: No space left >&2; exit 100", "No space left"),
        ("echo held back; exit 1", "held back"),
        ("", "still lacks a widget"),
    ],
)
def test_an_installation_that_fails_or_does_not_help_is_a_failure(apt, tmp_path, script, reason):
    apt(script)
    assert reason in provision_here(tmp_path)


def test_a_playbook_that_cannot_start_fails_the_host(apt, tmp_path):
    (paths.ANSIBLE / "provision.yml").write_text("- [")
    told = []
    assert "stopped early" in provision_one(tmp_path, {"ansible_connection": "local"}, tell=told.append)
    assert "Ansible said: YAML parsing failed" in told[0]


def test_an_optional_tool_that_cannot_be_installed_costs_no_host_and_the_reason_is_told(apt, tmp_path):
    catalogue = WIDGET_CATALOGUE.replace("commands:", "optional: true, commands:")
    (paths.ANSIBLE / "roles/tools/vars/main.yml").write_text(catalogue)
    apt('[ "$1" = update ] || { echo E: Unable to locate package widget >&2; exit 100; }')
    told = []
    assert provision_one(tmp_path, {"ansible_connection": "local"}, tell=told.append) is None
    assert told == ["The package manager said: E: Unable to locate package widget"]


@pytest.mark.parametrize(
    ("version", "chosen", "used"),
    [
        ("sudo-rs 0.2.13", {}, "sudo.ws"),
        ("sudo-rs 0.2.13", {"ansible_become_exe": "own-sudo"}, "own-sudo"),
        ("Sudo version 1.9.17", {}, "sudo"),
    ],
)
def test_sudo_rs_is_passed_over_unless_the_user_has_chosen(apt, tmp_path, monkeypatch, version, chosen, used):
    sudo = f'[ "$1" = --version ] && exec echo {version}\n[ "$2" = true ] || touch "$0.used"\n{SUDO}'
    apt(INSTALLS, sudo)
    for name in ("sudo.ws", "own-sudo"):
        shutil.copy(tmp_path / "bin/sudo", tmp_path / "bin" / name)
    # So that root, too, has to become root.
    survey = paths.ANSIBLE / "roles/tools/files/survey_tools.py"
    survey.write_text(survey.read_text().replace("os.geteuid()", "1000"))
    monkeypatch.setenv("ANSIBLE_BECOME_ALLOW_SAME_USER", "true")
    assert provision_here(tmp_path, **chosen) is None
    assert [file.stem for file in tmp_path.glob("bin/*.used")] == [used]


def test_the_controller_starts_ansible_only_while_something_is_missing(apt, monkeypatch):
    apt(INSTALLS)
    assert provision.main(["--for", "test"]) == 0
    assert shutil.which("widget")
    monkeypatch.setattr(provision_playbook, "run_playbook", None)
    assert provision.main(["--for", "test"]) == 0


@pytest.mark.parametrize(("task", "status"), [("test", 1), ("report", 0)])
def test_the_controller_prints_the_line_to_run_and_a_report_goes_on(apt, monkeypatch, capsys, task, status):
    apt(INSTALLS, sudo="exit 1")
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    assert provision.main(["--for", task]) == status
    cause, line = capsys.readouterr().err.splitlines()
    assert "a widget" in cause
    assert line == "sudo apt-get update; sudo apt-get install -y --no-install-recommends --no-remove widget"


def test_a_host_fails_if_the_controller_cannot_build_for_it(tmp_path, monkeypatch):
    def refuse(purposes, log):
        raise UserError(" ".join(purposes))

    monkeypatch.setattr(provision_playbook, "run_playbook", lambda *_: "riscv64")
    monkeypatch.setattr(provision, "provision_controller", refuse)
    reason = provision_one(tmp_path, {"pqsigbench_cross_compile": True})
    assert reason == "The controller cannot build for it. build cross-riscv64"


def test_a_slurm_node_is_not_this_machine(apt, tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(provision, "provision_controller", lambda purposes, _: asked.extend(purposes))
    inventory = write_inventory(tmp_path / "hosts.yml", {"node": {"pqsigbench_slurm": {}}})
    assert provision.main(["--inventory", str(inventory)]) == 0
    assert asked == ["report", "fetch"]
