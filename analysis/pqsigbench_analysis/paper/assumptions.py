"""A chain's rules, and changes to them, in words."""

from pqsigbench_analysis.layout.wording import exact, spaced
from pqsigbench_analysis.tables.columns import Row

_NUMBERS = {
    "base_bytes": "{} other bytes a transaction",
    "base_gas": "a base cost of {} gas",
    "bandwidth_mbit_per_second": "a link of {} Mbit/s",
    "block_bytes": "blocks of {} bytes",
    "block_gas": "blocks of {} gas",
    "block_interval_seconds": "a block every {} s",
    "block_weight": "blocks of {} weight units",
    "deadline_seconds": "a deadline of {} s",
    "fanout": "a fan-out of {}",
    "gas_per_byte": "{} gas a byte",
    "gas_per_microsecond": "{} gas a µs",
    "gas_per_stored_byte": "{} gas a stored byte",
    "hop_latency_ms": "{} ms a hop",
    "keys_per_transaction": "a key count of {} a transaction",
    "max_transaction_bytes": "a limit of {} bytes a transaction",
    "migrated_share": "a migrated share of {}",
    "new_account_share": "a share of new accounts of {}",
    "nodes": "a node count of {}",
    "shards": "a shard count of {}",
    "target_tps": "a target of {} tx/s",
    "threads": "a thread count of {}",
    "validation_share": "a processor share of {}",
    "validators": "a validator count of {}",
    "verified_twice_share": "a share verified twice of {}",
    "votes_per_block": "{} votes a block from each validator",
}
_CHOICES = {
    "transaction": "the key in each transaction",
    "chain": "the key on chain",
    "cache": "prepared keys in a cache",
    "validate_first": "blocks validated before they are relayed",
    "forward_first": "blocks relayed before they are validated",
    "coded": "blocks relayed in coded pieces",
    "none": "no cosigner",
}


def change(flip: Row) -> str:
    """Such as `a block every 167 s (now 600)`."""
    if flip["flips_with"]:
        return _CHOICES[flip["flips_with"]]
    return f"{_number(flip['assumption'], flip['flips_at'])} (now {exact(flip['value'])})"


def stated(rule: Row) -> str:
    """A row of `chain_rules.csv`, such as `a block every 600 s`."""
    if rule["choice"]:
        return _CHOICES.get(rule["choice"], f"{spaced(rule['rule'])} {rule['choice']}")
    return _number(rule["rule"], rule["value"])


def _number(key: str, value: float) -> str:
    return _NUMBERS.get(key, f"{spaced(key)} {{}}").format(exact(value))
