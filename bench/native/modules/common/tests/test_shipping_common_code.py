import shutil

import pytest

from pqsigbench.building import trees

PROJECTS = [".", *(f"modules/{file.parent.name}" for file in trees.NATIVE.glob("modules/*/CMakeLists.txt"))]
WITH_OUR_KECCAK = {"modules/falcon", "modules/hawk", "modules/secp256k1"}
IN_RUST = {f"modules/{file.parent.name}" for file in trees.NATIVE.glob("modules/*/Cargo.toml")}


@pytest.mark.parametrize(
    ("file", "users"),
    [
        ("keccak.h", WITH_OUR_KECCAK),
        ("common.cmake", WITH_OUR_KECCAK),
        ("nist/first_record.c", {"modules/algorand-falcon", "modules/liboqs", "modules/sqisign-rs"}),
        ("rust/cargo.cmake", IN_RUST),
        ("rust/ffi.rs", IN_RUST),
        ("tests/programs.cmake", set()),
    ],
)
def test_a_change_to_it_rebuilds_only_the_modules_that_use_it(file, users, tmp_path, monkeypatch):
    native = shutil.copytree(trees.NATIVE, tmp_path / "native")
    monkeypatch.setattr(trees, "NATIVE", native)
    before = {project: trees.code_tree(project).digest for project in PROJECTS}
    changed = native / "modules/common" / file
    changed.write_text(changed.read_text() + "changed")
    assert {project for project in PROJECTS if trees.code_tree(project).digest != before[project]} == users
