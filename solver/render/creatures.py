"""A snake and a ladder, each between two points."""

import cmath
import math
from typing import Any, NamedTuple

import numpy as np

from solver.render.markup import circle, tag, through
from solver.render.palette import Skin, Wood
from solver.support.arrays import Points

SNAKE_WIDTH = 9.5  # From the spine to the side, at the thickest.
WAVE_LENGTH = 210
WAVE_HEIGHT = 19
CLEARANCE = 28  # From a snake's spine to another jump's end.
LABEL_CLEARANCE = 72  # From the spine to the middle of a labelled cell.
MOST_OBSTACLES = 30  # Among more, a snake does not try to keep clear.
LADDER_WIDTH = 12.5  # From the middle to a rail.
RUNG_GAP = 25


class Winding(NamedTuple):
    """A snake's curve. The sign of `height` is the side to which it bends first."""

    half_waves: int
    height: float


def ladder(foot: complex, top: complex, wood: Wood) -> str:
    """Two rails and their rungs."""
    along = (top - foot) / abs(top - foot)
    side = along * 1j * LADDER_WIDTH
    foot, top = foot - along * 7, top + along * 4
    count = max(round(abs(top - foot) / RUNG_GAP), 2)
    steps = [foot + (top - foot) * (rung + 0.5) / count for rung in range(count)]
    rungs = "".join(through([step - side, step + side]) for step in steps)
    rails = through([foot - side, top - side]) + through([foot + side, top + side])
    fill, outline = wood
    strokes = (rungs, outline, 6.2), (rungs, fill, 3.2), (rails, outline, 7.6), (rails, fill, 4.2)
    paths = [tag("path", d=d, stroke=colour, stroke_width=thick) for d, colour, thick in strokes]
    return tag("g", *paths, fill="none", stroke_linecap="round")


def ladder_top(foot: complex, top: complex, colour: str) -> str:
    """An arrow on a disc. It is drawn over everything that crosses it."""
    along = _heading(foot, top)
    # It has a shaft and a solid head, since a bare chevron on a slant reads as "<" or "7".
    half = (-8 + 1.7j, 0.5 + 1.7j, -0.5 + 6j)
    points = [*half, 9, *(point.conjugate() for point in reversed(half))]
    arrow = through(top + along * point for point in points) + "Z"
    disc = circle(top, 12.5, fill="#fff", stroke=colour, stroke_width=2)
    return disc + tag("path", d=arrow, fill=colour)


def snake(head: complex, tail: complex, skin: Skin, tongue: str, winding: Winding) -> str:
    """A tapering body with a head. No `tongue` colour, no tongue."""
    body, outline, markings = skin
    length = abs(tail - head)

    def spine(share: float) -> complex:
        return complex(_spine(head, tail, winding, share))

    def girth(share: float) -> float:
        """From the spine to the side: less at the neck, and tapering to the tail."""
        neck = min(0.75 + share * length / 200, 1)
        return 0.7 + SNAKE_WIDTH * neck * math.sqrt(min(1.0, (1 - share) * 1.7)) * (1 - share**6)

    count = 12 * winding.half_waves
    shares = [step / count for step in range(count + 1)]
    sides = [1j * _heading(spine(s), spine(s + 1e-3)) * girth(s) for s in shares]
    left = [spine(s) + side for s, side in zip(shares, sides, strict=True)]
    right = [spine(s) - side for s, side in zip(shares, sides, strict=True)]
    edge = {"fill": body, "stroke": outline, "stroke_width": 2, "stroke_linejoin": "round"}
    spots = [distance / length for distance in range(30, int(length * 0.9), 19)]
    return "".join(
        [
            tag("path", d=through(left + right[::-1]) + "Z", **edge),
            tag("g", *(circle(spine(s), girth(s) * 0.42) for s in spots), fill=markings),
            _head(head, _heading(spine(12 / length), head), edge, tongue),
        ]
    )


