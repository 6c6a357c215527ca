"""Each reason for which a network's run is void, and where a node may listen."""

from types import SimpleNamespace
from unittest import mock

import pytest

from pqsigbench.hosts.inventory import Host
from pqsigbench.hosts.inventory_reader.variables import _node_address
from pqsigbench.measuring import networks
from pqsigbench.measuring.network_checks import Machine, TooFastError, VoidError, require_one_honest_chain
from pqsigbench.measuring.network_run import NetworkRun, Site
from pqsigbench.measuring.peers import listening_address
from pqsigbench.raw.networks import LinkProbe, Strain
from pqsigbench.raw.schema import Cell

SECOND = 10**9
SETTINGS = {"nodes": 4, "bandwidth_mbit_per_second": 8, "hop_latency_ms": 40, "block_bytes": 1, "blocks": 1}
CELL = Cell(
    id="", scheme="", implementation="", workload="network", rounds=1, samples=1, warmup=3,
    parameters=SETTINGS | {"vote_scheme": "ed25519"},
)  # fmt: skip


def node(*hashes, refused=1):
    blocks = [SimpleNamespace(height=height, application_hash=each) for height, each in enumerate(hashes, 1)]
    return SimpleNamespace(blocks=blocks, forgeries_refused=refused)


def strain(seconds=30, busy=0.3, late_ms=0.2, dropped=0):
    elapsed = seconds * SECOND
    return Strain(
        elapsed_ns=elapsed,
        processor_ns=round(2 * busy * elapsed),
        packets=1000,
        late_ns=round(late_ms * 1e9),
        dropped=dropped,
        cores=2,
    )


def test_nodes_must_agree_at_every_height_and_have_refused_the_forgery():
    require_one_honest_chain([node("a", "b"), node("a", "b", refused=0)], 2)
    for nodes in ([node("a", "b"), node("a", "c")], [node("a", "b"), node("a")], [node("a"), node("a")]):
        with pytest.raises(VoidError, match="same application hash"):
            require_one_honest_chain(nodes, 2)
    with pytest.raises(VoidError, match="forged transaction"):
        require_one_honest_chain([node("a", refused=0)] * 2, 1)


@pytest.mark.parametrize(
    ("found", "sign", "needed"),
    [
        (strain(late_ms=4.5), "fell behind, by 2.25 ms a packet", 2.5),
        (strain(dropped=3), "lost 3", 2.5),
        (strain(busy=0.9), "2 cores 90% busy", 4),
    ],
)
def test_a_machine_that_did_not_keep_up_is_told_the_factor_that_it_needs(found, sign, needed):
    Machine(CELL, 2).require_keeping_up(strain(late_ms=3.5, busy=0.55))
    with pytest.raises(TooFastError, match=f"{sign}.*`slowdown: {needed:g}`"):
        Machine(CELL, 2).require_keeping_up(found)


def test_nodes_that_waited_for_a_core_to_verify_need_slowed_time():
    def at(seconds, verifying, working):
        return SimpleNamespace(committed_ns=seconds, verifying_ns=verifying, verifying_processor_ns=working)

    nodes = [SimpleNamespace(blocks=[None, None, at(1000, 500, 100), at(1300, 530, 115)])] * 4
    Machine(CELL, 2).require_quick_verifying(nodes)
    with pytest.raises(TooFastError, match=r"lost 5% of their time.*`slowdown: 2`"):
        Machine(CELL, 1).require_quick_verifying(nodes)


def test_a_run_is_given_up_early_only_if_it_is_hopeless():
    machine = Machine(CELL, 1)
    machine.require_keeping_up(strain(seconds=5, busy=1), is_over=False)
    machine.require_keeping_up(strain(late_ms=4), is_over=False)
    with pytest.raises(TooFastError):
        machine.require_keeping_up(strain(busy=1), is_over=False)


@pytest.mark.parametrize(
    ("rate", "round_trip_ms", "sign"),
    [(400_000, 161, "carried 6.69 of its 8 Mbit/s"), (478_000, 180, "took 45 ms")],
)
def test_a_link_that_is_not_as_stated_refuses_the_run(rate, round_trip_ms, sign):
    good = LinkProbe(round_trips_ns=[161 * 10**6, SECOND], bytes=478_000, ns=SECOND)
    Machine(CELL, 2).require_links([good])
    with pytest.raises(TooFastError, match=sign):
        Machine(CELL, 2).require_links(
            [good, LinkProbe(round_trips_ns=[round_trip_ms * 10**6], bytes=rate, ns=SECOND)]
        )


def test_time_is_slowed_further_until_the_machine_keeps_up_unless_the_factor_is_stated():
    tried = []

    def run(_self, _cell, _sites, slowdown):
        tried.append(slowdown)
        if slowdown < 4:
            raise TooFastError("it was busy", slowdown, 2 * slowdown)

    own = Site("", mock.Mock(), "", {"cores": [0, 1]})
    with mock.patch.object(networks.Networks, "_run", run):
        here = networks.Networks(None, None, "", {}, bool, bool)
        assert all("result" in here.measure(CELL, own, 4_000) for _ in range(2))
        refusal = here.measure(CELL.model_copy(update={"parameters": SETTINGS | {"slowdown": 3}}), own, 4_000)
    assert tried == [1, 2, 4, 4, 3]
    assert (refusal["failed"], "`slowdown: 6`" in refusal["reason"]) == ("network", True)


def test_a_peers_failure_names_no_address_and_withdraws_nothing():
    own, peer = mock.Mock(), mock.Mock()
    own.start_nodes.return_value = {"result": {}}
    peer.start_nodes.return_value = {
        "failed": "fault",
        "reason": "listen tcp 10.9.0.12:4242: in use",
        "log": "",
    }
    cell = CELL.model_copy(update={"parameters": CELL.parameters | {"hosts": "a,b"}})
    sites = [Site("a", own, "", {}, "10.9.0.1:0"), Site("b", peer, "", {}, "10.9.0.12:0")]
    with pytest.raises(VoidError, match=r"^on b, listen tcp b:4242: in use$") as void:
        NetworkRun(cell, sites, 1, 60, bool).run()
    assert void.value.kind == "network"
    own.end_nodes.assert_called_once()


def test_a_network_that_stalls_is_ended():
    agent = mock.Mock()
    agent.start_nodes.return_value = agent.news_of_nodes.return_value = {"result": {"news": []}}
    with pytest.raises(VoidError, match=r"committed 0 of 4 blocks within 0\.01 s"):
        NetworkRun(CELL, [Site("", agent, "", {})], 1, 0.01, bool).run()
    agent.end_nodes.assert_called_once()


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (None, "10.9.0.1:0"),
        (" 10.9.0.2 ", "10.9.0.2:0"),
        ("10.9.0.2:26656", "10.9.0.2:26656"),
        ("fd00::5", "[fd00::5]:0"),
        ("[FD00::5]:80", "[fd00::5]:80"),
    ],
)
def test_a_node_listens_on_the_address_that_is_named_for_it(typed, address):
    host = Host(name="a", ssh_command=["ssh", "me@10.9.0.1"], node_address=typed and _node_address(typed))
    assert listening_address(host, all_on_one_machine=False) == address


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "127.0.0.1", "224.0.0.1"])
def test_no_node_listens_everywhere_or_sends_another_to_its_own_loopback(address):
    with pytest.raises(VoidError, match="would not lead another node to it"):
        listening_address(Host(name="a", node_address=(address, 0)), all_on_one_machine=False)
