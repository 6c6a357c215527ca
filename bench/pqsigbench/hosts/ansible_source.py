"""The user's inventory as Ansible needs it, alike for reading it and for the playbook."""

import contextlib
import glob
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pqsigbench.config.files import read_text
from pqsigbench.config.yaml_nodes import spaces_for_tabs
from pqsigbench.errors import UserError

_YAML_SUFFIXES = ("", ".yml", ".yaml", ".json")
_YAML_START = re.compile(r"(\s*#.*\n)*\s*(---|\{|[\w.-]+:\s)")
_PLUGIN_SETTINGS = re.compile(r"^plugin: *[\w'\"]", re.MULTILINE)


@dataclass(frozen=True)
class InventorySource:
    path: Path
    """What Ansible is given: the user's own inventory, or a copy in UTF-8."""
    parser: str | None
    """`yaml` or `ini`. None leaves a folder, a script or a plugin's settings to the user's own plugins."""
    texts: dict[Path, str]
    """The user's files: the inventory, then those of variables."""
    location: dict[str, str]
    """The variables that say where the inventory is, which a copy would get wrong."""

    def environment(self) -> dict[str, str]:
        return ansible_environment() | ({"ANSIBLE_INVENTORY_ENABLED": self.parser} if self.parser else {})


def ansible_environment() -> dict[str, str]:
    return {
        **os.environ,
        # Ansible refuses to start in a locale that is not UTF-8, or is not installed.
        "LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
        "PYTHONWARNINGS": "ignore",
        "ANSIBLE_FORCE_COLOR": "false",
        "ANSIBLE_LOG_PATH": os.devnull,
        "ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED": "true",
        # Ansible's own check for duplicates also refuses a key that overrides a merged one.
        "ANSIBLE_DUPLICATE_YAML_DICT_KEY": "ignore",
    }


@contextlib.contextmanager
def ansible_source(inventory: Path) -> Iterator[InventorySource]:
    """Ansible refuses UTF-16, some byte-order marks and YAML under an unusual suffix, and gets a copy."""
    inventory = inventory.absolute()
    if inventory.is_dir():
        yield InventorySource(inventory, None, {}, {})
        return
    texts = {inventory: read_text(inventory)}
    for file in variable_files(inventory):
        # Not every file there holds variables. Ansible complains of one that it needs and cannot read.
        with contextlib.suppress(UserError):
            texts[file] = read_text(file)
    parser = _parser(inventory, texts[inventory])
    texts |= {file: spaces_for_tabs(texts[file]) for file in texts if file != inventory or parser == "yaml"}
    name = inventory.name + (".yml" if parser == "yaml" and inventory.suffix not in _YAML_SUFFIXES else "")
    if name == inventory.name and all(file.read_bytes() == text.encode() for file, text in texts.items()):
        yield InventorySource(inventory, parser, texts, {})
        return
    with tempfile.TemporaryDirectory(prefix="pqsigbench-") as folder:
        _mirror(inventory.parent, Path(folder), texts)
        copy = Path(folder, inventory.name).rename(Path(folder, name))
        yield InventorySource(
            copy, parser, texts, {"inventory_dir": str(inventory.parent), "inventory_file": str(inventory)}
        )


def _parser(inventory: Path, text: str) -> str | None:
    is_script = text.startswith("#!") and os.access(inventory, os.X_OK)
    if is_script or inventory.suffix == ".toml" or _PLUGIN_SETTINGS.search(text):
        return None
    return "yaml" if inventory.suffix.lower() in _YAML_SUFFIXES[1:] or _YAML_START.match(text) else "ini"


def variable_files(inventory: Path) -> list[Path]:
    # Unlike Path.rglob, this follows links and passes over hidden files, as Ansible does.
    names = partial(glob.glob, root_dir=inventory.parent, recursive=True)
    files = (inventory.parent / name for name in names("group_vars/**") + names("host_vars/**"))
    return sorted(filter(Path.is_file, files))


def _mirror(folder: Path, copy: Path, texts: dict[Path, str]) -> None:
    """Links to all that is in the folder, apart from the texts, which are written anew."""
    for entry in folder.iterdir():
        if entry in texts:
            (copy / entry.name).write_bytes(texts[entry].encode())
        elif any(entry in file.parents for file in texts):
            (copy / entry.name).mkdir()
            _mirror(entry, copy / entry.name, texts)
        else:
            (copy / entry.name).symlink_to(entry)
