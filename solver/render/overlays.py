"""Figures drawn on a board: heat, trap cells, a route and the best play."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from solver.render.layout import CELL, FRAME, Box, Layout
from solver.render.markup import TO_BASELINE, Words, circle, rect, tag, text, through
from solver.render.palette import Palette, shade
from solver.support.caching import cached_property
from solver.words.text import figure

LEGEND_STEPS = 24
TOO_LARGE_FOR_VALUES = 34  # If legible type is this large, the cells have no room for values.


@dataclass(frozen=True)
class Heat:
    """A heat map.

    - `kind`: the figure that it shows, such as "landings", or "" for a user's own values.
    - `values`: one for each cell from 0. One that is not finite is drawn as having none.
    """

    kind: str
    values: Sequence[float]

    @cached_property
    def span(self) -> tuple[float, float]:
        """The least and the greatest finite value, leaving out position 0 and the finish."""
        known = [value for value in self.values[1:-1] if math.isfinite(value)]
        return min(known, default=0), max(known, default=0)

    def colour(self, cell: int, palette: Palette) -> str:
        """A cell's fill."""
        value = self.values[cell]
        if not math.isfinite(value):
            return palette.no_value
        low, high = self.span
        return shade(palette, (value - low) / (high - low or 1))

    def words(self, value: float) -> str:
        """A value, written short enough for a cell."""
        if not math.isfinite(value):
            return "" if math.isnan(value) and not self.kind else "∞"
        if abs(value) >= 1e5:
            return f"{value:.0e}"
        largest = max(map(abs, self.span))
        if largest < 0.1 and not self.kind:  # Such as the chance of each cell.
            return f"{value:.0e}" if value and largest < 0.001 else figure(value, 3)
        return figure(value, 2 if largest < 10 else 0)


@dataclass(frozen=True)
class Overlay:
    """What is drawn on a board besides the design.

    - `heat`: a heat map.
    - `traps`: the cells to hatch.
    - `route`: for each roll, the position before it, then its target and every jump's end.
    - `advice`: a few letters for some cells, such as the best die there.
    """

    heat: Heat | None = None
    traps: Collection[int] = ()
    route: Sequence[Sequence[int]] = ()
    advice: Mapping[int, str] = field(default_factory=dict)


def legend_height(layout: Layout) -> float:
    """The room that a heat map's legend takes under the board."""
    return 3.4 * _legend_size(layout)


def _legend_size(layout: Layout) -> float:
    usual = max(layout.extent.real / 44, min(layout.extent.imag / 44, layout.extent.real / 30))
    return max(usual, 1.1 * layout.least_size)


def legend_title(layout: Layout, heat: Heat, palette: Palette) -> Words:
    """The name of the heat map's figure, above its scale."""
    size = _legend_size(layout)
    title = layout.design.phrases(f"heat_{heat.kind.replace('-', '_')}")
    at = complex(layout.extent.real / 2, layout.extent.imag + size)
    return Words(title, at, size, layout.extent.real, palette.ink)


def halo(size: float) -> dict[str, object]:
    """The attributes that keep text of this size legible over a snake or ladder."""
    pen = {"stroke": "#fff", "stroke_width": size / 5, "stroke_opacity": 0.85}
    return {"paint_order": "stroke", "stroke_linejoin": "round", **pen}


def heat_values(layout: Layout, heat: Heat) -> str:
    """The value of each cell but the finish, if there is room for them."""
    size = _value_size(layout)
    values = []
    if size < TOO_LARGE_FOR_VALUES:
        for cell in range(1, layout.design.board.size):
            box, words = value_box(layout, cell, heat)
            values.append(text(words, box.corner + box.extent, size, font_weight=400))
    return tag("g", *values, text_anchor="end", **halo(size))


def value_box(layout: Layout, cell: int, heat: Heat) -> tuple[Box, str]:
    """A value's box and text: in the bottom corner, or level with the number if it has a label."""
    number = layout.number_box(cell)
    words = layout.design.phrases.number(heat.words(heat.values[cell]))
    extent = complex(0.56 * len(words), 0.8) * _value_size(layout)
    end = layout.corner(cell) + 95 + 93j
    if cell in layout.texts:
        is_left = number.middle.real > layout.centre(cell).real
        across = layout.corner(cell).real + 5 + extent.real if is_left else end.real
        end = complex(across, number.corner.imag + number.extent.imag)
    return Box(end - extent, extent), words


