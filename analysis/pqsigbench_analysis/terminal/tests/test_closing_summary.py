import subprocess
import sys

import pytest

from pqsigbench.paths import Results
from pqsigbench_analysis.tables.report import Report
from pqsigbench_analysis.tabulation.chains import write_capacity_tables
from pqsigbench_analysis.tabulation.measured import write_tables
from pqsigbench_analysis.terminal.summary import print_summary
from pqsigbench_testing.chain_model import shipped
from pqsigbench_testing.generated import CAMPAIGN, GeneratedHost, generate_run


def tabulated(root, host):
    generate_run(root, host, "smoke", ["ml-dsa-44", "hawk-512"])
    write_tables(Results(root, CAMPAIGN))
    return Results(root, CAMPAIGN)


def test_it_prints_the_headline_and_ends_with_the_pdf(tmp_path, capsys):
    results = tabulated(tmp_path, GeneratedHost("[bold]a", noise=0))
    pdf = Results(tmp_path, CAMPAIGN).report / "report.pdf"
    pdf.touch()
    (page := pdf.with_name("explore.html")).touch()
    assert print_summary(results) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "[bold]a: Generated processor, NOT A MEASUREMENT" in lines
    hawk = next(line for line in lines if line.startswith("hawk-512")).split()
    assert " ".join(hawk[1:5]) == "(broken) avx2, our code"
    assert float(hawk[7].lstrip("~")) == pytest.approx(36, rel=0.02)
    assert lines[-2:] == [f"Explore: {page}", f"Report: {pdf}"]


def test_each_chain_gets_a_line_with_its_transaction(tmp_path, capsys):
    results = tabulated(tmp_path, GeneratedHost("a"))
    chains = {name: shipped()[name] for name in ("bitcoin", "ethereum", "solana")}
    write_capacity_tables(results.report, chains, {})
    print_summary(results)
    said = " ".join(capsys.readouterr().out.split())
    assert "of the schemes timed on a (NOT A MEASUREMENT):" in said
    assert "Bitcoin one-input spend ML-DSA-44 block space 14%" in said
    assert "Ethereum 50% transfer, 50% call ML-DSA-44 block space 25%" in said
    assert "transfer none too large" in said


def test_what_is_left_out_for_an_ordinary_reason_is_one_line(tmp_path, capsys):
    for name in "ab":
        failures = dict.fromkeys(("liboqs-portable", "builtin-portable"), "unsupported")
        results = tabulated(tmp_path, GeneratedHost(name, failures=failures))
    assert print_summary(results) == 0
    lines = [line for line in capsys.readouterr().out.splitlines() if line.startswith(("Left", "Not run"))]
    count = len(Report(results.report).rows("missing"))
    assert lines == [f"Left out for ordinary reasons: {count} cells. See tables/missing.csv."]


@pytest.mark.parametrize(
    ("stage", "status", "start"), [("unsupported", 0, "Not run"), ("proof", 1, "Failed")]
)
def test_only_faults_make_it_fail(tmp_path, capsys, stage, status, start):
    failures = dict.fromkeys(("builtin", "builtin-portable"), stage)
    assert print_summary(tabulated(tmp_path, GeneratedHost("a", failures=failures))) == status
    lines = capsys.readouterr().out.splitlines()
    assert "cells of hawk-512 in builtin" in next(line for line in lines if line.startswith(start))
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
        ("import pqsigbench_analysis.terminal.asking", "matplotlib pandas scipy.special scipy.stats"),
        ("import pqsigbench_analysis.terminal.compare_command", "numpy pydantic"),
        ("import pqsigbench_analysis.terminal.headroom_command", "numpy pydantic"),
    ):
        check = f"{code}; import sys; print(sys.modules.keys() & {heavy.split()})"
        assert subprocess.check_output([sys.executable, "-c", check], text=True).splitlines()[-1] == "set()"
