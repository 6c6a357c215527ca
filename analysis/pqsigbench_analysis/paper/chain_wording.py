"""A chain's rules and its answer, in words."""

from pqsigbench_analysis.capacity.chains import RULES
from pqsigbench_analysis.findings.answers import Answer, meets_target
from pqsigbench_analysis.layout import wording
from pqsigbench_analysis.layout.wording import exact
from pqsigbench_analysis.tables.columns import Row


def change(flip: Row) -> str:
    """Such as `a block every 167 s (now 600)`."""
    rule = RULES[flip["assumption"]]
    if flip["flips_with"]:
        return rule.said(flip["flips_with"])
    return f"{rule.said(flip['flips_at'])} (now {exact(flip['value'])})"


def amount(row: Row) -> str:
    """A headroom in a sentence. A target that is missed never prints as met."""
    if meets_target(row):
        return f"{wording.headroom(row['headroom'])} times"
    return wording.percent(min(row["headroom"], 0.99)) if row["headroom"] >= 0.001 else "under 0.1%"


def in_full(row: Row, answer: Answer) -> str:
    requirement = "the target" if answer.has_target else "today\u2019s capacity"
    return f"{amount(row)}{' of' * (not meets_target(row))} {requirement}"
