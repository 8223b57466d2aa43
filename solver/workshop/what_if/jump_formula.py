"""The solo mean after each jump that could be added, all from one solve.

A jump a → b changes nothing until a piece first lands on a. From then on, the game is a series of
tries from b, each of which ends the game or comes back to a. So the new mean is
time(start) + P(hit a from start) · time(b) / P(end from b), with each time counted up to a hit.
"""

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.errors import LimitError
from solver.game.landing import landing_costs
from solver.game.shortcuts import each_roll_is_a_turn
from solver.markov.first_visits import first_visits
from solver.support.arrays import Floats, Ints

LEAST_CHANCE = 1e-240  # Below this, the next cell's chance could round to 0 and seem impossible.


class JumpFormula:
    """The formula for one `game`. It prices any jump, valid or not.

    `rough` gives up accuracy for speed on a slow chain, as in `first_visits`.
    """

    def __init__(self, game: CompiledGame, rough: bool = False) -> None:
        self.game = game
        self.first_visits = first_visits(game.solved, rough)
        hit, lost = self.first_visits.hit, self.first_visits.lost
        chances = np.append(hit[:, game.start], lost[:, game.start])
        if ((chances > 0) & (chances < LEAST_CHANCE)).any():
            raise LimitError(f"What-ifs need every cell's chance to be 0 or above {LEAST_CHANCE}.")
        # By cell: the state that a new jump from it diverts, and the one that a jump to it reaches.
        self._diverted = np.minimum(game.steps.state_of, game.chain.end - 1)
        self._reached = game.steps.state_of
        if game.board.chains == "full":
            self._reached = self._reached[game.board.resolve_all()]

    def states(self, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """The states a and b of these jumps. Only b may be the finish."""
        return self._diverted[starts], self._reached[ends]

    def hit_chances(self, starts: Ints) -> Floats:
        """The chance that a game lands on each of these cells."""
        chances: Floats = self.first_visits.hit[self._diverted[starts], self.game.start]
        return chances

    def means(self, starts: Ints, ends: Ints) -> Floats:
        """The mean with each jump from one of the `starts` to its end."""
        means: Floats = self._means_by_state()[self.states(starts, ends)]
        return means

    def all_means(self) -> Floats:
        """The mean with each jump, indexed [start, end]."""
        return self._means_by_state()[self._diverted][:, self._reached]

    def _means_by_state(self) -> Floats:
        """The module's formula for every jump, indexed [a, b].

        `first_leg` is the time up to the first hit of a, and `afterwards` that of all the tries.
        """
        visits, count, start = self.first_visits, self.game.chain.end, self.game.start
        first_leg, each_try = self._times_until_hit()
        afterwards = np.zeros((count, count + 1))
        afterwards[:, :-1] = np.inf
        with np.errstate(over="ignore"):
            is_certain = (visits.ended > 0) & (visits.lost == 0)
            np.divide(each_try, visits.ended, out=afterwards[:, :-1], where=is_certain)
        afterwards[visits.hit[:, start] == 0] = 0  # A jump that is never met changes nothing.
        means: Floats = first_leg + visits.hit[:, [start]] * afterwards
        means[visits.lost[:, start] > 0] = np.inf
        return means

    def _times_until_hit(self) -> tuple[Floats, Floats]:
        """For each jump [a, b], the time until a is hit: from the start, and from b."""
        game, visits, start = self.game, self.first_visits, [self.game.start]
        if each_roll_is_a_turn(game.board, game.rules):
            return visits.time[:, start], visits.time
        # A roll that lands on the plain cell a costs 1, or 0 if its face earns another. Once it is
        # redirected, it costs what a landing on its new destination does.
        usual, earning = (landing_costs(game.board, earns)[game.cells] for earns in (False, True))
        more_for_any = usual - 1
        more_for_earning = earning - more_for_any
        first_leg = (
            visits.time[:, start]
            + visits.hit[:, start] * more_for_any
            + visits.hit_free[:, start] * more_for_earning
        )
        each_try = (
            visits.time + visits.hit * more_for_any[:-1] + visits.hit_free * more_for_earning[:-1]
        )
        return first_leg, each_try
