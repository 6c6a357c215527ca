"""The contracts that `make lint` holds do refuse what they are there for."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from pqsigbench.paths import WORKFLOW


def test_an_import_upwards_sideways_or_by_name_breaks_a_contract(tmp_path):
    package = shutil.copytree(WORKFLOW / "analysis" / "pqsigbench_analysis", tmp_path / "pqsigbench_analysis")
    wrong = {
        "tables/times.py": "pqsigbench_analysis.workloads.cold",
        "terminal/console.py": "pqsigbench_analysis.paper.settings",
        "layout/tex.py": "importlib",
        "capacity/parts.py": "pqsigbench.hosts.inventory",
    }
    for file, module in wrong.items():
        (package / file).write_text(f"import {module}\n")
    (package / "unplaced.py").touch()
    command = [
        Path(sys.executable).with_name("lint-imports"),
        "--no-cache",
        "--config",
        WORKFLOW / "pyproject.toml",
    ]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"COLUMNS": "300"}, capture_output=True, text=True
    )
    assert done.returncode == 1
    for file, module in wrong.items():
        assert f"{file.removesuffix('.py').replace('/', '.')} -> {module}" in " ".join(done.stdout.split())
    assert "pqsigbench_analysis.unplaced" in done.stdout
