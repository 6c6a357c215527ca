"""Refusing each class of invalid input, beside accepting valid input."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from pqsigbench.config.values import Count
from pqsigbench.workloads.declaration import Counts, Parameters, Surroundings, Task, Workload, corpus_size

_SAMPLED_INPUTS = ("valid", "wrong-message", "flipped-bit", "garbage")
# The harness tells the members of these apart by their signatures, and refuses those that it does not know.
_HASH_BASED_FAMILIES = ("SLH-DSA", "SPHINCS+", "XMSS")


class Rejection(Counts):
    crafting_tries: Annotated[Count, Field(le=1_000_000_000)] = 1_000_000
    """For each layer of a hash-based scheme's crafted input. With 0 there is no such input."""


def _tasks(rejection: Rejection, around: Surroundings) -> Iterator[Task]:
    for name, scheme in around.catalogue.schemes.items():
        inputs: dict[str, Parameters] = {kind: {} for kind in _SAMPLED_INPUTS}
        if scheme.malleable:
            inputs["flipped-bit"] = {"malleable_bits": " ".join(map(str, scheme.malleable_bits))}
        if rejection.crafting_tries and scheme.family in _HASH_BASED_FAMILIES:
            inputs["crafted"] = {"tries": rejection.crafting_tries}
        for kind, more in inputs.items():
            parameters = {"input": kind, **more, **around.corpus}
            yield Task(
                "rejection", parameters, rejection, one_verification=True, scheme=name, size=corpus_size
            )


WORKLOADS = [Workload("rejection", Rejection, _tasks, "primary", 40)]
