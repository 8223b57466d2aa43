"""Where everything on a board goes. A cell is 100 units wide, and points are complex numbers."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from solver.design import Design
from solver.game.jumps import kind_of
from solver.pictures.illustration import Illustration, picture_of
from solver.render.creatures import Winding, best_winding
from solver.render.emoji import Emoji, split_emoji
from solver.render.label_sizes import LARGEST_MESSAGE, LARGEST_WORD, height_in_cell, shared_sizes
from solver.support.caching import cached_property
from solver.words.text import printable

CELL = 100
FRAME = 9  # The width of the border.
BEND_RADII = {"rows": 0, "spiral": 21, "path": 42}
START_STRIP = 40  # The least height of the strip under the board, for pieces that start outside.
A4_ROOM = 539 + 580j  # In points: what a usual page has for its board.
LEAST_POINTS = 8.05  # No text is smaller in print, with a little to spare for rounding.
WHOLE_PICTURE = 78  # The side of an emoji that has its cell to itself.
LEAST_PICTURE = 42  # The height that a picture keeps, however tall its caption.
# Half the width and height of what is drawn where a jump meets a cell.
HEAD_ROOM, SIGN_ROOM = 21 + 21j, 30 + 20j


class Box(NamedTuple):
    """A rectangle: its top left corner, and its width and height."""

    corner: complex
    extent: complex

    @classmethod
    def around(cls, middle: complex, extent: complex) -> "Box":
        return cls(middle - extent / 2, extent)

    @property
    def middle(self) -> complex:
        return self.corner + self.extent / 2

    def holding(self, aspect: float) -> "Box":
        """The largest box in the middle of this one whose width is `aspect` times its height."""
        high = min(self.extent.imag, self.extent.real / aspect)
        return Box.around(self.middle, complex(aspect, 1) * high)


class Layout:
    """The geometry of a design in a `room`: the width and height, in points, that it is shown in.

    - `frame`: the width and height of the cells with their border.
    - `bend_radius`: how far the outside of a bend is rounded.
    - `starts_outside`: whether a piece may start, or start again, in a strip under the board.
    - `extent`: the width and height of the whole, in units.
    - `points_per_unit`: the scale at which it fills the room.
    - `least_size`: the least type size that is legible at that scale.
    - `number_size`: the type size of the cells' numbers.
    - `labels`: each label's printable text, by cell.
    - `pictures`: each cell's picture, or the emoji that its label begins with.
    - `marked`: the cells with a question mark. A prompt's word or picture needs none.
    - `texts`, `label_sizes`: the labels without those emoji, and their usual type sizes.
    """

    def __init__(self, design: Design, room: complex = A4_ROOM) -> None:
        board = design.board
        self.design = design
        self.starts_outside = 0 in design.rules.starts or 0 in board.jumps.values()
        cells = design.grid.extent
        self.extent = self.frame = cells * CELL + (2 + 2j) * FRAME
        top_row = 1j * (cells.imag - 1)
        corners = (design.grid.places.conjugate() + top_row) * CELL + (1 + 1j) * FRAME
        self._corners: list[complex] = corners.tolist()
        self.bend_radius = BEND_RADII[design.shape]
        if self.starts_outside:
            self.extent += 1j * max(START_STRIP, 2 * LEAST_POINTS / _scale(room, self.frame))
        self.points_per_unit = _scale(room, self.extent)
        self.least_size = min(LEAST_POINTS / self.points_per_unit, CELL / 2)
        wanted_size = max(11 / self.points_per_unit, 17)
        size_to_fill_cell = 92 / (0.6 * len(str(board.size)))
        self.number_size = min(wanted_size, max(40, self.least_size), size_to_fill_cell)
        texts = {cell: printable(text).strip() for cell, text in design.labels.items()}
        self.labels = {cell: text for cell, text in texts.items() if text}
        self.pictures: dict[int, Illustration | Emoji] = {}
        self.texts: dict[int, str] = {}
        for cell, text in texts.items():
            image = picture_of(design.labels[cell])
            picture, words = (image, text) if image else split_emoji(text)
            if picture:
                self.pictures[cell] = picture
            if words:
                self.texts[cell] = words
        self.marked = set(design.quiz_cells)
        self._ends = set(design.drawn_jumps.values())
        messages = {c: text for c, text in self.texts.items() if self.role(c) or c in self.pictures}
        plain = {cell: text for cell, text in self.texts.items() if cell not in messages}
        self.label_sizes = shared_sizes(messages, LARGEST_MESSAGE, self.least_size)
        self.label_sizes |= shared_sizes(plain, LARGEST_WORD, self.least_size)

    def corner(self, cell: int) -> complex:
        """The top left of a cell."""
        return self._corners[cell]

    def heading(self, cell: int) -> complex:
        """The direction from a cell to the next, as 1, -1, 1j or -1j."""
        return (self.corner(cell + 1) - self.corner(cell)) / CELL

    def bend(self, cell: int) -> complex:
        """The direction of a cell's rounded corner, such as 1 - 1j; or 0 if it has none."""
        if not (self.bend_radius and 1 < cell < self.design.board.size):
            return 0
        return self.heading(cell - 1) - self.heading(cell)

    def centre(self, cell: int) -> complex:
        """The middle of a cell. That of position 0 is the start sign under cell 1."""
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

    def is_bare(self, cell: int) -> bool:
        """Whether nothing happens on the cell, and no snake or ladder ends there."""
        return not self.role(cell) and cell not in self._ends

    def is_crowded(self, cell: int) -> bool:
        """Whether a sign shares the cell with a label, or with another sign."""
        has_two_signs = cell in self.design.board.jumps and cell in self.design.board.action_cells
        return cell in self.labels or cell in self.pictures or has_two_signs

    def has_head(self, cell: int) -> bool:
        """Whether a snake's head is drawn on the cell."""
        return self.design.drawn_jumps.get(cell, cell) < cell

    def number_box(self, cell: int) -> Box:
        """Where a cell's number goes: at the top left, unless `is_number_low`."""
        extent = complex(0.58 * len(str(cell)), 0.8) * self.number_size
        is_low = self.is_number_low(cell)
        is_right = is_low and self.goes_left(cell) and cell not in self.marked
        across = CELL - 5 - extent.real if is_right else 6
        offset = complex(across, CELL - 6 - extent.imag if is_low else 6)
        if self.bend(cell) == complex(1 if is_right else -1, 1 if is_low else -1):
            offset -= self.bend(cell) * self.bend_radius / 6
        return Box(self.corner(cell) + offset, extent)

    def leaves_downwards(self, cell: int) -> bool:
        """Whether a snake or ladder leads down from the cell. A level snake counts too."""
        drop = self.corner(self.design.drawn_jumps.get(cell, cell)).imag - self.corner(cell).imag
        return drop > 0 or (drop == 0 and self.has_head(cell))

    def goes_left(self, cell: int) -> bool:
        """Whether a snake or ladder starts on the cell and leads to the left."""
        return self.corner(self.design.drawn_jumps.get(cell, cell)).real < self.corner(cell).real

    def question_box(self, cell: int) -> Box:
        """Where a cell's question mark goes: at the right, level with the number if both fit."""
        side = max(25, 1.2 * self.least_size)
        is_low = self.is_number_low(cell) or self.number_box(cell).extent.real + side > CELL - 10
        down = CELL - 3 - side if is_low else 3
        across = CELL - 3 - side
        if cell in self.pictures and not is_low and not self.is_bare(cell):  # That has the corner.
            across = self.number_box(cell).extent.real + 9
        return Box(self.corner(cell) + complex(across, down), (1 + 1j) * side)

    def key_mark(self, cell: int, radius: float) -> complex:
        """The middle of a cell's mark for the key, in a corner with no number or question mark.

        The first choice is the low corner on the side away from the cell's jump.
        """
        near, far = radius + 3, CELL - radius - 3
        sides = (far, near) if self.goes_left(cell) else (near, far)
        corners = [self.corner(cell) + complex(x, y) for y in (far, near) for x in sides]
        signs = [self.number_box(cell)]
        if cell in self.marked:
            signs.append(self.question_box(cell))
        return next(at for at in corners if all(abs(at - box.middle) > CELL / 3 for box in signs))

    def anchor(self, cell: int) -> complex:
        """Where a jump meets a cell: clear of its number, its label and its action's sign."""
        if cell == 0:
            return self.centre(0)
        spot = self._free_spot(cell)
        if cell in self.design.board.action_cells:
            spot = complex(self.corner(cell).real + 29, spot.imag)
        return self._off_number(
            cell, spot, SIGN_ROOM if cell in self.design.sign_jumps else HEAD_ROOM
        )

    def end(self, cell: int) -> complex:
        """Where a jump arrives: beside the next one's start, if the two chain."""
        if cell not in self.design.board.jumps:
            return self.anchor(cell)
        if cell in self.design.sign_jumps:
            return self.anchor(cell) + 36
        beside = self.anchor(cell) + (27 if self.goes_left(cell) or self.is_crowded(cell) else -31)
        return self._off_number(cell, beside, 13 + 13j)

    def action_sign(self, cell: int) -> complex:
        """The middle of an action cell's sign, which makes way for a jump that ends there."""
        spot = self._free_spot(cell)
        if cell in self._ends or cell in self.design.board.jumps:
            spot = complex(self.corner(cell).real + 76, spot.imag)
        return self._off_number(cell, spot, HEAD_ROOM)

    def picture_box(self, cell: int) -> Box:
        """Where a cell's picture goes: clear of its number, its caption and any jump's end."""
        picture, number = self.pictures[cell], self.number_box(cell)
        past_number = number.corner + number.extent + 3 + 3j - self.corner(cell)
        bottom = max(CELL - 4 - self.label_height(cell), LEAST_PICTURE + 3)
        if self.is_bare(cell):
            rooms = [(complex(4, past_number.imag), 96 + 1j * bottom)]
            rooms += [(past_number.real + 4j, 96 + 1j * bottom)] * (cell not in self.marked)
        elif cell not in self.texts:
            rooms = [(max(past_number.real, 35) + 3j, 97 + 65j)]
        elif self.leaves_downwards(cell):
            top = min(past_number.imag + self.label_height(cell) + 2, 97 - LEAST_PICTURE)
            left = 48 if self.goes_left(cell) else 3
            rooms = [(complex(left, top), left + 49 + 97j)]
        else:
            rooms = [(max(past_number.real, 45) + 3j, 97 + 1j * bottom)]
        boxes = [Box(self.corner(cell) + a, b - a).holding(picture.aspect) for a, b in rooms]
        # The first is in the middle, so the other must be plainly larger.
        box = boxes[-1] if boxes[-1].extent.imag > 1.15 * boxes[0].extent.imag else boxes[0]
        if isinstance(picture, Emoji) and box.extent.imag > WHOLE_PICTURE:
            return Box.around(box.middle, complex(picture.aspect, 1) * WHOLE_PICTURE)
        return box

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
        drawn = self.design.drawn_jumps
        spots = [*map(self.anchor, board.jumps), *map(self.end, drawn.values())]
        spots += [*map(self.action_sign, board.action_cells)]
        labels = {cell: self.centre(cell) for cell in self.design.labels}
        return {
            start: best_winding(
                self.anchor(start),
                self.end(end),
                np.array(spots, complex),
                np.array([at for cell, at in labels.items() if cell not in (start, end)], complex),
            )
            for start, end in drawn.items()
            if end < start
        }

    def label_height(self, cell: int) -> float:
        """The height that a cell's label needs if it stays in the cell, or 0 if it has none."""
        return height_in_cell(self.texts[cell], self.label_sizes[cell]) if cell in self.texts else 0

    def is_number_low(self, cell: int) -> bool:
        """Whether a snake's label needs the top of the cell, so that the number goes below."""
        is_above = self.leaves_downwards(cell) and cell not in self.pictures
        return is_above and 54 < self.label_height(cell) + self.number_size < 110

    def _off_number(self, cell: int, spot: complex, room: complex) -> complex:
        """The spot, moved if need be so that the cell's number is not within `room` of it."""
        number = self.number_box(cell)
        away, needed = spot - number.middle, room + number.extent / 2
        if abs(away.real) >= needed.real or abs(away.imag) >= needed.imag:
            return spot
        inwards = self.centre(cell) - number.middle
        across = number.middle.real + math.copysign(needed.real, inwards.real)
        if abs(across - self.centre(cell).real) + room.real <= CELL / 2 + 3:
            return complex(across, spot.imag)
        return complex(spot.real, number.middle.imag + math.copysign(needed.imag, inwards.imag))

    def _free_spot(self, cell: int) -> complex:
        """A point of a cell that is clear of its number and its label.

        The label goes below it, unless a jump leaves downwards.
        """
        usual = 44 + self.number_size * 0.55
        height = self.label_height(cell)
        if cell in self.pictures and not height:
            spot = complex(30, 77)
        elif cell in self.pictures and self.leaves_downwards(cell):
            spot = complex(24 if self.goes_left(cell) else 76, 78)
        elif cell in self.pictures:
            spot = complex(26, max(CELL - 25 - height, usual - 6))
        elif not height or height > CELL:
            spot = complex(52, usual)
        elif self.leaves_downwards(cell):
            top = 2 if self.is_number_low(cell) else self.number_size + 6
            spot = complex(46 if self.goes_left(cell) else 54, min(max(top + height + 25, 70), 84))
        else:
            across = 64 if cell in self.design.sign_jumps else 56  # A sign is wide.
            spot = complex(across, min(max(CELL - 27 - height, 20), 48))
        return self.corner(cell) + spot


def _scale(room: complex, extent: complex) -> float:
    return min(room.real / extent.real, room.imag / extent.imag)
