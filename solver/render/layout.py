"""Where everything on a board goes. A cell is 100 units wide, and points are complex numbers."""

import cmath
from dataclasses import dataclass

from solver.design import Design
from solver.game.board import kind_of
from solver.game.grid import column_and_row
from solver.render.textfit import LEADING, width, wrap
from solver.text import printable

CELL = 100
FRAME = 9
START_STRIP = 40
A4_BOARD_POINTS = 540
LEAST_LABEL_POINTS = 6.0
LABEL_WIDTH, LABEL_HEIGHT, LABEL_PADDING = 94, 36, 2


@dataclass(frozen=True)
class Caption:
    """A label that fits in its cell: the corner and extent of its box, and its lines."""

    corner: complex
    extent: complex
    size: float
    lines: tuple[str, ...]

    def middles(self) -> list[complex]:
        """The centre of each line."""
        top = self.corner + complex(self.extent.real / 2, LABEL_PADDING)
        return [top + 1j * (i + 0.5) * self.size * LEADING for i in range(len(self.lines))]


class Layout:
    """`room` is the width and height, in points, in which labels must still be legible."""

    def __init__(self, design: Design, room: complex = A4_BOARD_POINTS * (1 + 1j)) -> None:
        self.design, board = design, design.board
        self.columns = min(design.columns, board.size)
        self.rows = -(-board.size // self.columns)
        self.starts_outside = 0 in design.rules.starts
        strip = START_STRIP * self.starts_outside
        self.extent = complex(self.columns, self.rows) * CELL + (2 + 2j) * FRAME + 1j * strip
        self.points_per_unit = min(room.real / self.extent.real, room.imag / self.extent.imag)
        widest = 88 / (0.6 * len(str(board.size)))
        self.number_size = min(max(11.5 / self.points_per_unit, 17), 44, widest)
        self.small_size = min(max(LEAST_LABEL_POINTS / self.points_per_unit, 8), 26)
        self.labels = {
            c: text for c, label in design.labels.items() if (text := printable(label).strip())
        }
        fitted = {cell: self._caption(cell, label) for cell, label in self.labels.items()}
        self.captions = {cell: caption for cell, caption in fitted.items() if caption}
        unfitted = (cell for cell in fitted if cell not in self.captions)
        self.marks = {cell: number for number, cell in enumerate(unfitted, 1)}
        self._ends = set(board.jumps.values())

    def corner(self, cell: int) -> complex:
        """The top left of a cell."""
        column, row = column_and_row(cell, self.columns)
        return complex(column, self.rows - 1 - row) * CELL + (1 + 1j) * FRAME

    def centre(self, cell: int) -> complex:
        """Position 0 is the start sign under cell 1."""
        if cell == 0:
            return self.centre(1) + 1j * (CELL / 2 + FRAME + START_STRIP / 2 + 3)
        return self.corner(cell) + (1 + 1j) * CELL / 2

    def role(self, cell: int) -> str | None:
        """ "ladder", "snake", "pause" or "finish", for a cell where something happens."""
        board = self.design.board
        if cell in board.jumps:
            return kind_of(cell, board.jumps[cell])
        return "pause" if cell in board.miss_turn else "finish" if cell == board.size else None

    def anchor(self, cell: int) -> complex:
        """Where a jump meets a cell: clear of its number, its label and its pause sign."""
        return self._free_spot(cell) - 20 * (self.role(cell) == "pause")

    def end(self, cell: int) -> complex:
        """Where a jump arrives: beside the next one's start, if the two chain."""
        if cell not in self.design.board.jumps:
            return self.anchor(cell)
        goes_left = self.corner(self.design.board.jumps[cell]).real < self.corner(cell).real
        return self.anchor(cell) + (27 if goes_left or cell in self.captions else -31)

    def pause_sign(self, cell: int) -> complex:
        return self._free_spot(cell) + 22 * (cell in self._ends)

    def seat_spot(self, cell: int, seat: int) -> complex:
        """Where a seat's piece stands, so that several can share a cell."""
        if cell == 0:
            return self.centre(0) + 66 + 42 * seat
        return (
            self.centre(cell) + cmath.rect(24, 2 * cmath.pi * seat / self.design.rules.players) + 5j
        )

    def mark(self, cell: int) -> complex:
        """In the bottom corner that the cell's jump leads away from."""
        end = self.design.board.jumps.get(cell, cell)
        inset = self.mark_radius + 3
        across = CELL - inset if self.corner(end).real < self.corner(cell).real else inset
        return self.corner(cell) + complex(across, CELL - inset)

    @property
    def mark_radius(self) -> float:
        return max(self.small_size * 0.78, 11)

    def key(self) -> list[tuple[int, str, str]]:
        """For each label that did not fit: its mark, what it is on, and its text."""
        jumps = self.design.board.jumps
        return [
            (
                number,
                f"{kind_of(cell, jumps[cell])} {cell} to {jumps[cell]}"
                if cell in jumps
                else f"cell {cell}",
                self.labels[cell],
            )
            for cell, number in self.marks.items()
        ]

    def _free_spot(self, cell: int) -> complex:
        if caption := self.captions.get(cell):
            top = caption.corner.imag - self.corner(cell).imag
            is_below = self.role(cell) == "snake"
            down = min(top + caption.extent.imag + 22, 82) if is_below else top - 20
            return self.corner(cell) + complex(50 if is_below else 60, down)
        return self.corner(cell) + complex(52, 44 + self.number_size * 0.55)

    def _caption(self, cell: int, label: str) -> Caption | None:
        size = max(13, self.small_size)
        while size * self.points_per_unit >= LEAST_LABEL_POINTS - 0.01 and size >= 7:
            most = (LABEL_WIDTH - 2 * LABEL_PADDING) / size
            lines = wrap(label, most)
            height = len(lines) * size * LEADING + 2 * LABEL_PADDING
            tallest = min(LABEL_HEIGHT + 4, 58 - self.number_size)
            if height <= tallest and (widest := max(map(width, lines))) <= most:
                extent = complex(min(widest * size + 8, LABEL_WIDTH), height)
                # A snake leaves downwards, so its label goes above its head; any other goes below.
                top = self.number_size + 7 if self.role(cell) == "snake" else CELL - 5 - height
                corner = self.corner(cell) + complex((CELL - extent.real) / 2, top)
                return Caption(corner, extent, size, tuple(lines))
            size -= 0.25
        return None
