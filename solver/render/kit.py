"""Things to cut out: the pieces, and a die or a spinner. Lengths are in points."""

import cmath
import math

from solver.game.dice import DieSpec, Odds, count_and_sides, face_text, read_die
from solver.game.rules import Rules
from solver.render.board import FONT_FAMILY, svg_document
from solver.render.markup import TO_BASELINE, circle, rect, tag, text, through
from solver.render.palette import Palette

WIDTH = 530  # Of every shape's picture.
FACE = 92  # The side of the die.
TAB = 20  # The depth of a tab to glue.
RADIUS = 215  # Of the spinner.
LEAST_ARC = 10  # A sector needs that much of the rim for its number.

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
# The net's other outer edges, which are cut with no tab.
_BARE_EDGES = [
    (1j, 2j),
    (1, 1 + 1j),
    (2, 2 + 1j),
    (3 + 1j, 4 + 1j),
    (3 + 2j, 4 + 2j),
    (1 + 2j, 1 + 3j),
    (2 + 2j, 2 + 3j),
]


def pieces(players: int, palette: Palette) -> str:
    """An SVG of a strip for each player, which folds into a tent with the number on both sides."""
    side, foot, wide = 44, 22, 36
    parts = []
    for seat in range(players):
        left = WIDTH / 2 + (wide + 14) * (seat - players / 2) + 7 + 1j
        middle = left + complex(wide / 2, foot + side)
        at = middle + 0.52j * side
        face = circle(at, 14, fill="#fff") + text(seat + 1, at + 7j, 20)
        folds = (left + 1j * (foot + side * fold) for fold in range(3))
        parts += [
            rect(left + 1j * foot, complex(wide, 2 * side), fill=palette.seats[seat]),
            face,
            tag("g", face, transform=f"rotate(180 {middle.real:.1f} {middle.imag:.1f})"),
            rect(left, complex(wide, 2 * (side + foot)), fill="none", **_CUT),
            tag("path", d="".join(through([fold, fold + wide]) for fold in folds), **_FOLD),
        ]
    return _document(2 * (side + foot) + 2, parts)


def dice_to_make(rules: Rules) -> list[DieSpec]:
    """Each die of the rules. Several whose total is all that matters share one spinner."""
    dice: list[DieSpec] = []
    for die in rules.dice:
        count, sides = count_and_sides(die)
        dice += [f"d{sides}"] * count if rules.looks_at_each(die) else [die]
    return dice


def cube_faces(die: DieSpec) -> list[int] | None:
    """The six faces of a cube with the die's odds, if it is a single die that has one."""
    faces, weights = read_die(die)[1]
    if 6 % sum(weights) or (isinstance(die, str) and faces != (1, 2, 3, 4, 5, 6)):
        return None
    copies = 6 // sum(weights)
    return [face for face, ways in zip(faces, weights, strict=True) for _ in range(copies * ways)]


def die_net(faces: list[int]) -> str:
    """An SVG of a cube's net, with tabs to glue. It has pips if all faces are 0 to 6."""
    origin = complex((WIDTH - 4 * FACE - TAB) / 2, TAB + 2)
    parts = []
    for start, end in _TABS:
        first, last = origin + FACE * start, origin + FACE * end
        along = (last - first) / FACE * TAB
        corners = [first, first + along * (1 - 1j), last - along * (1 + 1j), last]
        parts.append(tag("path", d=through(corners), fill="#ddd", **_CUT))
    for face, place in zip(faces, _NET, strict=True):
        middle = origin + FACE * (place + 0.5 + 0.5j)
        parts.append(rect(origin + FACE * place, (1 + 1j) * FACE, **_FOLD))
        if min(faces) >= 0 and max(faces) <= 6:
            parts += [circle(middle + 0.26 * FACE * pip, FACE / 11) for pip in _PIPS.get(face, [])]
        else:
            parts.append(text(face_text(face), middle + 12j, 34, text_decoration="underline"))
    edges = "".join(through([origin + FACE * at for at in edge]) for edge in _BARE_EDGES)
    return _document(3 * FACE + 2 * TAB + 4, [*parts, tag("path", d=edges, **_CUT)])


def spinner(odds: Odds, palette: Palette) -> tuple[str, list[int]]:
    """An SVG of sectors in proportion to the odds, and the faces that are too thin to number."""
    middle = complex(WIDTH / 2, RADIUS + 2)
    total = sum(odds.weights)
    parts, thin = [], []
    turned = -math.pi / 2  # The first sector starts at the top.
    for index, (face, weight) in enumerate(zip(*odds, strict=True)):
        angle = 2 * math.pi * weight / total
        rim = [middle + cmath.rect(RADIUS, turned + angle * step / 90) for step in range(91)]
        fill = palette.sectors[index % len(palette.sectors)]
        parts.append(
            tag("path", d=through([middle, *rim]) + "Z", fill=fill, data_face=face, **_CUT)
        )
        if RADIUS * angle < LEAST_ARC:
            thin.append(face)
        else:
            parts.append(_sector_number(face, middle, angle, direction=turned + angle / 2))
        turned += angle
    return _document(2 * RADIUS + 4, [*parts, circle(middle, 4)]), thin


def _sector_number(face: int, middle: complex, angle: float, direction: float) -> str:
    """A face's number near the rim. In a narrow sector, it runs along the radius."""
    size = max(min(0.68 * RADIUS * angle, 40), 8.1)
    at = middle + cmath.rect(RADIUS - 8 - 0.3 * size * len(str(face)) - size / 3, direction)
    if size >= 30:
        return text(face_text(face), at + TO_BASELINE * size, size)
    turn = f"rotate({math.degrees(direction):.1f} {at.real:.1f} {at.imag:.1f})"
    return text(face_text(face), at + TO_BASELINE * size, size, transform=turn)


def _document(height: float, parts: list[str]) -> str:
    style = {
        "font_family": FONT_FAMILY,
        "font_weight": 700,
        "text_anchor": "middle",
        "fill": "#111",
    }
    return svg_document(complex(WIDTH, height), tag("g", *parts, **style))
