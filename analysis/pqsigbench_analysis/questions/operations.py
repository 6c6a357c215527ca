"""What does an operation cost, and how much does it vary?"""

import pandas as pd

from pqsigbench_analysis.layout import between_runs, marks
from pqsigbench_analysis.layout.cells import MICROSECOND, PERCENT, calls, field, gap_notes
from pqsigbench_analysis.layout.frames import MARK
from pqsigbench_analysis.layout.wording import duration, span
from pqsigbench_analysis.questions import schemes
from pqsigbench_analysis.questions.schemes import by_scheme, extent
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.marks import Doubt, doubt
from pqsigbench_analysis.tables.report import HostReport, grouped


def answer(host: HostReport) -> list[str]:
    if not host.is_measured:
        return [schemes.NO_ANSWER]

    def clauses(rows: list[Row]) -> list[str]:
        return [
            extent(verb, (calls(host, row)[name] for row in rows), "shown_median_ns", duration)
            for name, verb in (("Verification", "verification takes"), ("Signing", "signing takes"))
        ]

    return schemes.sentences(
        {heading: clauses(rows) for heading, rows in schemes.levels_and_baseline(host).items()},
        "No scheme that may be recommended was timed in signing or verification.",
    )


def medians(host: HostReport) -> pd.DataFrame:
    def cells(row: Row) -> Row:
        timed, block = calls(host, row), host.beside("blocks", row, workload="transfer")
        found: Row = {
            "Level": row["security_level"],
            "Status": "stateful" if row["signatures_per_key"] else row["status"],
            "Implementation": row["implementation"],
            "Key (bytes)": row["public_key_bytes"],
            "Signature (bytes)": row["signature_bytes_mean"] and round(row["signature_bytes_mean"]),
        }
        for name, call in timed.items():
            found |= _median(name, call, "shown_median_ns")
        found |= _median("Block per transfer", block, "shown_ns_per_tx")
        return found | {"Marks": schemes.doubts({name.lower(): call for name, call in timed.items()})}

    return schemes.in_sections(host, _timed(host, "operations", "blocks"), cells)


def _median(name: str, row: Row | None, column: str) -> Row:
    row = row if row and row[column] else None
    as_found = row and doubt(row) == Doubt.AS_FOUND
    return {
        f"{name} (µs)": field(row, column, MICROSECOND),
        f"{name} ± (%)": None if as_found else schemes.margin(row),
        f"{name} ± (%){MARK}": Doubt.AS_FOUND.value if as_found else None,
    }


def median_notes(host: HostReport) -> list[str]:
    rows = host.rows("sizes", primary=True)
    return [between_runs.margin(host), *marks.cautions(rows), *gap_notes(host, "operation", "transfer")]


def variation(host: HostReport) -> pd.DataFrame:
    def cells(row: Row) -> Row:
        return {
            f"{name}, {kind} (%)": field(call, f"cv_{kind}", PERCENT)
            for name, call in calls(host, row).items()
            for kind in ("within", "between")
        }

    return schemes.in_sections(host, _timed(host, "operations"), cells)


def implementations(host: HostReport, operation: str) -> pd.DataFrame:
    """Each further implementation against its scheme's primary one."""
    return by_scheme(
        host.rows("ratios", comparison="primary", measure=operation),
        lambda row: {
            "Implementation": row["implementation"],
            "Back end": row["backend"],
            "Against": row["reference_implementation"],
            "Ratio of times": row["ratio"],
            "95% interval": span(row["ci_low"], row["ci_high"]),
            "Verdict": row["verdict"] + ", unpaired" * (not row["paired"]),
        },
    )


def across_hosts(host: HostReport, operation: str) -> pd.DataFrame:
    """Each scheme that several hosts have measured, with its shortest and its longest median.

    With each host's clock divided out, what is left of their ratio is the processors' and the builds' doing.
    """
    measured = [each for each in host.report.hosts if each.is_measured]
    rows = [row for each in measured for row in each.rows("operations", operation=operation, primary=True)]
    groups = {
        group[0]["scheme"]: group
        for group in grouped([row for row in rows if row["shown_median_ns"]], "scheme")
    }

    def cells(first: Row) -> Row:
        ordered = sorted(groups[first["scheme"]], key=lambda row: row["shown_median_ns"])
        ends = {"Shortest": ordered[0], "Longest": ordered[-1]}
        found: Row = {"Hosts": len(ordered)}
        for name, row in ends.items():
            found |= {f"{name} (µs)": row["shown_median_ns"] / 1e3, f"{name} on": row["host"]}
        found["Ratio"] = ordered[-1]["shown_median_ns"] / ordered[0]["shown_median_ns"]
        probes = [row["quiet_median_probes"] for row in ends.values()]
        found["Ratio at equal clock"] = probes[1] / probes[0] if all(probes) else None
        return found | {"Marks": schemes.doubts({name.lower(): row for name, row in ends.items()})}

    return by_scheme((group[0] for group in groups.values() if len(group) > 1), cells)


def _timed(host: HostReport, *tables: str) -> list[Row]:
    return [row for row in host.rows("sizes", primary=True) if any(host.beside(each, row) for each in tables)]
