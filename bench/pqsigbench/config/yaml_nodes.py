"""From YAML as people type it to nodes, alike for the configuration and the inventory."""

import contextlib
import itertools
import re

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.tokens import ScalarToken

MAX_VALUES = 100_000
MAX_DEPTH = 100
# Else a few aliases of a long text would fill the memory.
_CHARACTERS_PER_VALUE = 100
_BEFORE_NO_CONTENT = re.compile(r"^[ \t]+(?=#|$)", re.MULTILINE)
_AFTER_INDENTATION = re.compile(r"\S.*")


class RefusalError(MarkedYAMLError):
    """It is YAML, but we do not take it."""

    def __init__(self, node: Node, problem: str) -> None:
        super().__init__(problem=problem, problem_mark=node.start_mark)


def compose(text: str) -> Node | None:
    """Whatever it returns is safe to walk: its aliases neither multiply without bound nor form a loop."""
    yaml = YAML(typ="safe", pure=True)
    yaml.composer.warn_double_anchors = False
    root: Node | None = yaml.compose(spaces_for_tabs(text))
    if root is not None:
        _Expansion().size(root)
    return root


def spaces_for_tabs(text: str) -> str:
    """YAML lets a tab stand for any space but indentation. Neither ruamel nor Ansible reads all of those."""
    if "\t" not in text:
        return text
    text = _BEFORE_NO_CONTENT.sub(_spaced, text)
    spaced = _AFTER_INDENTATION.sub(_spaced, text)
    characters = list(spaced)
    # Whoever parses it next reports a fault.
    with contextlib.suppress(YAMLError):
        for token in YAML(typ="safe", pure=True).scan(spaced):
            # Within quotes, and below a `|` or `>`, a tab belongs to the value.
            if isinstance(token, ScalarToken) and token.style:
                start, end = token.start_mark.index, token.end_mark.index
                start += len(text[start:end].partition("\n")[0]) * (token.style in "|>")
                characters[start:end] = text[start:end]
    return "".join(characters)


def _spaced(found: re.Match[str]) -> str:
    return found[0].replace("\t", " ")


def children(node: Node) -> list[Node]:
    """In the file's order, with a mapping's keys."""
    if isinstance(node, MappingNode):
        return [each for pair in node.value for each in pair]
    return list(node.value) if isinstance(node, SequenceNode) else []


class _Expansion:
    """Counts the values that aliases repeat, in one visit of each node."""

    def __init__(self) -> None:
        self._sizes: dict[int, int] = {}
        self._repeated = 0

    def size(self, node: Node, depth: int = 0) -> int:
        if depth > MAX_DEPTH:
            raise RefusalError(node, f"it nests deeper than the limit of {MAX_DEPTH} levels, or holds itself")
        size = 1 + len(node.value) // _CHARACTERS_PER_VALUE if isinstance(node, ScalarNode) else 1
        for child in children(node):
            if id(child) in self._sizes:
                self._repeated += self._sizes[id(child)]
                if self._repeated > MAX_VALUES:
                    raise RefusalError(node, f"aliases repeat more than the limit of {MAX_VALUES:,} values")
            else:
                self._sizes[id(child)] = self.size(child, depth + 1)
            size += self._sizes[id(child)]
        return size


def refuse_split_number(node: Node) -> None:
    """YAML reads `[10,000]` as two numbers and `{a: 10,000}` as two keys, and `[128,256]` may mean either."""
    for left, right in itertools.pairwise(children(node) if getattr(node, "flow_style", False) else []):
        digits = all(isinstance(each.value, str) and each.value.isdigit() for each in (left, right))
        if not digits or right.start_mark.index != left.end_mark.index + 1:
            continue
        if isinstance(node, MappingNode):
            raise RefusalError(left, "within braces a comma ends the number. Write it like 10_000 or 1.5")
        if len(left.value) <= 3 and len(right.value) == 3:
            raise RefusalError(
                left,
                f"in a list, '{left.value},{right.value}' may be one number or two. "
                f"Write {left.value}_{right.value}, or put a space after the comma",
            )
