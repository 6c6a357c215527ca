"""The paper's answer for a chain: who carries most, limited by what, and what would change that."""

from collections.abc import Sequence
from dataclasses import dataclass

from pqsigbench_analysis.capacity.flips import LIFTED_BY, factor, nearest_first
from pqsigbench_analysis.findings.levels import BANDS, Band
from pqsigbench_analysis.findings.ranking import Lead, carries_most, contenders
from pqsigbench_analysis.layout import wording
from pqsigbench_analysis.paper.settings import MOST_CHAINS
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, Report


def shown_chains(report: Report, chosen: Sequence[str] = ()) -> list[Row]:
    """The user's choice, or else the chains with a live rule. `X (more)` is a variant of X, and left out."""
    if chosen:
        return [chain for scenario in chosen for chain in report.rows("chains", scenario=scenario)]
    chains = report.rows("chains")
    real = [each for each in chains if report.rows("chain_rules", scenario=each["scenario"], status="live")]
    variants = tuple(f"{chain['scenario_name']} (" for chain in real or chains)
    return [chain for chain in real or chains if not chain["scenario_name"].startswith(variants)][
        :MOST_CHAINS
    ]


@dataclass(frozen=True)
class Answer:
    """For one chain and one band of security levels, among the schemes that may be recommended."""

    host: HostReport
    chain: Row
    band: Band
    field: list[Row]
    lead: Lead | None
    """None if no scheme carries anything."""

    @property
    def name(self) -> str:
        return str(self.chain["scenario_name"])

    @property
    def subject(self) -> Row:
        """The leader, or for want of one the scheme with the smallest transaction."""
        return self.lead.first if self.lead else min(self.field, key=lambda row: row["transaction_bytes"])

    @property
    def standard(self) -> Lead | None:
        return carries_most(self.host, self.chain["scenario"], stateless_standards=True, band=self.band)

    @property
    def has_target(self) -> bool:
        """Without one, the requirement is today's capacity."""
        return "target_tps" in self._stated

    @property
    def other_place(self) -> str | None:
        """Where else the key could live. None if the chain's file says nothing of keys."""
        if not self._stated & {"key_location", "keys_per_transaction"}:
            return None
        return "chain" if self.chain["key_location"] == "transaction" else "transaction"

    @property
    def field_moved(self) -> list[Row]:
        """The field's rows of `key_locations`, with the key in the other place."""
        where = {"scenario": self.chain["scenario"], "key_location": self.other_place, "own_price": True}
        schemes = {row["scheme"] for row in self.field}
        return [row for row in self.host.rows("key_locations", **where) if row["scheme"] in schemes]

    @property
    def moved(self) -> list[Row]:
        """Of those that carry anything, the subject's, and the best if it is better."""
        rows = [row for row in self.field_moved if row["sustainable_tps"]]
        own = [row for row in rows if row["scheme"] == self.subject["scheme"]]
        best = max([*own, *rows], key=lambda row: row["sustainable_tps"], default=None)
        return [*own, best] if best and best not in own else own

    @property
    def flips(self) -> list[Row]:
        """The single changes that reverse the subject's verdict. The target's own is the headroom again."""
        rows = self.host.rows("flips", scheme=self.subject["scheme"], scenario=self.chain["scenario"])
        return nearest_first(row for row in rows if row["assumption"] != "target_tps")

    @property
    def levers(self) -> list[Row]:
        """The same without the key's place, and first those that lift the limit that binds."""
        lifting = LIFTED_BY[self.subject["binding_limit"]]
        others = (row for row in self.flips if row["assumption"] != "key_location")
        return sorted(others, key=lambda row: row["assumption"] not in lifting)

    @property
    def gain(self) -> float | None:
        """The leader's rate with the key in the other place, over its rate as it is."""
        own = (row for row in self.moved if row["scheme"] == self.subject["scheme"])
        return next((self.over_leader(row["sustainable_tps"]) for row in own), None)

    @property
    def spare(self) -> float:
        return self.over_leader(self.subject["processor_tps"])

    @property
    def until_next(self) -> float:
        return self.over_leader(self.subject["next_limit_tps"])

    @property
    def standard_share(self) -> float:
        return self.over_leader(self.standard.first["sustainable_tps"] if self.standard else 0)

    def over_leader(self, rate: float) -> float:
        """Only for an answer that has a leader."""
        return float(rate / self.subject["sustainable_tps"])

    @property
    def agreement(self) -> tuple[int, int]:
        """On how many real hosts the leader leads or ties, and on how many it has a rate."""
        where = {"scenario": self.chain["scenario"], "scheme": self.subject["scheme"]}
        hosts = [each for each in self.host.report.real_hosts if each.row("headroom", **where)]
        leads = filter(None, (carries_most(host, where["scenario"], band=self.band) for host in hosts))
        return sum(any(row["scheme"] == where["scheme"] for row in lead.leaders) for lead in leads), len(
            hosts
        )

    @property
    def holds_everywhere(self) -> bool:
        return len(set(self.agreement)) == 1

    def amount(self, row: Row) -> str:
        """A headroom in a sentence. A target that is missed never prints as met."""
        if row["headroom"] < 1:
            return wording.percent(min(row["headroom"], 0.99)) if row["headroom"] >= 0.001 else "under 0.1%"
        return f"{wording.headroom(row['headroom'])} times"

    def in_full(self, row: Row) -> str:
        requirement = "the target" if self.has_target else "today\u2019s capacity"
        return f"{self.amount(row)}{' of' * (row['headroom'] < 1)} {requirement}"

    @property
    def _stated(self) -> set[str]:
        return {
            rule["rule"] for rule in self.host.report.rows("chain_rules", scenario=self.chain["scenario"])
        }


def by_level(host: HostReport, chain: Row) -> list[Answer]:
    """Lowest level first. An emulated host gives no answer."""
    return [
        Answer(host, chain, band, field, carries_most(host, chain["scenario"], band=band))
        for band in ([] if host.emulated else BANDS)
        if (field := contenders(host, chain["scenario"], band=band))
    ]


def headline(host: HostReport, chains: Sequence[Row]) -> list[Answer]:
    """For each chain that has any, the answer at the lowest level that it admits."""
    return [answer for chain in chains for answer in by_level(host, chain)[:1]]


def at_top_level(answers: Sequence[Answer]) -> list[tuple[Answer, Answer]]:
    """Each answer that has a leader, with the chain's answer at the highest level that was measured."""
    pairs = [
        (low, high)
        for low in answers
        for high in by_level(low.host, low.chain)[1:]
        if low.lead and high.band != BANDS[-1]
    ]
    top = max((BANDS.index(high.band) for _, high in pairs), default=0)
    return [(low, high) for low, high in pairs if high.band == BANDS[top]]


def shares(pairs: Sequence[tuple[Answer, Answer]]) -> list[float]:
    """Of `at_top_level`: what the higher level's leader carries, over what the lower one's does."""
    return [low.over_leader(high.subject["sustainable_tps"]) for low, high in pairs]


def least_firm(answers: Sequence[Answer]) -> tuple[Answer, Row] | None:
    """The verdict on a leader that the smallest change of a number reverses, and that change."""
    flips = [(each, flip) for each in answers if each.lead for flip in each.flips if not flip["flips_with"]]
    return min(flips, key=lambda pair: factor(pair[1]), default=None)


def most_overstated(answers: Sequence[Answer]) -> Row | None:
    """The leader whose headroom of the published kind is furthest above the full one."""
    known = [each.subject for each in answers if each.lead and each.subject["simple_headroom"]]
    return max(known, key=lambda row: row["simple_headroom"] / row["headroom"], default=None)
