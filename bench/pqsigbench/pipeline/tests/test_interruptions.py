"""However a run is cut short, sealed runs stay as they are and the plain command carries on."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from pqsigbench_testing.hosts import ssh_host
from pqsigbench_testing.project import LOCAL, WITHOUT_REPORT, Project, sharing_builds, wait_until

pytestmark = pytest.mark.slow

ROUNDS = 12


def test_a_run_survives_kill_ctrl_c_and_a_cut_connection(tmp_path):
    project = Project(tmp_path / "project")
    with ssh_host(tmp_path / "host") as host:
        project.set_hosts({"remote": sharing_builds(host)})
        project.measure()
        sealed = project.raw_hashes()
        window = {"samples": ROUNDS, "warmup": 0, "window_ms": 700, "threads": [1]}
        project.set_campaign(rounds=ROUNDS, sweeps={"schemes": ["ecdsa-secp256k1"], "throughput": window})

        resumed_at = [0]

        def await_a_round(has_ended):
            wait_until(
                lambda: project.staged_rounds("remote") > resumed_at[-1] or has_ended(), "a round has run"
            )

        def signalled(send):
            controller = project.start(*WITHOUT_REPORT)
            await_a_round(lambda: controller.poll() is not None)
            send(controller.pid)
            return controller.communicate()[0]

        def cut_off():
            with ThreadPoolExecutor() as meanwhile:
                measuring = meanwhile.submit(project.measure)
                await_a_round(measuring.done)
                host.cut_connections()
            return measuring.result()

        for interrupted in (
            lambda: signalled(lambda pid: os.kill(pid, signal.SIGKILL)),
            lambda: signalled(lambda pid: os.killpg(pid, signal.SIGINT)),
            cut_off,
        ):
            output = interrupted()
            wait_until(lambda: not host.processes(), "the host's processes have ended", seconds=30)
            assert "Traceback" not in output
            assert project.raw_hashes() == sealed, output
            resumed_at.append(project.staged_rounds("remote"))
        assert "the connection was lost" in project.failed_hosts()["remote"]

        project.measure()

    _, run = project.runs()
    assert [sitting.first_round for sitting in run.manifest.sittings] == resumed_at
    assert [sitting.after is None for sitting in run.manifest.sittings] == [True, True, True, False]
    assert [each.round for each in run.rounds()] == list(range(ROUNDS))
    assert sealed.items() <= project.raw_hashes().items()


def test_a_host_is_sealed_while_a_slower_one_still_runs_and_ctrl_c_loses_neither(tmp_path):
    project = Project(tmp_path / "project")
    queue = ["sh", "-c", f'until [ -e {tmp_path}/go ]; do sleep 0.2; done; exec "$@"', "queue"]
    project.set_hosts({"fast": LOCAL, "slow": LOCAL | {"pqsigbench_command_prefix": queue}})
    controller = project.start(*WITHOUT_REPORT)
    log = project.results.work / "logs" / "slow" / "build-harness.log"
    wait_until(
        lambda: controller.poll() is not None or (project.runs() and "waiting" in log.read_text()),
        "one is sealed",
    )
    os.killpg(controller.pid, signal.SIGINT)
    output, _ = controller.communicate()
    (tmp_path / "go").touch()

    assert controller.returncode == 130
    assert "slow: waiting for `sh` to start" in output
    assert output.splitlines()[-1].startswith("Interrupted.")
    assert "Traceback" not in output
    assert [run.manifest.host for run in project.runs()] == ["fast"]
