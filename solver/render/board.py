"""The one drawing of a board. From the bottom up: cells, track, jumps, signs, numbers, labels."""

import cmath
import math

import numpy as np

from solver.errors import LimitError
from solver.render import creatures, overlays
from solver.render.layout import CELL, FRAME, Layout
from solver.render.markup import circle, literal, own_text, rect, tag, text, through
from solver.render.overlays import Overlay
from solver.render.palette import FONTS, Palette, Skin
from solver.render.textfit import is_right_to_left

MAX_DRAWN_CELLS = 10_000
FONT_FAMILY = ", ".join([*FONTS, "sans-serif"])


def board_extent(layout: Layout, overlay: Overlay) -> complex:
    """The width and height of the drawing."""
    return layout.extent + 1j * (overlays.legend_height(layout) if overlay.heat else 0)


def draw_board(layout: Layout, palette: Palette, overlay: Overlay, label_text: bool = True) -> str:
    """A group of SVG elements. Without `label_text`, print fills the labels' boxes."""
    layers = [
        _cells(layout, palette, overlay),
        _track(layout, palette),
        overlays.trap_signs(layout, overlay.traps, palette),
        tag("g", *_jumps(layout, palette), opacity=0.55 if overlay.heat or overlay.route else 1),
        _signs(layout, palette),
        overlays.route_line(layout, overlay.route, palette),
        _numbers(layout, palette, overlay),
        _banners(layout, palette, overlay),
        _labels(layout, palette, label_text),
        overlays.legend(layout, overlay.heat, palette) if overlay.heat else "",
    ]
    return tag("g", *layers, font_family=FONT_FAMILY, fill=palette.ink)


def svg_document(extent: complex, *children: str, **attributes: object) -> str:
    box = f"0 0 {extent.real:.0f} {extent.imag:.0f}"
    return tag("svg", *children, xmlns="http://www.w3.org/2000/svg", viewBox=box, **attributes)


def check_size(size: int) -> None:
    if size > MAX_DRAWN_CELLS:
        raise LimitError(f"Pictures are drawn for up to {MAX_DRAWN_CELLS:,} cells.")


def _cells(layout: Layout, palette: Palette, overlay: Overlay) -> str:
    frames, cells = [], []
    for first in range(1, layout.design.board.size + 1, layout.columns):
        row = range(first, min(first + layout.columns, layout.design.board.size + 1))
        left = min(layout.corner(row[0]), layout.corner(row[-1]), key=lambda point: point.real)
        extent = complex(len(row), 1) * CELL + (2 + 2j) * FRAME
        frames.append(rect(left - (1 + 1j) * FRAME, extent, rx=FRAME))
        for cell in row:
            role = layout.role(cell)
            fill = palette.cell_of[role] if role else palette.cells[cell % 2]
            if overlay.heat and role != "finish":
                fill = overlay.heat.colour(cell, palette)
            cells.append(rect(layout.corner(cell), (1 + 1j) * CELL, fill=fill, data_cell=cell))
    lines = {"stroke": palette.frame, "stroke_opacity": 0.35, "stroke_width": 1}
    return tag("g", *frames, fill=palette.frame) + tag("g", *cells, class_="cells", **lines)


def _track(layout: Layout, palette: Palette) -> str:
    """Walls between the rows, open where the track turns, and an arrow from cell to cell."""
    size, columns = layout.design.board.size, layout.columns
    walls = [
        through([layout.corner(cell), layout.corner(cell) + CELL])
        for cell in range(1, size - size % columns + 1)
        if cell % columns and cell + columns - cell % columns < size
    ]
    arrows = []
    for cell in range(1, size):
        here, way = layout.centre(cell), (layout.centre(cell + 1) - layout.centre(cell)) / CELL
        scale = 1 if cell % columns else 2
        tip = [here + way * (CELL / 2 + scale * point) for point in (-2.5 - 5j, 4.5, -2.5 + 5j)]
        arrows.append(through(tip) + "Z")
    wall = {"stroke": palette.frame, "stroke_width": 4, "stroke_linecap": "round"}
    return tag("path", d="".join(walls) or "M0,0", **wall) + tag(
        "path", d="".join(arrows), fill=palette.frame, opacity=0.7, class_="direction"
    )


