"""Single edits, as pure functions. Each gives a new design or raises the reason why not."""

import dataclasses
from collections.abc import Iterable
from typing import Any, NamedTuple

from solver.design import Design
from solver.errors import LimitError
from solver.game.board import Board
from solver.game.rulebook import RULEBOOK
from solver.game.rules import Rules

MIN_EDITED_CELLS, MAX_EDITED_CELLS = 9, 900


class Spot(NamedTuple):
    """A cell and all that is on it. `end` is None unless a jump starts there."""

    cell: int
    end: int | None = None
    missed: int = 0
    label: str = ""

    def __str__(self) -> str:
        if self.end is None:
            return f"the miss-a-turn cell {self.cell}"
        return f"the jump {self.cell} → {self.end}"


def check_editable(size: int) -> None:
    """Refuse a board that is too small or too large to be drawn and dragged on."""
    if not MIN_EDITED_CELLS <= size <= MAX_EDITED_CELLS:
        raise LimitError(
            f"The designer takes boards of {MIN_EDITED_CELLS} to {MAX_EDITED_CELLS} cells, not "
            f"{size:,}. The command line takes any size: python -m solver FILE"
        )


def spots_of(design: Design) -> dict[int, Spot]:
    """Every cell with something on it, in order."""
    board, labels = design.board, design.labels
    return {
        cell: Spot(cell, board.jumps.get(cell), board.miss_turn.get(cell, 0), labels.get(cell, ""))
        for cell in sorted({*board.jumps, *board.miss_turn})
    }


def with_spots(design: Design, spots: Iterable[Spot], size: int | None = None) -> Design:
    """Replace everything that is on the cells."""
    spots = list(spots)
    jumps = [(spot.cell, spot.end) for spot in spots if spot.end is not None]
    misses = [(spot.cell, spot.missed) for spot in spots if spot.missed]
    board = Board(size or design.board.size, jumps, misses, design.board.edge_jumps)
    labels = {spot.cell: spot.label for spot in spots}
    return dataclasses.replace(design, board=board, labels=labels)


def with_jumps(design: Design, jumps: Iterable[Spot]) -> Design:
    """Replace the jumps, and keep all else."""
    others = [spot for spot in spots_of(design).values() if spot.end is None]
    return with_spots(design, [*others, *jumps])


def replace_spot(design: Design, cell: int | None, spot: Spot | None) -> Design:
    """Take away what is on `cell`, and put `spot` in. Either may be None."""
    others = [other for other in spots_of(design).values() if other.cell != cell]
    return with_spots(design, [*others, spot] if spot else others)


def allow_edge_jumps(design: Design, allowed: bool = True) -> Design:
    return dataclasses.replace(design, board=dataclasses.replace(design.board, edge_jumps=allowed))


def change_rules(design: Design, **changes: Any) -> Design:
    """A new number of players cuts a list of starts, or gives the new seats position 0."""
    values = {name: getattr(design.rules, name) for name in RULEBOOK} | changes
    if isinstance(values["start"], tuple) and "start" not in changes:
        values["start"] = (values["start"] + (0,) * values["players"])[: values["players"]]
    return dataclasses.replace(design, rules=Rules(**values))
