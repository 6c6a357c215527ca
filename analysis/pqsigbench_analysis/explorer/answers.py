"""One host's answer to every choice, as the text that the page shows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pqsigbench_analysis.capacity.candidates import Candidates
from pqsigbench_analysis.capacity.changes import applied
from pqsigbench_analysis.capacity.known_by_size import Listed
from pqsigbench_analysis.capacity.limits import LIMITS
from pqsigbench_analysis.explorer.choices import Choices
from pqsigbench_analysis.findings.answers import Answer
from pqsigbench_analysis.findings.shown import remarks_on
from pqsigbench_analysis.findings.what_ifs import WhatIf, at_level
from pqsigbench_analysis.layout import marks, wording
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import Report

Texts = tuple[str, ...]
"""One answer, as `explore.js` unpacks it: today's rate, `_COLUMNS`, the remarks, and each level's ranking."""

_COLUMNS: tuple[Callable[[Row], str], ...] = (
    marks.rate,
    lambda row: marks.share_of_today(row) if row["share_of_today"] is not None else "",
    lambda row: marks.fee_multiple(row) if row["fee_multiple"] and row["sustainable_tps"] else "",
    lambda row: LIMITS[row["binding_limit"]].letter,
)


class Asking(NamedTuple):
    report_folder: Path
    listed: Mapping[str, Listed]
    choices: Sequence[Choices]
    schemes: Sequence[str]
    """A column has a cell for each of these, and a ranking names them by their places here."""

    def of_host(self, name: str) -> list[list[Texts]]:
        """For each chain, by kind of transaction and then by its `changes`."""
        (host,) = (each for each in Report(self.report_folder).hosts if each.name == name)
        candidates = Candidates(host, self.listed)
        return [list(self._on_chain(candidates, each)) for each in self.choices]

    def _on_chain(self, candidates: Candidates, choices: Choices) -> Iterator[Texts]:
        host, chain = candidates.host, choices.chain
        (about,) = host.report.rows("chains", scenario=choices.scenario)
        demanding = [applied(chain, level.change) for level in choices.levels.values()]
        for kind in chain.answered_kinds:
            what_if = WhatIf(candidates, chain, about | {"transaction": kind})
            remarks: dict[str, str] = {}
            for change in choices.changes():
                answer = what_if.under(change)
                rows = {row["scheme"]: row for row in answer.rows}
                for scheme in rows.keys() - remarks.keys():
                    remarks[scheme] = ", ".join(remarks_on(rows[scheme], host))
                yield (
                    next((wording.figure(row["today_tps"]) for row in rows.values() if row["today_tps"]), ""),
                    *(
                        "|".join(cell(rows[each]) if each in rows else "" for each in self.schemes)
                        for cell in _COLUMNS
                    ),
                    "|".join(remarks.get(each, "") for each in self.schemes),
                    *(self._ranking(at_level(answer, each)) for each in demanding),
                )

    def _ranking(self, answer: Answer) -> str:
        standards = answer.standards
        groups = (
            answer.rows,
            answer.lead.leaders if answer.lead else [],
            [standards.subject] if standards.lead else [],
            answer.contenders,
        )
        lists = (" ".join(str(self.schemes.index(row["scheme"])) for row in rows) for rows in groups)
        return "|".join((*lists, " ".join(place.label or wording.DASH for place in answer.places)))