def _jumps(layout: Layout, palette: Palette) -> list[str]:
    """Ladders lie under snakes, and long ones under short ones, so that no end is hidden."""
    jumps = layout.design.board.jumps
    spots = [*map(layout.anchor, jumps), *map(layout.end, jumps.values())]
    obstacles = np.array([*spots, *map(layout.pause_sign, layout.design.board.miss_turn)], complex)
    skins, drawn, ends = _skins(layout, palette), [], []
    for start in sorted(
        jumps, key=lambda start: (jumps[start] < start, -abs(jumps[start] - start))
    ):
        end, kind = jumps[start], layout.role(start)
        here, there = layout.anchor(start), layout.end(end)
        if kind == "ladder":
            shape = creatures.ladder(here, there, palette.wood)
            sign = creatures.ladder_top(here, there, palette.wood[1])
        else:
            skin = skins[start]
            tongue = "" if start in layout.captions else palette.alarm
            shape = creatures.snake(here, there, skin, tongue, obstacles)
            sign = circle(there, 6, fill=skin[0], stroke=skin[1], stroke_width=2)
        title = tag("title", literal(f"{kind} from {start} to {end}"))
        drawn.append(tag("g", title, shape, class_=kind, data_from=start, data_to=end))
        ends.append(tag("g", sign, data_end_of=start))
    return drawn + ends


def _skins(layout: Layout, palette: Palette) -> dict[int, Skin]:
    """Each skin is used in turn, picked by the snake's cell so that it seldom changes."""
    skins, unused = {}, list[Skin]()
    for start in layout.design.board.jumps:
        if layout.role(start) == "snake":
            unused = unused or list(palette.skins)
            skins[start] = unused.pop(start % len(unused))
    return skins


def _signs(layout: Layout, palette: Palette) -> str:
    board, signs = layout.design.board, []
    for cell, turns in board.miss_turn.items():
        at = layout.pause_sign(cell)
        bars = [rect(at + complex(x, -8), 5 + 16j, rx=1.5, fill="#fff") for x in (-7.5, 2.5)]
        parts = [circle(at, 17, fill=palette.pause, stroke="#fff", stroke_width=2), *bars]
        if turns > 1:
            size, badge = max(layout.small_size, 13), at + 15 - 13j
            parts.append(
                circle(badge, size * 0.7, fill="#fff", stroke=palette.pause, stroke_width=2)
            )
            parts.append(text(turns, badge + 0.36j * size, size * (1 if turns < 10 else 0.75)))
        signs.append(tag("g", *parts, data_miss=cell))
    for cell in board.questions:
        at = layout.corner(cell) + complex(CELL - 16, 16)
        disc = circle(at, 12.5, fill=palette.question, stroke="#fff", stroke_width=1.5)
        signs.append(tag("g", disc, text("?", at + 7j, 19, fill="#fff"), data_question=cell))
    middle = layout.centre(board.size) + 2 + 1j * min(layout.number_size - 20, 12)
    star = [middle + cmath.rect(11 if i % 2 else 24, math.pi * (i / 5 - 0.5)) for i in range(10)]
    outline = {"stroke": palette.ink, "stroke_width": 1.6, "stroke_linejoin": "round"}
    signs.append(tag("path", d=through(star) + "Z", fill=palette.star, **outline))
    return tag("g", *signs, text_anchor="middle", font_weight=700)


