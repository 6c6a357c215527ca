"""`--set KEY=VALUE`: a chain's file with some values changed, and checked as that file would be."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from ruamel.yaml.error import YAMLError

from pqsigbench.config.files import Fault, Place, fault_in, read_text, typed_values
from pqsigbench.errors import UserError, suggestion
from pqsigbench_analysis.capacity.chain_files import load_chain, unknown_schemes
from pqsigbench_analysis.capacity.chains import RULES, Chain

_KINDS = "transactions"
_PROVENANCE = {"status": "hypothetical", "source": "--set"}
_TO_REMOVE = "--set KEY=null removes a key."


def load_overridden(path: Path, configs: Path, overrides: Sequence[str]) -> Chain:
    """The file must be sound by itself, so that any later fault is one of `--set`. The last value wins."""
    if overrides and not path.is_file():
        raise UserError(f"{path}: --set reads a chain twice, which a pipe does not allow. Save it as a file.")
    chain = load_chain(path, configs)
    if not overrides:
        return chain
    typed, kinds = typed_values(read_text(path), {}), list(chain.transactions)
    places: dict[tuple[str, ...], str] = {}
    for each in overrides:
        place, value = _parsed(each, kinds)
        typed, places[place] = _with_value(typed, place, value), each.strip()
    _refuse_misspelt_kind(set(places), kinds)
    try:
        changed = Chain.model_validate(typed).but(name=typed.get("name") or chain.name)
    except ValidationError as error:
        raise UserError("\n".join(_said(fault_in(typed, each)) for each in error.errors())) from None
    for _, problem in unknown_schemes(changed, configs):
        raise UserError(f"--set {problem}")
    return changed.overridden_by(each for place, each in places.items() if place != ("name",))


def _said(fault: Fault) -> str:
    advice = f". {_TO_REMOVE}" * ("Remove " in fault.cause)
    return f"--set {fault.key}".strip() + f": {fault.cause}{advice}"


def _parsed(override: str, kinds: list[str]) -> tuple[tuple[str, ...], Any]:
    # A kind's name may itself hold a dot or an equals sign.
    named = (each for each in kinds if override.startswith((f"{_KINDS}.{each}.", f"{_KINDS}.{each}=")))
    kind = max(named, key=len, default=None)
    key, equals, text = override.removeprefix(f"{_KINDS}.{kind}" if kind else "").partition("=")
    place = (*((_KINDS, kind) if kind else ()), *filter(None, map(str.strip, key.split("."))))
    if not (place and equals):
        raise UserError(f"--set {override}: write KEY=VALUE, such as --set block_bytes=2_000_000.")
    # In a file an empty key takes its default. Here it is more likely a shell's unset variable.
    if not text.strip():
        raise UserError(f"--set {'.'.join(place)}: has no value. Give one. {_TO_REMOVE}")
    try:
        (value,) = typed_values(f"key: {text}", {}).values()
    except (YAMLError, RecursionError, ValueError) as error:
        cause = getattr(error, "problem", "it is not one value")
        raise UserError(f"--set {'.'.join(place)}: {cause}. Write the value as in a chain file.") from None
    is_share = len(place) == 2 and place[0] == _KINDS and isinstance(value, str)
    return (*place, *["share"] * is_share), value


def _with_value(typed: Any, place: Place, value: Any, above: Place = ()) -> Any:
    key, below = place[0], place[1:]
    if above[:1] == (_KINDS,) and len(above) == 2 and isinstance(typed, str):
        typed = {"share": typed}
    if not isinstance(typed := {} if typed is None else typed, dict):
        name = ".".join(map(str, above))
        raise UserError(f"--set {name}.{key}: {name} has no keys. Set it whole: --set {name}=VALUE.")
    rule = RULES.get(str(key)) if above[:1] in ((), (_KINDS,)) and len(above) != 1 else None
    if below:
        held = typed.get(key)
        held = held.get("value") if held and rule and rule.has_provenance(held) else held
        value = _with_value(held, below, value, (*above, key))
    if value is None and key in typed:
        return {name: each for name, each in typed.items() if name != key}
    if rule and value is not None and not rule.has_provenance(value):
        value = _PROVENANCE | {"value": value}
    return typed | {key: value}


def _refuse_misspelt_kind(places: set[tuple[str, ...]], kinds: list[str]) -> None:
    """A kind is new only if it is given a share."""
    for _, name, *_ in (each for each in sorted(places) if each[0] == _KINDS and len(each) > 2):
        if name not in kinds and (_KINDS, name, "share") not in places:
            hint = suggestion(name, kinds) if kinds else "Give it a share to add it."
            raise UserError(f"--set {_KINDS}.{name}: the chain has no such kind of transaction. {hint}")
