"""Mistakes that show only in a file's text, because Ansible would skip, merge or change it in silence."""

import contextlib
import math
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from pqsigbench.config.values import refuse_ambiguous
from pqsigbench.config.yaml_nodes import MAX_DEPTH, RefusalError, compose
from pqsigbench.errors import UserError, suggestion

MAX_HOSTS = 256
_SECTIONS = ("hosts", "children", "vars")
_RANGE = re.compile(r"\[(\d{0,20}):(\d{1,20})(?::([1-9]\d{0,19}))?\]")
# Ansible's YAML reads 10:00 as 600, and 010 as 8.
_CHANGED_NUMBER = re.compile(r"[+-]?(\d[\d_]*(:\d+)+|0[\d_]+|0[xb][\da-fA-F_]+|\d+_[\d_]*)|\+\d+")
_COMMENTED_VARIABLE = re.compile(r"""\s*(ansible_|pqsigbench_(?!description))\w+\s*=[^'"]*\s[#;]""")
_NUMERIC_VARIABLE = re.compile(r"""\b(ansible_(?:ssh_)?(?:port|timeout))['"]?\s*[:=]\s*['"]?([\d.]+)""")
_SLURM_NUMBERS = ("mem_mb", "cpus", "runtime_minutes")
_SAME_FLAG = {"yes": "true", "on": "true", "no": "false", "off": "false"}


class _Listing(NamedTuple):
    """One of the places where a host is listed."""

    line: int
    host: str
    variables: dict[str, str]


