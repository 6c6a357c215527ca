"""A study measures only what it lacks, and its report keeps the rest."""

import json
import re
import shutil
from datetime import timedelta

import pytest

from pqsigbench.raw.seal import seal
from pqsigbench.raw.selection import select_runs
from pqsigbench_testing.submissions import write_toy

ECDSA = "ecdsa-secp256k1"
VERIFY = {"verify": {"samples": 30}}


def kinds(cells):
    return sorted({(cell.scheme, cell.parameters.get("operation", cell.workload)) for cell in cells})


def shown(project, *chosen):
    """By scheme and operation, the number of the run that the report takes it from."""
    (host,) = select_runs(project.results, chosen).hosts
    folders = [run.folder for run in project.runs()]
    return {
        kind: folders.index(part.run.folder)
        for part in host.parts
        for kind in kinds(cell for cell in part.run.manifest.cells if cell.id in part.cells)
    }


def test_additions_measure_only_their_cells_and_going_back_measures_nothing(measured):
    measured.set_campaign(schemes=[ECDSA, "schnorr-secp256k1"])
    assert re.search(r"to measure \(1 of its \d cells, and \d of the baseline", measured.measure())
    first, second = measured.runs()
    assert kinds(second.manifest.cells) == [(ECDSA, "verify"), ("schnorr-secp256k1", "verify")]
    assert [part.run for part in second.manifest.extends] == [first.folder.name]

    schemes = [ECDSA, "schnorr-secp256k1", "ed25519"]
    measured.set_campaign(schemes=schemes, workloads=VERIFY | {"sign": {"samples": 3}})
    measured.tabulate()
    third = measured.runs()[2]
    assert kinds(third.manifest.cells) == [
        *((scheme, operation) for scheme in (ECDSA, "ed25519") for operation in ("sign", "verify")),
        ("schnorr-secp256k1", "sign"),
    ]
    runs = {(row["scheme"], row["operation"]): row["run"] for row in measured.table("operations")}
    assert runs.pop((ECDSA, "verify")) == first.folder.name
    assert runs.pop(("schnorr-secp256k1", "verify")) == second.folder.name
    assert set(runs.values()) == {third.folder.name}
    assert {row["paired"].lower() for row in measured.table("ratios")} == {"true"}
    unpaired = [row for row in measured.table("pairs") if row["paired"].lower() == "false"]
    assert unpaired
    assert all({"verify", "ed25519", "schnorr-secp256k1"} <= set(row.values()) for row in unpaired)
    everything = shown(measured)

    measured.set_campaign()
    measured.tabulate()
    assert len(measured.runs()) == 3
    assert [(row["scheme"], row["run"]) for row in measured.table("operations")] == [
        (ECDSA, first.folder.name)
    ]
    assert shown(measured, third.folder.name) == everything

    shutil.rmtree(measured.results.work)
    assert shown(measured) == {(ECDSA, "verify"): 0}
    # A colleague who got the runs alone has no note of our plan.
    measured.results.answer("localhost").unlink()
    assert shown(measured) == everything


def test_a_choice_of_schemes_keeps_the_rest_and_a_repeat_is_a_whole_run(measured):
    measured.measure(schemes="schnorr-secp256k1")
    assert shown(measured) == {(ECDSA, "verify"): 0, ("schnorr-secp256k1", "verify"): 1}
    assert measured.runs()[1].manifest.baseline == ECDSA

    measured.measure(schemes="schnorr-secp256k1", repeat="true")
    assert shown(measured) == {(ECDSA, "verify"): 0, ("schnorr-secp256k1", "verify"): 2}

    measured.set_campaign(schemes=[ECDSA, "schnorr-secp256k1"])
    assert not measured.plan().pending
    measured.measure(repeat="true")
    assert not measured.runs()[3].manifest.extends
    assert set(shown(measured).values()) == {3}


def test_going_back_to_an_earlier_baseline_reports_against_that_one(measured):
    both = [ECDSA, "schnorr-secp256k1"]
    measured.set_campaign(schemes=both, baseline=both[1])
    measured.measure()
    measured.set_campaign(schemes=both)
    plan = measured.plan()
    assert not plan.pending
    assert [part.run for part in plan.new_answers["localhost"].parts] == [
        run.folder.name for run in measured.runs()
    ]


def test_a_choice_of_schemes_says_when_the_rest_is_outdated(measured):
    measured.set_campaign(seed=2)
    assert "leave the report" in measured.plan(schemes="ed25519").preview


@pytest.mark.slow
def test_an_added_implementation_is_measured_alone_and_a_late_fault_withdraws_it_everywhere(
    measured, tmp_path
):
    toy = write_toy(tmp_path / "toy", fault="none")
    # It signs the proof's messages well, and fails on long ones.
    code = (toy / "toy.c").read_text()
    assert "FAULT == FAILS_SIGNING" in code
    (toy / "toy.c").write_text(code.replace("FAULT == FAILS_SIGNING", "mlen > 100000"))
    entries = [{"scheme": "toy", "folder": str(toy)}]
    additions = measured.folder / "configs" / "additions.yml"
    additions.write_text(json.dumps({"submissions": entries}))
    measured.measure()
    additions.write_text(json.dumps({"submissions": [*entries, entries[0] | {"implementation": "second"}]}))
    measured.measure()
    assert {cell.implementation for cell in measured.runs()[2].manifest.cells} == {"second", "libsecp256k1"}

    sweep = {"schemes": ["toy"], "message_size": {"samples": 1, "message_bytes": [200_000]}}
    measured.set_campaign(sweeps=sweep)
    measured.measure()
    (host,) = select_runs(measured.results).hosts
    failed = {
        failure.cell
        for part in host.parts
        for failure in part.run.manifest.failures
        if failure.cell in part.cells
    }
    assert failed == {cell for cell in host.order if cell.startswith("toy/toy-submission/")}
    assert len(failed) == 2
    assert not measured.plan().pending

    measured.set_campaign(sweeps=sweep, workloads=VERIFY | {"keygen": {"samples": 1}})
    measured.measure()
    failed = {failure.cell for failure in measured.runs()[4].manifest.failures}
    assert {cell.split("/")[1] for cell in failed if "keygen" in cell} == {"toy-submission"}


def test_a_run_from_a_clock_a_year_ahead_hides_no_later_one(measured):
    (run,) = measured.runs()
    ahead = {key: getattr(run.manifest, key) + timedelta(days=365) for key in ("started", "ended")}
    future = seal(measured.results.raw, run.manifest.model_copy(update=ahead), run.rounds(), compress=False)
    shutil.rmtree(run.folder)
    measured.measure(repeat="true")
    later, _ = measured.runs()

    output = measured.tabulate()

    assert {row["run"] for row in measured.table("operations")} == {later.folder.name}
    assert f"{future.folder.name} is dated in the future" in output
