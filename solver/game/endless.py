"""Turns with no end: roll-again cells can lead only to each other."""

from collections.abc import Iterable

import numpy as np

from solver.errors import SolverError
from solver.game.board import Board
from solver.game.options import can_keep_to, outcomes
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.shortcuts import step_table
from solver.game.step import step
from solver.words.text import listed, runs


class EndlessTurnError(SolverError):
    """A game that can reach a turn with no end."""


def check_turns_end(board: Board, rules: Rules, first_cells: Iterable[int]) -> None:
    """Refuse a game in which a piece from one of these cells may have to roll for ever."""
    chances = outcomes(rules, with_answers=bool(board.questions))

    def may_end_turn(cell: int) -> bool:
        position = Position.at([cell])
        steps = (step(board, rules, position, o.roll, o.answer, o.option) for o in chances)
        return not can_keep_to(rules, np.array([[not done.turns] for done in steps])).all()

    # Some face earns no roll by itself, so an endless turn passes a roll-again cell.
    if all(map(may_end_turn, board.roll_again_cells)):
        return
    steps = step_table(board, rules)
    is_endless = steps.endless & steps.reached_from(steps.state_of[list(first_cells)])
    if cells := sorted(set(steps.cells[:-1][is_endless].tolist()) & set(board.roll_again_cells)):
        earns = "can be played to earn" if rules.has_choices else "earns"
        raise EndlessTurnError(
            f"A turn can go on for ever, from the roll-again cells {listed(runs(cells))}: every "
            f"roll there {earns} another. Remove one of them, or change a jump or the die."
        )
