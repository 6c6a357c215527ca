"""report.smk under real Snakemake with real kernels, for a user who has no TeX and a Jupyter of their own."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pqsigbench.paths import WORKFLOW, Results
from pqsigbench_analysis.outputs import NOTEBOOKS, OUTPUTS
from pqsigbench_testing.generated import CAMPAIGN, GeneratedHost, generate_run

pytestmark = pytest.mark.slow


def snakemake(project):
    environment = os.environ | {
        "PATH": str(project / "bin"),
        "JUPYTER_PATH": str(project / "jupyter"),
        "IPYTHONDIR": str(project / "ipython"),
    }
    command = [sys.executable, "-m", "snakemake", "--cores", "2", "-s", WORKFLOW / "Snakefile", "report"]
    command += ["--config", f"campaign={CAMPAIGN}", "results=."]
    done = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = tmp_path_factory.mktemp("rules") / "mon café"
    generate_run(project, GeneratedHost(description="<b>R&D</b> $x_1$"), "smoke", ["falcon-512"])
    write(
        project / "jupyter/kernels/python3/kernel.json", json.dumps({"argv": ["false"], "display_name": ""})
    )
    write(project / "ipython/profile_default/startup/mine.py", "import os; os._exit(1)")
    (project / "bin").mkdir()
    for tool in ("bash", "which"):
        (project / "bin" / tool).symlink_to(shutil.which(tool))
    write(project / "output.txt", snakemake(project))
    return project


def test_without_tex_tables_and_figures_still_come_out(project):
    report = Results(project, CAMPAIGN).report
    for name in (
        "tables/operations.csv",
        "tables/headroom.csv",
        "figures/operations.pdf",
        "figures/blocks.png",
    ):
        assert (report / name).stat().st_size > 0
    assert not (report / "report.pdf").exists()
    assert "latexmk" in (project / "output.txt").read_text()


def notebooks_of(project):
    return Results(project, CAMPAIGN).report / "notebooks"


def test_pages_are_self_contained_and_keep_text_as_typed(project):
    files = {file.name: file.read_text() for file in notebooks_of(project).iterdir()}
    assert sorted(f"notebooks/{name}" for name in files) == sorted(OUTPUTS["notebooks"])
    assert "data:image/png" in files["figures.html"]
    for text in files.values():
        assert "&lt;b&gt;R&amp;D&lt;/b&gt; $x_1$" in text
        assert "Not a measurement" in text
        assert not any(each in text for each in ("://", "<script", project.parent.name + "/", sys.prefix))
        assert set(re.findall(r'href="(.*?)"', text)) <= files.keys()
    assert "Which limit does each scheme hit first" in files["index.html"]


def test_jupyter_runs_them_unchanged_in_a_copy_of_the_report_and_they_write_nothing(project, tmp_path):
    shutil.copytree(notebooks_of(project).parent, tmp_path / "copy")
    files = [tmp_path / "copy" / "notebooks" / f"{name}.ipynb" for name in NOTEBOOKS]
    command = [sys.executable, "-c", "from nbclient.cli import main; main()", "--inplace", *files]
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"

    def other_files():
        found = (each for each in (tmp_path / "copy").rglob("*") if each.is_file() and each not in files)
        return {each: each.stat().st_mtime_ns for each in found}

    before = other_files()
    subprocess.run(command, check=True, env=os.environ | {"PATH": path, "HOME": str(tmp_path)})
    assert other_files() == before
    for file in files:
        again, stored = (json.loads(each.read_text()) for each in (file, notebooks_of(project) / file.name))
        assert again != stored
        assert [cell.get("outputs") for cell in again["cells"]] == [
            cell.get("outputs") for cell in stored["cells"]
        ]


def test_a_second_report_has_the_same_bytes_and_keeps_what_a_reader_typed(project, tmp_path):
    project = shutil.copytree(project, tmp_path / "moved", symlinks=True)
    folder = notebooks_of(project)
    before = {file.name: file.read_bytes() for file in folder.iterdir()}
    edited = before["blocks.ipynb"].replace(b"blocks.threads(host)", b"mine(host)")
    (folder / "blocks.ipynb").write_bytes(edited)
    (folder / "tables.ipynb").write_text(json.dumps(json.loads(before["tables.ipynb"])))
    assert "blocks.ipynb was edited" in snakemake(project)
    after = {file.name: file.read_bytes() for file in folder.iterdir()}
    assert before.items() <= after.items()
    assert [after[name] for name in after.keys() - before.keys()] == [edited]


def test_an_edited_notebook_changes_the_papers_table_once_it_is_the_studys(project, tmp_path):
    project = shutil.copytree(project, tmp_path / "mine", symlinks=True)
    shutil.copytree(WORKFLOW / "configs", project / "configs")
    table = Results(project, CAMPAIGN).report / "tables" / "medians.tex"
    assert "Falcon-512 &" in table.read_text()
    typed = "on_every_host(host, operations.medians)"
    mine = typed + ".rename(index={'Falcon-512': 'Mine & 100%'}).assign(Answer=42)"
    edited = (notebooks_of(project) / "operations.ipynb").read_text().replace(typed, mine)
    write(project / "configs" / "notebooks" / "operations.ipynb", edited)
    snakemake(project)
    assert re.search(r"Mine \\& 100\\% &.* & 42 \\\\", table.read_text())
    assert "Mine &amp; 100%" in (notebooks_of(project) / "operations.html").read_text()
