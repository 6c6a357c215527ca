import shutil

import pytest

from pqsigbench.paths import WORKFLOW
from pqsigbench_analysis.capacity.chain_files import load_chains
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.tables.report import Report
from pqsigbench_analysis.tabulation.chains import write_capacity_tables
from pqsigbench_testing.generated import GeneratedHost
from pqsigbench_testing.reports import rewrite

SHIPPED = load_chains(WORKFLOW / "configs" / "chains")
# About 20,000 Falcon transactions a second fill the link, and 10,000 of ML-DSA.
FAST = {
    "fast": Chain.model_validate(
        {"name": "Fast", "target_tps": 15_000, "bandwidth_mbit_per_second": 400}
        | {"time": "as_found", "keys_per_transaction": 2}
    )
}
OURS = ("falcon-builtin", "falcon-builtin-avx512", "falcon-builtin-portable")
RIVALS = ["falcon-512", "ml-dsa-44", "ecdsa-secp256k1"]


@pytest.fixture(scope="module")
def measured(measured_tables):
    return measured_tables(RIVALS, further_implementations=["falcon-builtin"])


def with_rates(measured, folder, ours):
    """Verification is all that takes time. liboqs's Falcon carries 5,000 a second, and ML-DSA 8,000."""
    shutil.copytree(measured, folder, dirs_exist_ok=True)
    report = Report(folder)
    for row in report.rows("operations"):
        rate = 8_000 if row["scheme"] == "ml-dsa-44" else ours.get(row["implementation"], 5_000)
        row |= dict.fromkeys(("mean_ns", "mean_ci_high_ns"), 1e9 / rate) | {"message_bytes": 10_000}
    for row in report.rows("blocks"):
        row |= {"hash_ns": 1, "state_ns": 0}
    for table in ("operations", "blocks"):
        rewrite(folder, table, report.rows(table))
    rewrite(folder, "batches", [])
    write_capacity_tables(folder, FAST, {})
    return folder


def test_a_faster_verifier_changes_every_verdict_and_no_recommendation(measured, tmp_path, paper_source):
    folder = with_rates(measured, tmp_path, {"falcon-builtin": 30_000, "falcon-builtin-portable": 9_000})
    (row,) = Report(folder).rows("ceiling")
    assert (row["implementation"], row["library_implementation"]) == ("falcon-builtin", "algorand-falcon")
    assert (row["choice"], row["library_choice"]) == ("falcon-512", "ml-dsa-44")
    assert (row["binding_limit"], row["library_binding_limit"]) == ("bandwidth", "processor")
    assert (row["target_changes"], row["limit_changes"], row["choice_changes"]) == (True, True, True)
    text = paper_source(folder)
    assert "Would a faster Falcon change a verdict?" in text
    assert "carry 6.00 times as much" in text
    assert row["headroom"] == pytest.approx(20_000 / 15_000, rel=0.05)
    assert f"Falcon-512 would meet the target, with headroom {row['headroom']:.2f} in place of 0.33" in text
    assert "the limit that binds would become network bandwidth on Fast." in text
    assert "Falcon-512 would take the lead on Fast" in text
    assert "ML-DSA-44 carries most on Fast" in text


def test_a_verifier_that_is_no_faster_changes_nothing(measured, tmp_path, paper_source):
    folder = with_rates(measured, tmp_path, dict.fromkeys(OURS, 4_000))
    (row,) = Report(folder).rows("ceiling")
    assert (row["target_changes"], row["limit_changes"], row["choice_changes"]) == (False, False, False)
    text = paper_source(folder)
    assert "carry 0.80 times as much" in text
    assert "the same limits bind, and the same schemes lead" in text


def test_where_bytes_bind_the_ceiling_is_the_librarys_headroom(measured):
    write_capacity_tables(measured, SHIPPED, {})
    (row,) = Report(measured).rows("ceiling", scenario="bitcoin")
    assert row["headroom"] == row["library_headroom"]


def test_the_paper_prices_the_primary_implementation_alone(measured, paper_source):
    write_capacity_tables(measured, SHIPPED, {})
    paper_source(measured)
    assert len(Report(measured).rows("gas_prices", scheme="falcon-512")) == 2
    assert (measured / "tables" / "gas.tex").read_text().count("Falcon-512") == 1


def test_a_spend_is_not_compared_with_parts(measured_tables):
    folder = measured_tables(RIVALS, further_implementations=[])
    write_capacity_tables(folder, SHIPPED, {})
    compared = set(Report(folder).frame("ceiling")["scenario"])
    assert {"shards-4", "shards-4-threads"} <= compared
    assert "bitcoin" not in compared


@pytest.mark.parametrize(
    "host", [GeneratedHost(failures=dict.fromkeys(OURS, "unsupported")), GeneratedHost(emulated=True)]
)
def test_without_its_blocks_on_real_hardware_nothing_is_said(measured_tables, paper_source, host):
    folder = measured_tables(["falcon-512"], host, rounds=2)
    write_capacity_tables(folder, SHIPPED, {})
    assert Report(folder).rows("ceiling") == []
    assert "a faster Falcon" not in paper_source(folder)
