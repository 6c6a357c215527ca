"""Which runs the tables use, and that whatever they lack is named."""

import hashlib
import json
import shutil

import pytest

from pqsigbench.errors import UserError
from pqsigbench.paths import Results
from pqsigbench.raw.schema import HostFailure
from pqsigbench.raw.seal import seal
from pqsigbench_analysis.tabulation.workers import FEW_HOSTS
from pqsigbench_testing.generated import CAMPAIGN, GeneratedHost, generate_run


def smoke(root, name="a", day=0, manifest=None, **host):
    return generate_run(root, GeneratedHost(name, **host), "smoke", day=day, manifest=manifest)


def verify_microseconds(rows, host):
    found = rows("operations", host=host, scheme="falcon-512", primary=True, operation="verify")
    return found.squeeze().median_ns / 1000


def overwrite(path, content):
    path.unlink()
    path.write_text(content)


def note_failure(root, host, reason):
    folder = Results(root, CAMPAIGN).host_failures
    folder.mkdir(parents=True)
    (folder / f"{host}.json").write_text(
        HostFailure(host=host, stage="provision", reason=reason).model_dump_json()
    )


def test_only_the_newest_run_counts(tmp_path, tabulate):
    newest = smoke(tmp_path, day=2, slowdowns={"falcon-512": 10})
    smoke(tmp_path, day=1)
    rows = tabulate(tmp_path)
    assert verify_microseconds(rows, "a") == pytest.approx(500, rel=0.1)
    assert rows("machines")[["run", "older_runs"]].to_numpy().tolist() == [[newest.folder.name, 1]]


def test_one_name_on_different_hardware_is_two_hosts(tmp_path, tabulate):
    mine = smoke(tmp_path, "localhost")
    theirs = smoke(tmp_path, "localhost", day=1, cpu_model="Another", slowdowns={"falcon-512": 10})
    rows = tabulate(tmp_path)
    times = [
        verify_microseconds(rows, f"localhost@{run.manifest.machine.hardware_id[:4]}")
        for run in (mine, theirs)
    ]
    assert times == pytest.approx([50, 500], rel=0.1)


def test_copied_runs_appear_under_their_folders_name_or_their_own(tmp_path, tabulate):
    raw = smoke(tmp_path, "localhost").folder.parents[1]
    shutil.copytree(smoke(tmp_path / "theirs", "localhost", day=1).folder.parent, raw / "colleague")
    shutil.copytree(smoke(tmp_path / "elsewhere", "too-high").folder, raw / "some-run")
    assert set(tabulate(tmp_path)("machines")["host"]) == {"localhost", "colleague", "too-high"}


def truncate_round(run):
    overwrite(run.folder / "rounds" / "0001.json", "{")


def claim_newer_format(run):
    overwrite(run.folder / "manifest.json", json.dumps({"format": 99}))


def seal_nonsense(run):
    overwrite(run.folder / "rounds" / "0001.json", "[]")
    files = run.manifest.files | {"rounds/0001.json": hashlib.sha256(b"[]").hexdigest()}
    manifest = run.manifest.model_copy(update={"files": files}).model_dump_json()
    overwrite(run.folder / "manifest.json", manifest)
    overwrite(run.folder / "manifest.sha256", hashlib.sha256(manifest.encode()).hexdigest())


def drop_proofs(run):
    rounds = list(run.rounds())
    shutil.rmtree(run.folder)
    seal(run.folder.parents[1], run.manifest.model_copy(update={"proofs": []}), rounds, compress=False)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (truncate_round, "SHA-256"),
        (claim_newer_format, "format 99"),
        (seal_nonsense, "is not a round"),
        (drop_proofs, "does not vouch"),
    ],
)
def test_an_unreadable_run_is_named_and_the_one_before_it_used(tmp_path, tabulate, damage, cause):
    older, newer = smoke(tmp_path), smoke(tmp_path, day=1)
    damage(newer)
    rows = tabulate(tmp_path)
    gap = rows("missing").squeeze()
    assert (gap.kind, gap.host, gap.run, gap.fault) == ("run", "a", newer.folder.name, True)
    assert cause in gap.reason
    assert rows("machines").squeeze().run == older.folder.name


