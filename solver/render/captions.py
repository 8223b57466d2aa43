"""Finds a place on the board for each label, or sends it to the key.

What is already drawn is marked on a grid of small squares. A label takes the free box that spills
least from its cell, and never into a cell that has a meaning of its own. Failing that, it may cover
a little of the middle of a snake or ladder.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.render import creatures
from solver.render.label_sizes import IN_CELL, LABEL_PADDING
from solver.render.layout import CELL, FRAME, Box, Layout
from solver.render.signs import sign_boxes
from solver.render.textfit import leading, width, wrap

GRAIN = 2  # The side of a square, in units.
ACROSS = CELL // GRAIN  # The squares along one side of a cell.
LINE_WIDTHS = IN_CELL, 78, 62, 110, 130, 155, 190  # Tried in this order.
LEAST_AT_HOME = 0.3  # The share of a label's box that must lie in its own cell.
MOST_COVERING = 0.4  # The share of it that may lie over jumps.
END_ROOM = 25  # About a snake's head or a ladder's end, which no label may hide.


class Caption(NamedTuple):
    """A label on the board. `covers` is true if it lies over part of a jump."""

    box: Box
    size: float
    lines: tuple[str, ...]
    covers: bool

    def middles(self) -> list[complex]:
        """The centre of each line."""
        step = (self.box.extent.imag - 2 * LABEL_PADDING) / len(self.lines)
        top = self.box.corner + complex(self.box.extent.real / 2, LABEL_PADDING)
        return [top + 1j * (line + 0.5) * step for line in range(len(self.lines))]


class _Setting(NamedTuple):
    """One way to set a label's text. `penalty` is its cost for smaller type or an odd shape."""

    penalty: float
    size: float
    lines: tuple[str, ...]
    extent: complex


class _LabelPlace(NamedTuple):
    """A place for a label's box, within the window of three cells by three."""

    cost: float
    corner: complex
    covers: bool


