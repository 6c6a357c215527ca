"""The real agent, with small scripts in the harness's place."""

import json
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest

from pqsigbench.agent import libraries
from pqsigbench.agent.processes import HostError
from pqsigbench.config.tool_ranges import ranges
from pqsigbench.hosts.connection import HostFailedError, agent_archive, agent_command, connect
from pqsigbench.hosts.inventory import Host
from pqsigbench.hosts.provision import provision_host
from pqsigbench_testing.hosts import dead_host, load_inventory, ssh_host, write_inventory
from pqsigbench_testing.project import wait_until


@pytest.fixture
def host(tmp_path):
    return Host(name="here", local=True, workdir=str(tmp_path / "work dir"))


def stand_in(script, tmp_path, timeout_seconds=60, alone=False):
    file = tmp_path / "harness"
    file.write_text(f"#!/bin/sh\n{script}\n")
    file.chmod(0o755)
    return {"harness": str(file), "timeout_seconds": timeout_seconds, "alone": alone}


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("script", "kind", "reason"),
    [
        ("echo noise >&2; echo needs avx2 >&2; exit 3", "unsupported", "needs avx2"),
        ("echo accepted a forgery >&2; exit 1", "fault", "accepted a forgery"),
        ("kill -SEGV $$", "fault", "it crashed with SIGSEGV"),
        ("echo out of memory >&2; exit 4", "memory", "out of memory"),
        ("echo over the limit >&2; exit 5", "tool", "over the limit"),
        ("exit 0", "fault", "it ended without a result"),
        ("kill -KILL $$", "memory", "it was killed"),
        ("sleep 600 & wait", "time", "it gave no answer within 2 s"),
        (f'echo "{Path.home()}/secret" >&2; exit 1', "fault", "~/secret"),
    ],
)
def test_each_way_to_fail_is_told_apart(host, tmp_path, script, kind, reason):
    with connect(host) as agent:
        agent.take_machine(**stand_in(script, tmp_path, timeout_seconds=2 if "sleep" in script else 60))
        outcome = agent.ask_harness([])
    assert outcome["failed"] == kind
    assert outcome["reason"].startswith(reason)


@pytest.mark.parametrize("ending", ["silence", "end of input"])
def test_no_child_outlives_the_controller(host, tmp_path, ending):
    child = tmp_path / "child"
    script = f"trap '' TERM; sleep 600 & echo $! > {child}.new; mv {child}.new {child}; wait"
    requests = [("take_machine", stand_in(script, tmp_path, 600)), ("ask_harness", {"arguments": []})]
    lines = [
        json.dumps({"method": name, "arguments": [], "named": each, "payload_bytes": 0}) + "\n"
        for name, each in requests
    ]
    command = agent_command(host, patience_seconds=2 if ending == "silence" else 600)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, bufsize=0) as agent:
        agent.stdin.write(agent_archive() + "".join(lines).encode())
        while not child.exists():
            agent.stdin.write(b"\n")
            threading.Event().wait(0.05)
        if ending == "end of input":
            agent.stdin.close()
        agent.wait(timeout=60)
    wait_until(lambda: has_ended(int(child.read_text())), "the child has ended", seconds=30)


@pytest.mark.slow
def test_a_second_controller_waits_for_the_machine(host, tmp_path):
    entered = threading.Event()

    def enter():
        with connect(host) as second:
            second.take_machine(**stand_in("", tmp_path))
            entered.set()

    with connect(host) as first:
        first.take_machine(**stand_in("", tmp_path, alone=True))
        threading.Thread(target=enter).start()
        assert not entered.wait(2)
    assert entered.wait(600)


def test_work_that_is_ended_from_outside_discredits_no_scheme(host, tmp_path):
    with connect(host) as agent:
        agent.take_machine(**stand_in("kill -TERM $$", tmp_path))
        with pytest.raises(HostFailedError, match="ended from outside"):
            agent.ask_harness([])


