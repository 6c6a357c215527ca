"""How long a run takes that asks many SSH hosts and finds nothing to do, against a bare start of Snakemake.

The hosts are servers on loopback, so they share this machine's processors with the controller. The campaign
has the schemes of `quick`, and so its builds, with counts that measure nothing.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from ruamel.yaml import YAML

from pqsigbench.paths import WORKFLOW
from pqsigbench_testing.hosts import ssh_host
from pqsigbench_testing.project import PQSIGBENCH_RUN, SNAKEMAKE, Project, sharing_builds

_REPEATS = 5


def median_seconds(action: Callable[[], object]) -> float:
    taken = []
    for _ in range(_REPEATS):
        started = time.monotonic()
        action()
        taken.append(time.monotonic() - started)
    return statistics.median(taken)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hosts", type=int, default=12)
    count = parser.parse_args().hosts
    schemes = YAML(typ="safe").load(WORKFLOW / "configs/campaigns/quick.yml")["schemes"]
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as started:
        project = Project(Path(scratch, "study"))
        project.command = PQSIGBENCH_RUN
        project.set_campaign(
            rounds=1, keys=1, messages=1, schemes=schemes, workloads={"verify": {"samples": 2}}
        )
        hosts = [started.enter_context(ssh_host(Path(scratch, str(number)))) for number in range(count)]
        project.set_hosts({f"host{number}": sharing_builds(host) for number, host in enumerate(hosts)})
        project.run()
        output = project.run()
        if "not checked" in output or "to measure" in output:
            raise SystemExit(f"The second run did not confirm every host:\n{output}")
        idle = median_seconds(project.run)
    bare = median_seconds(lambda: subprocess.run([*SNAKEMAKE, "--version"], capture_output=True, check=True))
    print(f"{count} hosts with nothing to do: {idle:.1f} s, or {idle / bare:.1f} starts of Snakemake")


if __name__ == "__main__":
    main()
