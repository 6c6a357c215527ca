"""A campaign's networks, from its file to its cells."""

import json

import pytest

from pqsigbench.config.campaign import find_campaign, load_campaign
from pqsigbench.errors import UserError
from pqsigbench.measuring.plan import plan, select_schemes
from pqsigbench.paths import WORKFLOW
from pqsigbench.workloads.network import WARM_UP_BLOCKS
from pqsigbench_testing.networks import SMALL_NETWORK
from pqsigbench_testing.pinned import shipped_catalogue


def cells_of(file, *chosen):
    catalogue = shipped_catalogue()
    campaign = load_campaign(file, list(catalogue.schemes))
    return plan(select_schemes(campaign, catalogue, chosen), catalogue, 2)


@pytest.fixture
def planned(tmp_path):
    def planned(*networks, chosen=(), **campaign):
        (tmp_path / "own.yml").write_text(json.dumps({"networks": networks, **campaign}, indent=1))
        return cells_of(tmp_path / "own.yml", *chosen)

    return planned


def test_the_shipped_campaign_has_the_schemes_a_sweep_and_both_votes_on_few_and_many_nodes():
    cells = cells_of(WORKFLOW / "configs/campaigns/network.yml")
    assert {cell.workload for cell in cells} == {"network"}
    assert {cell.scheme for cell in cells} == {
        "ecdsa-secp256k1",
        "falcon-512",
        "ml-dsa-44",
        "slh-dsa-sha2-128s",
    }
    assert len({cell.parameters["block_bytes"] for cell in cells if cell.scheme == "ml-dsa-44"}) >= 4
    votes = {(cell.parameters["nodes"], cell.parameters["vote_scheme"]) for cell in cells}
    assert votes == {(nodes, scheme) for nodes in (4, 16) for scheme in ("ed25519", "ml-dsa-65")}


def test_a_network_runs_once_in_each_of_its_rounds_and_no_bound_shortens_it(planned):
    slow = [{"schemes": ["ecdsa-secp256k1"], "warmup": 0}]
    usual, rare = planned(SMALL_NETWORK, SMALL_NETWORK | {"nodes": 3, "rounds": 2}, rounds=5, slow=slow)
    assert (usual.samples, usual.rounds, usual.warmup, rare.rounds) == (5, 5, WARM_UP_BLOCKS, 2)
    assert planned(SMALL_NETWORK)[0].rounds == 3
    assert planned(SMALL_NETWORK | {"slowdown": "Auto"}, rounds=None) == planned(SMALL_NETWORK)


def test_a_study_of_an_earlier_release_finds_the_campaign():
    configs = WORKFLOW / "bench/pqsigbench/tests/released/6abe209/study/configs"
    assert find_campaign("network", configs) == WORKFLOW / "configs/campaigns/network.yml"


def test_a_chosen_scheme_keeps_its_networks_or_joins_the_first_where_they_stand_alone(planned):
    networks = SMALL_NETWORK, SMALL_NETWORK | {"nodes": 3, "schemes": ["falcon-512"]}

    def chosen(scheme, **more):
        cells = planned(*networks, chosen=[scheme], **more)
        return [(cell.scheme, cell.parameters["nodes"]) for cell in cells if cell.workload == "network"]

    assert chosen("falcon-512") == [("falcon-512", 3)]
    assert chosen("mayo-1") == [("mayo-1", 4)]
    assert chosen("mayo-1", rounds=1, schemes="all", workloads={"verify": {"samples": 1}}) == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"nodes": 1}, "nodes: Input should be greater than or equal to 2"),
        ({"hop_latency_ms": None}, "needs hop_latency_ms"),
        ({"block_bytes": 14_163}, "CometBFT keeps 14,163 bytes"),
        ({"block_bytes": 100_000_000, "blocks": 100}, "Lower `blocks` or `block_bytes`"),
        ({"vote_scheme": "falcon-512"}, "'ed25519' or 'ml-dsa-65'"),
        ({"schemes": ["falcon512"]}, "Did you mean 'falcon-512'"),
        ({"slowdown": 0.5}, "slowdown: Input should be greater than or equal to 1"),
        ({"hosts": ["a", "b", "c"]}, "nodes: 4, but `hosts` names 3"),
        ({"hosts": ["a", "b", "c", "A"]}, "'a' is named twice"),
        ({"hosts": ["a", "b", "c", "d"], "slowdown": 2}, "real time"),
        ({"latency": 4}, "unknown key"),
    ],
)
def test_a_network_that_cannot_run_is_refused_with_the_cause(planned, change, message):
    with pytest.raises(UserError, match=message):
        planned(SMALL_NETWORK | change)
