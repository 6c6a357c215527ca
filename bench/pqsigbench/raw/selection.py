"""Which stored runs a report shows, and which cells of each."""

import contextlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pydantic import ValidationError

from pqsigbench.errors import UserError, suggestion
from pqsigbench.paths import ANSWER, Results
from pqsigbench.raw.relabelling import relabelled, with_labels
from pqsigbench.raw.schema import Answer, Fingerprint, HostWarning, KeptCells, Standing, Survey
from pqsigbench.raw.store import Run, UnreadableRunError, find_runs

_CLOCK_TOLERANCE = timedelta(minutes=10)
# A report loads each of them whole.
_MOST_EARLIER_RUNS = 3
_UNANSWERED = HostWarning(
    code="unanswered",
    message=f"Its {ANSWER} is damaged or names a run that is gone, so its newest run is shown.",
    fix="The next run that reaches the host writes it again.",
)


@dataclass(frozen=True)
class Part:
    run: Run
    cells: frozenset[str]
    """The ids of those that the report takes from this run. No id is in two parts of one host."""


@dataclass(frozen=True)
class SelectedHost:
    name: str
    parts: list[Part]
    """The first describes the host. The others are the runs that it extends, newest first."""
    order: list[str]
    """The ids of all their cells, as they were planned."""
    older_runs: int
    """How many other runs the host has."""
    warnings: list[HostWarning]
    earlier: Sequence[Run] = ()
    """The newest few of those that began before the shown ones, under the same conditions."""
    standing: Standing = "unlisted"
    fingerprints: Mapping[str, Fingerprint] = field(default_factory=dict)
    """Of the code that the host last confirmed these cells for."""


@dataclass(frozen=True)
class Selection:
    hosts: list[SelectedHost]
    unreadable: list[UnreadableRunError]


def select_runs(
    results: Results, chosen: Collection[str] = (), unreadable: Collection[UnreadableRunError] = ()
) -> Selection:
    """`chosen` names runs to show in place of their hosts' current ones. The `unreadable` are passed over.

    Runs under one name from different hardware are different hosts. All but the planned one are NAME@ID.
    """
    stored = find_runs(results.raw)
    damaged = {error.folder for error in unreadable}
    runs = [run for run in reversed(stored.runs) if run.folder not in damaged]
    picked = [run for name in chosen for run in _named(name, stored.runs)]
    by_machine: dict[tuple[str, str], list[Run]] = defaultdict(list)
    for run in runs:
        by_machine[host_of(run, results), run.manifest.machine.hardware_id].append(run)
    machines_named = Counter(name for name, _ in by_machine)
    length = _length_that_tells_apart({hardware for _, hardware in by_machine})
    hosts, answers = [], read_answers(results)
    for (name, hardware), own in sorted(by_machine.items()):
        noted = _noted_for(own, answers.get(name))
        shown = name if noted or machines_named[name] == 1 else f"{name}@{hardware[:length]}"
        if len(leads := [run for run in own if run in picked]) > 1:
            raise UserError(f"run: a report shows one run of a host, and {len(leads)} of {shown} are named.")
        hosts.append(_host(shown, _answer(own, noted, next(iter(leads), None)), own, results))
        if not leads and results.answer(name).exists() and not _noted_for(runs, answers.get(name)):
            hosts[-1].warnings.append(_UNANSWERED)
    return Selection(hosts, [*stored.unreadable, *unreadable])


def host_of(run: Run, results: Results) -> str:
    """The folder's name wins, so that a colleague's `localhost` can be filed under a better one."""
    if run.folder.parent != results.raw:
        return run.folder.parent.name
    return run.folder.name if any(run.folder.glob("*/manifest.json")) else run.manifest.host


def read_answers(results: Results) -> dict[str, Answer]:
    """By host. Release 0.1.0 stored them among the derived files."""
    files = {file.stem: file for file in results.work.glob("answers/*.json")}
    files |= {file.parent.name: file for file in results.raw.glob(f"*/{ANSWER}")}
    answers = {}
    for host, file in files.items():
        with contextlib.suppress(OSError, ValidationError):
            answers[host] = Answer.model_validate_json(file.read_bytes())
    return answers


def is_from_the_future(run: Run) -> bool:
    return run.manifest.ended.timestamp() > (datetime.now(UTC) + _CLOCK_TOLERANCE).timestamp()


