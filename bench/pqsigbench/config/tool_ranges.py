"""The versions of each tool that pqsigbench works with, as the provisioning role states them."""

import functools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pydantic import BaseModel, TypeAdapter
from ruamel.yaml import YAML

from pqsigbench.paths import WORKFLOW


class Range(BaseModel):
    name: str
    oldest: str
    newest: str
    fix: str
    costs: str = ""
    later_fails: str = ""


@dataclass(frozen=True)
class Finding:
    message: str
    """The cause and the fix."""
    blocks: bool
    """Nothing can be measured on the host."""


@functools.cache
def ranges() -> dict[str, Range]:
    stated = YAML(typ="safe").load(WORKFLOW / "ansible/roles/tools/vars/main.yml")["tools_versions"]
    return TypeAdapter(dict[str, Range]).validate_python(stated)


def out_of_range(versions: Mapping[str, str], whose: str = "its") -> Iterator[Finding]:
    for tool, stated in ranges().items():
        if tool not in versions:
            continue
        found, newest = numbers(versions[tool]), numbers(stated.newest)
        has = f"{whose} {stated.name} is {versions[tool]}"
        if found < numbers(stated.oldest):
            need = f"{stated.costs} need" if stated.costs else "pqsigbench needs"
            yield Finding(f"{has}, and {need} {stated.oldest} or later: {stated.fix}", not stated.costs)
        elif found[: len(newest)] > newest and stated.later_fails:
            need = f"{stated.later_fails} needs {stated.newest} or earlier"
            yield Finding(f"{has}, and {need}: {stated.fix}", blocks=True)
        elif found[: len(newest)] > newest:
            yield Finding(f"{has}, and the newest that has been tried is {stated.newest}", blocks=False)


def lack_of(tool: str, versions: Mapping[str, str], who: str = "the host") -> str:
    """Why a host goes without what this tool `costs`, and the fix. Empty if it does not."""
    stated = ranges()[tool]
    if numbers(versions.get(tool, "")) >= numbers(stated.oldest):
        return ""
    has = versions.get(tool) or "none"
    return f"{stated.costs} need {stated.name} {stated.oldest} or later, and {who} has {has}: {stated.fix}"


def numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]
