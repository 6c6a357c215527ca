"""The cells of a campaign. Their counts are fixed here, before anything runs."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from pqsigbench import workloads
from pqsigbench.config.campaign import Campaign
from pqsigbench.config.catalogue import Catalogue
from pqsigbench.errors import UserError
from pqsigbench.raw.networks import NETWORK
from pqsigbench.raw.schema import START_UP_CALLS, Cell
from pqsigbench.workloads.declaration import RepeatedCounts, Surroundings, Task
from pqsigbench.workloads.network import Network
from pqsigbench.workloads.tree_height import QRL_TREE, serves_only_the_sweep

MAX_SAMPLES_PER_RUN = 100_000_000


def select_schemes(campaign: Campaign, catalogue: Catalogue, chosen: Sequence[str] = ()) -> Campaign:
    """The campaign with its schemes spelt out: `chosen`, or else its own and the user's additions."""
    sweeps = campaign.sweeps
    if chosen:
        wanted = {catalogue.scheme_id(name) for name in chosen}
        swept = [name for name in sweeps.schemes if name in wanted]
        unused = [each.key for each in workloads.ALL if each.runs_on == "swept" and not swept]
        unused += [] if any(map(QRL_TREE.fullmatch, wanted)) else ["tree_height"]
        sweeps = sweeps.model_copy(update={"schemes": swept} | dict.fromkeys(unused))
    else:
        wanted = {name for name, each in catalogue.schemes.items() if each.added}
        wanted |= set(campaign.schemes or (n for n in catalogue.schemes if not serves_only_the_sweep(n)))
    networks = _networks(campaign, wanted if chosen else None, catalogue)
    if not campaign.workloads:
        wanted = {name for each in networks for name in each.schemes} | set(sweeps.schemes)
    schemes = [name for name in catalogue.schemes if name in wanted]
    baseline = campaign.baseline if campaign.baseline in wanted else None
    return campaign.model_copy(
        update={"schemes": schemes, "sweeps": sweeps, "networks": networks, "baseline": baseline}
    )


def _networks(campaign: Campaign, chosen: set[str] | None, catalogue: Catalogue) -> list[Network]:
    """In a campaign of networks alone, a chosen or added scheme that none names joins the first."""
    lists = [list(each.schemes) for each in campaign.networks]
    if not campaign.workloads:
        wanted = chosen or {name for name, each in catalogue.schemes.items() if each.added}
        lists[0] += sorted(wanted.difference(*lists))
    kept = ([name for name in names if chosen is None or name in chosen] for names in lists)
    pairs = zip(campaign.networks, kept, strict=True)
    return [each.model_copy(update={"schemes": names}) for each, names in pairs if names]


def plan(
    campaign: Campaign, catalogue: Catalogue, cores: int, runnable: Collection[str] | None = None
) -> list[Cell]:
    """`runnable` are the implementations that the host can run, which decides the primary ones."""
    corpus = {"message_bytes": campaign.message_bytes, "keys": campaign.keys, "messages": campaign.messages}
    around = Surroundings({**corpus}, cores, catalogue)

    def tasks(runs_on: str) -> Iterator[Task]:
        for workload, settings in campaign.wanted():
            if workload.runs_on == runs_on:
                own_bound = None if workload.is_sweep else workload.key
                for task in workload.tasks(settings, around):
                    yield replace(task, bounded_by=task.bounded_by or own_bound)

    def cells_of(scheme: str, runs_on: str) -> Iterator[Cell]:
        primary = catalogue.signer(scheme, runnable)
        names = campaign.implementations(scheme, catalogue, primary)
        if runs_on != "every":
            names = [primary, *(name for name in names if name in campaign.further_implementations)]
        for name in names:
            for task in tasks(runs_on):
                if task.scheme in (None, scheme) and task.needs in (
                    None,
                    *catalogue.implementations[name].can,
                ):
                    yield _cell(campaign, catalogue, scheme, name, task)

    turns = [(scheme, runs_on) for scheme in campaign.schemes or () for runs_on in ("every", "primary")]
    turns += [(scheme, "swept") for scheme in campaign.sweeps.schemes]
    turns += [(str(task.scheme), "own") for task in tasks("own")]
    cells = [cell for turn in dict.fromkeys(turns) for cell in cells_of(*turn)]
    for task in (task for each in campaign.networks for task in each.tasks(campaign.rounds)):
        scheme = str(task.scheme)
        cells.append(_cell(campaign, catalogue, scheme, catalogue.signer(scheme, runnable), task))
    if campaign.baseline:
        baseline = (campaign.baseline, catalogue.signer(campaign.baseline, runnable), "verify", None)
        cells += [
            cell.model_copy(update={"id": f"{cell.id}/control", "control": True})
            for cell in cells
            if (cell.scheme, cell.implementation, cell.parameters.get("operation"), cell.sweep) == baseline
        ]
    unique = list({cell.id: cell for cell in cells}.values())
    if (total := sum(cell.samples + cell.warmup * cell.rounds for cell in unique)) > MAX_SAMPLES_PER_RUN:
        raise UserError(
            f"The campaign asks for {total:,} samples a host, and the limit is {MAX_SAMPLES_PER_RUN:,}. "
            "Lower `samples`, or split its schemes over several campaigns."
        )
    return unique


def _cell(campaign: Campaign, catalogue: Catalogue, scheme: str, implementation: str, task: Task) -> Cell:
    # A network's blocks must be full, however slow its scheme.
    bounds = {} if task.workload == NETWORK else campaign.bounds(scheme, implementation)
    if sender_bounds := [bounds[key] for key in ("keys", "transactions") if key in bounds]:
        bounds["senders"] = min(sender_bounds)
    if "messages" in bounds:
        bounds["batch_size"] = bounds["messages"]
    if "warmup" in bounds and task.one_verification:
        bounds["warmup"] = max(bounds["warmup"], START_UP_CALLS)

    def bounded(key: str | None, value: int) -> int:
        return min(value, bounds.get(key or "", value))

    parameters = {
        key: bounded(key, value) if isinstance(value, int) else value
        for key, value in task.parameters.items()
    }
    samples = bounded(task.bounded_by, task.counts.samples)
    scaled_down = samples < task.counts.samples or parameters != task.parameters
    if isinstance(task.counts, RepeatedCounts) and task.counts.repeats > 1:
        parameters["inputs"] = max(samples // task.counts.repeats, min(samples, 2))
    settings = ",".join(f"{key}={value}" for key, value in parameters.items())
    if task.size and (size := task.size(parameters, catalogue.schemes[scheme])).bytes > size.limit:
        raise UserError(
            f"The campaign's {task.workload} ({settings}) is too large for {scheme}: {size.what} would take "
            f"{size.bytes:,} bytes, and the limit is {size.limit:,}. "
            "Lower it, or bound the scheme under `slow`."
        )
    if task.library and task.library not in catalogue.implementations:
        raise UserError(
            f"The campaign's {task.workload} needs '{task.library}', which this study's catalogue lacks. "
            "Move configs/schemes.yml and configs/sources.yml away: the release's own then serve."
        )
    sweep = f"/sweep={task.sweep}" if task.sweep else ""
    return Cell(
        id=f"{scheme}/{implementation}/{task.workload}/{settings}{sweep}",
        scheme=scheme,
        implementation=implementation,
        workload=task.workload,
        parameters=parameters,
        sweep=task.sweep,
        scaled_down=scaled_down,
        rounds=min(samples, campaign.rounds, task.counts.rounds or campaign.rounds),
        samples=samples,
        warmup=bounded("warmup", task.counts.warmup),
        library=task.library,
        beside=task.beside,
    )
