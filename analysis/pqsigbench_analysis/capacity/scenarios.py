"""The tables that say what a chain's file states, whatever was measured."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from pqsigbench_analysis.capacity import columns, propagation
from pqsigbench_analysis.capacity.chains import Chain, Relay
from pqsigbench_analysis.capacity.changes import in_words, path_of
from pqsigbench_analysis.capacity.limits import required_tps
from pqsigbench_analysis.layout import wording
from pqsigbench_analysis.tables.columns import Row, Table

_ASSUMED = {"status": "hypothetical", "source": "assumed by default"}


def _chain_rows(chain: Chain) -> Iterator[Row]:
    route, whole = propagation.route(chain), chain.of_kind("")
    yield {
        "scenario_name": chain.title,
        "description": chain.description,
        "status": chain.status,
        "native_scheme": chain.native_scheme,
        "required_tps": required_tps(whole),
        "key_location": chain.mix()[0][1].keys_live,
        "classical_schemes": " ".join(chain.classical_schemes),
        "vote_scheme": chain.vote_scheme if chain.validators else None,
        "hops": chain.least_interval_s and route.hops,
        "copies": chain.least_interval_s and route.copies,
        "deadline_s": chain.deadline_s,
        "nodes": chain.nodes or chain.validators,
        "network_model": _network_model(chain),
    }


def _network_model(chain: Chain) -> str | None:
    if chain.commit_timeout_seconds:
        return "rounds"
    if not (chain.bandwidth_mbit_per_second or (chain.deadline_s and chain.hop_latency_ms)):
        return None
    return "coded" if chain.relay == Relay.CODED else "tree"


def _transaction_rows(chain: Chain) -> Iterator[Row]:
    for name in chain.answered_kinds:
        yield {
            "transaction": name,
            "transaction_name": name or _name_of_all(chain),
            "share": chain.transactions[name].share if name else 1,
            "required_tps": required_tps(kind := chain.of_kind(name)),
            "key_location": kind.mix()[0][1].keys_live,
        }


def _name_of_all(chain: Chain) -> str:
    """No figure stands without its transaction, so one that the file does not name is described."""
    if len(chain.transactions) > 1:
        shares = ((name, kind.share) for name, kind in chain.transactions.items() if kind.share)
        return ", ".join(f"{wording.percent(share)} {name}" for name, share in shares)
    count = chain.signatures_per_transaction
    said = [f"{count:g} signatures" if count > 1 else "one signature", f"{chain.base_bytes:,} other bytes"]
    said += [f"{chain.keys_sent:g} keys"] * (chain.keys_sent > count)
    said += [f"{chain.execution_gas:,} gas of execution"] * bool(chain.execution_gas)
    return next(iter(chain.transactions), wording.series(said))


def _rule_rows(chain: Chain) -> Iterator[Row]:
    of_the_file = chain.model_dump(include={"status", "date", "source"})
    owners = {"": chain, **chain.transactions}.items()
    rules = [(name, key, rule) for name, owner in owners for key, rule in owner.stated()]
    if assumed := [kind for _, kind in chain.mix() if kind.stores_keys and kind.new_account_share is None]:
        rules.append(("", "new_account_share", _ASSUMED | {"value": assumed[0].new_accounts}))
    for name, key, rule in rules:
        column = "value" if isinstance(value := _in_a_cell(rule.pop("value")), int | float) else "choice"
        yield (
            of_the_file
            | rule
            | {"transaction": name, "rule": key, "value": None, "choice": None, column: value}
        )


def rule_in_words(row: Row) -> str:
    """Of a row of `chain_rules.csv`. Empty for the share of the only kind."""
    if (row["rule"], row["value"]) == ("share", 1):
        return ""
    return in_words(path_of(row["transaction"], row["rule"]), row["choice"] or row["value"])


def _in_a_cell(value: Any) -> Any:
    if isinstance(value, Mapping):
        value = [f"{scheme} {gas:,}" for scheme, gas in value.items()]
    return wording.series(value, len(value)) or "none" if isinstance(value, list) else value


TABLES: dict[Table, Callable[[Chain], Iterator[Row]]] = {
    columns.CHAINS: _chain_rows,
    columns.TRANSACTIONS: _transaction_rows,
    columns.CHAIN_RULES: _rule_rows,
    columns.GAS_PROPOSALS: lambda chain: (each.model_dump() for each in chain.proposed_gas),
}
