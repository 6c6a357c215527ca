"""Which runs a report shows, on copies of a real run."""

import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from pqsigbench.atomic import write_atomically
from pqsigbench.errors import UserError
from pqsigbench.paths import Results
from pqsigbench.raw.schema import KeptCells
from pqsigbench.raw.seal import seal
from pqsigbench.raw.selection import answer_of, select_runs
from pqsigbench.raw.store import open_run

SAMPLE = open_run(Path(__file__).parent / "samples" / "format-1")
IDS = [cell.id for cell in SAMPLE.manifest.cells]


@pytest.fixture
def results(tmp_path):
    return Results(tmp_path, "study")


@pytest.fixture
def store(results):
    def store(days_ago, **changes):
        dates = {
            key: getattr(SAMPLE.manifest, key) - timedelta(days=days_ago) for key in ("started", "ended")
        }
        return seal(results.raw, SAMPLE.manifest.model_copy(update=dates | changes), [], compress=False)

    return store


def shown(results, *chosen):
    (host,) = select_runs(results, chosen).hosts
    return [part.run for part in host.parts], [warning.code for warning in host.warnings]


def note(results, lead, runs):
    write_atomically(results.answer(lead.manifest.host), answer_of(lead, runs).model_dump_json())


def test_the_plans_note_decides_until_a_newer_run_arrives_or_its_run_is_gone(results, store):
    planned, newer = store(5), store(4)
    note(results, planned, [planned, newer])
    store(6)
    assert shown(results) == ([planned], [])
    arrived = store(3)
    assert shown(results) == ([arrived], [])
    shutil.rmtree(arrived.folder)
    shutil.rmtree(planned.folder)
    assert shown(results) == ([newer], ["unanswered"])
    results.answer(newer.manifest.host).write_text("<<<<<<< a merge conflict")
    assert shown(results) == ([newer], ["unanswered"])


def test_without_a_note_a_date_in_the_future_is_warned_of(results, store):
    store(1)
    ahead = store(-36_500)
    assert shown(results) == ([ahead], ["future"])


def test_a_run_brings_those_that_it_extends_and_its_bridge_stands_in_for_a_lost_one(results, store):
    first = store(2)
    extends = [KeptCells(run=first.folder.name, cells=IDS[1:])]
    second = store(1, cells=SAMPLE.manifest.cells[:2], extends=extends, planned_cells=IDS)
    renamed = first.folder.rename(first.folder.with_name("my first run"))
    (host,) = select_runs(results).hosts
    assert [(part.run.folder, part.cells) for part in host.parts] == [
        (second.folder, {IDS[0]}),
        (renamed, set(IDS[1:])),
    ]
    assert (host.order, host.older_runs) == (IDS, 0)

    shutil.rmtree(renamed)
    assert shown(results) == ([second], ["incomplete"])
    assert select_runs(results).hosts[0].order == IDS[:2]


def test_a_run_is_chosen_by_its_name_or_its_path(results, store):
    first, second = store(2), store(1)
    assert shown(results, first.folder.name) == shown(results, f"{first.folder}/") == ([first], [])
    with pytest.raises(UserError, match="no readable run '2026'"):
        shown(results, "2026")
    with pytest.raises(UserError, match="one run of a host"):
        shown(results, first.folder.name, second.folder.name)


def test_a_runs_files_in_a_hosts_folder_are_named_and_count_for_that_host(results, store):
    own = store(1, host="xeon")
    shutil.copytree(SAMPLE.folder, own.folder.parent, dirs_exist_ok=True)
    (host,) = select_runs(results).hosts
    assert (host.name, host.older_runs, [warning.code for warning in host.warnings]) == (
        "xeon",
        1,
        ["misplaced"],
    )