@pytest.mark.slow
def test_a_busy_host_is_waited_for_and_a_frozen_one_is_given_up(host, tmp_path):
    with connect(host, timeout_seconds=4) as agent:
        agent.take_machine(**stand_in('[ "$1" = freeze ] && kill -STOP $PPID || sleep 11; echo {}', tmp_path))
        assert agent.ask_harness([]) == {"result": {}}
        with pytest.raises(HostFailedError, match="no sign of life for 4 s"):
            agent.ask_harness(["freeze"])


def test_a_work_folder_that_cannot_be_made_names_the_setting(host, tmp_path):
    (tmp_path / "work dir").touch()
    with connect(host) as agent, pytest.raises(HostFailedError, match="Set pqsigbench_workdir"):
        agent.describe()


def test_a_core_that_the_host_lacks_fails_the_host(host):
    with connect(host) as agent, pytest.raises(HostFailedError, match="9999"):
        agent.choose_cores(allowed=[9999])


def test_a_missing_prefix_command_fails_the_host(host):
    missing = host.model_copy(update={"command_prefix": ["no-such-launcher"]})
    with pytest.raises(HostFailedError, match="cannot start no-such-launcher"), connect(missing):
        pass


def test_a_dead_host_is_explained(tmp_path):
    with dead_host() as variables:
        (dead,) = load_inventory(write_inventory(tmp_path / "inventory.yml", {"dead": variables}))
        told = []
        with connect(dead, told.append) as agent, pytest.raises(HostFailedError, match="refus") as failure:
            agent.describe()
    assert "127.0.0.1" not in str(failure.value)
    assert told == [
        f"ssh said: ssh: connect to host 127.0.0.1 port {variables['ansible_port']}: Connection refused"
    ]


def inventory_with(remote, tmp_path, ssh_config="", **variables):
    (tmp_path / "ssh_config").write_text(ssh_config)
    arguments = remote.variables["ansible_ssh_common_args"].replace("/dev/null", str(tmp_path / "ssh_config"))
    entry = remote.variables | {"ansible_ssh_common_args": arguments} | variables
    inventory = write_inventory(tmp_path / "inventory.yml", {"remote": entry})
    return inventory, load_inventory(inventory)[0]


@pytest.mark.slow
def test_settings_for_interactive_logins_do_no_harm_to_provisioning_or_to_the_agent(tmp_path):
    with ssh_host(tmp_path / "host") as remote:
        port = remote.variables["ansible_port"]
        settings = [
            *("RequestTTY force", "RemoteCommand tmux attach", "PermitLocalCommand yes", "LocalCommand cat"),
            *("SessionType none", "StdinNull yes", "ForkAfterAuthentication yes", "ExitOnForwardFailure yes"),
            f"LocalForward 127.0.0.1:{port} 127.0.0.1:{port}",
            *("ControlMaster auto", "ControlPersist 20", f"ControlPath {tmp_path}/m"),
        ]
        inventory, loaded = inventory_with(
            remote, tmp_path, "\n".join(settings), ansible_ssh_extra_args="-tt"
        )
        assert provision_host(inventory, loaded, tmp_path / "log", 60) is None
        with connect(loaded, total_seconds=60) as agent:
            assert agent.describe()["machine"]["logical_cpus"] >= 1
            assert not (tmp_path / "m").exists()


@pytest.mark.slow
def test_a_changed_host_key_is_told_in_sshs_own_words_too_though_it_is_set_to_be_quiet(tmp_path):
    told = []
    with ssh_host(tmp_path / "host") as remote:
        known = tmp_path / "host/known_hosts"
        known.write_text(f"{known.read_text().split()[0]} {(tmp_path / 'host/user_key.pub').read_text()}")
        inventory, loaded = inventory_with(remote, tmp_path, "LogLevel QUIET")
        assert "key has changed" in provision_host(inventory, loaded, tmp_path / "log", 60, told.append)
        with connect(loaded, told.append) as agent, pytest.raises(HostFailedError, match="key has changed"):
            agent.describe()
    assert ["ssh said: " in each and "Host key verification failed" in each for each in told] == [True] * 2


