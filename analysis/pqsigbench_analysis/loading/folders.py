"""What a folder on the command line stands for: the cells that a report would show."""

from pathlib import Path

from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.errors import UserError
from pqsigbench.paths import Results, configs_dir
from pqsigbench.raw.selection import Part, SelectedHost, select_runs
from pqsigbench.raw.store import MANIFEST, open_run
from pqsigbench_analysis.loading.hosts import LoadedHost
from pqsigbench_analysis.loading.labels import labelled


def host_at(folder: Path) -> LoadedHost:
    """A host's current results, or a run with those that it extends."""
    return LoadedHost(labelled(_selected_at(folder.resolve()), load_catalogue(configs_dir())))


def _selected_at(folder: Path) -> SelectedHost:
    run = open_run(folder) if (folder / MANIFEST).exists() else None
    if run and not run.manifest.extends:
        cells = [cell.id for cell in run.manifest.cells]
        return SelectedHost(run.manifest.host, [Part(run, frozenset(cells))], cells, 0, [])
    if not run and not any(folder.glob(f"*/{MANIFEST}")):
        raise UserError(f"{folder} holds no run. Name a folder like results/raw/CAMPAIGN/HOST/RUN.")
    own = folder.parent if run else folder
    campaign = own.parent
    # Joined to a root, an absolute campaign stays as it is: so a host's folder may lie anywhere.
    name = campaign.name if campaign.parent.name == "raw" else str(campaign)
    results = Results(campaign.parent.parent, name)
    selection = select_runs(results, [f"{own.name}/{folder.name}"] if run else [])
    hosts = [host for host in selection.hosts if any(part.run.folder.parent == own for part in host.parts)]
    hosts = [host for host in hosts if not run or host.parts[0].run.folder == folder]
    if damaged := [error for error in selection.unreadable if error.folder.parent == own]:
        raise damaged[0]
    if len(hosts) != 1:
        raise UserError(f"{folder} holds runs from different hardware. Name the folder of one run.")
    return hosts[0]
