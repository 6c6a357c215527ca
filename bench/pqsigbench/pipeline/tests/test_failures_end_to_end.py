"""One failure costs only itself, and is tried again when its cause has changed."""

import hashlib
import json
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pqsigbench.agent.locks import MACHINE_LOCK, locked
from pqsigbench.building.builder import Builder
from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.hosts.connection import connect
from pqsigbench.hosts.inventory import Host
from pqsigbench_testing.hosts import ssh_host
from pqsigbench_testing.pinned import shipped_catalogue
from pqsigbench_testing.project import LOCAL, Project, wait_until
from pqsigbench_testing.submissions import write_toy
from pqsigbench_testing.unavailable import unavailable

ECDSA = "ecdsa-secp256k1"


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


def script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


def failures(run):
    return [(failure.cell.split("/")[2], failure.kind) for failure in run.manifest.failures]


def workloads_of(run):
    return {cell.workload for cell in run.manifest.cells if cell.sweep or cell.workload != "operation"}


@pytest.mark.slow
def test_a_host_that_hangs_is_named_after_the_time_limit_and_the_others_finish(project, tmp_path):
    with ssh_host(tmp_path / "host", hangs=True) as hung:
        project.set_hosts({"hung": hung.variables, "sound": LOCAL})
        output = project.measure(host_timeout_seconds="15")
    assert [run.manifest.host for run in project.runs()] == ["sound"]
    assert "15 s" in project.failed_hosts()["hung"]
    assert "hung: failed to provision" in output


@pytest.mark.slow
def test_a_lack_of_memory_costs_one_cell_until_the_limit_is_raised(project, tmp_path):
    limited = tmp_path / "limited"
    project.measure()  # No compiler would fit the limit.
    project.set_hosts(
        {
            "small": LOCAL
            | {"pqsigbench_command_prefix": [script(limited, 'exec prlimit --as=400000000 "$@"')]}
        }
    )
    sweep = {"samples": 1, "message_bytes": [32, 1_048_576]}
    project.set_campaign(messages=400, sweeps={"schemes": [ECDSA], "message_size": sweep})
    project.measure()
    (first,) = project.runs("small")
    assert failures(first) == [("operation", "memory")]
    assert "message_bytes=1048576" in first.manifest.failures[0].cell

    assert not project.plan().pending
    script(limited, 'exec "$@"')
    project.measure()
    _, second = project.runs("small")
    assert [cell.id for cell in second.manifest.cells if cell.sweep] == [first.manifest.failures[0].cell]
    assert not failures(second)


@pytest.mark.slow
def test_a_cell_that_timed_out_is_measured_once_the_limit_is_raised(project):
    sweeps = {
        "schemes": [ECDSA],
        "throughput": {"samples": 1, "warmup": 0, "window_ms": 5_000, "threads": [1]},
    }
    project.set_campaign(timeout_seconds=4, sweeps=sweeps)
    project.measure()
    assert failures(project.runs()[0]) == [("throughput", "time")]
    assert not project.plan().pending

    project.set_campaign(timeout_seconds=60, sweeps=sweeps)
    project.measure()
    assert (workloads_of(project.runs()[1]), failures(project.runs()[1])) == ({"throughput"}, [])


@pytest.mark.slow
def test_cells_that_lacked_a_tool_or_met_a_broken_one_are_measured_once_it_is_installed(project, tmp_path):
    tools = tmp_path / "bin"
    script(tools / "hyperfine", 'echo "hyperfine 0.1"; [ "$1" = --version ]')
    catalogue = project.folder / "configs" / "schemes.yml"
    catalogue.write_text(
        catalogue.read_text().replace("source: libsodium}", 'source: libsodium, tools: {hyperfine: "1"}}')
    )
    prefix = ["env", f"PATH={tools}:{os.environ['PATH']}"]
    project.set_hosts({"localhost": LOCAL | {"pqsigbench_command_prefix": prefix}})
    catalogue.write_text(
        re.sub(r"algorithms: {.*libsodium: ([^,}]+).*", r"algorithms: {libsodium: \1}", catalogue.read_text())
    )
    cold = {"verify": {"samples": 3}, "cold": {"samples": 1, "transactions": 2}}
    project.set_campaign(schemes=[ECDSA, "ed25519"], workloads=cold)
    project.measure()
    assert failures(project.runs()[0]) == [("cold", "tool"), ("operation", "build"), ("cold", "build")]

    shutil.rmtree(tools)
    project.measure()
    assert not failures(project.runs()[1])
    assert {cell.scheme for cell in project.runs()[1].manifest.cells if cell.workload == "cold"} == {
        ECDSA,
        "ed25519",
    }
    assert not project.plan().pending


