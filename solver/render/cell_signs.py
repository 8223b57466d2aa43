"""The sign of each kind of special cell, by the name that game/cells.py gives it."""

from collections.abc import Callable
from typing import NamedTuple

from solver.render.layout import Box, Layout
from solver.render.markup import TO_BASELINE, circle, rect, tag, text
from solver.render.palette import Palette

ACTION_RADIUS = 17


class Sign(NamedTuple):
    """A cell's sign as SVG, and the boxes that a label must keep off."""

    svg: str
    boxes: list[Box]


def _pause(layout: Layout, palette: Palette, cell: int) -> Sign:
    """Two bars on a disc, with a badge for the turns if there are several."""
    at = layout.action_sign(cell)
    turns = layout.design.board.miss_turn[cell]
    bars = [rect(at + complex(x, -8), 5 + 16j, rx=1.5, fill="#fff") for x in (-7.5, 2.5)]
    parts = [circle(at, ACTION_RADIUS, fill=palette.pause, stroke="#fff", stroke_width=2), *bars]
    boxes = [Box.around(at, (2 + 2j) * (ACTION_RADIUS + 2))]
    if turns > 1:
        size = max(layout.least_size, 13)
        extent = complex(0.8 + 0.6 * len(str(turns)), 1.4) * size
        badge = Box.around(at + 9 + extent.real / 2 - 9j, extent)
        parts.append(
            rect(*badge, fill="#fff", stroke=palette.pause, stroke_width=2, rx=extent.imag / 2)
        )
        parts.append(text(turns, badge.middle + TO_BASELINE * size, size))
        boxes.append(badge)
    return Sign(tag("g", *parts, data_miss=cell), boxes)


def _question(layout: Layout, palette: Palette, cell: int) -> Sign:
    """A question mark on a disc."""
    box = layout.question_box(cell)
    size = max(layout.least_size, 19)
    disc = circle(box.middle, box.extent.real / 2, fill=palette.question, stroke="#fff")
    mark = text("?", box.middle + TO_BASELINE * size, size, fill="#fff")
    return Sign(tag("g", disc, mark, data_question=cell), [box])


SIGNS: dict[str, Callable[[Layout, Palette, int], Sign]] = {"pause": _pause, "question": _question}
