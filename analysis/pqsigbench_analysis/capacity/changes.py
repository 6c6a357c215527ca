"""A change to a chain's file: values by key. A kind's key is `transactions.NAME.KEY`, and None removes."""

from collections.abc import Mapping
from decimal import ROUND_FLOOR, Context, Decimal
from typing import Any

from pqsigbench_analysis.capacity.chains import RULES, Chain
from pqsigbench_analysis.capacity.kinds import KeyLocation
from pqsigbench_analysis.capacity.limits import target_tps

Change = Mapping[str, Any]
_OF_A_KIND = "transactions."
# A target that is pinned is rounded down, so that a rate which equals it still meets it.
_TARGET_DIGITS = Context(prec=7, rounding=ROUND_FLOOR)


def path_of(kind: str, key: str) -> str:
    return f"{_OF_A_KIND}{kind}.{key}" if kind else key


def split(path: str) -> tuple[str, str]:
    """The kind's name, which is empty for the chain's own key, and the key."""
    kind, _, key = path.removeprefix(_OF_A_KIND).rpartition(".")
    return kind, key


def applied(chain: Chain, change: Change) -> Chain:
    own: dict[str, Any] = {}
    for path, value in change.items():
        if (found := split(path))[0]:
            kinds = own.setdefault("transactions", dict(chain.transactions))
            kinds[found[0]] = kinds[found[0]].but(**{found[1]: value})
        else:
            own[path] = value
    return chain.but(**own)


def moving_keys(chain: Chain, location: KeyLocation) -> Change:
    """Empty if they are there. A key that moves into the transaction is sent once for each signature."""
    if all(chain.of_kind(name).keys_live == location for name in chain.transactions or [""]):
        return {}
    owners = {"": chain, **chain.transactions}.items()
    keys = ("key_location", "keys_per_transaction")
    stated = [path_of(name, key) for name, owner in owners for key in keys if key in owner.model_fields_set]
    return {"key_location": location} | {path: None for path in stated if path != "key_location"}


def with_target_kept(chain: Chain, kind: str, change: Change) -> Change:
    """A target of today's capacity would grow with the block, so the change then states it."""
    moves = target_tps(applied(chain, change).of_kind(kind)) != target_tps(chain.of_kind(kind))
    return {**change, "target_tps": kept_target(chain, kind)} if moves and not chain.target_tps else change


def kept_target(chain: Chain, kind: str = "") -> float:
    return float(_TARGET_DIGITS.create_decimal(repr(target_tps(chain.of_kind(kind)))))


def in_words(path: str, value: float | str) -> str:
    kind, key = split(path)
    return RULES[key].said(value) + f" for {kind}" * bool(kind)


def written(change: Change) -> str:
    """As the lines of a file, with semicolons between them. `null` removes a key."""
    return "; ".join(f"{path}: {_typed(value)}" for path, value in change.items())


def as_overrides(change: Change) -> list[str]:
    """As `--set` takes them."""
    return [f"{path}={_typed(value)}" for path, value in change.items()]


def _typed(value: float | str | None) -> str:
    """As a chain file takes it, where three decimals would be ambiguous."""
    if value is None or isinstance(value, str):
        return value or "null"
    whole, _, decimals = f"{Decimal(str(value)).normalize():f}".partition(".")
    decimals += "0" * (len(decimals) == 3 and whole != "0")
    return f"{int(whole):_}" + f".{decimals}" * bool(decimals)
