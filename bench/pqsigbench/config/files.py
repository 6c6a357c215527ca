"""Reading a YAML file into a model, with errors that name the file, the line, the key and the cause."""

import functools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import webencodings
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from pqsigbench.config.yaml_nodes import MAX_DEPTH, MAX_VALUES, RefusalError, compose, refuse_split_number
from pqsigbench.errors import UserError, suggestion

MAX_CONFIG_BYTES = 1_000_000
_SHOWN_ERRORS = 20
_TAB_IN_RUAMEL = r"found character '\t' that cannot start any token"
# A space that is not the ordinary one, where YAML gives spaces a meaning: in a line's indentation, beside a
# key or a comma, before a comment, or at the line's end.
_SPACE = r"[\xa0\u2000-\u200b\u202f\u3000]"
_ODD_SPACE = re.compile(
    rf"^[ \t-]*([\w.-]+ *[:=]? *)?{_SPACE}|^[^#\n]*?([:,\[{{] *{_SPACE}|{_SPACE} *(?=[:,\]}}#]|$))",
    re.MULTILINE,
)

Model = TypeVar("Model", bound=BaseModel)
Place = tuple[str | int, ...]


class Settings(BaseModel):
    """A section of a user's file. A key left empty takes its default; an unknown key is refused."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        for key in data:
            if key not in cls.model_fields:
                hint = suggestion(str(key), cls.model_fields)
                raise PydanticCustomError("unknown_key", "unknown key. {hint}", {"key": key, "hint": hint})
        return {key: value for key, value in data.items() if value is not None}


def read_text(path: Path, max_bytes: int = MAX_CONFIG_BYTES, errors: str = "strict") -> str:
    """A user's text file, without its byte-order mark and with Unix line ends."""
    try:
        with path.open("rb") as stream:
            content = stream.read(max_bytes + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}.") from None
    if len(content) > max_bytes:
        raise UserError(f"{path}: is larger than the limit of {max_bytes:,} bytes.")
    try:
        text: str = webencodings.decode(content, webencodings.UTF8, errors)[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}:{line}: is not UTF-8 text. Save the file as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def load_yaml(path: Path, model: type[Model], context: dict[str, Any] | None = None) -> Model:
    """Every scalar reaches the model as typed, so `1.10`, `010` and `no` are never reinterpreted."""
    lines: dict[Place, int] = {}
    text = read_text(path)
    try:
        data = typed_values(text, lines)
        return model.model_validate({} if data is None else data, context=context)
    except MarkedYAMLError as error:
        problem = error.problem.replace(_TAB_IN_RUAMEL, "a tab indents this line, where only spaces may")
        message = f"{path}:{error.problem_mark.line + 1}: {problem}. Mend the YAML there."
    except (YAMLError, RecursionError) as error:
        message = f"{path}: is not usable YAML: {error}"
    except ValidationError as error:
        faults = (fault_in(data, each) for each in error.errors()[:_SHOWN_ERRORS])
        shown = [f"{path}:{_line(lines, each.place, each.among_keys)}: {each}" for each in faults]
        more = error.error_count() - len(shown)
        message = "\n".join(shown) + f"\nand {more:,} more" * bool(more)
    raise UserError(hidden_cause(path, text) + message)


def refusal(path: Path, place: Place, problem: str) -> UserError:
    """For a fault that shows only after the file was loaded. It names a line as `load_yaml` would."""
    lines: dict[Place, int] = {}
    typed_values(read_text(path), lines)
    # A name that is a key has lost its case.
    wanted = str(place).lower()
    typed = next((each for each in lines if str(each).lower() == wanted), ())
    return UserError(f"{path}:{_line(lines, typed, problem)}: {problem}")


def typed_values(text: str, lines: dict[Place, int]) -> Any:
    """As mappings, lists and text. `lines` is filled with the line of each."""
    root = _compose(text)
    return None if root is None else _plain(root, (), lines)


# The catalogue is read several times at each start, and parsing it takes a tenth of a second.
_compose = functools.lru_cache(maxsize=64)(compose)