def _spine(head: complex, tail: complex, winding: Winding, share: Any) -> Any:
    """The point, or the points, a share of the way along a snake."""
    half_waves, height = winding
    bend = np.sin(np.pi * half_waves * share) * np.minimum(0.55 + 2 * share, 1)
    return head + (tail - head) * share + 1j * _heading(head, tail) * height * bend


def spine_points(head: complex, tail: complex, winding: Winding) -> list[complex]:
    """Points along the middle of a snake, from its head to its tail."""
    shares = np.linspace(0, 1, 6 * winding.half_waves + 1)
    return list(map(complex, _spine(head, tail, winding, shares)))


def outline(start: complex, end: complex, winding: Winding | None) -> list[tuple[complex, float]]:
    """Discs that together cover a snake, or a ladder if there is no winding."""
    shares = np.linspace(0, 1, int(abs(end - start) / 9) + 2)
    if winding is None:
        return [(at, LADDER_WIDTH + 6.5) for at in (start + (end - start) * shares).tolist()]
    spine = _spine(start, end, winding, shares).tolist()
    snout = start + 8 * _heading(spine[1], start)
    return [(start, 16), (snout, 14), *((at, SNAKE_WIDTH + 3.5) for at in spine)]


def best_winding(head: complex, tail: complex, ends: Points, labels: Points) -> Winding:
    """The winding that keeps best off the jumps' `ends` and the middles of labelled cells."""
    length = abs(tail - head)
    half_waves = max(round(2 * length / WAVE_LENGTH), 2)
    height = min(WAVE_HEIGHT, length / 9)
    if (head.real + head.imag) // 100 % 2 == 0:  # Snakes on next cells bend opposite ways.
        height = -height
    counts = half_waves, max(half_waves - 1, 2), half_waves + 1
    windings = [Winding(count, height * scale) for scale in (1, -1, 1.6, -1.6) for count in counts]

    other_ends = ends[(ends != head) & (ends != tail)]
    obstacles = np.append(other_ends, labels)
    room = np.repeat([CLEARANCE, LABEL_CLEARANCE], [len(other_ends), len(labels)])
    is_near = np.abs(obstacles - head) + np.abs(obstacles - tail) < length + 2 * room
    near, room = obstacles[is_near], room[is_near]
    if not len(near) or len(near) > MOST_OBSTACLES:
        return windings[0]

    def intrusion(winding: Winding) -> float:
        """The sum of the squared shares of each obstacle's room that the body takes."""
        body = _spine(head, tail, winding, np.linspace(0, 1, 10 * half_waves))
        gaps = np.abs(near[:, None] - body).min(axis=1)
        return float(np.square(np.maximum(1 - gaps / room, 0)).sum())

    return min(windings, key=intrusion)


def _heading(start: complex, end: complex) -> complex:
    return (end - start) / abs(end - start)


def _head(at: complex, facing: complex, edge: dict[str, object], tongue: str) -> str:
    parts = []
    if tongue:
        fork = "M16,0H26l6,-4M26,0l6,4"
        parts.append(tag("path", d=fork, stroke=tongue, stroke_width=2.2, fill="none"))
    skull = "M-14,0C-14,-17 4,-17 13,-8Q22,0 13,8C4,17 -14,17 -14,0Z"
    parts.append(tag("path", d=skull, **edge))
    for side in (-1j, 1j):
        parts.append(circle(1 + 7 * side, 4.8, fill="#fff", stroke=edge["stroke"], stroke_width=1))
        parts.append(circle(2.4 + 6.6 * side, 2.4, fill="#111"))
        parts.append(circle(13 + 2.6 * side, 0.95, fill=edge["stroke"]))
    place = (
        f"translate({at.real:.1f} {at.imag:.1f}) rotate({math.degrees(cmath.phase(facing)):.0f})"
    )
    return tag("g", *parts, transform=place, stroke_linecap="round")
