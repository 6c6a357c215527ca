"""Where was it measured, how far can that be trusted, and which files does the report have?"""

import csv

import pandas as pd

from pqsigbench_analysis.layout import between_runs
from pqsigbench_analysis.layout.cells import PERCENT, field
from pqsigbench_analysis.layout.wording import counted, percent, sentence, series
from pqsigbench_analysis.questions import schemes
from pqsigbench_analysis.questions.schemes import frame_of
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, Report, grouped


def not_a_measurement(host: HostReport) -> str:
    """Empty for a host whose times mean something."""
    why = "is emulated" if host.emulated else "only exercised the pipeline, or its data was generated"
    return f"Not a measurement: {host.name} {why}. Its times say nothing about any hardware." * (
        not host.is_measured
    )


def introduction(host: HostReport) -> str:
    others = [each.label for each in host.report.hosts if each is not host]
    said = [
        f"Host: {host.name} ({host.machine['cpu_model']}).",
        sentence(host.machine["description"], 500),
        f"The report also has {series(others)}." * bool(others),
    ]
    return " ".join(filter(None, said))


def answer(host: HostReport) -> list[str]:
    machine, report = host.machine, host.report
    said = [schemes.NO_ANSWER] * (not host.is_measured)
    if not said and machine["timed_cells"]:
        said.append(
            f"On {host.name}, {machine['quiet_cells']:,} of {counted(machine['timed_cells'], 'timed cell')} "
            f"have an undisturbed time, and {machine['marked_cells']:,} carry a mark."
        )
        if (smallest := machine["detectable_difference"]) is not None:
            said.append(
                f"The smallest difference in verification that its run can detect is {percent(smallest)}."
            )
        said += [*between_runs.clock(host), between_runs.margin(host)]
    found = counted(len(report.rows("warnings")), "warning"), counted(len(report.rows("missing")), "gap")
    return [*said, f"The report has {counted(len(report.hosts), 'host')}, {found[0]} and {found[1]}."]


def machines(report: Report) -> pd.DataFrame:
    def cells(host: HostReport) -> Row:
        row = host.machine
        return {
            "Processor": row["cpu_model"],
            "Kind": host.hosting.value if host.emulated or row["measurement"] else "no measurement",
            "Cores used": row["cores_used"],
            "Rounds": row["rounds"],
            "Disturbed calls (%)": field(row, "disturbed_share", PERCENT),
            "Noise floor (%)": field(row, "noise_floor", PERCENT),
            "Detectable difference (%)": field(row, "detectable_difference", PERCENT),
            "Between runs (%)": field(row, "between_runs", PERCENT),
            "Timed cells": row["timed_cells"],
            "Marked cells": row["marked_cells"],
        }

    return frame_of("Host", ((host.name, cells(host)) for host in report.hosts))


def warnings(report: Report) -> pd.DataFrame:
    """Hosts with the same warning share a row."""
    groups = grouped(report.rows("warnings"), "message", "fix")
    return frame_of(
        "Hosts",
        (
            (series(row["host"] for row in rows), {"Warning": rows[0]["message"], "Fix": rows[0]["fix"]})
            for rows in groups
        ),
    )


def gaps(report: Report) -> pd.DataFrame:
    """What lacks a result for the same reason shares a row."""

    def cells(rows: list[Row]) -> Row:
        first = rows[0]
        code = " in ".join(series((row[name] for row in rows), 4) for name in ("scheme", "implementation"))
        what = {"host": "the host", "run": f"the run {series(row['run'] for row in rows)}"}
        return {
            "Missing": what.get(first["kind"], f"{counted(len(rows), 'cell')} of {code}"),
            "Stage": first["stage"],
            "Reason": first["reason"],
        }

    groups = grouped(report.rows("missing"), "kind", "stage", "reason")
    return frame_of("Hosts", ((series(row["host"] for row in rows), cells(rows)) for rows in groups))


def tables(report: Report) -> pd.DataFrame:
    found = []
    for path in sorted((report.folder / "tables").glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            rows = csv.reader(file)
            found.append((path.stem, {"Columns": len(next(rows, [])), "Rows": sum(1 for _ in rows)}))
    return frame_of("Table", found)


def figures(report: Report) -> list[Row]:
    """Those that have data, as rows of `index.csv`."""
    return report.figures
