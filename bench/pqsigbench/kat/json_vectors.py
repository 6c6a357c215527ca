"""Reading test vectors in JSON, as NIST's ACVP and Wycheproof publish them: tests in groups."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, JsonValue, TypeAdapter, ValidationError
from pydantic import Field as Described

from pqsigbench.config.files import read_text
from pqsigbench.errors import UserError
from pqsigbench.kat import rsp
from pqsigbench.kat.records import (
    BadFieldError,
    Field,
    KnownAnswer,
    record_from,
    says_the_same,
    standard_name,
)


class _Group(BaseModel):
    model_config = ConfigDict(extra="allow")
    tests: list[dict[str, Any]]


class _Vectors(BaseModel):
    model_config = ConfigDict(extra="allow")
    groups: list[_Group] = Described(alias="testGroups")


def read_records(path: Path) -> list[KnownAnswer]:
    """What a vector set or a group says holds for each of its tests, unless the test says otherwise."""
    tests = [
        [vectors.model_extra or {}, group.model_extra or {}, test]
        for vectors in _vector_sets(path)
        for group in vectors.groups
        for test in group.tests
    ]
    if not tests:
        raise UserError(f"{path} holds no test.")
    records = []
    for place, levels in enumerate(tests):
        try:
            fields = {name: field for level in levels for name, field in _fields(level).items()}
            if "mode" in fields and fields["mode"].value.lower() == "sigver" and "result" not in fields:
                raise UserError(
                    f"{path} does not say which signatures are valid. Give internalProjection.json."
                )
            records.append(record_from(fields, place, None))
        except BadFieldError as error:
            raise UserError(f"{path}, test {levels[-1].get('tcId', place)}: {error}") from None
    return records


def _vector_sets(path: Path) -> list[_Vectors]:
    try:
        content: JsonValue = TypeAdapter(JsonValue).validate_json(read_text(path, rsp.MAX_FILE_MIB * 2**20))
        # ACVP's server sends a list that starts with {"acvVersion": ...}, and its clients store more there.
        listed = content if isinstance(content, list) else []
        sets = [each for each in listed if isinstance(each, dict) and "testGroups" in each]
        return [_Vectors.model_validate(each) for each in sets or listed[-1:] or [content]]
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"]), first["msg"]]).removesuffix(" or instance of _Vectors")
        raise UserError(f"{path} is not ACVP's or Wycheproof's JSON: {cause}.") from None


def _fields(values: dict[str, Any]) -> dict[str, Field]:
    # Wycheproof describes some keys in an object of their own.
    if isinstance(key := values.get("publicKey"), dict):
        values = values | {"publicKey": key.get("pk")} | ({"curve": key["curve"]} if "curve" in key else {})
    fields: dict[str, Field] = {}
    for name, value in values.items():
        if value is not None:
            field = Field(name, str(value).removesuffix(".0"), None)
            if not says_the_same(first := fields.setdefault(standard_name(name), field), field):
                raise BadFieldError(None, f"{first.name} and {name} contradict each other. Remove one.")
    return fields
