"""What goes into the harness or an implementation on any host. Drawing one up fetches nothing."""

import hashlib
from dataclasses import dataclass, field

from pqsigbench import sources
from pqsigbench.agent.hashing import sha256_of
from pqsigbench.agent.locks import ROUND_LOCK, locked
from pqsigbench.building.trees import Tree, code_tree, folder_archive
from pqsigbench.config.catalogue import Catalogue
from pqsigbench.config.sources import Source
from pqsigbench.errors import UserError
from pqsigbench.raw.networks import NODE
from pqsigbench.recipes import recipe

HARNESS = "harness"


@dataclass(frozen=True)
class Blueprint:
    name: str
    project: str
    binary: str
    code: Tree
    definitions: dict[str, str] = field(default_factory=dict)
    tools: list[str] = field(default_factory=list)
    trees: dict[str, Tree] = field(default_factory=dict)
    """By the definition that names each."""
    unavailable: str = ""
    """Why its source cannot be had."""

    @property
    def digest(self) -> str:
        trees = {key: tree.digest for key, tree in self.trees.items()}
        return sha256_of([self.code.digest, self.definitions, self.tools, trees])[:16]


def blueprint(catalogue: Catalogue, name: str) -> Blueprint:
    if name == HARNESS:
        return Blueprint(name, ".", "pqsigbench-native", code_tree("."))
    chosen, implementation = recipe(catalogue, name), catalogue.implementations[name]
    trees, unavailable = {}, ""
    try:
        if implementation.source:
            trees["PQSB_SOURCE_DIR"] = _source_tree(catalogue.sources[implementation.source])
    except UserError as error:
        unavailable = str(error)
    code, tools = code_tree(chosen.project), sorted(implementation.tools)
    binary = "pqsigbench-node" if name == NODE else "module.so"
    return Blueprint(name, chosen.project, binary, code, chosen.definitions, tools, trees, unavailable)


def fetched(source: Source, tree: Tree) -> sources.Fetched:
    """A host keeps a tree under its digest for good, so it must get the files that the digest was made of."""
    with locked(ROUND_LOCK, exclusive=False):
        found = sources.fetch(source)
    if _digest_of(sources.identity(source)) != tree.digest:
        raise source.error("it changed during the build. Run the command again.")
    return found


def _source_tree(source: Source) -> Tree:
    tree: Tree = Tree(
        _digest_of(sources.identity(source)), lambda: folder_archive(fetched(source, tree).folder)
    )
    return tree


def _digest_of(identity: str) -> str:
    return hashlib.sha256(identity.encode()).hexdigest()
