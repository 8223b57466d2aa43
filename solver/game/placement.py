"""Which jumps could be added to a board, as an array. A test holds it to what Board accepts."""

from collections.abc import Iterable

import numpy as np

from solver.game.board import Board
from solver.support.arrays import Mask


def valid_jumps(board: Board, first_cells: Iterable[int]) -> Mask:
    """Whether each jump [start, end] could be added, when play starts on `first_cells`.

    Jumps to 0 are left out: no search places one, and no drag ends there.
    """
    rests = board.resolve_all() if board.chains == "full" else np.arange(board.size + 1)
    valid: Mask = rests[:, None] != rests  # Else the jump goes nowhere, or closes a cycle.
    barred = [
        cell for cell, kind in board.action_cells.items() if not kind.can_start_jump(board.chains)
    ]
    valid[[0, board.size, *board.jumps, *barred, *first_cells]] = False
    valid[:, 0] = False
    if not board.edge_jumps:
        valid[1] = valid[:, 1] = valid[:, board.size] = False
    return valid
