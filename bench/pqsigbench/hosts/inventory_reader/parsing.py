"""From an inventory to each host's variables, and from a mistake to its file and line."""

import contextlib
import glob
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml.error import MarkedYAMLError, YAMLError

from pqsigbench.config.files import hidden_cause, read_text
from pqsigbench.config.yaml_nodes import compose
from pqsigbench.errors import UserError
from pqsigbench.hosts.ansible_source import InventorySource, ansible_source, variable_files
from pqsigbench.hosts.inventory_reader.typed_text import (
    MAX_HOSTS,
    bounded_nodes,
    check_inventory,
    check_variable_file,
)

_COMPLAINT = re.compile(
    r"^\[(?:WARNING\]: Failed to parse inventory with '\w+' plugin|ERROR\])[:.] *(.*)", re.M
)
_SKIPPED = re.compile(r"^\[WARNING\]: (Skipping .*group.*)", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    """A host as Ansible sees it."""

    name: str
    values: dict[str, Any]
    """Every variable. Those that we do not use are True, or None if they are empty."""
    errors: dict[str, str]
    """Why a variable's template cannot be rendered."""
    ssh_options: dict[str, dict[str, Any]]
    """Of each, the `variables` that set it, of which the last wins, and its `configured` value."""
    inventory: Path
    texts: dict[Path, str]

    def value(self, key: str) -> Any:
        if key in self.errors:
            raise self.refusal(key, self.errors[key])
        return self.values.get(key)

    @property
    def place(self) -> str:
        file, line, _ = next(iter(_mentions(self.texts, self.name)), (self.inventory, 1, ""))
        return f"{file}:{line}"

    def refusal(self, key: str, cause: str) -> UserError:
        """Of several lines with the key, names one with the value, and then the first after the host's."""
        after = next((line for _, line, _ in _mentions(self.texts, self.name)), 0)
        found = _mentions(self.texts, key)
        found.sort(key=lambda each: (str(self.values.get(key)) not in each[2], each[1] < after))
        place = f"{found[0][0]}:{found[0][1]}" if found else self.place
        hidden = "".join(hidden_cause(file, text) for file, text in self.texts.items())
        return UserError(f"{hidden}{place}: {key} of host '{self.name}': {cause}")


def parse(path: Path) -> list[Entry]:
    path = path.absolute()
    with ansible_source(path) as source:
        if source.parser:
            check_inventory(path, source.texts[path], source.parser)
        for file, text in (source.texts or _texts_in(path)).items():
            if "&" in text and "*" in text:
                bounded_nodes(file, text)
        found = _ask_ansible(source, path)
    owners = {*found["groups"], *(host["name"] for host in found["hosts"])}
    texts = {file: text for file, text in source.texts.items() if file == path or _is_for(owners, file, path)}
    for file in texts.keys() - {path}:
        check_variable_file(file, texts[file])
    if not found["hosts"]:
        raise UserError(f"{path}:1: the inventory is empty. List a host, as docs/add-a-machine.md shows.")
    if len(found["hosts"]) > MAX_HOSTS:
        raise UserError(f"{path}: the inventory exceeds the limit of {MAX_HOSTS} hosts.")
    return [
        Entry(**host, ssh_options=found["ssh_options"], inventory=path, texts=texts)
        for host in found["hosts"]
    ]


def _texts_in(folder: Path) -> dict[Path, str]:
    """Of an inventory that is a folder."""
    texts = {}
    for name in glob.glob("**", root_dir=folder, recursive=True):  # noqa: PTH207, as it follows links
        with contextlib.suppress(UserError):
            if (file := folder / name).is_file():
                texts[file] = read_text(file)
    return texts


def _ask_ansible(source: InventorySource, path: Path) -> Any:
    # In a process of its own: importing Ansible patches the standard library and fixes its settings for good.
    done = subprocess.run(
        [sys.executable, "-P", "-m", __package__, source.path, json.dumps(source.location)],
        env=source.environment(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    said = done.stderr.decode(errors="replace").replace(str(source.path), str(path))
    said = said.replace(str(source.path.parent), str(path.parent))
    if done.returncode == 0 and not _SKIPPED.search(said):
        return json.loads(done.stdout.splitlines()[-1])
    complaint = _COMPLAINT.search(said) or _SKIPPED.search(said)
    cause = complaint[1] if complaint else said.strip().rpartition("\n")[2]
    hidden = "".join(hidden_cause(file, text) for file, text in source.texts.items())
    raise UserError(f"{hidden}{_place_of(cause, source, path)}: Ansible cannot read it. {cause}")


def _place_of(cause: str, source: InventorySource, path: Path) -> str:
    """Ansible names no line. Another parser finds a fault in YAML, and most other causes quote the line."""
    if cause.startswith("YAML parsing failed"):
        for file in [path] * (source.parser == "yaml") + variable_files(path):
            try:
                compose(read_text(file))
            except YAMLError as error:
                return f"{file}:{error.problem_mark.line + 1 if isinstance(error, MarkedYAMLError) else 1}"
    quoted = re.search(r"got: (.+)|(\[.+?\])|'(.+?)'", cause)
    lines = _mentions(source.texts, "".join(quoted.groups(""))) if quoted else []
    return next((f"{file}:{line}" for file, line, _ in lines), str(path))


def _is_for(owners: set[str], file: Path, inventory: Path) -> bool:
    """Whether a file under group_vars or host_vars belongs to one of these groups and hosts."""
    _, name, *deeper = file.relative_to(inventory.parent).parts
    if deeper:
        return name in owners and re.fullmatch(r"[^.]*[^.~]|[^.].*\.(ya?ml|json)", file.name) is not None
    return re.sub(r"\.(ya?ml|json)$", "", name) in owners


def _mentions(texts: dict[Path, str], word: str) -> list[tuple[Path, int, str]]:
    pattern = re.compile(rf"^(?!\s*[#;]).*(?<![\w.-]){re.escape(word)}(?![\w.-])")
    lines = ((file, *each) for file, text in texts.items() for each in enumerate(text.split("\n"), start=1))
    return [each for each in lines if pattern.match(each[2])]
