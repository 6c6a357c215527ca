"""Reading the files in `configs/chains/`."""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.config.catalogue_entries import Description
from pqsigbench.config.files import Place, load_yaml, refusal
from pqsigbench.errors import UserError, suggestion
from pqsigbench.paths import WORKFLOW
from pqsigbench_analysis.capacity.chains import Chain

MAX_CHAINS = 50


def _chain_files(folder: Path) -> list[Path]:
    files = folder.iterdir() if folder.is_dir() else ()
    found = [path for path in files if path.suffix.lower() in (".yml", ".yaml") and path.name[0] != "."]
    return sorted(found, key=lambda path: (_padded_numbers(path.stem.lower()), path.name))


def _padded_numbers(name: str) -> str:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(20), name)


def scenario_of(path: Path) -> str:
    return _as_scenario(path.stem)


def _as_scenario(name: str) -> str:
    return "-".join(name.lower().split())


def load_chains(folder: Path) -> dict[str, Chain]:
    """Every scenario in the folder, by its id, which is its file's name. Live chains come first."""
    files = _chain_files(folder)
    if len(files) > MAX_CHAINS:
        raise UserError(f"{folder}: holds {len(files)} chains, and the limit is {MAX_CHAINS}. Move some out.")
    chains: dict[str, Chain] = {}
    for path in files:
        if (scenario := scenario_of(path)) in chains:
            raise UserError(f"{path}: another file describes the scenario '{scenario}'. Rename one of them.")
        chains[scenario] = load_chain(path, folder.parent)
    return dict(sorted(chains.items(), key=lambda item: item[1].status != "live"))


def load_chain(path: Path, configs: Path) -> Chain:
    chain = load_yaml(path, Chain)
    for place, problem in unknown_schemes(chain, configs):
        raise refusal(path, place, problem)
    return chain if chain.name else chain.model_copy(update={"name": path.stem})


def find_chain(typed: str, configs: Path) -> Path:
    """A file, or else the name of one among the study's chains or the shipped ones."""
    if (path := Path(typed)).exists() and not path.is_dir():
        return path
    folders = (WORKFLOW / "configs" / "chains", configs / "chains")
    named = {scenario_of(each): each for folder in folders for each in _chain_files(folder)}
    if found := named.get(_as_scenario(typed)):
        return found
    nearest = suggestion(path.stem, named)
    listed = "" if nearest.startswith("Choose") else f" Choose from: {', '.join(sorted(named))}."
    raise UserError(f"'{typed}' is no file, and no chain's name. {nearest}{listed}")


def unknown_schemes(chain: Chain, configs: Path) -> Iterator[tuple[Place, str]]:
    for place, scheme in _named_schemes(chain):
        key = ".".join(step for step in place if isinstance(step, str))
        known = _shipped_schemes() if scheme in _shipped_schemes() else _schemes(configs)
        if cosigns := place[-1] == "cosigner":
            known = {name: each for name, each in known.items() if each.status == "classical"}
        if scheme not in known:
            kind = "classical" if cosigns else "known"
            yield place, f"{key}: '{scheme}' is no {kind} scheme. {suggestion(scheme, known)}"


def _named_schemes(chain: Chain) -> list[tuple[Place, str]]:
    named: dict[Place, Iterable[str | None]] = {
        ("native", "scheme"): [chain.native_scheme],
        ("cosigner",): [chain.cosigner],
        **{("transactions", name, "cosigner"): [kind.cosigner] for name, kind in chain.transactions.items()},
        ("vote_scheme",): [chain.vote_scheme],
        ("accepted_schemes",): chain.accepted_schemes or (),
        ("verification_gas",): () if chain.charges_as_measured else chain.verification_gas or (),
        **{("proposed_gas", at): [each.scheme] for at, each in enumerate(chain.proposed_gas)},
    }
    return [(place, scheme) for place, schemes in named.items() for scheme in schemes if scheme]


def _schemes(configs: Path) -> Mapping[str, Description]:
    catalogue = load_catalogue(configs)
    return {**catalogue.schemes, **catalogue.known_by_size}


@functools.cache
def _shipped_schemes() -> Mapping[str, Description]:
    # This folder has no catalogue and no additions, and so yields the shipped schemes alone.
    return _schemes(Path(__file__).parent)
