"""Walks `step` from every cell, and numbers the states that one piece can be in. Any rule will do.

A state is a position of one piece. Turns to be missed are counted as the cost of the roll that
brings them, and so are no part of a state.
"""

import numpy as np

from solver.errors import LimitError
from solver.game.board import Board
from solver.game.position import Piece, Position
from solver.game.rules import Rules
from solver.game.step import Outcome, outcomes, step
from solver.game.steps import NO_LANDING, Steps
from solver.messages import Message
from solver.progress import report

MAX_EXPLORED_STEPS = 2_000_000  # About ten seconds.

Entry = tuple[int, Position, int]  # The target, the next state and the turns, as in Steps.


def explore(board: Board, rules: Rules) -> Steps:
    chances, finish = outcomes(board, rules), Position.at([board.size])
    waiting = [Position.at([cell]) for cell in range(board.size) if cell not in board.jumps]
    rows: dict[Position, list[Entry]] = {finish: []}
    while waiting:
        if (state := waiting.pop()) not in rows:
            rows[state] = [entry(board, rules, state, outcome) for outcome in chances]
            waiting += [after for _, after, _ in rows[state] if after not in rows]
            if (len(rows) + len(waiting)) * len(chances) > MAX_EXPLORED_STEPS:
                raise LimitError(Message("explorer-limit", most=MAX_EXPLORED_STEPS))
            report("Listing the states", len(rows) / (len(rows) + len(waiting)))
    states = sorted(rows)
    number = {state: index for index, state in enumerate(states)}
    table = [[(to, number[after], n) for to, after, n in rows[state]] for state in states[:-1]]
    cells = np.array([state.mover.cell for state in states])
    state_of = np.array([number[Position.at([cell])] for cell in board.resolve_all().tolist()])
    return Steps(chances, cells, state_of, *np.array(table).T.copy())


def entry(board: Board, rules: Rules, state: Position, outcome: Outcome) -> Entry:
    """One place in the table."""
    after, ends_turn, target, lands = step(board, rules, state, outcome.roll)
    cell, owed = after.mover
    if owed:
        after = after._replace(pieces=(Piece(cell),))
    return target if lands and target is not None else NO_LANDING, after, ends_turn + owed
