"""One host's measured tables outside a report, for `pqsigbench headroom`."""

import contextlib
import hashlib
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pqsigbench
import pqsigbench_analysis
from pqsigbench.atomic import write_atomically
from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.digests import code_digest
from pqsigbench.errors import UserError, suggestion
from pqsigbench.paths import WORKFLOW, Results, cache_dir, configs_dir
from pqsigbench.raw.networks import NETWORK
from pqsigbench.raw.selection import SelectedHost, select_runs
from pqsigbench.raw.store import find_runs
from pqsigbench_analysis.loading.labels import labelled
from pqsigbench_analysis.tabulation.measured import choose_host, tabulate, write_hosts

_PREFERRED = ("quick", "full")


def campaign_with_runs(name: str | None) -> Results:
    """In the current folder, or else among the runs that come with a clone."""
    stored: dict[str, Results] = {}
    for root in (Path("results"), WORKFLOW / "results"):
        found = sorted({each.parent.name for each in root.glob("raw/*/*") if each.name[0] != "."})
        for each in [name] if name else (*_PREFERRED, *found):
            if each in found and (each in (name, *_PREFERRED) or _times_schemes(Results(root, each))):
                return Results(root, each)
        stored |= {each: Results(root, each) for each in found}
    if name and stored:
        raise UserError(f"--campaign: '{name}' has no stored run. {suggestion(name, stored)}")
    raise UserError("There is no stored measurement in results/raw. Make one with: pqsigbench run")


def _times_schemes(results: Results) -> bool:
    """One that does not, as `smoke` and `network`, is used only when it is named."""
    stored = find_runs(results.raw)
    timed = any(cell.workload != NETWORK for run in stored.runs for cell in run.manifest.cells)
    return results.campaign != "smoke" and (timed or not stored.runs)


def write_one_host(results: Results, name: str | None, folder: Path) -> list[str]:
    """Writes them as a report in `folder` would have them. Returns the names of the other hosts."""
    selection = select_runs(results)
    for error in selection.unreadable:
        print(f"Warning: {error}", file=sys.stderr)
    if not selection.hosts:
        raise UserError(f"{results.raw} holds no readable run. Restore one, or measure with: pqsigbench run")
    selected = labelled(choose_host(selection.hosts, name, "--host"), load_catalogue(configs_dir()))
    for warning in selected.warnings:
        print(f"Warning: {selected.name}: {warning.message} {warning.fix}", file=sys.stderr)
    # A designer asks again after each edit of the chain, and reading the samples takes most of the time.
    kept, tables = cache_dir() / "headroom" / f"{_digest(selected)}.zip", folder / "tables"
    if kept.exists():
        shutil.unpack_archive(kept, tables)
    else:
        # Earlier runs feed nothing in a chain's answer, and each would add as much again to the wait.
        write_hosts(folder, [tabulate(replace(selected, earlier=()))], [])
        with contextlib.suppress(OSError):
            write_atomically(kept, Path(shutil.make_archive(str(tables), "zip", tables)).read_bytes())
    return [each.name for each in selection.hosts if each.name != selected.name]


def _digest(host: SelectedHost) -> str:
    """Of all that decides the tables. A manifest holds the hashes of its samples."""
    code = code_digest([Path(package.__path__[0]) for package in (pqsigbench, pqsigbench_analysis)])
    runs = [
        (each.run.folder.name, each.run.manifest.model_dump_json(), sorted(each.cells)) for each in host.parts
    ]
    return hashlib.sha256(code + repr((host.name, host.order, host.warnings, runs)).encode()).hexdigest()
