"""What is said of a scheme comes from today's catalogue, and from a run only where that lacks it."""

from dataclasses import replace

from pqsigbench.config.catalogue import Catalogue
from pqsigbench.raw.relabelling import with_labels
from pqsigbench.raw.selection import Part, SelectedHost


def labelled(host: SelectedHost, catalogue: Catalogue) -> SelectedHost:
    return replace(host, parts=[_labelled(part, catalogue) for part in host.parts])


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
