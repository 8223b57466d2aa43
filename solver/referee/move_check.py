"""Holds a program's own move function against the rules, for every position and roll."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from solver.design import Design
from solver.errors import LimitError, SolverError, WrongTypeError
from solver.game.board import Board
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.shortcuts import step_table
from solver.game.step import step
from solver.game.values import is_whole
from solver.referee.variants import (
    MOVE_RULES,
    Variant,
    explanation,
    missing_jumps,
    variants,
)
from solver.referee.verdict import Verdict
from solver.words.text import counted, quoted

MAX_MOVES = 1_000_000  # About ten seconds.
MOST_TOLD = 10

MoveFunction = Callable[[int, int], Any]


class WrongMove(NamedTuple):
    cell: int
    roll: int
    got: Any
    expected: int


def check_moves(design: Design, move: MoveFunction) -> Verdict:
    """The verdict on `move(cell, roll)`, which gives the cell where the piece ends."""
    board, rules = design.board, design.rules
    if not callable(move):
        raise WrongTypeError.of(move, "move as a function of a cell and a roll")
    if board.size * len(rules.rolls) > MAX_MOVES:
        raise LimitError(f"A move function is tried on up to {MAX_MOVES:,} cells times faces.")
    if needed := _also_needed(board, rules):
        raise SolverError(
            f"Under these rules a move depends on {needed}, and not just on a cell and a roll. "
            "Test against the table from export --format moves instead."
        )
    steps = step_table(board, rules)
    is_reached = steps.reached_from(steps.state_of[list(rules.starts)])
    # Position 0 is no part of a game that never comes there.
    cells = [cell for cell in steps.cells[:-1].tolist() if cell or is_reached[0]]
    ends = {(cell, roll): _call(move, cell, roll) for cell in cells for roll in rules.odds.faces}
    wrong = list(_wrong_moves(board, rules, ends))
    if not wrong:
        notes = [f"The function agrees with the rules: all {counted(len(ends), 'move')}."]
        if design.meeting or rules.roll_again_on or board.miss_turn or board.roll_again_cells:
            notes.append("That is where one piece ends. A log would check the rest of a turn.")
        return Verdict(True, notes, [], moves=len(ends))
    matching = list(_explaining(board, rules, ends, wrong))
    notes = [f"The function is wrong in {len(wrong):,} of {counted(len(ends), 'move')}."]
    notes += [
        f"From {cell}, a roll of {roll} should end on {expected}, not {quoted(got)}."
        for cell, roll, got, expected in wrong[:MOST_TOLD]
    ]
    notes += [f"wrong_moves has the other {len(wrong) - MOST_TOLD:,}."] * (len(wrong) > MOST_TOLD)
    notes.append(explanation("Every move agrees", matching))
    changes = [variant.change for variant in matching]
    return Verdict(False, notes, changes, moves=len(ends), wrong_moves=wrong)


def _also_needed(board: Board, rules: Rules) -> str:
    """What else decides where a piece ends, if anything does."""
    needs = {
        "the answer to a question": board.questions,
        "the player's choice": rules.has_choices,
        "each die of a first throw": rules.needs_dice and rules.first_throws,
        "where the other pieces are": rules.occupied == "block",
        "the earlier rolls": step_table(board, rules).listed,
    }
    return next((what for what, is_needed in needs.items() if is_needed), "")


def _call(move: MoveFunction, cell: int, roll: int) -> Any:
    try:
        end = move(cell, roll)
    except Exception as error:
        error.add_note(f"That was for cell {cell} and a roll of {roll}.")
        raise
    return int(end) if is_whole(end) else end


def _wrong_moves(
    board: Board, rules: Rules, ends: dict[tuple[int, int], Any]
) -> Iterator[WrongMove]:
    for (cell, roll), got in ends.items():
        expected = step(board, rules, Position.at([cell]), roll, True).position.mover.cell
        if got != expected:
            yield WrongMove(cell, roll, got, expected)


def _explaining(
    board: Board, rules: Rules, ends: dict[tuple[int, int], Any], wrong: list[WrongMove]
) -> Iterator[Variant]:
    """The changes of one rule under which every move is right."""
    suspects = [start for start in board.jumps if start == wrong[0].got]
    tried = [
        *variants(board, rules, {*MOVE_RULES} - {"three_sixes"}, dice=[]),
        *missing_jumps(board, rules, suspects),
    ]
    for variant in tried:
        with suppress(SolverError):  # A rule of the user's own may refuse the changed game.
            if next(_wrong_moves(variant.board, variant.rules, ends), None) is None:
                yield variant
