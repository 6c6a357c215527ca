"""What every host measures: a campaign, with the code that the study's files name today."""

import functools
from collections.abc import Callable, Collection, Iterable, Sequence

from pqsigbench.agent.hashing import sha256_of
from pqsigbench.building.blueprint import HARNESS, blueprint
from pqsigbench.config.campaign import Campaign
from pqsigbench.config.catalogue import Catalogue
from pqsigbench.measuring.plan import plan, select_schemes
from pqsigbench.raw.networks import NETWORK
from pqsigbench.raw.schema import Cell
from pqsigbench.raw.store import Run

# Thread sweeps depend on the host's cores, which are not known before it is asked.
ASSUMED_CORES = 2


class Experiment:
    def __init__(
        self, name: str, campaign: Campaign, catalogue: Catalogue, chosen: Sequence[str] = ()
    ) -> None:
        """`chosen` narrows what is measured to those schemes."""
        self.name, self.campaign, self.catalogue = name, campaign, catalogue
        self.chosen = [catalogue.scheme_id(typed) for typed in chosen]
        self.blueprint = functools.cache(functools.partial(blueprint, catalogue))

    def narrowed(self, *more: str) -> Campaign:
        """The campaign with its schemes spelt out. A choice of schemes is widened by `more`."""
        return select_schemes(self.campaign, self.catalogue, [*self.chosen, *more] if self.chosen else [])

    def widest(self, runs: Iterable[Run]) -> Campaign:
        """With every scheme that a report could keep from these runs, perhaps under a new name."""
        stored = {name for run in runs for name in run.manifest.schemes}
        listed = self.catalogue.schemes
        renamed = stored - listed.keys()
        return self.narrowed(*(name for name in listed if name in stored or (renamed and listed[name].added)))

    def implementations(self, campaign: Campaign) -> list[str]:
        """All that the campaign could need on any host."""
        cells, schemes = plan(campaign, self.catalogue, ASSUMED_CORES), self.catalogue.schemes
        return _with_libraries(cells, lambda scheme: schemes[scheme].algorithms)

    def builds_for(self, cells: Sequence[Cell], runnable: Collection[str]) -> list[str]:
        """Not only their own, since a scheme's primary implementation depends on which of them build."""

        compared = {cell.scheme for cell in cells if cell.workload != NETWORK}

        def of(scheme: str) -> list[str]:
            primary = self.catalogue.signer(scheme, runnable)
            names = self.campaign.implementations(scheme, self.catalogue, primary)
            return names if scheme in compared else names[: names.index(primary) + 1]

        return _with_libraries(cells, of)

    def signer(self, cell: Cell, runnable: Collection[str]) -> str:
        signs = "sign" in self.catalogue.implementations[cell.implementation].can
        return cell.implementation if signs else self.catalogue.signer(cell.scheme, runnable)

    def subject_digest(self, cell: Cell, runnable: Collection[str]) -> str:
        """Of what the binaries are asked to do, beside the cell's own settings, under whatever name."""
        algorithms, signer = self.catalogue.schemes[cell.scheme].algorithms, self.signer(cell, runnable)
        borrowed = [signer, algorithms[signer]] if signer != cell.implementation else []
        return sha256_of(
            [algorithms[cell.implementation], borrowed, self.campaign.seed, self.campaign.measurement]
        )


def _with_libraries(cells: Sequence[Cell], of_scheme: Callable[[str], Iterable[str]]) -> list[str]:
    names = (name for cell in cells for name in (HARNESS, *of_scheme(cell.scheme), cell.library))
    return list(dict.fromkeys(filter(None, names)))
