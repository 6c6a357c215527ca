"""Prints what Ansible makes of an inventory, as JSON.

`ansible-inventory --list` would lose the hosts' order, leave templates and vaulted values as they are,
and omit the SSH settings of ansible.cfg. This uses the public classes behind that command.
"""

import json
import sys
from pathlib import Path
from typing import Any

import ansible.constants as constants
from ansible.cli import CLI
from ansible.errors import AnsibleError
from ansible.inventory.manager import InventoryManager
from ansible.parsing.dataloader import DataLoader
from ansible.parsing.vault import EncryptedString
from ansible.plugins.loader import connection_loader, init_plugin_loader
from ansible.template import Templar
from ansible.vars.manager import VariableManager


def read(source: str, location: dict[str, str]) -> dict[str, Any]:
    init_plugin_loader()
    loader = DataLoader()
    loader.set_basedir(str(Path(source).parent))
    CLI.setup_vault_secrets(loader, list(constants.DEFAULT_VAULT_IDENTITY_LIST), auto_prompt=False)
    inventory = InventoryManager(loader, [source])
    manager = VariableManager(loader, inventory)
    options = _ssh_options()
    wanted = {"ansible_connection", "ansible_python_interpreter"}
    wanted.update(key for option in options.values() for key in option["variables"] if "_pass" not in key)
    hosts = []
    for name, host in inventory.hosts.items():
        variables = manager.get_vars(host=host) | location
        # Of any other variable, which may be a secret or a costly lookup, only whether it is set.
        values = {str(key): None if value is None else True for key, value in variables.items()}
        errors = {}
        for key in [key for key in values if key in wanted or key.startswith("pqsigbench_")]:
            if _is_nested(variables[key]):
                errors[key] = "takes no list or mapping within another."
                continue
            try:
                is_template = key != "pqsigbench_description"
                values[key] = (
                    Templar(loader, variables).template(variables[key]) if is_template else variables[key]
                )
            except AnsibleError as error:
                errors[key] = str(error)
        hosts.append({"name": name, "values": values, "errors": errors})
    return {"hosts": hosts, "groups": list(inventory.groups), "ssh_options": options}


def _is_nested(value: object) -> bool:
    """No setting is. Aliases can make such a value huge, and each host would render it anew."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(isinstance(each, dict | list) for each in items)


def _ssh_options() -> dict[str, dict[str, Any]]:
    connection_loader.get("ssh", class_only=True)
    options = {}
    for name, definition in constants.config.get_configuration_definitions("connection", "ssh").items():
        value, origin = constants.config.get_config_value_and_origin(name, None, "connection", "ssh")
        keys = [each["name"] for each in definition.get("vars", []) if each["name"].startswith("ansible_")]
        options[name] = {"variables": keys, "configured": None if origin == "default" else value}
    return options


def _beyond_json(value: object) -> object:
    """A date, for one, must not pass for text."""
    return str(value) if isinstance(value, EncryptedString) else {}


if __name__ == "__main__":
    try:
        print(json.dumps(read(sys.argv[1], json.loads(sys.argv[2])), default=_beyond_json))
    except AnsibleError as failure:
        sys.exit(f"[ERROR]: {failure}")
