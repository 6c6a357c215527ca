"""Which of a host's planned cells its stored runs hold, and which are still to measure."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from pqsigbench.config.campaign import Campaign
from pqsigbench.hosts.inventory import Host
from pqsigbench.measuring.currency import Currency, Difference, Match, StoredCell, bridge_of
from pqsigbench.measuring.experiment import ASSUMED_CORES, Experiment
from pqsigbench.measuring.plan import plan
from pqsigbench.measuring.staging import Draft
from pqsigbench.measuring.survey import HARDWARE, Asked
from pqsigbench.raw.networks import NETWORK
from pqsigbench.raw.schema import Answer, Cell, KeptCells
from pqsigbench.raw.selection import is_from_the_future
from pqsigbench.raw.store import Run


class Coverage:
    def __init__(
        self,
        experiment: Experiment,
        host: Host,
        runs: list[Run],
        asked: Asked,
        *,
        repeat: bool = False,
        drafts: Sequence[Draft] = (),
        just_ran: bool = False,
    ) -> None:
        """`runs` are the host's, oldest first. `drafts` are its unfinished ones.

        If it `just_ran`, a void network stands as its answer, so that the report tells of it.
        """
        self._just_ran = just_ran
        self._experiment, self._host, self.survey = experiment, host, asked.survey
        self._considered = [run.folder.name for run in runs]
        best_first = sorted(runs, key=lambda run: not is_from_the_future(run))[::-1]
        hardware = self.survey.conditions.get(HARDWARE) or (
            runs and best_first[0].manifest.machine.hardware_id
        )
        self.runs = [run for run in best_first if run.manifest.machine.hardware_id == hardware]
        self.cores = self.survey.cores or self._stored_cores()
        self._currency = Currency(experiment, self.survey, best_first)
        self.runnable = self._currency.runnable

        # A choice of schemes narrows what is measured, and the report keeps all else that is current.
        widest = self._plan(experiment.widest(runs))
        self._matches = self._currency.matches(widest)
        self.campaign = experiment.narrowed(*(cell.scheme for cell in widest if self._may_be_held(cell)))
        wanted = {cell.id for cell in self._plan(experiment.narrowed())}
        self.planned = [
            cell for cell in self._plan(self.campaign) if cell.id in wanted or self._may_be_held(cell)
        ]

        self.waiting = [draft for draft in drafts if not self._is_superseded(draft)]
        resumable = (each for each in self.waiting if self._can_resume(each, asked.node, wanted, repeat))
        self.draft = next(resumable, None)
        again = dict.fromkeys(wanted if repeat else (), "a repeat was asked for")
        again |= dict.fromkeys(_own_cells(self.draft) if self.draft else (), "resumes an interrupted run")
        self.why: dict[str, Difference] = {
            cell.id: again.get(cell.id) or self._why(self._matches[cell.id], retry=cell.id in wanted)
            for cell in self.planned
        }
        """Why each planned cell is to be measured."""
        self.lacking = [cell for cell in self.planned if self.why[cell.id]]
        self.undecided = [cell for cell in self.planned if self.why[cell.id] is None]
        self.kept = {
            cell.id: stored
            for cell in self.planned
            if not self.why[cell.id] and (stored := self._matches[cell.id].stored)
        }

    @property
    def to_measure(self) -> list[Cell]:
        """In the next run. What an interrupted run does not hold follows it in another."""
        return self.draft.manifest.cells if self.draft else self.with_bridge(self.lacking)

    def builds_for(self, cells: Sequence[Cell]) -> list[str]:
        return self._experiment.builds_for(cells, self.runnable)

    @property
    def across_hosts(self) -> list[Cell]:
        """The networks for which other hosts may have to work."""
        return [cell for cell in (*self.lacking, *self.undecided) if cell.hosts]

    @property
    def unbuilt(self) -> list[str]:
        return [n for n in self.builds_for(self.planned) if n not in self.survey.fingerprints]

    @property
    def builds(self) -> list[str]:
        """What the host's jobs must build or find. Empty if it has nothing to do."""
        used = self.builds_for(self.with_bridge([*self.lacking, *self.undecided]))
        return [name for name in self.builds_for(self.planned) if name in {*used, *self.unbuilt}]

    @property
    def is_answered(self) -> bool:
        """Its stored cells are those of today's files, though some may be tried or measured again."""
        matches = (self._matches[cell.id] for cell in self.planned)
        return all(
            each.difference == "" or (each.difference is None and each.stored and each.stored.failure)
            for each in matches
        )

    @property
    def answer(self) -> Answer:
        return Answer(
            parts=self.parts(),
            planned_cells=[cell.id for cell in self.planned],
            considered=self._considered,
            descriptions=descriptions(self.campaign.description, self._host),
            settings=self.campaign.model_dump(mode="json"),
            baseline=self.campaign.baseline,
            survey=self.survey,
        )

    def parts(self, without: Collection[str] = ()) -> list[KeptCells]:
        by_run: dict[str, list[Cell]] = defaultdict(list)
        for cell in self.planned:
            if cell.id in self.kept and cell.id not in without:
                by_run[self.kept[cell.id].run.folder.name].append(cell)
        # The first run describes the host, and so should hold the baseline's control.
        ordered = sorted(self.runs, key=lambda run: run.manifest.baseline != self.campaign.baseline)
        return [
            KeptCells(
                run=name,
                cells=[cell.id for cell in by_run[name]],
                relabelled={self.kept[c.id].cell.id: c for c in by_run[name] if self.kept[c.id].cell != c},
            )
            for name in (run.folder.name for run in ordered)
            if name in by_run
        ]

    def with_bridge(self, cells: list[Cell]) -> list[Cell]:
        """The baseline runs again beside them, so that ratios to it are paired and have a noise floor."""
        if not (timed := [cell for cell in cells if cell.workload != NETWORK]):
            return cells
        ids = {cell.id for cell in cells}
        tasks = {("operation", "verify"), *(cell.task for cell in timed if not cell.sweep)}
        baseline = self.campaign.baseline
        return [
            cell
            for cell in self.planned
            if cell.id in ids or (cell.scheme == baseline and not cell.sweep and cell.task in tasks)
        ]

    def _plan(self, campaign: Campaign) -> list[Cell]:
        """A network across the inventory is a cell of its first host."""
        cells = plan(campaign, self._experiment.catalogue, self.cores, self.runnable)
        return [cell for cell in cells if cell.hosts[:1] in ([], [self._host.name.lower()])]

    def _stored_cores(self) -> int:
        return len(self.runs[0].manifest.sittings[0].cores) if self.runs else ASSUMED_CORES

    def _may_be_held(self, cell: Cell) -> bool:
        return not self._matches[cell.id].difference

    def _why(self, match: Match, *, retry: bool) -> Difference:
        if not match.stored and not self.runs:
            return "it is another machine" if self._considered else "has no run yet"
        if match.difference != "" or not (retry and match.stored and match.stored.failure):
            return match.difference
        return self._why_try_again(match.stored)

    def _why_try_again(self, stored: StoredCell) -> Difference:
        kind, manifest = stored.failure and stored.failure.kind, stored.run.manifest
        if (
            kind == "time"
            and self._experiment.campaign.timeout_seconds > manifest.settings["timeout_seconds"]
        ):
            return "they ran out of time, and `timeout_seconds` was raised"
        if kind == "network" and not self._just_ran:
            return "their network was void, or did not run"
        if kind in ("memory", "tool") and self.survey.resources != manifest.resources:
            is_known = self.survey.resources is not None
            return "they lacked memory or a tool, and the host's have changed" if is_known else None
        return ""

    def _is_superseded(self, draft: Draft) -> bool:
        """Runs that began no earlier hold all of its cells."""
        matches = [self._matches.get(name) for name in _own_cells(draft)]
        return all(
            each and each.stored and each.stored.run.manifest.started >= draft.manifest.started
            for each in matches
        )

    def _can_resume(self, draft: Draft, node: str | None, wanted: set[str], repeat: bool) -> bool:
        """Rounds from another node or binary are never mixed into one run, and a repeat is a whole run."""
        manifest, own, now = draft.manifest, _own_cells(draft), self.survey.fingerprints
        planned = {cell.id: cell for cell in self.planned}
        return (
            node in (None, draft.node)
            and (own == wanted if repeat else own <= wanted)
            and all(now.get(name, each).sha256 == each.sha256 for name, each in manifest.builds.items())
            and all(
                planned.get(cell.id) == cell and not self._currency.difference(manifest, cell, cell)
                for cell in manifest.cells
            )
        )


def descriptions(campaign: str, host: Host) -> dict[str, str]:
    return {"description": campaign, "host_description": host.description}


def _own_cells(draft: Draft) -> set[str]:
    return {cell.id for cell in draft.manifest.cells} - bridge_of(draft.manifest)
