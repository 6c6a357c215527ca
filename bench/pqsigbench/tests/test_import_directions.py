"""Nothing flows back: the directions of docs/architecture.md."""

import ast
import re
import sys

import pytest

from pqsigbench.paths import NATIVE, WORKFLOW

BENCH = WORKFLOW / "bench" / "pqsigbench"
ANALYSIS = WORKFLOW / "analysis"
BASICS = (
    "pqsigbench.errors",
    "pqsigbench.printing",
    "pqsigbench.console",
    "pqsigbench.paths",
    "pqsigbench.atomic",
    "pqsigbench.digests",
    "pqsigbench.raw",
)


def product_files(folder, *suffixes):
    found = [file for file in folder.rglob("*") if file.suffix in suffixes]
    files = [
        file for file in found if not {"tests", "benchmarks", "fuzz"} & set(file.relative_to(folder).parts)
    ]
    assert files
    return files


def imports(folder):
    for file in product_files(folder, ".py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                yield from ((file.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                yield from ((file.name, f"{node.module}.{alias.name}") for alias in node.names)


@pytest.mark.parametrize(
    ("folder", "allowed"),
    [
        (ANALYSIS, (*BASICS, "pqsigbench.config")),
        (BENCH / "raw", BASICS),
        (BENCH / "config", (*BASICS, "pqsigbench.config", "pqsigbench.workloads")),
        (BENCH / "workloads", (*BASICS, "pqsigbench.config", "pqsigbench.workloads")),
        (BENCH / "hosts", (*BASICS, "pqsigbench.config", "pqsigbench.agent", "pqsigbench.hosts")),
    ],
)
def test_a_layer_imports_only_what_lies_below_it(folder, allowed):
    ours = [(file, name) for file, name in imports(folder) if name.startswith("pqsigbench.")]
    assert [(file, name) for file, name in ours if not name.startswith(allowed)] == []


def test_measuring_knows_no_analysis():
    banned = ("pqsigbench_analysis", "pqsigbench_testing", "pandas", "numpy", "scipy")
    assert [(file, name) for file, name in imports(BENCH) if name.startswith(banned)] == []


def test_the_agent_needs_only_the_standard_library():
    assert {name.split(".")[0] for _, name in imports(BENCH / "agent")} <= sys.stdlib_module_names


@pytest.mark.parametrize(
    ("folder", "banned"),
    [
        ("chain", r"timing/|workloads/|modules/|chrono|ctime|time\.h|oqs|secp"),
        ("bitcoin", r"timing/|workloads/|modules/|chrono|ctime|time\.h|oqs|secp"),
        ("timing", r"chain/|bitcoin/|scheme/|corpus/|module|openssl"),
    ],
)
def test_chain_code_knows_no_clock_and_timing_code_no_cryptography(folder, banned):
    for file in product_files(NATIVE / folder, ".h", ".cpp"):
        assert not re.findall(rf"#include .*(?:{banned}).*", file.read_text()), file
