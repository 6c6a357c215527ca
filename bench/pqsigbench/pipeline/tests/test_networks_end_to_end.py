"""Real CometBFT nodes: in namespaces on one machine, and across SSH hosts."""

import os
import shutil
import signal
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from pqsigbench.local import build_harness, build_module
from pqsigbench.raw.networks import NODE
from pqsigbench.workloads.network import WARM_UP_BLOCKS
from pqsigbench_testing.hosts import ssh_host
from pqsigbench_testing.networks import (
    ALONE,
    SMALL_NETWORK,
    hosts_on_a_switch,
    is_gone,
    node_processes,
    packets_without_a_route,
    sockets_beside,
    validators,
)
from pqsigbench_testing.project import LOCAL, WITHOUT_REPORT, Project, sharing_builds, wait_until
from pqsigbench_testing.toy_study import add_toy

pytestmark = pytest.mark.slow

NOBODY = 65534


def records(run):
    return [result.network for each in run.rounds() for result in each.results if result.network]


def await_blocks(project, host, networks, has_ended):
    """Until so many networks have committed their first block."""
    log = project.results.work / "logs" / host / "measure.log"
    wait_until(
        lambda: has_ended() or (log.exists() and log.read_text().count("block 1/") >= networks),
        "a block is committed",
    )
    assert not has_ended()


def assert_talk_only_among(nodes, addresses):
    for node, own in zip(nodes, addresses, strict=True):
        sockets = sockets_beside(node)
        assert {local for local, _ in sockets} == {own}
        assert sorted(remote for _, remote in sockets) == sorted({*addresses, "0.0.0.0"} - {own})


@pytest.fixture
def without_root(tmp_path):
    """A host whose agent is no root. It gets our builds, since it may not read our cache."""
    with ssh_host(tmp_path / "host") as host, tempfile.TemporaryDirectory() as home:
        if os.geteuid() != 0:
            yield host, sharing_builds(host)
            return
        for binary in (build_harness(), build_module("libsecp256k1"), build_module(NODE)):
            shutil.copytree(binary.parent, Path(home, "builds", binary.parent.name))
        for path in (Path(home), *Path(home).rglob("*")):
            os.chown(path, NOBODY, NOBODY)
        prefix = [
            "setpriv",
            f"--reuid={NOBODY}",
            f"--regid={NOBODY}",
            "--clear-groups",
            "env",
            "-C",
            home,
            f"HOME={home}",
        ]
        variables = {"pqsigbench_command_prefix": prefix, "pqsigbench_workdir": home}
        yield host, host.variables | variables | {"ansible_python_interpreter": "/usr/bin/python3"}


def test_a_user_without_root_gets_from_a_network_to_the_report(tmp_path, without_root):
    project, (host, variables) = Project(tmp_path / "project"), without_root
    project.set_hosts({"lab": variables})
    project.set_campaign(
        rounds=1, networks=[SMALL_NETWORK | {"vote_scheme": "ML-DSA-65", "block_bytes": 45_000}]
    )
    controller = project.start()
    await_blocks(project, "lab", 1, lambda: controller.poll() is not None)
    nodes = sorted(validators(host.server), key=psutil.Process.cmdline)
    assert 0 not in {each.uids().effective for each in node_processes(host.server)}
    assert len({Path(f"/proc/{each.pid}/ns/net").readlink() for each in (*nodes, psutil.Process())}) == 5
    assert_talk_only_among(nodes, [f"10.0.0.{number}" for number in (1, 2, 3, 4)])
    assert not any(map(packets_without_a_route, nodes))
    output, _ = controller.communicate()
    assert controller.returncode == 0, output

    (record,) = records(*project.runs())
    # The first proposer's block held the forgery. It won no vote, and so the height took another round.
    assert sum(node.forgeries_refused for node in record.nodes) >= 3
    assert all(node.blocks[0].round > 0 for node in record.nodes)
    assert len({node.blocks[-1].application_hash for node in record.nodes}) == 1
    assert len(record.nodes[0].blocks) == WARM_UP_BLOCKS + 2

    (row,) = project.table("networks")
    assert (row["scheme"], row["vote_scheme"], row["nodes"]) == ("ecdsa-secp256k1", "ml-dsa-65", "4")
    assert float(row["slowdown"]) == record.slowdown
    assert float(row["measured_mbit_per_second"]) == pytest.approx(2 * 1448 / 1514, rel=0.15)
    assert float(row["measured_hop_latency_ms"]) == pytest.approx(100, rel=0.1)
    assert float(row["committed_per_block"]) == pytest.approx((45_000 - 14_163) / 202.5, rel=0.02)
    assert all(float(row[f"{kind}_per_committed_byte"]) > 0.5 for kind in ("blocks", "gossip", "votes"))
    assert "What does a real network carry?" in project.report_text()
    assert "Payload (Mbit/s)" in (project.results.report / "notebooks" / "networks.html").read_text()
    assert all(map(is_gone, nodes))
    wait_until(lambda: not host.processes(), "the host is idle", seconds=30)
    assert not project.plan().pending


