"""What does an operation cost, and how much does it vary?"""

import pandas as pd

from pqsigbench_analysis.layout.wording import OPERATION_NAMES, duration, span
from pqsigbench_analysis.questions import schemes
from pqsigbench_analysis.questions.schemes import by_scheme, extent, scaled
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, grouped


def answer(host: HostReport) -> list[str]:
    if not schemes.is_measured(host):
        return [schemes.NO_ANSWER]

    def clauses(rows: list[Row]) -> list[str]:
        return [
            extent(verb, (_calls(host, row)[name] for row in rows), "shown_median_ns", duration)
            for name, verb in (("Verification", "verification takes"), ("Signing", "signing takes"))
        ]

    return schemes.sentences(
        {heading: clauses(rows) for heading, rows in schemes.levels_and_baseline(host).items()},
        "No scheme that may be recommended was timed in signing or verification.",
    )


def medians(host: HostReport) -> pd.DataFrame:
    def cells(row: Row) -> Row:
        calls = _calls(host, row)
        times: Row = {"Level": row["security_level"] or None, "Implementation": row["implementation"]}
        for name, call in calls.items():
            times |= {
                f"{name} (µs)": scaled(call, "shown_median_ns", 1e-3),
                f"{name} ± (%)": schemes.margin(call),
            }
        return times | {"Marks": schemes.doubts({name.lower(): call for name, call in calls.items()})}

    return by_scheme(_timed(host), cells)


def variation(host: HostReport) -> pd.DataFrame:
    def cells(row: Row) -> Row:
        return {
            f"{name}, {kind} (%)": scaled(call, f"cv_{kind}", 100)
            for kind in ("within", "between")
            for name, call in _calls(host, row).items()
        }

    return by_scheme(_timed(host), cells)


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
    """Each scheme that several hosts have measured, with its shortest and its longest median."""
    measured = [each for each in host.report.hosts if schemes.is_measured(each)]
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
        return found | {"Marks": schemes.doubts({name.lower(): row for name, row in ends.items()})}

    return by_scheme((group[0] for group in groups.values() if len(group) > 1), cells)


def _calls(host: HostReport, subject: Row) -> dict[str, Row | None]:
    return {name: host.beside("operations", subject, operation=key) for key, name in OPERATION_NAMES.items()}


def _timed(host: HostReport) -> list[Row]:
    return [row for row in host.rows("sizes", primary=True) if host.beside("operations", row)]
