"""Which limit does each scheme hit first on each chain?"""

import pandas as pd

from pqsigbench.errors import UserError, suggestion
from pqsigbench_analysis.capacity.limits import GRADUAL, LIMITS, limit_in_short
from pqsigbench_analysis.findings.answers import Answer, answers_for, target
from pqsigbench_analysis.findings.shown import is_upper_bound, rows_on, shown_chains, shown_rows
from pqsigbench_analysis.layout.cells import field
from pqsigbench_analysis.layout.frames import MARK, TIMES
from pqsigbench_analysis.layout.wording import exact, series, spaced
from pqsigbench_analysis.questions import schemes
from pqsigbench_analysis.questions.blocks import KEY_LOCATIONS
from pqsigbench_analysis.questions.schemes import by_scheme, frame_of
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.marks import Doubt, doubt
from pqsigbench_analysis.tables.report import HostReport, grouped


def answer(host: HostReport) -> list[str]:
    if not host.is_measured:
        return [schemes.NO_ANSWER]
    outcomes: dict[str, list[str]] = {}
    for each in answers_for(host):
        outcome = "No scheme that may be recommended carries any transaction"
        if each.lead:
            verdict, limit = target(each.subject), LIMITS[each.subject["binding_limit"]].label
            outcome = f"The scheme that carries most {verdict} the target, and is limited by {limit}"
        outcomes.setdefault(outcome, []).append(each.name)
    said = [f"{outcome}, on: {'; '.join(names)}." for outcome, names in outcomes.items()]
    return said or ["No scheme that may be recommended has been set against a chain."]


def leaders(host: HostReport) -> pd.DataFrame:
    """For each chain, the scheme that carries most, of those that may be recommended."""

    def cells(each: Answer) -> Row:
        return {
            "Scenario": each.chain["scenario"],
            "Required (tx/s)": each.chain["required_tps"],
            "Carries most": each.lead and series((row["scheme_name"] for row in each.lead.leaders), 4),
            "Headroom": each.lead and each.subject["headroom"],
            "Limited by": each.lead and spaced(each.subject["binding_limit"]),
            "Meet the target": f"{len(each.meeting)} of {len(each.field)}",
        }

    return frame_of("Chain", ((each.name, cells(each)) for each in answers_for(host)))


def capacity(host: HostReport) -> pd.DataFrame:
    """Each scheme's headroom H and the limit that binds, on the chains that lead the report."""
    chains = shown_chains(host.report)
    names = [chain["scenario_name"] for chain in chains]

    def cells(subject: Row) -> Row:
        found: Row = {}
        for chain, name in zip(chains, names, strict=True):
            group = name if names.count(name) == 1 else chain["scenario"]
            row = next(iter(shown_rows(host, scenario=chain["scenario"], scheme=subject["scheme"])), None)
            found[f"{group}, H {TIMES}"] = row and row["headroom"]
            found[f"{group}, H {TIMES}{MARK}"] = "≤" if row and is_upper_bound(row) else None
            found[f"{group}, Limit"] = row and limit_in_short(row["binding_limit"])
        return found

    subjects = (first for first, *_ in grouped(rows_on(host, chains), "scheme"))
    return schemes.in_sections(host, subjects, cells)


def capacity_notes(host: HostReport) -> list[str]:
    rows = rows_on(host, shown_chains(host.report))
    timed = [row for row in rows if not row["bound_by_bytes"] and not row["size_only"]]
    stored = [row["scenario_name"] for row in rows if row["key_location"] != "transaction"]
    projected = [row["scenario_name"] for row in timed if row["processor_projected"]]
    thin = [row["scheme_name"] for row in timed if row["too_little_data"]]
    named = {
        "The key is stored on chain on {}, and sent in each transaction elsewhere.": stored,
        "Where time binds on {}, it is projected to more threads than the host has.": projected,
        "The time of {} is as found.": [row["scheme_name"] for row in timed if doubt(row) == Doubt.AS_FOUND],
        "The time of {} rests on too little data.": thin,
    }
    return [note.format(series(names)) for note, names in named.items() if names]


def first_scenario(host: HostReport) -> str:
    """Empty if no chain has a row."""
    return next((row["scenario"] for row in host.rows("headroom")), "")


def about(host: HostReport, scenario: str) -> str:
    chains = host.report.rows("chains", scenario=scenario)
    said = "".join(f"{chain['scenario_name']}: {chain['description']}".removesuffix(": ") for chain in chains)
    return said or "No chain has a row: the model needs a timed block, and each chain's classical schemes."


def limits(host: HostReport, scenario: str) -> pd.DataFrame:
    """The rate that each limit allows, as a multiple of the required one. The best scheme is first."""

    def cells(row: Row) -> Row:
        marks = ["at most" * is_upper_bound(row), doubt(row)]
        marks += ["threads projected"] * row["processor_projected"]
        return {
            "Bytes a transaction": round(row["transaction_bytes"]),
            "Headroom": row["headroom"],
            "Limited by": spaced(row["binding_limit"]),
            **{spaced(name).capitalize(): field(row, f"{name}_tps", row["required_tps"]) for name in GRADUAL},
            "Marks": ", ".join(filter(None, marks)) or None,
        }

    return by_scheme(_rows(host, scenario), cells)


def each_limit(frame: pd.DataFrame) -> pd.DataFrame:
    """The columns of `limits` that are limits, for the schemes whose transactions fit."""
    fitting = frame if frame.empty else frame[frame["Headroom"] > 0]
    return fitting.filter([spaced(name).capitalize() for name in GRADUAL])


def key_locations(host: HostReport, scenario: str) -> pd.DataFrame:
    """Headroom with the key in each place, at the chain's own prices."""

    def cells(row: Row) -> Row:
        rows = host.rows("key_locations", scenario=scenario, scheme=row["scheme"], own_price=True)
        return {KEY_LOCATIONS[each["key_location"]]: each["headroom"] for each in rows}

    return by_scheme(filter(cells, _rows(host, scenario)), cells)


def flips(host: HostReport, scenario: str) -> pd.DataFrame:
    """What would change the verdict on the scheme that carries most."""
    answers = [each for each in answers_for(host) if each.chain["scenario"] == scenario and each.lead]
    return by_scheme(
        (flip for each in answers for flip in each.flips_of(each.subject)),
        lambda row: {
            "Assumption": row["assumption"],
            "Now": row["choice"] or ("none" if row["value"] is None else exact(row["value"])),
            "Changed to": row["flips_with"] or exact(row["flips_at"]),
            "Then the target is": "missed" if row["meets_target"] else "met",
        },
    )


def _rows(host: HostReport, scenario: str) -> list[Row]:
    known = [chain["scenario"] for chain in host.report.rows("chains")]
    if scenario and scenario not in known:
        raise UserError(f"The report has no scenario '{scenario}'. {suggestion(scenario, known)}")
    rows = shown_rows(host, scenario=scenario)
    return sorted(rows, key=lambda row: (row["size_only"], -row["sustainable_tps"]))
