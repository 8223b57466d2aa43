"""Things to cut out: the pieces, and a die or a spinner. Lengths are in points."""

import cmath
import math

from solver.game.rules import Rules
from solver.render.board import FONT_FAMILY, svg_document
from solver.render.markup import circle, rect, tag, text, through
from solver.render.palette import Palette

WIDTH = 530
FACE, TAB = 92, 20
RADIUS, LEAST_ARC = 215, 10  # A sector needs that much of the rim for its number.

_CUT = {"stroke": "#222", "stroke_width": 1, "stroke_linejoin": "round"}
_FOLD = {"stroke": "#222", "stroke_width": 0.7, "stroke_dasharray": "4 3", "fill": "none"}
_PIPS: dict[int, list[complex]] = {
    1: [0],
    2: [-1 - 1j, 1 + 1j],
    4: [-1 - 1j, -1 + 1j, 1 - 1j, 1 + 1j],
}
_PIPS |= {3: _PIPS[1] + _PIPS[2], 5: _PIPS[1] + _PIPS[4], 6: [*_PIPS[4], -1, 1]}
# Where each face lies on the net, from the lowest. The first and the last fold to opposite sides.
_NET = [1j, 1, 1 + 1j, 3 + 1j, 1 + 2j, 2 + 1j]
# Each tab's edge, with the outside on its left. Of two edges that meet, one has a tab.
_TABS = [
    (1, 2),
    (1j, 1 + 1j),
    (2 + 1j, 3 + 1j),
    (4 + 1j, 4 + 2j),
    (3 + 2j, 2 + 2j),
    (2 + 3j, 1 + 3j),
    (1 + 2j, 2j),
]


def pieces(players: int, palette: Palette) -> str:
    """A strip for each, which folds into a tent with the number on both sides."""
    side, foot, wide, parts = 44, 22, 36, []
    for seat in range(players):
        left = WIDTH / 2 + (wide + 14) * (seat - players / 2) + 7 + 1j
        middle, colour = left + complex(wide / 2, foot + side), palette.seats[seat]
        face = circle(middle + 0.52j * side, 14, fill="#fff") + text(
            seat + 1, middle + 0.52j * side + 7j, 20
        )
        parts.append(rect(left + 1j * foot, complex(wide, 2 * side), fill=colour))
        parts += [
            face,
            tag("g", face, transform=f"rotate(180 {middle.real:.1f} {middle.imag:.1f})"),
        ]
        parts.append(rect(left, complex(wide, 2 * (side + foot)), fill="none", **_CUT))
        folds = (left + 1j * (foot + side * n) for n in range(3))
        parts.append(tag("path", d="".join(through([at, at + wide]) for at in folds), **_FOLD))
    return _document(2 * (side + foot) + 2, parts)


def cube_faces(rules: Rules) -> list[int] | None:
    """The six faces of a cube with the die's odds, if it is a single die that has one."""
    faces, weights = rules.odds
    if sum(weights) != 6 or (isinstance(rules.die, str) and faces != (1, 2, 3, 4, 5, 6)):
        return None
    return [face for face, weight in zip(faces, weights, strict=True) for _ in range(weight)]


def die_net(faces: list[int]) -> str:
    origin, parts = complex((WIDTH - 4 * FACE - TAB) / 2, TAB + 2), []
    for start, end in _TABS:
        a, b = origin + FACE * start, origin + FACE * end
        along = (b - a) / FACE * TAB
        parts.append(
            tag(
                "path",
                d=through([a, a + along * (1 - 1j), b - along * (1 + 1j), b]),
                fill="#ddd",
                **_CUT,
            )
        )
    for face, place in zip(faces, _NET, strict=True):
        middle = origin + FACE * (place + 0.5 + 0.5j)
        parts.append(rect(origin + FACE * place, (1 + 1j) * FACE, **_FOLD))
        pips = "".join(circle(middle + 0.26 * FACE * pip, FACE / 11) for pip in _PIPS.get(face, []))
        parts.append(
            pips if max(faces) <= 6 else text(face, middle + 12j, 34, text_decoration="underline")
        )
    bare = [
        (1j, 2j),
        (1, 1 + 1j),
        (2, 2 + 1j),
        (3 + 1j, 4 + 1j),
        (3 + 2j, 4 + 2j),
        (1 + 2j, 1 + 3j),
        (2 + 2j, 2 + 3j),
    ]
    edges = "".join(through([origin + FACE * a, origin + FACE * b]) for a, b in bare)
    return _document(3 * FACE + 2 * TAB + 4, [*parts, tag("path", d=edges, **_CUT)])


def spinner(rules: Rules, palette: Palette) -> tuple[str, list[int]]:
    """Sectors in proportion to the odds, and the faces whose sectors are too thin for a number."""
    middle, total = complex(WIDTH / 2, RADIUS + 2), sum(rules.odds.weights)
    parts, thin, turned = [], [], -math.pi / 2
    for index, (face, weight) in enumerate(zip(*rules.odds, strict=True)):
        angle = 2 * math.pi * weight / total
        rim = [middle + cmath.rect(RADIUS, turned + angle * step / 90) for step in range(91)]
        fill = palette.sectors[index % len(palette.sectors)]
        parts.append(
            tag("path", d=through([middle, *rim]) + "Z", fill=fill, data_face=face, **_CUT)
        )
        size, way = min(0.68 * RADIUS * angle, 40), turned + angle / 2
        if RADIUS * angle < LEAST_ARC:
            thin.append(face)
        else:
            size = max(size, 8.1)
            at = middle + cmath.rect(RADIUS - 8 - 0.3 * size * len(str(face)) - size / 3, way)
            turn = {"transform": f"rotate({math.degrees(way):.1f} {at.real:.1f} {at.imag:.1f})"}
            parts.append(text(face, at + 0.36j * size, size, **(turn if size < 30 else {})))
        turned += angle
    return _document(2 * RADIUS + 4, [*parts, circle(middle, 4)]), thin


def _document(height: float, parts: list[str]) -> str:
    style = {
        "font_family": FONT_FAMILY,
        "font_weight": 700,
        "text_anchor": "middle",
        "fill": "#111",
    }
    return svg_document(complex(WIDTH, height), tag("g", *parts, **style))
