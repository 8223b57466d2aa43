"""Turns with no end: roll-again cells can lead only to each other."""

from collections.abc import Iterable

from solver.errors import SolverError
from solver.game.board import Board
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.step import Step, outcomes, step
from solver.words.text import listed, runs


class EndlessTurnError(SolverError):
    """A game that can reach a turn with no end."""


def check_turns_end(board: Board, rules: Rules, first_cells: Iterable[int]) -> None:
    """Refuse a game in which a piece from one of these cells may have to roll for ever."""
    chances = outcomes(rules, with_answers=bool(board.questions))

    def steps_from(state: Position) -> list[Step]:
        return [step(board, rules, state, roll, answer) for roll, answer, _ in chances]

    on_cells = (Position.at([cell]) for cell in board.roll_again_cells)
    suspects = [state for state in on_cells if not any(s.ends_turn for s in steps_from(state))]
    if not suspects:  # Some face earns no roll by itself, so an endless turn passes such a cell.
        return
    rolling_on: dict[
        Position, set[Position]
    ] = {}  # For each state that cannot end the turn at once.
    waiting = [Position.at([cell]) for cell in set(first_cells)]
    seen = set(waiting)
    while waiting:
        steps = steps_from(state := waiting.pop())
        afters = {done.position.ready for done in steps}
        if not any(done.ends_turn for done in steps):
            rolling_on[state] = afters
        waiting += [after for after in afters - seen if after.mover.cell != board.size]
        seen |= afters
    endless = set(rolling_on)
    while escaping := {state for state in endless if not rolling_on[state] <= endless}:
        endless -= escaping
    if cells := sorted({state.mover.cell for state in endless} & set(board.roll_again_cells)):
        raise EndlessTurnError(
            f"A turn can go on for ever, from the roll-again cells {listed(runs(cells))}: every "
            "roll there earns another. Remove one of them, or change a jump or the die."
        )
