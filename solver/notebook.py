"""Lets a board or a design show its picture in a notebook.

The layers that define those two know no pictures, so the method is attached from up here.
"""

from solver.design import Design
from solver.errors import LimitError
from solver.game.board import Board


def _repr_svg_(shown: Board | Design) -> str | None:
    """None, for a board too large to draw, makes the notebook fall back on the repr."""
    from solver.reports.picture import draw

    try:
        return draw(shown)._repr_svg_()
    except LimitError:
        return None


def attach_pictures() -> None:
    for kind in (Board, Design):
        kind._repr_svg_ = _repr_svg_  # type: ignore[union-attr]
