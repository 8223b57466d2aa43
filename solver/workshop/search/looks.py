"""What makes a board look designed: where a jump may go, and how well it sits there.

A jump is the straight line between two cell centres. Lengths are in cells.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.design import Design
from solver.game.jumps import Jump
from solver.game.placement import valid_jumps
from solver.support.arrays import Floats, Ints, Mask
from solver.workshop.search.spread import Spread

TOUCHING_GAP = 0.1  # Two jumps are never this near to each other.
CLOSE_GAP = 0.7  # They are this near only if there is no other room.
CLEAR, CLOSE, TOUCHING = 0, 1, 2  # How near a place is to a jump, as `Places.nearness` gives it.
CLOSENESS_COST = 2  # Of a place that is close to another jump, where one flaw in looks costs 1.
MAX_ROWS_SPANNED, MAX_COLUMNS_SPANNED = 8, 4  # A longer or wider jump cuts the board in two.
MAX_ACROSS_SPIRAL = 3.7  # Longer jumps pile up over the middle.
SHORTEST_JUMP = 3  # Along the track. One that moves a piece by less is only a decoration.
MOST_GIANTS = 2  # Jumps that span more than half the board.
USUAL_SIGN = 9  # A sign may always be lengthened to this.
MOST_JUMPS_PER_CELL = 0.4  # Four cells in five then hold an end, and no jump has room to move.
LABEL_ROOM = 0.95  # A line this far from a cell's centre passes outside that cell and its rim.
NEXT_CELL_SQUARED = 1.2  # A squared distance that takes in the next cell, but not a diagonal one.

Kinds = Sequence[str | None]  # Each jump's kind, or None for either.

# The x and y of a start, then the x and y from there to the end: four numbers, or four arrays.
Lines = NDArray[np.float32] | tuple[Any, Any, Any, Any]


class Places:
    """Every place for a jump on a design's grid, as the arrays `starts` and `ends`.

    - `design`: gives the grid, and the cells on which no jump may start.
    - `free`: allows every valid jump, however it looks.
    - `has_labels`: a jump's start then looks best clear of all the other jumps.
    """

    def __init__(self, design: Design, free: bool, has_labels: bool = False) -> None:
        board = design.board
        self._free = free
        self._has_labels = has_labels
        self.most_jumps = board.size if free else int(MOST_JUMPS_PER_CELL * board.size)
        places = design.grid.places.astype(np.complex64)
        self._x, self._y = places.real.copy(), places.imag.copy()
        # The rows and the columns that each jump [start, end] spans.
        high, wide = (np.abs(at[:, None] - at) for at in (self._y, self._x))
        valid = valid_jumps(board.changed(jumps={}), design.rules.starts)
        allowed = valid.copy()
        allowed[[*design.labels.keys() - board.jumps.keys(), *board.action_cells]] = False
        if not free:
            allowed &= _looks_like_a_jump(high, wide, design.shape)
        self._signs = design.sign_jumps
        allowed[list(self._signs)] = allowed[:, list(self._signs)] = False
        for start, end in self._signs.items():
            allowed[start] = valid[start] & _other_distances(design, start, end)
        if not free:
            allowed[:, list(board.action_cells)] = False
        if not free and design.shape != "rows":  # In rows, the finish is out of the way.
            allowed[self._passing_over(board.size, allowed)] = False
        self.starts, self.ends = np.divmod(np.flatnonzero(allowed), board.size + 1)
        self.is_ladder: Mask = self.ends > self.starts
        self.spans: Ints = np.abs(self.ends - self.starts)
        self.longest = board.size  # A search lowers this, to even out the games' lengths.
        self._is_sign: Mask = np.isin(self.starts, list(self._signs))
        self._lines = self._lines_between(self.starts, self.ends)
        self._awkward = self._awkwardness(int(self._x.max()), design.shape == "spiral")
        # A line through a cell's sign or word would look as if it began there.
        for cell in {*board.action_cells, *design.labels.keys() - board.jumps.keys()}:
            self._awkward += _squared_gap(self._x[cell], self._y[cell], self._lines) < 0.4**2
        self.nearness = lru_cache(maxsize=512)(self._nearness_to)

    def of_kind(self, kind: str | None) -> Mask:
        """The places for a ladder, or for a snake; or for either."""
        return (
            ~self._is_sign
            if kind is None
            else ~self._is_sign & (self.is_ladder == (kind == "ladder"))
        )

    def for_jump(self, kind: str | None, before: Jump | None) -> Mask:
        """The places for a new jump, or for one that was `before` elsewhere."""
        is_sign = before is not None and before[0] in self._signs
        return self.starts == before[0] if before and is_sign else self.of_kind(kind)

    def spread_among(
        self, spread: Spread, others: Mapping[int, int], kind: str | None, kinds: Kinds = ()
    ) -> Mask:
        """The places for this `kind` that keep the board well spread, once it has `kinds`."""
        allowed = self._is_sign.copy()
        for name in [kind] if kind else ["ladder", "snake"]:
            is_open = spread.open_cells(others, name == "ladder", kinds.count(name))
            allowed |= is_open[self.starts] & (self.is_ladder == (name == "ladder"))
        return allowed

    def room_among(self, jumps: Mapping[int, int]) -> tuple[Mask, Mask]:
        """The places that touch none of the jumps, and those that keep well clear of them."""
        nearness = np.zeros(len(self.starts), np.int8)
        if not self._free:
            for start, end in self._drawn(jumps).items():
                np.maximum(nearness, self.nearness(start, end), out=nearness)
            nearness[~self.short_enough(jumps)] = TOUCHING
            nearness[self._is_sign] = CLEAR
        return nearness < TOUCHING, nearness < CLOSE

    def short_enough(self, jumps: Mapping[int, int]) -> Mask:
        """The places that are not too long for one more jump among these."""
        half = (len(self._x) - 1) // 2
        giants = sum(abs(end - start) > half for start, end in self._drawn(jumps).items())
        has_enough = giants >= MOST_GIANTS and not self._free
        return self.spans <= min(self.longest, half if has_enough else self.longest)

    def ugliness(self, places: Ints, jumps: Mapping[int, int]) -> Floats:
        """How bad each place would look among the jumps: about 1 for each flaw.

        The flaws are an awkward line, crowded ends, likeness to another jump, and a hidden label.
        """
        cost: Floats = self._awkward[places]
        if not (jumps := self._drawn(jumps)):
            return cost
        starts, ends = np.array([list(jumps), list(jumps.values())])
        # These broadcast to a row for each place, and a column for each jump.
        lines = self._lines[:, places, None]
        others = self._lines_between(starts, ends)
        same_kind = self.is_ladder[places, None] == (ends > starts)
        cells_per_jump = len(self._x) / (len(jumps) + 1)
        crowding = self._crowding(np.concatenate((starts, ends)), cells_per_jump)
        cost += 0.8 * (crowding[self.starts[places]] + crowding[self.ends[places]])
        cost += _likeness(lines, others, same_kind, cells_per_jump)
        if self._has_labels:
            _add_label_costs(cost, lines, others)
        return cost

    def edit_distance(self, places: Ints, start: int, end: int) -> Floats:
        """How far each place is from a jump. Moving one end a little costs least."""
        start_moves, end_moves = (
            np.hypot(self._x[cells[places]] - self._x[old], self._y[cells[places]] - self._y[old])
            for cells, old in ((self.starts, start), (self.ends, end))
        )
        both_move = start_moves * end_moves > 0
        distance: Floats = 0.4 * (start_moves + end_moves) + 1.5 * both_move
        return distance

    def crossed_cells(self, jumps: Mapping[int, int]) -> Floats:
        """For each cell, from 0 to 1, how much of it the jumps cover."""
        jumps = self._drawn(jumps)
        starts, ends = np.array([list(jumps), list(jumps.values())], int)
        lines = self._lines_between(starts, ends)
        gaps = np.sqrt(_squared_gap(self._x[:, None], self._y[:, None], lines))
        covered: Floats = np.clip(1 - gaps / CLOSE_GAP, 0, 1).max(axis=1, initial=0)
        return covered

    def _passing_over(self, cell: int, allowed: Mask) -> tuple[Ints, Ints]:
        """The starts and ends of those `allowed` snakes and ladders that would cross a cell."""
        starts, ends = allowed.nonzero()
        gaps = _squared_gap(self._x[cell], self._y[cell], self._lines_between(starts, ends))
        crosses = (gaps < 0.6**2) & (ends != cell) & ~np.isin(starts, list(self._signs))
        return starts[crosses], ends[crosses]

    def _drawn(self, jumps: Mapping[int, int]) -> Mapping[int, int]:
        """Those that are not signs, which need no room."""
        return {a: b for a, b in jumps.items() if a not in self._signs} if self._signs else jumps

    def _crowding(self, used: Ints, cells_per_jump: float) -> Floats:
        """For each cell, how many of the `used` cells are near it, by a Gaussian weight."""
        across = self._x[:, None] - self._x[used]
        up = self._y[:, None] - self._y[used]
        weights = np.exp((np.square(across) + np.square(up)) / (-0.35 * cells_per_jump))
        crowding: Floats = weights.sum(axis=1)
        return crowding

    def _lines_between(self, starts: Ints, ends: Ints) -> NDArray[np.float32]:
        """Four rows: the x and y of each start, and the x and y from there to the end."""
        x, y = self._x[starts], self._y[starts]
        return np.array([x, y, self._x[ends] - x, self._y[ends] - y])

    def _awkwardness(self, last_column: int, is_spiral: bool) -> Floats:
        """What each place costs in looks by itself, whatever other jumps there are."""
        x, _, dx, dy = self._lines
        high, wide = np.abs(dy), np.abs(dx)
        if is_spiral:  # A jump should cross a wall or two, in any direction.
            length_cost: Floats = 0.7 * np.abs(np.hypot(high, wide) - 2)
            return length_cost
        middle = x + dx / 2
        is_stub = high + wide < 1.5
        is_on_rim = np.minimum(middle, last_column - middle) < 0.4
        is_very_tall = high > 0.7 * self._y.max() + 1
        shallow_cost = 2.5 if self._has_labels else 0.5  # A shallow line would cross its label.
        cost: Floats = 0.8 * is_stub + 0.25 * (wide == 0) + 0.5 * is_on_rim
        cost += (wide > high) * shallow_cost
        cost += 1.5 * (high == 0)
        cost += 0.5 * is_very_tall
        return cost

    def _nearness_to(self, start: int, end: int) -> NDArray[np.int8]:
        """For each place, whether it is CLEAR of this jump, CLOSE to it, or TOUCHING it."""
        if self._free:  # Free jumps may cross, but a first layout still gives each its own cells.
            is_used = np.isin(np.arange(len(self._x)), (start, end))
            shares_a_cell = is_used[self.starts] | is_used[self.ends]
            return np.where(shares_a_cell, np.int8(TOUCHING), np.int8(CLEAR))
        x, y = self._x[start], self._y[start]
        dx, dy = self._x[end] - x, self._y[end] - y
        jump = x, y, dx, dy
        # Lines that do not cross are nearest at an end of one of them.
        cell_gaps = _squared_gap(self._x, self._y, jump)
        gaps = np.minimum(cell_gaps.take(self.starts), cell_gaps.take(self.ends))
        np.minimum(gaps, _squared_gap(x, y, self._lines), out=gaps)
        np.minimum(gaps, _squared_gap(x + dx, y + dy, self._lines), out=gaps)
        # Each of the two limits that a gap is under adds one level.
        nearness: NDArray[np.int8] = (gaps < TOUCHING_GAP**2).view(np.int8) + (gaps < CLOSE_GAP**2)
        nearness[_crosses(self._lines, jump)] = TOUCHING
        return nearness


def _looks_like_a_jump(high: Floats, wide: Floats, shape: str) -> Mask:
    """For each [start, end], from the rows and the columns that it spans."""
    cells = np.arange(len(high))
    along_track = np.abs(cells[:, None] - cells)
    is_short_cut = along_track > high + wide
    if shape == "spiral":  # It crosses a wall, or cuts a corner.
        looks = (is_short_cut | (high * wide > 0)) & (np.hypot(high, wide) <= MAX_ACROSS_SPIRAL)
    else:
        looks = (high <= MAX_ROWS_SPANNED) & (wide <= np.minimum(2 * high, MAX_COLUMNS_SPANNED))
        looks &= is_short_cut | (shape == "rows")
    return np.asarray(looks & (along_track >= SHORTEST_JUMP))


def _other_distances(design: Design, start: int, end: int) -> Mask:
    """The ends that a sign may be given. It keeps its cell and its direction."""
    if end == 0:
        return np.zeros(design.board.size + 1, bool)
    distances = (np.arange(design.board.size + 1) - start) * np.sign(end - start)
    is_near: Mask = (distances > 0) & (distances <= max(2 * abs(end - start), USUAL_SIGN))
    is_near[list(design.sign_jumps)] = False
    return is_near


def _likeness(lines: Lines, others: Lines, same_kind: Mask, cells_per_jump: float) -> Floats:
    """For each line, the cost of lying near others of its kind, and of repeating their shapes."""
    x, y, dx, dy = lines
    other_x, other_y, other_dx, other_dy = others
    across = (x + dx / 2) - (other_x + other_dx / 2)  # From middle to middle.
    up = (y + dy / 2) - (other_y + other_dy / 2)
    near_own_kind = np.exp((np.square(across) + np.square(up)) / (-1.2 * cells_per_jump))
    near_own_kind *= same_kind
    # The same rise costs something, and the very same shape more.
    repeats = (dy == other_dy) * (4 + 5 * (dx == other_dx)) / (len(other_x) + 1)
    cost: Floats = (near_own_kind + repeats).sum(axis=1)
    return cost


def _add_label_costs(cost: Floats, lines: Lines, others: Lines) -> None:
    """Add to each line's cost for labels with no room. A label is on its jump's start."""
    x, y = lines[:2]
    other_x, other_y = others[:2]
    gaps = np.minimum(_squared_gap(x, y, others), _squared_gap(other_x, other_y, lines))
    cost += (3 * (gaps < LABEL_ROOM**2) + (gaps < NEXT_CELL_SQUARED)).sum(axis=1)
    between_starts = np.square(x - other_x) + np.square(y - other_y)
    cost += 2 * (between_starts < NEXT_CELL_SQUARED).sum(axis=1)


def _crosses(lines: Lines, jump: Lines) -> Mask:
    """Whether each line crosses the jump: the ends of each lie on both sides of the other."""
    x, y, dx, dy = lines
    jump_x, jump_y, jump_dx, jump_dy = jump
    across, up = x - jump_x, y - jump_y
    # The sign of a cross product is the side on which a start lies. With `turn`, it is the end's.
    side = jump_dx * up - jump_dy * across
    jump_side = dx * up - dy * across
    turn = jump_dx * dy - jump_dy * dx
    crosses: Mask = (side * (side + turn) < 0) & (jump_side * (jump_side + turn) < 0)
    return crosses


def _squared_gap(point_x: Any, point_y: Any, lines: Lines) -> Any:
    """The squared distance from points to the nearest spot on lines. The arrays broadcast."""
    x, y, dx, dy = lines
    across, up = point_x - x, point_y - y
    along = np.minimum(np.maximum((across * dx + up * dy) / (dx * dx + dy * dy), 0), 1)
    return np.square(across - along * dx) + np.square(up - along * dy)
