"""The real workflow in the tests' own process, where starting Snakemake for each step would cost seconds.

Snakemake reads the Snakefile and decides which jobs must run. The rules' own bodies are then called from
here. So this shows nothing of Snakemake's scheduler and executors, of signals, or of the `onerror` hook.
"""

import contextlib
import inspect
import sys
import tempfile
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any
from unittest import mock

from pqsigbench import cli
from pqsigbench.commands import run
from pqsigbench.errors import UserError
from pqsigbench.hosts.inventory import Listed, read_inventory
from pqsigbench.pipeline import study_plan
from pqsigbench.pipeline.endings import Endings
from pqsigbench.pipeline.report_step import StepFailedError

_inventories: dict[bytes, Listed] = {}


def snakemake(folder: Path, words: Sequence[str], skipping: Collection[str] = ()) -> tuple[int, str]:
    """The exit status and all that was printed. The jobs of the rules in `skipping` are passed over."""
    return _captured(folder, lambda: _snakemake(words, skipping))


def pqsigbench(folder: Path, words: Sequence[str], skipping: Collection[str] = ()) -> tuple[int, str]:
    """The same for our own command, which ends by calling Snakemake."""
    with mock.patch.object(run, "_snakemake", lambda words: _snakemake(words, skipping)):
        return _captured(folder, lambda: cli.main(words))


def remembering_inventories() -> contextlib.AbstractContextManager[object]:
    """Ansible reads each text once. That holds for inventories without files of variables."""

    def read(path: Path) -> Listed:
        if (content := path.read_bytes()) not in _inventories:
            _inventories[content] = read_inventory(path)
        return _inventories[content]

    return mock.patch.object(study_plan, "read_inventory", read)


def _captured(folder: Path, command: Callable[[], int]) -> tuple[int, str]:
    with (
        tempfile.TemporaryFile("a+", buffering=1, encoding="utf-8") as output,
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
        contextlib.chdir(folder),
        remembering_inventories(),
        # These act on the whole process, and for good.
        mock.patch.multiple(Endings, catch_interruptions=mock.DEFAULT, quieten=mock.DEFAULT),
        mock.patch("os._exit", sys.exit),
    ):
        try:
            status = command()
        except SystemExit as ending:
            status = ending.code
        output.seek(0)
        return status, output.read()


def _snakemake(words: Sequence[str], skipping: Collection[str]) -> int:
    # Imported late: it takes two seconds, and every worker imports this module to collect the tests.
    from snakemake.api import DAGApi
    from snakemake.cli import args_to_api, parse_args

    def execute(api: Any, execution_settings: Any, **_: object) -> None:
        # Snakemake has no public way to stop between finding the jobs and running them.
        workflow = api.workflow_api._workflow
        workflow._prepare_dag(
            api.dag_settings.forceall, execution_settings.ignore_incomplete, lock_warn_only=True, nolock=True
        )
        workflow._build_dag()
        workflow.async_run(workflow.dag.postprocess(update_needrun=False, check_initial=True))
        with workflow.globals["invocation"]._held:
            workflow._onstart(None)
            _call_jobs(workflow.dag, skipping)

    parser, arguments = parse_args(list(words))
    executing = DAGApi.execute_workflow if arguments.dryrun else execute
    with mock.patch.object(DAGApi, "execute_workflow", executing):
        return 0 if args_to_api(arguments, parser) else 1


def _call_jobs(dag: Any, skipping: Collection[str]) -> None:
    """Each in a thread, as soon as those before it have ended."""
    jobs = set(dag.needrun_jobs())
    called: dict[Any, Future[None]] = {}

    def call(job: Any, earlier: list[Future[None]]) -> None:
        for each in earlier:
            each.result()
        if job.rule.name not in skipping:
            given = {name: getattr(job, name) for name in ("input", "output", "wildcards", "log")}
            job.rule.run_func(**dict.fromkeys(inspect.signature(job.rule.run_func).parameters) | given)
            assert not [file for file in job.output if not Path(file).exists()], job

    with ThreadPoolExecutor(len(jobs) + 1) as threads:
        for job in (job for level in dag.toposorted() for job in level if job in jobs):
            earlier = [called[each] for each in dag.job_dependencies(job) if each in jobs]
            called[job] = threads.submit(call, job, earlier)
    try:
        for each in called.values():
            each.result()
    except (UserError, OSError, StepFailedError):
        # The job has said why.
        sys.exit(1)