def test_four_hosts_are_one_network_and_one_that_is_lost_costs_only_that(tmp_path):
    project, names = Project(tmp_path / "project"), ["North", "east", "south", "west"]
    across = {"hosts": ["north", "East", "south", "west"], "block_bytes": 60_000, "blocks": 2}
    stated = {"bandwidth_mbit_per_second": 5, "hop_latency_ms": 0, "schemes": ["ecdsa-secp256k1"]}
    project.set_campaign(**ALONE, networks=[across | stated])
    with (
        hosts_on_a_switch(tmp_path / "hosts", 4, mbit_per_second=5) as hosts,
        ThreadPoolExecutor() as meanwhile,
    ):
        project.set_hosts(dict(zip(names, map(sharing_builds, hosts), strict=True)))

        measuring = meanwhile.submit(project.measure)
        await_blocks(project, "North", 1, measuring.done)
        hosts[2].cut_connections()
        measuring.result()
        (failure,) = project.runs()[0].manifest.failures
        assert (failure.kind, failure.reason[:9]) == ("network", "on south,")
        wait_until(lambda: not any(each.processes() for each in hosts), "the nodes have ended", seconds=30)

        (project.results.work / "logs" / "North" / "measure.log").unlink()
        measuring = meanwhile.submit(project.tabulate)
        await_blocks(project, "North", 1, measuring.done)
        nodes = [node for each in hosts for node in validators(each.server)]
        before = list(map(packets_without_a_route, nodes))
        assert_talk_only_among(nodes, [f"10.9.0.{number}" for number in (1, 2, 3, 4)])
        log = project.results.work / "logs" / "North" / "measure.log"
        wait_until(lambda: "block 3/" in log.read_text(), "more blocks are committed")
        assert list(map(packets_without_a_route, nodes)) == before
        measuring.result()
        assert all(map(is_gone, nodes))
        # A login may take a moment longer to end.
        wait_until(lambda: not any(each.processes() for each in hosts), "the hosts are idle", seconds=30)

        assert not project.plan().pending
        hosts[3].variables["pqsigbench_node_address"] = "10.9.0.4:26656"
        project.set_hosts(dict(zip(names, map(sharing_builds, hosts), strict=True)))
        assert "the machine or address of west changed" in project.plan().preview

    (row,) = project.table("networks")
    assert (row["host"], row["hosts"], row["machines"]) == ("North", "north,east,south,west", "1")
    assert (float(row["slowdown"]), row["lateness_ms"]) == (1, "")
    assert 3 < float(row["measured_mbit_per_second"]) < 5.5
    assert float(row["committed_tps"]) > 0 < float(row["model_tps"])
    assert not [file for file in project.results.raw.rglob("*.json") if "10.9.0" in file.read_text()]


def test_however_a_network_ends_nothing_remains_and_the_other_cells_are_kept(tmp_path):
    project = Project(tmp_path / "project")
    add_toy(project)
    small = SMALL_NETWORK | {"nodes": 2, "blocks": 1, "schemes": ["toy"]}
    project.set_campaign(rounds=1, networks=[small, small | {"block_bytes": 31_000}])

    def interrupted(networks, end):
        (project.results.work / "logs" / "localhost" / "measure.log").unlink(missing_ok=True)
        controller = project.start(*WITHOUT_REPORT)
        await_blocks(project, "localhost", networks, lambda: controller.poll() is not None)
        started = node_processes(psutil.Process(controller.pid))
        assert len(started) == 4
        end(controller.pid)
        output, _ = controller.communicate()
        # With the last of their processes, the namespaces and their ports are gone too.
        wait_until(lambda: all(map(is_gone, started)), "the network's processes have ended", seconds=30)
        assert "Traceback" not in output
        return output

    interrupted(2, lambda pid: os.killpg(pid, signal.SIGINT))
    interrupted(1, lambda pid: os.kill(pid, signal.SIGKILL))
    interrupted(1, lambda pid: node_processes(psutil.Process(pid))[0].parent().kill())
    output = interrupted(1, lambda pid: validators(psutil.Process(pid))[0].kill())

    (run,) = project.runs()
    (failure,) = run.manifest.failures
    assert "died (signal: killed)" in failure.reason
    assert output.splitlines()[-1].startswith("Failed, localhost, 1 cell of toy")
    assert failure.reason in output.splitlines()[-1]
    results = next(run.rounds()).results
    assert {each.cell for each in results} == {cell.id for cell in run.manifest.cells} - {failure.cell}
    assert len(records(run)) == 1
    assert "their network was void" in project.plan().preview


def test_networks_that_cannot_run_say_why_and_cost_no_other_cell(tmp_path):
    project = Project(tmp_path / "project")
    # Only within a user namespace of its own.
    forbidding = ["unshare", "-Ur", "sh", "-c", 'echo 0 > /proc/sys/user/max_user_namespaces; exec "$@"', "-"]
    project.set_hosts({"open": LOCAL, "strict": LOCAL | {"pqsigbench_command_prefix": forbidding}})
    too_fast = SMALL_NETWORK | {"nodes": 16, "bandwidth_mbit_per_second": 100_000, "block_bytes": 60_000}
    too_small = SMALL_NETWORK | {"block_bytes": 14_200}
    project.set_campaign(rounds=1, networks=[too_fast | {"hop_latency_ms": 1, "slowdown": 1}, too_small])
    project.tabulate(succeeds=False)

    gaps = [(row["host"], row["fault"].lower(), row["reason"]) for row in project.table("missing")]
    (_, is_fault, refusal), small, *forbidden = gaps
    assert is_fault == "true"
    assert "the delay line fell behind" in refusal
    assert "It needs about `slowdown: " in refusal
    assert small == (
        "open",
        "false",
        "one transaction and the commit do not fit a block. Raise `block_bytes`",
    )
    assert [each[:2] for each in forbidden] == [("strict", "false")] * 2
    assert "user.max_user_namespaces" in forbidden[0][2]
    assert {row["host"] for row in project.table("operations")} == {"open", "strict"}
