"""The harness and the modules, built for this machine and cached, outside any campaign."""

import functools
from pathlib import Path

from pqsigbench.atomic import write_atomically
from pqsigbench.building.blueprint import HARNESS
from pqsigbench.building.builder import Builder, NotBuilt
from pqsigbench.config.catalogue import Catalogue, load_catalogue
from pqsigbench.errors import UserError
from pqsigbench.hosts.connection import HostFailedError, connect, print_notice
from pqsigbench.paths import cache_dir, configs_dir


class UnsupportedError(UserError):
    """This machine lacks a CPU feature or a tool that the implementation needs."""


def build_harness() -> Path:
    return build_module(HARNESS)


def build_module(implementation: str, catalogue: Catalogue | None = None) -> Path:
    if catalogue is None:
        return _from_configs(implementation, configs_dir())
    try:
        with connect(None) as agent:
            outcome = Builder(catalogue, None, agent, agent.describe(), print_notice).build(implementation)
    except HostFailedError as error:
        raise UserError(
            f"{implementation} cannot be built here: {error}. Run `make` once to install the tools."
        ) from None
    if isinstance(outcome, NotBuilt):
        kind = UnsupportedError if outcome.unsupported else UserError
        log = outcome.log and f"\nThe whole log is {keep_log(implementation, outcome.log)}"
        raise kind(f"{implementation} cannot be built here: {outcome.reason}{log}")
    return Path(outcome.path)


def keep_log(implementation: str, text: str) -> Path:
    """Outside a campaign there is no folder of results to hold it. It replaces the one before."""
    path = cache_dir() / "logs" / f"{implementation}.log"
    write_atomically(path, text.encode(errors="replace"))
    return path


@functools.cache
def _from_configs(implementation: str, configs: Path) -> Path:
    return build_module(implementation, load_catalogue(configs))
