"""Single edits, as pure functions. Each gives a new design or raises the reason why not."""

import dataclasses
from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import Any

from solver.errors import LimitError, SolverError
from solver.game.board import Board
from solver.game.design import Design
from solver.game.rules import RULE_NAMES, Rules
from solver.text import listed

MIN_CELLS, MAX_CELLS = 9, 900

Row = tuple[int, int, str]  # A start and an end, or a cell and its missed turns; then a label.


class NoRoomError(SolverError):
    """Shrinking would drop something. `trim` is the edit that goes ahead and drops it."""

    trim: Callable[[Design], Design]


def check_editable(design: Design) -> None:
    """Refuse a board that is too small or too large to be drawn and dragged on."""
    if not MIN_CELLS <= design.board.size <= MAX_CELLS:
        raise LimitError(
            f"The designer takes boards of {MIN_CELLS} to {MAX_CELLS} cells, and this one has "
            f"{design.board.size:,}. Use the command line for it: python -m solver FILE"
        )


def jump_rows(design: Design) -> list[Row]:
    return [(a, b, design.labels.get(a, "")) for a, b in design.board.jumps.items()]


def miss_rows(design: Design) -> list[Row]:
    return [(cell, n, design.labels.get(cell, "")) for cell, n in design.board.miss_turn.items()]


def with_rows(
    design: Design, jumps: Iterable[Row] | None = None, misses: Iterable[Row] | None = None
) -> Design:
    """Replace all the jumps, all the miss-a-turn cells, or both."""
    jumps = jump_rows(design) if jumps is None else list(jumps)
    misses = miss_rows(design) if misses is None else list(misses)
    old = design.board
    board = Board(old.size, [r[:2] for r in jumps], [r[:2] for r in misses], old.edge_jumps)
    labels = {cell: label for cell, _, label in jumps + misses}
    return dataclasses.replace(design, board=board, labels=labels)


def add_jump(design: Design, start: int, end: int) -> Design:
    return with_rows(design, [*jump_rows(design), (start, end, "")])


def remove_jump(design: Design, start: int) -> Design:
    if start not in design.board.jumps:
        raise SolverError(f"No jump starts on cell {start}.")
    return with_rows(design, [row for row in jump_rows(design) if row[0] != start])


def move_jump(design: Design, old_start: int, start: int, end: int) -> Design:
    """The label goes along."""
    others = jump_rows(remove_jump(design, old_start))
    return with_rows(design, [*others, (start, end, design.labels.get(old_start, ""))])


def set_label(design: Design, cell: int, label: str) -> Design:
    return dataclasses.replace(design, labels={**design.labels, cell: label})


def set_missed_turns(design: Design, cell: int, turns: int) -> Design:
    """0 turns makes the cell a plain one again."""
    rows = [row for row in miss_rows(design) if row[0] != cell]
    marked = [(cell, turns, design.labels.get(cell, ""))] if turns else []
    return with_rows(design, misses=rows + marked)


def resize(design: Design, size: int) -> Design:
    """Never drops anything: what would no longer fit is the reason for refusing."""
    old = design.board
    cut = {a: f"the jump {a} → {b}" for a, b in old.jumps.items() if a >= size or b > size}
    cut |= {cell: f"the miss-a-turn cell {cell}" for cell in old.miss_turn if cell >= size}
    if cut:
        names = listed(cut.values())
        error = NoRoomError(f"{size} cells leave no room for {names}. Move or delete them.")
        error.trim = partial(_trim, size=size, cut=cut.keys())
        raise error
    board = Board(size, old.jumps, old.miss_turn, old.edge_jumps)
    # A layout that was chosen stays; one that followed the size goes on following it.
    columns = 0 if design.columns == Design(old).columns else design.columns
    return dataclasses.replace(design, board=board, columns=columns)


def _trim(design: Design, size: int, cut: Collection[int]) -> Design:
    jumps = [row for row in jump_rows(design) if row[0] not in cut]
    misses = [row for row in miss_rows(design) if row[0] not in cut]
    return resize(with_rows(design, jumps, misses), size)


def allow_edge_jumps(design: Design, allowed: bool = True) -> Design:
    old = design.board
    return dataclasses.replace(design, board=Board(old.size, old.jumps, old.miss_turn, allowed))


def change_rules(design: Design, **changes: Any) -> Design:
    """A new number of players cuts a list of starts, or gives the new seats position 0."""
    values = {name: getattr(design.rules, name) for name in RULE_NAMES} | changes
    if isinstance(values["start"], tuple) and "start" not in changes:
        values["start"] = (values["start"] + (0,) * values["players"])[: values["players"]]
    return dataclasses.replace(design, rules=Rules(**values))
