"""What is said of a scheme comes from today's catalogue, and from a run only where that lacks it."""

from dataclasses import replace
from typing import Any

from pqsigbench.config.catalogue import Catalogue
from pqsigbench.config.catalogue_entries import Description
from pqsigbench.raw.relabelling import with_labels
from pqsigbench.raw.selection import Part, SelectedHost


def labelled(host: SelectedHost, catalogue: Catalogue) -> SelectedHost:
    return replace(host, parts=[_labelled(part, catalogue) for part in host.parts])


def relabel(table: dict[str, list[Any]], catalogue: Catalogue) -> dict[str, list[Any]]:
    """The same for a table that was made beforehand, by its columns."""
    cells = {name: list(column) for name, column in table.items()}
    for at, (scheme, build) in enumerate(
        zip(table.get("scheme", ()), table.get("implementation", ()), strict=True)
    ):
        labels: dict[str, object] = {}
        if entry := catalogue.schemes.get(scheme):
            labels = entry.model_dump(include={*Description.model_fields})
            labels |= {"scheme_name": entry.name, "malleable": entry.malleable}
        if listed := catalogue.implementations.get(build):
            labels["unofficial_note"] = listed.unofficial_note
        for name in labels.keys() & cells.keys():
            cells[name][at] = labels[name]
    return cells


def _labelled(part: Part, catalogue: Catalogue) -> Part:
    manifest = part.run.manifest
    schemes = {
        name: catalogue.schemes[name].record() if name in catalogue.schemes else stored
        for name, stored in manifest.schemes.items()
    }
    builds = {
        name: build.model_copy(
            update={"added": name in catalogue.added, "unofficial_note": listed.unofficial_note}
        )
        for name, build in manifest.builds.items()
        if (listed := catalogue.implementations.get(name))
    }
    return replace(part, run=with_labels(part.run, schemes=schemes, builds=manifest.builds | builds))
