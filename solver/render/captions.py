"""Finds a place on the board for each label, or sends it to the key.

What is already drawn is marked on a grid of small squares. A label takes the free box that spills
least from its cell, and never into a cell that has a meaning of its own. Failing that, it may cover
a little of the middle of a snake or ladder.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.render import creatures
from solver.render.layout import CELL, FRAME, IN_CELL, LABEL_PADDING, Box, Layout
from solver.render.signs import sign_boxes
from solver.render.textfit import leading, width, wrap

GRAIN = 2  # The side of a square, in units.
ACROSS = CELL // GRAIN
LINE_WIDTHS = IN_CELL, 78, 62, 110, 130, 155, 190  # Tried in this order.
LEAST_AT_HOME, MOST_COVERING = 0.3, 0.4  # As shares of a label's box.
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


class Captions:
    """`placed` has the labels on the board, and `marks` the others' numbers in the key."""

    def __init__(self, layout: Layout, taken: Iterable[Box] = ()) -> None:
        self._layout, self.placed = layout, dict[int, Caption]()
        if layout.labels:
            # With a blocked margin of one cell, every cell has eight neighbours.
            shape = (layout.rows + 2) * ACROSS, (layout.columns + 2) * ACROSS
            self._blocked, self._bodies = np.ones(shape, bool), np.zeros(shape, bool)
            self._reserved = np.zeros(shape, bool)
            self._mark_what_is_drawn(taken)
        for cell in sorted(layout.labels, key=lambda cell: -layout.label_height(cell)):
            if caption := self._best(cell):
                self.placed[cell] = caption
                self._blocked[
                    self._squares(Box(caption.box.corner - 2 - 2j, caption.box.extent + 4 + 4j))
                ] = True
        self.placed = dict(sorted(self.placed.items()))
        unplaced = (cell for cell in layout.labels if cell not in self.placed)
        self.marks = {cell: number for number, cell in enumerate(unplaced, 1)}

    def key(self) -> list[tuple[int, str, str]]:
        """For each label that did not fit: its mark, what it is on, and its text."""
        layout, entries = self._layout, []
        for cell, number in self.marks.items():
            end, say = layout.design.board.jumps.get(cell), layout.design.phrases
            where = say(
                f"key_{layout.role(cell) if end else 'cell'}", start=cell, end=end, cell=cell
            )
            entries.append((number, where, layout.labels[cell]))
        return entries

    def _mark_what_is_drawn(self, taken: Iterable[Box]) -> None:
        layout, board = self._layout, self._layout.design.board
        for cell in range(1, board.size + 1):
            whole = self._squares(Box(layout.corner(cell), (1 + 1j) * CELL))
            self._blocked[whole] = False
            self._reserved[whole] = bool(layout.role(cell)) or cell in layout.labels
        for box in [*sign_boxes(layout), *taken]:
            self._blocked[self._squares(box)] = True
        for start, end in board.jumps.items():
            here, there = layout.anchor(start), layout.end(end)
            for at, radius in creatures.outline(here, there, layout.windings.get(start)):
                is_end = min(abs(at - here), abs(at - there)) < END_ROOM
                self._stamp(self._blocked if is_end else self._bodies, at, radius)

    def _best(self, cell: int) -> Caption | None:
        layout = self._layout
        origin = layout.corner(cell) - (1 + 1j) * CELL
        window = self._squares(Box(origin, (3 + 3j) * CELL))
        at_home = np.zeros((3 * ACROSS, 3 * ACROSS), bool)
        at_home[ACROSS:-ACROSS, ACROSS:-ACROSS] = True
        blocked = self._blocked[window] | (self._reserved[window] & ~at_home)
        sums = [_running_sums(grid) for grid in (blocked, self._bodies[window], at_home)]
        wanted, best = self._wanted_middle(cell) - origin, None
        for penalty, size, lines, extent in self._shapes(cell):
            if best and best[0] <= penalty:
                continue
            if found := _best_spot(sums, extent, wanted):
                cost, corner, covers = found
                if not best or cost + penalty < best[0]:
                    best = (
                        cost + penalty,
                        Caption(Box(origin + corner, extent), size, lines, covers),
                    )
        return best and best[1]

    def _wanted_middle(self, cell: int) -> complex:
        layout, half = self._layout, min(self._layout.label_height(cell), CELL) / 2
        if layout.role(cell) == "snake":
            return complex(layout.centre(cell).real, layout.anchor(cell).imag - 27 - half)
        return layout.centre(cell) + 1j * (CELL / 2 - 4 - half if layout.role(cell) else 8)

    def _shapes(self, cell: int) -> Iterator[tuple[float, float, tuple[str, ...], complex]]:
        """Each way to set the label, with a penalty for smaller type or an odd shape."""
        text, usual, least = (
            self._layout.labels[cell],
            self._layout.label_sizes[cell],
            self._layout.least_size,
        )
        for size in dict.fromkeys(max(usual * factor, least) for factor in (1, 0.85, 0.7, 0)):
            wrappings = dict.fromkeys(tuple(wrap(text, most / size)) for most in LINE_WIDTHS)
            for order, lines in enumerate(wrappings):
                inner = complex(max(map(width, lines)), len(lines) * leading(text)) * size
                extent = inner + (2 + 2j) * LABEL_PADDING
                extent += min(
                    max(IN_CELL + 4 - extent.real, 0), 5
                )  # More room at the sides, if any.
                if extent.real * extent.imag * LEAST_AT_HOME < CELL**2 > extent.imag * CELL / 2:
                    yield 6 * (1 - size / usual) + 0.4 * bool(order), size, lines, extent

    def _squares(self, box: Box) -> tuple[slice, slice]:
        first = (box.corner + (1 + 1j) * (CELL - FRAME)) / GRAIN
        last = first + box.extent / GRAIN
        rows = slice(max(int(first.imag), 0), int(np.ceil(last.imag)))
        return rows, slice(max(int(first.real), 0), int(np.ceil(last.real)))

    def _stamp(self, grid: NDArray[np.bool_], at: complex, radius: float) -> None:
        rows, columns = self._squares(Box.around(at, (2 + 2j) * radius))
        middle = (at + (1 + 1j) * (CELL - FRAME)) / GRAIN - (0.5 + 0.5j)
        down = np.square(np.arange(rows.start, rows.stop) - middle.imag)[:, None]
        across = np.square(np.arange(columns.start, columns.stop) - middle.real)
        grid[rows, columns] |= down + across <= (radius / GRAIN) ** 2


def _running_sums(grid: NDArray[np.bool_]) -> NDArray[np.int32]:
    return np.pad(grid, ((1, 0), (1, 0))).cumsum(0, np.int32).cumsum(1, np.int32)


def _best_spot(
    sums: list[NDArray[np.int32]], extent: complex, wanted: complex
) -> tuple[float, complex, bool] | None:
    """The cost and corner of the best box in a window, and whether it covers a jump."""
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
    if not len(spots := np.flatnonzero(is_free)):
        return None
    rows, columns = np.divmod(spots, is_free.shape[1])
    corners = GRAIN * (columns + 1j * rows) + (GRAIN * complex(wide, high) - extent) / 2
    covered, spilt = covering.ravel()[spots] / area, 1 - at_home.ravel()[spots] / area
    costs = 100 * (covered > 0) + 100 * covered + (spilt > 0) + 8 * spilt
    costs += np.abs(corners + extent / 2 - wanted) / 100
    best = costs.argmin()
    return float(costs[best]), complex(corners[best]), bool(covered[best])
