"""An implementation with all that the model needs to set it against a chain."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace

from pqsigbench_analysis.capacity import parts, processor
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.consensus import Commit, commit_of
from pqsigbench_analysis.capacity.gas_prices import gas_price, price_of, recovering_native
from pqsigbench_analysis.capacity.known_by_size import Listed
from pqsigbench_analysis.capacity.limits import TIMED, Load
from pqsigbench_analysis.capacity.parts import End
from pqsigbench_analysis.capacity.processor import Node, Parts
from pqsigbench_analysis.capacity.transactions import Sizes, Transaction, transaction_of
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, subject_of
from pqsigbench_analysis.tables.times import Time

# An interval whose slow end is this many times the mean says more about the rounds than about the scheme.
_WIDEST_INTERVAL = 2


@dataclass(frozen=True)
class Candidate:
    sizes: Sizes
    others: Mapping[str, Sizes] = field(default_factory=dict)
    """Those that sign beside it, or vote."""
    parts: Mapping[str, Parts] = field(default_factory=dict)
    """Its own and theirs, by scheme."""
    node: Node | None = None
    """None for a scheme that is known by size alone."""
    time: Time | None = None
    """Of its single verifications and of the hash."""
    expected: "Candidate | None" = None
    """The same with each time at its mean, where this one's are at their slow ends."""
    too_little_data: bool = False

    def time_on(self, chain: Chain) -> Time | None:
        """As found if the way in which any signer is verified on that chain is."""
        spends = processor.as_spend(chain, self.parts)
        for each in self.parts.values():
            if ("spend" if spends else each.quickest(chain.mix()[0][1])[1]) in each.as_found:
                return Time.AS_FOUND
        return self.time

    def transaction(self, chain: Chain) -> Transaction:
        return transaction_of(chain, self.sizes, self.others)

    def load(self, chain: Chain, transaction: Transaction | None = None) -> Load:
        """Without a time where an uncertain one would decide. Other times share its `transaction`."""
        transaction, commit = transaction or self.transaction(chain), self.commit(chain)
        if not self.node:
            return Load(chain, transaction, None, commit)
        speedup = self.node.speedup(chain.threads)
        load = Load(
            chain, transaction, self.work(chain, transaction).seconds(speedup), commit.sped_up(speedup)
        )
        if (
            self.expected
            and load.binding in TIMED
            and self._is_in_doubt(load, self.expected.load(chain, transaction))
        ):
            return Load(chain, transaction, None, Commit(commit.bytes, commit.can_vote))
        return load

    def _is_in_doubt(self, slow: Load, usual: Load) -> bool:
        times = ((slow.seconds or 0, usual.seconds or 0), (slow.commit.all_seconds, usual.commit.all_seconds))
        too_wide = any(end > _WIDEST_INTERVAL * mean for end, mean in times)
        return too_wide or (self.too_little_data and slow.binding != usual.binding)

    def work(self, chain: Chain, transaction: Transaction) -> processor.Work:
        assert self.node, "it was timed"
        return processor.work(chain, transaction, self.parts, self.node)

    def commit(self, chain: Chain) -> Commit:
        voter = self.others.get(chain.vote_scheme or "", self.sizes)
        return commit_of(chain, voter, self.parts.get(voter.scheme))


def is_admitted(chain: Chain, scheme: Row) -> bool:
    """A classical scheme stays whatever the level, for comparison. One of unknown level does not."""
    if chain.accepted_schemes and scheme["scheme"] not in (chain.native_scheme, *chain.accepted_schemes):
        return False
    # There it is the native scheme itself, which has a row already.
    if scheme["scheme"] == recovering_native(chain):
        return False
    level: int = scheme["security_level"] or 0
    return level >= chain.min_security_level or scheme["status"] == "classical"


