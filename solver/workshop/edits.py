"""Single edits, as pure functions. Each gives a new design or raises the reason why not."""

import dataclasses
from collections.abc import Iterable
from typing import Any, NamedTuple

from solver.design import Design
from solver.errors import LimitError, SolverError
from solver.game.board import Board
from solver.game.rulebook import RULEBOOK
from solver.game.rules import Rules
from solver.words.text import quoted

MIN_EDITED_CELLS, MAX_EDITED_CELLS = 9, 900


class Spot(NamedTuple):
    """A cell and all that is on it. `end` is None unless a jump starts there."""

    cell: int
    end: int | None = None
    missed: int = 0
    label: str = ""
    question: bool = False

    def __str__(self) -> str:
        if self.end is not None:
            return f"the jump {self.cell} → {self.end}"
        what = "miss-a-turn" if self.missed else "question" if self.question else "labelled"
        return f"the {what} cell {self.cell}"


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
    cells = sorted({*board.jumps, *board.miss_turn, *board.questions, *labels})
    return {
        c: Spot(c, board.jumps.get(c), board.miss_turn.get(c, 0), labels.get(c, ""), board.asks(c))
        for c in cells
    }


def with_spots(design: Design, spots: Iterable[Spot], size: int | None = None) -> Design:
    """Replace everything that is on the cells. Spots on one cell are joined, if they can be."""
    spots, labels = list(spots), dict[int, str]()
    jumps = [(spot.cell, spot.end) for spot in spots if spot.end is not None]
    misses = [(spot.cell, spot.missed) for spot in spots if spot.missed]
    questions = [spot.cell for spot in spots if spot.question]
    board = Board(size or design.board.size, jumps, misses, design.board.edge_jumps, questions)
    for cell, label in ((spot.cell, spot.label) for spot in spots if spot.label):
        if labels.setdefault(cell, label) != label:
            raise SolverError(
                f"Cell {cell} already has the label {quoted(labels[cell])}. Move or delete that."
            )
    return dataclasses.replace(design, board=board, labels=labels)


def replace_spot(design: Design, cell: int | None, spot: Spot | None) -> Design:
    """Take away what is on `cell`, and put `spot` in. Either may be None."""
    others = [other for other in spots_of(design).values() if other.cell != cell]
    return with_spots(design, [*others, spot] if spot else others)


def with_questions(design: Design, questions: Iterable[int] | str) -> Design:
    """Replace the question cells with these, or with those that a word such as "ladders" means."""
    board = dataclasses.replace(design.board, questions=questions)  # type: ignore[arg-type]
    return dataclasses.replace(design, board=board)


def allow_edge_jumps(design: Design, allowed: bool = True) -> Design:
    return dataclasses.replace(design, board=dataclasses.replace(design.board, edge_jumps=allowed))


def change_rules(design: Design, **changes: Any) -> Design:
    """A new number of players cuts a list of starts, or gives the new seats position 0."""
    values = {name: getattr(design.rules, name) for name in RULEBOOK} | changes
    if isinstance(values["start"], tuple) and "start" not in changes:
        values["start"] = (values["start"] + (0,) * values["players"])[: values["players"]]
    return dataclasses.replace(design, rules=Rules(**values))
