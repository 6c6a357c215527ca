"""What a run is about to do, and how long that should take."""

from collections import Counter
from collections.abc import Iterator

from pqsigbench.hosts.inventory import Host
from pqsigbench.measuring.coverage import Coverage
from pqsigbench.measuring.duration import expected_duration
from pqsigbench.measuring.experiment import ASSUMED_CORES, Experiment
from pqsigbench.measuring.plan import plan, select_schemes
from pqsigbench.measuring.survey import Asked


def describe_study(experiment: Experiment) -> str:
    campaign = experiment.narrowed()
    cells = plan(campaign, experiment.catalogue, ASSUMED_CORES)
    workloads = ", ".join(f"{count} {name}" for name, count in Counter(c.workload for c in cells).items())
    lines = [
        f"Campaign {experiment.name}: {len(cells)} cells a host in {campaign.rounds} rounds.",
        f"  Cells, on {ASSUMED_CORES} cores: {workloads}",
        f"  Schemes: {', '.join(campaign.schemes or ())}",
    ]
    return "\n".join(lines)


def describe_host(experiment: Experiment, host: Host, coverage: Coverage, asked: Asked) -> str:
    """One line: what is measured and why, what is built, and what is left as it is."""
    if not coverage.planned:
        is_peer = any(host.name.lower() in (each.hosts or ()) for each in coverage.campaign.networks)
        return f"  {host.name}: {'a node of a network' if is_peer else 'has nothing to measure'}"
    parts = [*_measuring(experiment, coverage), *_building(coverage, asked)] or ["has a current run"]
    if asked.why_not:
        parts.append(f"not checked, as {asked.why_not.rstrip('.')}")
    if waiting := [each for each in coverage.waiting if each is not coverage.draft]:
        schemes = ", ".join(dict.fromkeys(name for each in waiting for name in each.manifest.schemes))
        parts.append(
            f"the finished rounds of {schemes} wait for the plan and the machine that they began with"
        )
    shown = {cell.scheme for cell in coverage.planned} | {each.cell.scheme for each in coverage.kept.values()}
    earlier = {cell.scheme for run in coverage.runs[:1] for cell in run.manifest.cells}
    if experiment.chosen and earlier - shown:
        parts.append("its other schemes ran with other code or settings, and leave the report")
    return f"  {host.name}: {'; '.join(parts)}"


def describe_unchecked(host: Host, asked: Asked) -> str:
    check = " `--forcerun build` asks it, and measures only what differs." * (host.slurm is not None)
    return f"{host.name}: its results are kept, and were not checked, as {asked.why_not.rstrip('.')}.{check}"


def _measuring(experiment: Experiment, coverage: Coverage) -> Iterator[str]:
    if new := len(coverage.lacking):
        reasons = Counter(coverage.why[cell.id] for cell in coverage.lacking)
        counted = [f"{reason} for {count}" for reason, count in reasons.items()]
        why = ", ".join(counted) if len(reasons) > 1 else next(iter(reasons))
        bridge = len(coverage.with_bridge(coverage.lacking)) - new
        share = f"{new} of its {len(coverage.planned)} cells"
        share += f", and {bridge} of the baseline again" * bool(bridge)
        yield f"to measure ({share}: {why})" if new < len(coverage.planned) else f"to measure ({why})"
        yield _expected(experiment, coverage)
    if undecided := len(coverage.undecided):
        doubt = "their binaries" if coverage.survey.conditions else "the machine or their binaries"
        yield f"to measure {undecided} stored cells only if {doubt}, or what stopped one, prove changed"


def _building(coverage: Coverage, asked: Asked) -> Iterator[str]:
    if names := ", ".join(coverage.unbuilt):
        if asked.node:
            yield f"to build {names}, which it lacks for today's code and tools"
        else:
            yield f"to build {names}, unless it has them for today's code and tools"


def _expected(experiment: Experiment, coverage: Coverage) -> str:
    cells = coverage.with_bridge(coverage.lacking)
    for last in (run.manifest for run in coverage.runs):
        if len(last.sittings) == 1 and last.cells == cells:
            minutes = (last.ended - last.started).total_seconds() / 60
            return f"expect {_rounded(minutes)} after building, as last time"
    usual = None
    if minutes_of_all := experiment.campaign.expected_minutes:
        whole = plan(
            select_schemes(experiment.campaign, experiment.catalogue), experiment.catalogue, coverage.cores
        )
        usual = 60 * minutes_of_all / len(whole)
    if not (duration := expected_duration(cells, [run.manifest for run in coverage.runs], usual)):
        return "no expected time: the campaign gives no `expected_minutes`"
    basis = "by these cells' share of the campaign's `expected_minutes`"
    if any(run.manifest.cell_seconds for run in coverage.runs):
        basis = f"by its earlier runs, which timed {duration.timed_before} of these {len(cells)} cells"
    return f"expect {_rounded(duration.seconds / 60)} after building, {basis}"


def _rounded(minutes: float) -> str:
    return "under a minute" if minutes < 1 else f"about {minutes:.0f} min"
