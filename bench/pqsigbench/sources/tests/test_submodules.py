"""Of a revision's submodules, only those within the named folders are fetched."""

import shutil
import subprocess

import pytest

from pqsigbench.config.additions import Submission
from pqsigbench.errors import UserError
from pqsigbench.sources import fetch
from pqsigbench_testing.submissions import commit


@pytest.fixture
def repository(tmp_path, write, monkeypatch):
    """`gone` stands for a server that cannot be reached, at the top and within another submodule."""
    for name, value in {"COUNT": "1", "KEY_0": "protocol.file.allow", "VALUE_0": "always"}.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)

    def make(name, files, submodules=None):
        commit(folder := write(tmp_path / name, files))
        for path, other in (submodules or {}).items():
            add = ["git", "-C", folder, "submodule", "add", "--quiet", "--", tmp_path / other, path]
            subprocess.run(add, check=True, capture_output=True)
            commit(folder)

    make("gone", {"gone.c": "gone"})
    make("leaf", {"leaf.c": "leaf"})
    make("vendor", {"hash/hash.c": "hash"}, {"hash/inner": "leaf", "tests": "gone"})
    within = {"sign/a/own é": "leaf", "sign/ab": "gone", "vendor": "vendor", "test/pycparser": "gone"}
    make("repo", {"sign/a/api.h": "a", "sign/b/api.h": "b"}, within)
    shutil.rmtree(tmp_path / "gone")
    return tmp_path / "repo"


@pytest.fixture
def fetched(repository, read):
    def files(subfolder, **keys):
        entry = Submission(scheme="a", git=str(repository), revision="main", subfolder=subfolder, **keys)
        found = read(fetch(entry.source("a", repository.parent / "configs/additions.yml")).folder)
        return {name for name in found if name.endswith((".c", ".h"))}

    return files


def test_a_submodule_is_fetched_only_if_it_holds_a_part_of_the_named_folders(fetched):
    assert fetched("sign/b") == {"api.h"}
    assert fetched("sign/a") == {"api.h", "own é/leaf.c"}
    assert fetched("vendor/hash") == {"hash.c", "inner/leaf.c"}
    for key in ("shared_folders", "include_folders"):
        both = {"sign/b/api.h", "vendor/hash/hash.c", "vendor/hash/inner/leaf.c"}
        assert fetched("sign/b", **{key: "../../vendor/hash"}) == both


def test_a_link_into_a_submodule_brings_it_too(fetched, repository):
    (repository / "sign/b/linked.c").symlink_to("../../vendor/hash/inner/leaf.c")
    commit(repository)
    assert fetched("sign/b") == {"api.h", "linked.c"}


def test_an_omitted_submodule_is_not_fetched_and_a_needed_one_is_named(repository, source, read):
    origin = {"git": "repo", "revision": "main", "subfolder": "vendor"}
    assert "hash/inner/leaf.c" in read(fetch(source(omit=("tests",), **origin)).folder)
    with pytest.raises(UserError, match=r"its submodule vendor/tests cannot be fetched\. git said"):
        fetch(source(**origin))
