import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from pqsigbench.cli import main
from pqsigbench.paths import WORKFLOW


@pytest.mark.parametrize(
    "words", ["--help", "--version", "init --help", "check -h", "run --help", "kat -h", "compare -h"]
)
def test_help_and_version_load_nothing_heavy(words):
    program = "import sys; from pqsigbench.cli import main; sys.exit(main())"
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-c", program, *words.split()],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "pqsigbench" in done.stdout
    assert not imported & {"pandas", "numpy", "ansible", "snakemake"}


def test_init_keeps_what_the_user_has_edited(tmp_path):
    assert main(["init", str(tmp_path)]) == 0
    inventory, campaign = tmp_path / "ansible/inventory.yml", tmp_path / "configs/campaigns/quick.yml"
    inventory.write_text("edited")
    campaign.unlink()
    assert main(["init", str(tmp_path)]) == 0
    assert inventory.read_text() == "edited"
    assert campaign.exists()


def test_the_plan_can_be_had_alone(tmp_path, monkeypatch, capsys):
    main(["init", str(tmp_path)])
    monkeypatch.chdir(tmp_path)
    assert main(["run", "--plan", "--campaign", "full", "--schemes", "Falcon-512"]) == 0
    shown = capsys.readouterr().out
    assert "Schemes: falcon-512\n" in shown
    assert "localhost: to measure (has no run yet); expect about" in shown
    assert not (tmp_path / "results").exists()


def test_mistakes_end_in_a_message(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    assert main(["run"]) == 2
    assert main(["init", "file"]) == 2
    with pytest.raises(SystemExit):
        main(["init", "folder", "--force"])
    said = capsys.readouterr().err
    assert all(words in said for words in ("pqsigbench init .", "Not a directory", "unrecognized arguments"))


@pytest.mark.slow
def test_a_wheel_answers_at_once_and_takes_smoke_to_the_pdf_from_another_folder(tmp_path):
    def run(*command, folder=tmp_path):
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    installation, project = tmp_path / "installed hére", tmp_path / "my project"
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, folder=WORKFLOW)
    run(sys.executable, "-m", "venv", "--without-pip", installation)
    python = installation / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", *tmp_path.glob("*.whl"))
    # The locked dependencies are borrowed. A path added like this does not bring the checkout along.
    (packages,) = installation.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    def files():
        return {
            file: file.stat().st_mtime_ns
            for file in installation.rglob("*")
            if "__pycache__" not in file.parts and file.is_file()
        }

    before = files()
    run(
        python,
        "-c",
        f"from pqsigbench.paths import WORKFLOW as w; assert w.is_relative_to({str(packages)!r})",
    )
    assert "pqsigbench's own run" in run(installation / "bin" / "pqsigbench", "headroom", "ethereum")
    run(installation / "bin" / "pqsigbench", "init", project)
    run(installation / "bin" / "pqsigbench", "run", "--campaign", "smoke", folder=project)
    assert Path(project, "results/report/smoke/report.pdf").read_bytes().startswith(b"%PDF")
    assert "function show()" in Path(project, "results/report/smoke/explore.html").read_text()
    assert files() == before
