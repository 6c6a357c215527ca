"""Which limit does each scheme hit first on each chain?"""

import pandas as pd

from pqsigbench.errors import UserError, suggestion
from pqsigbench_analysis.capacity.limits import GRADUAL, LIMITS
from pqsigbench_analysis.findings.ranking import carries_most, contenders
from pqsigbench_analysis.layout.wording import exact, series, spaced
from pqsigbench_analysis.questions import schemes
from pqsigbench_analysis.questions.blocks import KEY_LOCATIONS
from pqsigbench_analysis.questions.schemes import by_scheme, frame_of, scaled
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport
from pqsigbench_analysis.tables.times import Time


def answer(host: HostReport) -> list[str]:
    if not schemes.is_measured(host):
        return [schemes.NO_ANSWER]
    outcomes: dict[str, list[str]] = {}
    for chain in _chains(host):
        if lead := carries_most(host, chain["scenario"]):
            verdict = "meets" if lead.first["headroom"] >= 1 else "misses"
            limit = LIMITS[lead.first["binding_limit"]].label
            outcome = f"The scheme that carries most {verdict} the target, and is limited by {limit}"
        else:
            outcome = "No scheme that may be recommended carries any transaction"
        outcomes.setdefault(outcome, []).append(chain["scenario_name"])
    said = [f"{outcome}, on: {'; '.join(names)}." for outcome, names in outcomes.items()]
    return said or ["No scheme that may be recommended has been set against a chain."]


def leaders(host: HostReport) -> pd.DataFrame:
    """For each chain, the scheme that carries most, of those that may be recommended."""

    def cells(chain: Row) -> Row:
        field, lead = contenders(host, chain["scenario"]), carries_most(host, chain["scenario"])
        return {
            "Scenario": chain["scenario"],
            "Required (tx/s)": chain["required_tps"],
            "Carries most": lead and series((row["scheme_name"] for row in lead.leaders), 4),
            "Headroom": lead and lead.first["headroom"],
            "Limited by": lead and spaced(lead.first["binding_limit"]),
            "Meet the target": f"{sum(row['headroom'] >= 1 for row in field)} of {len(field)}",
        }

    return frame_of("Chain", ((chain["scenario_name"], cells(chain)) for chain in _chains(host)))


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
        marks = {
            "at most": row["size_only"] and row["sustainable_tps"],
            "as found": row["time"] == Time.AS_FOUND,
            "threads projected": row["processor_projected"],
            "too little data": row["too_little_data"],
            "noisy": row["noisy"],
        }
        return {
            "Bytes a transaction": round(row["transaction_bytes"]),
            "Headroom": row["headroom"],
            "Limited by": spaced(row["binding_limit"]),
            **{
                spaced(name).capitalize(): scaled(row, f"{name}_tps", 1 / row["required_tps"])
                for name in GRADUAL
            },
            "Marks": ", ".join(mark for mark, applies in marks.items() if applies) or None,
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
    lead = carries_most(host, scenario)
    rows = host.rows("flips", scenario=scenario, scheme=lead.first["scheme"]) if lead else []
    return by_scheme(
        (row for row in rows if row["flips_with"] or row["flips_at"] is not None),
        lambda row: {
            "Assumption": row["assumption"],
            "Now": row["choice"] or ("none" if row["value"] is None else exact(row["value"])),
            "Changed to": row["flips_with"] or exact(row["flips_at"]),
            "Then the target is": "missed" if row["meets_target"] else "met",
        },
    )


def _chains(host: HostReport) -> list[Row]:
    return [chain for chain in host.report.rows("chains") if contenders(host, chain["scenario"])]


def _rows(host: HostReport, scenario: str) -> list[Row]:
    known = [chain["scenario"] for chain in host.report.rows("chains")]
    if scenario and scenario not in known:
        raise UserError(f"The report has no scenario '{scenario}'. {suggestion(scenario, known)}")
    rows = [row for row in host.rows("headroom", scenario=scenario) if row["primary"] or row["size_only"]]
    return sorted(rows, key=lambda row: (row["size_only"], -row["sustainable_tps"]))
