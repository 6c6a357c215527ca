"""Whether a chain's verdicts would change with this project's verifier in the place of the library."""

from collections.abc import Iterator

from pqsigbench_analysis.findings.levels import band_of, lowest_level
from pqsigbench_analysis.findings.ranking import carries_most, contenders
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport

_ALIKE = ("scenario", "scheme", "processor_workload", "time")


def ceiling_rows(host: HostReport) -> Iterator[Row]:
    """An emulated host's times decide nothing."""
    for chain in [] if host.emulated else host.report.rows("chains"):
        libraries = host.rows("headroom", scenario=chain["scenario"], primary=True)
        pairs = [(library, ours) for library in libraries if (ours := _fastest_alike(host, library))]
        choices = _choices(host, chain["scenario"], {ours["scheme"]: ours for _, ours in pairs})
        for library, ours in pairs:
            compared = ("implementation", "processor_tps", "headroom", "binding_limit", "run")
            yield {
                **ours,
                **{f"library_{column}": library[column] for column in compared},
                **choices,
                "target_changes": (ours["headroom"] >= 1) != (library["headroom"] >= 1),
                "limit_changes": ours["binding_limit"] != library["binding_limit"],
            }


def _fastest_alike(host: HostReport, library: Row) -> Row | None:
    """Of our builds whose time was found in the same way: another would compare unlike work."""
    same = {column: library[column] for column in _ALIKE}
    ours = host.rows("headroom", own_code=True, verify_only=True, **same)
    return max(ours, key=lambda row: row["processor_tps"], default=None)


def _choices(host: HostReport, scenario: str, ours: dict[str, Row]) -> Row:
    """Who carries most at the lowest level, with the libraries and with our verifier where there is one."""
    libraries = lowest_level(host.report, contenders(host, scenario))
    band = band_of(host.report, libraries[0]["scheme"]) if libraries else None
    if not (lead := carries_most(host, scenario, band=band)):
        return {"library_choice": None, "choice": None, "choice_changes": False}
    field = [ours.get(row["scheme"], row) for row in libraries]
    before = lead.first["scheme"]
    after = max(field, key=lambda row: (row["sustainable_tps"], row["scheme"] == before))["scheme"]
    return {"library_choice": before, "choice": after, "choice_changes": after != before}
