import pytest

from pqsigbench.paths import WORKFLOW
from pqsigbench_analysis.capacity import consensus
from pqsigbench_analysis.capacity.candidates import Candidate, Candidates
from pqsigbench_analysis.capacity.chain_files import load_chains
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.commits import consensus_rows
from pqsigbench_analysis.capacity.known_by_size import load_known_by_size
from pqsigbench_analysis.capacity.processor import Node, Parts
from pqsigbench_analysis.capacity.transactions import Sizes
from pqsigbench_analysis.tables.report import Report
from pqsigbench_analysis.tables.times import Time
from pqsigbench_analysis.tabulation.chains import write_capacity_tables
from pqsigbench_testing import chain_model as model

COMETBFT = load_chains(WORKFLOW / "configs" / "chains")["cometbft"]
ML_DSA = Sizes("ml-dsa-65", 1952, 3309, 3309)


@pytest.fixture(scope="module")
def folder(measured_tables):
    return measured_tables(["ml-dsa-65", "ed25519", "bls12-381"])


def test_the_worked_commit_against_ed25519_in_batches_and_bls(folder, paper_source):
    write_capacity_tables(folder, {"cometbft": COMETBFT.but(time=Time.AS_FOUND)}, {})
    rows = {(row["scheme"], row["method"]): row for row in Report(folder).rows("consensus")[::-1]}
    ours, batched, bls = rows["ml-dsa-65", "single"], rows["ed25519", "batch"], rows["bls12-381", "aggregate"]
    assert [row["commit_bytes"] for row in (ours, batched, bls)] == [330_900, 6_400, 96 + 13]
    # An empty block takes the pause of 5 s, six hops of 0.113 s, and 0.16 s of sending.
    assert ours["growth_bytes_per_year"] == pytest.approx(330_900 / 5.84 * 31_557_600, rel=0.001)
    assert ours["vote_mbit_per_s"] == pytest.approx(2 * 330_900 * 8 / 5.84e6, rel=0.001)
    assert ours["time_over_ed25519"] == pytest.approx(ours["commit_ns"] / batched["commit_ns"])
    assert ours["time_over_bls"] == pytest.approx(ours["commit_ns"] / bls["commit_ns"])
    assert (ours["proof_smaller_from"], bls["proof_smaller_from"]) == (71, None)
    paper_source(folder)
    assert "331~kB" in (folder / "tables" / "consensus.tex").read_text()


def test_against_a_reference_that_is_known_only_as_found_both_sides_are(folder):
    (host,) = Report(folder).hosts
    for row in host.rows("aggregates"):
        row["quiet_median_ns"] = None
    quiet, found = (
        next(row for row in consensus_rows(Candidates(host), {"": chain}) if row["scheme"] == "ml-dsa-65")
        for chain in (COMETBFT, COMETBFT.but(time=Time.AS_FOUND))
    )
    assert (quiet["time"], quiet["bls_time"]) == ("quiet", "as_found")
    assert quiet["time_over_bls"] == found["time_over_bls"]


@pytest.mark.parametrize(("proof_bytes", "voters"), [(33_089, 10), (33_090, 11)])
def test_a_proof_wins_once_it_is_smaller_than_the_signatures(folder, proof_bytes, voters):
    chains = {"": COMETBFT.but(aggregate_proof_bytes=proof_bytes)}
    rows = consensus_rows(Candidates(Report(folder).hosts[0]), chains)
    assert {row["proof_smaller_from"] for row in rows if row["scheme"] == "ml-dsa-65"} == {voters}


def commit(chain, parts=None):
    return consensus.commit_of(chain, ML_DSA, parts)


def test_votes_take_processor_bandwidth_space_and_storage():
    rules = {"target_tps": 10, "block_interval_seconds": 2, "block_bytes": 1_000_000, "base_bytes": 691}
    rules |= {
        "key_location": "chain",
        "new_account_share": 0,
        "bandwidth_mbit_per_second": 8,
        "validators": 100,
        "votes_per_block": 2,
    }
    candidate = Candidate(ML_DSA, {}, {"ml-dsa-65": Parts(1e-3)}, Node(0))
    result = model.capacity_under(candidate.load(Chain.model_validate(rules)))
    assert result.rates["processor"] == pytest.approx(1_000 - 150)
    assert result.rates["bandwidth"] == pytest.approx((1e6 - 330_900) / 4_000)
    assert result.transactions_per_block == (1_000_000 - 330_900) // 4_000
    assert result.growth_bytes_per_year == pytest.approx((40_000 + 330_900 / 2) * 31_557_600)
    assert result.target_relay_s == pytest.approx(0.3309 + 0.08 + 0.1 + 0.02)
    flooded = candidate.load(Chain.model_validate(rules | {"validators": 10_000}))
    assert set(flooded.rates.values()) == {0}


@pytest.mark.parametrize(("validators", "seconds"), [(10, 10), (40, 32), (128, 64)])
def test_a_batch_serves_only_where_a_full_one_is_quicker(validators, seconds):
    assert commit(COMETBFT.but(validators=validators), Parts(1, batches={64: 0.5})).seconds == seconds


def test_validators_that_take_turns_make_a_smaller_commit():
    assert commit(COMETBFT.but(votes_per_block=0.25)).bytes == 25 * 3_309


@pytest.mark.parametrize(
    ("rules", "seconds"),
    [
        ({"votes_per_block": 1}, 50),
        ({"votes_per_block": 2}, 250),
        ({"votes_per_block": 2, "vote_checks_per_block": 2}, 150),
        ({"votes_per_block": 2, "signature_checks": "single"}, 300),
    ],
)
def test_votes_are_checked_as_often_as_the_chain_checks_them(rules, seconds):
    chain = COMETBFT.but(vote_checks_per_block=None).but(**rules)
    assert commit(chain, Parts(1, batches={64: 0.5})).all_seconds == seconds


def test_votes_that_aggregate_do_so_for_a_scheme_that_was_not_timed(folder):
    candidates = Candidates(Report(folder).hosts[0], load_known_by_size(folder))
    chain = COMETBFT.but(vote_scheme="bls12-381")
    assert candidates.by_size("mayo-1", chain).commit(chain).bytes == 96 + 13
    assert candidates.by_size("mayo-1", COMETBFT).commit(COMETBFT).bytes == 45_400


def test_a_chain_with_a_vote_scheme_lists_the_commit_of_that_one_alone(folder):
    chains = {"": COMETBFT.but(vote_scheme="ed25519", min_security_level=5)}
    rows = list(consensus_rows(Candidates(Report(folder).hosts[0]), chains))
    assert {(row["scheme"], row["commit_bytes"]) for row in rows} == {("ed25519", 6_400)}
