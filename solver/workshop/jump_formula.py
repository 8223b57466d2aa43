"""The solo mean after each jump that could be added, all from one solve.

A jump a → b changes nothing until a piece first lands on a. From then on, the game is a series of
tries from b, each of which ends the game or comes back to a. So the new mean is
time(start) + P(hit a from start) · time(b) / P(end from b), with each time counted up to a hit.
"""

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.errors import LimitError
from solver.game.landing import landing_costs
from solver.markov.first_visits import FirstVisits, first_visits
from solver.support.arrays import Floats

LEAST_CHANCE = 1e-240  # Below this, the next cell's chance could round to 0 and seem impossible.


def formula_means(game: CompiledGame, rough: bool = False) -> tuple[Floats, Floats]:
    """The mean with each jump [start, end], valid or not; and the chance to land on each start.

    `rough` gives up accuracy for speed on a slow chain, as in `first_visits`.
    """
    visits = first_visits(game.solved, rough)
    chances = np.append(visits.hit[:, game.start], visits.lost[:, game.start])
    if ((chances > 0) & (chances < LEAST_CHANCE)).any():
        raise LimitError(f"What-ifs need every cell's chance to be 0 or above {LEAST_CHANCE}.")
    starts = np.minimum(game.steps.state_of, game.chain.end - 1)
    ends = game.steps.state_of[game.board.resolve_all()]
    return _means_by_state(game, visits)[starts][:, ends], visits.hit[starts, game.start]


def _means_by_state(game: CompiledGame, visits: FirstVisits) -> Floats:
    """The module's formula for every jump, indexed [state of a, state of b]. b may be the finish.

    `first_leg` is the time up to the first hit of a, and `afterwards` the time of all the tries.
    """
    count, start = game.chain.end, game.start
    # A roll that lands on the plain cell a costs 1, or 0 if its face earns another. Once it is
    # redirected, it costs what a landing on its new destination does.
    usual, earning = (landing_costs(game.board, earns)[game.cells] for earns in (False, True))
    more_for_any = usual - 1
    more_for_earning = earning - more_for_any
    first_leg = (
        visits.time[:, [start]]
        + visits.hit[:, [start]] * more_for_any
        + visits.hit_free[:, [start]] * more_for_earning
    )
    each_try = (
        visits.time + visits.hit * more_for_any[:-1] + visits.hit_free * more_for_earning[:-1]
    )
    afterwards = np.zeros((count, count + 1))
    afterwards[:, :-1] = np.inf
    with np.errstate(over="ignore"):
        is_certain = (visits.ended > 0) & (visits.lost == 0)
        np.divide(each_try, visits.ended, out=afterwards[:, :-1], where=is_certain)
    afterwards[visits.hit[:, start] == 0] = 0  # A jump that is never met changes nothing.
    means: Floats = first_leg + visits.hit[:, [start]] * afterwards
    means[visits.lost[:, start] > 0] = np.inf
    return means
