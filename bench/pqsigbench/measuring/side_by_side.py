"""Preparing the cells of several schemes at once. Those of one scheme share its keys, and so take turns."""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import TypeVar

from pqsigbench.raw.schema import Cell

Reply = TypeVar("Reply")

# A cell's block may take 2 GiB, and preparing holds it twice.
_BYTES_FOR_EACH = 4 * 2**30


def at_once(cores: int, memory_bytes: int) -> int:
    return max(min(cores, memory_bytes // _BYTES_FOR_EACH), 1)


def side_by_side(
    cells: Sequence[Cell],
    failed: Container[Cell],
    most: int,
    start: Callable[[Cell], object],
    next_ended: Callable[[], tuple[str, Reply]],
) -> Iterator[tuple[Cell, Reply]]:
    """Each cell as it ends, which `next_ended` tells by its id. One that has failed by then never starts."""
    waiting = list(cells)
    running: dict[str, Cell] = {}
    while (waiting := [cell for cell in waiting if cell not in failed]) or running:
        busy = {cell.scheme for cell in running.values()}
        free = next((cell for cell in waiting if cell.scheme not in busy), None)
        if free and len(running) < most:
            waiting.remove(free)
            running[free.id] = free
            start(free)
        else:
            name, reply = next_ended()
            yield running.pop(name), reply
