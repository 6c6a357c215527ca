"""Running cargo, pip, go and git."""

import os
import subprocess
from pathlib import Path

_TIMEOUT_SECONDS = 900
_SHOWN_LINES = 6


class FetchError(Exception):
    """Why a source cannot be had, and the fix. The caller adds which source, and where it is declared."""


class ClientError(FetchError):
    """A client failed. `output` is all that it printed."""

    def __init__(self, program: str, output: str) -> None:
        shown = [line for line in output.splitlines() if line.strip()][-_SHOWN_LINES:]
        super().__init__("\n  ".join([f"{Path(program).name} said:", *shown]))
        self.output = output


def run(*command: str, folder: Path | None = None) -> str:
    # In a git hook, GIT_DIR and its kin would point git at the user's own repository.
    redirections = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    environment = {name: value for name, value in os.environ.items() if name not in redirections}
    try:
        finished = subprocess.run(
            command,
            cwd=folder,
            env=environment | {"GIT_TERMINAL_PROMPT": "0"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_TIMEOUT_SECONDS,
        )
    except OSError as error:
        raise FetchError(f"{command[0]} cannot be started: {error.strerror}. Install it.") from None
    except subprocess.TimeoutExpired:
        raise FetchError(f"{command[0]} took over {_TIMEOUT_SECONDS} s. Check the network.") from None
    if finished.returncode != 0:
        raise ClientError(command[0], finished.stdout + finished.stderr)
    return finished.stdout
