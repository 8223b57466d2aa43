"""Whether a board's snakes' heads, and its ladders' feet, are well spread.

For the n starts of one kind, that is: no row holds more than max(2, ⌈n / 3⌉); no three are on
consecutive cells; and each half of the board holds at least ⌊n / 4⌋.
"""

import math
from collections.abc import Mapping

import numpy as np

from solver.design import Design
from solver.support.arrays import Ints, Mask


class Spread:
    """Holds the snakes and ladders of a search to being well spread on the `design`'s grid.

    With `keeps_faults`, each condition may be missed by as much as the design itself misses it.
    """

    def __init__(self, design: Design, keeps_faults: bool = False) -> None:
        cells = np.arange(design.board.size + 1)
        self._rows = np.maximum(cells - 1, 0) // design.columns
        self._halves = (2 * cells > design.board.size).astype(int)
        self._signs = design.sign_jumps
        self._allowed = {is_ladder: np.zeros(3, int) for is_ladder in (False, True)}
        if keeps_faults:
            for is_ladder in self._allowed:
                starts = self._starts(design.board.jumps, is_ladder)
                self._allowed[is_ladder] = self._excess(starts, len(starts))

    def holds(self, jumps: Mapping[int, int]) -> bool:
        kinds = ((allowed, self._starts(jumps, kind)) for kind, allowed in self._allowed.items())
        return all(
            (self._excess(starts, len(starts)) <= allowed).all() for allowed, starts in kinds
        )

    def open_cells(self, others: Mapping[int, int], is_ladder: bool, count: int = 0) -> Mask:
        """The cells on which one more of this kind may start, if there will be `count` in all."""
        starts = self._starts(others, is_ladder)
        count = max(count, len(starts) + 1)
        in_row, in_half, taken = self._counts(starts)
        padded = np.concatenate(([False, False], taken, [False, False]))
        far_left, left, right, far_right = padded[:-4], padded[1:-3], padded[3:-1], padded[4:]
        added = (
            in_row[self._rows] >= _most_in_a_row(count),
            (left & far_left).astype(int) + (left & right) + (right & far_right),
            in_half[self._halves] >= _most_in_a_half(count),
        )
        room = self._allowed[is_ladder] - self._excess(starts, count)
        is_open: Mask = np.all(
            [more <= max(most, 0) for more, most in zip(added, room, strict=True)], axis=0
        )
        return is_open

    def _starts(self, jumps: Mapping[int, int], is_ladder: bool) -> list[int]:
        return [a for a, b in jumps.items() if (b > a) == is_ladder and a not in self._signs]

    def _counts(self, starts: list[int]) -> tuple[Ints, Ints, Mask]:
        """The starts in each row and in each half, and whether each cell has one."""
        taken = np.zeros(len(self._rows), bool)
        taken[starts] = True
        in_row = np.bincount(self._rows[taken], minlength=self._rows[-1] + 1)
        return in_row, np.bincount(self._halves[taken], minlength=2), taken

    def _excess(self, starts: list[int], count: int) -> Ints:
        """By how many starts each of the three conditions is missed, if there will be `count`."""
        in_row, in_half, taken = self._counts(starts)
        over_rows = np.maximum(in_row - _most_in_a_row(count), 0).sum()
        over_halves = np.maximum(in_half - _most_in_a_half(count), 0).sum()
        return np.array([over_rows, (taken[:-2] & taken[1:-1] & taken[2:]).sum(), over_halves])


def _most_in_a_row(count: int) -> int:
    return max(2, math.ceil(count / 3))


def _most_in_a_half(count: int) -> int:
    return count - count // 4
