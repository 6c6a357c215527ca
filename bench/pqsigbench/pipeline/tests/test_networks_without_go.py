"""What a campaign's networks cost where they cannot be built, and what is refused before anything runs."""

import os

import pytest

from pqsigbench.cli import main
from pqsigbench.errors import UserError
from pqsigbench.raw.networks import NODE
from pqsigbench_testing.hosts import dead_host
from pqsigbench_testing.networks import ALONE, SMALL_NETWORK
from pqsigbench_testing.project import LOCAL, Project

ACROSS = {"hosts": ["a", "b"], "block_bytes": 50_000, "schemes": ["ecdsa-secp256k1"]}
NODE_HERE = LOCAL | {"pqsigbench_node_address": "127.0.0.1"}


@pytest.mark.parametrize(
    ("says", "has"), [("echo go version go1.19.8 linux/amd64", "1.19.8"), ("exit 1", "none")]
)
def test_an_old_or_missing_go_costs_only_the_networks(measured, tmp_path, monkeypatch, capsys, says, has):
    (tmp_path / "go").write_text(f"#!/bin/sh\n{says}\n")
    (tmp_path / "go").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    measured.set_campaign(networks=[SMALL_NETWORK])
    measured.tabulate()

    lack = f"networks need Go 1.25 or later, and the host has {has}: install it"
    (gap,) = measured.table("missing")
    assert (gap["workload"], gap["stage"]) == ("network", "unsupported")
    assert lack in gap["reason"]
    assert len(measured.table("operations")) == 1
    assert not measured.plan().pending

    monkeypatch.chdir(measured.folder)
    main(["check"])
    assert lack in capsys.readouterr().out


def test_quick_needs_no_go(tmp_path):
    assert NODE not in Project(tmp_path / "project", "quick").plan().hosts["localhost"].builds


def test_the_first_host_holds_the_network_and_its_peers_only_build(tmp_path):
    project = Project(tmp_path / "project")
    project.set_campaign(**ALONE, networks=[ACROSS])
    project.set_hosts({"b": NODE_HERE, "a": NODE_HERE, "idle": LOCAL})
    plan = project.plan()
    assert {name: each.has_cells for name, each in plan.hosts.items()} == {
        "b": False,
        "a": True,
        "idle": False,
    }
    assert plan.hosts["b"].builds == plan.hosts["a"].builds == ["harness", "libsecp256k1", NODE]
    assert not plan.hosts["idle"].pending
    assert "b: a node of a network" in plan.preview
    with pytest.raises(UserError, match="A network of a also needs b"):
        project.plan(hosts="a")


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ({"bb": NODE_HERE}, "the host 'b', which the inventory lacks"),
        ({"b": LOCAL}, "Set its pqsigbench_node_address"),
        ({"b": {"pqsigbench_slurm": {}}}, "kind of Slurm node"),
        ({"b": LOCAL | {"pqsigbench_node_address": "10.0.0.5:99999"}}, "is no address"),
    ],
)
def test_a_host_that_cannot_be_a_node_is_refused(tmp_path, other, message):
    project = Project(tmp_path / "project")
    project.set_campaign(**ALONE, networks=[ACROSS])
    project.set_hosts({"a": NODE_HERE, **other})
    with pytest.raises(UserError, match=message):
        project.plan()


@pytest.mark.slow
def test_an_unreachable_peer_costs_only_the_network(tmp_path):
    project = Project(tmp_path / "project")
    project.set_campaign(networks=[ACROSS])
    with dead_host() as dead:
        project.set_hosts({"a": NODE_HERE, "b": dead})
        project.measure()
    (failure,) = project.runs("a")[0].manifest.failures
    assert "/network/" in failure.cell
    assert failure.reason.startswith("on b, no connection could be made")
    assert list(project.failed_hosts()) == ["b"]
