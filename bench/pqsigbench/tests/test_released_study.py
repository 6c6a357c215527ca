"""What each released commit promised.

`released/COMMIT/study` has the inventory and configuration that its `init` wrote, and runs that it stored.
The runs of 6abe209 have probes, and its second extends its first. `released/COMMIT/report.json` has the
columns and files of its report on them, and some columns of its `operations.csv`. None is ever edited.
"""

import contextlib
import csv
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from pqsigbench.local import build_harness, build_module
from pqsigbench.raw.schema import Manifest
from pqsigbench.raw.store import find_runs
from pqsigbench_testing import in_process
from pqsigbench_testing.project import AFTER_THE_TABLES, checked

RELEASED = Path(__file__).parent / "released"
CAMPAIGNS = {"850ae20": "smoke", "6abe209": "own"}
each_release = pytest.mark.parametrize("release", CAMPAIGNS)


def pqsigbench(study, words):
    return checked(*in_process.pqsigbench(study, words.split()))


def copy_of(release, folder):
    return shutil.copytree(RELEASED / release / "study", folder / "study")


def read_csv(file):
    """Its own header and its rows, whatever columns the analysis declares today."""
    with file.open(encoding="utf-8-sig", newline="") as stream:
        reader = csv.DictReader(stream)
        return reader.fieldnames, list(reader)


@pytest.mark.slow
@each_release
def test_its_study_reports_as_it_did_and_then_measures_again(tmp_path, release):
    study, campaign = copy_of(release, tmp_path), CAMPAIGNS[release]
    raw, report = study / "results/raw" / campaign, study / "results/report" / campaign
    promised = json.loads((RELEASED / release / "report.json").read_text())
    stored = find_runs(raw).runs

    pqsigbench(study, f"run report --campaign {campaign} --config featured_host=localhost results=results")
    for name, columns in promised.pop("columns").items():
        header, _ = read_csv(report / "tables" / f"{name}.csv")
        assert [column for column in columns.split() if column not in header] == [], name
    assert [file for file in promised.pop("files").split() if not (report / file).exists()] == []
    _, rows = read_csv(report / "tables/operations.csv")
    operations = {"{scheme}/{implementation}/{operation}".format(**row): row for row in rows}
    assert "median_ns" in promised
    assert {column: {key: row[column] for key, row in operations.items()} for column in promised} == promised

    options = f"--campaign {campaign} --schemes ecdsa-secp256k1 --hosts localhost --repeat"
    assert "localhost: to measure" in pqsigbench(study, f"run --plan {options}")
    pqsigbench(study, f"run {options} --until measure --config inventory=ansible/inventory.yml")
    found = find_runs(raw)
    (new,) = [run for run in found.runs if run not in stored]
    assert (len(found.runs), found.unreadable, new.manifest.failures) == (len(stored) + 1, [], [])
    assert "ecdsa-secp256k1" in pqsigbench(study, f"compare {stored[0].folder} {new.folder} --all")


def test_the_runs_of_6abe209_hold_what_that_release_added_to_the_format():
    first, second = find_runs(RELEASED / "6abe209/study/results/raw/own").runs
    assert [part.run for part in second.manifest.extends] == [first.folder.name]
    for run in (first, second):
        assert any(series.probes for each in next(run.rounds()).results for series in each.series.values())


def test_an_older_study_is_told_of_newer_schemes_and_how_to_get_them(tmp_path):
    study = copy_of("850ae20", tmp_path)
    said = checked(*in_process.pqsigbench(study, ["run", "report", "--campaign", "smoke"], AFTER_THE_TABLES))
    assert "copy of the catalogue lacks" in said
    assert "mayo-1" in said

    # As the hint says.
    for name in ("schemes.yml", "sources.yml"):
        (study / "configs" / name).unlink()
    assert "catalogue lacks" not in pqsigbench(study, "run --plan --campaign smoke --schemes mayo-1")


@each_release
@pytest.mark.parametrize("campaign", ["smoke", "quick", "full"])
def test_its_campaigns_are_planned(release, campaign):
    said = pqsigbench(RELEASED / release / "study", f"run --plan --campaign {campaign}")
    assert f"Campaign {campaign}" in said


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("init", "DIR"),
        ("check", "--hosts --config -C"),
        ("run", "--campaign --schemes --hosts --repeat --run --plan --config -C"),
        ("kat", "--implementation"),
        ("headroom", "--campaign --host --csv"),
        ("compare", "--by --all --fail-on-regression --tolerance"),
    ],
)
def test_its_commands_keep_their_flags(command, flags):
    usage = pqsigbench(RELEASED, f"{command} --help")
    assert [flag for flag in flags.split() if flag not in usage] == []


@each_release
def test_its_documented_functions_work(release):
    with contextlib.chdir(RELEASED / release / "study"):
        run = find_runs(Path("results/raw", CAMPAIGNS[release])).runs[0]
        first = next(run.rounds()).results[0]
        assert run.manifest.host == "localhost"
        assert first.cell in {cell.id for cell in run.manifest.cells}
        prove = [build_harness(), "prove", "--module", build_module("libsecp256k1"), "--algorithm"]
        assert subprocess.run([*prove, "ecdsa"], capture_output=True).returncode == 0
    assert "sittings" in Manifest.model_json_schema()["properties"]
