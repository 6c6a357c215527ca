import pytest

from pqsigbench_testing.project import Project


@pytest.fixture(scope="session")
def measured_once(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("measured") / "project")
    project.measure()
    return project.folder


@pytest.fixture
def measured(measured_once, tmp_path):
    """A project of its own, with one real run of the tiny campaign."""
    return Project(tmp_path / "project", copy_of=measured_once)
