"""What the controller knows of a build before any host is asked."""

import json
import shutil
from dataclasses import replace

import pytest

from pqsigbench.building import trees
from pqsigbench.building.blueprint import HARNESS, blueprint
from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.errors import UserError
from pqsigbench_testing.pinned import shipped_catalogue
from pqsigbench_testing.submissions import write_toy


def digests(catalogue):
    return [blueprint(catalogue, name).digest for name in (HARNESS, "libsecp256k1")]


@pytest.mark.parametrize(("source", "matters"), [("libsecp256k1", True), ("liboqs", False)])
def test_another_version_of_its_source_changes_it(source, matters):
    catalogue = shipped_catalogue()
    pinned = catalogue.sources[source]
    newer = replace(pinned, origin=pinned.origin.model_copy(update={"version": "9.0.0", "sha256": "0" * 64}))
    upgraded = replace(catalogue, sources=catalogue.sources | {source: newer})
    assert (digests(upgraded) != digests(catalogue)) == matters


@pytest.mark.parametrize(
    ("file", "matters"),
    [
        ("timing/added.h", True),
        ("modules/secp256k1/added.c", True),
        ("module/pqsb_module.h", True),
        ("modules/liboqs/added.c", False),
        ("timing/tests/added.cpp", False),
        ("timing/.added.h.swp", False),
    ],
)
def test_only_native_code_that_is_built_changes_it(tmp_path, monkeypatch, file, matters):
    native = shutil.copytree(trees.NATIVE, tmp_path / "native")
    monkeypatch.setattr(trees, "NATIVE", native)
    before = digests(shipped_catalogue())
    (native / file).parent.mkdir(exist_ok=True)
    (native / file).write_text("changed")
    assert (digests(shipped_catalogue()) != before) == matters


def test_a_folder_that_is_edited_before_it_is_sent_never_goes_under_the_old_digest(tmp_path):
    toy = write_toy(tmp_path / "toy")
    (tmp_path / "additions.yml").write_text(
        json.dumps({"submissions": [{"scheme": "toy", "folder": str(toy)}]})
    )
    (tree,) = blueprint(load_catalogue(tmp_path), "toy-submission").trees.values()
    assert tree.archive()
    (toy / "new.h").touch()
    with pytest.raises(UserError, match="changed during the build"):
        tree.archive()
