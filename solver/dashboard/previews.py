"""What each drop would do to the mean, sent ahead so that a drag needs nothing from the server.

A drag is named `add:A` (a new jump from A), `end:A` or `cell:A` (that end of the jump from A).
Its preview is the new mean for each position, as base 64 doubles.
"""

import base64
from contextlib import suppress
from functools import cache, lru_cache

from solver.errors import LimitError
from solver.game.board import Board
from solver.game.rules import Rules
from solver.workshop.what_if import what_if

# Up to here every drag is priced at once. Beyond, the board asks for one as the drag begins.
MAX_CELLS_SENT_AHEAD, MAX_JUMPS_SENT_AHEAD = 150, 30


def previews(board: Board, rules: Rules, wanted: str | None) -> dict[str, str]:
    if board.size > MAX_CELLS_SENT_AHEAD or len(board.jumps) > MAX_JUMPS_SENT_AHEAD:
        return _priced(board, rules, (wanted,) if wanted else ())
    drags = [f"add:{cell}" for cell in range(1, board.size) if cell not in board.jumps]
    drags += [f"{end}:{start}" for start in board.jumps for end in ("cell", "end")]
    return _priced(board, rules, tuple(drags))


@lru_cache(maxsize=16)
def _priced(board: Board, rules: Rules, drags: tuple[str, ...]) -> dict[str, str]:
    means_without = cache(lambda start: what_if(board.without_jump(start), rules).means)
    priced = {}
    with suppress(LimitError):  # The drag still works, only without its tint.
        for drag in drags:
            moving, cell = drag.split(":")
            start = int(cell)
            if start <= board.size and (moving == "add") != (start in board.jumps):
                means = means_without(0 if moving == "add" else start)
                line = means[:, board.jumps[start]] if moving == "cell" else means[start]
                priced[drag] = base64.b64encode(line.astype("<f8").tobytes()).decode()
    return priced