def _value_size(layout: Layout) -> float:
    return max(0.85 * layout.number_size, 1.1 * layout.least_size)


def legend(layout: Layout, heat: Heat, palette: Palette) -> str:
    """A strip under the board, with the scale and its ends."""
    size = _legend_size(layout)
    wide = layout.extent.real
    top = 1j * layout.extent.imag
    left = top + complex(wide * 0.25, size * 1.9)
    step = wide * 0.5 / LEGEND_STEPS
    swatches = [
        rect(
            left + i * step, complex(step + 0.5, size), fill=shade(palette, i / (LEGEND_STEPS - 1))
        )
        for i in range(LEGEND_STEPS)
    ]
    low, high = (layout.design.phrases.number(heat.words(value)) for value in heat.span)
    return tag(
        "g",
        rect(top + 0.2j * size, complex(wide, size * 3.2), rx=FRAME, fill="#fff"),
        *swatches,
        rect(
            left, complex(wide / 2, size), fill="none", stroke=palette.ink, stroke_width=size / 20
        ),
        text(low, left + complex(-0.5, 0.85) * size, size, text_anchor="end"),
        text(high, left + wide / 2 + complex(0.5, 0.85) * size, size),
        class_="legend",
    )


def trap_signs(layout: Layout, traps: Collection[int], palette: Palette) -> str:
    """Hatching, so that a trap shows without colour too."""
    signs = []
    for cell in traps:
        if cell == 0:  # It is off the board.
            continue
        corner = layout.corner(cell)
        cuts = range(20, 2 * CELL, 20)
        ends = [(min(cut, CELL), max(cut - CELL, 0)) for cut in cuts]
        lines = "".join(through([corner + complex(a, b), corner + complex(b, a)]) for a, b in ends)
        signs.append(tag("path", d=lines, data_trap=cell))
    return tag("g", *signs, stroke=palette.alarm, stroke_width=5, opacity=0.45)


def route_line(layout: Layout, route: Sequence[Sequence[int]], palette: Palette) -> str:
    """The path along the track and the jumps, with each roll numbered where it lands."""
    points, stops = [], []
    for number, (position, target, *onward) in enumerate(route, 1):
        walked = range(position, target, 1 if target > position else -1)
        points += [layout.anchor(c) if c else layout.centre(0) for c in [*walked, target, *onward]]
        at = layout.anchor(target)
        size = max(layout.least_size, 20)
        stops.append(circle(at, size * 0.85, fill=palette.route, stroke="#fff", stroke_width=3))
        stops.append(text(number, at + TO_BASELINE * size, size, fill="#fff"))
    lines = []
    if points:
        for colour, thick in (("#fff", 14), (palette.route, 8)):
            path = tag("path", d=through(points), fill="none", stroke=colour, stroke_width=thick)
            lines.append(path)
    style = {"stroke_linejoin": "round", "stroke_linecap": "round", "text_anchor": "middle"}
    return tag("g", *lines, *stops, class_="route", font_weight=700, **style)


def advice_plates(layout: Layout, advice: Mapping[int, str], palette: Palette) -> str:
    """Each cell's advice on a plate. If the words are few, each has its own colour."""
    kinds = sorted(set(advice.values()))
    has_colours = len(kinds) <= len(palette.seats) and not palette.is_grey
    plates = []
    for cell, words in advice.items():
        size = max(min(24, 150 / len(words)), layout.least_size)
        extent = complex(0.58 * len(words) + 0.7, 1.35) * size
        at = layout.centre(cell) + (1j * (CELL / 2 - 7 - extent.imag / 2) if cell else CELL + 15)
        fill = palette.seats[kinds.index(words)] if has_colours else palette.route
        plate = rect(*Box.around(at, extent), rx=size / 3, fill=fill, stroke="#fff", stroke_width=2)
        letters = text(words, at + TO_BASELINE * size, size, fill="#fff")
        plates.append(tag("g", plate, letters, data_advice=cell))
    return tag("g", *plates, text_anchor="middle", font_weight=700) if plates else ""