def hidden_cause(path: Path, text: str) -> str:
    """For a file that was refused: a line that names what its author cannot see, if there is such a thing."""
    if "\0" in text:
        return f"{path}:1: holds null bytes, as UTF-16 does. Save the file as UTF-8.\n"
    if found := _ODD_SPACE.search(text):
        line = text.count("\n", 0, found.end()) + 1
        return f"{path}:{line}: holds a no-break or other special space. Type an ordinary space instead.\n"
    return ""


def _plain(node: Node, place: Place, lines: dict[Place, int]) -> Any:
    lines.setdefault(place, node.start_mark.line + 1)
    if len(place) > MAX_DEPTH:
        raise RefusalError(node, f"it nests deeper than the limit of {MAX_DEPTH} levels")
    if len(lines) > MAX_VALUES:
        raise RefusalError(node, f"the file holds more than the limit of {MAX_VALUES:,} values")
    refuse_split_number(node)
    if isinstance(node, SequenceNode):
        return [_plain(item, (*place, index), lines) for index, item in enumerate(node.value)]
    if isinstance(node, MappingNode):
        return _mapping(node, place, lines)
    return None if str(node.tag).endswith(":null") else node.value


def _mapping(node: MappingNode, place: Place, lines: dict[Place, int]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for each in _merged(node):
        merged |= _plain(each, place, lines)
    own: dict[str, Any] = {}
    for key, value in node.value:
        if not isinstance(key, ScalarNode):
            raise RefusalError(key, "a key must be plain text")
        if key.value in own:
            raise RefusalError(key, f"the key '{key.value}' appears twice")
        if key.value != "<<":
            lines[(*place, key.value)] = key.start_mark.line + 1
            own[key.value] = _plain(value, (*place, key.value), lines)
    return merged | own


def _merged(node: MappingNode) -> Iterator[MappingNode]:
    """The one that prevails is last. Of a list, that is its first."""
    for key, value in node.value:
        if key.value == "<<":
            for each in reversed(value.value) if isinstance(value, SequenceNode) else [value]:
                if not isinstance(each, MappingNode):
                    raise RefusalError(key, "'<<' takes a mapping, or a list of them")
                yield each


class Fault(NamedTuple):
    place: Place
    """As much of its way as was typed."""
    key: str
    cause: str
    among_keys: str
    """The cause, if it may name keys below that place."""

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.key, self.cause)))


def fault_in(typed: Any, error: ErrorDetails) -> Fault:
    location = (*error["loc"], error["ctx"]["key"]) if error["type"] == "unknown_key" else error["loc"]
    place: Place = ()
    for step in location:
        # A union adds steps of its own to the location, which the file does not have.
        if step in (
            typed if isinstance(typed, dict) else range(len(typed)) if isinstance(typed, list) else ()
        ):
            place, typed = (*place, step), typed[step]
    is_missing = error["type"] == "missing"
    # A key that is left empty is missing too.
    named = (*place, location[-1]) if is_missing and place[-1:] != location[-1:] else place
    cause = "this key is required" if is_missing else error["msg"].removeprefix("Value error, ")
    key = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in named).lstrip(".")
    return Fault(place, key, cause, cause if error["type"] == "value_error" else "")


def _line(lines: dict[Place, int], place: Place, problem: str) -> int:
    """A problem among the keys below `place` is shown at the first of them that it names."""

    @functools.cache
    def named_at(step: str | int) -> int:
        found = isinstance(step, str) and re.search(rf"(?<![\w-]){re.escape(step)}(?![\w-])", problem)
        return found.start() if found else len(problem)

    def is_named(step: str | int) -> bool:
        return named_at(step) < len(problem)

    below = [each for each in lines if len(each) > len(place) and each[: len(place)] == place]
    named = [each for each in below if all(map(is_named, each[len(place) :]))]
    return lines.get(min(named, key=lambda each: (named_at(each[-1]), -len(each)), default=place), 1)
