"""What measuring leaves for the report: which runs answer a host, or why it has no new one."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

from pqsigbench.atomic import write_atomically
from pqsigbench.errors import UserError
from pqsigbench.hosts.inventory import usable_hosts
from pqsigbench.measuring.coverage import descriptions
from pqsigbench.measuring.survey import entry_digest
from pqsigbench.paths import Results
from pqsigbench.pipeline.options import Options
from pqsigbench.pipeline.study_plan import StudyPlan, load_study
from pqsigbench.publishing import without_paths
from pqsigbench.raw.schema import Answer, HostFailure
from pqsigbench.raw.selection import read_answers


def note_answer(results: Results, host: str, answer: Answer) -> None:
    write_answers(results, {host: answer})
    forget_failure(results, host)


def forget_failure(results: Results, host: str) -> None:
    (results.host_failures / f"{host}.json").unlink(missing_ok=True)


def write_answers(results: Results, answers: Mapping[str, Answer]) -> None:
    for host, answer in answers.items():
        write_atomically(results.answer(host), f"{answer.model_dump_json(indent=1)}\n")


def note_failure(results: Results, host: str, stage: str, reason: str) -> None:
    note = HostFailure(host=host, stage=stage, reason=without_paths(reason))
    write_atomically(results.host_failures / f"{host}.json", note.model_dump_json())


def are_outdated(results: Results, plan: StudyPlan) -> bool:
    return bool(plan.new_answers or _past_failures(results, plan))


def bring_up_to_date(results: Results, plan: StudyPlan) -> None:
    """The failure of a host that has work to do stands until its jobs replace it."""
    write_answers(results, plan.new_answers)
    for host in _past_failures(results, plan):
        (results.host_failures / f"{host}.json").unlink()


def redescribed(options: Options, configs: Path) -> dict[str, Answer]:
    """For a report without a plan: the answers whose descriptions today's files change.

    A report needs neither the campaign's file nor the inventory, so a fault in them changes nothing.
    """
    noted = {
        name: each for name, each in read_answers(options.folders).items() if each.standing != "unlisted"
    }
    with contextlib.suppress(UserError, OSError):
        if noted:
            _, campaign = load_study(options, configs)
            today = {
                host.name: descriptions(campaign.description, host)
                for host in usable_hosts(options.inventory)
                if host.name in noted and noted[host.name].survey.inventory == entry_digest(host)
            }
            return {
                name: noted[name].model_copy(update={"descriptions": said})
                for name, said in today.items()
                if said != noted[name].descriptions
            }
    return {}


def _past_failures(results: Results, plan: StudyPlan) -> list[str]:
    standing = {*plan.left_out, *(each.host.name for each in plan.pending)}
    return [note.stem for note in results.host_failures.glob("*.json") if note.stem not in standing]
