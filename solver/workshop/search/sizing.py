"""The size of board that suits a target, and a teacher's lists."""

import math
from collections.abc import Callable
from dataclasses import replace

from solver.design import Design
from solver.errors import SolverError
from solver.game.grid import Grid
from solver.render.label_room import has_room_for
from solver.workshop.editing.edits import MAX_EDITED_CELLS, change_board
from solver.workshop.editing.resize import cut_off, resize
from solver.workshop.search.labelling import Lists

GUESSES = 3  # Length is nearly proportional to size, so the guess settles fast.
LARGER = 1.5  # The factor to try next, from a size that is too small for the jumps.
CRAMPED_COST = 0.5  # Room for the labels is worth a size that is this far off, as a logarithm.
CELLS_PER_JUMP = 4  # With fewer, labelled jumps hardly fit.
LEAST_SIZE = 25  # Five rows: with fewer, jumps have no room to differ.
USUAL_SIZE = 64  # On A4, its cells are still large enough for words.


def grid_sizes(columns: int) -> list[int]:
    """The sizes that have whole rows of so many `columns`; or, for 0, that are nearly square."""
    if columns:
        sizes = set(range(columns, MAX_EDITED_CELLS + 1, columns))
    else:
        sizes = {side * other for side in range(5, 31) for other in (side, side + 1)}
    return sorted(size for size in sizes if LEAST_SIZE <= size <= MAX_EDITED_CELLS) or [USUAL_SIZE]


def emptied(design: Design, size: int, columns: int) -> Design:
    """The design on this many cells, without the snakes and ladders that a new board replaces."""
    board, jumps = design.board, design.drawn_jumps
    labels = {cell: text for cell, text in design.labels.items() if cell not in jumps}
    questions = [cell for cell in board.questions if cell not in jumps]
    bare = replace(
        design, board=board.changed(jumps=design.sign_jumps, questions=questions), labels=labels
    )
    if size == board.size:
        return replace(bare, columns=columns or bare.columns)
    if max(design.rules.starts) >= size or (cut_off(bare, size) and not board.asks_everywhere):
        raise SolverError(f"What is on this board does not fit on {size} cells.")
    resized = replace(resize(bare, size), columns=columns)
    return change_board(resized, questions="all") if board.asks_everywhere else resized


def sizes_for(wanted: int, lists: Lists, jumps: int, columns: int, shape: str) -> list[int]:
    """The sizes to try for the lists and so many `jumps`: roomy, and near to `wanted`."""
    least = max(CELLS_PER_JUMP * jumps, len(lists.words) + jumps + 2)
    labels = [*lists.good, *lists.bad, *lists.words]
    sizes = [size for size in grid_sizes(columns) if size >= least] or grid_sizes(columns)[-1:]

    def unsuitability(size: int) -> float:
        is_cramped = not has_room_for(labels, Grid(size, columns, shape))
        return abs(math.log(size / wanted)) + CRAMPED_COST * is_cramped

    return sorted(sizes, key=unsuitability)


def size_that_fills(first: int, columns: int, length_ratio: Callable[[int], float | None]) -> int:
    """The size on which boards meet a target most easily, sought from the size `first`.

    `length_ratio` gives the factor by which a usual board of a size is too short, if one fits.
    """
    size = first
    for _ in range(GUESSES):
        factor = length_ratio(size) or LARGER
        guess = min(grid_sizes(columns), key=lambda other: abs(math.log(other / (size * factor))))
        if guess == size:
            break
        size = guess
    return size