@pytest.mark.slow
def test_many_hosts_get_the_rows_that_each_gets_alone_and_damage_is_still_named(tmp_path, tabulate):
    names = [f"host-{number}" for number in range(FEW_HOSTS + 1)]
    for name in names:
        smoke(tmp_path / "many", name)
    seal_nonsense(damaged := smoke(tmp_path / "many", names[1], day=1))
    smoke(tmp_path / "alone", names[-1])
    many, alone = tabulate(tmp_path / "many"), tabulate(tmp_path / "alone")
    assert sorted(many("machines")["host"]) == names
    assert many("missing").squeeze().run == damaged.folder.name
    assert many("operations", host=names[-1]).to_csv(index=False) == alone("operations").to_csv(index=False)


def test_failed_hosts_and_cells_are_named_with_their_reasons(tmp_path, tabulate):
    smoke(
        tmp_path,
        failures={"algorand-falcon": "unsupported", "liboqs": "unsupported", "libsecp256k1": "build"},
    )
    note_failure(tmp_path, "dead", "Connection refused")
    rows = tabulate(tmp_path)
    assert rows("missing", kind="host").squeeze()[["host", "reason"]].tolist() == [
        "dead",
        "Connection refused",
    ]
    faults = rows("missing", kind="cell").groupby("implementation")["fault"].all()
    assert faults.to_dict() == {"algorand-falcon": False, "liboqs": False, "libsecp256k1": True}
    assert set(rows("operations", primary=True)["implementation"]) == {"aws-lc", "liboqs-portable", "blst"}


def test_with_no_run_the_message_names_the_failed_hosts(tmp_path, tabulate):
    with pytest.raises(UserError, match="holds no readable run"):
        tabulate(tmp_path)
    note_failure(tmp_path, "dead", "Connection refused")
    with pytest.raises(UserError, match=r"dead \(provision\): Connection refused"):
        tabulate(tmp_path)


def test_a_real_host_is_featured_unless_another_is_chosen(tmp_path, tabulate):
    smoke(tmp_path, "emulator", emulated=True)
    smoke(tmp_path, "real", failures={"liboqs": "unsupported"})
    assert tabulate(tmp_path)("machines", featured=True).squeeze().host == "real"
    assert tabulate(tmp_path, "emulator")("machines", featured=True).squeeze().host == "emulator"
    with pytest.raises(UserError, match="Did you mean 'real'"):
        tabulate(tmp_path, "reel")


def test_warnings_reach_the_tables_once_each(tmp_path, tabulate):
    smoke(tmp_path, "a", noise=0.3, manifest={"measurement": True})
    smoke(tmp_path, "b", emulated=True, manifest={"native_code_sha256": "1" * 64})
    rows = tabulate(tmp_path)
    assert rows("machines")["warnings"].tolist() == ["coarse disturbed", "emulation unlike"]
    assert "native code" in rows("warnings", code="unlike").squeeze().message


def test_a_control_that_differs_from_its_original_is_a_warning(tmp_path, tabulate):
    run = smoke(tmp_path / "source", noise=0.001, manifest={"measurement": True})
    rounds, control = list(run.rounds()), next(cell.id for cell in run.manifest.cells if cell.control)
    for series in (
        result.series["time"] for each in rounds for result in each.results if result.cell == control
    ):
        series.ns[:] = [2 * ns for ns in series.ns]
    seal(Results(tmp_path, CAMPAIGN).raw, run.manifest, rounds, compress=False)
    machine = tabulate(tmp_path)("machines").squeeze()
    assert "control" in machine.warnings.split()
    assert machine.noise_floor == pytest.approx(1, abs=0.1)


def test_a_quota_and_an_unknown_kind_of_machine_reach_the_table(tmp_path, tabulate):
    run = smoke(tmp_path / "source")
    (sitting,) = run.manifest.sittings
    changes = {
        "machine": run.manifest.machine.model_copy(
            update={"hypervisor": "unknown", "virtualisation_unknown": True}
        ),
        "sittings": [
            sitting.model_copy(update={"after": sitting.before.model_copy(update={"cpu_quota": 1.5})})
        ],
    }
    seal(
        Results(tmp_path, CAMPAIGN).raw, run.manifest.model_copy(update=changes), run.rounds(), compress=False
    )
    machine = tabulate(tmp_path)("machines").squeeze()
    assert (machine.hypervisor, machine.virtualisation_unknown, machine.cpu_quota) == ("unknown", True, 1.5)
