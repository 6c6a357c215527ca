"""A stored cell counts while the same binaries would do the same work on the same machine, and no longer."""

import os
import shutil
import subprocess

import pytest

from pqsigbench.building import trees
from pqsigbench.measuring import survey
from pqsigbench.raw.schema import Fingerprint
from pqsigbench.raw.seal import seal
from pqsigbench.raw.selection import select_runs
from pqsigbench_testing.hosts import dead_host, ssh_host
from pqsigbench_testing.project import LOCAL, Project, sharing_builds
from pqsigbench_testing.toy_study import add_toy, another_c_compiler, edit_toy
from pqsigbench_testing.unavailable import unavailable


def restate(project, **changes):
    """Its one run, as if it had been made in other circumstances. A change maps the old value to the new."""
    (run,) = project.runs()
    update = {field: change(getattr(run.manifest, field)) for field, change in changes.items()}
    seal(project.results.raw, run.manifest.model_copy(update=update), run.rounds(), compress=False)
    shutil.rmtree(run.folder)


def with_module(**fields):
    return lambda old: old | {"libsecp256k1": old["libsecp256k1"].model_copy(update=fields)}


def measured_schemes(run):
    bridge = {cell for part in run.manifest.extends for cell in part.cells}
    return {cell.scheme for cell in run.manifest.cells if cell.id not in bridge}


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"conditions": lambda old: old | {"kernel": "Linux 2.6"}}, "its kernel changed"),
        ({"conditions": lambda old: old | {"cpu_quota": "0.5"}}, "its CPU quota changed"),
        ({"conditions": lambda old: old | {"governor": "ondemand"}}, "its governor changed"),
        ({"conditions": lambda old: old | {"cycle_counter": "?"}}, "its cycle counter changed"),
        ({"fingerprints": with_module(sha256="0")}, "libsecp256k1 is another binary, as its tools"),
        (
            {"fingerprints": with_module(sha256="0", inputs="0", without_algorithms="0")},
            "as its code or flags",
        ),
        ({"fingerprints": with_module(libraries="0")}, "the system's libraries changed"),
        ({"fingerprints": with_module(obstacle="tool:0")}, "libsecp256k1 can now be built"),
        ({"fingerprints": lambda _: {}}, "an earlier release measured them"),
        ({"fingerprints": with_module(inputs="0", without_algorithms="0")}, "has a current run"),
        ({"fingerprints": with_module(sha256="0", inputs="another list of algorithms")}, "has a current run"),
    ],
)
def test_the_plan_says_what_changed(measured, changes, why):
    restate(measured, **changes)
    plan = measured.plan()
    assert why in plan.preview
    assert bool(plan.pending) == (why != "has a current run")


@pytest.mark.parametrize(
    ("host", "campaign", "why"),
    [
        ({}, {"seed": 2}, "the seed"),
        ({}, {"measurement": True}, "`measurement`"),
        ({}, {"rounds": 4}, "a new scheme or setting"),
        ({"pqsigbench_cores": [min(os.sched_getaffinity(0))]}, {}, "its cores changed"),
        ({"pqsigbench_command_prefix": ["nice"]}, {}, "its command prefix changed"),
        ({"pqsigbench_tune": True}, {}, "its tuning changed"),
        ({"pqsigbench_description": "new"}, {"description": "new", "compression": "xz"}, "has a current run"),
    ],
)
def test_the_settings_that_decide_a_time_measure_again_and_no_others(measured, host, campaign, why):
    measured.set_hosts({"localhost": LOCAL | host})
    measured.set_campaign(**campaign)
    assert why in measured.plan().preview


@pytest.mark.slow
def test_a_further_algorithm_in_a_library_leaves_the_rest_of_its_fingerprint(measured):
    catalogue = measured.folder / "configs" / "schemes.yml"
    catalogue.write_text(catalogue.read_text().replace("libsecp256k1: schnorr", "libsecp256k1: ecdsa"))
    measured.measure()
    (run,) = measured.runs()
    then = run.manifest.fingerprints["libsecp256k1"]
    now = measured.answer("localhost").survey.fingerprints["libsecp256k1"]
    assert (now.inputs != then.inputs, now.without_algorithms) == (True, then.without_algorithms)


