"""The macros that a folder's Makefile gives to all its targets, which often choose the parameter set."""

from __future__ import annotations

import contextlib
import re
import shlex
from pathlib import Path

_ASSIGNMENT = re.compile(r" *(?:(?:override|export) +)*(\w+)\s*([:+?]?)=(.*)")
_UNKNOWN = "$?"


def macros_of(folder: Path) -> list[str]:
    """Nothing is run. What depends on a condition, a function or another file is left out."""
    makefiles = (folder / name for name in ("GNUmakefile", "makefile", "Makefile"))
    variables = _variables(next((each.read_text("latin-1") for each in makefiles if each.is_file()), ""))
    words: list[str] = []
    for name in ("CPPFLAGS", "CFLAGS", "CXXFLAGS"):
        with contextlib.suppress(ValueError):
            words += shlex.split(re.sub(r"(?<!\S)-D +", "-D", _expanded(name, variables)))
    return list(dict.fromkeys(word for word in words if re.fullmatch(r"-D\w+(=[^$;`\[\]\\]*)?", word)))


def _variables(makefile: str) -> dict[str, str]:
    variables: dict[str, str] = {}
    depth = 0
    for line in re.sub(r"#.*", "", makefile.replace("\\\n", " ")).splitlines():
        depth += bool(re.match(r" *(ifn?eq|ifn?def|define)\b", line)) - bool(
            re.match(r" *(endif|endef)\b", line)
        )
        if not (assignment := _ASSIGNMENT.fullmatch(line)):
            continue
        name, how, value = assignment.groups()
        if how == "+":
            variables[name] = f"{variables.get(name, '')} {_UNKNOWN if depth else value.strip()}"
        elif how != "?" or name not in variables:
            variables[name] = _UNKNOWN if depth else value.strip()
    return variables


def _expanded(name: str, variables: dict[str, str]) -> str:
    others = {key: value for key, value in variables.items() if key != name}
    value = re.sub(r"\$[({](\w+)[)}]", lambda use: _expanded(use[1], others), variables.get(name, _UNKNOWN))
    return re.sub(r"\$\((?:[^()]|\([^()]*\))*\)", _UNKNOWN, value)
