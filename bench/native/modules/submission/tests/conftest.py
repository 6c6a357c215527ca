import pytest

from pqsigbench_testing.submission_builds import SubmissionBuilder


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    return SubmissionBuilder(tmp_path_factory.mktemp("build tree"))
