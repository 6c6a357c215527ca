"""A stored run under the names that its study uses today. The files stay as they were sealed."""

from collections.abc import Mapping
from dataclasses import replace

from pqsigbench.raw.schema import Cell
from pqsigbench.raw.store import Run


def with_labels(run: Run, **fields: object) -> Run:
    return replace(run, manifest=run.manifest.model_copy(update=fields))


def relabelled(run: Run, cells: Mapping[str, Cell]) -> Run:
    """`cells` replace those of these ids, and take over their proofs, builds and failures."""
    manifest = run.manifest
    schemes, builds, sources = dict(manifest.schemes), dict(manifest.builds), dict(manifest.sources)
    proofs = {(proof.scheme, proof.implementation): proof for proof in manifest.proofs}
    for old, new in ((cell, cells[cell.id]) for cell in manifest.cells if cell.id in cells):
        schemes[new.scheme] = manifest.schemes[old.scheme]
        if proof := proofs.get((old.scheme, old.implementation)):
            names = new.model_dump(include={"scheme", "implementation"})
            proofs[new.scheme, new.implementation] = proof.model_copy(update=names)
        if build := manifest.builds.get(old.implementation):
            # A submission's source bears its implementation's name.
            if build.source == old.implementation:
                sources[new.implementation] = manifest.sources[old.implementation]
                build = build.model_copy(update={"source": new.implementation})
            builds[new.implementation] = build
    ids = {old: new.id for old, new in cells.items()}
    return with_labels(
        replace(run, renamed=ids),
        cells=[cells.get(cell.id, cell) for cell in manifest.cells],
        failures=[
            each.model_copy(update={"cell": ids.get(each.cell, each.cell)}) for each in manifest.failures
        ],
        proofs=list(proofs.values()),
        schemes=schemes,
        builds=builds,
        sources=sources,
    )
