"""A chain's rules. Each is declared here, once, with its phrase, range, unit and default."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import Field, ModelWrapValidatorHandler, PrivateAttr, model_validator

from pqsigbench.config.files import Settings
from pqsigbench.config.values import Identifier
from pqsigbench_analysis.capacity import rules
from pqsigbench_analysis.capacity.rules import COUNT, POSITIVE, QUANTITY, SHARE, SIZE, Label, Range, Rule
from pqsigbench_analysis.tables.times import Time

_INTERVAL = "block_interval_seconds"
_USUAL_CLASSICAL = "ecdsa-secp256k1"


class KeyLocation(StrEnum):
    TRANSACTION = "transaction"
    CHAIN = "chain"
    CACHE = "cache"


class Relay(StrEnum):
    VALIDATE_FIRST = "validate_first"
    FORWARD_FIRST = "forward_first"
    CODED = "coded"


_KEY_LOCATIONS: dict[str, str] = {
    KeyLocation.TRANSACTION: "the key in each transaction",
    KeyLocation.CHAIN: "the key on chain",
    KeyLocation.CACHE: "prepared keys in a cache",
}
_RELAYS: dict[str, str] = {
    Relay.VALIDATE_FIRST: "blocks validated before they are relayed",
    Relay.FORWARD_FIRST: "blocks relayed before they are validated",
    Relay.CODED: "blocks relayed in coded pieces",
}
_ALONE = {"none": "no cosigner"}
_TIMES: dict[str, str] = {Time.QUIET: "undisturbed times", Time.AS_FOUND: "times as found"}


class Native(Settings):
    """The scheme that the chain runs today, with the bytes that it takes on that chain's wire."""

    scheme: Identifier
    public_key_bytes: Annotated[int, SIZE]
    signature_bytes: Annotated[int, COUNT]
    verification_gas: Annotated[int | None, COUNT] = None


class Proposal(Settings):
    """A price for one verification that someone has proposed."""

    scheme: Identifier
    gas: Annotated[int, COUNT]
    source: Label


