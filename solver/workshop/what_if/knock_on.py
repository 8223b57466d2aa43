"""What one more jump would do besides changing the mean: to the spread, and to the other jumps.

Let N[i, s] be the expected number of visits to state s from i. A jump a → b changes one column of
the chain's matrix, so by Sherman and Morrison's formula, any expected total R becomes

    R'(i) = R(i) + N[i, a] · (R(b) − R(a)) / (N[a, a] − N[b, a]).

The turns left are such a total, and so are a jump's uses. These figures only guide a search, which
solves each board that it keeps. So they may lose digits, and they take no account of questions.
"""

from collections.abc import Sequence

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.game.jumps import Jump
from solver.game.step_table import NO_CELL
from solver.game.steps import all_targets
from solver.markov.first_visits import MAX_STEPS_FOR_INVERSE, ROUGH_STEPS_FACTOR
from solver.support.arrays import Floats, Ints
from solver.workshop.what_if.jump_formula import JumpFormula

MOST_TURNS = MAX_STEPS_FOR_INVERSE * ROUGH_STEPS_FACTOR  # As for a rough price.
LEAST_DIVISOR = 1e-9  # For a chance that rounding has taken to 0, or below.


class KnockOn:
    """The effects of a new jump in each of several places, given by their `starts` and `ends`.

    Use it only if it `holds_for` the `formula`'s game. Each answer has a row for each place.
    """

    @staticmethod
    def holds_for(game: CompiledGame) -> bool:
        """Whether the game has no trap, and is not so long that rounding spoils the formula."""
        solved = game.solved
        return not solved.at_risk.any() and solved.solution.times.max() < MOST_TURNS

    def __init__(self, formula: JumpFormula, starts: Ints, ends: Ints) -> None:
        self._game = game = formula.game
        self._a, self._b = a, b = formula.states(starts, ends)
        # Arrays by state have a last row of zeros, for the finish.
        hit = np.vstack([formula.first_visits.hit.T, np.zeros(game.chain.end)])
        never_back = game.chain.expect(1 - hit[game.chain.successors, np.arange(game.chain.end)])
        self._visits = hit / np.maximum(never_back, LEAST_DIVISOR)
        self._turns_left = np.append(game.solved.solution.times, 0)
        # How often the new jump is taken, for each visit that a had before.
        self._uses_per_visit = 1 / np.maximum(
            self._visits[a, a] - self._visits[b, a], LEAST_DIVISOR
        )
        self._uses = self._visits[game.start, a] * self._uses_per_visit
        self._setback = self._turns_left[b] - self._turns_left[a]

    def standard_deviations(self) -> Floats:
        """The standard deviation of the game's turns, if every roll is a turn.

        With T for the turns left, the mean square is 2 · (N T)[start] − T(start). The new N T is
        the new N times the old T, plus the new N times what the jump adds to T.
        """
        visits, left = self._visits, self._turns_left
        means = self._new_total(left)
        with_old_turns = self._new_total(visits @ left[:-1])
        # The jump adds to T(s) in proportion to N[s, a], whose total is column a of N².
        a, b, squared = self._a, self._b, visits @ visits[:-1]
        visits_to_a = squared[self._game.start, a] + self._uses * (squared[b, a] - squared[a, a])
        total = with_old_turns + visits_to_a * self._uses_per_visit * self._setback
        deviations: Floats = np.sqrt(np.maximum(2 * total - means - means**2, 0))
        return deviations

    def uses_of(self, jumps: Sequence[Jump]) -> Floats:
        """A column for each of these jumps of the board: how often a game would take it."""
        game = self._game
        is_taken = game.steps.rides[..., None] == [start for start, _ in jumps]
        uses = self._visits @ np.einsum("k,kij->ij", game.chain.chances, is_taken)
        return self._new_total(uses)

    def turns_added_by(self, jumps: Sequence[Jump]) -> Floats:
        """A column for each of these: the turns left after it, less those from standing on it."""
        game, state_of = self._game, self._game.steps.state_of
        starts, ends = np.array(jumps).T
        # A jump's start is not a state. So a piece there is followed until a roll moves it.
        targets = all_targets(game.board, game.rules, starts)
        total = sum(weight for _, weight in game.rules.rolls)
        chances = (targets != NO_CELL) * np.array([[ways / total] for _, ways in game.rules.rolls])
        rolls_to_leave = 1 / np.maximum(chances.sum(axis=0), LEAST_DIVISOR)
        # For each jump, a row that takes a figure by state to its value after, less that before.
        change = np.zeros((len(jumps), len(self._turns_left)))
        rows = np.arange(len(jumps))
        change[rows, state_of[ends]] = 1
        np.subtract.at(change, (rows, state_of[targets]), chances * rolls_to_leave)
        # Near enough: each of those rolls is taken to cost what a roll does on average.
        added_now = change @ self._turns_left - rolls_to_leave * game.chain.step_cost.mean()
        more_visits_to_a = (change @ self._visits).T[self._a]
        turns_per_visit = self._uses_per_visit * self._setback
        added: Floats = added_now + more_visits_to_a * turns_per_visit[:, None]
        return added

    def _new_total(self, totals: Floats) -> Floats:
        """R'(start) for each place, from `totals`: R by state, or a column for each of several."""
        per_use = totals[self._b] - totals[self._a]
        new_totals: Floats = totals[self._game.start] + (self._uses * per_use.T).T
        return new_totals