class Candidates:
    """Those of one host. It reads each part once, however many chains ask."""

    def __init__(
        self, host: HostReport, listed: Mapping[str, Listed] | None = None, chosen: Collection[str] = ()
    ) -> None:
        """If any schemes are `chosen`, no other gets a row."""
        self.host, self.listed, self.chosen = host, listed or {}, chosen
        self._nodes: dict[tuple[Time, End], Node | None] = {}
        self._parts: dict[tuple[str, str, Time, End], Parts | None] = {}

    def admits(self, chain: Chain, scheme: Row) -> bool:
        return is_admitted(chain, scheme) and (not self.chosen or scheme["scheme"] in self.chosen)

    def lacking(self, chain: Chain) -> list[str]:
        """The chain's other schemes that this host has not timed. Without them, only bytes can answer."""
        rows = filter(None, map(self._primary, chain.other_schemes))
        timed = {row["scheme"] for row in rows if parts.main_row(self.host, row, Time.AS_FOUND)}
        return [scheme for scheme in chain.other_schemes if scheme not in timed]

    def of(self, subject: Row, chain: Chain, end: End = "high") -> Candidate | None:
        """In the chain's time if all signers have it, or else as found. `subject` is a row of `sizes`."""
        schemes = {subject["scheme"], *chain.other_schemes}
        signers = [*filter(None, map(self._primary, chain.other_schemes)), subject]
        for time in (chain.time, Time.AS_FOUND):
            timed = {row["scheme"]: each for row in signers if (each := self._signature(row, time, end))}
            if len(timed) < len(schemes):
                continue
            node = self._node(time, end)
            if not node and processor.as_spend(chain, timed):
                node = Node(0, speedups=parts.speedups(self.host))
            if node:
                sizes = {row["scheme"]: self._priced(row, chain) for row in signers}
                found = Candidate(sizes[subject["scheme"]], sizes, timed, node, time)
                if end != "high":
                    return found
                thin = any(each.too_little_data for each in timed.values())
                return replace(found, expected=self.of(subject, chain, "value"), too_little_data=thin)
        return None

    def entrants(self, chain: Chain, **equal: object) -> Iterator[tuple[Row, Candidate]]:
        """Each implementation's row of `sizes`, if the chain admits it and it was timed."""
        for subject in self.host.rows("sizes", **equal):
            if self.admits(chain, subject) and (candidate := self.of(subject, chain)):
                yield subject, candidate

    def by_size(self, scheme: str, chain: Chain) -> Candidate | None:
        """Without any time. None if its sizes, or those of another of the chain's schemes, are unknown."""
        known = {
            each: sizes for each in (scheme, *chain.other_schemes) if (sizes := self._sizes_of(each, chain))
        }
        return Candidate(known[scheme], known) if known.keys() >= {scheme, *chain.other_schemes} else None

    def today(self, chain: Chain) -> Load | None:
        """The chain with its native scheme, by bytes alone if that was not timed."""
        if not (scheme := chain.native_scheme):
            return None
        timed = (row := self._primary(scheme)) and self.of(row, chain)
        candidate = timed or self.by_size(scheme, chain)
        return candidate.load(chain) if candidate else None

    def _sizes_of(self, scheme: str, chain: Chain) -> Sizes | None:
        if row := self._primary(scheme):
            return self._priced(row, chain)
        if entry := self.listed.get(scheme):
            return entry.sizes(scheme)
        # The chain's file has the sizes of its own scheme.
        return Sizes(scheme, 0, 0, 0) if scheme == chain.native_scheme else None

    def _priced(self, subject: Row, chain: Chain) -> Sizes:
        """An implementation that only verifies is given the primary one's signatures."""
        row = (subject["verify_only"] and self._primary(subject["scheme"])) or subject
        longest, entry = row["max_signature_bytes"], self.listed.get(row["scheme"])
        usual = entry.signature_bytes if entry and entry.longest_bytes == longest else longest
        price = gas_price(self.host, chain, subject) if chain.charges_as_measured else None
        key = 0 if entry and entry.recovers_key else row["public_key_bytes"]
        return Sizes(
            *(row["scheme"], key, row["signature_bytes_mean"] or usual, longest),
            is_classical=row["status"] == "classical",
            aggregates=bool(entry and entry.aggregates),
            measured_gas=price_of(price) if price else None,
        )

    def _node(self, time: Time, end: End) -> Node | None:
        if (time, end) not in self._nodes:
            self._nodes[time, end] = parts.node_parts(self.host, time, end)
        return self._nodes[time, end]

    def _signature(self, subject: Row, time: Time, end: End) -> Parts | None:
        if (key := (subject["scheme"], subject["implementation"], time, end)) not in self._parts:
            main, node = parts.main_row(self.host, subject_of(subject), time), self._node(time, end)
            per_byte = node.hash_per_byte if node else 0
            self._parts[key] = parts.signature_parts(self.host, main, per_byte, time, end) if main else None
        return self._parts[key]

    def _primary(self, scheme: str) -> Row | None:
        return self.host.row("sizes", scheme=scheme, primary=True)
