"""Makes FOLDER/bin/go a Go that is new enough. The system's own, however old, downloads it as a module."""

import json
import platform
import shutil
import sys
from pathlib import Path

from pqsigbench.agent import machine
from pqsigbench.config.tool_ranges import numbers
from pqsigbench_testing.native.tools import run

VERSION = "1.26.8"
_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}


def provide(folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    if numbers(machine.version_of("go"))[:2] >= numbers(VERSION)[:2]:
        folder.symlink_to(run("go", "env", "GOROOT").strip())
        return
    # Go checks it against its database of checksums.
    module = f"golang.org/toolchain@v0.0.1-go{VERSION}.linux-{_ARCHITECTURES[platform.machine()]}"
    downloaded = json.loads(run("go", "mod", "download", "-json", module, folder=folder.parent))
    shutil.copytree(downloaded["Dir"], folder)
    # A module's files are read-only, and none is a program.
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755)


if __name__ == "__main__":
    provide(Path(sys.argv[1]).absolute())
