"""Each change that is advised for a generated chain is saved as a file, and must give what was promised."""

from random import Random

import pytest

from pqsigbench_analysis.capacity.candidates import Candidates
from pqsigbench_analysis.capacity.changes import written
from pqsigbench_analysis.capacity.flips import Search
from pqsigbench_analysis.capacity.headroom import headroom_rows
from pqsigbench_analysis.findings.answers import Answer, answers_for, target
from pqsigbench_analysis.findings.ranking import is_eligible
from pqsigbench_analysis.tables.report import Report
from pqsigbench_analysis.tabulation.chains import write_capacity_tables
from pqsigbench_testing.chain_model import saved
from pqsigbench_testing.generated import GeneratedHost
from pqsigbench_testing.generated.chains import NATIVE, random_rules

SCHEMES = ["ml-dsa-44", "falcon-512", "ov-is-pkc", NATIVE]


@pytest.fixture(scope="module", params=[range(10), pytest.param(range(10, 70), marks=pytest.mark.slow)])
def study(request, tmp_path_factory, tabulated):
    folder = tmp_path_factory.mktemp("advice")
    rules = {str(seed): random_rules(Random(seed)) for seed in request.param}
    chains = {name: saved(each, folder / "chain.yml") for name, each in rules.items()}
    report = tabulated(
        folder / "results", GeneratedHost(cores=2), schemes=SCHEMES, rounds=6, chains=folder / "none"
    )
    write_capacity_tables(report, chains, {})
    candidates = Candidates(Report(report).hosts[0])

    def after(row, change):
        """The primary rows, by scheme, of the row's chain and kind once its file is edited."""
        edited = saved(rules[row["scenario"]], folder / "chain.yml", change)
        assert (edited.deadline_s or 0) <= edited.block_interval_seconds
        rows = headroom_rows(candidates, {"": edited})
        return {
            each["scheme"]: each
            for each in rows
            if each["primary"] and each["transaction"] == row["transaction"]
        }

    return candidates, chains, after


def test_the_rate_that_is_promised_is_never_above_the_expected_or_the_optimistic_one(study):
    candidates, _, after = study
    flips = [row for row in candidates.host.rows("flips") if row["new_leader"]]
    rows = [each for row in flips for each in after(row, row["leader_change"]).values()]
    assert any(row["sustainable_tps"] < row["optimistic_tps"] for row in rows)
    for row in rows:
        assert row["sustainable_tps"] <= row["expected_tps"] <= row["optimistic_tps"], row


def test_each_flip_reverses_its_verdict(study):
    candidates, _, after = study
    flips = [row for row in candidates.host.rows("flips") if row["change"]]
    for row in flips:
        assert target(after(row, row["change"])[row["scheme"]]) == (
            "misses" if row["meets_target"] else "meets"
        ), row
    changed = " ".join(row["change"] for row in flips)
    assert all(key in changed for key in ("transactions.", "; target_tps", "key_location", "deadline_share"))


def test_each_change_of_leader_leaves_the_former_one_clearly_behind(study):
    candidates, _, after = study
    flips = [row for row in candidates.host.rows("flips") if row["new_leader"]]
    for row in flips:
        field = list(filter(is_eligible, after(row, row["leader_change"]).values()))
        leaders = [each["scheme"] for each in Answer(candidates.host, {}, field).lead.leaders]
        assert (leaders[0], row["scheme"] in leaders) == (row["new_leader"], False), row
    assert len({row["new_leader"] for row in flips}) == 3


def test_each_remedy_meets_the_target(study):
    candidates, chains, after = study
    several = 0
    for answer in answers_for(candidates.host):
        chain = chains[answer.chain["scenario"]]
        for subject, candidate in candidates.entrants(chain, primary=True):
            if change := Search(chain).remedy(candidate):
                assert target(after(answer.where, written(change))[subject["scheme"]]) == "meets", change
                several += len(change.keys() - {"target_tps"}) > 1
    assert several
