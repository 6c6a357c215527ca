"""An implementation with all that the model needs to set it against a chain."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from pqsigbench_analysis.capacity import parts, processor
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.consensus import Commit, commit_of
from pqsigbench_analysis.capacity.limits import Load
from pqsigbench_analysis.capacity.parts import End
from pqsigbench_analysis.capacity.processor import Node, Parts
from pqsigbench_analysis.capacity.transactions import Sizes, Transaction, transaction_of
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, subject_of
from pqsigbench_analysis.tables.times import Time


@dataclass(frozen=True)
class Candidate:
    sizes: Sizes
    classical: Mapping[str, Sizes] = field(default_factory=dict)
    """Those that sign beside it."""
    parts: Mapping[str, Parts] = field(default_factory=dict)
    """Its own and theirs, by scheme."""
    node: Node | None = None
    """None for a scheme that is known by size alone."""
    time: Time | None = None
    """Of its single verifications and of the hash."""

    def time_on(self, chain: Chain) -> Time | None:
        """As found if the way in which any signer is verified on that chain is."""
        spends = processor.as_spend(chain, self.parts)
        for each in self.parts.values():
            if ("spend" if spends else each.quickest(chain.keys_live)[1]) in each.as_found:
                return Time.AS_FOUND
        return self.time

    def transaction(self, chain: Chain) -> Transaction:
        return transaction_of(chain, self.sizes, self.classical)

    def load(self, chain: Chain, transaction: Transaction | None = None) -> Load:
        """Other times for the same scheme share its `transaction`."""
        transaction = transaction or self.transaction(chain)
        commit = self.commit(chain, transaction)
        if not self.node:
            return Load(chain, transaction, None, commit)
        speedup = self.node.speedup(chain.threads)
        if commit.method != "aggregate":
            commit = commit._replace(seconds=commit.seconds / speedup)
        return Load(chain, transaction, self.work(chain, transaction).seconds(speedup), commit)

    def work(self, chain: Chain, transaction: Transaction) -> processor.Work:
        assert self.node, "it was timed"
        return processor.work(chain, transaction, self.parts, self.node)

    def commit(self, chain: Chain, transaction: Transaction) -> Commit:
        return commit_of(chain, transaction, self.parts.get(self.sizes.scheme))


def is_secure_enough(chain: Chain, scheme: Row) -> bool:
    """A classical scheme stays, for comparison. One of unknown level does not."""
    level: int = scheme["security_level"] or 0
    return level >= chain.min_security_level or scheme["status"] == "classical"


class Candidates:
    """Those of one host. It reads each part once, however many chains ask."""

    def __init__(self, host: HostReport) -> None:
        self.host = host
        self._nodes: dict[tuple[Time, End], Node | None] = {}
        self._parts: dict[tuple[str, str, Time, End], Parts | None] = {}

    def lacking(self, chain: Chain) -> list[str]:
        """The chain's classical schemes that this host has not timed. Without them, nothing can be said."""
        timed = {
            row["scheme"]
            for row in self._classical_rows(chain)
            if parts.main_row(self.host, row, Time.AS_FOUND)
        }
        return [scheme for scheme in chain.classical_schemes if scheme not in timed]

    def classical(self, chain: Chain) -> dict[str, Sizes]:
        return {row["scheme"]: self.sizes(row) for row in self._classical_rows(chain)}

    def of(self, subject: Row, chain: Chain, end: End = "high") -> Candidate | None:
        """In the chain's time if all signers have it, or else as found. `subject` is a row of `sizes`."""
        signers = [*self._classical_rows(chain), subject]
        for time in (chain.time, Time.AS_FOUND):
            timed = {row["scheme"]: each for row in signers if (each := self.signature(row, time, end))}
            if len(timed) < len({subject["scheme"], *chain.classical_schemes}):
                continue
            node = self.node(time, end)
            if not node and processor.as_spend(chain, timed):
                node = Node(0, speedups=parts.speedups(self.host))
            if node:
                return Candidate(self.sizes(subject), self.classical(chain), timed, node, time)
        return None

    def entrants(self, chain: Chain, **equal: object) -> Iterator[tuple[Row, Candidate]]:
        """Each implementation's row of `sizes`, if the chain admits it and it was timed."""
        for subject in self.host.rows("sizes", **equal):
            if is_secure_enough(chain, subject) and (candidate := self.of(subject, chain)):
                yield subject, candidate

    def sizes(self, subject: Row) -> Sizes:
        """An implementation that only verifies is given the primary one's signatures."""
        row = (subject["verify_only"] and self._primary(subject["scheme"])) or subject
        longest = row["max_signature_bytes"]
        mean, is_classical = row["signature_bytes_mean"] or longest, row["status"] == "classical"
        return Sizes(row["scheme"], row["public_key_bytes"], mean, longest, is_classical)

    def node(self, time: Time, end: End) -> Node | None:
        if (time, end) not in self._nodes:
            self._nodes[time, end] = parts.node_parts(self.host, time, end)
        return self._nodes[time, end]

    def signature(self, subject: Row, time: Time, end: End) -> Parts | None:
        if (key := (subject["scheme"], subject["implementation"], time, end)) not in self._parts:
            main, node = parts.main_row(self.host, subject_of(subject), time), self.node(time, end)
            per_byte = node.hash_per_byte if node else 0
            self._parts[key] = parts.signature_parts(self.host, main, per_byte, time, end) if main else None
        return self._parts[key]

    def _primary(self, scheme: str) -> Row | None:
        return self.host.row("sizes", scheme=scheme, primary=True)

    def _classical_rows(self, chain: Chain) -> list[Row]:
        return [row for scheme in chain.classical_schemes if (row := self._primary(scheme))]
