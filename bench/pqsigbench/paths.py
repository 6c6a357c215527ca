"""Where the shipped files are, and where a project keeps its own."""

import os
from dataclasses import dataclass
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the workflow inside the package; a checkout has it at the top.
WORKFLOW = _PACKAGE / "workflow" if (_PACKAGE / "workflow").is_dir() else _PACKAGE.parents[1]
NATIVE = WORKFLOW / "bench" / "native"
ANSIBLE = WORKFLOW / "ansible"
PUBLISHED = WORKFLOW / "results" / "published"
PAGE = "explore.html"
ANSWER = ".current.json"
"""Hidden, so that `HOST/*` names the host's runs alone."""


def configs_dir() -> Path:
    """The `configs` folder of the current project, or the shipped one where it has none."""
    own = Path("configs")
    return own.resolve() if (own / "campaigns").is_dir() else WORKFLOW / "configs"


def cache_dir() -> Path:
    """Downloads and builds, which are named by their content and so serve every project."""
    if chosen := os.environ.get("PQSIGBENCH_CACHE"):
        return Path(chosen).expanduser().resolve()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "pqsigbench"


@dataclass(frozen=True)
class Results:
    """The folders of one campaign under `results/`."""

    root: Path
    campaign: str

    @property
    def raw(self) -> Path:
        return self.root / "raw" / self.campaign

    @property
    def report(self) -> Path:
        return self.root / "report" / self.campaign

    @property
    def work(self) -> Path:
        return self.root / "work" / self.campaign

    @property
    def host_failures(self) -> Path:
        return self.work / "failures"

    def answer(self, host: str) -> Path:
        return self.raw / host / ANSWER
