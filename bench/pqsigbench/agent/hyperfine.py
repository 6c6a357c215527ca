"""How to call hyperfine and read its result, in each of its versions."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from .messages import Json

_NAME = "block validate"
_FIRST_WITHOUT_SHELL = (1, 13)


def needs_shell(printed_version: str) -> bool:
    return tuple(map(int, re.findall(r"\d+", printed_version))) < _FIRST_WITHOUT_SHELL


def arguments(timed: Sequence[str], runs: int, export: Path, through_shell: bool) -> list[str]:
    options = ["--style=none", f"--command-name={_NAME}", f"--export-json={export}"]
    if not through_shell:
        return [*options, "--shell=none", f"--runs={runs}", shlex.join(timed)]
    # It subtracts the time of an idle shell. `exit` makes the shell start a process instead of becoming it,
    # so that the difference is a whole process. These versions also refuse a single run.
    return [*options, "--shell=/bin/sh", f"--runs={max(runs, 2)}", f"{shlex.join(timed)}; exit"]


def nanoseconds(exported: Json, runs: int) -> list[int | None]:
    result = exported["results"][0]
    if "times" in result:
        seconds = result["times"]
    else:
        readings = [each["time_wall_clock"] for each in result["measurements"]]
        if units := {each["unit"] for each in readings} - {"second"}:
            raise ValueError(f"its times are in an unknown unit, {units.pop()}")
        seconds = [each["value"] for each in readings]
    if len(seconds) < runs:
        raise ValueError(f"it holds {len(seconds)} of {runs} runs")
    # Zero is what it writes where subtracting the shell left less.
    return [round(each * 1e9) or None for each in seconds[:runs]]


def without_paths(exported: Json) -> Json:
    """Since version 2 it holds the command line, whose paths name the user."""
    return {**exported, "results": [{**each, "command": _NAME} for each in exported["results"]]}
