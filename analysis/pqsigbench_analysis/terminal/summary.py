"""What a run prints last: what was measured, each chain's answer, what needs attention, and the report."""

from collections.abc import Iterator

import rich.table

from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.paths import PAGE, Results, configs_dir
from pqsigbench.raw.networks import NETWORK
from pqsigbench_analysis.capacity.columns import SHOWN_CHAINS
from pqsigbench_analysis.capacity.limits import LIMITS
from pqsigbench_analysis.findings.answers import Answer, answers_for
from pqsigbench_analysis.findings.ranking import faster_than_primary
from pqsigbench_analysis.findings.shown import shown_chains
from pqsigbench_analysis.layout import between_runs
from pqsigbench_analysis.layout.marks import cautions
from pqsigbench_analysis.layout.wording import DASH, TIE, counted, figure, remarked, series, share
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.marks import Remark, doubt, remarks
from pqsigbench_analysis.tables.report import Hosting, HostReport, Report, grouped, subject_of
from pqsigbench_analysis.terminal.console import console, new_table
from pqsigbench_analysis.terminal.parts import Part, print_plainly
from pqsigbench_analysis.workloads.networks import labels, setting_of

_UNCERTAIN = "~"
_NEEDING_A_TOOL = (NETWORK, "cold")
_HOSTING = {Hosting.VIRTUAL: "virtual machine", Hosting.UNKNOWN: "may be a virtual machine"}


def print_summary(results: Results) -> int:
    """Returns 1 if the report names a failed host, an unreadable run or a failed cell."""
    report, output = Report(results.report), console()
    output.print()
    print_plainly([*(list(_measured(host)) for host in report.hosts), list(_chains(report))])
    output.print()
    # Each on one line, for those who search a log. Faults come last, nearest to the prompt.
    (ordinary, notable), failures = _omissions(report), _failures(report)
    said = {"dim": _in_one_line(ordinary), "yellow": _warnings(report, notable), "red": failures}
    for colour, lines in said.items():
        for line in lines:
            output.print(line, style=colour, soft_wrap=True)
    if (page := results.report / PAGE).exists():
        output.print(f"Explore: {page}", soft_wrap=True)
    pdf = results.report / "report.pdf"
    ending = f"Report: {pdf}" if pdf.exists() else f"No PDF was made. Tables and figures: {results.report}"
    output.print(ending, soft_wrap=True)
    return int(bool(failures))


def failures_in_the_report(results: Results) -> list[str]:
    """It reads the tables alone."""
    return _failures(Report(results.report))


def _measured(host: HostReport) -> Iterator[Part]:
    yield _heading(host)
    rows = host.rows("operations") + host.rows("blocks", workload="transfer")
    if rows := [row for row in rows if row["primary"] or row["added"]]:
        yield _headline(rows)
        yield " ".join(_key(host, rows))
    if networks := host.rows("networks"):
        yield _networks(networks)
        yield f"Unless a row says otherwise: {setting_of(networks[0])}."
    yield from (*cautions(rows), *_added_elsewhere(host, rows), *_faster_than_primary(host))


def _heading(host: HostReport) -> str:
    notes = [host.machine["cpu_model"], _HOSTING.get(host.hosting), "EMULATED" * host.emulated]
    notes += ["NOT A MEASUREMENT"] * (not host.is_measured)
    return f"{host.name}: {', '.join(filter(None, notes))}"


