"""A study that grew: the report takes each cell from one run, and says which ratios cross runs."""

import argparse
import shutil

import pytest

from pqsigbench.paths import WORKFLOW, Results
from pqsigbench.raw.seal import seal
from pqsigbench_analysis.capacity.chain_files import load_chains
from pqsigbench_analysis.figures.build import draw
from pqsigbench_analysis.tables.report import Report
from pqsigbench_analysis.tabulation.chains import write_capacity_tables
from pqsigbench_analysis.tabulation.measured import MEASURED, write_tables
from pqsigbench_analysis.terminal import compare_command as command
from pqsigbench_analysis.terminal.summary import print_summary
from pqsigbench_testing.generated import CAMPAIGN, GeneratedHost, generate_run
from pqsigbench_testing.reports import TABLES, paper_sources

ECDSA, FALCON, PADDED, HAWK = "ecdsa-secp256k1", "falcon-512", "falcon-padded-512", "hawk-512"
FIRST, ALL = [PADDED, HAWK, ECDSA], [FALCON, PADDED, HAWK, ECDSA]
SLOWER_DAY = dict.fromkeys(ALL, 1.4)


def run_on(root, schemes, *earlier, name="a", manifest=None, campaign="smoke", **host):
    options = {"settings": {"rounds": 10}, "manifest": {"measurement": True} | (manifest or {})}
    machine = GeneratedHost(name, noise=0.01, **host)
    return generate_run(root, machine, campaign, schemes, day=len(earlier), extends=earlier, **options)


def report_on(root):
    write_tables(results := Results(root, CAMPAIGN))
    write_capacity_tables(results.report, load_chains(WORKFLOW / "configs" / "chains"), {})
    return Report(results.report)


