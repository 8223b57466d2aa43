"""The one drawing of a board. From the bottom up: cells, track, jumps, signs, numbers, labels."""

from collections.abc import Iterator
from typing import Any

from solver.errors import LimitError
from solver.pictures.illustration import Illustration
from solver.render import creatures, overlays, signs, track
from solver.render.captions import Captions
from solver.render.emoji import EMOJI_SIDE, Emoji
from solver.render.label_sizes import LABEL_PADDING
from solver.render.layout import Layout
from solver.render.markup import TO_BASELINE, Words, circle, image, literal, rect, tag, text
from solver.render.overlays import Overlay
from solver.render.palette import FONTS, Palette, Skin
from solver.render.textfit import is_right_to_left

MAX_DRAWN_CELLS = 10_000
TONGUE_REACH = 28  # From the middle of a snake's head.
FONT_FAMILY = ", ".join([*FONTS, "sans-serif"])


class Drawing:
    """A board as layers of SVG. Its words are kept apart, since print sets them itself.

    - `layout`: where everything goes.
    - `captions`: where the labels went.
    - `extent`: the width and height, with the legend of a heat map.
    """

    def __init__(self, layout: Layout, palette: Palette, overlay: Overlay) -> None:
        heat = overlay.heat
        self.layout = layout
        self.extent = layout.extent
        value_boxes = []
        if heat:
            self.extent += 1j * overlays.legend_height(layout)
            value_boxes = [overlays.value_box(layout, cell, heat)[0] for cell in layout.texts]
        self.captions = Captions(layout, value_boxes)
        self._style = {"font_family": FONT_FAMILY, "fill": palette.ink}
        is_faint = heat or overlay.route or overlay.advice
        self._layers = [
            track.cells(layout, palette, overlay),
            track.walls_and_arrows(layout, palette),
            overlays.trap_signs(layout, overlay.traps, palette),
            tag("g", *_jumps(layout, palette), opacity=0.55 if is_faint else 1),
            _images(layout, palette, overlay),
            signs.draw_signs(layout, palette),
            overlays.route_line(layout, overlay.route, palette),
            _numbers(layout),
            overlays.heat_values(layout, heat) if heat else "",
            signs.draw_banners(layout, palette),
            _label_boxes(layout, self.captions, palette),
            overlays.advice_plates(layout, overlay.advice, palette),
            overlays.legend(layout, heat, palette) if heat else "",
        ]
        self._labels = [*_emoji(layout, palette), *_label_lines(layout, self.captions, palette)]
        others = [banner.words for banner in signs.banners(layout)]
        if heat and heat.kind:
            others.append(overlays.legend_title(layout, heat, palette))
        self._others = [
            words._replace(is_right_to_left=is_right_to_left(words.text)) for words in others
        ]

    @property
    def words(self) -> list[Words]:
        """Each line of the labels, the banners and the legend's title."""
        return self._labels + self._others

    def shapes(self) -> str:
        """An SVG group of all but the `words`."""
        return tag("g", *self._layers, **self._style)

    def whole(self) -> str:
        """An SVG group of the shapes and the words."""
        lines = " ".join(words.svg() for words in self._labels)
        labels = tag("g", lines, class_="labels")
        return tag("g", *self._layers, labels, *(w.svg() for w in self._others), **self._style)


def svg_document(extent: complex, *children: str, **attributes: object) -> str:
    """An svg element whose view box has this width and height."""
    box = f"0 0 {extent.real:.0f} {extent.imag:.0f}"
    return tag("svg", *children, xmlns="http://www.w3.org/2000/svg", viewBox=box, **attributes)


def check_size(size: int) -> None:
    """Refuse a board with too many cells to draw."""
    if size > MAX_DRAWN_CELLS:
        raise LimitError(f"Pictures are drawn for up to {MAX_DRAWN_CELLS:,} cells.")


