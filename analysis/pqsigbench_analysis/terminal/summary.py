"""What a run prints last: the headline table, what went wrong, and where the report is."""

from collections.abc import Iterator

import rich.table

from pqsigbench.paths import Results
from pqsigbench_analysis.findings.ranking import faster_than_primary
from pqsigbench_analysis.layout import between_runs
from pqsigbench_analysis.layout.marks import cautions
from pqsigbench_analysis.layout.wording import TIE
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.marks import CAUTIONS, Doubt, Remark, doubt, remarks
from pqsigbench_analysis.tables.report import Hosting, HostReport, Report, grouped, subject_of
from pqsigbench_analysis.terminal.console import console, figure, new_table
from pqsigbench_analysis.workloads.networks import labels, setting_of

_MARKS = {
    "~": "as found, noise included",
    "?": "uncertain, from noise or too little data",
    "!": "a broken scheme",
    "+": "this project's implementation",
    "#": "see the note below",
    "^": "added by you, while another implementation stands for the scheme",
    "*": "from another run than the unmarked times, and so unpaired",
}
_OF_A_NAME = {Remark.BROKEN: "!", Remark.OWN_CODE: "+"}
_OF_A_TIME = {Doubt.AS_FOUND: "~", Doubt.NOISY: "?", Doubt.TOO_LITTLE_DATA: "?", None: ""}
_HOSTING = {Hosting.VIRTUAL: "virtual machine", Hosting.UNKNOWN: "may be a virtual machine"}


def print_summary(results: Results) -> int:
    """Returns 1 if the report names a failed host, an unreadable run or a failed cell."""
    report, output = Report(results.report), console()
    for host in report.hosts:
        output.print(f"\n{_heading(host)}", style="bold")
        rows = host.rows("operations") + host.rows("blocks", workload="transfer")
        rows = [row for row in rows if row["primary"] or row["added"]]
        usual_run = max(grouped(rows, "run"), key=len, default=[])
        if rows := [row | {"unpaired": row not in usual_run} for row in rows]:
            output.print(_headline(rows))
            output.print(_key(host, rows))
        if networks := host.rows("networks"):
            output.print(_networks(networks))
            output.print(f"Unless a row says otherwise: {setting_of(networks[0])}.".replace(TIE, " "))
        for line in (*cautions(rows), *_added_elsewhere(host, rows), *_faster_than_primary(host)):
            output.print(line, soft_wrap=True)
    output.print()
    for warning in report.rows("warnings"):
        output.print("Warning, {host}: {message} {fix}".format(**warning), style="yellow", soft_wrap=True)
    for line, fault in _gaps(report):
        output.print(line, style="red" if fault else "dim", soft_wrap=True)
    pdf = results.report / "report.pdf"
    ending = f"Report: {pdf}" if pdf.exists() else f"No PDF was made. Tables and figures: {results.report}"
    output.print(ending, soft_wrap=True)
    return int(bool(report.rows("missing", fault=True)))


def failures_in_the_report(results: Results) -> list[str]:
    """It reads the tables alone."""
    return [line for line, fault in _gaps(Report(results.report)) if fault]


def _heading(host: HostReport) -> str:
    notes = [host.machine["cpu_model"], _HOSTING.get(host.hosting), "EMULATED" * host.emulated]
    notes += ["NOT A MEASUREMENT"] * (not host.is_measured)
    return f"{host.name}: {', '.join(filter(None, notes))}"


def _headline(rows: list[Row]) -> rich.table.Table:
    table = new_table(
        ["Scheme", "Back end"], ["Keygen\nµs", "Sign\nµs", "Verify\nµs", "Block\nµs/tx", "Block\nB/tx"]
    )
    for alike in grouped(rows, "scheme", "implementation"):
        first, cells = alike[0], {row.get("operation", "transfer"): row for row in alike}
        block, code = cells.get("transfer"), f" in {first['implementation']}" * first["added"]
        table.add_row(
            f"{first['scheme']}{code} {_scheme_marks(first)}".strip(),
            first["backend"],
            *(
                _microseconds(cells.get(operation), "shown_median_ns")
                for operation in ("keygen", "sign", "verify")
            ),
            _microseconds(block, "shown_ns_per_tx"),
            figure(block["bytes_per_tx"] if block else None),
        )
    return table


