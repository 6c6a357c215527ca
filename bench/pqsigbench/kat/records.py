"""What the fields of a known-answer record mean, under the names that published files give them."""

import dataclasses
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

SHOWN_CHARACTERS = 40

_NUMBER = re.compile(r"[0-9]{1,12}")
_OTHER_NAMES = {
    "publickey": "pk",
    "message": "msg",
    "msglen": "mlen",
    "signature": "sig",
    "context": "ctx",
    "contextlen": "ctxlen",
    "testpassed": "result",
    "valid": "result",
    "isvalid": "result",
    "verdict": "result",
    "paramset": "parameterset",
}
_NO_CONTEXT = ("none", "zero_length")
_VERDICTS = dict.fromkeys(("true", "valid", "p", "pass", "passed", "yes"), True) | dict.fromkeys(
    ("false", "invalid", "f", "fail", "failed", "no"), False
)
# The values of these fields with which a record signs the message itself, as the modules do.
_PLAIN_SIGNING = {
    "prehash": ("pure", "none", "false", "0"),
    "hashalg": ("none",),
    "signatureinterface": ("external",),
    "externalmu": ("false", "0"),
}
_LABELS = ("parameterset", "algorithm", "curve", "title")
_READ = {"count", "tcid", "pk", "pklen", "msg", "mlen", "sm", "smlen", "sig", "siglen", "ctx", "ctxlen"}
_READ |= {"result", "messageprime", "messagehash", "mu", *_LABELS, *_PLAIN_SIGNING}
_NO_BEARING = {"seed", "xi", "rng", "rnd", "sk", "sklen", "remain", "max", "tgid", "comment", "reason"}
_NO_BEARING |= {"type", "testtype", "deferred", "deterministic", "additionalrandomness"}
_NO_BEARING |= {
    "mode",
    "vsid",
    "revision",
    "issample",
    "generatorversion",
    "numberoftests",
    "schema",
    "header",
}
_NO_BEARING |= {"notes", "source", "flags", "keysize", "publickeyder", "publickeypem", "publickeyjwk"}
# They tell how the records below them were signed, wherever they stand between two.
OF_A_SECTION = {"ctx", *_LABELS, *_PLAIN_SIGNING}


class Field(NamedTuple):
    name: str
    """As the file spells it."""
    value: str
    line: int | None


Fields = Mapping[str, Field]


@dataclass(frozen=True)
class KnownAnswer:
    count: str
    line: int | None
    public_key: bytes
    message: bytes
    signed_message: bytes
    """The signature alone, if `detached`."""
    detached: bool = False
    context: bytes = b""
    valid: bool = True
    """Some files also hold records that must be rejected."""
    labels: Fields = dataclasses.field(default_factory=dict, compare=False)
    """What the file says of its scheme."""
    left_out: str | None = None
    """Why no module can judge it."""
    unknown_fields: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"count {self.count} (line {self.line})" if self.line else f"test {self.count}"


class BadFieldError(Exception):
    def __init__(self, line: int | None, problem: str) -> None:
        super().__init__(f"line {line}: {problem}" if line else problem)


def standard_name(name: str) -> str:
    bare = name.lower().replace("_", "")
    return _OTHER_NAMES.get(bare, bare)


def says_the_same(one: Field, other: Field) -> bool:
    first, second = (_VERDICTS.get(each.value.lower(), each.value.lower()) for each in (one, other))
    return first == second


def lacking(fields: Collection[str]) -> list[str]:
    """The fields without which it is no record."""
    needed = {"msg": ("msg", "mu"), "pk": ("pk",), "sm or sig": ("sm", "sig")}
    return [what for what, names in needed.items() if not any(name in fields for name in names)]


def record_from(fields: Fields, place: int, line: int | None) -> KnownAnswer:
    if missing := lacking(fields):
        raise BadFieldError(line, f"the record has no {missing[0]}. Is this a whole file of signatures?")
    signed = "sm" if "sm" in fields else "sig"
    verdict = _verdict(fields)
    for field in (fields["pk"], fields[signed]):
        if verdict and not field.value:
            raise BadFieldError(field.line, f"{field.name} is empty. Give the .rsp file, not the .req file.")
    message = _bytes(fields, "msg", "mlen") if "msg" in fields else b""
    has_context = "ctx" in fields and fields["ctx"].value.lower() not in _NO_CONTEXT
    context = _bytes(fields, "ctx", "ctxlen") if has_context else b""
    either_verdict = shown(fields["result"]) if verdict is None else None
    unread = (fields.keys() - _READ - _NO_BEARING) | ({"sig"} - {signed})
    return KnownAnswer(
        count=str(next((_number(fields[name]) for name in ("count", "tcid") if name in fields), place)),
        line=line,
        public_key=_bytes(fields, "pk", "pklen"),
        message=message,
        signed_message=_bytes(fields, signed, f"{signed}len"),
        detached=signed == "sig",
        context=context,
        valid=bool(verdict),
        labels={name: fields[name] for name in _LABELS if name in fields and fields[name].value},
        left_out=_other_signing(fields, message, context) or either_verdict,
        unknown_fields=tuple(field.name for name, field in fields.items() if name in unread),
    )


def _verdict(fields: Fields) -> bool | None:
    """None where either verdict is right."""
    if "result" not in fields:
        return True
    field = fields["result"]
    word = field.value.lower().partition(" ")[0]  # NIST adds the reason: F (1 - Message changed)
    if word not in (*_VERDICTS, "acceptable"):
        raise BadFieldError(field.line, f"{shown(field)} is no verdict. Write valid or invalid.")
    return _VERDICTS.get(word)


def _other_signing(fields: Fields, message: bytes, context: bytes) -> str | None:
    """The field which shows that a digest was signed, or the message without FIPS 204's prefix."""
    for name, plain in _PLAIN_SIGNING.items():
        if name in fields and fields[name].value.lower() not in plain:
            return shown(fields[name])
    if "msg" not in fields:
        return f"{fields['mu'].name} in place of a message"
    if "messageprime" in fields:
        is_plain = _bytes(fields, "messageprime", "") == bytes([0, len(context) % 256]) + context + message
        return None if is_plain else f"a {fields['messageprime'].name} that is not the message itself"
    return f"a {fields['messagehash'].name}" if "messagehash" in fields else None


def shown(field: Field) -> str:
    return f"{field.name} = {field.value[:SHOWN_CHARACTERS]}"


def _number(field: Field) -> int:
    if not _NUMBER.fullmatch(field.value):
        problem = f"{field.name} must be a whole number, not {field.value[:SHOWN_CHARACTERS]!r}."
        raise BadFieldError(field.line, problem)
    return int(field.value)


def _bytes(fields: Fields, name: str, length_name: str) -> bytes:
    field = fields[name]
    try:
        content = bytes.fromhex(field.value)
    except ValueError:
        raise BadFieldError(field.line, f"{field.name} must be pairs of hexadecimal digits.") from None
    if length_name not in fields:
        return content
    length = _number(fields[length_name])
    if length == 0 and content == b"\0":  # NIST's program prints no bytes as 00.
        return b""
    if length != len(content):
        problem = f"{field.name} has {len(content)} bytes, but {fields[length_name].name} is {length}."
        raise BadFieldError(field.line, problem)
    return content
