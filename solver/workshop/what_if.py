"""The solo mean after each jump that could be added, all from one solve.

A jump a → b changes nothing until a piece first lands on a. From then on, the game is a series of
tries from b, each of which ends the game or comes back to a. So the new mean is
time(start) + P(hit a from start) · time(b) / P(end from b), with each time counted up to a hit.

That shortcut does not hold for a jump from a question cell, which not every piece takes, or under
a rule with memory. Those jumps are priced by solving again.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.analysis.figures import finite
from solver.design import Design
from solver.errors import LimitError
from solver.game.board import Board
from solver.game.rules import Rules, board_and_rules
from solver.game.step import has_memory
from solver.markov.first_visits import FirstVisits, first_visits
from solver.support.arrays import Floats, Mask
from solver.support.caching import cached_property
from solver.support.progress import report
from solver.words.text import counted, figure
from solver.workshop.repricing import Repricer

MAX_WORK = 50_000_000  # Of solving again: about a minute.
MAX_PRICED_CELLS = 900
LEAST_CHANCE = 1e-240  # Below this, the next cell's chance could round to 0 and seem impossible.


@dataclass(frozen=True, slots=True)
class Candidate:
    """A jump that could be added, and the mean with it: None if the finish would be uncertain."""

    start: int
    end: int
    mean: float | None


class WhatIf:
    """`mean`, `means`, `candidates` and `left_out` are public.

    `means[start, end]` is NaN where the jump is not valid, and infinite where the finish would be
    uncertain. It is NaN too from the starts in `left_out`, which would take too long.
    """

    def __init__(self, board: Board, rules: Rules, at: Sequence[int] | None = None) -> None:
        check_size(board)
        game = CompiledGame(board, rules, at)
        self.mean = finite(game.solved.mean(game.start))
        self.left_out: list[int] = []
        valid = valid_jumps(board, {*game.starts, *game.rules.starts})
        self.means = np.zeros(valid.shape) if has_memory(rules) else shortcut(game)[0]
        self.means[~valid] = np.nan
        slow = [
            a for a in np.flatnonzero(valid.any(axis=1)).tolist() if needs_solving(board, rules, a)
        ]
        if slow:
            self._solve_again(Repricer(board, game.rules, game.starts[0]), slow, valid)

    def _solve_again(self, repricer: Repricer, starts: list[int], valid: Mask) -> None:
        if valid[starts].sum() * repricer.work > MAX_WORK:
            self.means[starts], self.left_out = np.nan, starts
            if np.isnan(self.means).all():
                raise LimitError(
                    "Under these rules every what-if needs a solve of its own, which would take "
                    "too long. They are worked out for up to about 200 cells."
                )
            return
        for done, start in enumerate(starts):
            report("Solving again for each jump", done / len(starts))
            for end in valid[start].nonzero()[0].tolist():
                self.means[start, end] = repricer.mean_with(start, end)

    def __repr__(self) -> str:
        priced = counted(int(np.count_nonzero(~np.isnan(self.means))), "jump")
        return f"<WhatIf: a mean of {figure(self.mean, 4)} turns now, and {priced} priced>"

    @cached_property
    def candidates(self) -> list[Candidate]:
        starts, ends = (~np.isnan(self.means)).nonzero()
        means = map(finite, self.means[starts, ends].tolist())
        return list(map(Candidate, starts.tolist(), ends.tolist(), means))


def what_if(
    board: Board | Design, rules: Rules | None = None, *, at: Sequence[int] | None = None
) -> WhatIf:
    """Price every valid jump that could be added.

    >>> what_if(Board(4), Rules(die="d2", overshoot="win")).candidates[0]
    Candidate(start=2, end=3, mean=2.5)
    """
    return WhatIf(*board_and_rules(board, rules), at)


def needs_solving(board: Board, rules: Rules, start: int) -> bool:
    """Whether the shortcut fails for a jump from this cell."""
    return has_memory(rules) or board.asks(start)


def shortcut(game: CompiledGame, rough: bool = False) -> tuple[Floats, Floats]:
    """The mean with each jump [start, end], valid or not; and the chance to meet each start."""
    visits = first_visits(game.solved, rough)
    chances = np.append(visits.hit[:, game.start], visits.lost[:, game.start])
    if ((chances > 0) & (chances < LEAST_CHANCE)).any():
        raise LimitError(f"What-ifs need every cell's chance to be 0 or above {LEAST_CHANCE}.")
    starts = np.minimum(game.steps.state_of, game.chain.end - 1)
    ends = game.steps.state_of[game.board.resolve_all()]
    return _means_by_state(game, visits)[starts][:, ends], visits.hit[starts, game.start]


def check_size(board: Board) -> None:
    """The map has size² entries, and costs size³ to make."""
    if board.size > MAX_PRICED_CELLS:
        raise LimitError(f"What-ifs and designs are worked out for up to {MAX_PRICED_CELLS} cells.")


def _means_by_state(game: CompiledGame, visits: FirstVisits) -> Floats:
    """Indexed [redirected state, new destination], where the destination may be the finish."""
    count, start = game.chain.end, game.start
    missed = np.zeros(count + 1)
    missed[game.steps.state_of[list(game.board.miss_turn)]] = list(game.board.miss_turn.values())
    ends_turn = missed > 0
    ends_turn[count] = True

    # A redirected roll also pays for where it now lands: missed turns, and a lost extra roll.
    first_leg = (
        visits.time[:, [start]]
        + visits.hit[:, [start]] * missed
        + visits.hit_free[:, [start]] * ends_turn
    )
    each_try = visits.time + visits.hit * missed[:-1] + visits.hit_free * ends_turn[:-1]
    afterwards = np.zeros((count, count + 1))
    afterwards[:, :-1] = np.inf
    with np.errstate(over="ignore"):
        is_certain = (visits.ended > 0) & (visits.lost == 0)
        np.divide(each_try, visits.ended, out=afterwards[:, :-1], where=is_certain)
    afterwards[visits.hit[:, start] == 0] = 0
    means: Floats = first_leg + visits.hit[:, [start]] * afterwards
    means[visits.lost[:, start] > 0] = np.inf
    return means


def valid_jumps(board: Board, starts: Iterable[int]) -> Mask:
    """The array form of what Board and `check_fit` accept. A property test holds them equal."""
    rests = board.resolve_all()
    valid: Mask = rests[:, None] != rests  # Else the jump goes nowhere, or closes a cycle.
    valid[[0, board.size, *board.jumps, *board.miss_turn, *starts]] = False
    valid[:, 0] = False
    if not board.edge_jumps:
        valid[1] = valid[:, 1] = valid[:, board.size] = False
    return valid
