"""What a load comes to, as columns: its rates beside today's, what a sender pays, and what a node keeps."""

import math
from typing import NamedTuple

from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.kinds import KeyLocation
from pqsigbench_analysis.capacity.limits import LIMITS, SECONDS_PER_YEAR, Load
from pqsigbench_analysis.capacity.transactions import Account, Footprint, total
from pqsigbench_analysis.tables.columns import Row

# Address, balance and nonce, as in our chain, whose address is the key's hash; and a stateful key's index.
_ACCOUNT_BYTES = 48
_INDEX_BYTES = 8
_WEIGHT_PER_VIRTUAL_BYTE = 4


class Question(NamedTuple):
    """One kind of transaction on one chain, which every scheme is set against."""

    scenario: str
    kind: str
    chain: Chain
    required_tps: float
    today: Load | None
    """With the native scheme, if the chain names one."""


def fee_unit(chain: Chain) -> str:
    return chain.gas_unit if chain.mix()[0][1].base_gas else "vbytes" if chain.block_weight else "bytes"


def _fee(size: Footprint) -> float:
    return size.gas or (size.weight or 0) / _WEIGHT_PER_VIRTUAL_BYTE or size.mean_bytes


def _over(own: float | None, today: float | None) -> float | None:
    return own / today if own is not None and today and math.isfinite(today) else None


def rate_columns(question: Question, load: Load, scheme: Row) -> Row:
    """Rates are those of one node, and so of one shard. Without a time they are upper bounds."""
    today, new = question.today, _commonest(load)
    too_large = len(new.registration) > 1 or not all(form.fits for form in new.registration)
    return scheme | {
        "scenario": question.scenario,
        "transaction": question.kind,
        "key_location": load.transaction.accounts[0].rules.keys_live,
        "sustainable_tps": load.sustainable_tps,
        "upper_bound": load.is_upper_bound,
        "headroom": load.sustainable_tps / question.required_tps,
        "share_of_today": _over(load.sustainable_tps, today.sustainable_tps if today else None),
        "binding_limit": load.binding,
        "fee_multiple": _over(_fee(load.size), _fee(today.size) if today else None),
        "unpriced": bool(load.chain.verification_gas) and load.transaction.verification_gas is None,
        "registration_transactions": sum(form.share for form in new.registration) or None,
        "registration_too_large": too_large if new.registration and new.rules.max_transaction_bytes else None,
    }


def outcome_columns(question: Question, load: Load, scheme: Row) -> Row:
    chain, allowed, required, today = load.chain, load.rates, question.required_tps, question.today
    following, carried = next(iter(list(allowed)[1:]), ""), min(required, load.sustainable_tps)
    interval, is_what_if = load.interval_s(carried), bool(chain.overrides)
    relayed = bool(interval and load.seconds and "transaction_size" not in allowed)
    kept = carried * load.size.mean_bytes + load.commit_bytes / (interval or math.inf)
    sent = (required * load.size.mean_bytes + load.vote_bytes_per_second) * load.route.copies
    sent += required * load.size.mean_bytes * load.route.gossip_copies
    return rate_columns(question, load, scheme) | {
        "scenario_name": chain.title,
        "hypothetical": chain.status != "live" or chain.native_scheme != scheme["scheme"] or is_what_if,
        "vote_scheme": (chain.validators and (chain.vote_scheme or scheme["scheme"])) or None,
        "required_tps": required,
        "chain_tps": load.sustainable_tps * chain.shards / (1 + chain.verified_twice_share),
        "rules_tps": load.rules_tps,
        "rules_share_of_today": _over(load.rules_tps, today.rules_tps if today else None),
        "today_tps": today and today.sustainable_tps,
        "today_limit": today and today.binding,
        "today_upper_bound": today and today.is_upper_bound,
        **{f"{limit}_tps": allowed.get(limit) for limit in LIMITS},
        "decided_by": load.binding and LIMITS[load.binding].decided_by,
        "next_limit": following or None,
        "next_limit_tps": allowed.get(following),
        "bound_by_bytes": load.is_bound_by_bytes(),
        "transactions_per_block": load.per_block,
        "fee": _fee(load.size),
        "fee_unit": fee_unit(chain),
        "verification_gas": load.transaction.verification_gas,
        "required_mbit_per_s": sent * 8 / 1e6,
        "growth_bytes_per_year": kept * SECONDS_PER_YEAR,
        "block_interval_s": load.interval_s(load.sustainable_tps),
        "modelled_relay_s": load.relay_s(carried) if relayed and carried else None,
        "target_relay_s": load.relay_s(required) if relayed else None,
        **_footprint_columns("transaction", load.size),
        **_account_columns(load, scheme, carried),
    }


def _footprint_columns(name: str, size: Footprint | None) -> Row:
    values = (size.mean_bytes, size.weight, size.gas) if size else (None,) * 3
    return {f"{name}_{unit}": value for unit, value in zip(("bytes", "weight", "gas"), values, strict=True)}


def _commonest(load: Load) -> Account:
    return max(load.transaction.accounts, key=lambda account: account.share)


def _account_columns(load: Load, scheme: Row, carried_tps: float) -> Row:
    def state_bytes(account: Account) -> int:
        cached = account.registration and account.rules.keys_live == KeyLocation.CACHE
        prepared: int = (cached and scheme.get("prepared_key_bytes")) or 0
        return (
            _ACCOUNT_BYTES
            + _INDEX_BYTES * bool(scheme.get("signatures_per_key"))
            + account.key_bytes
            + prepared
        )

    new, growth = _commonest(load), sum(each.share * state_bytes(each) for each in load.transaction.accounts)
    registration = total(new.registration) if new.registration else None
    return _footprint_columns("registration", registration) | {
        "registration_fee": registration and _fee(registration),
        "state_bytes_per_account": state_bytes(new),
        "state_growth_bytes_per_year": carried_tps * growth * SECONDS_PER_YEAR
        if growth or registration
        else None,
    }
