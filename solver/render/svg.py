"""A picture that stands alone: the name, the board, and the key to labels that did not fit."""

from solver.design import Design
from solver.render.board import FONT_FAMILY, Drawing, mark, svg_document
from solver.render.layout import Layout
from solver.render.markup import literal, own_text, rect, tag
from solver.render.overlays import Overlay
from solver.render.palette import Palette
from solver.render.textfit import is_right_to_left, wrap


def svg_picture(
    design: Design,
    palette: Palette,
    overlay: Overlay,
    has_title: bool = True,
    width: float | None = None,
) -> str:
    """With no `width` in pixels, it fills the room that it is given."""
    drawing = Drawing(Layout(design), palette, overlay)
    board = drawing.extent
    size = max(board.real, board.imag / 2) / 52
    wide, margin = max(board.real, 40 * size), 1.5 * size
    name = design.name.strip() or design.phrases("title")
    parts, down = [tag("title", literal(name))], margin
    for line in wrap(name, wide / (2.4 * size), split_words=True) * has_title:
        at, style = complex(margin + wide / 2, down + 2 * size), {"text_anchor": "middle"}
        parts.append(
            own_text(line, at, 2.2 * size, is_right_to_left(name), font_weight=700, **style)
        )
        down += 2.8 * size
    place = f"translate({margin + (wide - board.real) / 2:.0f} {down + size / 2:.0f})"
    parts.append(tag("g", drawing.whole(), transform=place))
    down += board.imag + size / 2
    edge, inwards = (margin + wide, -1) if design.phrases.is_right_to_left else (margin, 1)
    for number, where, label in drawing.captions.key():
        at = complex(edge + inwards * 0.7 * size, down + 1.35 * size)
        parts.append(mark(number, at, 0.7 * size, palette))
        lines = [(line, size) for line in wrap(label, wide / size - 2, split_words=True)]
        for line, height in [*lines, (where, 0.8 * size)]:
            down += 1.65 * height
            way = is_right_to_left(label if height == size else where)
            anchor = "start" if way == (inwards < 0) else "end"  # The end that is next to the mark.
            at = complex(edge + inwards * 2 * size, down)
            parts.append(own_text(line, at, height, way, text_anchor=anchor) + " ")
    extent = complex(wide + 2 * margin, down + margin)
    content = tag("g", *parts[1:], font_family=FONT_FAMILY, fill=palette.ink)
    pixels = {"width": width, "height": width * extent.imag / extent.real} if width else {}
    return svg_document(extent, parts[0], rect(0j, extent, fill="#fff"), content, **pixels)
