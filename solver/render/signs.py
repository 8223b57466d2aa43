"""The signs on cells: pauses, question marks, the star, and the start and finish banners."""

import cmath
import math
from collections.abc import Iterator
from typing import Any

from solver.render.layout import CELL, Box, Layout
from solver.render.markup import Words, circle, rect, tag, text, through
from solver.render.palette import Palette
from solver.render.textfit import width

PAUSE_RADIUS, STAR_RADIUS = 17, 24
BOLD = 1.1  # How much wider bold type is.


def sign_boxes(layout: Layout) -> Iterator[Box]:
    """All that a label must keep off, besides the jumps."""
    board = layout.design.board
    for cell in range(1, board.size + 1):
        corner, extent = layout.number_box(cell)
        yield Box(corner - 6 - 2j, extent + 8 + 4j)
    yield from map(layout.question_box, board.questions)
    for cell, turns in board.miss_turn.items():
        yield Box.around(layout.pause_sign(cell), (2 + 2j) * (PAUSE_RADIUS + 2))
        yield from [_badge(layout, cell)] * (turns > 1)
    yield Box.around(_star_middle(layout), (2 + 2j) * STAR_RADIUS)
    yield from (box for box, _, _ in banners(layout))


def draw_signs(layout: Layout, palette: Palette) -> str:
    board, signs = layout.design.board, []
    for cell, turns in board.miss_turn.items():
        at = layout.pause_sign(cell)
        bars = [rect(at + complex(x, -8), 5 + 16j, rx=1.5, fill="#fff") for x in (-7.5, 2.5)]
        parts = [circle(at, PAUSE_RADIUS, fill=palette.pause, stroke="#fff", stroke_width=2), *bars]
        if turns > 1:
            badge, size = _badge(layout, cell), max(layout.least_size, 13)
            pen: dict[str, Any] = {
                "stroke": palette.pause,
                "stroke_width": 2,
                "rx": badge.extent.imag / 2,
            }
            parts += [
                rect(badge.corner, badge.extent, fill="#fff", **pen),
                text(turns, badge.middle + 0.36j * size, size),
            ]
        signs.append(tag("g", *parts, data_miss=cell))
    for cell in board.questions:
        box, size = layout.question_box(cell), max(layout.least_size, 19)
        disc = circle(box.middle, box.extent.real / 2, fill=palette.question, stroke="#fff")
        mark = text("?", box.middle + 0.36j * size, size, fill="#fff")
        signs.append(tag("g", disc, mark, data_question=cell))
    points = (cmath.rect(11 if i % 2 else STAR_RADIUS, math.pi * (i / 5 - 0.5)) for i in range(10))
    outline = {"stroke": palette.ink, "stroke_width": 1.6, "stroke_linejoin": "round"}
    star = through(_star_middle(layout) + point for point in points)
    signs.append(tag("path", d=f"{star}Z", fill=palette.star, **outline))
    return tag("g", *signs, text_anchor="middle", font_weight=700)


def draw_banners(layout: Layout, palette: Palette) -> str:
    """Without their words."""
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


def banners(layout: Layout) -> Iterator[tuple[Box, Words, bool]]:
    """Each with whether it marks a start. The finish has just its star if the word will not fit."""
    design, say, starts = layout.design, layout.design.phrases, layout.design.rules.starts
    box, words = _banner(layout, say("finish"), design.board.size, 15)
    if box.extent.real <= CELL + 10:
        yield box, words, False
    for cell in dict.fromkeys(starts):
        seats = [str(seat) for seat, start in enumerate(starts, 1) if start == cell]
        is_usual = len(seats) == len(starts) or (cell == 0 and len(seats) > 1)
        name = say("start") if is_usual else f"{say('start')} {','.join(seats)}"
        yield *_banner(layout, name, cell, 15 if cell else 23), True


def _banner(layout: Layout, name: str, cell: int, usual_size: float) -> tuple[Box, Words]:
    ems = BOLD * width(name) + 0.8
    size = max(min(usual_size, (94 if cell else 124) / ems), layout.least_size)
    extent, at = complex(ems, 1.4) * size, layout.centre(cell)
    at += 1j * (CELL / 2 - 3 - extent.imag / 2) * bool(cell)
    across = min(max(at.real, extent.real / 2), layout.extent.real - extent.real / 2)
    at = complex(across, at.imag)
    return Box.around(at, extent), Words(name, at, size, extent.real - 0.4 * size, "#fff", True)


def _badge(layout: Layout, cell: int) -> Box:
    size, digits = max(layout.least_size, 13), len(str(layout.design.board.miss_turn[cell]))
    extent = complex(0.8 + 0.6 * digits, 1.4) * size
    return Box.around(layout.pause_sign(cell) + 9 + extent.real / 2 - 9j, extent)


def _star_middle(layout: Layout) -> complex:
    cell = layout.design.board.size
    is_labelled = cell in layout.labels
    return layout.centre(cell) + (
        22 - 24j if is_labelled else 2 + 1j * min(layout.number_size - 20, 12)
    )
