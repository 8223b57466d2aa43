"""From a board and its rules to an absorbing chain, and to the one figure that matters most."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, overload

import numpy as np
from scipy import sparse

from solver.design import Design
from solver.game.board import Board
from solver.game.company import Company, in_company
from solver.game.meeting import meeting_of
from solver.game.position import Position
from solver.game.rules import Rules, board_and_rules
from solver.game.seating import seated
from solver.game.shortcuts import step_table
from solver.game.step import Step, step
from solver.markov.absorption import Absorption
from solver.markov.chain import Chain, Track
from solver.markov.decisions import Optimum
from solver.markov.solvers.exact import exact_mean
from solver.playing.strategies import Strategies
from solver.support.arrays import Floats, Ints
from solver.support.caching import cached_property


class CompiledGame:
    """One piece's game as a chain whose step is one roll. The finish is the last state.

    `cells`, `matrix` and `turn_cost` are public. The rest serves the analysis:

    - `board` and `rules`: the game. With `at`, the rules have a player for each of its cells.
    - `starts`: each seat's first cell, from `at` or else from the rules.
    - `meeting`: how the pieces affect each other, or None if they do not.
    - `strategies`: the ways to choose, or None if the rules leave no choice.
    - `steps`: what each outcome does from each state, under the rules' strategy.
    - `chain`: the same, as the solvers take it.
    - `seat_states`: each seat's first state.
    - `start`: the first seat's.

    A game that is `like` another starts its search for the best play from that one's.
    """

    def __init__(
        self,
        board: Board,
        rules: Rules,
        at: Sequence[int] | None = None,
        like: "CompiledGame | None" = None,
    ) -> None:
        self.board = board
        self.rules, self.starts = seated(board, rules, at)
        self.meeting = meeting_of(board, self.rules)
        steps = step_table(board, rules)
        self.strategies = None
        if rules.has_choices:
            self.strategies = Strategies(steps, rules, like.turns_by_cell if like else None)
            steps = self.strategies.steps(rules.strategy)
        self.steps = steps
        strides = tuple(outcome.roll for outcome in steps.outcomes)
        is_a_track = not steps.listed and not rules.has_choices and min(strides) > 0
        track = Track(steps.cells, steps.state_of, strides) if is_a_track else None
        self.chain = Chain(steps.successors, steps.turns, steps.weights, track)
        self.seat_states = [int(self.steps.state_of[cell]) for cell in self.starts]
        self.start = self.seat_states[0]

    def __repr__(self) -> str:
        return f"<Chain of {len(self.cells):,} states: {self.board.summary}>"

    @property
    def cells(self) -> Ints:
        """The cell of each state. Under `three_sixes` a cell can have several."""
        return self.steps.cells

    @cached_property
    def matrix(self) -> sparse.csr_array:
        """The probability that one roll leads from each state (row) to each state (column)."""
        end = self.chain.end
        stays_at_finish = sparse.csr_array(([1.0], ([end], [end])), shape=(end + 1, end + 1))
        return self.chain.transitions() + stays_at_finish

    @property
    def turn_cost(self) -> Floats:
        """The expected turns that a roll from each state uses up: 0 at the finish."""
        return np.append(self.chain.step_cost, 0)

    @property
    def allows_draws(self) -> bool:
        """Whether there is a hold cell for every piece."""
        return len(self.board.hold_cells) >= len(self.starts)

    def steps_from(self, position: Position) -> list[tuple[float, Step]]:
        """Each way in which the next roll can go among several pieces, and its chance."""
        outcomes = self.steps.outcomes
        if self.steps.played:
            outcomes = self.steps.outcomes_from(self.steps.state_in(position))
        return [
            (chance, step(self.board, self.rules, position, roll, answer, option))
            for (roll, answer, _, option), chance in zip(
                outcomes, self.chain.chances.tolist(), strict=True
            )
        ]

    @cached_property
    def company(self) -> Company:
        """The steps of a piece among the others."""
        return in_company(self.steps, self.meeting, self.rules)

    @cached_property
    def solved(self) -> Absorption:
        """The chain with its expected times."""
        return self._best.solved if self._best else Absorption(self.chain)

    @cached_property
    def turns_by_cell(self) -> Floats:
        """The solo mean from each cell: infinite if the finish is not certain."""
        times = np.where(self.solved.at_risk, np.inf, self.solved.solution.times)
        return np.append(times, 0)[self.steps.state_of]

    @property
    def error_bound(self) -> float:
        """The most that a mean can be off, as a share of itself. It holds for the optimum too."""
        return self.solved.solution.error_bound + (self._best.gap if self._best else 0)

    @cached_property
    def exact_mean(self) -> Fraction | None:
        """The first seat's mean, or None if it is infinite. Raises LimitError if that is slow."""
        if self.strategies and self._best:
            return self.strategies.exact_best_mean(self.start)
        return exact_mean(self.chain, self.start)

    @property
    def _best(self) -> Optimum | None:
        return self.strategies.best if self.strategies and self.rules.strategy == "best" else None


def compile_chain(board: Board | Design, rules: Rules | None = None) -> CompiledGame:
    """The absorbing chain, with its `.cells`, sparse `.matrix` and `.turn_cost`.

    - `board`: a board, or a design with its rules.
    - `rules`: the rules to play by. Without them, a design's own, or else the default ones.

    >>> compile_chain(Board(5, {2: 4})).cells.tolist()
    [0, 1, 3, 4, 5]
    """
    return CompiledGame(*board_and_rules(board, rules))


@overload
def expected_turns(
    board: Board | Design, rules: Rules | None = ..., *, exact: Literal[False] = ...
) -> float: ...
@overload
def expected_turns(
    board: Board | Design, rules: Rules | None = ..., *, exact: bool
) -> Fraction | float: ...
def expected_turns(
    board: Board | Design, rules: Rules | None = None, *, exact: bool = False
) -> Fraction | float:
    """The mean number of turns that one piece needs: `math.inf` if it may never finish.

    - `board`: a board, or a design with its rules.
    - `rules`: the rules to play by. Without them, a design's own, or else the default ones.
    - `exact`: gives a `Fraction`. Without it, a mean past float range raises `OverflowError`.

    >>> expected_turns(Board(3), Rules(die="d2", overshoot="win"), exact=True)
    Fraction(9, 4)
    """
    game = CompiledGame(*board_and_rules(board, rules))
    if exact:
        return math.inf if game.exact_mean is None else game.exact_mean
    mean = game.solved.mean(game.start)
    if math.isinf(mean) and not game.solved.at_risk[game.start]:
        raise OverflowError("The mean is finite, but too large for a float. Use exact=True.")
    return mean
