"""The shipped catalogue and its pinned sources, whichever folder a test runs in."""

import functools
from dataclasses import replace
from pathlib import Path

from pqsigbench.agent import processor
from pqsigbench.config.catalogue import Catalogue, Implementation, load_catalogue
from pqsigbench.paths import WORKFLOW
from pqsigbench.sources import Fetched, fetch


@functools.cache
def shipped_catalogue() -> Catalogue:
    return load_catalogue(WORKFLOW / "configs")


def with_falcon_wide() -> Catalogue:
    """`falcon-wide` is the logic of the AVX-512 build, without its instructions."""
    wide = Implementation(module="falcon", optimised=False, flags=["-DPQSB_VECTOR_BYTES=64", "-O1"])
    shipped = shipped_catalogue()
    return replace(shipped, implementations={"falcon-wide": wide} | shipped.implementations)


def suits_this_processor(implementation: str) -> bool:
    """Most machines lack AVX-512. A build for it has no test there, and `falcon-wide` runs its logic."""
    listed = shipped_catalogue().implementations[implementation]
    return listed.unfit_processor(processor.architecture(), processor.features(Path("/"))) is None


def pinned_source(implementation: str) -> Fetched:
    catalogue = shipped_catalogue()
    source = catalogue.implementations[implementation].source
    assert source, f"{implementation} is our own code"
    return fetch(catalogue.sources[source])
