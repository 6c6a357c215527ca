"""Reading `.rsp` files: records of `name = value` lines, and above them the fields that they share."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pqsigbench.config.files import read_text
from pqsigbench.errors import UserError
from pqsigbench.kat.records import (
    OF_A_SECTION,
    SHOWN_CHARACTERS,
    BadFieldError,
    Field,
    KnownAnswer,
    lacking,
    record_from,
    standard_name,
)

MAX_FILE_MIB = 256

_FIELD = re.compile(r"([A-Za-z]\w*)\s*=\s*(.*)")
_TITLE = re.compile(r"[A-Za-z][\w+/-]*")
_OF_ONE_RECORD = {"count", "msg", "sm", "sig"}
# A shorter message may stand inside a signature by chance.
_TELLING_MESSAGE_BYTES = 4


class _Line(NamedTuple):
    field: Field
    after_gap: bool
    """A blank line, a comment or a heading stands before it."""
    heading: dict[str, Field]
    """The last title above it, and what stands in brackets there."""


def read_records(path: Path) -> list[KnownAnswer]:
    # Only a comment can rightly hold anything but ASCII, so its encoding does not matter.
    text = read_text(path, MAX_FILE_MIB * 2**20, errors="replace")
    try:
        records = [record_from(fields, place, line) for place, (fields, line) in enumerate(_records(text))]
    except BadFieldError as error:
        raise UserError(f"{path}, {error}") from None
    if not records:
        raise UserError(f"{path} holds no record. A record is the lines count, msg, pk, and sm or sig.")
    return [replace(record, detached=True) for record in records] if _sm_is_detached(records) else records


def _sm_is_detached(records: list[KnownAnswer]) -> bool:
    """Some files call the signature alone `sm`. Most records decide, so that a damaged one fails alone."""
    votes = [_holds_message(record) for record in records if record.message and not record.detached]
    return 2 * sum(votes) < len(votes)


def _holds_message(record: KnownAnswer) -> bool:
    signed, message = record.signed_message, record.message
    if len(message) >= _TELLING_MESSAGE_BYTES:
        return message in signed
    # Falcon's message follows a length and a nonce.
    return signed.endswith(message) or signed.startswith(message) or signed.startswith(message, 42)


def _records(text: str) -> Iterator[tuple[dict[str, Field], int | None]]:
    shared: dict[str, Field] = {}
    blocks = list(_blocks(list(_lines(text))))
    for block in blocks:
        own = {standard_name(line.field.name): line.field for line in block}
        if own.keys() & _OF_ONE_RECORD:
            above = sorted([*shared.items(), *block[0].heading.items()], key=lambda item: item[1].line or 0)
            yield dict(above) | own, block[0].field.line
        elif block is blocks[-1]:
            yield own, block[0].field.line
        else:
            shared |= own


def _blocks(lines: list[_Line]) -> Iterator[list[_Line]]:
    """Records, and the fields between them. A record starts at its `count` or, without any, after a gap."""
    names = [standard_name(line.field.name) for line in lines]
    counted = "count" in names
    last_record = max((at for at, name in enumerate(names) if name in _OF_ONE_RECORD), default=0)
    shared: set[str] = set()
    block: dict[str, _Line] = {}
    for at, (name, line) in enumerate(zip(names, lines, strict=True)):
        is_record = bool(block.keys() & _OF_ONE_RECORD)
        if name == "count" or not line.after_gap:
            starts = name == "count"
        elif not is_record:
            starts = not counted
        elif lacking(shared | block.keys() | line.heading.keys()):
            starts = False
        else:
            # Some files have a gap after every line. There only a field that came before starts anew.
            is_apart = name in (*block, *shared) or not any(each.after_gap for each in [*block.values()][1:])
            is_above = name == "pk" or (is_apart and name in OF_A_SECTION and at < last_record)
            starts = is_above or (not counted and (is_apart or name in _OF_ONE_RECORD))
        if starts and block:
            yield list(block.values())
            shared, block = shared if is_record else shared | block.keys(), {}
        if name in block:
            problem = f"a second {line.field.name} in one record. Start each record with its count."
            raise BadFieldError(line.field.line, problem)
        block[name] = line
    if block:
        yield list(block.values())


def _lines(text: str) -> Iterator[_Line]:
    after_gap = False
    heading: dict[str, Field] = {}
    for number, raw in enumerate(text.split("\n"), start=1):
        # Joined files have a byte-order mark in the middle, and DOS ends a file with Ctrl-Z.
        line, _, comment = (part.strip("\ufeff\x1a").strip() for part in raw.partition("#"))
        if not line or (line.startswith("[") and line.endswith("]")):
            after_gap = True
            for part in map(str.strip, line[1:-1].split(",")) if line else [comment]:
                if line and (found := _FIELD.fullmatch(part)):
                    heading = heading | {standard_name(found[1]): Field(found[1], found[2], number)}
                elif _TITLE.fullmatch(part) and not part.isalpha():
                    heading = heading | {"title": Field("title", part, number)}
            continue
        if not (found := _FIELD.fullmatch(line)):
            raise BadFieldError(number, f"expected 'name = value', found {line[:SHOWN_CHARACTERS]!r}.")
        yield _Line(Field(found[1], found[2], number), after_gap, heading)
        after_gap = False
