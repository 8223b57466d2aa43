"""What makes a board look designed: where a jump may go, and how well it sits there.

A jump is the straight line between two cell centres. Lengths are in cells.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.design import Design
from solver.game.grid import column_and_row
from solver.game.placement import valid_jumps
from solver.support.arrays import Floats, Ints, Mask

# Gaps between two jumps: the first is never allowed, the second avoided.
TOUCHING, CLOSE = 0.1, 0.7
MAX_ROWS_SPANNED, MAX_COLUMNS_SPANNED = 8, 4
SHORTEST_JUMP = 3  # Along the track. One that moves a piece by less is only a decoration.
MOST_JUMPS_PER_CELL = 0.4  # Four cells in five then hold an end, and no jump has room to move.
LABEL_ROOM = 0.95  # A line this far from a cell's centre passes outside that cell and its rim.


class Places:
    """Every place for a jump on a design's grid, as the arrays `starts` and `ends`.

    With `has_labels`, a jump's start looks best clear of all the other jumps.
    """

    def __init__(self, design: Design, free: bool, has_labels: bool = False) -> None:
        board, self._free, self._has_labels = design.board, free, has_labels
        self.most_jumps = board.size if free else int(MOST_JUMPS_PER_CELL * board.size)
        cells = np.arange(board.size + 1)
        self._x, self._y = (at.astype(np.float32) for at in column_and_row(cells, design.columns))
        high, wide = (np.abs(at[:, None] - at) for at in (self._y, self._x))
        allowed = valid_jumps(board.changed(jumps={}), design.rules.starts)
        allowed[list(design.labels.keys() - board.jumps.keys())] = False
        if not free:
            allowed &= (high > 0) & (high <= MAX_ROWS_SPANNED) & (wide <= MAX_COLUMNS_SPANNED)
            allowed &= (wide <= 2 * high) & (np.abs(cells[:, None] - cells) >= SHORTEST_JUMP)
            allowed[:, list(board.action_cells)] = False
        self.starts, self.ends = np.divmod(np.flatnonzero(allowed), board.size + 1)
        self.is_ladder: Mask = self.ends > self.starts
        self._lines = self._lines_between(self.starts, self.ends)
        self._awkward = self._awkwardness(min(design.columns, board.size) - 1)
        self.nearness = lru_cache(maxsize=512)(self._nearness_to)

    def of_kind(self, kind: str | None) -> Mask | bool:
        """The places for a ladder, or for a snake; or all of them."""
        return True if kind is None else self.is_ladder == (kind == "ladder")

    def room_among(self, jumps: Mapping[int, int]) -> tuple[Mask, Mask]:
        """The places that touch none of the jumps, and those that keep well clear of them."""
        nearness = np.zeros(len(self.starts), np.int8)
        for jump in [] if self._free else jumps.items():
            np.maximum(nearness, self.nearness(*jump), out=nearness)
        return nearness < 2, nearness < 1

    def ugliness(self, places: Ints, jumps: Mapping[int, int]) -> Floats:
        """About 1 for each flaw: crowding, a length that its kind already has, an awkward line."""
        awkward: Floats = self._awkward[places]
        if not jumps:
            return awkward
        starts, ends = np.array([list(jumps), list(jumps.values())])
        x, y, dx, dy = self._lines[:, places, None]
        ox, oy, odx, ody = self._lines_between(starts, ends)
        same_kind, spacing = (
            self.is_ladder[places, None] == (ends > starts),
            len(self._x) / (len(jumps) + 1),
        )
        used = np.concatenate((starts, ends))
        apart = np.square(self._x[:, None] - self._x[used]) + np.square(
            self._y[:, None] - self._y[used]
        )
        crowding = np.exp(apart / (-0.35 * spacing)).sum(axis=1)
        middles = np.square((x + dx / 2) - (ox + odx / 2)) + np.square(
            (y + dy / 2) - (oy + ody / 2)
        )
        near_kin = np.exp(middles / (-1.2 * spacing)) * same_kind
        repeats = (dy == ody) * (4 + 5 * (dx == odx)) / (len(jumps) + 1)
        awkward += 0.8 * (crowding[self.starts[places]] + crowding[self.ends[places]])
        awkward += (near_kin + repeats).sum(axis=1)
        if self._has_labels:
            gaps = np.minimum(
                _squared_gap(x, y, ox, oy, odx, ody), _squared_gap(ox, oy, x, y, dx, dy)
            )
            awkward += (3 * (gaps < LABEL_ROOM**2) + (gaps < 1.2)).sum(axis=1)
            awkward += 2 * (np.square(x - ox) + np.square(y - oy) < 1.2).sum(axis=1)
        return awkward

    def upheaval(self, places: Ints, start: int, end: int) -> Floats:
        """How unlike a jump each place is. Moving one end a little costs least."""
        moves = [
            np.hypot(self._x[cells[places]] - self._x[old], self._y[cells[places]] - self._y[old])
            for cells, old in ((self.starts, start), (self.ends, end))
        ]
        return 0.4 * (moves[0] + moves[1]) + 1.5 * (moves[0] * moves[1] > 0)  # type: ignore[no-any-return]

    def crossed_cells(self, jumps: Mapping[int, int]) -> Floats:
        """For each cell, from 0 to 1, how much of it the jumps cover."""
        lines = self._lines_between(*np.array([list(jumps), list(jumps.values())], int))
        gaps = np.sqrt(_squared_gap(self._x[:, None], self._y[:, None], *lines))
        return np.clip(1 - gaps / CLOSE, 0, 1).max(axis=1, initial=0)  # type: ignore[no-any-return]

    def _lines_between(self, starts: Ints, ends: Ints) -> NDArray[np.float32]:
        """Four rows: the x and y of each start, and the x and y from there to the end."""
        x, y = self._x[starts], self._y[starts]
        return np.array([x, y, self._x[ends] - x, self._y[ends] - y])

    def _awkwardness(self, last_column: int) -> Floats:
        x, _, dx, dy = self._lines
        high, wide, middle = np.abs(dy), np.abs(dx), x + dx / 2
        on_rim = np.minimum(middle, last_column - middle) < 0.4
        awkward: Floats = 0.8 * (high + wide < 1.5) + 0.25 * (wide == 0) + 0.5 * on_rim
        awkward += (wide > high) * (2.5 if self._has_labels else 0.5)  # It would cross its label.
        return awkward + 1.5 * (high == 0) + 0.5 * (high > 0.7 * self._y.max() + 1)  # type: ignore[no-any-return]

    def _nearness_to(self, start: int, end: int) -> NDArray[np.int8]:
        """For each place: 2 if it touches this jump, 1 if it comes close, else 0."""
        if self._free:  # Free jumps may cross, but a first layout still gives each its own cells.
            cells = np.isin(np.arange(len(self._x)), (start, end))
            return np.where(cells[self.starts] | cells[self.ends], np.int8(2), np.int8(0))
        x, y, dx, dy = self._lines
        cx, cy = self._x[start], self._y[start]
        ux, uy = self._x[end] - cx, self._y[end] - cy
        from_jump = _squared_gap(self._x, self._y, cx, cy, ux, uy)
        gaps = np.minimum(from_jump.take(self.starts), from_jump.take(self.ends))
        for px, py in ((cx, cy), (cx + ux, cy + uy)):
            np.minimum(gaps, _squared_gap(px, py, x, y, dx, dy), out=gaps)
        # Two lines cross if the ends of each lie on both sides of the other.
        rx, ry, turn = x - cx, y - cy, ux * dy - uy * dx
        side, other_side = ux * ry - uy * rx, dx * ry - dy * rx
        crosses = (side * (side + turn) < 0) & (other_side * (other_side + turn) < 0)
        nearness: NDArray[np.int8] = (gaps < TOUCHING**2).view(np.int8) + (gaps < CLOSE**2)
        nearness[crosses] = 2
        return nearness


def _squared_gap(px: Any, py: Any, x: Any, y: Any, dx: Any, dy: Any) -> Any:
    """From a point to the line that starts at x, y and runs for dx, dy."""
    rx, ry = px - x, py - y
    along = np.minimum(np.maximum((rx * dx + ry * dy) / (dx * dx + dy * dy), 0), 1)
    return np.square(rx - along * dx) + np.square(ry - along * dy)