def _named(typed: str, runs: list[Run]) -> list[Run]:
    """By its folder's name, or any path that ends in it. `HOST/RUN` tells equal names apart."""
    wanted = Path(typed).parts[-2:]
    if found := [run for run in runs if run.folder.parts[-len(wanted) :] == wanted]:
        return found
    known = ("/".join(run.folder.parts[-2:]) for run in runs)
    raise UserError(f"run: there is no readable run '{typed}'. {suggestion(typed, known)}")


def _noted_for(runs: list[Run], noted: Answer | None) -> Answer | None:
    """The plan's note, unless it is of other hardware or its first run is gone."""
    return noted if noted and noted.parts and _find(noted.parts[0].run, runs) else None


def _answer(runs: list[Run], noted: Answer | None, chosen: Run | None) -> Answer:
    """The plan's note, unless a run is chosen or a newer one has arrived since."""
    if not noted:
        return answer_of(chosen or runs[0], runs)
    lead = _find(noted.parts[0].run, runs) or runs[0]
    arrived = (run for run in runs if run.folder.name not in noted.considered)
    other = chosen or next((run for run in arrived if run.manifest.ended > lead.manifest.ended), None)
    if not other:
        return noted
    standing = "unlisted" if noted.standing == "unlisted" else "current"
    return answer_of(other, runs).model_copy(
        update={"descriptions": noted.descriptions, "standing": standing}
    )


def answer_of(lead: Run, runs: list[Run]) -> Answer:
    """The run with those that it extends. Its bridge stands in for the cells of one that is gone."""
    manifest = lead.manifest
    kept = {cell for part in manifest.extends if _find(part.run, runs) for cell in part.cells}
    own = KeptCells(run=lead.folder.name, cells=[cell.id for cell in manifest.cells if cell.id not in kept])
    return Answer(
        parts=[own, *manifest.extends],
        planned_cells=manifest.planned_cells or own.cells,
        considered=[run.folder.name for run in runs],
        standing="unlisted",
        survey=Survey(fingerprints=manifest.fingerprints),
    )


def _find(name: str, runs: Iterable[Run]) -> Run | None:
    """Also in a folder that was renamed."""
    matches = (run for run in runs if name in (run.folder.name, run.manifest.name))
    return min(matches, key=lambda run: run.folder.name != name, default=None)


def _host(name: str, answer: Answer, runs: list[Run], results: Results) -> SelectedHost:
    found = {part.run: _find(part.run, runs) for part in answer.parts}
    labels: dict[str, object] = {**answer.descriptions}
    if answer.settings:
        labels |= {"settings": answer.settings, "baseline": answer.baseline}
    parts = [
        Part(with_labels(relabelled(run, part.relabelled), **labels), frozenset(part.cells))
        for part in answer.parts
        if (run := found[part.run])
    ]
    order = [cell for cell in answer.planned_cells if any(cell in part.cells for part in parts)]
    gone = [name for name, run in found.items() if run is None]
    alike = (run for run in runs if run.manifest.conditions == parts[0].run.manifest.conditions)
    earlier = (run for run in alike if all(run.manifest.started < p.run.manifest.started for p in parts))
    return SelectedHost(
        name,
        parts,
        order,
        older_runs=len(runs) - len(parts),
        warnings=list(_warnings(answer, runs, gone, results)),
        earlier=list(earlier)[:_MOST_EARLIER_RUNS],
        standing=answer.standing,
        fingerprints=answer.survey.fingerprints,
    )


def _warnings(answer: Answer, runs: list[Run], gone: list[str], results: Results) -> Iterator[HostWarning]:
    if answer.standing == "outdated":
        yield HostWarning(
            code="outdated",
            message="The study's code, settings or inventory changed after these results were confirmed.",
            fix="The next run that reaches the host measures what differs.",
        )
    if gone:
        yield HostWarning(
            code="incomplete",
            message=f"Its results extend the run {', '.join(gone)}, whose cells cannot be shown.",
            fix="Copy that run into the host's folder too, or measure the host again.",
        )
    if ahead := [run.folder.name for run in runs if is_from_the_future(run)]:
        yield HostWarning(
            code="future",
            message=f"The run {', '.join(ahead)} is dated in the future, so it passes for the newest.",
            fix="Check the controller's clock. `--config run=NAME` chooses the run to report on.",
        )
    if loose := [run.folder.name for run in runs if run.folder.parent == results.raw]:
        yield HostWarning(
            code="misplaced",
            message=f"The folder {', '.join(loose)} holds a run's files where a host's runs belong.",
            fix="Move them into a folder of their own: results/raw/CAMPAIGN/HOST/RUN.",
        )


def _length_that_tells_apart(ids: set[str]) -> int:
    length = 4
    while len({each[:length] for each in ids}) < len(ids):
        length += 1
    return length
