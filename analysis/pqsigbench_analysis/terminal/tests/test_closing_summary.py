import subprocess
import sys

import pytest

from pqsigbench.paths import Results
from pqsigbench_analysis.tabulation.measured import write_tables
from pqsigbench_analysis.terminal.summary import print_summary
from pqsigbench_testing.generated import CAMPAIGN, GeneratedHost, generate_run


def tabulated(root, host):
    generate_run(root, host, "smoke", ["ml-dsa-44", "hawk-512"])
    write_tables(Results(root, CAMPAIGN))
    return Results(root, CAMPAIGN)


def test_it_prints_the_headline_and_ends_with_the_pdf(tmp_path, capsys):
    results = tabulated(tmp_path, GeneratedHost("[bold]a", noise=0))
    pdf = Results(tmp_path, CAMPAIGN).report / "report.pdf"
    pdf.touch()
    assert print_summary(results) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "[bold]a: Generated processor, NOT A MEASUREMENT" in lines
    hawk = next(line for line in lines if line.startswith("hawk-512")).split()
    assert (hawk[1:3], float(hawk[5].lstrip("~"))) == (["!+", "avx2"], pytest.approx(36, rel=0.02))
    assert lines[-1] == f"Report: {pdf}"


@pytest.mark.parametrize(
    ("stage", "status", "start"), [("unsupported", 0, "Not run"), ("proof", 1, "Failed")]
)
def test_only_faults_make_it_fail(tmp_path, capsys, stage, status, start):
    assert print_summary(tabulated(tmp_path, GeneratedHost("a", failures={"liboqs": stage}))) == status
    lines = capsys.readouterr().out.splitlines()
    (line,) = (line for line in lines if line.startswith(start))
    assert "cells of ml-dsa-44 in liboqs" in line
    assert lines[-1].startswith("No PDF was made.")


def test_an_unreadable_run_makes_it_fail(tmp_path, capsys):
    (Results(tmp_path, CAMPAIGN).raw / "b" / "half-copied").mkdir(parents=True)
    assert print_summary(tabulated(tmp_path, GeneratedHost("a"))) == 1
    assert "Unreadable, b, run half-copied" in capsys.readouterr().out


def test_the_quick_commands_import_no_heavy_library(tmp_path):
    summary = "from pathlib import PosixPath; from pqsigbench_analysis.terminal.summary import *; "
    summary += f"print_summary({tabulated(tmp_path, GeneratedHost())!r})"
    for code, heavy in (
        (summary, "matplotlib scipy.special scipy.stats"),
        ("import pqsigbench_analysis.outputs", "matplotlib scipy.special scipy.stats IPython nbformat"),
        ("import pqsigbench_analysis.terminal.compare_command", "numpy pydantic"),
        ("import pqsigbench_analysis.terminal.headroom_command", "numpy pydantic"),
    ):
        check = f"{code}; import sys; print(sys.modules.keys() & {heavy.split()})"
        assert subprocess.check_output([sys.executable, "-c", check], text=True).splitlines()[-1] == "set()"
