"""Through a real Snakemake, whose hooks and logger decide how a run ends that stops before the summary."""

import json
import os
import re

import pytest

from pqsigbench_testing.hosts import dead_host
from pqsigbench_testing.project import LOCAL, PQSIGBENCH_RUN, WITHOUT_REPORT, Project

REFUSING_SLURM = """#!/bin/sh
case "${0##*/} $*" in
  *--version*) echo slurm 23.11.4 ;;
  sbatch*) cat >/dev/null; echo "sbatch: error: project 'p7' needs a time limit" >&2; exit 1 ;;
esac
"""


def add_a_scheme_without_its_folder(project):
    missing = {"submissions": [{"scheme": "mine", "folder": "not-there"}]}
    (project.folder / "configs" / "additions.yml").write_text(json.dumps(missing))


@pytest.mark.parametrize(
    "target",
    [
        WITHOUT_REPORT,
        *(
            pytest.param(each, marks=pytest.mark.slow)
            for each in (
                ("--until", "provision"),
                ("--until", "build"),
                ("--until", "tables"),
                ("--omit-from", "tables"),
                ("--until", "measure", "--verbose"),
                ("results/work/tiny/hosts/dead/measure.json",),
            )
        ),
    ],
    ids=" ".join,
)
def test_a_failed_host_fails_any_target_that_includes_it(measured, target):
    with dead_host() as dead:
        measured.set_hosts({"localhost": LOCAL, "dead": dead})
        # A target must not follow an option that takes several words.
        output = measured.run("--keep-going", *target, succeeds=False)
    assert re.match(r"Failed, dead \(\w+\): .*refused the connection", output.splitlines()[-1])


@pytest.mark.slow
def test_a_failed_cell_fails_any_target_even_with_nothing_left_to_do(measured):
    add_a_scheme_without_its_folder(measured)
    tables = ("--until", "tables")
    file = (str((measured.results.report / "tables/operations.csv").relative_to(measured.folder)),)
    for target in (("--until", "fetch"), ("--until", "build"), WITHOUT_REPORT, tables, file):
        output = measured.run("--keep-going", *target, succeeds=False)
        assert re.match("Failed, localhost, .*mine.*is not a folder", output.splitlines()[-1]), target

    (measured.folder / "ansible/inventory.yml").unlink()
    assert "is not a folder" in measured.run(
        "--quiet", "all", "--keep-going", "report", *tables, succeeds=False
    )
    assert "Failed" not in measured.run("--dry-run", *file)


@pytest.mark.slow
def test_a_stored_failure_that_is_not_tried_again_still_fails_a_run_that_only_measures(measured):
    slow = {"samples": 1, "warmup": 0, "window_ms": 5_000, "threads": [1]}
    measured.set_campaign(timeout_seconds=2, sweeps={"schemes": ["ecdsa-secp256k1"], "throughput": slow})
    for measures in (True, False):
        output = measured.run(*WITHOUT_REPORT, succeeds=False)
        assert ("sealed" in output, "no answer within 2 s" in output.splitlines()[-1]) == (measures, True)


@pytest.mark.slow
def test_cells_that_a_host_cannot_run_and_a_failure_that_is_over_fail_nothing(measured, tmp_path):
    with dead_host() as dead:
        measured.set_hosts({"localhost": dead})
        measured.run(*WITHOUT_REPORT, succeeds=False, repeat="true")
    old = tmp_path / "bin/hyperfine"
    old.parent.mkdir()
    old.write_text("#!/bin/sh\necho hyperfine 1.11.0\n")
    old.chmod(0o755)
    prefix = {"pqsigbench_command_prefix": ["env", f"PATH={old.parent}:{os.environ['PATH']}"]}
    measured.set_hosts({"localhost": LOCAL | prefix})
    measured.set_campaign(workloads={"verify": {"samples": 30}, "cold": {"samples": 1, "transactions": 2}})

    for rule in ("build", "measure", "tables"):
        measured.run("--until", rule)

    (gap,) = measured.table("missing")
    assert (gap["workload"], gap["stage"]) == ("cold", "unsupported")
    assert "need hyperfine 1.12 or later, and the host has 1.11.0" in gap["reason"]
    assert measured.table("operations")


@pytest.mark.slow
def test_the_reason_for_which_sbatch_refuses_is_told_once_and_kept_out_of_the_report(tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    for name in ("sbatch", "sacct", "sacctmgr", "scancel", "scontrol", "sinfo", "squeue", "srun"):
        (tmp_path / "bin" / name).write_text(REFUSING_SLURM)
        (tmp_path / "bin" / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    project = Project(tmp_path / "project")
    project.command = PQSIGBENCH_RUN
    project.set_hosts({"node": {"pqsigbench_slurm": {"partition": "main"}}})

    output = project.run(*WITHOUT_REPORT, succeeds=False)

    (line,) = (line for line in output.splitlines() if "time limit" in line or "wall time" in line)
    assert re.fullmatch("node: Slurm refused .* sbatch: error: project 'p7' needs a time limit", line)
    assert "needs a time limit" in (project.results.work / "logs/node/slurm.log").read_text()
    assert "p7" not in project.failed_hosts()["node"]


@pytest.mark.slow
def test_until_build_makes_every_build_and_measures_nothing(tmp_path):
    project = Project(tmp_path / "project")
    project.run("--until", "build")
    assert {file.stem for file in project.results.work.glob("hosts/*/build/*")} == {"harness", "libsecp256k1"}
    assert not project.runs()
