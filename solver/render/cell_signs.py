"""The sign of a jump; and that of each kind of special cell, by its name in game/cells.py."""

from collections.abc import Callable
from typing import NamedTuple

from solver.game.jumps import kind_of
from solver.render.layout import Box, Layout
from solver.render.markup import TO_BASELINE, circle, rect, tag, text, through
from solver.render.palette import Palette

ACTION_RADIUS = 17

_CIRCLING = "M13,3A13.3,13.3 0 1 1 10,-9M11,-14.5L10.5,-8.5L4.5,-8.5"
_U_TURN = "M-5,9H3A7,7 0 0 0 3,-5H-9M-4,-11L-10,-5L-4,1"

_GOOSE = (
    "M-14,0Q-9,3 -4,0Q2,-2 2,-5Q0,-14 6,-14Q10,-14 10,-9Q7,-8 7,-5Q7,-2 10,2Q12,11 0,11"
    "Q-11,11 -14,0Z"
)
_BEAK_AND_FEET = (
    "M9.5,-12.5L15.5,-10L9.5,-8.5ZM-3,10.5V14H1V15.5H-4.5V10.5ZM2,10.5V13H6V14.5H.5V10.5Z"
)


class Sign(NamedTuple):
    """A cell's sign as SVG, and the boxes that a label must keep off."""

    svg: str
    boxes: list[Box]


def jump_sign(layout: Layout, palette: Palette, start: int) -> Sign:
    """A signpost that points along the track or against it, such as +3; or a U-turn, for 0."""
    end = layout.design.board.jumps[start]
    is_alone = not layout.is_crowded(start)
    at, scale = layout.anchor(start), 1.3 if is_alone else 1
    paint = {"fill": palette.edge_of.get(kind_of(start, end), palette.ink), "stroke": "#fff"}
    if end == 0:
        at -= 9j if is_alone else 0  # Above the banner that says START.
        extent = (2 + 2j) * 19 * scale
        shapes = circle(at, 19 * scale, stroke_width=2, **paint), _icon(_U_TURN, at, scale)
    else:
        distance = f"{end - start:+}".replace("-", "−")
        room = 54 if start in layout.design.board.action_cells else 80  # For the figures.
        size = max(min(24, room / len(distance)) * scale, layout.least_size)
        extent = complex(0.6 * len(distance) * size + 22 * scale, 34 * scale)
        way = layout.heading(start) if end > start or start == 1 else layout.heading(start - 1)
        way *= 1 if end > start else -1
        if way.imag:  # It points up or down, so its tip adds to its height.
            extent += complex(-9, 9) * scale
        length, width = (extent.imag, extent.real) if way.imag else (extent.real, extent.imag)
        tip, half = length / 2, 0.5j * width
        neck = tip - 14 * scale
        corners = -tip - half, neck - half, tip, neck + half, -tip + half
        post = through(at + way * corner for corner in corners)
        number = text(distance, at - way * 4 * scale + TO_BASELINE * size, size, fill="#fff")
        shapes = tag("path", d=f"{post}Z", stroke_width=2, stroke_linejoin="round", **paint), number
    group = tag("g", *shapes, class_="sign", data_from=start, data_to=end)
    return Sign(group, [Box.around(at, extent)])


def _icon(path: str, at: complex, scale: float, thickness: float = 4) -> str:
    """White strokes, from a path that is drawn around 0 for a disc of radius 19."""
    pen = {
        "stroke": "#fff",
        "stroke_width": thickness,
        "stroke_linecap": "round",
        "stroke_linejoin": "round",
    }
    return tag("path", d=path, fill="none", transform=_placed(at, scale), **pen)


def _placed(at: complex, scale: float) -> str:
    return f"translate({at.real:.1f} {at.imag:.1f}) scale({scale})"