def _headline(rows: list[Row]) -> rich.table.Table:
    table = new_table(["Scheme", "Back end"], ["Keygen", "Sign", "Verify", "Block"])
    for alike in grouped(rows, "scheme", "implementation"):
        first, cells = alike[0], {row.get("operation", "transfer"): row for row in alike}
        name = first["scheme"] + f" in {first['implementation']}" * first["added"]
        table.add_row(
            remarked(name, [*remarks(first, Remark.BROKEN), *["not primary"] * (not first["primary"])]),
            ", ".join([first["backend"], *remarks(first, Remark.OWN_CODE)]),
            *(_microseconds(cells.get(each), "shown_median_ns") for each in ("keygen", "sign", "verify")),
            _microseconds(cells.get("transfer"), "shown_ns_per_tx"),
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
    return _UNCERTAIN * bool(doubt(row)) + figure(row[column] / 1000) if row else DASH


def _key(host: HostReport, rows: list[Row]) -> Iterator[str]:
    yield "Undisturbed medians in µs, and a block's for each transaction."
    if any(map(doubt, rows)):
        yield f"{_UNCERTAIN}{TIE}marks one that is noisy, or rests on little data."
    usual_run = max(grouped(rows, "run"), key=len)[0]["run"]
    if others := series(row["scheme"] for row in rows if row["run"] != usual_run):
        yield f"From another run, and so unpaired with the rest: {others}."
    if not host.is_measured:
        return
    if (least := host.machine["detectable_difference"]) is not None:
        yield f"This run tells apart verifications that differ by {least:.1%}."
    yield from (*between_runs.clock(host), between_runs.margin(host))


def _added_elsewhere(host: HostReport, shown: list[Row]) -> Iterator[str]:
    """Additions that ran, but in none of the headline's workloads. Those that failed are among the gaps."""
    for row in host.rows("provenance", added=True):
        if subject_of(row) not in map(subject_of, shown):
            yield "Added, and shown in the report's tables: {scheme} in {implementation}.".format(**row)


def _faster_than_primary(host: HostReport) -> Iterator[str]:
    """What a user has added gets its ratios, and the rest one line."""
    others = []
    for rows in faster_than_primary(host):
        if not (first := rows[0])["added"]:
            others.append(first["scheme"])
            continue
        ratios = ", ".join(
            f"{row['measure'].replace('transfer', 'block')} {figure(row['ratio'])}"
            + " (unpaired)" * (not row["paired"])
            for row in rows
        )
        code, primary = first["implementation"], first["reference_implementation"]
        yield f"{first['scheme']}: {code} is faster than the primary {primary}. Ratio of times: {ratios}."
    if others:
        yield f"Other code is faster for {series(others, 4)}: see tables/ratios.csv."


def _chains(report: Report) -> Iterator[Part]:
    host, has_chains = report.hosts[0], (report.folder / "tables" / SHOWN_CHAINS.file_name).exists()
    if not (answers := answers_for(host, shown_chains(report)) if has_chains else []):
        return
    caveat = " (NOT A MEASUREMENT)" * (not host.is_measured)
    yield f"What carries most, of the schemes timed on {host.name}{caveat}:"
    table = new_table(["Chain", "Transaction", "Scheme", "Limited by"], ["Of today"])
    for answer in answers:
        table.add_row(answer.name, str(answer.chain["transaction_name"]), *_leader(answer))
    yield table
    chain, campaign = answers[0].chain["scenario"], host.machine["campaign"]
    yield f"For more: pqsigbench headroom {chain} --campaign {campaign}"


def _leader(answer: Answer) -> tuple[str, str, str]:
    best, lead = answer.subject, answer.lead
    name = remarked(best["scheme_name"], ["tied"] * bool(lead.tied)) if lead else "none"
    kept = (
        f"{figure(best['sustainable_tps'])}/s"
        if best["share_of_today"] is None
        else share(best["share_of_today"])
    )
    return name, LIMITS[best["binding_limit"]].short, kept


def _omissions(report: Report) -> tuple[list[Row], list[Row]]:
    """The ordinary ones, such as a build for another processor, and those that need attention."""
    ordinary: list[Row] = []
    notable: list[Row] = []
    gaps = report.rows("missing", fault=False)
    added = load_catalogue(configs_dir()).added if gaps else set()
    for gap in gaps:
        loses_a_scheme = not report.rows("sizes", host=gap["host"], scheme=gap["scheme"])
        is_notable = loses_a_scheme or gap["workload"] in _NEEDING_A_TOOL or gap["implementation"] in added
        (notable if is_notable else ordinary).append(gap)
    return ordinary, notable


def _in_one_line(ordinary: list[Row]) -> Iterator[str]:
    if ordinary:
        cells = counted(len(ordinary), "cell").replace(TIE, " ")
        yield f"Left out for ordinary reasons: {cells}. See tables/missing.csv."


def _warnings(report: Report, not_run: list[Row]) -> Iterator[str]:
    for alike in grouped(report.rows("warnings"), "message", "fix"):
        yield f"Warning, {series(row['host'] for row in alike)}: {alike[0]['message']} {alike[0]['fix']}"
    for alike in grouped(not_run, "host", "reason"):
        yield f"Not run, {alike[0]['host']}, {_cells(alike)}: {alike[0]['reason']}"


def _failures(report: Report) -> list[str]:
    """One line for all of a host's cells that share a cause."""
    lines = []
    for alike in grouped(
        report.rows("missing", fault=True), "host", "run", "implementation", "stage", "reason"
    ):
        starts = {
            "host": "Failed, {host} ({stage})",
            "run": "Unreadable, {host}, run {run}",
            "cell": "Failed, {host}, {cells} ({stage})",
        }
        lines.append(f"{starts[alike[0]['kind']]}: {{reason}}".format(**alike[0], cells=_cells(alike)))
    return lines


def _cells(gaps: list[Row]) -> str:
    schemes, builds = (
        ", ".join(dict.fromkeys(gap[name] for gap in gaps)) for name in ("scheme", "implementation")
    )
    return f"{len(gaps)} cell{'s' * (len(gaps) > 1)} of {schemes} in {builds}"