class Chain(Settings):
    """docs/describe-a-chain.md explains each key."""

    name: Label | None = None
    description: Annotated[str, Field(max_length=1000)] = ""
    status: rules.Status = "hypothetical"
    date: Label | None = None
    source: Label | None = None
    native: Native | None = None
    proposed_gas: Annotated[tuple[Proposal, ...], Field(max_length=50)] = ()

    target_tps: Annotated[float | None, Rule("a target of {}", POSITIVE, "tx/s")] = None
    shards: Annotated[int, Rule("a shard count of {}", COUNT)] = 1
    verified_twice_share: Annotated[float, Rule("a share verified twice of {}", SHARE)] = 0
    min_security_level: Annotated[int, Rule("security level {} or above", rules.LEVEL, varied=False)] = 0

    block_interval_seconds: Annotated[
        float | None, Rule("a block every {}", POSITIVE, "s", one_way=False)
    ] = None
    block_bytes: Annotated[int | None, Rule("blocks of {}", COUNT, "bytes", needs=_INTERVAL)] = None
    block_weight: Annotated[int | None, Rule("blocks of {}", COUNT, "weight units", needs=_INTERVAL)] = None
    block_gas: Annotated[int | None, Rule("blocks of {}", COUNT, "gas", needs=_INTERVAL)] = None
    base_gas: Annotated[int | None, Rule("a base cost of {}", COUNT, "gas")] = None
    gas_per_byte: Annotated[float, Rule("{} a byte", QUANTITY, "gas")] = 0
    gas_per_stored_byte: Annotated[float, Rule("{} a stored byte", QUANTITY, "gas", needs="block_gas")] = 0
    gas_per_microsecond: Annotated[float | None, Rule("{} a µs", POSITIVE, "gas", varied=False)] = None

    max_transaction_bytes: Annotated[int | None, Rule("a limit of {} a transaction", COUNT, "bytes")] = None
    # A chain that says nothing of its transactions has those of the published block.
    base_bytes: Annotated[int, Rule("{} a transaction", SIZE, "other bytes")] = 48
    keys_per_transaction: Annotated[int, Rule("a key count of {} a transaction", SIZE, varied=False)] = 2
    # The flips treat this and the cosigner apart, since each takes other rules with it.
    key_location: Annotated[KeyLocation | None, rules.WORD, Rule(words=_KEY_LOCATIONS, varied=False)] = None
    new_account_share: Annotated[float, Rule("a share of new accounts of {}", SHARE)] = 0
    cosigner: Annotated[Identifier | None, Rule("cosigner {}", words=_ALONE, varied=False)] = None
    migrated_share: Annotated[float, Rule("a migrated share of {}", SHARE)] = 1

    validators: Annotated[int | None, Rule("a validator count of {}", SIZE, needs=_INTERVAL)] = None
    votes_per_block: Annotated[
        float, Rule("{} a block from each validator", QUANTITY, "votes", needs="validators")
    ] = 1
    # The default is the largest proof in EIP 8292, which is for 1,000 votes.
    aggregate_proof_bytes: Annotated[
        int, Rule("a proof of {}", COUNT, "bytes", needs="validators", varied=False)
    ] = 227 * 1024

    bandwidth_mbit_per_second: Annotated[float | None, Rule("a link of {}", POSITIVE, "Mbit/s")] = None
    hop_latency_ms: Annotated[float, Rule("{} a hop", QUANTITY, "ms")] = 0
    nodes: Annotated[int | None, Rule("a node count of {}", COUNT, needs=_INTERVAL)] = None
    fanout: Annotated[int | None, Rule("a fan-out of {}", COUNT, needs=_INTERVAL, one_way=False)] = None
    relay: Annotated[Relay, rules.WORD, Rule(words=_RELAYS, needs=_INTERVAL)] = Relay.VALIDATE_FIRST
    deadline_seconds: Annotated[float | None, Rule("a deadline of {}", POSITIVE, "s", needs=_INTERVAL)] = None

    validation_share: Annotated[float, Rule("a processor share of {}", Range(rules.SMALLEST, 1))] = 1
    threads: Annotated[int, Rule("a thread count of {}", COUNT)] = 1
    time: Annotated[Time, rules.WORD, Rule(words=_TIMES, varied=False)] = Time.QUIET

    _provenance: dict[str, rules.Stated] = PrivateAttr(default_factory=dict)

    @model_validator(mode="wrap")
    @classmethod
    def _keep_provenance(cls, typed: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        chain = validate(typed)
        braced = (key for key in RULES if isinstance(typed.get(key), dict))
        chain._provenance = {key: rules.Stated.model_validate(typed[key]) for key in braced}
        return chain

    @model_validator(mode="after")
    def _complete(self) -> Self:
        stated = self.model_fields_set
        for key, rule in RULES.items():
            if key in stated and not self.allows(key):
                raise ValueError(f"{key} needs {rule.needs}. Add it")
        if len(stated & {"block_gas", "base_gas", "gas_per_byte"}) in (1, 2):
            raise ValueError("block_gas, base_gas and gas_per_byte go together. Give all three or none")
        if self.block_weight and "base_bytes" not in stated:
            raise ValueError("block_weight needs base_bytes, the bytes outside the witness. Add it")
        limits_blocks = self.block_bytes or self.block_weight or self.block_gas
        if not self.target_tps and not (self.native and limits_blocks):
            raise ValueError("target_tps is required, unless `native` and a limit on blocks set the target")
        if not self.target_tps and "shards" in stated:
            raise ValueError("shards divide target_tps, which is missing. Add it")
        if self.proposed_gas and not (self.gas_per_microsecond or self.native_gas):
            raise ValueError("proposed_gas needs gas_per_microsecond or native.verification_gas. Add one")
        return self

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        stored, keys = self.keys_live != KeyLocation.TRANSACTION, self.keys_per_transaction
        if "keys_per_transaction" in self.model_fields_set and stored == bool(keys):
            raise ValueError(
                f"key_location: {self.keys_live} contradicts keys_per_transaction: {keys}. "
                "A transaction carries keys only with key_location: transaction. Remove one of the two"
            )
        if self.new_account_share and not stored:
            raise ValueError(
                "new_account_share counts keys that are registered, but with key_location: transaction "
                "(the default) none is. Set key_location: chain, or remove new_account_share"
            )
        if self.fanout and self.nodes and self.fanout > self.nodes:
            raise ValueError(f"fanout: {self.fanout} is more than nodes: {self.nodes}. Change one of the two")
        return self

    @property
    def keys_live(self) -> KeyLocation:
        by_count = KeyLocation.TRANSACTION if self.keys_per_transaction else KeyLocation.CHAIN
        return self.key_location or by_count

    @property
    def keys_sent(self) -> int:
        return self.keys_per_transaction * (self.keys_live == KeyLocation.TRANSACTION)

    @property
    def deadline_s(self) -> float | None:
        return self.deadline_seconds or self.block_interval_seconds

    @property
    def native_scheme(self) -> str | None:
        return self.native.scheme if self.native else None

    @property
    def native_gas(self) -> int | None:
        return self.native.verification_gas if self.native else None

    @property
    def unmigrated_scheme(self) -> str:
        """What signs the transactions that have not moved to the new scheme."""
        return self.native_scheme or self.cosigner or _USUAL_CLASSICAL

    @property
    def classical_schemes(self) -> list[str]:
        """Those that sign beside the scheme that is judged."""
        schemes = (self.cosigner, self.unmigrated_scheme if self.migrated_share < 1 else None)
        return list(dict.fromkeys(filter(None, schemes)))

    def allows(self, key: str) -> bool:
        return RULES[key].needs in (None, *self.model_fields_set)

    def stated(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """The rules that the file states, each with its value, status, date and source."""
        of_the_file = self.model_dump(include={"status", "date", "source"})
        for key in filter(self.model_fields_set.__contains__, RULES):
            own = self._provenance[key].model_dump(exclude_none=True) if key in self._provenance else {}
            yield key, of_the_file | own | {"value": getattr(self, key)}

    def but(self, **values: object) -> Self:
        """The same chain with other values, unchecked. None removes a rule."""
        removed = {key: Chain.model_fields[key].default for key, each in values.items() if each is None}
        changed = self.model_copy(update=values | removed)
        changed.model_fields_set.difference_update(removed)
        return changed

    def with_keys(self, location: str) -> Self:
        """A key that moves into the transaction is sent once, and never registered."""
        if location == self.keys_live:
            return self
        if location == KeyLocation.TRANSACTION:
            return self.but(key_location=location, keys_per_transaction=1, new_account_share=None)
        return self.but(key_location=location, keys_per_transaction=None)


RULES = {
    key: each for key, info in Chain.model_fields.items() for each in info.metadata if isinstance(each, Rule)
}
