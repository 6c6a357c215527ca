"""What does a block cost to validate, and where does the time go?"""

import pandas as pd

from pqsigbench_analysis.layout.cells import MICROSECOND, field
from pqsigbench_analysis.layout.wording import duration, size, span
from pqsigbench_analysis.questions import schemes
from pqsigbench_analysis.questions.schemes import by_scheme, extent
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.marks import doubt
from pqsigbench_analysis.tables.report import HostReport, grouped

KEY_LOCATIONS = {"transaction": "Key sent", "chain": "Key on chain", "cache": "Key prepared"}


def answer(host: HostReport) -> list[str]:
    if not host.is_measured:
        return [schemes.NO_ANSWER]

    def clauses(subjects: list[Row]) -> list[str]:
        rows = [host.beside("blocks", row, workload="transfer") for row in subjects]
        return [
            extent("a transaction of the published block has", rows, "bytes_per_tx", size),
            extent("validating it takes", rows, "shown_ns_per_tx", duration),
        ]

    return schemes.sentences(
        {heading: clauses(rows) for heading, rows in schemes.levels_and_baseline(host).items()},
        "No scheme that may be recommended was timed on the published block.",
    )


def published_block(host: HostReport) -> pd.DataFrame:
    return by_scheme(
        host.rows("blocks", workload="transfer", primary=True),
        lambda row: {
            "Transactions": row["transactions"],
            "Bytes each": round(row["bytes_per_tx"]),
            "Validation (µs)": field(row, "shown_ns_per_tx", MICROSECOND),
            "± (%)": schemes.margin(row),
            "Signatures (µs)": field(row, "shown_signatures_ns", MICROSECOND * row["transactions"]),
            "Block hash (µs)": field(row, "shown_hash_ns", MICROSECOND * row["transactions"]),
            "Transactions a second": row["shown_tx_per_s"],
            "Marks": ", ".join(filter(None, (doubt(row), "in batches" * row["batched"]))) or None,
        },
    )


def key_locations(host: HostReport) -> pd.DataFrame:
    def cells(subject: Row) -> Row:
        rows = {
            name: host.beside("blocks", subject, sweep="key_location", key_location=location)
            for location, name in KEY_LOCATIONS.items()
        }
        return {
            **{f"{name} (bytes)": row and round(row["bytes_per_tx"]) for name, row in rows.items()},
            **{f"{name} (µs)": field(row, "shown_ns_per_tx", MICROSECOND) for name, row in rows.items()},
            "Marks": schemes.doubts({name.lower(): row for name, row in rows.items()}),
        }

    swept = host.rows("blocks", sweep="key_location", primary=True)
    return by_scheme((first for first, *_ in grouped(swept, "scheme")), cells)


def threads(host: HostReport) -> pd.DataFrame:
    """Validation on each scheme's most threads, against one."""
    swept = [row for row in host.rows("scaling", workload="account", primary=True) if row["threads"] > 1]
    return by_scheme(
        (max(rows, key=lambda row: row["threads"]) for rows in grouped(swept, "scheme")),
        lambda row: {
            "Threads": row["threads"],
            "Speed-up": row["speedup"],
            "95% interval": span(row["speedup_ci_low"], row["speedup_ci_high"]),
            "Marks": "as found" if row["speedup_time"] == "as_found" else None,
        },
    )


def bitcoin_spends(host: HostReport) -> pd.DataFrame:
    return by_scheme(
        host.rows("bitcoin", primary=True),
        lambda row: {
            "Weight of a spend": round(row["weight_per_tx"]),
            "Validation (µs)": field(row, "shown_ns_per_tx", MICROSECOND),
            "± (%)": schemes.margin(row),
            "Marks": doubt(row),
        },
    )
