"""Numbers and names as people type them."""

import math
import re
from decimal import Decimal
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, GetCoreSchemaHandler, ValidationInfo
from pydantic_core import CoreSchema, core_schema

from pqsigbench.errors import suggestion

_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?", re.IGNORECASE)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,_ '\u00a0\u202f])\d{3}(\1\d{3})*(\.\d+)?")
_DOTTED_THOUSANDS = re.compile(r"[+-]?0*[1-9]\d{0,2}(\.\d{3})+")
_IDENTIFIER = re.compile(r"[a-z0-9][a-z0-9._+-]{0,63}")


def refuse_ambiguous(typed: str, most: float = math.inf) -> None:
    """To many, `1.500` is fifteen hundred. A key that goes up to `most` may leave only the fraction."""
    if not _DOTTED_THOUSANDS.fullmatch(typed):
        return
    readings = [str(thousands := int(typed.replace(".", "")))]
    if typed.count(".") == 1:
        if float(typed) <= most < thousands:
            return
        # A fourth decimal tells it from thousands.
        readings.append(re.sub(r"\.\d{3}$", r"\g<0>0", f"{float(typed):g}"))
    raise ValueError(f"'{typed}' may mean thousands or a fraction. Write {' or '.join(readings)}")


def _decimal(value: object, most: float = math.inf) -> Decimal:
    refuse_ambiguous(text := str(value).strip(), most)
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    if not _PLAIN.fullmatch(text):
        raise ValueError(f"'{value}' is not a number. Write it like 10000, 10_000, 10,000, 1e4 or 0.5")
    return Decimal(text)


def _number(value: object, most: float) -> float:
    return value if isinstance(value, float) else float(_decimal(value, most))


def up_to(most: float) -> BeforeValidator:
    """Reads a number for a key that takes none above `most`."""
    return BeforeValidator(lambda value: _number(value, most))


def _count(value: object) -> int:
    number = _decimal(value)
    if number != number.to_integral_value():
        raise ValueError(f"'{value}' is not a whole number")
    return int(number)


def identifier(value: object) -> str:
    """The lower-case form of a name that also serves as a file name."""
    name = value.strip().lower() if isinstance(value, str) else ""
    if not _IDENTIFIER.fullmatch(name):
        raise ValueError(f"'{value}' is no valid name. Use up to 64 letters, digits and the signs . _ + -")
    return name


def lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _known(kind: str) -> BeforeValidator:
    def check(value: Any, info: ValidationInfo) -> str:
        name, known = str(lower(value)), (info.context or {}).get(kind)
        if known is not None and name not in known:
            raise ValueError(f"unknown {kind} '{value}'. {suggestion(name, known)}")
        return name

    return BeforeValidator(check)


class NoneAs:
    """A word that stands for None, read and written as that word: a null would mean the default."""

    def __init__(self, word: str) -> None:
        self._word = word

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(
            lambda value: None if lower(value) == self._word else value,
            handler(source),
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda value: self._word if value is None else value
            ),
        )


Number = Annotated[float, up_to(math.inf)]
Count = Annotated[int, BeforeValidator(_count), Field(ge=0)]
Identifier = Annotated[str, BeforeValidator(identifier)]
SchemeId = Annotated[Identifier, _known("scheme")]
ImplementationId = Annotated[Identifier, _known("implementation")]
