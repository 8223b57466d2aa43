"""A picture that stands alone: the name, the board, and the key to labels that did not fit."""

from solver.design import Design
from solver.render.board import (
    FONT_FAMILY,
    board_extent,
    check_size,
    draw_board,
    mark,
    svg_document,
)
from solver.render.layout import Layout
from solver.render.markup import literal, own_text, rect, tag, text
from solver.render.overlays import Overlay
from solver.render.palette import Palette
from solver.render.textfit import is_right_to_left, wrap

DEFAULT_TITLE = "Snakes and Ladders"


def svg_picture(design: Design, palette: Palette, overlay: Overlay) -> str:
    check_size(design.board.size)
    layout = Layout(design)
    board = board_extent(layout, overlay)
    size = max(board.real, board.imag / 2) / 52
    wide, margin = max(board.real, 40 * size), 1.5 * size
    name = design.name.strip() or DEFAULT_TITLE
    parts, down = [tag("title", literal(name))], margin
    for line in wrap(name, wide / (2.2 * size), split_words=True):
        at, style = complex(margin + wide / 2, down + 2 * size), {"text_anchor": "middle"}
        parts.append(
            own_text(line, at, 2.2 * size, is_right_to_left(name), font_weight=700, **style)
        )
        down += 2.8 * size
    place = f"translate({margin + (wide - board.real) / 2:.0f} {down + size / 2:.0f})"
    parts.append(tag("g", draw_board(layout, palette, overlay), transform=place))
    down += board.imag + size / 2
    for number, where, label in layout.key():
        parts.append(
            mark(number, complex(margin + 0.7 * size, down + 1.35 * size), 0.7 * size, palette)
        )
        way = is_right_to_left(label)
        anchor = "end" if way else "start"  # Either way, the line's left edge.
        for line in wrap(label, wide / size - 2, split_words=True):
            down += 1.7 * size
            at = complex(margin + 2 * size, down)
            parts.append(own_text(line, at, size, way, text_anchor=anchor) + " ")
        down += 1.3 * size
        parts.append(text(where, complex(margin + 2 * size, down), 0.8 * size))
    extent = complex(wide + 2 * margin, down + margin)
    content = tag("g", *parts[1:], font_family=FONT_FAMILY, fill=palette.ink)
    return svg_document(extent, parts[0], rect(0j, extent, fill="#fff"), content)