def _jumps(layout: Layout, palette: Palette) -> list[str]:
    """Each snake and ladder, and then the marks on their far ends, so that no end is hidden."""
    jumps = layout.design.drawn_jumps

    def depth(start: int) -> tuple[bool, int]:
        """Ladders lie under snakes, and long jumps under short ones."""
        return jumps[start] < start, -abs(jumps[start] - start)

    skins = _skins(layout, palette)
    drawn, ends = [], []
    for start in sorted(jumps, key=depth):
        end, kind = jumps[start], layout.role(start)
        here, there = layout.anchor(start), layout.end(end)
        if kind == "ladder":
            shape = creatures.ladder(here, there, palette.wood)
            sign = creatures.ladder_top(here, there, palette.wood.outline)
        else:
            skin = skins[start]
            tongue = palette.alarm if _has_room_for_tongue(layout, start, end) else ""
            shape = creatures.snake(here, there, skin, tongue, layout.windings[start])
            sign = circle(there, 6, fill=skin.body, stroke=skin.outline, stroke_width=2)
        title = tag("title", literal(layout.design.phrases(f"key_{kind}", start=start, end=end)))
        drawn.append(tag("g", title, shape, class_=kind, data_from=start, data_to=end))
        ends.append(tag("g", sign, data_end_of=start))
    return drawn + ends


def _has_room_for_tongue(layout: Layout, start: int, end: int) -> bool:
    head, tail = layout.anchor(start), layout.end(end)
    tip = head + TONGUE_REACH * (head - tail) / abs(head - tail)
    number = layout.number_box(start)
    return not layout.is_crowded(start) and abs(tip - number.middle) > number.extent.real / 2 + 14


def _images(layout: Layout, palette: Palette, overlay: Overlay) -> str:
    """They lie over the jumps, since a ladder that passes behind one can still be followed."""
    images = [
        image(picture, *layout.picture_box(cell), layout.labels.get(cell, ""), palette.is_grey)
        for cell, picture in layout.pictures.items()
        if isinstance(picture, Illustration)
    ]
    style = {"opacity": 0.35 if overlay.heat else 1, "pointer_events": "none"}
    return tag("g", *images, **style) if images else ""


def _emoji(layout: Layout, palette: Palette) -> Iterator[Words]:
    for cell, picture in layout.pictures.items():
        if isinstance(picture, Emoji):
            box = layout.picture_box(cell)
            size = box.extent.imag / EMOJI_SIDE
            yield Words(
                picture.text, box.middle, size, box.extent.real, palette.ink, is_picture=True
            )


def _skins(layout: Layout, palette: Palette) -> dict[int, Skin]:
    """Each skin is used in turn, picked by the snake's cell so that it seldom changes."""
    skins = {}
    unused: list[Skin] = []
    for start in layout.design.board.jumps:
        if layout.has_head(start):
            if not unused:
                unused = list(palette.skins)
            skins[start] = unused.pop(start % len(unused))
    return skins


def _numbers(layout: Layout) -> str:
    size = layout.number_size
    cells = range(1, layout.design.board.size + 1)
    numbers = [text(cell, layout.number_box(cell).corner + 0.76j * size, size) for cell in cells]
    return tag("g", *numbers, font_weight=700, **overlays.halo(size))


def _label_lines(layout: Layout, captions: Captions, palette: Palette) -> Iterator[Words]:
    for cell, caption in captions.placed.items():
        for line, at in zip(caption.lines, caption.middles(), strict=True):
            yield Words(
                text=line,
                at=at,
                size=caption.size,
                room=caption.box.extent.real - LABEL_PADDING,
                colour=palette.ink,
                is_right_to_left=is_right_to_left(layout.texts[cell]),
            )


def _label_boxes(layout: Layout, captions: Captions, palette: Palette) -> str:
    """A label has its cell's colour at its edge, which says whose it is if it spills."""
    parts = []
    for cell, caption in captions.placed.items():
        role = layout.role(cell)
        edge: dict[str, Any] = {
            "stroke": palette.edge_of.get(role or "", palette.frame),
            "stroke_width": 1.5 if role else 0.7,
        }
        parts.append(
            rect(caption.box.corner, caption.box.extent, fill="#fff", rx=4, data_label=cell, **edge)
        )
    radius = max(layout.least_size * 0.75, 11)
    for cell, number in captions.marks.items():
        parts.append(mark(number, layout.key_mark(cell, radius), radius, palette))
    return "".join(parts)


def mark(number: int, at: complex, radius: float, palette: Palette) -> str:
    """The sign that points from a cell to the key."""
    size = radius * 4 / 3
    extent = complex(2 if number < 100 else 2.7, 2) * radius
    plate = rect(at - extent / 2, extent, rx=radius / 3, fill=palette.ink, stroke="#fff")
    white = {"fill": "#fff", "font_weight": 700, "text_anchor": "middle"}
    return plate + text(number, at + TO_BASELINE * size, size, **white)