def _numbers(layout: Layout, palette: Palette, overlay: Overlay) -> str:
    board, size = layout.design.board, layout.number_size
    cells = range(1, board.size + 1)
    numbers = [
        text(cell, layout.corner(cell) + complex(6, 4 + size * 0.86), size) for cell in cells
    ]
    if (heat := overlay.heat) and layout.small_size < 20:
        numbers += [_heat_value(layout, cell, heat.words(heat.values[cell])) for cell in cells[:-1]]
    halo = {"stroke": "#fff", "stroke_width": size / 5, "stroke_opacity": 0.85}
    style = {"paint_order": "stroke", "stroke_linejoin": "round", **halo}
    return tag("g", *numbers, font_weight=700, **style)


def _heat_value(layout: Layout, cell: int, words: str) -> str:
    """In the bottom corner; or beside the number, if the cell has a label."""
    size, at = layout.number_size * 0.85, 94 + 92j
    if cell in layout.labels:
        room = 84 - 0.6 * layout.number_size * len(str(cell))
        size, at = min(size, room / (0.56 * len(words))), complex(95, 4 + layout.number_size * 0.86)
    return text(words, layout.corner(cell) + at, size, text_anchor="end", font_weight=400)


def _banners(layout: Layout, palette: Palette, overlay: Overlay) -> str:
    banners = [_banner("FINISH", layout.centre(layout.design.board.size) + 36j, 15, palette.ink)]
    if layout.starts_outside:
        tip = through(layout.centre(0) + point for point in (-11 - 15j, -34j, 11 - 15j))
        banners.append(tag("path", d=f"{tip}Z", fill=palette.start, stroke="#fff", stroke_width=2))
    starts = layout.design.rules.starts
    for cell in dict.fromkeys(starts):
        seats = [str(seat) for seat, start in enumerate(starts, 1) if start == cell]
        is_usual = len(seats) == len(starts) or (cell == 0 and len(seats) > 1)
        words = "START" if is_usual else f"START {','.join(seats)}"
        if cell == 0:
            banners.append(_banner(words, layout.centre(0), 23, palette.start))
        elif cell in layout.labels or overlay.heat:  # The bottom is taken: go beside the number.
            room = max(86 - 0.6 * layout.number_size * len(str(cell)), 40)
            at = layout.corner(cell) + complex(97 - room / 2, 12)
            banners.append(_banner(words, at, 13, palette.start, room))
        else:
            banners.append(_banner(words, layout.centre(cell) + 36j, 15, palette.start))
    return tag("g", *banners, font_weight=700)


def _banner(words: str, at: complex, size: float, colour: str, room: float = 92) -> str:
    size = min(size, room / (0.64 * len(words) + 0.9))
    extent = complex(0.64 * len(words) + 0.9, 1.35) * size
    return rect(at - extent / 2, extent, rx=size / 2, fill=colour) + text(
        words, at + 0.36j * size, size, fill="#fff", text_anchor="middle"
    )


def _labels(layout: Layout, palette: Palette, with_text: bool) -> str:
    box = {"fill": "#fff", "stroke": palette.ink, "stroke_width": 0.7, "rx": 4}
    parts = []
    for caption in layout.captions.values():
        parts.append(rect(caption.corner, caption.extent, **box))
        if with_text:
            lines = zip(caption.lines, caption.middles(), strict=True)
            size, way = caption.size, is_right_to_left(" ".join(caption.lines))
            parts += [own_text(line, at + 0.36j * size, size, way) + " " for line, at in lines]
    for cell, number in layout.marks.items():
        parts.append(mark(number, layout.mark(cell), layout.mark_radius, palette))
    return tag("g", *parts, text_anchor="middle", class_="labels")


def mark(number: int, at: complex, radius: float, palette: Palette) -> str:
    """The sign that points from a cell to the key."""
    size = radius * (1.3 if number < 100 else 0.95)
    extent, white = (2 + 2j) * radius, {"fill": "#fff", "font_weight": 700, "text_anchor": "middle"}
    return rect(at - extent / 2, extent, rx=radius / 3, fill=palette.ink, stroke="#fff") + text(
        number, at + 0.36j * size, size, **white
    )
