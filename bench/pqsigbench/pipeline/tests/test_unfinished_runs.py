"""Finished rounds are never thrown away, and never mixed with those of another machine or binary."""

import platform
import shutil

import pytest

from pqsigbench.measuring.staging import Draft, Staging

pytestmark = pytest.mark.slow

BOTH = ["ecdsa-secp256k1", "schnorr-secp256k1"]


def interrupt(project, run, *, node=None, **changes):
    """Turns a sealed run back into one that was cut short after its first round."""
    manifest = run.manifest.model_copy(update=changes)
    staging = Staging(project.results, manifest)
    staging.save_draft(Draft(manifest=manifest, node=node or platform.node()))
    staging.save_round(next(run.rounds()))
    shutil.rmtree(run.folder)


def first_rounds(run):
    return [sitting.first_round for sitting in run.manifest.sittings]


def test_they_wait_for_their_own_plan_while_one_scheme_is_measured(measured):
    measured.set_campaign(schemes=BOTH, seed=2)
    measured.measure()
    interrupt(measured, measured.runs()[1])

    assert "finished rounds of ecdsa-secp256k1, schnorr-secp256k1 wait" in measured.measure(schemes=BOTH[1])
    assert measured.staged_rounds("localhost") == 1

    assert "resumes an interrupted run" in measured.measure()
    assert first_rounds(measured.runs()[-1]) == [0, 1]
    assert not measured.staged_rounds("localhost")
    assert not measured.plan().pending


def test_a_plan_that_has_grown_resumes_them_and_then_measures_the_rest(measured):
    interrupt(measured, measured.runs()[0])
    measured.set_campaign(schemes=BOTH)
    measured.measure()
    resumed, rest = measured.runs()
    assert (first_rounds(resumed), first_rounds(rest)) == ([0, 1], [0])
    assert [part.run for part in rest.manifest.extends] == [resumed.folder.name]


def test_a_repeat_stays_a_whole_run(measured):
    interrupt(measured, measured.runs()[0])
    measured.set_campaign(schemes=BOTH)
    measured.measure(repeat="true")
    (run,) = measured.runs()
    assert (first_rounds(run), run.manifest.extends) == ([0], [])


@pytest.mark.parametrize("other", ["node", "machine", "counter", "binary"])
def test_those_of_another_machine_or_binary_stay_aside(measured, other):
    (run,) = measured.runs()
    manifest = run.manifest
    rebuilt = manifest.builds["libsecp256k1"].model_copy(update={"sha256": "with other algorithms"})
    changes = {
        "node": {"node": "another"},
        "machine": {"machine": manifest.machine.model_copy(update={"hardware_id": "another"})},
        "counter": {"conditions": manifest.conditions | {"cycle_counter": "as before a reboot"}},
        "binary": {"builds": manifest.builds | {"libsecp256k1": rebuilt}},
    }
    interrupt(measured, run, **changes[other])
    assert "starts again" in measured.measure()
    (again,) = measured.runs()
    assert (first_rounds(again), measured.staged_rounds("localhost")) == ([0], 1)
    assert measured.plan().preview.endswith("localhost: has a current run")


def test_a_kill_just_after_sealing_does_not_store_the_run_twice(measured):
    manifest = measured.runs()[0].manifest
    Staging(measured.results, manifest).save_draft(Draft(manifest=manifest, node=platform.node()))
    assert not measured.plan().pending
