"""Fits the four constants of capacity/rounds.py to the intervals in a networks.csv, and prints the errors.

fitted.csv has the networks of fitted.yml, from which the constants come. checked.csv has those of
checked.yml, to which nothing was fitted. Each is one run on a 2-core Zen 3 virtual machine.
"""

import argparse
import math
from pathlib import Path

import pandas as pd
from scipy.optimize import least_squares

from pqsigbench_analysis.capacity.predictions import predicted
from pqsigbench_analysis.capacity.rounds import Fitted
from pqsigbench_analysis.tables.columns import Row

HERE = Path(__file__).parent


def networks_in(file: Path) -> list[Row]:
    return pd.read_csv(file).to_dict("records")


def errors(networks: list[Row], fitted: Fitted) -> list[float]:
    return [
        math.log(predicted(row, fitted)["model_interval_s"] / row["block_interval_s"]) for row in networks
    ]


def fit(networks: list[Row]) -> Fitted:
    start = Fitted(hop_wait_s=0.05, votes_behind=0.5, never_late=0.9, always_late=1.2)
    return Fitted(*map(float, least_squares(lambda x: errors(networks, Fitted(*x)), start, diff_step=1e-3).x))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=HERE / "fitted.csv")
    networks = networks_in(parser.parse_args().file)
    print(fitted := fit(networks))
    for row, error in zip(networks, errors(networks, fitted), strict=True):
        setting = (
            "{nodes} nodes, {bandwidth_mbit_per_second:g} Mbit/s, {hop_latency_ms:g} ms, {block_bytes:,} B"
        )
        print(f"{math.expm1(error):+7.1%}  {setting.format(**row)}")


if __name__ == "__main__":
    main()
