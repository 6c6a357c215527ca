"""Formats, vets, lints and tests the node's program, against the pinned modules that it is built with."""

import tempfile
from pathlib import Path

from pqsigbench.paths import cache_dir
from pqsigbench.raw.networks import NODE
from pqsigbench_testing.native.tools import CheckFailedError, configure, project_of, run

# As in its build, so that both share Go's cache.
_AS_BUILT = {"GOFLAGS": "-mod=vendor -trimpath -buildvcs=false", "CC": "/usr/bin/cc", "GOTOOLCHAIN": "local"}


def check_node(_name: str) -> None:
    project, definitions = project_of(NODE)
    with tempfile.TemporaryDirectory() as work:
        configure(project, Path(work), definitions)
        check_go_code(Path(work, "source"))


def check_go_code(source: Path) -> None:
    if unformatted := run("gofmt", "-l", *source.glob("*.go")):
        raise CheckFailedError(f"Run gofmt -w on: {unformatted}")
    linter = cache_dir() / "staticcheck"
    run(
        "go",
        "build",
        "-o",
        linter,
        "honnef.co/go/tools/cmd/staticcheck",
        folder=Path(__file__).with_name("staticcheck"),
    )
    for command in (["go", "vet"], [linter], ["go", "test", "-vet=off"]):
        run(*command, ".", folder=source, **_AS_BUILT)