def test_a_cold_start_is_measured_again_under_another_hyperfine(tmp_path):
    project = Project(tmp_path / "project")
    project.set_campaign(
        baseline="none", workloads={"verify": {"samples": 3}, "cold": {"samples": 1, "transactions": 2}}
    )
    project.measure()
    restate(project, resources=lambda old: old | {"hyperfine": "0.1"})
    assert "1 of its 2 cells: hyperfine changed" in project.plan().preview


@pytest.mark.slow
def test_a_comment_in_a_native_file_is_built_and_not_measured(measured, tmp_path, monkeypatch):
    native = shutil.copytree(trees.NATIVE, tmp_path / "native")
    monkeypatch.setattr(trees, "NATIVE", native)
    file = native / "modules/secp256k1/ecdsa.c"
    file.write_text(f"// {tmp_path}\n{file.read_text()}")
    assert "to measure 2 stored cells only if their binaries" in measured.plan().preview
    assert "to build libsecp256k1, which it lacks" in measured.measure()
    assert len(measured.runs()) == 1
    assert not measured.plan().pending


@pytest.mark.slow
def test_a_header_outside_the_folder_is_built_and_measured_when_it_changes(measured, tmp_path):
    (header := tmp_path / "params.h").write_text("#define WORK 1\n")
    add_toy(measured, flags=[f"-include{header}"])
    edit_toy(measured, rounds="WORK")
    measured.measure()
    header.write_text("#define WORK 200\n")
    measured.measure()
    _, before, after = measured.runs()
    assert measured_schemes(after) == {"toy"}
    assert before.manifest.builds["toy-submission"].sha256 != after.manifest.builds["toy-submission"].sha256


@pytest.mark.slow
def test_a_renamed_scheme_keeps_its_cells_and_its_build(measured):
    add_toy(measured)
    measured.tabulate()
    (before,) = [row for row in measured.table("operations") if row["scheme"] == "toy"]

    add_toy(measured, scheme="mine")
    assert not measured.plan().pending
    measured.tabulate()
    (after,) = [row for row in measured.table("operations") if row["added"] == "true"]
    names = {"scheme": "mine", "scheme_name": "mine", "family": "mine", "implementation": "mine-submission"}
    assert after == before | names
    assert "mine-submission" in {row["source"] for row in measured.table("provenance")}

    # The next run extends them under their new name, also for a reader who chooses that run.
    measured.measure(schemes="schnorr-secp256k1")
    assert measured_schemes(measured.runs()[-1]) == {"schnorr-secp256k1"}
    measured.tabulate("report", run=measured.runs()[-1].folder.name)
    assert after in measured.table("operations")


@pytest.mark.slow
def test_a_build_that_fails_in_a_new_way_shows_the_new_reason_and_in_the_old_way_stores_nothing(measured):
    add_toy(measured)
    for mistake in ("first_mistake", "first_mistake", "second_mistake"):
        edit_toy(measured, rounds=mistake)
        measured.measure()
    _, first, second = measured.runs()
    assert "first_mistake" in first.manifest.failures[0].reason
    assert "second_mistake" in second.manifest.failures[0].reason


