"""`pqsigbench run`: Snakemake on the shipped workflow, in the current folder."""

import argparse
import gc
import subprocess
import sys
from pathlib import Path

from pqsigbench.commands import add_config_option
from pqsigbench.errors import UserError
from pqsigbench.paths import WORKFLOW, configs_dir
from pqsigbench.pipeline import slurm

_SHORTHANDS = ("campaign", "schemes", "hosts", "repeat", "run")
_ONLY_ASKING = {"-n", "--dry-run", "--dryrun", "--dag", "--rulegraph", "--lint", "--summary"}
# Snakemake runs about as many jobs as it has cores, though a host's job mostly waits. The rules share out the
# controller's real processors themselves.
_JOBS_AT_ONCE = 512


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] [report] [Snakemake arguments]"
    parser.add_argument(
        "--campaign", metavar="NAME_OR_FILE", help="smoke, quick (the default), full, network or your own"
    )
    parser.add_argument("--schemes", metavar="A,B", help="measure only these schemes, and keep the rest")
    parser.add_argument("--hosts", metavar="A,B", help="measure only these hosts")
    parser.add_argument(
        "--repeat", action="store_const", const="true", help="measure again, though nothing changed"
    )
    parser.add_argument("--run", metavar="NAME,NAME", help="report on these stored runs of their hosts")
    parser.add_argument("--plan", action="store_true", help="show hosts, cells and expected time, and stop")
    add_config_option(parser, "as for Snakemake: also inventory=FILE and results=DIR")


def run(arguments: argparse.Namespace) -> int:
    # `--config a=b report` hands the target to --config, as it does in Snakemake itself.
    passed = [*(word for word in arguments.config if "=" not in word), *arguments.for_snakemake]
    config = dict(word.split("=", 1) for word in arguments.config if "=" in word)
    config |= {key: value for key in _SHORTHANDS if (value := getattr(arguments, key))}
    if arguments.plan:
        return _show_plan(config)
    only_reporting = "report" in passed
    inventory = Path(config.get("inventory", "ansible/inventory.yml")).expanduser()
    if not (only_reporting or "inventory" in config or inventory.exists()):
        raise UserError("This folder has no ansible/inventory.yml. Run `pqsigbench init .` first.")
    flags = {word.partition("=")[0] for word in passed}
    options = ["--cores", str(_JOBS_AT_ONCE)]
    if not flags & _ONLY_ASKING:
        setup = [sys.executable, "-m", "pqsigbench.hosts.provision", f"--inventory={inventory}"]
        if status := subprocess.call([*setup, "--for", "report" if only_reporting else "run"]):
            return status
        options += ["--quiet", "rules", "progress", "host", "reason"]
        if not (only_reporting or flags & {"-e", "--executor"}) and _needs_slurm(inventory):
            options += slurm.executor_options(_JOBS_AT_ONCE)
    settings = ["--config", *(f"{key}={value}" for key, value in config.items())] if config else []
    if not passed:
        from pqsigbench.pipeline.options import Options
        from pqsigbench.pipeline.study_plan import begin_asking

        begin_asking(Options.from_config(config), configs_dir())
    return _snakemake([*options, "--snakefile", str(WORKFLOW / "Snakefile"), *passed, *settings])


def _snakemake(words: list[str]) -> int:
    # Looking for garbage among all that it imports would take a tenth of a run that has nothing to do.
    gc.disable()
    from snakemake.cli import main

    gc.freeze()
    gc.enable()
    return int(main(words))


def _needs_slurm(inventory: Path) -> bool:
    if not slurm.is_installed():
        return False
    # Imported here and below, to keep `--help` quick.
    from pqsigbench.hosts.inventory import usable_hosts

    return any(host.slurm is not None for host in usable_hosts(inventory))


def _show_plan(config: dict[str, str]) -> int:
    from pqsigbench.config.catalogue import newer_catalogue_hint
    from pqsigbench.pipeline.options import Options
    from pqsigbench.pipeline.study_plan import StudyPlan

    print(StudyPlan.make(Options.from_config(config), configs_dir()).preview)
    if hint := newer_catalogue_hint(configs_dir()):
        print(hint)
    return 0
