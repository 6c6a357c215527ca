"""How to build an implementation, as far as that does not depend on the host."""

from dataclasses import dataclass

from pqsigbench.config.catalogue import Catalogue


@dataclass(frozen=True)
class Recipe:
    project: str
    """A CMake project, relative to bench/native."""
    definitions: dict[str, str]


def recipe(catalogue: Catalogue, implementation: str) -> Recipe:
    """It lists all of the implementation's algorithms, so that one build serves every campaign."""
    chosen = catalogue.implementations[implementation]
    algorithms = {
        scheme.algorithms[implementation]
        for scheme in catalogue.schemes.values()
        if implementation in scheme.algorithms
    }
    definitions = {
        "PQSB_OPTIMISED": "ON" if chosen.optimised else "OFF",
        "PQSB_ALGORITHMS": ";".join(sorted(algorithms)),
        "PQSB_FLAGS": ";".join(chosen.flags),
    }
    if chosen.module == "submission":
        definitions["PQSB_ALGORITHMS"] = ""
        definitions["PQSB_SIGNATURES_PER_KEY"] = str(chosen.signatures_per_key or 0)
        definitions["PQSB_REQUIRED_FEATURES"] = ";".join(chosen.cpu_features)
        definitions["PQSB_EXCLUDE"] = ";".join(chosen.exclude)
    return Recipe(f"modules/{chosen.module}", definitions)
