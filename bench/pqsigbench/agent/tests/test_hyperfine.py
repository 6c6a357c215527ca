import json
import os
import shutil

import pytest

from pqsigbench.agent import hyperfine
from pqsigbench.agent.harness import HarnessError, HarnessRunner
from pqsigbench.agent.workspace import Workspace

REAL = shutil.which("hyperfine")
# What version 1.12 refuses.
AS_1_12 = f"""case "$*" in --version) exec echo hyperfine 1.12.0;; *--shell=none*|*"--runs=1 "*) exit 1;; esac
exec {REAL} "$@"
"""


def version_2(*seconds, unit="second"):
    measurements = [{"time_wall_clock": {"value": each, "unit": unit}, "exit_code": 0} for each in seconds]
    result = {"command": "/home/alice/harness", "name": "block validate", "measurements": measurements}
    return {"schema_version": 2, "results": [result]}


def exporting(result):
    return f"""[ "$1" = --version ] && exec echo hyperfine 2.0.0
for word; do case "$word" in --export-json=*) echo '{json.dumps(result)}' > "${{word#*=}}";; esac; done
"""


@pytest.fixture
def cold(tmp_path, monkeypatch):
    """Times a command whose name needs quoting, with the given script as hyperfine."""

    def cold(stand_in, samples):
        timed = tmp_path / "it's; $timed"
        prepared = json.dumps({"command": [str(timed)], "facts": {"transactions": 2}})
        (tmp_path / "prepared").write_text(prepared)
        scripts = {timed.name: "sleep 0.05", "harness": f"cat {tmp_path}/prepared", "hyperfine": stand_in}
        for name, script in scripts.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
        runner = HarnessRunner(Workspace(str(tmp_path / "work")), str(tmp_path / "harness"), tmp_path, 60)
        cores = sorted(os.sched_getaffinity(0))
        return runner.measure(
            {"workload": "cold", "corpus": "c", "cores": cores, "warmup": 0, "samples": samples}
        )

    return cold


@pytest.mark.parametrize("samples", [1, 2])
@pytest.mark.parametrize(
    ("stand_in", "through_shell"), [(f'exec {REAL} "$@"', None), (AS_1_12, True)], ids=["installed", "1.12"]
)
def test_each_run_is_a_sample_and_a_shell_between_is_recorded(cold, stand_in, through_shell, samples):
    result = cold(stand_in, samples)
    assert [each > 0 for each in result["series"]["total"]["ns"]] == [True] * samples
    assert result["facts"].get("through_shell") == through_shell


def test_version_2_is_read_and_its_command_line_is_not_kept(cold):
    result = cold(exporting(version_2(0.25, 0.5)), 2)
    assert result["series"]["total"]["ns"] == [250_000_000, 500_000_000]
    assert "alice" not in json.dumps(result)


@pytest.mark.parametrize(
    "exported",
    [version_2(1, 1, unit="tick"), version_2(1), {"results": [{}]}, {"results": [{"times": None}]}],
)
def test_a_result_that_is_not_understood_costs_one_cell(cold, exported):
    with pytest.raises(HarnessError, match="unreadable") as raised:
        cold(exporting(exported), 2)
    assert raised.value.kind == "tool"


def test_a_time_that_subtracting_the_shell_used_up_is_no_sample():
    assert hyperfine.nanoseconds({"results": [{"times": [0.0, 0.001]}]}, 2) == [None, 1_000_000]


def test_without_hyperfine_a_cold_start_is_one_cell_lost_to_a_tool(cold, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    with pytest.raises(HarnessError, match="has no hyperfine") as raised:
        cold("", 2)
    assert raised.value.kind == "tool"
