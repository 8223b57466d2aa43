"""Chooses floating-point methods by the chain's shape, and accepts only proven answers.

Factors that lose digits still serve: an answer is refined with its residual, first in floats and
then in extended precision, for as long as that helps.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from solver.markov.chain import SMALL_STATES, Chain
from solver.markov.solvers import walk
from solver.markov.solvers.dense import DenseLU
from solver.markov.solvers.krylov import Krylov
from solver.markov.solvers.proof import Factors, is_proven, residual_of, time_bound
from solver.markov.solvers.sparse_lu import SparseLU, fill_in
from solver.support.arrays import Floats
from solver.support.work import spend

# The relative error that a proof must show.
SMALL_TOLERANCE = 1e-12  # For the times of a chain of up to SMALL_STATES.
LARGE_TOLERANCE = 1e-8  # For the times of a larger one.
OTHER_TOLERANCE = 1e-8  # For every other solve.
FLOAT_RESIDUAL = 1e-15  # About the most that a float's rounding leaves, as a share of the times.
MAX_REFINEMENTS = 8
DENSE_LU_STATES = 150  # Up to here LAPACK is faster than setting up anything else.
DENSE_ENTRIES = 150_000  # A small chain with this many is as good as dense.
CHEAP_FILL_PER_STATE = 30  # Beyond this GMRES is faster.
MAX_FILL = 50_000_000  # Half a gigabyte.
MAX_FILL_WORK = 2e9  # A few seconds.

Method = Callable[[Chain], Factors]


class Solution(NamedTuple):
    """A chain's expected times.

    - `times`: the expected time to the end from each state.
    - `error_bound`: the most that any of them is off, as a share of itself.
    - `factors`: what gave them, which can solve for other right sides too.
    """

    times: Floats
    error_bound: float
    factors: Factors


def methods_for(chain: Chain, only_times: bool = True) -> Iterator[Method]:
    """The methods worth trying, the likeliest first.

    `only_times` says that nothing but the times will be solved for, which admits one more method.
    """
    if chain.end <= DENSE_LU_STATES:
        yield DenseLU
        return
    if only_times and walk.is_suited(chain):
        yield walk.Walk
    fill = fill_in(chain)
    if chain.end > SMALL_STATES and fill > CHEAP_FILL_PER_STATE * chain.end:
        yield Krylov
    if chain.end <= SMALL_STATES and fill + chain.successors.size > DENSE_ENTRIES:
        yield DenseLU
    elif fill <= MAX_FILL and fill**2 / chain.end <= MAX_FILL_WORK:
        yield SparseLU


def proven_solution(chain: Chain, method: Method) -> Solution | None:
    """The method's times, once they are proven. None if the chain is beyond the method."""
    tolerance = SMALL_TOLERANCE if chain.end <= SMALL_STATES else LARGE_TOLERANCE
    # A singular system may overflow instead of raising; the proof then fails.
    with suppress(np.linalg.LinAlgError), np.errstate(all="ignore"):
        factors = method(chain)
        times = factors.solve(chain.step_cost)
        previous_bound = 1.0
        for _ in range(MAX_REFINEMENTS):
            spend(_checking_work(chain, times))
            bound, residual = time_bound(chain, times)
            if bound <= tolerance:
                return Solution(times.astype(float, copy=False), bound, factors)
            if not bound < previous_bound / 2:
                break
            was_refined = previous_bound < 1
            if was_refined or times.max() * FLOAT_RESIDUAL * chain.steps_per_unit > tolerance:
                times = times.astype(np.longdouble)
            times = times + factors.solve(residual)
            previous_bound = bound
    return None


def proven_solve(chain: Chain, factors: Factors, right: Floats, transposed: bool) -> Floats | None:
    """The solution for a `right` that is never negative, if every entry can be proven."""
    with suppress(np.linalg.LinAlgError), np.errstate(all="ignore"):
        solution = factors.solve(right, transposed)
        for attempt in range(MAX_REFINEMENTS // 2):
            spend(2 * _checking_work(chain, solution))
            solution = np.maximum(solution, 0)
            residual, hidden = residual_of(chain, solution, right, transposed)
            residual_bound = np.abs(residual) + hidden
            if is_proven(chain, factors, solution, residual_bound, transposed, OTHER_TOLERANCE):
                return solution.astype(float, copy=False)
            precision = float if attempt == 0 else np.longdouble
            solution = solution.astype(precision) + factors.solve(residual, transposed)
    return None


def _checking_work(chain: Chain, vector: Floats) -> float:
    return 50 + chain.successors.size * (0.01 if vector.dtype == float else 0.05)