def verification(report, scheme, reference):
    host = report.hosts[0]
    return host.pair(
        "verify", *(host.row("sizes", scheme=each, primary=True) for each in (scheme, reference))
    )


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Falcon is added on a day when the machine is slower. It is as fast as padded Falcon."""
    root = tmp_path_factory.mktemp("study")
    old = run_on(root, FIRST, campaign="quick")
    before = report_on(root).rows("operations")
    new = run_on(root, ALL, old, campaign="quick", slowdowns=SLOWER_DAY)
    return root, old, new, before, report_on(root)


def test_old_rows_stay_and_every_row_names_its_run(study):
    _, old, new, before, report = study
    assert report.rows("operations", run=old.folder.name) == before
    assert set(report.frame("operations", run=new.folder.name)["scheme"]) == {FALCON}
    for table in (*(each.name for each in MEASURED), "headroom", "gas_prices"):
        assert "run" in TABLES[table].columns
        assert set(report.frame(table)["run"]) <= {old.folder.name, new.folder.name}
    (machine,) = report.rows("machines")
    assert (machine["run"], machine["extends"], machine["older_runs"]) == (
        new.folder.name,
        old.folder.name,
        0,
    )
    assert report.rows("missing") == []


def test_schemes_keep_the_order_of_the_plan(study):
    assert [row["scheme"] for row in study[-1].schemes] == ALL


def test_a_run_that_turns_out_unreadable_costs_only_its_own_cells(tmp_path, capsys):
    old = run_on(tmp_path, FIRST)
    run_on(tmp_path, ALL, old)
    rounds = list(old.rounds())
    shutil.rmtree(old.folder)
    seal(old.folder.parents[1], old.manifest.model_copy(update={"proofs": []}), rounds, compress=False)
    report = report_on(tmp_path)
    assert [row["scheme"] for row in report.schemes] == [FALCON, ECDSA]
    assert report.rows("missing", kind="run", run=old.folder.name)
    assert print_summary(Results(tmp_path, CAMPAIGN)) == 1
    assert report.rows("warnings", code="incomplete")[0]["message"] in capsys.readouterr().out


def test_the_ratio_to_the_baseline_is_paired_within_the_rows_own_run(study):
    _, _, new, _, report = study
    ratio = verification(report, FALCON, ECDSA)
    assert (ratio["paired"], ratio["run"], ratio["reference_run"]) == (True, *[new.folder.name] * 2)
    assert ratio["ratio"] == pytest.approx(50 / 44, rel=0.03)
    assert report.frame("ratios", comparison="baseline")["paired"].all()


def test_a_slower_day_is_no_difference_between_schemes(study):
    _, old, new, _, report = study
    ratio = verification(report, FALCON, PADDED)
    assert (ratio["paired"], ratio["pairs"], ratio["verdict"]) == (False, 0, "too few rounds")
    assert (ratio["run"], ratio["reference_run"]) == (new.folder.name, old.folder.name)
    assert ratio["ratio"] == pytest.approx(1, rel=0.03)
    assert ratio["ci_low"] < 1 < 1.4 < ratio["ci_high"]
    assert verification(report, HAWK, FALCON)["verdict"] == "faster"
    assert not report.frame("rankings", scheme=FALCON)["paired"].any()


def test_a_slower_day_raises_no_gas_price(study):
    added, earlier = (study[-1].hosts[0].row("gas_prices", scheme=each) for each in (FALCON, PADDED))
    assert added["run"] != added["reference_run"]
    assert added["verification_gas"] == pytest.approx(earlier["verification_gas"], rel=0.1)


@pytest.mark.parametrize("bridge", ["absent", "another binary"])
def test_without_a_bridge_the_interval_allows_for_any_usual_shift(tmp_path, bridge):
    classical = [ECDSA] * (bridge != "absent")
    old = run_on(tmp_path, [PADDED, *classical])
    builds = {name: each.model_copy(update={"sha256": "1"}) for name, each in old.manifest.builds.items()}
    run_on(tmp_path, [FALCON, PADDED, *classical], old, slowdowns=SLOWER_DAY, manifest={"builds": builds})
    report = report_on(tmp_path)
    ratio = verification(report, FALCON, PADDED)
    assert (ratio["ratio"], ratio["verdict"]) == (pytest.approx(1.4, rel=0.03), "too few rounds")
    if classical:
        assert not verification(report, FALCON, ECDSA)["paired"]
        assert "unpaired" in [
            text.get_text() for text in draw(report.hosts[0], "ratios").figure.legends[0].texts
        ]


def test_an_implementation_that_ran_later_becomes_primary(tmp_path):
    whole = run_on(tmp_path / "whole", [HAWK, ECDSA])
    rounds, raw = list(whole.rounds()), Results(tmp_path, CAMPAIGN).raw
    cells = [cell for cell in whole.manifest.cells if cell.implementation != "builtin"]
    for each in rounds:
        each.results[:] = [result for result in each.results if "/builtin/" not in result.cell]
    run_on(
        tmp_path,
        [HAWK, ECDSA],
        seal(raw, whole.manifest.model_copy(update={"cells": cells}), rounds, compress=False),
    )
    report = report_on(tmp_path)
    hawks = report.frame("sizes", scheme=HAWK)[["implementation", "primary"]]
    assert hawks.to_numpy().tolist() == [["builtin", True], ["builtin-portable", False]]
    assert not report.frame("ratios", comparison="portable")["paired"].any()
    paper_sources(report)
    assert r"\textsuperscript{u}~Unpaired" in (report.folder / "tables" / "builds.tex").read_text()


def test_the_summary_and_the_paper_say_what_is_unpaired(study, capsys):
    root, *_, report = study
    assert print_summary(Results(root, CAMPAIGN)) == 0
    assert f"unpaired with the rest: {FALCON}." in " ".join(capsys.readouterr().out.split())
    assert "(unpaired, across runs), with too little data" in paper_sources(report)["report"]
    assert "different runs are unpaired" in (report.folder / "tables" / "operations.tex").read_text()
    assert ", unpaired)" in (report.folder / "tables" / "claims.tex").read_text()
    assert draw(report.hosts[0], "drift")


def test_fewer_builds_are_not_unlike(tmp_path):
    run_on(tmp_path, [FALCON, HAWK, ECDSA], name="b")
    first = run_on(tmp_path, [FALCON, ECDSA], manifest={"native_code_sha256": "1" * 64})
    run_on(tmp_path, [FALCON, HAWK, ECDSA], first, manifest={"native_code_sha256": "2" * 64})
    assert report_on(tmp_path).rows("warnings", code="unlike") == []


def test_compare_takes_what_the_report_shows_wherever_the_folder_lies(study, tmp_path, capsys):
    _, old, new, _, _ = study
    whole = run_on(tmp_path, ALL, campaign="quick")
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    for folder in (
        new.folder,
        new.folder.parent,
        shutil.copytree(new.folder.parent, tmp_path / "copy" / "a"),
    ):
        assert command.run(parser.parse_args([str(whole.folder), str(folder), "--fail-on-regression"])) == 0
        printed = capsys.readouterr().out
        assert f"{new.folder.name} extending {old.folder.name}" in printed
        assert "Only in" not in printed
