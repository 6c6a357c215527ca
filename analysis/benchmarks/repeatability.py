"""Whether consecutive `quick` runs on this machine give the same numbers.

It measures three runs on the idle machine, and a fourth beside a process that thrashes the cache in bursts.
Then it prints how well each pair agrees, in undisturbed time, in that time over the probe's, which
removes the difference between the runs' clocks, and in the plain median.
Given two runs, it compares those alone, and also sets each primary verifier against the other libraries.
Exits with 1 if a target is missed.
"""

import argparse
import contextlib
import itertools
import multiprocessing
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from pqsigbench.paths import WORKFLOW, Results
from pqsigbench.raw.store import Run, find_runs, open_run
from pqsigbench_analysis.loading.folders import host_at
from pqsigbench_analysis.tables.disturbance import machine_columns
from pqsigbench_analysis.workloads import blocks, operations

IDLE_RUNS = 3
WITHIN, VERIFICATION_WITHIN, AIM_WITHIN = 0.03, 0.015, 0.01
LEAST_SHARE = 0.90
MOST_MARKED = 0.10
MOST_MINUTES = 6
TRANSFER_OVER_VERIFICATION = (0.97, 1.10)
PRIMARY_OVER: dict[object, float] = {("falcon-512", "liboqs"): 0.70, ("ed25519", "libsodium"): 0.85}
MOST_OVER_ANY_LIBRARY = 1.1
_SETTINGS = ["transactions", "senders", "payload_bytes", "key_location", "threads"]


def thrash() -> None:
    """Sweeps 256 MB, for about half of the time, in bursts of 10 ms to 2 s."""
    memory, generator = np.zeros((256, 2**17)), random.Random(1)
    for row in itertools.count():
        until = time.monotonic() + 0.01 * 200 ** generator.random()
        while time.monotonic() < until:
            memory[(row := row + 1) % len(memory)] += 1
        time.sleep(0.01 * 200 ** generator.random())


@contextlib.contextmanager
def thrashing() -> Iterator[None]:
    process = multiprocessing.Process(target=thrash, daemon=True)
    process.start()
    try:
        yield
    finally:
        process.kill()


def measure(results: Path) -> None:
    options = ["--campaign", "quick", "--repeat", "--hosts", "localhost", "--until", "measure"]
    program = Path(sys.executable).with_name("pqsigbench")
    subprocess.run([program, "run", *options, "--config", f"results={results}"], cwd=WORKFLOW, check=True)


class Measured:
    def __init__(self, run: Run) -> None:
        host = host_at(run.folder)
        self.minutes = (run.manifest.ended - run.manifest.started).total_seconds() / 60
        self.machine = machine_columns(host)
        self.blocks = pd.DataFrame(blocks.rows(host))
        transfers = self.blocks[self.blocks["workload"] == "transfer"].assign(operation="block")
        cells = pd.concat([pd.DataFrame(operations.rows(host)), transfers])
        self.verifiers = cells[(cells["operation"] == "verify") & ~cells["own_code"]]
        self.headline = cells[cells["primary"] & ~cells["scaled_down"]].set_index(["operation", "scheme"])
        self.headline["at_equal_clock"] = self.headline["quiet_median_ns"] / self.machine["probe_ns"]

    def primaries_are_fastest(self, name: str) -> bool:
        primary = self.verifiers[self.verifiers["primary"]].set_index("scheme")["quiet_median_ns"]
        others = self.verifiers[~self.verifiers["primary"]].set_index(["scheme", "implementation"])
        met = True
        for subject, ratio in others["quiet_median_ns"].rdiv(primary, level="scheme").items():
            print(f"{name}: the primary verifier over {subject} is {ratio:.3f}")
            met &= ratio <= PRIMARY_OVER.get(subject, MOST_OVER_ANY_LIBRARY)
        return met

    def holds_together(self, name: str) -> bool:
        accounts = self.blocks[self.blocks["workload"] == "account"]
        same = accounts.groupby(["scheme", "implementation", *_SETTINGS])["quiet_median_ns"]
        spread = (same.max() / same.min() - 1).max()
        ecdsa = self.headline.xs("ecdsa-secp256k1", level="scheme")
        transfer = ecdsa["quiet_ns_per_tx"]["block"] / ecdsa["quiet_median_ns"]["verify"]
        marked = self.machine["marked_cells"] / self.machine["timed_cells"]
        print(
            f"{name}: {self.minutes:.1f} min, {self.machine['disturbed_share']:.0%} of calls disturbed, "
            f"{marked:.1%} of cells marked, identical cells within {spread:.1%}, "
            f"ECDSA's transfer {transfer:.3f} of its verification"
        )
        least, most = TRANSFER_OVER_VERIFICATION
        return bool(
            spread <= WITHIN
            and least <= transfer <= most
            and marked <= MOST_MARKED
            and self.minutes <= MOST_MINUTES
        )


def agree(name: str, first: Measured, second: Measured) -> bool:
    """A cell without a value differs by NaN, and so counts as a miss."""
    shares, closely = {}, {}
    for column in ("quiet_median_ns", "at_equal_clock", "median_ns"):
        ratio = first.headline[column] / second.headline[column]
        apart = pd.concat([ratio, 1 / ratio], axis=1).max(axis=1) - 1
        shares[column] = (apart <= WITHIN).mean(), (apart["verify"] <= VERIFICATION_WITHIN).mean()
        closely[column] = (apart <= AIM_WITHIN).mean()
        print(
            f"{name}, {column:>15}: of {len(apart)} cells {shares[column][0]:.0%} within {WITHIN:.0%} and "
            f"{closely[column]:.0%} within {AIM_WITHIN:.0%}; "
            f"verification {shares[column][1]:.0%} within {VERIFICATION_WITHIN:.1%}"
        )
    print(f"{name}: the probes' ratio is {first.machine['probe_ns'] / second.machine['probe_ns']:.4f}")
    return bool(
        min(shares["quiet_median_ns"][0], shares["at_equal_clock"][1], closely["at_equal_clock"])
        >= LEAST_SHARE
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--results", type=Path, help="keep the runs here, and measure only those that it lacks"
    )
    parser.add_argument("runs", nargs="*", type=Path, help="the folders of two stored runs")
    options = parser.parse_args()
    if len(options.runs) not in (0, 2):
        parser.error("name two runs, or none")
    if given := {folder.name: Measured(open_run(folder)) for folder in options.runs}:
        fastest = [run.primaries_are_fastest(name) for name, run in given.items()]
        return int(not (agree("the two", *given.values()) and all(fastest)))
    with tempfile.TemporaryDirectory() as scratch:
        results = Results((options.results or Path(scratch)).resolve(), "quick")
        for number in range(len(find_runs(results.raw).runs), IDLE_RUNS + 1):
            with thrashing() if number == IDLE_RUNS else contextlib.nullcontext():
                measure(results.root)
        *idle, loaded = (Measured(run) for run in find_runs(results.raw).runs[: IDLE_RUNS + 1])
    met = [run.holds_together(f"run {number}") for number, run in enumerate(idle, start=1)]
    loaded.holds_together("thrashed")
    named = [*((f"run {number}", run) for number, run in enumerate(idle, start=1)), ("thrashed", loaded)]
    met += [
        agree(f"{a} and {b}", first, second) for (a, first), (b, second) in itertools.combinations(named, 2)
    ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
