"""Tables of who carries most on which chain, and of how firm that is."""

from collections.abc import Sequence

from pqsigbench_analysis.capacity.limits import GRADUAL, limit_in_short
from pqsigbench_analysis.findings.answers import Answer, answer_for, answers_for, target
from pqsigbench_analysis.findings.shown import shown_chains
from pqsigbench_analysis.layout import wording
from pqsigbench_analysis.layout.table import Column, PaperTable, numeric, text
from pqsigbench_analysis.layout.wording import DASH, rounded, series, spaced
from pqsigbench_analysis.paper.chain_wording import change
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport

_MOST_FLIPS = 3


def answers_table(host: HostReport, of_all: bool = False) -> PaperTable:
    chains = host.report.rows("chains") if of_all else shown_chains(host.report)
    rows = []
    for chain in chains:
        about = [chain["scenario_name"], rounded(chain["required_tps"])]
        for answer in answer_for(host, chain).by_level:
            rows.append([*about, answer.band.short, *_leaders(answer), *_leaders(answer.standards)])
            about = ["", ""]
    columns = [text("Chain", 11), *numeric("Needs\ntx/s"), text("Level")]
    for group, em in (("Of all ranked schemes", 17), ("Of the stateless standards", 11)):
        columns += [Column("Carries most", group, text=True, em=em), Column("Headroom", group)]
        columns += [Column("Limit", group, text=True)]
    caption = (
        f"The post-quantum scheme that carries most on each chain among those of each security level, on "
        f"{host.label}. Schemes that are named together cannot be told apart, and the headroom is that of "
        "the first."
    )
    return PaperTable(caption, columns, rows, _unanswered(host, chains))


def _leaders(answer: Answer) -> list[str]:
    if not (lead := answer.lead):
        fits = any(row["binding_limit"] in GRADUAL for row in answer.field)
        return ["none carries any" if fits else "none fits" if answer.field else DASH, "", ""]
    names = series((row["scheme_name"] for row in lead.leaders), 3) + " (unpaired)" * (not lead.paired)
    return [names, wording.headroom(lead.first["headroom"]), limit_in_short(lead.first["binding_limit"])]


def _unanswered(host: HostReport, chains: Sequence[Row]) -> list[str]:
    notes = []
    for chain in chains:
        needed = chain["classical_schemes"].split()
        if lacking := [each for each in needed if not host.row("sizes", scheme=each)]:
            notes.append(f"{chain['scenario_name']} needs {series(lacking)}, which was not measured.")
    return notes


def margins_table(host: HostReport, of_all: bool = False) -> PaperTable:
    rows = []
    for answer in (
        answers_for(host, None if of_all else shown_chains(host.report)) if host.row("flips") else []
    ):
        row = answer.subject
        following = row["next_limit_tps"] / row["required_tps"] if row["next_limit"] else None
        rows.append([
            answer.name,
            row["scheme_name"],
            wording.headroom(row["headroom"]),
            limit_in_short(row["binding_limit"]),
            wording.headroom(following),
            spaced(row["next_limit"]),
            target(row),
            "; ".join(map(change, answer.flips_of(row)[:_MOST_FLIPS])) or "only another target",
        ])  # fmt: skip
    columns = [text("Chain", 7), text("Scheme", 9)]
    for group in ("First limit", "Next limit"):
        columns += [Column("Headroom", group), Column("", group, text=True)]
    columns += [text("Verdict"), text("Any one of these would reverse it", 24)]
    caption = (
        f"How firm each verdict is on {host.label}, for the leader or, where nothing fits, for the "
        "smallest transaction. The smallest changes come first."
    )
    return PaperTable(caption, columns, rows, spaced=True)
