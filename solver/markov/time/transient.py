"""The transient distribution of a chain: the chance of each state after so many units of time.

A step that costs k > 1 waits in k − 1 extra states. Free steps, which cost nothing, are summed by
solving with I − A, where A holds them. Only that solve subtracts, and it loses no more digits than
the number of such steps in a row has, so tiny probabilities stay right.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from solver.markov.chain import Chain
from solver.support.arrays import Floats, Ints
from solver.support.work import spend

BLOCK = 64  # The units of time that are stepped at once. A power of 2, to be reached by squaring.
DENSE_BLOCK_STATES = 200  # Up to here, a block is one product with a dense matrix.
NEGLIGIBLE_VISITS = 1e-16

Advance = Callable[[Floats], tuple[Floats, Floats]]


class TransientStepper(NamedTuple):
    """Moves a transient distribution forward in time, a block at once.

    The distribution has an entry for each of the chain's states, then one for each waiting state.

    - `advance`: from a distribution, gives the one BLOCK units later, and the expected value of
      each observable (column) in each of those units (row).
    - `state`: for each entry, the chain's state from which it takes its next step.
    - `wait`: for each entry, the units that pass before that step.
    - `block_work`: the cost of one `advance`, as work.py counts it.
    """

    advance: Advance
    state: Ints
    wait: Ints
    block_work: float


def transient_stepper(chain: Chain, observables: Floats) -> TransientStepper:
    """A stepper for the chain, which also measures some events as it goes.

    `observables` has a column for each event: its probability in one step from each state (row).
    """
    spend(500 + len(chain.weights) * (chain.end + int(longest_waits(chain).sum())) / 8)
    timed, state, wait = _with_waiting_states(chain)
    while_waiting = np.zeros((timed.end - chain.end, observables.shape[1]))
    observables = np.vstack([observables, while_waiting])
    if timed.end <= DENSE_BLOCK_STATES:
        spend(200 + timed.end**3 / 2500)
        return TransientStepper(_dense_advance(timed, observables), state, wait, block_work=60)
    block_work = BLOCK * (6 + timed.successors.size / 1100) * (1 if timed.costs.all() else 7)
    return TransientStepper(_sparse_advance(timed, observables), state, wait, block_work)


def distribution_after(chain: Chain, initial: Floats, units: int) -> Floats:
    """The distribution over the states and `end`, so many `units` of time after the `initial` one.

    `initial` may hold several distributions, one in each column. A path that is waiting counts as
    being in the state that it waits for.
    """
    timed, state, _ = _with_waiting_states(chain)
    moves = timed.transitions(timed.costs > 0)[:-1].T.tocsr()
    free_steps = None if timed.costs.all() else _free_steps(timed)
    playing = np.zeros((timed.end, *initial.shape[1:]))
    playing[: chain.end] = initial[:-1]
    ended = initial[-1]
    for _ in range(units):
        spend((10 + timed.successors.size / 500) * (1 if free_steps is None else 5))
        after = moves @ (playing if free_steps is None else free_steps(playing))
        after[after < np.finfo(float).tiny] = 0  # Or rounding would keep a last trace for ever.
        ended = ended + after[-1]
        is_stationary = np.array_equal(playing, after[:-1]) and not np.any(after[-1])
        playing = after[:-1]
        if is_stationary:
            break
    result = np.zeros_like(initial)
    np.add.at(result, state, playing)
    result[-1] = np.minimum(ended, 1)
    return result


class UnitChain(NamedTuple):
    """The chain whose step is one unit of time. Its states are those in which a unit can begin.

    - `moves`: the chance that a unit leads from each state (row) to each, or lastly to the end.
    - `states`: for each state, the original one that it is, or waits for.
    - `counts`: for each state, the expected count of an event in the unit.
    """

    moves: sparse.csr_array
    states: Ints
    counts: Floats


def unit_chain(chain: Chain, starts: list[int], event: Floats) -> UnitChain:
    """The chain by whole units. `event` has its chance in one step from each original state.

    The `starts` are original states in which a unit may begin, even if no step leads there.
    """
    timed, state, _ = _with_waiting_states(chain)
    beginnings = np.union1d(timed.successors[timed.costs > 0], starts)
    beginnings = beginnings[beginnings != timed.end]
    free = timed.transitions(timed.costs == 0)
    visits = reached = sparse.eye_array(timed.end + 1, format="csr")[beginnings]
    while (reached := reached @ free).sum() > NEGLIGIBLE_VISITS:
        spend(100 + reached.nnz / 10 + visits.nnz / 50)
        visits = visits + reached
    moves = (visits @ timed.transitions(timed.costs > 0))[:, np.append(beginnings, timed.end)]
    return UnitChain(moves, state[beginnings], visits[:, : chain.end] @ event)


def longest_waits(chain: Chain) -> Ints:
    """How many waiting states each state needs: one less than the dearest step into it costs."""
    waits = np.zeros(chain.end, np.int64)
    slow = chain.costs > 1
    np.maximum.at(waits, chain.successors[slow], chain.costs[slow] - 1)
    return waits


def _with_waiting_states(chain: Chain) -> tuple[Chain, Ints, Ints]:
    """The same chain with every cost 0 or 1, and the `state` and `wait` of a TransientStepper.

    The waiting states come after the chain's own. Those that wait for one state form a queue,
    in which each leads to the one before it, and the first leads to the state.
    """
    count = chain.end
    states = np.arange(count)
    waits = longest_waits(chain)
    if not waits.any():
        return chain, states, waits

    # The waiting state that is w units away from state s has the number before_queue[s] + w.
    before_queue = count - 1 + waits.cumsum() - waits
    awaited = states.repeat(waits)
    new_end = count + len(awaited)
    waiting_states = np.arange(count, new_end)
    wait = waiting_states - before_queue[awaited]

    successors = np.where(chain.successors == count, new_end, chain.successors)
    slow = chain.costs > 1
    successors[slow] = before_queue[successors[slow]] + chain.costs[slow] - 1
    next_in_queue = np.where(wait == 1, awaited, waiting_states - 1)
    countdown = np.tile(next_in_queue, (len(chain.weights), 1))  # The same for every outcome.
    costs = np.hstack([np.minimum(chain.costs, 1), np.ones_like(countdown)])
    timed = Chain(np.hstack([successors, countdown]), costs, chain.weights)
    return timed, np.append(states, awaited), np.append(np.zeros_like(states), wait)


def _dense_advance(chain: Chain, observables: Floats) -> Advance:
    """`advance` by the matrix of a whole block, which repeated squaring gives."""
    moves = chain.dense_transitions(chain.costs > 0)[:, :-1]
    if not chain.costs.all():
        free_visits = _free_steps(chain)(np.eye(chain.end)).T
        moves = free_visits @ moves
        observables = free_visits @ observables
    for _ in range(BLOCK.bit_length() - 1):  # Each pass doubles the units that both cover.
        observables = np.hstack([observables, moves @ observables])
        moves = moves @ moves

    def advance(distribution: Floats) -> tuple[Floats, Floats]:
        return distribution @ moves, (distribution @ observables).reshape(BLOCK, -1)

    return advance


def _sparse_advance(chain: Chain, observables: Floats) -> Advance:
    """`advance` by one sparse product for each unit, which gives the observables too."""
    moves = chain.transitions(chain.costs > 0)[:-1, :-1]
    one_unit = sparse.hstack([moves, sparse.csr_array(observables)]).T.tocsr()
    free_steps = None if chain.costs.all() else _free_steps(chain)

    def advance(distribution: Floats) -> tuple[Floats, Floats]:
        observed = np.empty((BLOCK, observables.shape[1]))
        for unit in range(BLOCK):
            both = one_unit @ (distribution if free_steps is None else free_steps(distribution))
            distribution = both[: chain.end]
            observed[unit] = both[chain.end :]
        return distribution, observed

    return advance


def _free_steps(chain: Chain) -> Callable[[Floats], Floats]:
    """The map from a distribution to the expected visits to each state before a unit is used."""
    system = sparse.eye_array(chain.end) - chain.transitions(chain.costs == 0)[:-1, :-1]
    factors = splu(system.T.tocsc(), "MMD_AT_PLUS_A", diag_pivot_thresh=0)
    return factors.solve  # type: ignore[no-any-return]
