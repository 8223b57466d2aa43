"""Where everything on a board goes. A cell is 100 units wide, and points are complex numbers."""

import cmath
from typing import NamedTuple

import numpy as np

from solver.design import Design
from solver.game.grid import column_and_row
from solver.game.jumps import kind_of
from solver.render.creatures import Winding, best_winding
from solver.render.textfit import leading, width, wrap
from solver.support.caching import cached_property
from solver.words.text import printable

CELL = 100
FRAME = 9
START_STRIP = 40
A4_ROOM = 539 + 580j  # In points: what a usual page has for its board.
LEAST_POINTS = 8.05  # No text is smaller in print, with a little to spare for rounding.
LABEL_PADDING = 2
IN_CELL = 96 - 2 * LABEL_PADDING  # The widest line of a label that stays in its cell.
LARGEST_MESSAGE, LARGEST_WORD = 16.0, 22.0


class Box(NamedTuple):
    corner: complex
    extent: complex

    @classmethod
    def around(cls, middle: complex, extent: complex) -> "Box":
        return cls(middle - extent / 2, extent)

    @property
    def middle(self) -> complex:
        return self.corner + self.extent / 2


class Layout:
    """`room` is the width and height, in points, in which all text must still be legible."""

    def __init__(self, design: Design, room: complex = A4_ROOM) -> None:
        self.design, board = design, design.board
        self.columns = min(design.columns, board.size)
        self.rows = -(-board.size // self.columns)
        self.starts_outside = 0 in design.rules.starts
        grid = complex(self.columns, self.rows) * CELL + (2 + 2j) * FRAME
        strip = max(START_STRIP, 2 * LEAST_POINTS / _scale(room, grid)) * self.starts_outside
        self.extent = grid + 1j * strip
        self.points_per_unit = _scale(room, self.extent)
        self.least_size = min(LEAST_POINTS / self.points_per_unit, CELL / 2)
        widest = 92 / (0.6 * len(str(board.size)))
        self.number_size = min(max(11 / self.points_per_unit, 17), max(40, self.least_size), widest)
        self.labels = {c: text for c, t in design.labels.items() if (text := printable(t).strip())}
        self.label_sizes = self._label_sizes()
        self._ends = set(board.jumps.values())

    def corner(self, cell: int) -> complex:
        """The top left of a cell."""
        column, row = column_and_row(cell, self.columns)
        return complex(column, self.rows - 1 - row) * CELL + (1 + 1j) * FRAME

    def centre(self, cell: int) -> complex:
        """Position 0 is the start sign under cell 1."""
        if cell == 0:
            bottom = self.corner(1).imag + CELL + FRAME
            return complex(self.centre(1).real, (bottom + self.extent.imag) / 2 + 3)
        return self.corner(cell) + (1 + 1j) * CELL / 2

    def role(self, cell: int) -> str | None:
        """What happens on a cell, if anything: "ladder", "snake", "finish" or an action's sign."""
        board = self.design.board
        if cell in board.jumps:
            return kind_of(cell, board.jumps[cell])
        if cell in board.action_cells:
            return board.action_cells[cell].sign
        return "finish" if cell == board.size else None

    def number_box(self, cell: int) -> Box:
        """At the top left; but under a tall label on a snake's head, which needs the top."""
        extent = complex(0.58 * len(str(cell)), 0.8) * self.number_size
        if not self.is_number_low(cell):
            return Box(self.corner(cell) + 6 + 6j, extent)
        is_right = self.goes_left(cell) and not self.design.board.asks(cell)
        across = CELL - 5 - extent.real if is_right else 6
        return Box(self.corner(cell) + complex(across, CELL - 6 - extent.imag), extent)

    def goes_left(self, cell: int) -> bool:
        """Whether a jump starts on the cell and leads to the left."""
        return self.corner(self.design.board.jumps.get(cell, cell)).real < self.corner(cell).real

    def question_box(self, cell: int) -> Box:
        """At the right, level with the number."""
        side = max(25, 1.2 * self.least_size)
        is_low = self.is_number_low(cell) or self.number_box(cell).extent.real + side > CELL - 10
        down = CELL - 3 - side if is_low else 3
        return Box(self.corner(cell) + complex(CELL - 3 - side, down), (1 + 1j) * side)

    def key_mark(self, cell: int, radius: float) -> complex:
        """A corner with no number or question mark: at best, the low one that its jump leaves."""
        near, far = radius + 3, CELL - radius - 3
        sides = (far, near) if self.goes_left(cell) else (near, far)
        corners = [self.corner(cell) + complex(x, y) for y in (far, near) for x in sides]
        signs = [self.number_box(cell), *[self.question_box(cell)] * self.design.board.asks(cell)]
        return next(at for at in corners if all(abs(at - box.middle) > CELL / 3 for box in signs))

    def anchor(self, cell: int) -> complex:
        """Where a jump meets a cell: clear of its number, its label and its action's sign."""
        spot = self._free_spot(cell)
        return spot - 20 if cell in self.design.board.action_cells else spot

    def end(self, cell: int) -> complex:
        """Where a jump arrives: beside the next one's start, if the two chain."""
        if cell not in self.design.board.jumps:
            return self.anchor(cell)
        return self.anchor(cell) + (27 if self.goes_left(cell) or cell in self.labels else -31)

    def action_sign(self, cell: int) -> complex:
        """The middle of an action cell's sign, which makes way for a jump that ends there."""
        spot = self._free_spot(cell)
        return spot + 22 if cell in self._ends else spot

    def seat_spot(self, cell: int, seat: int) -> complex:
        """Where a seat's piece stands, so that several can share a cell."""
        if cell == 0:
            return self.centre(0) + 76 + 42 * seat - 3j
        turn = 2 * cmath.pi * seat / self.design.rules.players
        return self.centre(cell) + cmath.rect(24, turn) + 5j

    @cached_property
    def windings(self) -> dict[int, Winding]:
        """How each snake winds, to keep off the other jumps' ends and the labelled cells."""
        board = self.design.board
        spots = [*map(self.anchor, board.jumps), *map(self.end, board.jumps.values())]
        spots += [*map(self.action_sign, board.action_cells)]
        labels = {cell: self.centre(cell) for cell in self.labels}
        return {
            start: best_winding(
                self.anchor(start),
                self.end(end),
                np.array(spots, complex),
                np.array([at for cell, at in labels.items() if cell not in (start, end)], complex),
            )
            for start, end in board.jumps.items()
            if end < start
        }

    def label_height(self, cell: int) -> float:
        """What a cell's label needs if it stays in the cell, or 0 if it has none."""
        if cell not in self.labels:
            return 0
        return _height(self.labels[cell], self.label_sizes[cell])

    def is_number_low(self, cell: int) -> bool:
        return self.role(cell) == "snake" and 54 < self.label_height(cell) + self.number_size < 110

    def _free_spot(self, cell: int) -> complex:
        """A snake leaves downwards, so its label goes above its head. Any other goes below."""
        usual, height = 44 + self.number_size * 0.55, self.label_height(cell)
        if not height or height > CELL:
            spot = complex(52, usual)
        elif self.role(cell) == "snake":
            top = 2 if self.is_number_low(cell) else self.number_size + 6
            spot = complex(46 if self.goes_left(cell) else 54, min(max(top + height + 25, 70), 84))
        else:
            spot = complex(56, min(max(CELL - 27 - height, 20), 48))
        return self.corner(cell) + spot

    def _label_sizes(self) -> dict[int, float]:
        """Messages share the largest size at which most take three lines, and so do words."""
        sizes: dict[int, float] = {}
        for is_word, size in ((False, LARGEST_MESSAGE), (True, LARGEST_WORD)):
            group = {c: t for c, t in self.labels.items() if (self.role(c) is None) == is_word}
            while size > self.least_size:
                tallest = 50 if size <= LARGEST_MESSAGE else 36  # Large type must take one line.
                if sum(_height(text, size) > tallest for text in group.values()) <= len(group) // 8:
                    break
                size -= 0.5
            sizes |= dict.fromkeys(group, max(size, self.least_size))
        return sizes


def _scale(room: complex, extent: complex) -> float:
    return min(room.real / extent.real, room.imag / extent.imag)


def _height(text: str, size: float) -> float:
    """Of a label that is wrapped to a cell. A word that is too wide counts as a tall label."""
    lines = wrap(text, IN_CELL / size)
    is_too_wide = max(map(width, lines)) * size > IN_CELL
    return max(len(lines) * size * leading(text) + 2 * LABEL_PADDING, 51 * is_too_wide)
