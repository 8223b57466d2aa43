"""Where the pieces stand and ride, in the units of the drawing."""

from typing import Any

from solver.game.rulebook import MAX_PLAYERS
from solver.render import creatures
from solver.render.layout import Layout

WAITING_RADIUS = 22  # The room that a piece takes off the board.


def geometry(layout: Layout) -> dict[str, Any]:
    """The `centres` of the cells, each seat's `waiting` place off the board, and the `jumps`."""
    board = layout.design.board
    return {
        "centres": [_pair(layout.centre(cell)) for cell in range(board.size + 1)],
        "waiting": list(map(_pair, _waiting_places(layout))),
        "jumps": {
            start: {"to": end, "path": list(map(_pair, _path(layout, start, end)))}
            for start, end in board.jumps.items()
        },
    }


def extent_with_pieces(layout: Layout) -> complex:
    """The drawing's width and height, with room for the pieces that wait under it."""
    if not layout.starts_outside:
        return layout.extent
    corner = _waiting_places(layout)[-1] + (1 + 1j) * WAITING_RADIUS
    return complex(max(layout.extent.real, corner.real), max(layout.extent.imag, corner.imag))


def _waiting_places(layout: Layout) -> list[complex]:
    return [layout.seat_spot(0, seat) + 8 + 4j for seat in range(MAX_PLAYERS)]


def _path(layout: Layout, start: int, end: int) -> list[complex]:
    """The points along a ladder or a snake. A sign has none."""
    if start not in layout.design.drawn_jumps:
        return []
    here, there = layout.anchor(start), layout.end(end)
    if start not in layout.windings:
        return [here, there]
    return creatures.spine_points(here, there, layout.windings[start])


def _pair(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)
