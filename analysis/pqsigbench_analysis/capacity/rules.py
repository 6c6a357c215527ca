"""How a chain's rule is declared, and the values that a chain file may give it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from pqsigbench.config.files import Settings
from pqsigbench.config.values import Count, lower, up_to
from pqsigbench_analysis.layout.wording import exact

SMALLEST = 1e-6
_DECIMAL_COMMA = re.compile(r"\+?(0*[1-9]\d*),(?!000)(\d{3})")
_FRACTION = re.compile(r"(\d{1,9}(?:\.\d+)?) *(?:/ *([1-9]\d{0,8})|%)")

Status = Annotated[Literal["live", "hypothetical"], BeforeValidator(lower)]
Label = Annotated[str, Field(min_length=1, max_length=100)]


@dataclass(frozen=True)
class Range:
    """The numbers that a file may state, and among which a flip is looked for."""

    least: float
    most: float = 10**18
    whole: bool = False

    def __get_pydantic_core_schema__(self, _: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        quantity = Annotated[
            float, up_to(self.most), BeforeValidator(_fraction if self.most == 1 else _no_decimal_comma)
        ]
        kind: Any = Count if self.whole else quantity
        return handler.generate_schema(Annotated[kind, Field(ge=self.least, le=self.most)])


COUNT, SIZE = Range(1, whole=True), Range(0, whole=True)
POSITIVE, QUANTITY, SHARE, PORTION = Range(SMALLEST), Range(0), Range(0, 1), Range(SMALLEST, 1)
LEVEL = Range(1, 5, whole=True)


@dataclass(frozen=True, eq=False)
class Rule:
    """Annotates a key of `Chain`. The file's checks, the flips and every phrase follow from it."""

    phrase: str = ""
    """`{}` stands for the value and its unit."""
    range: Range | None = None
    unit: str = ""
    words: Mapping[str, str] = field(default_factory=dict)
    """For a rule that is no number: the phrase of each word."""
    needs: str | None = None
    """The key without which it means nothing."""
    varied: bool = True
    """Whether the flips try other values of it alone."""
    one_way: bool = True
    """Whether the rate only rises, or only falls, with it."""
    by_scheme: bool = False
    """Its value may be a mapping, so braces give a provenance only if they hold `value`."""

    def said(self, value: float | str) -> str:
        if isinstance(value, str):
            return self.words.get(value) or self.phrase.format(value)
        return self.phrase.format(f"{exact(value)} {self.unit}".strip())

    def has_provenance(self, typed: Any) -> bool:
        return isinstance(typed, dict) and ("value" in typed or not self.by_scheme)

    def _bare(self, typed: Any) -> Any:
        return Stated.model_validate(typed).value if self.has_provenance(typed) else typed

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        schema = handler.generate_schema(Annotated[source, self.range]) if self.range else handler(source)
        return core_schema.no_info_before_validator_function(self._bare, schema)


class Stated(Settings):
    """A value with its provenance. What it leaves out, it takes from its file."""

    value: Any
    status: Status | None = None
    date: Label | None = None
    source: Label | None = None


def _fraction(value: object) -> object:
    """Such as `1/3` or `25%`."""
    found = isinstance(value, str) and _FRACTION.fullmatch(value.strip())
    return float(found[1]) / int(found[2] or 100) if found else value


def _no_decimal_comma(value: object) -> object:
    """To many, `1,500` is 1.5. Nobody writes ten as `10,000`."""
    if isinstance(value, str) and (found := _DECIMAL_COMMA.fullmatch(value.strip())):
        whole, rest = found.groups()
        raise ValueError(
            f"'{value}' may mean thousands or a fraction. Write {whole}{rest} or {whole}.{rest}0"
        )
    return value


def _word(value: object) -> object:
    return re.sub(r"[\s-]+", "_", value.strip().lower()) if isinstance(value, str) else value


WORD = BeforeValidator(_word)
