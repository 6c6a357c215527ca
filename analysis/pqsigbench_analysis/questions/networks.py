"""What does a real network carry, and did the model foresee it?"""

import pandas as pd

from pqsigbench_analysis.findings import networks
from pqsigbench_analysis.questions import schemes
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport
from pqsigbench_analysis.workloads.networks import KINDS, labels, margin

NONE = "The campaign ran no network. To measure some: pqsigbench run --campaign network"


def answer(host: HostReport) -> list[str]:
    if not host.rows("networks"):
        return [NONE]
    return list(networks.sentences(host)) if host.is_measured else [schemes.NO_ANSWER]


def _frame(host: HostReport, columns: dict[str, str]) -> pd.DataFrame:
    rows = host.rows("networks")
    cells = [{heading: _cell(row, name) for heading, name in columns.items()} for row in rows]
    return pd.DataFrame(cells, index=pd.Index(labels(rows), name="Network"))


def _cell(row: Row, name: str) -> object:
    if name.startswith("±"):
        return (share := margin(row, name[1:])) and 100 * share
    return row[name]


def rates(host: HostReport) -> pd.DataFrame:
    return _frame(
        host,
        {
            "Transactions a second": "committed_tps",
            "± (%)": "±committed_tps",
            "Model's rate": "model_tps",
            "Interval (s)": "block_interval_s",
            "Model's interval (s)": "model_interval_s",
            "Finality (s)": "finality_s",
            "Extra rounds": "extra_rounds",
        },
    )


def costs(host: HostReport) -> pd.DataFrame:
    by_kind = {kind.capitalize(): f"{kind}_per_committed_byte" for kind in KINDS}
    return _frame(
        host, {"Sent": "sent_bytes_per_committed_byte", **by_kind, "Processor (s)": "processor_s_per_block"}
    )


def conditions(host: HostReport) -> pd.DataFrame:
    return _frame(
        host,
        {
            "Runs": "rounds",
            "Slowed by": "slowdown",
            "Payload (Mbit/s)": "measured_mbit_per_second",
            "Hop (ms)": "measured_hop_latency_ms",
            "Share of cores busy": "busy_share",
            "Delay line late (ms)": "lateness_ms",
        },
    )