@pytest.mark.slow
def test_a_login_that_a_crowded_server_turns_away_is_tried_again(tmp_path, monkeypatch):
    monkeypatch.setattr("random.uniform", lambda *_: 0)
    (ssh := tmp_path / "ssh").write_text(
        f"#!/bin/sh\nn=$(cat {tmp_path}/drops); echo $((n - 1)) > {tmp_path}/drops\n"
        '[ "$n" -gt 0 ] && set -- "-oProxyCommand=head -n 1 >/dev/null" "$@"\nexec ssh "$@"\n'
    )
    ssh.chmod(0o755)
    with ssh_host(tmp_path / "host") as remote:
        inventory, loaded = inventory_with(remote, tmp_path, ansible_ssh_executable=str(ssh))
        (tmp_path / "drops").write_text("2")
        assert provision_host(inventory, loaded, tmp_path / "log", 60) is None
        (tmp_path / "drops").write_text("3")
        with connect(loaded) as agent:
            assert agent.choose_cores(None)
        (tmp_path / "drops").write_text("4")
        with connect(loaded) as agent, pytest.raises(HostFailedError, match="MaxStartups"):
            agent.choose_cores(None)


def ssh_that_counts(tmp_path, first_call):
    """Any later call fails at once, so that a wrong retry cannot hang the test."""
    (ssh := tmp_path / "ssh").write_text(
        f"#!/bin/sh\necho >> {tmp_path}/calls\n[ $(wc -l < {tmp_path}/calls) = 1 ] || exit 1\n{first_call}\n"
    )
    ssh.chmod(0o755)
    return str(ssh)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limit", "words"),
    [({"total_seconds": 3}, "did not answer within 3 s"), ({"timeout_seconds": 1}, "no sign of life")],
)
def test_a_host_that_was_given_up_is_not_tried_again(tmp_path, limit, words):
    ssh = ssh_that_counts(tmp_path, 'exec ssh "$@"')
    with ssh_host(tmp_path / "host", hangs=True) as hung:
        _, loaded = inventory_with(hung, tmp_path, ansible_ssh_executable=ssh)
        (tmp_path / "calls").write_text("")
        with connect(loaded, **limit) as agent, pytest.raises(HostFailedError, match=words):
            agent.describe()
    assert (tmp_path / "calls").read_text() == "\n"


def test_the_deadline_also_ends_the_wait_for_another_try(tmp_path, monkeypatch):
    monkeypatch.setattr("random.uniform", lambda *_: 20)
    crowded = Host(name="crowded", ssh_command=[ssh_that_counts(tmp_path, "exit 255"), "127.0.0.1"])
    with connect(crowded, total_seconds=2) as agent, pytest.raises(HostFailedError, match="within 2 s"):
        agent.describe()
    assert (tmp_path / "calls").read_text() == "\n"


def test_a_python_older_than_the_stated_range_says_so_before_it_imports_the_agent(host):
    oldest = ranges()["python"].oldest
    major, minor = map(int, oldest.split("."))
    *_, bootstrap, _, _, _ = agent_command(host)
    program = f"import sys; sys.version_info = ({major}, {minor - 1}, 99); {bootstrap}"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (
        done.stderr == f"Its Python is older than {oldest}. Name a newer one in ansible_python_interpreter.\n"
    )


@pytest.mark.slow
def test_no_shell_interprets_the_prefix_or_the_folder_and_a_chatty_login_is_harmless(tmp_path):
    trap = f"$(touch {tmp_path}/run) `touch {tmp_path}/run` ; 'a\" *"
    prefix = ["sh", "-c", 'printf "Welcome %s" "$0" | tee "$HOME/seen"; exec "$@"', trap]
    with ssh_host(tmp_path / "host") as remote:
        variables = remote.variables | {"pqsigbench_command_prefix": prefix, "pqsigbench_workdir": "~/$X; y"}
        (loaded,) = load_inventory(write_inventory(tmp_path / "inventory.yml", {"remote": variables}))
        with connect(loaded) as agent:
            assert agent.describe()["machine"]["logical_cpus"] >= 1
    assert (remote.home / "seen").read_text() == f"Welcome {trap}"
    assert (remote.home / "$X; y").is_dir()
    assert not (tmp_path / "run").exists()


def test_a_cross_build_names_the_library_that_the_host_lacks(tmp_path):
    with pytest.raises(HostError, match="libcrypto"):
        libraries.pack(tmp_path)
