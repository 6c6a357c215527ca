"""A user's folders in a campaign: a broken one costs its own cells and nothing else."""

import json
import re

import pytest

from pqsigbench_testing.project import Project
from pqsigbench_testing.submissions import assemble_pqclean, commit, write_toy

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
