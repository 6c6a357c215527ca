"""The median, CV and headroom tables of the main text. They say in words what others say in marks."""

from collections.abc import Callable, Sequence

from pqsigbench_analysis.capacity.headroom import shown_rows
from pqsigbench_analysis.findings.levels import BANDS, band_of
from pqsigbench_analysis.layout import cells, wording
from pqsigbench_analysis.layout.table import Column, PaperTable, numeric, text
from pqsigbench_analysis.layout.wording import DASH, OPERATION_NAMES, microseconds, percent, series, whole
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, grouped
from pqsigbench_analysis.tables.times import Time

_UNRANKED = {"broken": "Broken, and shown only for comparison", "classical": "Classical"}
_SIZE_ONLY = "Known by size alone: upper bounds, never ranked"
_ORDER = [*(band.heading for band in BANDS), *_UNRANKED.values(), _SIZE_ONLY]


def _under_headings(
    host: HostReport, subjects: list[Row], row: Callable[[Row], list[str]]
) -> list[list[str]]:
    def heading(subject: Row) -> str:
        if subject.get("size_only"):
            return _SIZE_ONLY
        return _UNRANKED.get(subject["status"]) or band_of(host.report, subject["scheme"]).heading

    rows = []
    for title in _ORDER:
        if alike := [row(subject) for subject in subjects if heading(subject) == title]:
            rows += [[title], *alike]
    return rows


def _name(row: Row) -> str:
    return str(row["scheme_name"]) + " (our code)" * bool(row["own_code"])


def _timed_subjects(host: HostReport) -> list[Row]:
    subjects = host.rows("sizes", primary=True)
    return [row for row in subjects if host.beside("operations", row) or host.beside("blocks", row)]


def _median(row: Row | None, column: str = "shown_median_ns") -> list[str]:
    if row is None or not row[column]:
        return [DASH, ""]
    return [microseconds(row[column]), percent(cells.reach(row)) if row["time"] == Time.QUIET else "as found"]


def medians_table(host: HostReport) -> PaperTable:
    def row(subject: Row) -> list[str]:
        operations = [host.beside("operations", subject, operation=each) for each in OPERATION_NAMES]
        return [
            subject["scheme_name"],
            "stateful" if subject["signatures_per_key"] else subject["status"],
            "our own" if subject["own_code"] else subject["implementation"],
            whole(subject["public_key_bytes"]),
            whole(subject["signature_bytes_mean"]),
            *(cell for each in operations for cell in _median(each)),
            *_median(host.beside("blocks", subject, workload="transfer"), "shown_ns_per_tx"),
        ]

    columns = [
        text("Scheme", 11),
        text("Status"),
        text("Code", 9),
        *numeric("Key", "Signature", group="Bytes"),
    ]
    for group in (*OPERATION_NAMES.values(), "Block, per transfer"):
        columns += numeric("µs", "±", group=group)
    rows = _under_headings(host, _timed_subjects(host), row)
    caption = (
        f"Sizes and undisturbed median times on {host.label}, by security level. "
        "± is the wider side of the 95% interval."
    )
    if any("as found" in each for each in rows):
        caption += " Where the run could not tell the undisturbed time, it is as found, with the noise."
    return PaperTable(caption, columns, rows, cells.gap_notes(host, "operation", "transfer"))


def variation_table(host: HostReport) -> PaperTable:
    def row(subject: Row) -> list[str]:
        operations = [host.beside("operations", subject, operation=each) for each in OPERATION_NAMES]
        cvs = (cells.field(each, column) for each in operations for column in ("cv_within", "cv_between"))
        return [_name(subject), *(DASH if cv is None else percent(cv).removesuffix("%") for cv in cvs)]

    columns = [text("Scheme", 11)]
    for group in ("Key generation", "Signing", "Verification"):
        columns += numeric("in", "across", group=group)
    caption = (
        f"The coefficient of variation (CV) as found on {host.label}, in percent: of the calls in one "
        "process, and of the medians across processes. A dash means too few of either."
    )
    subjects = [each for each in _timed_subjects(host) if host.beside("operations", each)]
    return PaperTable(caption, columns, _under_headings(host, subjects, row), wide=False)


def capacity_table(host: HostReport, chains: Sequence[Row]) -> PaperTable:
    found = [row for chain in chains for row in shown_rows(host, scenario=chain["scenario"])]
    by_place = {(row["scheme"], row["scenario"]): row for row in found}
    chains = [chain for chain in chains if any(row["scenario"] == chain["scenario"] for row in found)]

    def row(subject: Row) -> list[str]:
        each_chain = (by_place.get((subject["scheme"], chain["scenario"])) for chain in chains)
        return [_name(subject), *(cell for each in each_chain for cell in _headroom(each))]

    columns = [cells.SCHEME]
    for chain in chains:
        group = wording.clipped(chain["scenario_name"], 22)
        columns += [Column("H", group), Column("Limit", group, text=True)]
    caption = (
        f"Headroom H on {host.label}: the rate that a chain sustains over the rate that it needs, and the "
        "limit that binds. Below 1 the requirement is missed. Each row is hypothetical, but for the scheme "
        "that a chain runs today."
    )
    subjects = [first for first, *_ in grouped(found, "scheme")]
    return PaperTable(caption, columns, _under_headings(host, subjects, row), _capacity_notes(chains, found))


def _headroom(row: Row | None) -> list[str]:
    if row is None:
        return [DASH, ""]
    if not row["sustainable_tps"]:
        return ["0", cells.limit(row)]
    return ["≤" * bool(row["size_only"]) + wording.headroom(row["headroom"]), cells.limit(row)]


def _capacity_notes(chains: Sequence[Row], rows: list[Row]) -> list[str]:
    timed = [row for row in rows if not row["bound_by_bytes"] and not row["size_only"]]
    named = {
        "The key is stored on chain on {}, and sent in each transaction elsewhere.": [
            chain["scenario_name"] for chain in chains if chain["key_location"] != "transaction"
        ],
        "Where time binds on {}, it is projected to more threads than the host has.": [
            row["scenario_name"] for row in timed if row["processor_projected"]
        ],
        "The time of {} is as found.": [row["scheme_name"] for row in timed if row["time"] == Time.AS_FOUND],
        "The time of {} rests on too little data.": [
            row["scheme_name"] for row in timed if row["too_little_data"]
        ],
    }
    return [note.format(series(names)) for note, names in named.items() if names]
