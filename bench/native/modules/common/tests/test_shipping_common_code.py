import shutil

import pytest

from pqsigbench.building import trees

PROJECTS = [".", *(f"modules/{file.parent.name}" for file in trees.NATIVE.glob("modules/*/CMakeLists.txt"))]
OUR_OWN = {"modules/falcon", "modules/hawk"}
IN_RUST = {f"modules/{file.parent.name}" for file in trees.NATIVE.glob("modules/*/Cargo.toml")}


@pytest.mark.parametrize(
    ("file", "users"),
    [
        ("keccak.h", OUR_OWN),
        ("common.cmake", OUR_OWN),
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
