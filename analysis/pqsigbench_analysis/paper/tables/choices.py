"""Tables of who carries most on which chain, and of how firm that is."""

from collections.abc import Sequence

from pqsigbench_analysis.findings import answers
from pqsigbench_analysis.findings.ranking import Lead, contenders
from pqsigbench_analysis.layout import cells, wording
from pqsigbench_analysis.layout.table import Column, PaperTable, numeric, text
from pqsigbench_analysis.layout.wording import DASH, rounded, series, spaced
from pqsigbench_analysis.paper import assumptions
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport

_MOST_FLIPS = 3


def answers_table(host: HostReport, chains: Sequence[Row]) -> PaperTable:
    rows = []
    for chain in chains:
        about = [chain["scenario_name"], rounded(chain["required_tps"])]
        for answer in answers.by_level(host, chain):
            standards = contenders(host, chain["scenario"], stateless_standards=True, band=answer.band)
            row = [*about, answer.band.short, *_leaders(answer.lead, answer.field)]
            rows.append(row + _leaders(answer.standard, standards))
            about = ["", ""]
    columns = [text("Chain", 11), *numeric("Needs\ntx/s"), text("Level")]
    for group, em in (("Of all ranked schemes", 17), ("Of the stateless standards", 11)):
        columns += [Column("Carries most", group, text=True, em=em), Column("Headroom", group)]
        columns += [Column("Limit", group, text=True)]
    caption = (
        f"The post-quantum scheme that carries most on each chain at each security level, on {host.label}. "
        "Schemes that are named together cannot be told apart, and the headroom is that of the first."
    )
    return PaperTable(caption, columns, rows, _unanswered(host, chains))


def choices_table(host: HostReport) -> PaperTable:
    return answers_table(host, host.report.rows("chains"))


def _leaders(lead: Lead | None, field: list[Row]) -> list[str]:
    if lead is None:
        fits = any(row["binding_limit"] != "transaction_size" for row in field)
        return ["none carries any" if fits else "none fits" if field else DASH, "", ""]
    names = series((row["scheme_name"] for row in (*lead.leaders, *lead.undecided)), 3)
    names += " (unpaired)" * (not lead.paired)
    return [names, wording.headroom(lead.first["headroom"]), cells.limit(lead.first)]


def _unanswered(host: HostReport, chains: Sequence[Row]) -> list[str]:
    return [
        f"{chain['scenario_name']} needs {series(lacking)}, which was not measured."
        for chain in chains
        if (
            lacking := [
                each for each in chain["classical_schemes"].split() if not host.row("sizes", scheme=each)
            ]
        )
    ]


def margins_table(host: HostReport, chains: Sequence[Row]) -> PaperTable:
    rows = []
    for answer in answers.headline(host, chains) if host.row("flips") else []:
        row = answer.subject
        following = row["next_limit_tps"] / row["required_tps"] if row["next_limit"] else None
        rows.append([
            answer.name,
            row["scheme_name"],
            wording.headroom(row["headroom"]),
            cells.limit(row),
            wording.headroom(following),
            spaced(row["next_limit"]),
            "meets" if row["headroom"] >= 1 else "misses",
            "; ".join(map(assumptions.change, answer.flips[:_MOST_FLIPS])) or "only another target",
        ])  # fmt: skip
    columns = [text("Chain", 7), text("Scheme", 9)]
    for group in ("First limit", "Next limit"):
        columns += [Column("Headroom", group), Column("", group, text=True)]
    columns += [text("Verdict"), text("Any one of these would reverse it", 24)]
    caption = (
        f"How firm each verdict is on {host.label}, for the leader at the lowest security level or, where "
        "nothing fits, for the smallest transaction. The smallest changes come first."
    )
    return PaperTable(caption, columns, rows, spaced=True)


def firmness_table(host: HostReport) -> PaperTable:
    return margins_table(host, host.report.rows("chains"))
