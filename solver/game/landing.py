"""What a landing costs, for `step` and for the methods that work on arrays.

The cost is the turns that the roll uses up: 0 if another follows, else 1 plus any to be missed.
"""

import numpy as np

from solver.game.board import Board
from solver.game.cells import ROLL_AGAIN
from solver.support.arrays import Ints


def landing_cost(board: Board, cell: int, earns_roll: bool) -> int:
    """The cost of landing on `cell`. `earns_roll` says that the face is one to roll again on."""
    if cell in board.miss_turn:
        return 1 + board.miss_turn[cell]
    if board.action_cells.get(cell) is ROLL_AGAIN:
        return 0
    return 0 if earns_roll and cell != board.size else 1


def landing_costs(board: Board, earns_roll: bool) -> Ints:
    """`landing_cost` for every position from 0 to `size`."""
    costs = np.full(board.size + 1, 0 if earns_roll else 1)
    for cell in [*board.action_cells, board.size]:
        costs[cell] = landing_cost(board, cell, earns_roll)
    return costs
