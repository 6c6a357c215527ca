"""A folder built by the submission module's real CMake project, without the agent."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pqsigbench.agent.build import _first_errors
from pqsigbench.building.advice import with_advice
from pqsigbench.config.additions import Submission
from pqsigbench.paths import NATIVE
from pqsigbench.sources import fetch


class BuildError(Exception):
    pass


@dataclass(frozen=True)
class SubmissionBuilder:
    """Its builds share `tree`, so that the compilers are examined and our own files compiled once."""

    tree: Path

    def __call__(
        self, folder: Path, flags: str = "", features: str = "", exclude: str = "", life: int = 0
    ) -> str:
        values = {
            "SOURCE_DIR": folder,
            "FLAGS": flags,
            "REQUIRED_FEATURES": features,
            "EXCLUDE": exclude,
            "SIGNATURES_PER_KEY": life,
        }
        configure = ["cmake", "-G", "Ninja", "-S", str(NATIVE / "modules/submission"), "-B", str(self.tree)]
        configure += [f"-DPQSB_{name}={value}" for name, value in values.items()]
        for command in (configure, ["cmake", "--build", str(self.tree)]):
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if done.returncode != 0:
                raise BuildError(done.stdout + done.stderr)
        return str(shutil.copy(self.tree / "module.so", tempfile.mkdtemp(dir=self.tree)))


def gathered(folder: Path | str, **entry: Any) -> Path:
    """The files that a host is sent for the entry."""
    return fetch(Submission(scheme="a", folder=str(folder), **entry).source("a", Path(folder))).folder


def reason_for(build: Callable[..., str], folder: Path, **options: object) -> str:
    """What the user is told of a build that fails."""
    try:
        build(folder, **options)
    except BuildError as failure:
        return with_advice(_first_errors(str(failure)))
    raise AssertionError("it builds")