def test_a_source_that_cannot_be_fetched_costs_only_its_own_cells(project, tmp_path):
    pins = project.folder / "configs" / "sources.yml"
    pinned = shipped_catalogue().sources["libsodium"].origin.sha256
    pins.write_text(pins.read_text().replace(pinned, "ab" * 32))
    missing = {"submissions": [{"scheme": "mine", "folder": "not-there"}]}
    (project.folder / "configs" / "additions.yml").write_text(json.dumps(missing))
    project.set_campaign(schemes=[ECDSA, "ed25519"])

    output = project.measure()

    (run,) = project.runs()
    reasons = {failure.cell.split("/")[1]: failure.reason for failure in run.manifest.failures}
    assert reasons.keys() == {"libsodium", "mine-submission"}
    assert "ab" * 32 in reasons["libsodium"]
    assert "is not a folder" in reasons["mine-submission"]
    assert str(tmp_path) not in "".join(reasons.values())
    assert "sources.yml" in output


def test_a_host_whose_seal_fails_costs_no_other_and_loses_no_round(project):
    project.set_hosts({"blocked": LOCAL, "sound": LOCAL})
    project.results.raw.mkdir(parents=True)
    (project.results.raw / "blocked").touch()
    project.measure()
    assert [run.manifest.host for run in project.runs()] == ["sound"]
    assert list(project.failed_hosts()) == ["blocked"]

    # Of its three staged rounds, one is then truncated. That one is redone.
    (staged,) = (project.results.work / "staging" / "blocked").iterdir()
    kept = json.loads((staged / "round-0002.json").read_text())["results"][0]["started_ns"]
    (staged / "round-0001.json").write_bytes((staged / "round-0001.json").read_bytes()[:50])
    (project.results.raw / "blocked").unlink()
    project.measure()
    (run,) = project.runs("blocked")
    starts = [each.results[0].started_ns for each in run.rounds()]
    assert starts[0] < starts[2] == kept < starts[1]
    assert not project.failed_hosts()


@pytest.mark.slow
def test_a_full_disk_on_the_controller_ends_in_a_message_with_the_fix(measured):
    private = ["unshare", "--map-root-user", "--mount"]
    if subprocess.run([*private, "true"], check=False).returncode:
        unavailable("a small disk needs a mount namespace")
    (measured.results.root / "report").mkdir()
    mount = 'mount -t tmpfs -o size=16k none results/report && exec "$@"'
    measured.command = [*private, "sh", "-c", mount, "sh", *measured.command]
    output = measured.run(succeeds=False)
    assert output.count("Error") == 1
    assert re.search(r"disk is full: .*results/report.* Free some space", output)


@pytest.mark.slow
def test_a_host_is_surveyed_only_once_another_measurement_and_its_tuning_have_ended():
    notices = []
    with connect(None, notices.append) as agent, ThreadPoolExecutor() as meanwhile:
        with locked(MACHINE_LOCK):
            resting = meanwhile.submit(agent.come_to_rest)
            wait_until(lambda: notices or resting.done(), "it waits")
            assert not resting.done()
        resting.result()


@pytest.mark.slow
def test_a_job_that_waits_for_the_machine_says_so(project):
    project.set_campaign(measurement=True)
    log = project.results.work / "logs" / "localhost" / "measure.log"
    with ThreadPoolExecutor() as meanwhile, locked(MACHINE_LOCK, exclusive=False):
        output = meanwhile.submit(project.measure)
        wait_until(lambda: output.done() or (log.exists() and "waiting" in log.read_text()), "it waits")
    assert "localhost: waiting for another build or measurement" in output.result()
    assert len(project.runs()) == 1


@pytest.mark.slow
@pytest.mark.parametrize("damaged", ["builds/*/module.so", "builds/*/build.json", "trees/*/toy.c"])
def test_a_damaged_file_in_a_hosts_cache_is_sent_or_built_again(tmp_path, project, damaged):
    entry = {"scheme": "toy", "folder": str(write_toy(tmp_path / "toy"))}
    (project.folder / "configs" / "additions.yml").write_text(json.dumps({"submissions": [entry]}))
    host = Host(name="here", local=True, workdir=str(tmp_path / "cache"))
    with connect(host) as agent:
        builder = Builder(load_catalogue(project.folder / "configs"), host, agent, agent.describe(), print)
        first = builder.build("toy-submission")
        (file,) = (tmp_path / "cache").glob(damaged)
        file.write_bytes(file.read_bytes()[:20])
        if damaged.startswith("trees"):
            shutil.rmtree(Path(first.path).parent)
        second = builder.build("toy-submission")
    assert second.record.started_ns > first.record.ended_ns
    assert second.record.sha256 == hashlib.sha256(Path(second.path).read_bytes()).hexdigest()
    assert file.stat().st_size > 20