@pytest.mark.slow
def test_another_compiler_is_noticed_and_going_back_measures_nothing(measured, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", f"{another_c_compiler(tmp_path / 'bin')}:{os.environ['PATH']}")
        assert measured.plan().pending
        measured.measure()
    first, second = measured.runs()
    assert (second.manifest.cells, second.manifest.extends) == (first.manifest.cells, [])
    measured.measure()
    assert [part.run for part in measured.answer("localhost").parts] == [first.folder.name]


@pytest.mark.slow
def test_a_name_that_leads_to_another_machine_is_measured_there(tmp_path):
    if os.geteuid() or subprocess.run(["unshare", "--mount", "true"], check=False).returncode:
        unavailable("a machine with other memory needs a mount namespace")
    (memory := tmp_path / "meminfo").write_text("MemTotal: 999999999 kB\n")
    larger = ["unshare", "--mount", "sh", "-c", 'mount --bind "$0" /proc/meminfo && exec "$@"', str(memory)]
    project = Project(tmp_path / "project")
    for name, inside in (("old", []), ("new", larger)):
        with ssh_host(tmp_path / name, inside=inside) as host:
            project.set_hosts({"node": sharing_builds(host) | {"pqsigbench_description": name}})
            output = project.tabulate()
    assert "it is another machine" in output
    old = f"node@{project.runs()[0].manifest.machine.hardware_id[:4]}"
    shown = [(row["host"], row["description"]) for row in project.table("machines")]
    assert shown == [("node", "new"), (old, "old")]


@pytest.mark.slow
def test_a_host_that_is_down_keeps_its_results_until_its_address_or_the_study_changes(tmp_path):
    project = Project(tmp_path / "project")
    with ssh_host(tmp_path / "host") as host:
        project.set_hosts({"node": sharing_builds(host)})
        assert "not checked" not in project.measure() + project.measure()
        known = tmp_path / "host" / "known_hosts"
        address, key = known.read_text().split(" ", 1)
        known.write_text(f"{address} {(tmp_path / 'host' / 'user_key.pub').read_text()}")
        assert project.plan().pending, "Another host key is another machine."
        known.write_text(f"{address} {key}")
    shutil.rmtree(project.results.work)
    assert "node: its results are kept, and were not checked, as no connection" in project.tabulate()
    assert "outdated" not in project.table("machines")[0]["warnings"]

    project.set_campaign(seed=2)
    assert "changed after these results were confirmed" in project.tabulate(succeeds=False)
    project.set_campaign()
    assert "changed after" not in project.tabulate()

    with dead_host() as elsewhere:
        project.set_hosts({"node": elsewhere})
        assert "changed after these results were confirmed" in project.tabulate(succeeds=False)
    assert len(project.runs()) == 1


def test_a_slurm_host_is_trusted_only_with_the_same_selection_code_and_no_gap(measured):
    def plan_for(**node):
        measured.set_hosts({"localhost": {"pqsigbench_slurm": node}})
        return measured.plan()

    def remember(**changes):
        answer = measured.answer("localhost")
        changed = answer.model_copy(update={"survey": answer.survey.model_copy(update=changes)})
        measured.results.answer("localhost").write_text(changed.model_dump_json())

    on_slurm = plan_for(partition="short").hosts["localhost"]
    assert on_slurm.pending
    remember(inventory=survey.entry_digest(on_slurm.host))
    trusting = plan_for(partition="short", runtime_minutes=90)
    assert (trusting.pending, len(trusting.unchecked)) == ([], 1)
    assert (
        "only if the machine or their binaries" in plan_for(partition="short", constraint="icelake").preview
    )

    known = measured.answer("localhost").survey.fingerprints
    gap = Fingerprint(inputs=known["libsecp256k1"].inputs, obstacle="tool:0")
    for fingerprints in (with_module(inputs="edited since")(known), known | {"libsecp256k1": gap}):
        remember(fingerprints=fingerprints)
        assert "to build libsecp256k1, unless" in plan_for(partition="short").preview


def test_a_missing_tool_makes_work_only_if_provisioning_would_install_something(measured, monkeypatch):
    catalogue = measured.folder / "configs" / "schemes.yml"
    catalogue.write_text(
        catalogue.read_text().replace("source: libsecp256k1", 'source: libsecp256k1, tools: {cargo: "99"}')
    )
    measured.measure()
    assert "needs cargo 99" in measured.runs()[1].manifest.failures[0].reason
    assert not measured.plan().pending
    monkeypatch.setattr(survey, "_could_be_provisioned", lambda *_: True)
    assert measured.plan().pending


def test_a_host_that_answers_without_its_compiler_is_not_taken_on_trust(measured):
    measured.set_hosts({"localhost": LOCAL | {"pqsigbench_compiler": ["no-such-cc", "no-such-c++"]}})
    plan = measured.plan()
    assert plan.pending
    assert "not checked" not in plan.preview


@pytest.mark.slow
def test_a_host_that_was_not_chosen_is_marked_once_the_study_has_changed(measured):
    measured.set_hosts({"localhost": LOCAL, "other": LOCAL})

    def standing():
        measured.measure(hosts="other")
        return {host.name: host.standing for host in select_runs(measured.results).hosts}

    assert standing() == {"localhost": "current", "other": "current"}
    measured.set_campaign(seed=2)
    assert standing() == {"localhost": "outdated", "other": "current"}
