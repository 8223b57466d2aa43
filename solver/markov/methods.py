"""Chooses a floating-point method by the chain's shape, and accepts only a proven answer."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from solver.arrays import Floats
from solver.markov.chain import SMALL_STATES, Chain
from solver.markov.dense import DenseLU
from solver.markov.krylov import Krylov
from solver.markov.proof import careful_bound, quick_bound
from solver.markov.refinement import MAX_REFINEMENTS, Factors, Refined
from solver.markov.sparse_lu import SparseLU, fill_in

SMALL_TOLERANCE, LARGE_TOLERANCE = 1e-12, 1e-8
DENSE_LU_STATES = 150
CHEAP_FILL_PER_STATE = 30
MAX_FILL, MAX_FILL_WORK = 50_000_000, 2e9


Method = Callable[[Chain], Factors]


class Solution(NamedTuple):
    """The expected time to the end from each state, and the factors that gave it."""

    times: Floats
    error_bound: float
    factors: Factors


def methods_for(chain: Chain) -> list[Method]:
    """The methods worth trying, the likeliest first."""
    if chain.end <= DENSE_LU_STATES:
        return [DenseLU]
    if chain.end <= SMALL_STATES or (fill := fill_in(chain)) <= CHEAP_FILL_PER_STATE * chain.end:
        return [SparseLU]
    is_affordable = fill <= MAX_FILL and fill**2 / chain.end <= MAX_FILL_WORK
    return [Krylov, SparseLU] if is_affordable else [Krylov]


def proven_solution(chain: Chain, method: Method) -> Solution | None:
    """The method's answer, refined until it is proven. None if the chain is beyond the method."""
    # A singular system may overflow instead of raising; the proof then fails.
    with suppress(np.linalg.LinAlgError), np.errstate(all="ignore"):
        return _refined(chain, method(chain))
    return None


def _refined(chain: Chain, factors: Factors) -> Solution | None:
    tolerance = SMALL_TOLERANCE if chain.end <= SMALL_STATES else LARGE_TOLERANCE
    times = factors.solve(chain.step_cost)
    if (bound := quick_bound(chain, times)) <= tolerance:
        return Solution(times, bound, factors)
    wide, previous = times.astype(np.longdouble), 1.0
    for _ in range(MAX_REFINEMENTS):
        bound, residual = careful_bound(chain, wide)
        if bound <= tolerance:
            return Solution(wide.astype(float), bound, Refined(chain, factors))
        if not bound < previous / 2:
            break
        wide, previous = wide + factors.solve(residual), bound
    return None
