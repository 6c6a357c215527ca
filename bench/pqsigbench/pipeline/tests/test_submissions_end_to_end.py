"""A user's folders in a campaign: a broken one costs its own cells and nothing else."""

import json
import re

import pytest

from pqsigbench_testing.project import Project
from pqsigbench_testing.submissions import assemble_pqclean, commit, write_library, write_toy

pytestmark = pytest.mark.slow

POSITIONS = ("before", "after", "split")
FAULTS = {
    "does-not-compile": ("build", "never_declared"),
    "crashes": ("proof", "crashed with SIGABRT while loading the module"),
    "crashes-when-truncated": (
        "proof",
        "crashed with SIGSEGV while verifying a signature truncated to 0 bytes",
    ),
    "hangs": ("proof", "no answer within 8 s while loading the module"),
    "accepts-forgeries": ("proof", "accept"),
}
TRANSACTIONS = 5
TOY_KEY_BYTES, TOY_SIGNATURE_BYTES = 32, 49


def test_a_revision_of_pqclean_is_measured_and_broken_folders_cost_only_their_own_cells(tmp_path):
    project = Project(tmp_path / "project")
    folders = {name: write_toy(tmp_path / name, position=name) for name in POSITIONS}
    folders |= {name: write_toy(tmp_path / name, fault=name) for name in FAULTS}
    entries = [{"scheme": name, "folder": str(folder)} for name, folder in folders.items()]
    assemble_pqclean(tmp_path / "PQClean")
    revision = commit(tmp_path / "PQClean")
    entries.append(
        {
            "scheme": "pqclean-falcon",
            "git": "../PQClean",
            "revision": "main",
            "subfolder": "crypto_sign/falcon-512/clean",
            "shared_folders": ["../../../common"],
            "flags": ["-Og"],
        }
    )
    (project.folder / "configs" / "additions.yml").write_text(json.dumps({"submissions": entries}))
    workloads = {"verify": {"samples": 30}, "transfer": {"samples": 3, "transactions": TRANSACTIONS}}
    project.set_campaign(timeout_seconds=8, workloads=workloads)

    output = project.tabulate(succeeds=False)

    (run,) = project.runs()
    scheme_of = {cell.id: cell.scheme for cell in run.manifest.cells}
    assert {scheme_of[failure.cell] for failure in run.manifest.failures} == set(FAULTS)
    for failure in run.manifest.failures:
        stage, cause = FAULTS[scheme_of[failure.cell]]
        assert failure.stage == stage
        assert cause in failure.reason
        assert cause in output
        assert str(tmp_path) not in failure.reason
    (log,) = re.findall(r"crashes-when-truncated-submission\) failed. The whole log is (.*)", output)
    assert "verifying a signature truncated to 24 bytes" in (project.folder / log).read_text()
    source = run.manifest.sources["pqclean-falcon-submission"]
    assert (source.origin, source.version) == ("git", revision)
    (falcon,) = (row for row in project.table("operations") if row["scheme"] == "pqclean-falcon")
    assert float(falcon["median_ns"]) > 0
    sizes = {row["scheme"]: int(row["block_bytes"]) for row in project.table("blocks")}
    assert sizes.pop("ecdsa-secp256k1")
    assert sizes.pop("pqclean-falcon") == pytest.approx(84 + TRANSACTIONS * (48 + 2 * 897 + 657), abs=30)
    assert sizes == dict.fromkeys(
        POSITIONS, 84 + TRANSACTIONS * (48 + 2 * TOY_KEY_BYTES + TOY_SIGNATURE_BYTES)
    )

    # The failed build is tried again, and failing again it measures nothing.
    assert "never_declared" in project.measure()
    assert len(project.runs()) == 1


def test_state_is_measured_over_a_life_and_a_habit_costs_only_the_cells_that_it_spoils(tmp_path):
    project = Project(tmp_path / "project")
    habits = {"growing": ["STATE_IN_KEY", "GROWS"], "racing": ["GLOBAL"], "eager": ["THREADS_IN_KEYGEN"]}
    entries = [{"scheme": name, **write_library(tmp_path / name, *each)} for name, each in habits.items()]
    entries[0]["signatures_per_key"] = 40
    (project.folder / "configs" / "additions.yml").write_text(json.dumps({"submissions": entries}))
    workloads = {name: {"samples": 30} for name in ("keygen", "sign", "verify")}
    workloads["transfer"] = {"samples": 3, "transactions": 40}
    sweeps = {"schemes": ["racing"], "throughput": {"samples": 3, "threads": [1, 2], "window_ms": 100}}
    project.set_campaign(workloads=workloads, sweeps=sweeps)

    output = project.tabulate(succeeds=False)

    (run,) = project.runs()
    cells = {cell.id: cell for cell in run.manifest.cells}
    lost = {
        cells[each.cell].scheme: (cells[each.cell].parameters, each.reason) for each in run.manifest.failures
    }
    assert len(run.manifest.failures) == len(lost) == 2
    assert lost["racing"][0]["threads"] == 2
    assert "several threads" in lost["racing"][1]
    assert "versions" not in output
    assert lost["eager"][0]["operation"] == "keygen"
    assert "starts threads of its own to generate a key" in " ".join(output.split())
    (sizes,) = (row for row in project.table("sizes") if row["scheme"] == "growing")
    columns = ("signatures_per_key", "signature_bytes_min", "signature_bytes_mean", "signature_bytes_max")
    assert [float(sizes[column]) for column in columns] == [40, 32, 344, 656]
    (block,) = (row for row in project.table("blocks") if row["scheme"] == "growing")
    assert float(block["signature_bytes_mean"]) == 344
