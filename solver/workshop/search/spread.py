"""Whether a board's snakes' heads, and its ladders' feet, are well spread.

For the n starts of one kind, that is: no drawn row holds more than max(2, ⌈n / 3⌉); no three are
on consecutive cells; and each half of the track holds at least ⌊n / 4⌋.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from solver.design import Design
from solver.support.arrays import Ints, Mask


class _Starts(NamedTuple):
    """The starts of one kind: how many in each row and in each half, and the cells `taken`."""

    in_row: Ints
    in_half: Ints
    taken: Mask

    def excess(self, count: int) -> Ints:
        """By how many starts each of the three conditions is missed, if there will be `count`."""
        over_rows = np.maximum(self.in_row - _most_in_a_row(count), 0).sum()
        runs_of_three = np.count_nonzero(self.taken[:-2] & self.taken[1:-1] & self.taken[2:])
        over_halves = max(self.in_half.max() - _most_in_a_half(count), 0)
        return np.array([over_rows, runs_of_three, over_halves])


class Spread:
    """Holds the snakes and ladders of a search to being well spread on the `design`'s grid.

    With `keeps_faults`, each condition may be missed by as much as the design itself misses it.
    """

    def __init__(self, design: Design, keeps_faults: bool = False) -> None:
        cells = np.arange(design.board.size + 1)
        self._rows = np.maximum(design.grid.places.imag, 0).astype(int)
        self._halves = (2 * cells > design.board.size).astype(int)
        self._signs = design.sign_jumps
        present = design.board.jumps if keeps_faults else {}
        self._allowed = {is_ladder: self._excess(present, is_ladder) for is_ladder in (False, True)}

    def holds(self, jumps: Mapping[int, int]) -> bool:
        return all(
            (self._excess(jumps, is_ladder) <= allowed).all()
            for is_ladder, allowed in self._allowed.items()
        )

    def open_cells(self, others: Mapping[int, int], is_ladder: bool, count: int = 0) -> Mask:
        """The cells on which one more of this kind may start, if there will be `count` in all."""
        starts = self._starts(others, is_ladder)
        count = max(count, len(starts) + 1)
        counts = self._counted(starts)
        row_room, run_room, half_room = self._allowed[is_ladder] - counts.excess(count)
        padded = np.concatenate(([0, 0], counts.taken, [0, 0]))
        far_left, left, right, far_right = padded[:-4], padded[1:-3], padded[3:-1], padded[4:]
        new_runs = far_left * left + left * right + right * far_right
        is_open: Mask = new_runs <= max(run_room, 0)
        if row_room <= 0:
            is_open &= (counts.in_row < _most_in_a_row(count))[self._rows]
        if half_room <= 0:
            is_open &= (counts.in_half < _most_in_a_half(count))[self._halves]
        return is_open

    def _starts(self, jumps: Mapping[int, int], is_ladder: bool) -> list[int]:
        return [a for a, b in jumps.items() if (b > a) == is_ladder and a not in self._signs]

    def _counted(self, starts: list[int]) -> _Starts:
        taken = np.zeros(len(self._rows), bool)
        taken[starts] = True
        in_row = np.bincount(self._rows[taken], minlength=self._rows.max() + 1)
        return _Starts(in_row, np.bincount(self._halves[taken], minlength=2), taken)

    def _excess(self, jumps: Mapping[int, int], is_ladder: bool) -> Ints:
        starts = self._starts(jumps, is_ladder)
        return self._counted(starts).excess(len(starts))


def _most_in_a_row(count: int) -> int:
    return max(2, math.ceil(count / 3))


def _most_in_a_half(count: int) -> int:
    return count - count // 4
