"""The matrix of the textbooks: a state for each cell, and a step for each turn."""

import numpy as np

from solver.design import Design
from solver.errors import LimitError, SolverError
from solver.game.board import Board
from solver.game.explorer import Explorer
from solver.game.rules import Rules, board_and_rules
from solver.game.seating import check_fit
from solver.markov.chain import Chain
from solver.markov.time.transient import distribution_after
from solver.support.arrays import Floats

MAX_MATRIX_CELLS = 2000  # It is dense.


def turn_matrix(board: Board | Design, rules: Rules | None = None) -> Floats:
    """The chance that a turn leads from each cell (row) to each cell (column), from 0 to `size`.

    - `board`: a board, or a design with its rules.
    - `rules`: the rules to play by. Without them, a design's own, or else the default ones.

    The row of a jump's start is that of a piece standing there. Raises `SolverError` if a turn
    depends on more than the piece's cell, as it does with miss-a-turn cells.

    >>> turn_matrix(Board(4, {2: 3}), Rules(die="d2"))[0].tolist()
    [0.0, 0.5, 0.0, 0.5, 0.0]
    """
    board, rules = board_and_rules(board, rules)
    check_fit(board, rules)
    if board.miss_turn:
        raise SolverError(
            "With miss-a-turn cells, a turn depends on more than the piece's cell, so there is no "
            "such matrix. Use compile_chain, whose turn_cost counts the missed turns."
        )
    if board.size > MAX_MATRIX_CELLS:
        raise LimitError(
            f"turn_matrix is for up to {MAX_MATRIX_CELLS:,} cells. "
            "Use compile_chain, whose matrix is sparse."
        )
    steps = Explorer(board, rules, from_any_cell=True).steps
    if not np.isin(steps.successors[steps.turns > 0], steps.state_of).all():
        raise SolverError(
            "Under these rules a piece remembers its earlier turns, so there is no such matrix. "
            "Use compile_chain."
        )
    weights = tuple(outcome.weight for outcome in steps.outcomes)
    chain = Chain(steps.successors, steps.turns, weights)
    # A column for each cell: the distribution of a piece that stands there.
    standing = np.zeros((chain.end + 1, board.size + 1))
    standing[steps.state_of, np.arange(board.size + 1)] = 1
    return distribution_after(chain, standing, 1)[steps.state_of].T.copy()
