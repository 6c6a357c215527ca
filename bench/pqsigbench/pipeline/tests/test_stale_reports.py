"""Content decides what runs again, and Snakemake's own flags do what they do elsewhere."""

import os
import shutil

import pytest

from pqsigbench.agent.locks import locked
from pqsigbench_testing.hosts import dead_host
from pqsigbench_testing.project import LOCAL, Project

pytestmark = pytest.mark.slow

REPORT = {"tables", "figures", "headroom", "explore", "notebooks", "paper"}
HOST = {"provision", "fetch", "build", "measure"}
FIGURE, TABLE = "figures/operations.pdf", "tables/operations.tex"


@pytest.fixture(scope="session")
def reported_once(tmp_path_factory, worker_id):
    """Made by the first of the workers that needs it."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    with locked(shared / "reported.lock"):
        if not (shared / "reported").exists():
            project = Project(tmp_path_factory.mktemp("reporting") / "project")
            project.run()
            project.folder.rename(shared / "reported")
    return shared / "reported"


@pytest.fixture
def moved(reported_once, tmp_path):
    return Project(tmp_path / "moved", copy_of=reported_once)


def files(project):
    return {file: file.read_bytes() for file in (project.folder / "results").rglob("*") if file.is_file()}


def test_a_moved_study_reports_its_new_run_whatever_the_files_times(moved):
    shutil.rmtree(moved.folder / ".snakemake")
    for number, file in enumerate(sorted(moved.results.root.rglob("*"))):
        os.utime(file, (0, 1e9 + number * 7919 % 1000), follow_symlinks=False)
    assert moved.jobs() == {"all"}

    moved.measure(repeat="true")
    shutil.rmtree(moved.folder / ".snakemake")
    for file in moved.results.report.rglob("*"):
        os.utime(file, (4e9, 4e9))
    assert moved.jobs("results/report/tiny/report.pdf") == REPORT - {"explore"}
    assert moved.jobs("report") == REPORT | {"report"}
    moved.tabulate("report")
    first, second = moved.runs()
    assert {row["run"] for row in moved.table("operations")} == {second.folder.name}

    moved.drive("results/report/tiny/tables/operations.csv", run=first.folder.name)
    assert {row["run"] for row in moved.table("operations")} == {first.folder.name}
    assert moved.jobs("report", run=first.folder.name) == {
        "figures",
        "headroom",
        "explore",
        "notebooks",
        "paper",
        "report",
    }


def date_in_the_future(project):
    for file in project.results.root.rglob("*"):
        os.utime(file, (4e9, 4e9), follow_symlinks=False)


def test_a_deleted_or_edited_file_is_out_of_date_with_all_that_follows(moved):
    (moved.results.report / TABLE).write_text("edited")
    assert moved.jobs() == {"paper", "all"}
    date_in_the_future(moved)
    for name in (FIGURE, TABLE):
        (moved.results.report / name).unlink()
    assert moved.jobs() == {"figures", "notebooks", "paper", "all"}


def test_a_chain_redoes_only_its_part(moved):
    with (moved.folder / "configs/chains/bitcoin.yml").open("a") as chain:
        chain.write("\n")
    assert moved.jobs() == {"headroom", "explore", "notebooks", "paper", "all"}


def test_asking_changes_nothing_also_after_a_host_has_failed(moved):
    with dead_host() as dead:
        moved.set_hosts({"localhost": LOCAL, "dead": dead})
        moved.measure()
    before = files(moved)
    assert "host: dead" in moved.drive("--dag")
    assert moved.jobs() == HOST | REPORT | {"all"}
    assert "good condition" in moved.drive("--lint")
    assert files(moved) == before

    moved.drive("results/report/tiny/tables/missing.csv")
    assert [row["host"] for row in moved.table("missing")] == ["dead"]
    moved.set_hosts({"localhost": LOCAL})
    assert "tables" in moved.jobs()


def test_forcing_a_rule_runs_it_and_all_that_follows(moved):
    assert "host: localhost" in moved.drive("--dag")
    assert moved.jobs("--forcerun", "figures") == {"figures", "notebooks", "paper", "all"}
    moved.measure("--forcerun", "build")
    assert len(moved.runs()) == 1
    moved.measure("--forcerun", "measure")
    assert len(moved.runs()) == 2
    for job in ("provision", "build-harness", "build-libsecp256k1", "measure"):
        assert (moved.results.work / "logs" / "localhost" / f"{job}.log").read_text()


def test_snakemakes_own_report_holds_the_tables_figures_and_paper(moved):
    moved.drive("--report", "study.html")
    page = (moved.folder / "study.html").read_text()
    assert all(name in page for name in ("operations.csv", "operations.png", "report.pdf"))


def test_deletions_and_a_failed_job_never_touch_a_run_and_the_report_is_made_again_to_the_byte(moved):
    sealed, report = moved.raw_hashes(), moved.results.report / "report.pdf"
    first = {file: file.read_bytes() for file in (report, report.parent / FIGURE, report.parent / TABLE)}
    written = report.stat().st_mtime_ns
    assert str(report) in moved.drive()
    assert report.stat().st_mtime_ns == written

    moved.drive("--delete-all-output")
    assert not any(file.exists() for file in first)
    assert "has no stored run" in moved.run(succeeds=False, featured_host="nobody")
    assert moved.jobs() == REPORT | {"all"}

    (moved.folder / "ansible" / "inventory.yml").unlink()
    moved.drive("report", skipping=("figures", "notebooks", "paper", "report"))
    # Snakemake itself fails a job whose input is newer than its output.
    date_in_the_future(moved)
    assert moved.jobs("report") == {"figures", "notebooks", "paper", "report"}
    moved.run("report")
    assert {file: file.read_bytes() for file in first} == first
    assert moved.raw_hashes() == sealed
