"""Which cells run in which round, in what order, and with how many samples. All follows from the seed."""

import functools
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pqsigbench.raw.networks import NETWORK
from pqsigbench.raw.schema import Cell


@dataclass(frozen=True)
class Turn:
    """One process."""

    cell: Cell
    first_sample: int
    samples: int


def schedule(cells: Sequence[Cell], rounds: int, seed: int) -> list[list[Turn]]:
    """Each round's turns. Cells that are compared run next to each other, to meet the same machine."""
    groups: dict[str, list[Cell]] = defaultdict(list)
    for cell in cells:
        groups[_group(cell)].append(cell)
    blocks: list[list[list[Turn]]] = [[] for _ in range(rounds)]
    for name, members in groups.items():
        # Costly groups start in different rounds, which keeps the rounds about equally long.
        offset = random.Random(f"{seed}/{name}").randrange(rounds)
        turns: dict[int, list[Turn]] = defaultdict(list)
        for cell in members:
            chosen = sorted((each + offset) % rounds for each in _spread(rounds)[: cell.rounds])
            for position, number in enumerate(chosen):
                first, last = (cell.samples * at // cell.rounds for at in (position, position + 1))
                turns[number].append(Turn(cell, first, last - first))
        for number, block in turns.items():
            blocks[number].append(block)
    return [_shuffled(each, random.Random(f"{seed}/{number}")) for number, each in enumerate(blocks)]


def in_steps(turns: Sequence[Turn]) -> list[list[Turn]]:
    """A round's timings run in one go, and then each of its networks."""
    networks = [[turn] for turn in turns if turn.cell.workload == NETWORK]
    timings = [turn for turn in turns if turn.cell.workload != NETWORK]
    return [timings, *networks] if timings or not networks else networks


def _group(cell: Cell) -> str:
    # A sweep compares its points, so each scheme's points stay together; elsewhere schemes are compared.
    scheme = cell.scheme if cell.sweep not in (None, "tree_height") else ""
    # A cold start is compared with the warm validation of its block.
    workload = "operation" if cell.beside else "transfer" if cell.workload == "cold" else cell.workload
    return f"{workload}/{cell.beside or cell.parameters.get('operation', '')}/{cell.sweep}/{scheme}"


@functools.cache
def _spread(rounds: int) -> list[int]:
    """The rounds in an order whose every beginning is evenly spread.

    A cell with few rounds thus shares all of them with any cell of its group that has more.
    """
    bits = rounds.bit_length()
    halvings = (int(f"{step:0{bits}b}"[::-1], 2) * rounds >> bits for step in range(1 << bits))
    return list(dict.fromkeys(halvings))


def _shuffled(blocks: list[list[Turn]], generator: random.Random) -> list[Turn]:
    generator.shuffle(blocks)
    return [turn for block in blocks for turn in generator.sample(block, len(block))]
