import subprocess

import pytest

from pqsigbench.errors import UserError
from pqsigbench.sources import fetch, identity


@pytest.fixture
def git(tmp_path):
    def run(*arguments):
        settings = (
            "user.name=test",
            "user.email=test@localhost",
            "commit.gpgsign=false",
            "tag.gpgsign=false",
        )
        command = ["git", *(word for each in settings for word in ("-c", each)), *arguments]
        return subprocess.run(
            command, cwd=tmp_path / "repo", check=True, capture_output=True, text=True
        ).stdout

    (tmp_path / "repo").mkdir()
    run("init", "--initial-branch=main")
    return run


@pytest.fixture
def commit(tmp_path, git, write):
    def with_text(text):
        write(tmp_path / "repo", {"a.c": text})
        git("add", ".")
        git("commit", "-m", text)
        return git("rev-parse", "HEAD").strip()

    return with_text


@pytest.mark.parametrize("naming", ["whole", "short", "tag", "annotated", "branch"])
def test_a_revision_is_fetched_and_its_commit_recorded(tmp_path, source, git, commit, read, naming):
    old = commit("old")
    git("tag", "tag")
    git("tag", "-a", "annotated", "-m", "release")
    git("branch", "branch")
    commit("new")
    revision = {"whole": old.upper(), "short": old[:9]}.get(naming, naming)
    fetched = fetch(source(git=(tmp_path / "repo").as_uri(), revision=revision))
    assert read(fetched.folder) == {"a.c": "old"}
    assert (fetched.record.origin, fetched.record.package, fetched.record.version) == ("git", None, old)


def test_a_branch_that_moves_is_another_source(source, commit):
    commit("old")
    before = identity(source(git="repo", revision="main"))
    commit("new")
    assert identity(source(git="repo", revision="main")) != before


def test_a_fetched_commit_needs_the_repository_no_more(source, commit):
    revision = commit("old")
    fetched = fetch(source(git="repo", revision=revision))
    assert fetch(source(git="gone", revision=revision)) == fetched


@pytest.mark.parametrize(
    ("repository", "revision", "message"),
    [
        ("repo", "v9", "no commit, tag or branch 'v9'"),
        ("repo", "abcdef0", "no commit, tag or branch 'abcdef0'.*git said"),
        ("gone", "main", "the repository cannot be read"),
        ("gone", "a" * 40, "the repository cannot be read"),
    ],
)
def test_a_wrong_repository_or_revision_is_explained(source, commit, repository, revision, message):
    commit("old")
    with pytest.raises(UserError, match=message):
        fetch(source(git=repository, revision=revision))