class Captions:
    """The places of a layout's labels, which keep off the `taken` boxes too.

    - `placed`: the labels that are on the board, by cell.
    - `marks`: the others' numbers in the key, by cell.
    """

    def __init__(self, layout: Layout, taken: Iterable[Box] = ()) -> None:
        self._layout = layout
        self.placed: dict[int, Caption] = {}
        if layout.texts:
            # With a blocked margin of one cell, every cell has eight neighbours.
            cells = layout.design.grid.extent + 2 + 2j
            shape = int(cells.imag) * ACROSS, int(cells.real) * ACROSS
            self._blocked = np.ones(shape, bool)  # No label may lie here.
            self._bodies = np.zeros(shape, bool)  # The middles of jumps, which one may cover.
            self._cells = np.zeros(shape, bool)
            self._reserved = np.zeros(shape, bool)  # Cells that take no label but their own.
            self._mark_what_is_drawn(taken)
        for cell in sorted(layout.texts, key=lambda cell: -layout.label_height(cell)):
            if caption := self._best(cell):
                self.placed[cell] = caption
                with_margin = Box(caption.box.corner - 2 - 2j, caption.box.extent + 4 + 4j)
                self._blocked[self._squares(with_margin)] = True
        self.placed = dict(sorted(self.placed.items()))
        unplaced = (cell for cell in layout.texts if cell not in self.placed)
        self.marks = {cell: number for number, cell in enumerate(unplaced, 1)}

    def key(self) -> list[tuple[int, str, str]]:
        """For each label that did not fit: its mark, what it is on, and its text."""
        return [(mark, where, text) for mark, where, text in self.messages() if mark]

    def messages(self) -> list[tuple[int, str, str]]:
        """The same for every label. One that fits has the mark 0."""
        layout = self._layout
        entries = []
        for cell in layout.labels:
            end = layout.design.drawn_jumps.get(cell)
            kind = layout.role(cell) if end else "cell"
            where = layout.design.phrases(f"key_{kind}", start=cell, end=end, cell=cell)
            entries.append((self.marks.get(cell, 0), where, layout.labels[cell]))
        return entries

    def _mark_what_is_drawn(self, taken: Iterable[Box]) -> None:
        layout, board = self._layout, self._layout.design.board
        if layout.design.shape == "path":  # A label may spill between the bends.
            self._blocked[ACROSS:-ACROSS, ACROSS:-ACROSS] = False
        for cell in range(1, board.size + 1):
            whole = self._squares(Box(layout.corner(cell), (1 + 1j) * CELL))
            self._blocked[whole], self._cells[whole] = False, True
            self._reserved[whole] = bool(layout.role(cell)) or cell in layout.design.labels
        for box in [*sign_boxes(layout), *map(layout.picture_box, layout.pictures), *taken]:
            self._blocked[self._squares(box)] = True
        for start, end in layout.design.drawn_jumps.items():
            here, there = layout.anchor(start), layout.end(end)
            for at, radius in creatures.outline(here, there, layout.windings.get(start)):
                is_end = min(abs(at - here), abs(at - there)) < END_ROOM
                self._stamp(self._blocked if is_end else self._bodies, at, radius)

    def _best(self, cell: int) -> Caption | None:
        """The cheapest setting and place for a label, within its cell and the eight around it."""
        layout = self._layout
        origin = layout.corner(cell) - (1 + 1j) * CELL
        window = self._squares(Box(origin, (3 + 3j) * CELL))
        at_home = np.zeros((3 * ACROSS, 3 * ACROSS), bool)
        at_home[ACROSS:-ACROSS, ACROSS:-ACROSS] = True
        if layout.design.shape == "path":  # The gaps above and below it are no other cell's.
            at_home[:, ACROSS:-ACROSS] |= ~self._cells[window][:, ACROSS:-ACROSS]
        blocked = self._blocked[window] | (self._reserved[window] & ~at_home)
        sums = [_summed_area(grid) for grid in (blocked, self._bodies[window], at_home)]
        wanted = self._wanted_middle(cell) - origin
        best = None
        least_cost = math.inf
        for penalty, size, lines, extent in self._settings(cell):
            if penalty >= least_cost:
                continue
            spot = _best_spot(sums, extent, wanted)
            if spot and spot.cost + penalty < least_cost:
                least_cost = spot.cost + penalty
                best = Caption(Box(origin + spot.corner, extent), size, lines, spot.covers)
        return best

    def _wanted_middle(self, cell: int) -> complex:
        """Above a snake's head, at the bottom of another cell with a role, or else mid-cell."""
        layout = self._layout
        half = min(layout.label_height(cell), CELL) / 2
        if layout.leaves_downwards(cell):
            return complex(layout.centre(cell).real, layout.anchor(cell).imag - 27 - half)
        is_shared = layout.role(cell) or cell in layout.pictures
        return layout.centre(cell) + 1j * (CELL / 2 - 4 - half if is_shared else 8)

    def _settings(self, cell: int) -> Iterator[_Setting]:
        """Each way to set the label that might fit, from the largest type to the least."""
        text = self._layout.texts[cell]
        usual, least = self._layout.label_sizes[cell], self._layout.least_size
        for size in dict.fromkeys(max(usual * factor, least) for factor in (1, 0.85, 0.7, 0)):
            wrappings = dict.fromkeys(tuple(wrap(text, most / size)) for most in LINE_WIDTHS)
            for order, lines in enumerate(wrappings):
                inner = complex(max(map(width, lines)), len(lines) * leading(text)) * size
                extent = inner + (2 + 2j) * LABEL_PADDING
                spare_width = max(IN_CELL + 4 - extent.real, 0)
                extent += min(spare_width, 5)
                can_be_at_home = extent.real * extent.imag * LEAST_AT_HOME < CELL**2
                if can_be_at_home and extent.imag < 2 * CELL:
                    odd_shape = 0 if order == 0 else 0.4
                    yield _Setting(6 * (1 - size / usual) + odd_shape, size, lines, extent)

    def _squares(self, box: Box) -> tuple[slice, slice]:
        """The rows and columns of the squares that a box touches."""
        first = (box.corner + (1 + 1j) * (CELL - FRAME)) / GRAIN
        last = first + box.extent / GRAIN
        rows = slice(max(int(first.imag), 0), int(np.ceil(last.imag)))
        return rows, slice(max(int(first.real), 0), int(np.ceil(last.real)))

    def _stamp(self, grid: NDArray[np.bool_], at: complex, radius: float) -> None:
        """Mark a disc on the grid."""
        rows, columns = self._squares(Box.around(at, (2 + 2j) * radius))
        middle = (at + (1 + 1j) * (CELL - FRAME)) / GRAIN - (0.5 + 0.5j)
        down = np.square(np.arange(rows.start, rows.stop) - middle.imag)[:, None]
        across = np.square(np.arange(columns.start, columns.stop) - middle.real)
        grid[rows, columns] |= down + across <= (radius / GRAIN) ** 2


def _summed_area(grid: NDArray[np.bool_]) -> NDArray[np.int32]:
    """The summed-area table, from which four entries give the marked squares in any box."""
    return np.pad(grid, ((1, 0), (1, 0))).cumsum(0, np.int32).cumsum(1, np.int32)


def _best_spot(
    sums: list[NDArray[np.int32]], extent: complex, wanted: complex
) -> _LabelPlace | None:
    """The best place in a window for a box whose middle is `wanted` somewhere, if it has one.

    `sums` are the summed-area tables of what is blocked, of the jumps, and of the label's cell.
    """
    high, wide = (int(np.ceil(side / GRAIN)) for side in (extent.imag, extent.real))
    if max(high, wide) > 3 * ACROSS:
        return None
    blocked, covering, at_home = (
        (s[high:, wide:] - s[:-high, wide:] - s[high:, :-wide] + s[:-high, :-wide]) for s in sums
    )
    area = high * wide
    is_free = (
        (blocked == 0) & (at_home >= LEAST_AT_HOME * area) & (covering <= MOST_COVERING * area)
    )
    spots = np.flatnonzero(is_free)
    if not len(spots):
        return None
    rows, columns = np.divmod(spots, is_free.shape[1])
    corners = GRAIN * (columns + 1j * rows) + (GRAIN * complex(wide, high) - extent) / 2
    covered = covering.ravel()[spots] / area
    spilt = 1 - at_home.ravel()[spots] / area
    # Covering a jump is worst, then spilling from the cell. Being off the wanted middle is least.
    costs = 100 * (covered > 0) + 100 * covered + (spilt > 0) + 8 * spilt
    costs += np.abs(corners + extent / 2 - wanted) / 100
    best = costs.argmin()
    return _LabelPlace(float(costs[best]), complex(corners[best]), bool(covered[best]))
