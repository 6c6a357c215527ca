"""What is said of a scheme or a host comes from today's files, and a copy of a study says the same."""

import shutil
import subprocess

import pytest

from pqsigbench.raw.selection import select_runs
from pqsigbench_testing import in_process
from pqsigbench_testing.project import LOCAL, Project, checked
from pqsigbench_testing.toy_study import add_toy, edit_toy


def headroom(project, chain):
    (project.folder / "chain.yml").write_text(f"{chain}block_bytes: 100000\nblock_interval_seconds: 1\n")
    words = ["headroom", "chain.yml", "--all", "--campaign", "tiny"]
    return checked(*in_process.pqsigbench(project.folder, words))


def shown_runs(project):
    return [part.run.folder.name for host in select_runs(project.results).hosts for part in host.parts]


def test_a_scheme_that_its_user_marks_as_broken_no_longer_ranks(measured):
    demanding = "name: Mine\ntarget_tps: 100\nmin_security_level: 5\n"
    add_toy(measured, status="candidate", security_level=5)
    measured.measure()
    assert "Left out by min_security_level: toy" not in headroom(measured, demanding)

    def labels():
        measured.tabulate("report")
        (row,) = [row for row in measured.table("sizes") if row["scheme"] == "toy"]
        return row["status"], row["security_level"]

    add_toy(measured, status="broken", security_level=1)
    assert "Left out by min_security_level: toy" in headroom(measured, demanding)
    assert labels() == ("broken", "1")
    (measured.folder / "configs" / "additions.yml").unlink()
    assert labels() == ("candidate", "5"), "Only the run still knows it."
    assert len(measured.runs()) == 2


@pytest.mark.slow
def test_descriptions_and_the_baseline_follow_the_files_without_a_measurement(measured):
    def described(*target):
        measured.tabulate(*target)
        (row,) = measured.table("machines")
        return row["description"], row["campaign_description"], row["baseline"]

    measured.set_hosts({"localhost": LOCAL | {"pqsigbench_description": "a laptop"}})
    measured.set_campaign(description="a trial", baseline="none")
    assert described() == ("a laptop", "a trial", "")

    measured.set_hosts({"localhost": LOCAL | {"pqsigbench_description": "a server"}})
    assert described("report") == ("a server", "a trial", "")
    measured.set_hosts({"localhost": {"ansible_host": "127.0.0.1", "pqsigbench_description": "another one"}})
    assert described("report") == ("a server", "a trial", "")
    assert len(measured.runs()) == 1


@pytest.mark.slow
def test_a_host_of_the_present_plan_is_featured_and_one_with_other_code_says_so(measured):
    add_toy(measured)
    measured.measure()
    measured.set_hosts({"workstation": LOCAL})
    with (measured.folder / "toy" / "toy.c").open("a") as code:
        code.write("/* A comment. */\n")
    measured.tabulate()
    assert "unlike" not in {row["code"] for row in measured.table("warnings")}

    edit_toy(measured, rounds=200)
    measured.tabulate()
    assert [row["host"] for row in measured.table("machines")] == ["workstation", "localhost"]
    (unlike,) = [row for row in measured.table("warnings") if row["code"] == "unlike"]
    assert (unlike["host"], unlike["message"].rpartition(": ")[2]) == (
        "localhost",
        "the code of toy-submission.",
    )
    assert "host workstation" in headroom(measured, "name: Mine\ntarget_tps: 100\n")


def test_a_clone_with_other_line_ends_reports_the_same_run_and_holds_nothing_derived(measured, tmp_path):
    def git(folder, *words):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        return subprocess.run(
            ["git", "-C", folder, *identity, *words], check=True, capture_output=True
        ).stdout

    measured.set_campaign(message_bytes=1000)
    measured.measure()
    measured.set_campaign()
    measured.tabulate()
    for words in (["init"], ["add", "--all"], ["commit", "--message=study"]):
        git(measured.folder, *words)
    git(tmp_path, "clone", "--config=core.autocrlf=true", measured.folder, "clone")
    assert not git(measured.folder, "ls-files", "results/work", "results/report", ".snakemake")

    clone = Project(tmp_path / "copy", copy_of=tmp_path / "clone")
    assert shown_runs(clone) == shown_runs(measured) == [measured.runs()[0].folder.name]
    assert sorted(clone.raw_hashes().values()) == sorted(measured.raw_hashes().values())


@pytest.mark.slow
def test_going_back_takes_effect_though_snakemake_has_no_job_to_run(measured):
    measured.set_campaign(seed=2)
    measured.measure()
    measured.set_campaign()
    assert "Nothing to be done" in measured.run("results/work/tiny/hosts/localhost/measure.json")
    assert shown_runs(measured) == [measured.runs()[0].folder.name]


def test_a_run_opens_whose_line_ends_git_has_converted(measured):
    (run,) = measured.runs()
    for file in filter(lambda each: each.is_file(), run.folder.rglob("*")):
        file.chmod(0o644)
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert measured.runs() == [run]


def test_the_answer_that_a_released_study_kept_among_its_derived_files_counts(measured):
    first = measured.answer("localhost").model_dump_json(include={"parts", "planned_cells"})
    measured.measure(repeat="true")
    names = [run.folder.name for run in measured.runs()]
    measured.results.answer("localhost").unlink()
    (old := measured.results.work / "answers").mkdir()
    (old / "localhost.json").write_text(first[:-1] + f', "considered": {names}}}'.replace("'", '"'))
    assert shown_runs(measured) == names[:1]
    shutil.rmtree(old)
    assert shown_runs(measured) == names[1:]
