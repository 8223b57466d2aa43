"""The solo mean after each jump that could be added.

One solve prices most of them, by jump_formula.py. That formula does not hold for a jump that not
every landing takes, or where a state is more than a cell. Those jumps go to diversions.py, and any
that are beyond it are priced by solving again.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.analysis.figures import finite
from solver.design import Design
from solver.errors import LimitError
from solver.game.board import Board
from solver.game.placement import valid_jumps
from solver.game.rules import Rules, board_and_rules
from solver.game.shortcuts import diversions_hold, every_landing_jumps
from solver.support.arrays import Mask
from solver.support.caching import cached_property
from solver.support.progress import report
from solver.words.text import counted, figure
from solver.workshop.what_if.diversions import Diversions
from solver.workshop.what_if.jump_formula import JumpFormula
from solver.workshop.what_if.solving_again import Repricer

MAX_WORK = 50_000_000  # Of solving again: about a minute.
MAX_PRICED_CELLS = 900


@dataclass(frozen=True, slots=True)
class Candidate:
    """A jump that could be added, and the mean with it: None if the finish would be uncertain."""

    start: int
    end: int
    mean: float | None


class WhatIf:
    """The solo mean with each jump that could be added to a board.

    - `mean`: the solo mean as the board is, or None if the finish is uncertain.
    - `means`: an array by [start, end]. It is NaN where the jump is not valid or is left out, and
      infinite where the finish would be uncertain.
    - `candidates`: the jumps that were priced, as a list.
    - `left_out`: the starts whose jumps would take too long to price.
    """

    def __init__(self, board: Board, rules: Rules, at: Sequence[int] | None = None) -> None:
        check_size(board)
        game = CompiledGame(board, rules, at)
        self.mean = finite(game.solved.mean(game.start))
        self.left_out: list[int] = []
        valid = valid_jumps(board, {*game.starts, *game.rules.starts})
        starts = np.flatnonzero(valid.any(axis=1)).tolist()
        slow_starts = [start for start in starts if not every_landing_jumps(board, rules, start)]
        self.means = np.full(valid.shape, np.nan)
        if len(slow_starts) < len(starts):
            self.means = JumpFormula(game).all_means()
            self.means[~valid] = self.means[slow_starts] = np.nan
        if slow_starts and diversions_hold(board, rules):
            self._divert(Diversions(board, game.rules, game.starts[0]), slow_starts, valid)
        if (unpriced := valid & np.isnan(self.means)).any():
            self._solve_again(Repricer(board, game.rules, game.starts[0]), unpriced)

    def _divert(self, diversions: Diversions, starts: list[int], valid: Mask) -> None:
        for done, start in enumerate(starts):
            report("Pricing the jumps from each cell", done / len(starts))
            ends = valid[start].nonzero()[0]
            self.means[start, ends] = diversions.means(start, ends)

    def _solve_again(self, repricer: Repricer, unpriced: Mask) -> None:
        """Price these jumps one by one; or, if that is slow, leave out all from their starts."""
        jumps = np.argwhere(unpriced).tolist()
        if len(jumps) * repricer.work > MAX_WORK:
            self.left_out = np.flatnonzero(unpriced.any(axis=1)).tolist()
            self.means[self.left_out] = np.nan
            if np.isnan(self.means).all():
                raise LimitError(
                    "This game has choices, is very slow, or may well not end. So each what-if "
                    "needs a solve of its own, which would take too long on so many cells."
                )
            return
        for done, (start, end) in enumerate(jumps):
            report("Solving again for each jump", done / len(jumps))
            self.means[start, end] = repricer.mean_with(start, end)

    def __repr__(self) -> str:
        priced = counted(int(np.count_nonzero(~np.isnan(self.means))), "jump")
        return f"<WhatIf: a mean of {figure(self.mean, 4)} turns now, and {priced} priced>"

    @cached_property
    def candidates(self) -> list[Candidate]:
        """Every jump that was priced, in order of start and then of end."""
        starts, ends = (~np.isnan(self.means)).nonzero()
        means = map(finite, self.means[starts, ends].tolist())
        return list(map(Candidate, starts.tolist(), ends.tolist(), means))


def what_if(
    board: Board | Design, rules: Rules | None = None, *, at: Sequence[int] | None = None
) -> WhatIf:
    """The solo mean with each valid jump that could be added.

    - `board`: a board, or a design with its own rules.
    - `rules`: replace the design's rules, or the default ones.
    - `at`: the cells where the pieces stand, the next to play first. The means are for that one.

    >>> what_if(Board(4), Rules(die="d2", overshoot="win")).candidates[0]
    Candidate(start=2, end=3, mean=2.5)
    """
    return WhatIf(*board_and_rules(board, rules), at)


def check_size(board: Board) -> None:
    """Refuse a board that is too large to price: there are size² prices, which cost size³."""
    if board.size > MAX_PRICED_CELLS:
        raise LimitError(f"What-ifs and designs are worked out for up to {MAX_PRICED_CELLS} cells.")
