"""The solo mean after each jump that could be added, all from one solve.

A jump a → b changes nothing until a piece first lands on a. From then on, the game is a series of
tries from b, each of which ends the game or comes back to a. So the new mean is
time(start) + P(hit a from start) · time(b) / P(end from b), with each time counted up to a hit.
"""

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.errors import LimitError
from solver.game.landing import landing_costs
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
        self._reached = game.steps.state_of[game.board.resolve_all()]

    def states(self, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """The states a and b of these jumps. Only b may be the finish."""
        return self._diverted[starts], self._reached[ends]

    def hit_chances(self, starts: Ints) -> Floats:
        """The chance that a game lands on each of these cells."""
        chances: Floats = self.first_visits.hit[self._diverted[starts], self.game.start]
        return chances

    def all_means(self) -> Floats:
        """The mean with each jump, indexed [start, end]."""
        cells = np.arange(self.game.board.size + 1)
        return self.means(cells[:, None], cells)

    def means(self, starts: Ints, ends: Ints) -> Floats:
        """The mean with each jump from one of the `starts` to its end. The two arrays broadcast."""
        game, visits = self.game, self.first_visits
        a, b = self.states(starts, ends)
        # A roll that lands on the plain cell a costs 1, or 0 if its face earns another. Once it is
        # redirected, it costs what a landing on its new destination does.
        usual, earning = (
            landing_costs(game.board, earns)[game.cells[b]] for earns in (False, True)
        )
        more_for_any = usual - 1
        more_for_earning = earning - more_for_any

        def time_until_hit(origin: Ints | int) -> Floats:
            time: Floats = visits.time[a, origin] + visits.hit[a, origin] * more_for_any
            time += visits.hit_free[a, origin] * more_for_earning
            return time

        hit_chance = visits.hit[a, game.start]
        # A jump that is never met, or that goes to the finish, leads to no tries.
        has_tries = (hit_chance > 0) & (b != game.chain.end)
        tried_from = np.minimum(b, game.chain.end - 1)
        ended = visits.ended[a, tried_from]
        is_certain = (ended > 0) & (visits.lost[a, tried_from] == 0)
        all_tries = np.where(has_tries, np.inf, 0)
        with np.errstate(over="ignore"):
            np.divide(
                time_until_hit(tried_from), ended, out=all_tries, where=has_tries & is_certain
            )
        means = time_until_hit(game.start) + hit_chance * all_tries
        return np.where(visits.lost[a, game.start] > 0, np.inf, means)
