"""A picture that stands alone: the name, the board, and the key to labels that did not fit."""

from solver.design import Design
from solver.render.board import FONT_FAMILY, Drawing, mark, svg_document
from solver.render.emoji import may_have_emoji
from solver.render.layout import Layout
from solver.render.markup import GREY_FILTER, literal, own_text, rect, tag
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
    """A whole SVG document. With no `width` in pixels, it fills the room that it is given."""
    drawing = Drawing(Layout(design), palette, overlay)
    name = design.name.strip() or design.phrases("title")
    page = _Page(drawing.extent)
    if has_title:
        page.add_title(name)
    page.add_board(drawing)
    for number, where, label in drawing.captions.key():
        page.add_key_entry(number, where, label, palette, design.phrases.is_right_to_left)
    extent = page.extent
    background = rect(0j, extent, fill="#fff")
    grey = GREY_FILTER if palette.is_grey and may_have_emoji("".join(page.parts)) else {}
    content = tag("g", *page.parts, font_family=FONT_FAMILY, fill=palette.ink, **grey)
    pixels = {"width": width, "height": width * extent.imag / extent.real} if width else {}
    return svg_document(extent, tag("title", literal(name)), background, content, **pixels)


class _Page:
    """The parts of a picture, stacked from the top down. The type size follows the board's."""

    def __init__(self, board: complex) -> None:
        self.parts: list[str] = []
        self._size = max(board.real, board.imag / 2) / 52
        self._wide = max(board.real, 40 * self._size)  # Between the margins.
        self._margin = 1.5 * self._size
        self._bottom = self._margin  # Of the parts so far.

    @property
    def extent(self) -> complex:
        return complex(self._wide + 2 * self._margin, self._bottom + self._margin)

    def add_title(self, name: str) -> None:
        size = self._size
        style = {"font_weight": 700, "text_anchor": "middle"}
        for line in wrap(name, self._wide / (2.4 * size), split_words=True):
            at = complex(self._margin + self._wide / 2, self._bottom + 2 * size)
            self.parts.append(own_text(line, at, 2.2 * size, is_right_to_left(name), **style))
            self._bottom += 2.8 * size

    def add_board(self, drawing: Drawing) -> None:
        left = self._margin + (self._wide - drawing.extent.real) / 2
        top = self._bottom + self._size / 2
        self.parts.append(tag("g", drawing.whole(), transform=f"translate({left:.0f} {top:.0f})"))
        self._bottom += drawing.extent.imag + self._size / 2

    def add_key_entry(
        self, number: int, where: str, label: str, palette: Palette, from_right: bool
    ) -> None:
        """A mark at the left edge, or the right one; beside it the label, and `where` it is."""
        size = self._size
        edge = self._margin + self._wide if from_right else self._margin
        inwards = -1 if from_right else 1
        at = complex(edge + inwards * 0.7 * size, self._bottom + 1.35 * size)
        self.parts.append(mark(number, at, 0.7 * size, palette))
        wrapped = wrap(label, self._wide / size - 2, split_words=True)
        lines = [(line, size, is_right_to_left(label)) for line in wrapped]
        lines.append((where, 0.8 * size, is_right_to_left(where)))
        for line, height, runs_left in lines:
            self._bottom += 1.65 * height
            anchor = "start" if runs_left == from_right else "end"  # The end next to the mark.
            at = complex(edge + inwards * 2 * size, self._bottom)
            self.parts.append(own_text(line, at, height, runs_left, text_anchor=anchor) + " ")
