"""What makes a board look designed: where a jump may go, and how well it sits there.

A jump is the straight line between two cell centres. Points are complex numbers, in cells.
"""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from solver.arrays import Floats, Ints, Mask, Points
from solver.design import Design
from solver.game.grid import column_and_row

# Gaps between two jumps: the first is never allowed, the second avoided.
TOUCHING, CLOSE = 0.1, 0.7
MAX_ROWS_SPANNED, MAX_COLUMNS_SPANNED = 8, 4


class Places:
    """Every place for a jump on a design's grid, as the arrays `starts` and `ends`."""

    def __init__(self, design: Design, free: bool) -> None:
        size, self._free = design.board.size, free
        columns, rows = column_and_row(np.arange(size + 1), design.columns)
        self._size, self._points = size, columns + 1j * rows
        self._corner = complex(min(design.columns, size) - 1, rows.max())
        starts, ends = np.indices((size, size)).reshape(2, -1) + 1
        lines = self._points[ends] - self._points[starts]
        high, wide = np.abs(lines.imag), np.abs(lines.real)
        is_tidy = (high > 0) & (high <= MAX_ROWS_SPANNED) & (wide <= MAX_COLUMNS_SPANNED)
        is_tidy &= (wide <= 2 * high) & ~np.isin(ends, list(design.board.miss_turn))
        keep = starts != ends if free else is_tidy
        self.starts: Ints = starts[keep]
        self.ends: Ints = ends[keep]
        self._middles = self._points[self.starts] + lines[keep] / 2
        self._reaches = np.abs(lines[keep]) / 2
        self._nearness = lru_cache(maxsize=512)(self._nearness_to)

    def of_kind(self, kind: str | None) -> Mask | bool:
        """The places for a ladder, or for a snake; or all of them."""
        return True if kind is None else (self.ends > self.starts) == (kind == "ladder")

    def room_among(self, jumps: Mapping[int, int]) -> tuple[Mask, Mask]:
        """The places that touch none of the jumps, and those that keep well clear of them."""
        nearness = np.zeros(len(self.starts), np.int8)
        for jump in [] if self._free else jumps.items():
            np.maximum(nearness, self._nearness(*jump), out=nearness)
        return nearness < 2, nearness < 1

    def ugliness(self, places: Ints, jumps: Mapping[int, int]) -> Floats:
        """About 1 for each flaw: crowding, a length that its kind already has, an awkward line."""
        starts, ends = self._points[self.starts[places]], self._points[self.ends[places]]
        lines, middles = ends - starts, (starts + ends) / 2
        high, wide = np.abs(lines.imag), np.abs(lines.real)
        on_rim = np.minimum(middles.real, self._corner.real - middles.real) < 0.4
        awkward: Floats = 0.8 * (np.abs(lines) < 1.2) + 0.5 * (wide > high) + 0.25 * (wide == 0)
        awkward += 0.5 * on_rim + 1.5 * (high == 0) + 0.5 * (high > 0.7 * self._corner.imag + 1)
        if not jumps:
            return awkward
        other_starts, other_ends = self._points[list(jumps)], self._points[list(jumps.values())]
        other_lines = other_ends - other_starts
        is_ladder = self.ends[places] > self.starts[places]
        same_kind = is_ladder[:, None] == np.array([b > a for a, b in jumps.items()])
        spacing = self._size / (len(jumps) + 1)

        def crowding(points: Points, others: Points, spread: float) -> Floats:
            gaps: Floats = np.abs(points[:, None] - others)
            return np.exp(-np.square(gaps) / (spread * spacing))

        near_ends = sum(
            crowding(a, b, 0.35) for a in (starts, ends) for b in (other_starts, other_ends)
        )
        near_kin = crowding(middles, (other_starts + other_ends) / 2, 1.2) * same_kind
        same_length = same_kind & (high[:, None] == np.abs(other_lines.imag))
        twins = lines[:, None] == other_lines
        repeats = (4 * same_length + 5 * twins) / (len(jumps) + 1)
        awkward += (0.8 * near_ends + near_kin + repeats).sum(axis=1)
        return awkward

    def upheaval(self, places: Ints, start: int, end: int) -> Floats:
        """How unlike a jump each place is. Moving one end a little costs least."""
        moves = [
            np.abs(self._points[cells[places]] - self._points[old])
            for cells, old in ((self.starts, start), (self.ends, end))
        ]
        return 0.4 * (moves[0] + moves[1]) + 1.5 * (moves[0] * moves[1] > 0)  # type: ignore[no-any-return]

    def _nearness_to(self, start: int, end: int) -> NDArray[np.int8]:
        c, d = self._points[[start]], self._points[[end]]
        may_meet = np.abs(self._middles - (c + d) / 2) < self._reaches + np.abs(d - c) / 2 + CLOSE
        a, b = self._points[self.starts[may_meet]], self._points[self.ends[may_meet]]
        gaps = np.minimum.reduce([_gap(a, c, d), _gap(b, c, d), _gap(c, a, b), _gap(d, a, b)])
        gaps[(_side(a, c, d) * _side(b, c, d) < 0) & (_side(c, a, b) * _side(d, a, b) < 0)] = 0
        nearness = np.zeros(len(may_meet), np.int8)
        nearness[may_meet] = (gaps < TOUCHING).astype(np.int8) + (gaps < CLOSE)
        return nearness


def _gap(point: Points, start: Points, end: Points) -> Floats:
    """The distance from a point to a line segment."""
    along = np.clip(((point - start) / (end - start)).real, 0, 1)
    return np.abs(start + along * (end - start) - point)


def _side(point: Points, start: Points, end: Points) -> Floats:
    return ((point - start) * (end - start).conj()).imag
