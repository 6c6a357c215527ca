"""What `pqsigbench headroom` was asked about one chain."""

from functools import cached_property
from pathlib import Path

from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.findings.answers import Answer, answer_for
from pqsigbench_analysis.tabulation.asked import AskedReport


class Question:
    """Its report has the tables of this chain alone."""

    def __init__(self, typed: str, file: Path, chain: Chain, report: AskedReport) -> None:
        self.typed, self.file, self.chain, self.report = typed, file, chain, report
        self.candidates, self.host = report.candidates, report.hosts[0]

    @cached_property
    def answer(self) -> Answer:
        return answer_for(self.host, self.report.rows("chains")[0])

    def name_of(self, scheme: str | None) -> str:
        """As it is printed."""
        if measured := self.host.row("sizes", scheme=scheme):
            return str(measured["scheme_name"])
        listed = self.candidates.listed.get(scheme or "")
        return listed.name if listed else str(scheme)
