"""A report that is never written: one host's stored tables, and the chains' tables as they are asked for."""

from collections.abc import Collection, Mapping
from pathlib import Path

from pqsigbench_analysis.capacity.candidates import Candidates
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.columns import FLIPS
from pqsigbench_analysis.capacity.known_by_size import Listed
from pqsigbench_analysis.findings.firmness import flip_rows
from pqsigbench_analysis.tables.frames import Columns, as_columns
from pqsigbench_analysis.tables.report import Report
from pqsigbench_analysis.tabulation.chains import capacity_tables
from pqsigbench_analysis.tabulation.stored import Times


class AskedReport(Report):
    def __init__(
        self,
        times: Times,
        chains: Mapping[str, Chain],
        listed: Mapping[str, Listed],
        schemes: Collection[str] = (),
        *,
        every_flip: bool = False,
    ) -> None:
        super().__init__(Path())
        self.times = times
        self.candidates = Candidates(self.hosts[0], listed, schemes)
        tables = capacity_tables([self.candidates], chains)
        tables[FLIPS] = flip_rows(self.candidates, chains, every=every_flip)
        self._to_make = {table.name: (table, rows) for table, rows in tables.items()}

    def _read(self, table: str) -> Columns:
        return self.times.tables.get(table) or as_columns(*self._to_make[table])
