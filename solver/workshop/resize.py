"""A board at another size: with everything on its old cell, or spread over the new grid."""

import dataclasses

from solver.design import Design, square_columns
from solver.game.grid import cell_at, column_and_row
from solver.game.jumps import kind_of
from solver.workshop.edits import Spot, change_rules, spots_of, with_spots

SMALL_CHANGE = 1.25  # Within this factor of its size, a board keeps columns that were chosen.


def is_small_change(old_size: int, size: int) -> bool:
    return max(old_size / size, size / old_size) <= SMALL_CHANGE


def cut_off(design: Design, size: int) -> list[Spot]:
    """What would no longer fit."""
    return [spot for spot in spots_of(design).values() if _least_size(spot) > size]


def _least_size(spot: Spot) -> int:
    """A jump's start and an action cell must lie below the final cell."""
    is_active = spot.end is not None or any(kind.is_action for kind in spot.kinds)
    return max(spot.cell + 1 if is_active else spot.cell, spot.end or 0)


def resize(design: Design, size: int) -> Design:
    """Everything stays on its cell, but for what is `cut_off`."""
    cut, old_size = cut_off(design, size), design.board.size
    resized = with_spots(design, [s for s in spots_of(design).values() if s not in cut], size)
    stays = design.columns != square_columns(old_size) and is_small_change(old_size, size)
    return dataclasses.replace(resized, columns=design.columns if stays else 0)


def stretch(design: Design, old_size: int, old_columns: int) -> tuple[Design, dict[int, int]]:
    """Spread what was laid out on a smaller grid over this one. Also gives each cell's move."""
    spots = spots_of(design).values()
    used = {*design.board.jumps.values(), *design.rules.starts, *(spot.cell for spot in spots)}
    moved = _stretched_cells(used, old_size, old_columns, design)
    for start, end in design.board.jumps.items():
        # A jump within one row would change its kind if the new row runs the other way.
        if kind_of(moved[start], moved[end]) != kind_of(start, end):
            moved[start], moved[end] = moved[end], moved[start]
    starts = [moved[start] for start in design.rules.starts]
    stretched = with_spots(
        change_rules(design, start=0),
        [spot._replace(cell=moved[spot.cell], end=spot.end and moved[spot.end]) for spot in spots],
    )
    return change_rules(stretched, start=starts if len(set(starts)) > 1 else starts[0]), moved


def _stretched_cells(
    cells: set[int], old_size: int, old_columns: int, design: Design
) -> dict[int, int]:
    """Each cell goes to the free one nearest its place on the new grid."""
    size, columns = design.board.size, design.columns
    across = (columns - 1) / max(min(old_columns, old_size) - 1, 1)
    up = (size - 1) // columns / max((old_size - 1) // old_columns, 1)
    moved, free = {0: 0, 1: 1, old_size: size}, set(range(2, size))
    for cell in sorted(cells - moved.keys()):
        column, row = column_and_row(cell, old_columns)
        wanted = cell_at(round(column * across), round(row * up), columns)
        moved[cell] = min(free, key=lambda other: (abs(other - wanted), other))
        free.remove(moved[cell])
    return moved
