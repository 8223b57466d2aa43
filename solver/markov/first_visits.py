"""For every state a and every start i: what happens up to the first visit to a.

These figures price every redirection of a state at once. One inverse N = (I − Q)⁻¹ gives them all,
but by subtraction, which fails when the chain is slow or may not end. Then the states are halved
instead: each half is eliminated in turn without subtraction, and the other half is halved again.
"""

from typing import NamedTuple

import numpy as np

from solver.errors import LimitError
from solver.markov.absorption import Absorption
from solver.markov.solvers.dense import DenseLU
from solver.support.arrays import Floats
from solver.words.messages import Message

# Subtraction leaves errors of about 1e-15 · steps² in a time, and 1e-15 · steps in a probability.
MAX_STEPS_FOR_INVERSE = 1e4
LEAST_ESCAPE_PER_STEP = 1e-8
MAX_TIME = 1e150  # Beyond this, products of two figures would leave the range of a float.
ROUGH_STEPS_FACTOR = 100  # A rough answer may use the inverse on a chain this many times slower.

# A state's exits are three figures, the first three of FirstVisits: time, ended and lost.
_EXITS = 3
_HIT, _HIT_FREE = 3, 4  # The places of the other two.


class FirstVisits(NamedTuple):
    """What becomes of a path from i that is stopped when it hits a. Each array is indexed [a, i].

    - `time`: the mean time until it hits a, ends, or is lost to a trap.
    - `ended`: the chance that it ends first.
    - `lost`: the chance that it is lost first.
    - `hit`: the chance that it hits a first.
    - `hit_free`: the part of `hit` whose last step costs nothing.
    """

    time: Floats
    ended: Floats
    lost: Floats
    hit: Floats
    hit_free: Floats


def first_visits(solved: Absorption, rough: bool = False) -> FirstVisits:
    """The figures of a solved chain, for every pair of states. Raises LimitError past MAX_TIME.

    `rough` trades digits for speed: it uses the inverse on slower chains too, and where the chance
    of ending before a hit is too small to tell from rounding, it gives 0.
    """
    chain = solved.chain
    steps = solved.solution.times.max() * solved.stopped.steps_per_unit
    if steps > MAX_TIME:
        raise LimitError(Message("first-visit-limit", most=MAX_TIME))
    most_steps = MAX_STEPS_FOR_INVERSE * (ROUGH_STEPS_FACTOR if rough else 1)
    if not solved.doomed.any() and steps <= most_steps:
        visits = _by_inverse(solved)
        lost_in_rounding = visits.ended < LEAST_ESCAPE_PER_STEP * steps
        np.fill_diagonal(lost_in_rounding, False)
        if rough or not lost_in_rounding.any():
            visits.ended[lost_in_rounding] = 0
            return visits
    moves = chain.dense_transitions()
    free = chain.dense_transitions(chain.costs == 0)
    exits = np.column_stack([chain.step_cost, moves[:, -1], np.zeros(chain.end)])
    return FirstVisits(*_by_halving(moves[:, :-1], free[:, :-1], exits))


def _by_inverse(solved: Absorption) -> FirstVisits:
    """The figures for a chain with no trap, in which i hits a with chance N[i, a] / N[a, a]."""
    chain, times, factors = solved.chain, solved.solution.times, solved.solution.factors
    visits = (factors if isinstance(factors, DenseLU) else DenseLU(chain)).transposed_inverse()
    hit = visits / visits.diagonal()[:, None]
    zeros = np.zeros_like(hit)
    hit_free = zeros
    if not chain.costs.all():
        free_arrivals = chain.transitions(chain.costs == 0)[:-1, :-1].T @ visits
        hit_free = free_arrivals - hit * free_arrivals.diagonal()[:, None]
    time = times - hit * times[:, None]
    return FirstVisits(time, ended=1 - hit, lost=zeros, hit=hit, hit_free=hit_free)


def _by_halving(moves: Floats, free: Floats, exits: Floats) -> Floats:
    """The five arrays of FirstVisits, stacked, for any chain.

    - `moves`: the chance of a step from each state (row) to each state (column).
    - `free`: the part of `moves` that costs nothing.
    - `exits`: for each state, the mean time of a step, and its chances to end and to be lost.
    """
    count = len(moves)
    figures = np.zeros((len(FirstVisits._fields), count, count))
    if count == 1:
        figures[_HIT] = 1
        return figures
    lower, upper = slice(0, count // 2), slice(count // 2, count)
    for kept, gone in ((lower, upper), (upper, lower)):
        onward, onward_free, stay_exits = _whole_stay(
            moves[gone, gone], moves[gone, kept], free[gone, kept], exits[gone]
        )
        # In the chain of the kept half, a detour through the other half is a single step.
        detour = moves[kept, gone]
        inner = _by_halving(
            moves[kept, kept] + detour @ onward,
            free[kept, kept] + detour @ onward_free,
            exits[kept] + detour @ stay_exits,
        )
        figures[:, kept, kept] = inner
        # A path from the other half first stays there, then goes on from where it comes out.
        figures[:, kept, gone] = inner @ onward.T
        figures[:_EXITS, kept, gone] += stay_exits.T[:, None, :]
        figures[_HIT_FREE, kept, gone] += onward_free.T
    return figures


def _whole_stay(
    within: Floats, onward: Floats, free: Floats, exits: Floats
) -> tuple[Floats, Floats, Floats]:
    """`onward`, `free` and `exits` over a whole stay in a set of states, not just one step.

    Each argument has a row for each state of the set. `within` has the chances of the steps that
    stay in it, and `onward` of those to each state outside. `free` is the part of `onward` that
    costs nothing.
    """
    count = len(within)
    move_columns = count + onward.shape[1]
    rows = np.hstack([within, onward, free, exits])
    for state in reversed(range(count)):
        row = rows[state]
        row[state] = 0
        leaving = row[:move_columns].sum() + row[-2:].sum()  # The last two are ended and lost.
        if leaving:
            row /= leaving
        else:
            row[-_EXITS:] = 0, 0, 1  # A state that leads only to itself is a trap: all is lost.
        predecessors = rows[:, state].nonzero()[0]
        rows[predecessors] += np.outer(rows[predecessors, state], row)
        rows[predecessors, state] = 0
    return rows[:, count:move_columns], rows[:, move_columns:-_EXITS], rows[:, -_EXITS:]
