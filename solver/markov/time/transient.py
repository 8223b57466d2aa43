"""Moves a distribution over a chain's states forward in time, a block of units at once.

A step that costs k > 1 waits in k − 1 extra states. Steps that cost nothing are summed by solving
with I − A, where A holds them. Only that solve subtracts, and it loses no more digits than the
number of such steps in a row has, so tiny probabilities stay right.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from solver.markov.chain import Chain
from solver.support.arrays import Floats, Ints
from solver.support.work import spend

BLOCK = 64
DENSE_BLOCK_STATES = 200


class Clock(NamedTuple):
    """`advance` gives the distribution BLOCK units later, and each unit's readings of the gauges.

    `state` and `wait` say, for each entry of a distribution, which state it acts from next and in
    how many units. `block_work` is the cost of one block, as work.py counts it.
    """

    advance: Callable[[Floats], tuple[Floats, Floats]]
    state: Ints
    wait: Ints
    block_work: float


def clock_for(chain: Chain, gauges: Floats) -> Clock:
    """`gauges` has a column for each thing to read: its probability in one step from each state."""
    spend(500 + len(chain.weights) * (chain.end + int(longest_waits(chain).sum())) / 8)
    timed, state, wait = _with_waiting_states(chain)
    gauges = np.vstack([gauges, np.zeros((timed.end - chain.end, gauges.shape[1]))])
    if timed.end <= DENSE_BLOCK_STATES:
        spend(200 + timed.end**3 / 2500)
        return Clock(_dense_advance(timed, gauges), state, wait, 60)
    work = BLOCK * (6 + timed.successors.size / 1100) * (1 if timed.costs.all() else 7)
    return Clock(_sparse_advance(timed, gauges), state, wait, work)


def spread_after(chain: Chain, spread: Floats, units: int) -> Floats:
    """Where a distribution over the states and `end` is, so many units later.

    `spread` may have a column for each of several. What waits counts on the state that it awaits.
    """
    timed, state, _ = _with_waiting_states(chain)
    moves = timed.transitions(timed.costs > 0)[:-1].T.tocsr()
    free = None if timed.costs.all() else _free_steps(timed)
    playing, ended = np.zeros((timed.end, *spread.shape[1:])), spread[-1]
    playing[: chain.end] = spread[:-1]
    for _ in range(units):
        spend((10 + timed.successors.size / 500) * (1 if free is None else 5))
        after = moves @ (playing if free is None else free(playing))
        after[after < np.finfo(float).tiny] = 0  # Or rounding would keep a last trace for ever.
        ended = ended + after[-1]
        if np.array_equal(playing, playing := after[:-1]) and not np.any(after[-1]):
            break
    result = np.zeros_like(spread)
    np.add.at(result, state, playing)
    result[-1] = np.minimum(ended, 1)
    return result


def longest_waits(chain: Chain) -> Ints:
    """How many waiting states each state needs."""
    waits, slow = np.zeros(chain.end, np.int64), chain.costs > 1
    np.maximum.at(waits, chain.successors[slow], chain.costs[slow] - 1)
    return waits


def _with_waiting_states(chain: Chain) -> tuple[Chain, Ints, Ints]:
    """The same chain with every cost 0 or 1."""
    count, states, waits = chain.end, np.arange(chain.end), longest_waits(chain)
    if not waits.any():
        return chain, states, waits
    before_queue = count - 1 + waits.cumsum() - waits  # Add a wait to get its waiting state.
    awaited = states.repeat(waits)
    waiting = np.arange(count, count + len(awaited))
    wait = waiting - before_queue[awaited]
    successors = np.where(chain.successors == count, count + len(awaited), chain.successors)
    slow = chain.costs > 1
    successors[slow] = before_queue[successors[slow]] + chain.costs[slow] - 1
    countdown = np.tile(np.where(wait == 1, awaited, waiting - 1), (len(chain.weights), 1))
    costs = np.hstack([np.minimum(chain.costs, 1), np.ones_like(countdown)])
    timed = Chain(np.hstack([successors, countdown]), costs, chain.weights)
    return timed, np.append(states, awaited), np.append(np.zeros_like(states), wait)


def _dense_advance(chain: Chain, gauges: Floats) -> Callable[[Floats], tuple[Floats, Floats]]:
    moves = chain.dense_transitions(chain.costs > 0)[:, :-1]
    if not chain.costs.all():
        free = _free_steps(chain)(np.eye(chain.end)).T
        moves, gauges = free @ moves, free @ gauges
    for _ in range(BLOCK.bit_length() - 1):
        gauges = np.hstack([gauges, moves @ gauges])
        moves = moves @ moves
    return lambda spread: (spread @ moves, (spread @ gauges).reshape(BLOCK, -1))


def _sparse_advance(chain: Chain, gauges: Floats) -> Callable[[Floats], tuple[Floats, Floats]]:
    moves = chain.transitions(chain.costs > 0)[:-1, :-1]
    tick = sparse.hstack([moves, sparse.csr_array(gauges)]).T.tocsr()
    free = None if chain.costs.all() else _free_steps(chain)

    def advance(spread: Floats) -> tuple[Floats, Floats]:
        readings = np.empty((BLOCK, gauges.shape[1]))
        for unit in range(BLOCK):
            both = tick @ (spread if free is None else free(spread))
            spread, readings[unit] = both[: chain.end], both[chain.end :]
        return spread, readings

    return advance


def _free_steps(chain: Chain) -> Callable[[Floats], Floats]:
    """From a distribution to the expected visits to each state before a unit of time is used."""
    system = sparse.eye_array(chain.end) - chain.transitions(chain.costs == 0)[:-1, :-1]
    factors = splu(system.T.tocsc(), "MMD_AT_PLUS_A", diag_pivot_thresh=0)
    return factors.solve  # type: ignore[no-any-return]
