"""A project in a scratch folder, and two ways to take it through the real Snakefile."""

import contextlib
import csv
import hashlib
import json
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from pqsigbench.paths import WORKFLOW, Results, cache_dir
from pqsigbench.pipeline.options import Options
from pqsigbench.pipeline.study_plan import StudyPlan
from pqsigbench.raw.schema import Answer
from pqsigbench.raw.selection import read_answers
from pqsigbench.raw.store import Run, find_runs, read_host_failures
from pqsigbench_testing import in_process
from pqsigbench_testing.hosts import SshHost, write_inventory

SNAKEMAKE = [sys.executable, "-m", "snakemake", "--cores", "all", "-s", str(WORKFLOW / "Snakefile")]
PQSIGBENCH_RUN = [str(Path(sys.executable).with_name("pqsigbench")), "run"]
LOCAL = {"ansible_connection": "local"}
WITHOUT_REPORT = ("--until", "measure")
AFTER_THE_TABLES = ("figures", "headroom", "explore", "notebooks", "paper")
TINY_CAMPAIGN = {
    "measurement": False,
    "rounds": 3,
    "schemes": ["ecdsa-secp256k1"],
    "keys": 2,
    "messages": 4,
    "workloads": {"verify": {"samples": 30}},
}


class Project:
    def __init__(self, folder: Path, campaign: str = "tiny", *, copy_of: Path | None = None) -> None:
        self.folder = folder
        self.command = SNAKEMAKE
        self.results = Results(folder / "results", campaign)
        if copy_of:
            # As `cp -r` does: every file is new.
            shutil.copytree(copy_of, folder, symlinks=True, copy_function=shutil.copy)
            return
        shutil.copytree(WORKFLOW / "configs", folder / "configs")
        self.set_hosts({"localhost": LOCAL})
        if campaign == "tiny":
            self.set_campaign()

    def set_hosts(self, hosts: Mapping[str, Mapping[str, Any]]) -> None:
        write_inventory(self.folder / "ansible" / "inventory.yml", hosts)

    def set_campaign(self, **changes: object) -> None:
        (self.folder / "configs" / "campaigns" / "tiny.yml").write_text(json.dumps(TINY_CAMPAIGN | changes))

    def plan(self, **config: object) -> StudyPlan:
        with contextlib.chdir(self.folder), in_process.remembering_inventories():
            options = Options.from_config({"campaign": self.results.campaign, **config})
            return StudyPlan.make(options, self.folder / "configs")

    def start(self, *arguments: str, **config: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            self._words(arguments, config),
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            # Tests that run in the background inherit an ignored Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def run(self, *arguments: str, succeeds: bool = True, **config: str) -> str:
        """What a process of Snakemake printed. It is for what `drive` cannot show."""
        process = self.start(*arguments, **config)
        output, _ = process.communicate()
        return checked(process.returncode, output, succeeds=succeeds)

    def drive(
        self, *arguments: str, succeeds: bool = True, skipping: Collection[str] = (), **config: str
    ) -> str:
        """The same, in this process."""
        words = self._words(arguments, config)
        if self.command == PQSIGBENCH_RUN:
            return checked(*in_process.pqsigbench(self.folder, words[1:], skipping), succeeds=succeeds)
        return checked(*in_process.snakemake(self.folder, words[3:], skipping), succeeds=succeeds)

    def measure(self, *arguments: str, **config: str) -> str:
        return self.drive(*arguments, *WITHOUT_REPORT, **config)

    def tabulate(self, *arguments: str, succeeds: bool = True, **config: str) -> str:
        """Measures, writes the tables and prints the summary."""
        return self.drive(*arguments, succeeds=succeeds, skipping=AFTER_THE_TABLES, **config)

    def runs(self, host: str | None = None) -> list[Run]:
        stored = find_runs(self.results.raw)
        assert not stored.unreadable
        return [run for run in stored.runs if host in (None, run.folder.parent.name)]

    def answer(self, host: str) -> Answer:
        return read_answers(self.results)[host]

    def failed_hosts(self) -> dict[str, str]:
        return {note.host: note.reason for note in read_host_failures(self.results.host_failures)}

    def raw_hashes(self) -> dict[Path, str]:
        """Of the files of its runs."""
        files = (file for file in self.results.raw.glob("*/*/**/*") if file.is_file())
        return {file: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}

    def staged_rounds(self, host: str) -> int:
        return len(list((self.results.work / "staging" / host).glob("*/round-*.json")))

    def table(self, name: str) -> list[dict[str, str]]:
        with (self.results.report / "tables" / f"{name}.csv").open(
            encoding="utf-8-sig", newline=""
        ) as stream:
            return list(csv.DictReader(stream))

    def jobs(self, *arguments: str, **config: str) -> set[str]:
        """The rules that a dry run would run."""
        return set(re.findall(r"^(?:local)?rule (\w+):", self.drive("--dry-run", *arguments, **config), re.M))

    def report_text(self) -> str:
        command = ["pdftotext", str(self.results.report / "report.pdf"), "-"]
        return " ".join(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())

    def _words(self, arguments: tuple[str, ...], config: dict[str, str]) -> list[str]:
        settings = [f"{key}={value}" for key, value in {"campaign": self.results.campaign, **config}.items()]
        return [*self.command, *arguments, "--config", *settings]


def checked(status: int, output: str, *, succeeds: bool = True) -> str:
    """The output of a command that has ended as expected, and without a traceback."""
    assert (status == 0) == succeeds, output
    assert not any(word in output for word in ("Traceback", "Exception", "WorkflowError")), output
    return output


def sharing_builds(host: SshHost) -> dict[str, Any]:
    """The host's inventory entry, with this machine's cache as its folder so that nothing is built twice."""
    return {**host.variables, "pqsigbench_workdir": str(cache_dir())}


def wait_until(condition: Callable[[], object], what: str, seconds: float = 900) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.05)
