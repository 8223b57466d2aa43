"""A board at another size: with everything on its old cell, or spread over the new grid."""

import dataclasses
from collections.abc import Mapping

from solver.design import Design
from solver.game.grid import Grid, usual_columns
from solver.game.jumps import kind_of
from solver.workshop.editing.edits import Spot, change_rules, spots_of, with_spots, with_starts

SMALL_CHANGE = 1.25  # Within this factor of its size, a board keeps columns that were chosen.


def is_small_change(old_size: int, size: int) -> bool:
    return max(old_size / size, size / old_size) <= SMALL_CHANGE


def cut_off(design: Design, size: int) -> list[Spot]:
    """What would not fit on a board of this size."""
    spots = spots_of(design).values()
    return [spot for spot in spots if _least_size(spot, design.board.edge_jumps) > size]


def _least_size(spot: Spot, edge_jumps: bool) -> int:
    """A jump's start and an action cell must lie below the final cell, and so may a jump's end."""
    if spot.end is not None:
        return max(spot.cell + 1, spot.end if edge_jumps else spot.end + 1)
    return spot.cell + 1 if any(kind.is_action for kind in spot.kinds) else spot.cell


def resize(design: Design, size: int) -> Design:
    """Everything stays on its cell, but for what is `cut_off`.

    A start past the end becomes 0, and a first throw that leads past it goes.
    """
    cut, old_size = cut_off(design, size), design.board.size
    if max(design.rules.starts) >= size:
        design = with_starts(design, [cell if cell < size else 0 for cell in design.rules.starts])
    throws = {dice: cell for dice, cell in design.rules.first_throws.items() if cell <= size}
    design = change_rules(design, first_throws=throws)
    resized = with_spots(design, [s for s in spots_of(design).values() if s not in cut], size)
    is_chosen = design.columns != usual_columns(old_size, design.shape)
    stays = is_chosen and is_small_change(old_size, size)
    return dataclasses.replace(resized, columns=design.columns if stays else 0)


def grid_in_use(design: Design, grown_from: Grid | None) -> Grid | None:
    """The smaller grid that everything lies on, if there is room to stretch it.

    That is the one that the board has `grown_from`, if it still holds everything.
    """
    highest, size = max(_cells_in_use(design)), design.board.size
    if highest <= 1:
        return None
    if grown_from and grown_from.size < size:
        rules_fit = max(_cells_in_rules(design)) < grown_from.size
        if rules_fit and not cut_off(design, grown_from.size):
            return grown_from
    whole_rows = (highest // design.columns + 1) * design.columns
    return design.grid._replace(size=whole_rows) if whole_rows < size else None


def stretch(design: Design, old: Grid) -> tuple[Design, dict[int, int]]:
    """Spread what was laid out on the `old` grid over this one. Also gives each cell's move."""
    moved = _keeping_kinds(_stretched_cells(design, old), design.drawn_jumps)
    spots = [
        spot._replace(cell=moved[spot.cell], end=moved[spot.end])
        if spot.end and not spot.is_sign
        else spot.moved_to(moved[spot.cell])
        for spot in spots_of(design).values()
    ]
    throws = {dice: moved[cell] for dice, cell in design.rules.first_throws.items()}
    stretched = with_spots(change_rules(design, start=0, first_throws=throws), spots)
    return with_starts(stretched, [moved[start] for start in design.rules.starts]), moved


def _cells_in_use(design: Design) -> set[int]:
    return {*design.board.jumps.values(), *_cells_in_rules(design), *spots_of(design)}


def _cells_in_rules(design: Design) -> list[int]:
    return [*design.rules.starts, *design.rules.first_throws.values()]


def _stretched_cells(design: Design, old: Grid) -> dict[int, int]:
    """Each cell in use goes to the free one nearest its place on the new grid."""
    size = design.board.size
    old_span, span_now = (grid.extent - (1 + 1j) for grid in (old, design.grid))
    across, up = span_now.real / max(old_span.real, 1), span_now.imag / max(old_span.imag, 1)
    moved, free = {0: 0, 1: 1, old.size: size}, set(range(2, size))
    spans = {start: end - start for start, end in design.sign_jumps.items() if end}
    cells = {*design.drawn_jumps.values(), *_cells_in_rules(design), *spots_of(design)}
    cells -= moved.keys()
    for cell in sorted(cells, key=lambda cell: (cell not in spans, cell)):
        place = complex(old.places[cell].real * across, old.places[cell].imag * up)
        wanted = 1 + int(abs(design.grid.places[1:] - place).argmin())
        span = spans.get(cell, 0)  # A sign keeps its number, so it needs a free cell to end on.
        places = [other for other in free if other + span in free] or free
        moved[cell] = min(places, key=lambda other: (abs(other - wanted), other))
        free.remove(moved[cell])
        if len(free) > len(cells):
            free.discard(moved[cell] + span)
    return moved


def _keeping_kinds(moved: Mapping[int, int], jumps: Mapping[int, int]) -> dict[int, int]:
    """The moves, with the ends of any jump that would turn round given each other's places.

    A jump within one row turns if its new row runs the other way. A swap may turn a jump that
    shares an end, but each leaves fewer pairs of cells out of order, so the swaps come to an end.
    """
    places = dict(moved)
    while turned := [
        j for j in jumps.items() if kind_of(*map(places.__getitem__, j)) != kind_of(*j)
    ]:
        start, end = turned[0]
        places[start], places[end] = places[end], places[start]
    return places
