"""Which hosts are measured, and what stops a run before it starts."""

import fcntl
import re
import shutil

import pytest

from pqsigbench.config.campaign import Campaign
from pqsigbench.errors import UserError
from pqsigbench.raw.seal import seal
from pqsigbench_testing.project import LOCAL, PQSIGBENCH_RUN


def pending(project, **config):
    return [each.host.name for each in project.plan(**config).pending]


def test_only_a_host_without_a_current_run_is_measured(measured):
    measured.set_hosts({"localhost": LOCAL, "new": LOCAL})
    assert pending(measured) == ["new"]
    preview = measured.plan().preview
    assert re.search(r"2 cells a host in 3 rounds.*localhost: has a current.*new: to measure", preview, re.S)
    assert not pending(measured, hosts="LocalHost")


def test_a_repeat_or_another_setting_measures_again(measured):
    assert "as last time" in measured.plan(repeat=True).preview
    assert pending(measured, schemes="ed25519")


def test_a_default_that_changed_in_the_code_measures_again(measured, monkeypatch):
    try:
        with monkeypatch.context() as patch:
            patch.setattr(Campaign.model_fields["message_bytes"], "default", 128)
            Campaign.model_rebuild(force=True)
            assert pending(measured)
    finally:
        Campaign.model_rebuild(force=True)
    assert not pending(measured)


def test_a_colleagues_localhost_is_not_ours(measured):
    (run,) = measured.runs()
    machine = run.manifest.machine.model_copy(update={"hardware_id": "another"})
    theirs = run.manifest.model_copy(update={"machine": machine})
    seal(measured.results.raw, theirs, run.rounds(), compress=False)
    assert not pending(measured)
    shutil.rmtree(run.folder)
    assert pending(measured)


def test_a_run_copied_under_another_host_does_not_stand_for_that_host(measured):
    (run,) = measured.runs()
    shutil.copytree(run.folder, measured.results.raw / "another" / run.folder.name)
    measured.set_hosts({"localhost": LOCAL, "another": LOCAL})
    assert pending(measured) == ["another"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"campain": "smoke"}, "Did you mean 'campaign'"),
        ({"hosts": "locahost"}, "Did you mean 'localhost'"),
        ({"schemes": "falcon512"}, "Did you mean 'falcon-512'"),
        ({"repeat": "maybe"}, "neither true nor false"),
        ({"results": ""}, "has no value"),
        ({"results": "a{b}"}, "braces"),
        ({"results": 2026.1}, "Put it in quotes"),
        ({"hosts": [1]}, "Put it in quotes"),
        ({"host_timeout_seconds": 0.5}, "no whole number"),
    ],
)
def test_a_bad_option_is_refused(measured, config, message):
    with pytest.raises(UserError, match=message):
        measured.plan(**config)


def test_options_that_look_like_numbers_stay_as_typed(measured):
    measured.set_hosts({"01": LOCAL, "1": LOCAL})
    measured.command = PQSIGBENCH_RUN
    measured.measure("--hosts", "01", results="2026.10")
    assert [host.name for host in (measured.folder / "2026.10" / "raw" / "tiny").iterdir()] == ["01"]


def test_a_bad_campaign_stops_snakemake_with_its_cause(measured):
    measured.set_campaign(round=3)
    assert "tiny.yml:1: round: unknown key. Did you mean 'rounds'?" in measured.run(succeeds=False)


def test_a_second_invocation_is_turned_away_and_a_question_is_answered(measured):
    with (measured.results.work.parent / ".lock").open("w") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert "Another run is working" in measured.run(succeeds=False)
        assert "digraph" in measured.drive("--dag")


def test_a_slurm_host_is_never_measured_on_the_controller(measured):
    measured.set_hosts({"node": {"pqsigbench_slurm": {}}})
    assert "--executor slurm" in measured.drive(succeeds=False)
    assert not measured.runs("node")
