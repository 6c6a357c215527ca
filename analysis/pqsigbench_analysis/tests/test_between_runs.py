"""What a report says of another day's clock, which no margin within a run covers, and of small ratios."""

import shutil

import pytest

from pqsigbench.config.campaign import Sweeps, Workloads
from pqsigbench.errors import UserError
from pqsigbench.paths import Results
from pqsigbench.raw.seal import seal
from pqsigbench_analysis.findings.changes import compare
from pqsigbench_analysis.findings.ranking import faster_than_primary
from pqsigbench_analysis.layout import between_runs
from pqsigbench_analysis.loading.folders import host_at
from pqsigbench_analysis.questions import operations
from pqsigbench_analysis.tables.report import Report
from pqsigbench_analysis.tabulation.measured import write_tables
from pqsigbench_analysis.terminal.comparison import print_comparison
from pqsigbench_analysis.terminal.summary import print_summary
from pqsigbench_analysis.workloads.registry import WORKLOADS
from pqsigbench_testing.generated import CAMPAIGN, GeneratedHost, generate_run

SCHEMES = ["ml-dsa-44", "falcon-512", "ecdsa-secp256k1"]
VERIFYING = {"rounds": 30, "workloads": Workloads(verify={"samples": 3_000}), "sweeps": Sweeps()}


def measure(root, day=0, noise=0.002, settings=VERIFYING, **traits):
    host = GeneratedHost(noise=noise, **traits)
    return generate_run(
        root, host, "smoke", SCHEMES, day=day, settings=settings, manifest={"measurement": True}
    )


def reported(root):
    write_tables(results := Results(root, CAMPAIGN))
    return Report(results.report).hosts[0]


def test_a_report_says_how_its_clock_stood_against_earlier_runs(tmp_path, capsys):
    for day, clock in enumerate((1, 1, 1.023)):
        measure(tmp_path, day, clock=clock)
    machine = reported(tmp_path).machine
    assert (machine["earlier_runs"], machine["probe_over_earlier"]) == (2, pytest.approx(1.023, abs=0.001))
    assert machine["between_runs"] == pytest.approx(0.023, abs=0.003)
    assert machine["between_runs_at_equal_clock"] < 0.003
    print_summary(Results(tmp_path, CAMPAIGN))
    said = " ".join(capsys.readouterr().out.split())
    assert "The clock was 2.3% slower than in the host\u2019s 2 earlier runs." in said
    assert "with the clock divided out" in said


def test_another_harness_s_probe_tells_nothing_of_the_clock(tmp_path):
    run = measure(tmp_path)
    rounds, builds = list(run.rounds()), run.manifest.builds | {"harness": run.manifest.builds["liboqs"]}
    shutil.rmtree(run.folder)
    seal(run.folder.parents[1], run.manifest.model_copy(update={"builds": builds}), rounds, compress=False)
    measure(tmp_path, day=1, clock=1.023)
    machine = reported(tmp_path).machine
    assert (machine["probe_over_earlier"], machine["between_runs_at_equal_clock"]) == (None, None)
    assert machine["between_runs"] == pytest.approx(0.023, abs=0.003)


@pytest.mark.parametrize(("runs", "words"), [(1, "has no earlier run"), (2, "Between this host")])
def test_no_table_prints_a_margin_without_that_between_runs(tmp_path, runs, words):
    for day in range(runs):
        measure(tmp_path, day, settings=None)
    host = reported(tmp_path)
    # A network's interval is itself one between runs of it.
    timed = [each for each in WORKLOADS if each.TABLE.name != "networks"]
    tables = [make(host) for each in timed for make in each.PAPER_TABLES.values()]
    notes = [each.notes for each in tables if any(column.heading == "±" for column in each.columns)]
    assert len(notes) >= 10
    assert all(words in " ".join(each) for each in (*notes, operations.median_notes(host)))
    assert bool(between_runs.clock(host)) == (runs > 1)


def test_two_runs_are_compared_with_the_clock_divided_out(tmp_path, capsys):
    a, b = (host_at(measure(tmp_path, day, clock=clock).folder) for day, clock in enumerate((1, 1.023)))
    by_time, by_clock = (compare(a, b, by, 0.01) for by in ("time", "clock"))
    assert (by_time.regressed(), by_clock.regressed()) == (True, False)
    assert [each.at_equal_clock for each in by_time.changes] == pytest.approx(
        [each.judged.value for each in by_clock.changes]
    )
    assert all(each.at_equal_clock == pytest.approx(1, abs=0.003) for each in by_time.changes)
    print_comparison(by_clock, every_cell=False)
    assert "has a B / A of 1.023" in capsys.readouterr().out


def test_runs_without_probes_have_no_clock_to_divide_out(tmp_path):
    a, b = (host_at(measure(tmp_path, day, probes=bool(day)).folder) for day in range(2))
    with pytest.raises(UserError, match="needs probes in both runs"):
        compare(a, b, "clock", 0.05)


def test_two_hosts_are_compared_with_the_clock_divided_out(tmp_path):
    measure(tmp_path, name="a")
    measure(tmp_path, name="b", clock=1.4, slowdowns={"falcon-512": 1.5})
    frame = operations.across_hosts(reported(tmp_path), "verify")
    assert frame["Ratio"].tolist() == pytest.approx([1.4, 2.1, 1.4], rel=0.005)
    assert frame["Ratio at equal clock"].tolist() == pytest.approx([1, 1.5, 1], rel=0.005)


@pytest.mark.parametrize(("ratio", "is_said"), [(0.991, False), (0.95, True)])
def test_a_difference_below_the_detectable_one_is_not_said(tmp_path, ratio, is_said):
    run = measure(tmp_path, noise=0.01, slowdowns={"liboqs": ratio})
    rounds = list(run.rounds())
    # Without noise of their own, these cells have intervals that exclude a ratio of 1.
    for result in (
        each for one in rounds for each in one.results if each.cell.startswith(("ml-dsa", "ecdsa"))
    ):
        steady = 30_000 * (ratio if "/liboqs/" in result.cell else 5 if "portable" in result.cell else 1)
        result.series["time"].ns[:] = [round(steady)] * len(result.series["time"].ns)
    shutil.rmtree(run.folder)
    seal(run.folder.parents[1], run.manifest, rounds, compress=False)
    host = reported(tmp_path)
    row = host.row("ratios", scheme="ml-dsa-44", implementation="liboqs", comparison="primary")
    assert row["ci_high"] < 1 - host.machine["noise_floor"] < 1
    assert 0.009 < host.machine["detectable_difference"] < 0.05
    assert (row["verdict"] == "faster") == is_said
    assert (row in (rows[0] for rows in faster_than_primary(host))) == is_said
