"""The manifest of a new run: at its start, and as it is sealed."""

from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.metadata import version

from pqsigbench.agent.hashing import sha256_of
from pqsigbench.agent.messages import HostFacts, Json
from pqsigbench.building.builder import Built
from pqsigbench.building.trees import all_code_digest
from pqsigbench.hosts.inventory import Host
from pqsigbench.measuring.coverage import Coverage
from pqsigbench.measuring.experiment import Experiment
from pqsigbench.raw.schema import FORMAT_VERSION, Manifest


def first_draft(
    experiment: Experiment,
    host: Host,
    coverage: Coverage,
    described: HostFacts,
    harness: Json,
    built: Mapping[str, Built],
) -> Manifest:
    campaign, cells, answer, survey = coverage.campaign, coverage.to_measure, coverage.answer, coverage.survey
    subjects = {cell.code: experiment.subject_digest(cell, coverage.runnable) for cell in cells}
    binaries = {name: each.record.sha256 for name, each in built.items()}
    now = datetime.now(UTC)
    return Manifest(
        format=FORMAT_VERSION,
        pqsigbench_version=version("pqsigbench"),
        campaign=experiment.name,
        description=campaign.description,
        measurement=campaign.measurement,
        host=host.name,
        host_description=host.description,
        digest=sha256_of([subjects, binaries, campaign.rounds, [cell.model_dump() for cell in cells]]),
        started=now,
        ended=now,
        seed=campaign.seed,
        rounds=campaign.rounds,
        baseline=campaign.baseline,
        settings=campaign.model_dump(mode="json"),
        machine=described["machine"],
        sittings=[],
        native_code_sha256=all_code_digest(),
        sources={each.record.source: each.source for each in built.values() if each.source},
        schemes={cell.scheme: experiment.catalogue.schemes[cell.scheme].record() for cell in cells},
        harness=harness,
        builds={name: each.record for name, each in built.items()},
        proofs=[],
        cells=cells,
        failures=[],
        files={},
        extends=answer.parts,
        planned_cells=answer.planned_cells,
        subject_digests=subjects,
        resources=survey.resources or {},
        conditions=survey.conditions,
        fingerprints=survey.fingerprints,
        nodes=survey.nodes,
    )


def withdrawing_earlier_cells(manifest: Manifest, coverage: Coverage) -> Manifest:
    """An implementation that answered wrongly also loses the cells that earlier runs hold of it."""
    subject_of = {cell.id: cell.subject for cell in manifest.cells}
    faults = {subject_of[each.cell]: each for each in manifest.failures if each.kind == "fault"}
    lost = {cell.id: cell for cell in coverage.planned if cell.id in coverage.kept and cell.subject in faults}
    more = [cell for name, cell in lost.items() if name not in subject_of]
    digest_of = {cell.subject: manifest.subject_digests[cell.code] for cell in manifest.cells}
    return manifest.model_copy(
        update={
            "cells": [*manifest.cells, *more],
            "failures": [
                *manifest.failures,
                *(faults[c.subject].model_copy(update={"cell": c.id}) for c in more),
            ],
            "subject_digests": manifest.subject_digests | {c.code: digest_of[c.subject] for c in more},
            "extends": coverage.parts(without=lost),
            "planned_cells": [cell.id for cell in coverage.planned],
        }
    )
