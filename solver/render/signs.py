"""The signs on a board: those of its special cells, the star, and the start and finish banners."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

from solver.game.cells import QUESTIONS
from solver.render.cell_signs import SIGNS, Sign, jump_sign
from solver.render.layout import CELL, Box, Layout
from solver.render.markup import Words, rect, tag, through
from solver.render.palette import COLOUR, Palette
from solver.render.textfit import width

STAR_RADIUS = 24
BOLD = 1.1  # How much wider bold type is.


class Banner(NamedTuple):
    """A word on a plate, which marks a start or else the finish."""

    box: Box
    words: Words
    is_start: bool


def sign_boxes(layout: Layout) -> Iterator[Box]:
    """All that a label must keep off, besides the jumps."""
    board = layout.design.board
    for cell in range(1, board.size + 1):
        corner, extent = layout.number_box(cell)
        yield Box(corner - 6 - 2j, extent + 8 + 4j)
    yield from (box for sign in _special_signs(layout, COLOUR) for box in sign.boxes)
    yield Box.around(_star_middle(layout), (2 + 2j) * STAR_RADIUS)
    yield from (banner.box for banner in banners(layout))


def draw_signs(layout: Layout, palette: Palette) -> str:
    """The signs of the special cells, and the star on the finish."""
    signs = [sign.svg for sign in _special_signs(layout, palette)]
    points = (cmath.rect(11 if i % 2 else STAR_RADIUS, math.pi * (i / 5 - 0.5)) for i in range(10))
    outline = {"stroke": palette.ink, "stroke_width": 1.6, "stroke_linejoin": "round"}
    star = through(_star_middle(layout) + point for point in points)
    signs.append(tag("path", d=f"{star}Z", fill=palette.star, **outline))
    return tag("g", *signs, text_anchor="middle", font_weight=700)


def draw_banners(layout: Layout, palette: Palette) -> str:
    """The banners' plates without their words, and the arrow from outside onto cell 1."""
    shapes = []
    if layout.starts_outside:
        tip = layout.corner(1) + CELL / 2 + 1j * (CELL - 2)
        arrow = through([tip - 11 + 21j, tip, tip + 11 + 21j])
        shapes.append(tag("path", d=f"{arrow}Z", fill=palette.start, stroke="#fff", stroke_width=2))
    for box, words, is_start in banners(layout):
        shapes.append(
            rect(*box, rx=words.size / 2, fill=palette.start if is_start else palette.ink)
        )
    return "".join(shapes)


def banners(layout: Layout) -> Iterator[Banner]:
    """The finish's banner, if its word fits the cell; then those that say START."""
    say = layout.design.phrases
    starts = layout.design.rules.starts
    finish = _banner(layout, say("finish"), layout.design.board.size, usual_size=15, is_start=False)
    if finish.box.extent.real <= CELL + 10:
        yield finish
    if layout.starts_outside and 0 not in starts:
        yield _banner(layout, say("start"), 0, usual_size=23, is_start=True)
    for cell, end in layout.design.sign_jumps.items():
        if end == 0 and not layout.is_crowded(cell):  # It names where the sign above it leads.
            yield _banner(layout, say("start"), cell, usual_size=15, is_start=True)
    for cell in dict.fromkeys(starts):
        seats = [str(seat) for seat, start in enumerate(starts, 1) if start == cell]
        is_usual = len(seats) == len(starts) or (cell == 0 and len(seats) > 1)
        name = say("start") if is_usual else f"{say('start')} {','.join(seats)}"
        yield _banner(layout, name, cell, usual_size=15 if cell else 23, is_start=True)


def _banner(layout: Layout, name: str, cell: int, *, usual_size: float, is_start: bool) -> Banner:
    """A banner at the bottom of a cell, or in the strip under the board for position 0."""
    ems = BOLD * width(name) + 0.8
    size = max(min(usual_size, (94 if cell else 124) / ems), layout.least_size)
    extent = complex(ems, 1.4) * size
    at = layout.centre(cell)
    if cell != 0:
        at += 1j * (CELL / 2 - 3 - extent.imag / 2)
    across = min(max(at.real, extent.real / 2), layout.extent.real - extent.real / 2)
    at = complex(across, at.imag)
    words = Words(name, at, size, room=extent.real - 0.4 * size, colour="#fff", is_bold=True)
    return Banner(Box.around(at, extent), words, is_start)


def _special_signs(layout: Layout, palette: Palette) -> Iterator[Sign]:
    for start in layout.design.sign_jumps:
        yield jump_sign(layout, palette, start)
    for kind, cells in layout.design.board.special_cells().items():
        for cell in layout.design.quiz_cells if kind is QUESTIONS else cells:
            yield SIGNS[kind.sign](layout, palette, cell)


def _star_middle(layout: Layout) -> complex:
    cell = layout.design.board.size
    if cell in layout.pictures:
        return layout.centre(cell) - 24
    if cell in layout.labels:
        return layout.centre(cell) + (22 - 24j)
    return layout.centre(cell) + complex(2, min(layout.number_size - 20, 12))
