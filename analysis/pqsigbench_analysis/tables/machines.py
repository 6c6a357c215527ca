"""Tables about hosts: what they are, how quiet they were, and what the reader should beware of."""

from collections.abc import Iterator

from pqsigbench.raw.schema import HostCheck, HostWarning, Manifest, SourceRecord
from pqsigbench.raw.selection import SelectedHost
from pqsigbench_analysis.loading.hosts import LoadedHost
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.comparisons import Noise
from pqsigbench_analysis.tables.shared_columns import named

_VECTOR_FEATURES = ("avx2", "avx512f", "sha_ni", "asimd", "neon", "sve", "sve2", "sha2", "sha3")
_COARSE_ABOVE = 0.10


def machine(host: LoadedHost, noise: Noise) -> Row:
    """Without the columns that depend on other hosts."""
    manifest, (run, *extended) = host.manifest, (part.run.folder.name for part in host.parts)
    steal = [check.steal_fraction for check in _checks(*host.manifests) if check.steal_fraction is not None]
    return {
        **manifest.machine.model_dump(),
        **manifest.harness.model_dump(),
        "host": host.name,
        "description": manifest.host_description,
        **manifest.model_dump(include={"campaign", "baseline", "measurement", "rounds"}),
        "campaign_description": manifest.description,
        "run": run,
        "extends": " ".join(extended),
        "started": manifest.started.isoformat(timespec="seconds"),
        "ended": manifest.ended.isoformat(timespec="seconds"),
        "sittings": len(manifest.sittings),
        "vector_features": " ".join(
            each for each in _VECTOR_FEATURES if each in manifest.machine.cpu_features
        ),
        "cores_used": max((len(sitting.cores) for sitting in manifest.sittings), default=None),
        **conditions(*host.manifests),
        "steal_fraction": max(steal, default=None),
        "cpu_quota": min(filter(None, (check.cpu_quota for check in _checks(*host.manifests))), default=None),
        **named(noise.control, "control_ratio", "control_ci_low", "control_ci_high"),
        "noise_floor": noise.floor,
        "detectable_difference": noise.detectable_difference,
    }


def conditions(*manifests: Manifest) -> Row:
    checks = _checks(*manifests)
    found = {name: [getattr(check, name) for check in checks] for name in ("governor", "turbo", "smt")}
    found["tuned"] = [name for each in manifests for sitting in each.sittings for name in sitting.tuned]
    return {name: _states(values) for name, values in found.items()}


def host_warnings(host: LoadedHost) -> Iterator[tuple[HostWarning, str]]:
    """Each kind once, with the newest run that raised it."""
    yield from {
        warning.code: (warning, part.run.folder.name)
        for part in reversed(host.parts)
        for check in _checks(part.run.manifest)
        for warning in check.warnings
    }.values()


def noise_warnings(manifest: Manifest, noise: Noise) -> Iterator[HostWarning]:
    if not manifest.measurement or manifest.machine.emulated:
        return
    if noise.detectable_difference > _COARSE_ABOVE:
        yield HostWarning(
            code="coarse",
            message=f"Differences in verification below {noise.detectable_difference:.0%} may go undetected.",
            fix="Quieten the host, or give the campaign more rounds.",
        )
    if noise.control.low > 1 or noise.control.high < 1:
        yield HostWarning(
            code="control",
            message=f"The baseline differs from its own copy by {abs(noise.control.value - 1):.2%}.",
            fix="One run in twenty does so by chance. If a repeat does too, look for other work on the host.",
        )


def unlike_featured(host: SelectedHost, featured: SelectedHost) -> Iterator[HostWarning]:
    """Runs copied in from elsewhere, or left from before a change, need not have measured the same thing."""
    runs, others = ([part.run.manifest for part in each.parts] for each in (host, featured))
    if host.fingerprints and featured.fingerprints:
        # Other tools make another binary of one code, and a comment makes other code of one binary.
        shared = sorted(host.fingerprints.keys() & featured.fingerprints.keys())
        pairs = ((name, host.fingerprints[name], featured.fingerprints[name]) for name in shared)
        differences = [
            f"the code of {n}" for n, a, b in pairs if a.inputs != b.inputs and a.sha256 != b.sha256
        ]
    else:
        ours, theirs = sources_of(runs), sources_of(others)
        differences = [name for name in sorted(ours.keys() & theirs.keys()) if ours[name] != theirs[name]]
        differences += ["native code"] * bool(unlike_native_code(runs, others))
    differences += ["campaign settings"] * (runs[0].settings != others[0].settings)
    if differences:
        yield HostWarning(
            code="unlike",
            message=f"Its run differs from that of {featured.name} in: {', '.join(differences)}.",
            fix="A run measures only the hosts that it reaches. `pqsigbench compare` lists what differs.",
        )


def sources_of(runs: list[Manifest]) -> dict[str, SourceRecord]:
    return {name: source for run in reversed(runs) for name, source in run.sources.items()}


def unlike_native_code(runs: list[Manifest], others: list[Manifest]) -> list[tuple[str, str]]:
    """A run's digest covers the implementations that it holds, so only runs of the same ones compare."""
    ours, theirs = (
        {
            frozenset(cell.implementation for cell in run.cells): run.native_code_sha256
            for run in reversed(side)
        }
        for side in (runs, others)
    )
    return [(digest, theirs[held]) for held, digest in ours.items() if theirs.get(held, digest) != digest]


def _checks(*manifests: Manifest) -> list[HostCheck]:
    sittings = [sitting for manifest in manifests for sitting in manifest.sittings]
    return [check for sitting in sittings for check in (sitting.before, sitting.after) if check]


def _states(values: list[str | bool | None]) -> str:
    """A setting that changed during the run shows every state that it had."""
    words = [
        value if isinstance(value, str) else "on" if value else "off" for value in values if value is not None
    ]
    return ", ".join(dict.fromkeys(words))
