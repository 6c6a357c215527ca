"""What differs between two runs, other than their times."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from pqsigbench_analysis.loading.hosts import LoadedHost
from pqsigbench_analysis.tables.machines import conditions, sources_of, unlike_native_code

_PROOF_FIELDS = {"library", "backend", "hash_backend", "compiler", "flags"}
_BUILD_FIELDS = {"sha256", "cross_compiled"}


def differences(a: LoadedHost, b: LoadedHost) -> Iterator[tuple[str, str, str]]:
    """What it is, and its values in A and B. Sources and modules that only one of them has are left out."""
    facts_a, facts_b = dict(_flattened(_facts(a, b))), dict(_flattened(_facts(b, a)))
    for name in facts_a | facts_b:
        if (in_a := facts_a.get(name, "none")) != (in_b := facts_b.get(name, "none")):
            yield name, *((in_a[:12], in_b[:12]) if name.endswith("sha256") else (in_a, in_b))
    for in_a, in_b in unlike_native_code(a.manifests, b.manifests):
        yield "native code sha256", in_a[:12], in_b[:12]
    yield from _module_differences(a, b)


def _facts(host: LoadedHost, other: LoadedHost) -> dict[str, Any]:
    run, shared_sources = host.manifest, sources_of(other.manifests)
    builds = {name: build for each in reversed(host.manifests) for name, build in each.builds.items()}
    shared_builds = {name for each in other.manifests for name in each.builds}
    own_features = sorted(set(run.machine.cpu_features) - set(other.manifest.machine.cpu_features))
    return {
        "machine": run.machine.model_dump(exclude={"hardware_id", "cpu_features"})
        | conditions(*host.manifests),
        "CPU features that the other lacks": own_features,
        "pqsigbench": run.pqsigbench_version,
        "harness": run.harness.model_dump(),
        "tool": {name: version for name, version in _tools(host).items() if name in _tools(other)},
        "source": {
            name: dict(each) for name, each in sources_of(host.manifests).items() if name in shared_sources
        },
        "binary": {
            name: each.model_dump(include=_BUILD_FIELDS)
            for name, each in builds.items()
            if name in shared_builds
        },
        "setting": run.settings,
    }


def _tools(host: LoadedHost) -> dict[str, str]:
    """Those behind the harness and the cold starts. Early runs do not record them."""
    run = host.manifest
    harness = run.builds["harness"].toolchain if "harness" in run.builds else {}
    return harness | {name: version for name, version in run.resources.items() if name == "hyperfine"}


def _flattened(facts: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in facts.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name} ")
        elif value not in (None, "", []):
            yield f"{prefix}{name}", " ".join(map(str, value)) if isinstance(value, list) else str(value)


def _module_differences(a: LoadedHost, b: LoadedHost) -> Iterator[tuple[str, str, str]]:
    """One line for all the schemes of a module that changed in the same way."""
    proofs_a, proofs_b = ({each.subject: each.proof for each in host.cells} for host in (a, b))
    schemes: dict[tuple[str, str, str, str], list[str]] = defaultdict(list)
    for subject, proof in proofs_a.items():
        if other := proofs_b.get(subject):
            for field, value in proof.model_dump(include=_PROOF_FIELDS).items():
                if value != getattr(other, field):
                    schemes[proof.implementation, field, value, getattr(other, field)].append(proof.scheme)
    for (implementation, field, in_a, in_b), names in schemes.items():
        yield f"{implementation} {field} ({', '.join(names)})", in_a, in_b
