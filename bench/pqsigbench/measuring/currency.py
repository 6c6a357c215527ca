"""Whether a stored cell is current: the same binaries would do the same work on the same machine."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pqsigbench.building.blueprint import HARNESS
from pqsigbench.measuring.experiment import Experiment
from pqsigbench.measuring.survey import HARDWARE
from pqsigbench.raw.schema import Cell, Failure, Fingerprint, Manifest, Survey
from pqsigbench.raw.store import Run

Difference = str | None
"""Empty where there is none, and None where only the host, or a build there, can tell."""

_LABELS = {"id", "scheme", "implementation", "scaled_down"}


@dataclass(frozen=True)
class StoredCell:
    run: Run
    cell: Cell
    failure: Failure | None


@dataclass(frozen=True)
class Match:
    """The stored cell that comes nearest to a planned one."""

    stored: StoredCell | None
    difference: Difference


class Currency:
    def __init__(self, experiment: Experiment, survey: Survey, runs: Sequence[Run]) -> None:
        """`runs` are the host's, best first."""
        self._experiment, self._survey = experiment, survey
        last_tried = {name: each for run in runs[::-1] for name, each in run.manifest.fingerprints.items()}
        known = last_tried | survey.fingerprints
        self.runnable = {
            name
            for name in experiment.catalogue.implementations
            if name not in known or not known[name].obstacle
        }
        """Of a build that is still to be made, the last try stands for the next."""
        self._differences: dict[tuple[int, str, str], Difference] = {}
        self._subjects = {run.folder: {cell.subject for cell in run.manifest.cells} for run in runs}
        self._by_work: dict[str, list[StoredCell]] = defaultdict(list)
        for each in _best_first(runs):
            self._by_work[_work(each.cell)].append(each)

    def matches(self, cells: Iterable[Cell]) -> dict[str, Match]:
        """By id. No stored cell answers for two."""
        found: dict[str, Match] = {}
        taken: set[int] = set()
        for cell in cells:
            alike = [each for each in self._by_work[_work(cell)] if id(each) not in taken]
            own = [self._match(each, cell) for each in alike if each.cell.subject == cell.subject]
            renamed = [self._match(each, cell) for each in alike if self._may_be_renamed(each, cell)]
            likely = (each for wanted in ("", None) for each in own + renamed if each.difference == wanted)
            found[cell.id] = next(likely, own[0] if own else Match(None, "a new scheme or setting"))
            if found[cell.id].difference == "":
                taken.add(id(found[cell.id].stored))
        return found

    def difference(self, manifest: Manifest, stored: Cell, planned: Cell) -> Difference:
        key = id(manifest), stored.code, planned.code
        if key not in self._differences:
            self._differences[key] = _first(self._code_differences(manifest, stored, planned))
        hyperfine = self._survey.resources and self._survey.resources.get("hyperfine")
        if planned.workload == "cold" and hyperfine and hyperfine != manifest.resources.get("hyperfine"):
            return self._differences[key] or "hyperfine changed"
        return _first([self._differences[key], *self._node_differences(manifest, planned)])

    def _node_differences(self, manifest: Manifest, planned: Cell) -> Iterator[Difference]:
        for position, name in enumerate(planned.hosts):
            then, now = (each.nodes.get(name, Survey()) for each in (manifest, self._survey))
            if any(then.conditions.get(key) != value for key, value in now.conditions.items()):
                yield f"the machine or address of {name} changed"
            for binary in filter(None, (planned.implementation, planned.library) if position else ()):
                yield _of_binaries(
                    f"on {name}, {binary}", then.fingerprints.get(binary), now.fingerprints.get(binary)
                )

    def _match(self, stored: StoredCell, planned: Cell) -> Match:
        return Match(stored, self.difference(stored.run.manifest, stored.cell, planned))

    def _may_be_renamed(self, stored: StoredCell, planned: Cell) -> bool:
        """Its own name is gone from the catalogue, and the new one means nothing else in its run."""
        scheme = self._experiment.catalogue.schemes.get(stored.cell.scheme)
        is_gone = scheme is None or stored.cell.implementation not in scheme.algorithms
        return is_gone and planned.subject not in self._subjects[stored.run.folder]

    def _code_differences(self, manifest: Manifest, stored: Cell, planned: Cell) -> Iterator[Difference]:
        conditions = self._survey.conditions
        if conditions.get(HARDWARE, manifest.machine.hardware_id) != manifest.machine.hardware_id:
            yield "it is another machine"
        if not manifest.fingerprints:
            yield "an earlier release measured them"
        for name, value in conditions.items():
            if manifest.conditions.get(name) != value:
                yield f"its {name.replace('_', ' ').replace('cpu', 'CPU').replace('smt', 'SMT')} changed"
        signer = self._experiment.signer(planned, self.runnable)
        for name in filter(None, (HARNESS, planned.implementation, signer, planned.library)):
            stored_as = stored.implementation if name == planned.implementation else name
            yield _of_binaries(
                name, manifest.fingerprints.get(stored_as), self._survey.fingerprints.get(name)
            )
        if manifest.subject_digests.get(stored.code) != self._experiment.subject_digest(
            planned, self.runnable
        ):
            yield "the seed, `measurement` or the algorithm changed"


def bridge_of(manifest: Manifest) -> set[str]:
    return {name for part in manifest.extends for name in part.cells}


def _best_first(runs: Sequence[Run]) -> list[StoredCell]:
    """A bridge counts only for want of the cell that it doubled."""
    own: list[StoredCell] = []
    bridges: list[StoredCell] = []
    for run in runs:
        failures, doubled = {each.cell: each for each in run.manifest.failures}, bridge_of(run.manifest)
        for cell in run.manifest.cells:
            (bridges if cell.id in doubled else own).append(StoredCell(run, cell, failures.get(cell.id)))
    return own + bridges


def _work(cell: Cell) -> str:
    return cell.model_dump_json(exclude=_LABELS)


def _first(differences: Iterable[Difference]) -> Difference:
    found = list(differences)
    return next(filter(None, found), None if None in found else "")


def _of_binaries(name: str, then: Fingerprint | None, now: Fingerprint | None) -> Difference:
    if now is None:
        return None
    if then is None or then.obstacle != now.obstacle:
        return f"{name} cannot be built" if now.obstacle else f"{name} can now be built"
    # One library holds many schemes, and a further one must not cost the cells of the rest.
    only_the_list_changed = then.without_algorithms == now.without_algorithms and then.inputs != now.inputs
    if then.sha256 != now.sha256 and not only_the_list_changed:
        cause = "its tools or the files that they read" if then.inputs == now.inputs else "its code or flags"
        return f"{name} is another binary, as {cause} changed"
    return "" if then.libraries == now.libraries else "the system's libraries changed"