def _pause(layout: Layout, palette: Palette, cell: int) -> Sign:
    """Two bars on a disc, with a badge for the turns if there are several."""
    at = layout.action_sign(cell)
    turns = layout.design.board.miss_turn[cell]
    bars = [rect(at + complex(x, -8), 5 + 16j, rx=1.5, fill="#fff") for x in (-7.5, 2.5)]
    parts = [
        circle(at, ACTION_RADIUS, fill=palette.of_sign("pause"), stroke="#fff", stroke_width=2),
        *bars,
    ]
    boxes = [Box.around(at, (2 + 2j) * (ACTION_RADIUS + 2))]
    if turns > 1:
        size = max(layout.least_size, 13)
        extent = complex(0.8 + 0.6 * len(str(turns)), 1.4) * size
        badge = Box.around(at + 9 + extent.real / 2 - 9j, extent)
        parts.append(
            rect(
                *badge,
                fill="#fff",
                stroke=palette.of_sign("pause"),
                stroke_width=2,
                rx=extent.imag / 2,
            )
        )
        parts.append(text(turns, badge.middle + TO_BASELINE * size, size))
        boxes.append(badge)
    return Sign(tag("g", *parts, data_miss=cell), boxes)


def _again(layout: Layout, palette: Palette, cell: int) -> Sign:
    """A die inside a circling arrow, on a disc."""
    at, scale = layout.action_sign(cell), 1 if layout.is_crowded(cell) else 1.4
    disc = circle(at, 19 * scale, fill=palette.of_sign("again"), stroke="#fff", stroke_width=2)
    die = rect(at - (6 + 6j) * scale, (12 + 12j) * scale, rx=2.5, fill="#fff")
    pips = (
        circle(at + pip * scale, 1.3 * scale, fill=palette.of_sign("again"))
        for pip in (-3 - 3j, 0, 3 + 3j)
    )
    parts = disc, _icon(_CIRCLING, at, scale, thickness=2.6), die, *pips
    return Sign(tag("g", *parts, data_again=cell), [Box.around(at, (2 + 2j) * 20 * scale)])


def _goose(layout: Layout, palette: Palette, cell: int) -> Sign:
    """A goose on a disc."""
    at, scale = layout.action_sign(cell), 1 if layout.is_crowded(cell) else 1.5
    blue = palette.of_sign("goose")
    parts = (
        circle(0j, 19, fill=blue, stroke="#fff", stroke_width=1.4),
        tag("path", d=_BEAK_AND_FEET, fill=palette.star),
        tag("path", d=_GOOSE, fill="#fff"),
        tag("path", d="M-7,4Q-1,9 4,3", fill="none", stroke=blue, stroke_linecap="round"),
        circle(6.6 - 11j, 1, fill=blue),
    )
    goose = tag("g", *parts, transform=_placed(at, scale), data_goose=cell)
    return Sign(goose, [Box.around(at, (2 + 2j) * 20 * scale)])


def _lock(layout: Layout, palette: Palette, cell: int) -> Sign:
    """A padlock on a disc."""
    at, scale = layout.action_sign(cell), 1 if layout.is_crowded(cell) else 1.3
    brown = palette.of_sign("lock")
    parts = (
        circle(0j, 19, fill=brown, stroke="#fff", stroke_width=1.6),
        tag(
            "path",
            d="M-5.5,-2V-6A5.5,5.5 0 0 1 5.5,-6V-2",
            fill="none",
            stroke="#fff",
            stroke_width=3,
        ),
        rect(-9 - 2j, 18 + 13j, rx=2.5, fill="#fff"),
        tag("path", d="M0,3V6.5", stroke=brown, stroke_width=3, stroke_linecap="round"),
    )
    lock = tag("g", *parts, transform=_placed(at, scale), data_hold=cell)
    return Sign(lock, [Box.around(at, (2 + 2j) * 20 * scale)])


def _question(layout: Layout, palette: Palette, cell: int) -> Sign:
    """A question mark on a disc."""
    box = layout.question_box(cell)
    size = max(layout.least_size, 19)
    disc = circle(box.middle, box.extent.real / 2, fill=palette.question, stroke="#fff")
    mark = text("?", box.middle + TO_BASELINE * size, size, fill="#fff")
    return Sign(tag("g", disc, mark, data_question=cell), [box])


SIGNS: dict[str, Callable[[Layout, Palette, int], Sign]] = {
    "pause": _pause,
    "question": _question,
    "again": _again,
    "goose": _goose,
    "lock": _lock,
}