def _networks(rows: list[Row]) -> rich.table.Table:
    columns = {
        "Tx/s": "committed_tps",
        "Model": "model_tps",
        "Interval\ns": "block_interval_s",
        "Slowed": "slowdown",
    }
    table = new_table(["Network"], list(columns))
    for label, row in zip(labels(rows), rows, strict=True):
        table.add_row(label.replace(TIE, " "), *(figure(row[name]) for name in columns.values()))
    return table


def _microseconds(row: Row | None, column: str) -> str:
    return _time_mark(row) + figure(row[column] / 1000) if row else "-"


def _scheme_marks(row: Row) -> str:
    signs = "".join(_OF_A_NAME[each] for each in remarks(row, *_OF_A_NAME))
    return signs + "#" * bool(remarks(row, *CAUTIONS)) + "^" * (not row["primary"])


def _time_mark(row: Row) -> str:
    return "*" * bool(row["unpaired"]) + _OF_A_TIME[doubt(row)]


def _key(host: HostReport, rows: list[Row]) -> str:
    machine = host.machine
    used = "".join(_scheme_marks(row) + _time_mark(row) for row in rows)
    meanings = "".join(f"; {mark} {meaning}" for mark, meaning in _MARKS.items() if mark in used)
    key = f"Undisturbed medians{meanings}."
    if not host.is_measured:
        return key
    if machine["disturbed_slowdown"]:
        slowed = f"{machine['disturbed_share']:.0%} of short calls"
        key += f"\nOther work slowed {slowed}, typically by {machine['disturbed_slowdown']:.2f} times."
    if machine["detectable_difference"] is not None:
        key += f"\nSmallest detectable difference in verification: {machine['detectable_difference']:.1%}."
    return "\n".join([key, *between_runs.clock(host), between_runs.margin(host)])


def _added_elsewhere(host: HostReport, shown: list[Row]) -> Iterator[str]:
    """Additions that ran, but in none of the headline's workloads. Those that failed are among the gaps."""
    for row in host.rows("provenance", added=True):
        if subject_of(row) not in map(subject_of, shown):
            yield "Added, and shown in the report's tables: {scheme} in {implementation}.".format(**row)


def _faster_than_primary(host: HostReport) -> Iterator[str]:
    faster = faster_than_primary(host)
    # Our builds of a scheme are one code, so the fastest speaks for all.
    slowest_first = sorted(faster, key=lambda rows: -rows[0]["ratio"])
    ours = {rows[0]["scheme"]: rows for rows in slowest_first if rows[0]["own_code"]}
    for rows in faster:
        if (first := rows[0])["own_code"] and rows is not ours[first["scheme"]]:
            continue
        code = first["implementation"] + " (this project's code)" * first["own_code"]
        ratios = ", ".join(
            f"{row['measure'].replace('transfer', 'block')} {figure(row['ratio'])}"
            + " (unpaired)" * (not row["paired"])
            for row in rows
        )
        primary = first["reference_implementation"]
        yield f"{first['scheme']}: {code} is faster than the primary {primary}. Ratio of times: {ratios}."


def _gaps(report: Report) -> Iterator[tuple[str, bool]]:
    """One line for all of a host's cells that share a cause. Faults come last, nearest to the prompt."""
    gaps = report.frame("missing").sort_values("fault", kind="stable")
    gaps["what"] = gaps["implementation"].where(gaps["kind"] == "cell", gaps["run"])
    causes = gaps.groupby(["fault", "kind", "host", "what", "stage", "reason"], sort=False)
    for (fault, kind, host, what, stage, reason), same in causes:
        cells = f"{len(same)} cell{'s' * (len(same) > 1)} of {', '.join(same['scheme'].unique())} in {what}"
        absent = "Not run" if stage == "unsupported" else "Left out"
        starts = {
            "host": f"Failed, {host} ({stage})",
            "run": f"Unreadable, {host}, run {what}",
            "cell": f"Failed, {host}, {cells} ({stage})" if fault else f"{absent}, {host}, {cells}",
        }
        yield f"{starts[str(kind)]}: {reason}", bool(fault)
