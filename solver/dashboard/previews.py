"""What each drop would do to the mean, sent ahead so that a drag needs nothing from the server.

A drag is named `add:A` (a new jump from A), `end:A` or `cell:A` (the end or the start of the jump
from A). Its preview is the new mean for each cell, as base 64 doubles.
"""

import base64
from contextlib import suppress
from functools import lru_cache

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.design import Design
from solver.errors import LimitError
from solver.game.board import Board
from solver.game.endless import EndlessTurnError
from solver.game.placement import valid_jumps
from solver.game.rules import Rules
from solver.game.shortcuts import every_landing_jumps, nearest_quick_game
from solver.support.arrays import Floats
from solver.support.progress import report
from solver.workshop.what_if.jump_formula import JumpFormula
from solver.workshop.what_if.solving_again import Repricer

# Up to here every drag is priced at once. Beyond, the board asks for one as the drag begins.
MAX_CELLS_SENT_AHEAD, MAX_JUMPS_SENT_AHEAD = 150, 30
MAX_WORK = 2_000_000  # Of solving again for one drag: about as long as a drag can last.


def previews(design: Design, wanted: str | None) -> dict[str, str]:
    """The `wanted` drag's preview, and all that are quick. A drag without one has no tint."""
    board, rules = design.board, design.rules
    drags = [f"add:{cell}" for cell in range(1, board.size) if cell not in board.jumps]
    drags += [f"{end}:{start}" for start in board.jumps for end in ("cell", "end")]
    is_small = board.size <= MAX_CELLS_SENT_AHEAD and len(board.jumps) <= MAX_JUMPS_SENT_AHEAD
    priced = {}
    for drag in drags:
        moving, start = drag.split(":")
        is_quick = every_landing_jumps(board, rules, int(start))
        if drag == wanted or (is_small and is_quick and not (moving == "cell" and board.questions)):
            with suppress(LimitError, EndlessTurnError):
                means = _means(board, rules, moving, int(start), int(start) in design.signs)
                priced[drag] = base64.b64encode(means.astype("<f8").tobytes()).decode()
    return priced


def _means(board: Board, rules: Rules, moving: str, start: int, is_sign: bool) -> Floats:
    """The mean if the drag ended on each cell. `moving` is "add", "end" or "cell"."""
    # The table of a large board is too big to cache.
    price = _lifted if board.size <= MAX_CELLS_SENT_AHEAD else _lifted.__wrapped__
    lifted, table = price(board, rules, 0 if moving == "add" else start)
    starts = ends = cells = np.arange(board.size + 1)
    if moving != "cell":
        starts = np.full_like(cells, start)
    elif is_sign and board.jumps[start]:
        ends = cells + board.jumps[start] - start
    else:
        ends = np.full_like(cells, board.jumps[start])
    means = np.where((ends >= 0) & (ends <= board.size), table[starts, ends % len(cells)], np.nan)
    jumps = list(zip(starts.tolist(), ends.tolist(), strict=True))
    if every_landing_jumps(board, rules, start) and not board.questions:
        return means
    # A question goes along with its jump, unless every cell has its own.
    carries = moving == "cell" and board.asks(start) and not board.asks_everywhere
    if carries:
        lifted = lifted.changed(questions=tuple(c for c in board.questions if c != start))
    valid = (~np.isnan(means)).nonzero()[0].tolist()
    if slow := [
        cell for cell in valid if carries or not every_landing_jumps(lifted, rules, jumps[cell][0])
    ]:
        repricer = Repricer(lifted, rules, rules.starts[0], carries)
        if repricer.work * len(slow) > MAX_WORK:
            raise LimitError
        for done, cell in enumerate(slow):
            report("Pricing this drag", done / len(slow))
            means[cell] = repricer.mean_with(*jumps[cell], carries)
    return means


@lru_cache(maxsize=MAX_JUMPS_SENT_AHEAD + 2)
def _lifted(board: Board, rules: Rules, start: int) -> tuple[Board, Floats]:
    """The board without the jump from `start`, and the formula's price of each valid jump."""
    lifted = board.without_jump(start)
    game = CompiledGame(*nearest_quick_game(lifted, rules))
    priced = JumpFormula(game).all_means()
    return lifted, np.where(valid_jumps(lifted, rules.starts), priced, np.nan)
