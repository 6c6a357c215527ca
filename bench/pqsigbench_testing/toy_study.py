"""A study of ECDSA and a user's folder, with the edits that its user might make."""

import json
import shlex
import shutil
from pathlib import Path

from pqsigbench_testing.project import Project
from pqsigbench_testing.submissions import write_toy


def add_toy(project: Project, **entry: object) -> None:
    """Writes its entry, and its folder if there is none."""
    if not (project.folder / "toy").exists():
        write_toy(project.folder / "toy")
    additions = {"submissions": [{"scheme": "toy", "folder": "toy", **entry}]}
    (project.folder / "configs" / "additions.yml").write_text(json.dumps(additions))


def edit_toy(project: Project, *, rounds: int | str = 0, comment: str = "") -> None:
    """`rounds` of idle work in each verification make another binary, and a `comment` does not."""
    file = write_toy(project.folder / "toy") / "toy.c"
    start, name, rest = file.read_text().partition("int crypto_sign_open(")
    idle = f"{{ for (volatile int i = 0; i < {rounds}; i++) {{}}"
    file.write_text(f"/* {comment} */\n{start}{name}{rest.replace('{', idle, 1)}")


def another_c_compiler(folder: Path) -> Path:
    """A folder for PATH. Its `cc` makes other code of C, and leaves the harness, which is C++, the same."""
    folder.mkdir(exist_ok=True)
    real = shlex.quote(str(shutil.which("cc")))
    (folder / "cc").write_text(f'#!/bin/sh\nexec {real} "$@" -O1 -DANOTHER_COMPILER\n')
    (folder / "cc").chmod(0o755)
    return folder
