"""Steadying a host for its rounds, and putting back what was found, whatever happens in between."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from . import machine, settings, system
from .system import ROOT

_STATE = "tuning.json"


@contextmanager
def tuned(
    cores: list[int], state_dir: Path, root: Path = ROOT, tell: Callable[[str], object] = bool
) -> Iterator[list[str]]:
    """Yields the names of the settings that changed. One that is refused stays, and the checks report it."""
    restore(state_dir, root)
    switches = _unsteady(cores, root)
    try:
        if switches:
            # Before any change, so that the next run can undo the work of one that is killed.
            _save({str(each.file): system.read(each.file) or "" for each in switches}, state_dir, root)
        outcomes = dict.fromkeys((each.name, _refusal_to_set(each.file, each.steady)) for each in switches)
        for name, refusal in {name: refusal for name, refusal in outcomes if refusal}.items():
            tell(f"tuning cannot set {name}: {refusal}")
        yield [name for name, refusal in outcomes if not refusal]
    finally:
        restore(state_dir, root)


def restore(state_dir: Path, root: Path = ROOT) -> None:
    """Undoes the tuning that the state file records, unless a reboot has done so."""
    saved = system.read(state_dir / _STATE)
    if saved is None:
        return
    state = json.loads(saved)
    if state["boot_id"] == machine.boot_id(root):
        found: dict[str, str] = state["found"]
        if stuck := [
            f"'{value}' to {file} ({refusal})"
            for file, value in found.items()
            if (refusal := _refusal_to_set(Path(file), value))
        ]:
            raise OSError(f"tuning could not be undone. As root, write {', '.join(stuck)}")
    (state_dir / _STATE).unlink()


def foresee(cores: list[int], root: Path = ROOT) -> dict[str, bool]:
    """Each setting that tuning would change, and whether this user may. It changes nothing."""
    switches = _unsteady(cores, root)
    return {each.name: _may_write(each.file) for each in switches}


def _may_write(file: Path) -> bool:
    if os.access(file, os.W_OK):
        return True
    # A container mounts these files read-only, even for root.
    read_only = os.statvfs(file).f_flag & os.ST_RDONLY
    return not read_only and system.output_of("sudo", "-n", "-l", "tee", str(file)) is not None


def _unsteady(cores: list[int], root: Path) -> list[settings.Switch]:
    switches = [*settings.governors(cores, root), *settings.turbo(cores, root)]
    access = settings.counter_access(root)
    if (system.read_number(access.file) or 0) > int(access.steady):
        switches.append(access)
    return [each for each in switches if system.read(each.file) not in (None, each.steady)]


def _save(found: dict[str, str], state_dir: Path, root: Path) -> None:
    state_dir.mkdir(parents=True, exist_ok=True)
    partial = state_dir / f"{_STATE}.partial"
    partial.write_text(json.dumps({"boot_id": machine.boot_id(root), "found": found}))
    partial.replace(state_dir / _STATE)


def _refusal_to_set(file: Path, value: str) -> str:
    """Empty if the file holds the value afterwards: firmware can lock a setting against root too."""
    said = ""
    if system.read(file) != value:
        try:
            if os.access(file, os.W_OK):
                file.write_text(value)
            else:
                command = ["sudo", "-n", "tee", str(file)]
                said = subprocess.run(
                    command, input=value, text=True, capture_output=True, check=False
                ).stderr
        except OSError as error:
            said = str(error)
    return "" if system.read(file) == value else " ".join(said.split()) or "it keeps its value"
