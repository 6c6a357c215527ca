import random

import pytest

from pqsigbench.measuring.plan import plan
from pqsigbench.measuring.side_by_side import at_once, side_by_side


@pytest.mark.parametrize("most", [1, 2, 8])
def test_a_scheme_s_cells_keep_their_order_and_never_overlap(catalogue, shipped, most):
    cells, chance, running, widths = plan(shipped("smoke"), catalogue, 2), random.Random(most), [], set()

    def start(cell):
        assert cell.scheme not in {each.scheme for each in running}
        running.append(cell)
        widths.add(len(running))

    def next_ended():
        return running.pop(chance.randrange(len(running))).id, None

    ended = [cell for cell, _ in side_by_side(cells, (), most, start, next_ended)]
    assert sorted(ended, key=lambda cell: cell.scheme) == sorted(cells, key=lambda cell: cell.scheme)
    assert max(widths) == min(most, 4)


def test_a_cell_that_another_s_fault_takes_with_it_never_starts(catalogue, shipped):
    cells, failed, running, ended = plan(shipped("smoke"), catalogue, 2), [], [], []
    for cell, _ in side_by_side(cells, failed, 2, running.append, lambda: (running.pop().id, None)):
        ended.append(cell)
        failed += [each for each in cells if each.scheme == cell.scheme]
    assert len(ended) == len({cell.scheme for cell in cells})


@pytest.mark.parametrize(("cores", "gibibytes", "expected"), [(2, 24, 2), (8, 1, 1), (64, 16, 4), (1, 64, 1)])
def test_a_host_prepares_no_more_than_its_cores_and_its_memory_allow(cores, gibibytes, expected):
    assert at_once(cores, gibibytes * 2**30) == expected
