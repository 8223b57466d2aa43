"""The labels that have no room on the printed board, and a size on which they would."""

import math

from solver.design import Design
from solver.game.board import Board
from solver.game.grid import Grid
from solver.render.captions import Captions
from solver.render.layout import Layout
from solver.words.text import counted

TALLEST_LABEL = 80  # Wrapped to its cell, of 100. A taller one seldom finds room beside its jump.
LEAST_SIDE = 5


def has_room_for(labels: list[str], grid: Grid) -> bool:
    """Whether the cells of such a grid are large enough on A4, for all the labels."""
    longest = max(labels, key=len, default="")
    design = Design(Board(grid.size), labels={2: longest}, columns=grid.columns, shape=grid.shape)
    return Layout(design).label_height(2) <= TALLEST_LABEL


def key_notes(design: Design) -> list[str]:
    """A sentence if some labels go to the key when the design is printed on A4."""
    in_key = Captions(Layout(design)).marks
    if not in_key:
        return []
    labels = list(design.labels.values())
    sides = range(math.isqrt(design.board.size - 1), LEAST_SIDE - 1, -1)
    grids = (Grid(side**2, 0, design.shape) for side in sides)
    size = next((grid.size for grid in grids if has_room_for(labels, grid)), None)
    fix = f"A size of {size} has cells large enough, or" if size else "Shorten them, or"
    return [
        f"On A4, {len(in_key)} of {counted(len(labels), 'label')} will not fit on the board, and "
        f"go to a key, which may be on another page. {fix} print on A3."
    ]
