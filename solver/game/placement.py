"""Which jumps could be added to a board, as an array. A test holds it to what Board accepts."""

from collections.abc import Iterable

from solver.game.board import Board
from solver.support.arrays import Mask


def valid_jumps(board: Board, first_cells: Iterable[int]) -> Mask:
    """Whether each jump [start, end] could be added, when play starts on `first_cells`.

    Jumps to 0 are left out: no search places one, and no drag ends there.
    """
    rests = (board if board.chains == "full" else board.changed(chains="full")).resolve_all()
    valid: Mask = rests[:, None] != rests  # Else the jump goes nowhere, or closes a cycle.
    valid[[0, board.size, *board.jumps, *board.action_cells, *first_cells]] = False
    valid[:, 0] = False
    if not board.edge_jumps:
        valid[1] = valid[:, 1] = valid[:, board.size] = False
    return valid