def check_inventory(file: Path, text: str, parser: str) -> None:
    for number, line in enumerate(text.split("\n"), start=1):
        # Ansible expands `node[1:99999999]` in memory before any host can be counted.
        spans = _RANGE.findall(line.partition("#")[0])
        if (
            math.prod((int(to) - int(start or 0)) // int(step or 1) + 1 for start, to, step in spans)
            > MAX_HOSTS
        ):
            raise UserError(f"{file}:{number}: the range exceeds the limit of {MAX_HOSTS} hosts.")
    listings = (
        _ini_hosts(file, text) if parser == "ini" else _yaml_hosts(file, check_variable_file(file, text))
    )
    earlier: dict[tuple[str, str], tuple[str, int]] = {}
    for line_number, pattern, variables in listings:
        host, _, port = pattern.partition(":") if re.fullmatch(r"[^:]+:\d+", pattern) else (pattern, "", "")
        for key, value in (({"ansible_port": port} if port else {}) | variables).items():
            meaning = _SAME_FLAG.get(value.lower(), re.sub(r"""[\s'"]""", "", value.lower()))
            first, first_line = earlier.setdefault((host, key), (meaning, line_number))
            if first != meaning and key.startswith(("ansible_", "pqsigbench_")):
                raise UserError(
                    f"{file}:{line_number}: the host '{host}' is a duplicate of line {first_line}, "
                    f"with another {key}. Rename one."
                )


def bounded_nodes(file: Path, text: str) -> Node | None:
    """Refuses aliases that Ansible would expand without end. Whether it is YAML is for Ansible to say."""
    try:
        return compose(text)
    except RefusalError as error:
        raise UserError(f"{file}:{error.problem_mark.line + 1}: {error.problem}.") from None
    except RecursionError:
        raise UserError(f"{file}: it nests deeper than the limit of {MAX_DEPTH} levels.") from None
    except YAMLError:
        return None


def check_variable_file(file: Path, text: str) -> Node | None:
    """Refuses two equal keys, of which YAML keeps the last, and numbers that it would change."""
    _check_numbers(file, text)
    root = bounded_nodes(file, text)
    pending, seen = [root], set()
    while pending:
        if not isinstance(node := pending.pop(), MappingNode) or id(node) in seen:
            continue
        seen.add(id(node))
        lines: dict[str, int] = {}
        for key, value in node.value:
            if (name := str(key.value)) in lines:
                raise _refusal(file, key, f"'{name}' is a duplicate of line {lines[name]}. Keep one.")
            lines[name] = key.start_mark.line + 1
            pending.append(value)
            for setting, number in _pairs(value) if name == "pqsigbench_slurm" else []:
                if setting.value in _SLURM_NUMBERS:
                    _check_number(file, number.start_mark.line + 1, setting.value, str(number.value))
            if name.startswith("pqsigbench_") and not isinstance(value, ScalarNode):
                for item in [each for _, each in _pairs(value)] or value.value:
                    if not getattr(item, "style", None) and _CHANGED_NUMBER.fullmatch(str(item.value)):
                        raise _refusal(file, item, f"YAML would change {item.value}. Put it in quotes.")
    return root


def _yaml_hosts(file: Path, groups: Node | None) -> Iterator[_Listing]:
    for name, group in _pairs(groups):
        for key, section in _pairs(group):
            if name.value in _SECTIONS and key.value not in _SECTIONS:
                raise _refusal(
                    file, name, f"'{name.value}' belongs inside a group, such as 'all:'. Indent it."
                )
            if key.value not in _SECTIONS:
                hint = suggestion(str(key.value), _SECTIONS)
                raise _refusal(file, key, f"unknown key '{key.value}' in group '{name.value}'. {hint}")
            # Ansible takes a lone name in place of a mapping.
            if isinstance(section, ScalarNode) and re.search(r"[^\S ]", section.value):
                raise _refusal(
                    file, section, "holds a no-break or other special space. Type an ordinary one."
                )
            lone_value = key.value == "vars" and isinstance(section, ScalarNode) and ":" in section.value
            if isinstance(section, SequenceNode) or " " in section.value or lone_value:
                raise _refusal(
                    file, key, f"'{key.value}' needs indented 'name: value' lines, without dashes."
                )
            if key.value == "children":
                yield from _yaml_hosts(file, section)
            for host, variables in _pairs(section) if key.value == "hosts" else []:
                if str(host.value).startswith(("ansible_", "pqsigbench_")) or host.value in _SECTIONS:
                    raise _refusal(file, host, f"'{host.value}' stands for a host. Mend its indentation.")
                texts = {str(k.value): v.value for k, v in _pairs(variables) if isinstance(v, ScalarNode)}
                yield _Listing(host.start_mark.line + 1, str(host.value), texts)


def _check_numbers(file: Path, text: str) -> None:
    for number, line in enumerate(text.split("\n"), start=1):
        for key, typed in _NUMERIC_VARIABLE.findall(re.sub(r"^\s*;.*|#.*", "", line)):
            _check_number(file, number, key, typed)


def _check_number(file: Path, line: int, key: str, typed: str) -> None:
    try:
        refuse_ambiguous(typed)
    except ValueError as error:
        raise UserError(f"{file}:{line}: {key}: {error}.") from None


def _ini_hosts(file: Path, text: str) -> Iterator[_Listing]:
    _check_numbers(file, text)
    section = ""
    for number, line in enumerate(text.split("\n"), start=1):
        if line.lstrip().startswith("["):
            section = line.partition("]")[0].partition(":")[2]
        elif section == "vars" and _COMMENTED_VARIABLE.match(line):
            raise UserError(f"{file}:{number}: Ansible takes this comment for a part of the value. Move it.")
        elif section in ("", "hosts") and line.strip()[:1] not in "#;":
            with contextlib.suppress(ValueError):
                host, *assignments = shlex.split(line, comments=True)
                yield _Listing(number, host, dict(each.split("=", 1) for each in assignments))


def _pairs(node: Node | None) -> list[tuple[Node, Node]]:
    """A mapping's own entries. Those that it merges in are checked where they are written."""
    return [pair for pair in node.value if pair[0].value != "<<"] if isinstance(node, MappingNode) else []


def _refusal(file: Path, node: Node, cause: str) -> UserError:
    return UserError(f"{file}:{node.start_mark.line + 1}: {cause}")
