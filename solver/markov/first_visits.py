"""For every state a and every start i: what happens up to the first visit to a.

These figures price every redirection of a state at once. One inverse N = (I − Q)⁻¹ gives them all,
but by subtraction, which fails when the chain is slow or may not end. Then the states are halved
instead: each half is eliminated in turn without subtraction, and the other half is halved again.
"""

from typing import NamedTuple

import numpy as np

from solver.errors import LimitError
from solver.markov.absorption import Absorption
from solver.markov.chain import Chain
from solver.markov.solvers.dense import DenseLU
from solver.support.arrays import Floats
from solver.words.messages import Message

# Subtraction leaves errors of about 1e-15 · steps² in a time, and 1e-15 · steps in a probability.
MAX_STEPS_FOR_INVERSE = 1e4
LEAST_ESCAPE_PER_STEP = 1e-8
MAX_TIME = 1e150  # Beyond this, products of two figures would leave the range of a float.

_HIT, _HIT_FREE = 3, 4  # Their places in FirstVisits, after the three exits.


class FirstVisits(NamedTuple):
    """Each array is indexed [a, i]. A path from i hits a, or ends, or is lost to a trap."""

    time: Floats  # The mean time until one of those happens.
    ended: Floats
    lost: Floats
    hit: Floats
    hit_free: Floats  # The part of `hit` whose last step costs nothing.


def first_visits(solved: Absorption, rough: bool = False) -> FirstVisits:
    """`rough` accepts the inverse on any chain that ends, and calls a tiny escape no escape."""
    chain, times = solved.chain, solved.solution.times
    steps = times.max() / chain.step_cost.min()
    if steps > MAX_TIME:
        raise LimitError(Message("first-visit-limit", most=MAX_TIME))
    if not solved.doomed.any() and steps <= MAX_STEPS_FOR_INVERSE * (100 if rough else 1):
        visits = _by_inverse(chain, times)
        doubtful = visits.ended < LEAST_ESCAPE_PER_STEP * steps
        np.fill_diagonal(doubtful, False)
        if rough or not doubtful.any():
            visits.ended[doubtful] = 0
            return visits
    moves, free = chain.dense_transitions(), chain.dense_transitions(chain.costs == 0)
    exits = np.column_stack([chain.step_cost, moves[:, -1], np.zeros(chain.end)])
    return FirstVisits(*_by_halving(moves[:, :-1], free[:, :-1], exits))


def _by_inverse(chain: Chain, times: Floats) -> FirstVisits:
    visits = DenseLU(chain).transposed_inverse()
    hit = visits / visits.diagonal()[:, None]
    hit_free = nothing = np.zeros_like(hit)
    if not chain.costs.all():
        free_arrivals = chain.transitions(chain.costs == 0)[:-1, :-1].T @ visits
        hit_free = free_arrivals - hit * free_arrivals.diagonal()[:, None]
    return FirstVisits(times - hit * times[:, None], 1 - hit, nothing, hit, hit_free)


def _by_halving(moves: Floats, free: Floats, exits: Floats) -> Floats:
    """`free` is the part of `moves` that costs nothing; `exits` has time, ended and lost."""
    count = len(moves)
    figures = np.zeros((5, count, count))
    if count == 1:
        figures[_HIT] = 1
        return figures
    halves = slice(0, count // 2), slice(count // 2, count)
    for kept, gone in (halves, halves[::-1]):
        onward, onward_free, leaving = _leave(
            moves[gone, gone], moves[gone, kept], free[gone, kept], exits[gone]
        )
        detour = moves[kept, gone]
        inner = _by_halving(
            moves[kept, kept] + detour @ onward,
            free[kept, kept] + detour @ onward_free,
            exits[kept] + detour @ leaving,
        )
        figures[:, kept, kept] = inner
        figures[:, kept, gone] = inner @ onward.T
        figures[:_HIT, kept, gone] += leaving.T[:, None, :]
        figures[_HIT_FREE, kept, gone] += onward_free.T
    return figures


def _leave(within: Floats, onward: Floats, free: Floats, exits: Floats) -> list[Floats]:
    """`onward`, `free` and `exits` over a whole stay in a set of states, not just one step."""
    count, moving = len(within), len(within) + onward.shape[1]
    rows = np.hstack([within, onward, free, exits])
    for state in reversed(range(count)):
        row = rows[state]
        row[state] = 0
        # The last three entries are the exits: time, ended and lost.
        if away := row[:moving].sum() + row[-2:].sum():
            row /= away
        else:
            row[-3:] = 0, 0, 1  # A state that leads only to itself is a trap.
        users = rows[:, state].nonzero()[0]
        rows[users] += np.outer(rows[users, state], row)
        rows[users, state] = 0
    return [rows[:, count:moving], rows[:, moving:-3], rows[:, -3:]]
