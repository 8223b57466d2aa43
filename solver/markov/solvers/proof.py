"""Proofs of how close a computed solution of (I − Q)x = b is, entry by entry.

The expected times have b = c > 0. Let t̂ ≥ 0 have the residual r = c − (I − Q)t̂, and |r| ≤ εc with
ε < 1. Then (I − Q)t̂ > 0, so the chain ends from every state and N = (I − Q)⁻¹ ≥ 0. Hence
|t − t̂| = |Nr| ≤ εNc = εt: every entry has a relative error of at most ε.

Where c has zeros, take ε = L·max|r|, if at most L steps are expected for each unit of time. The
residuals of the steps in one unit then add up to at most ε, and the same holds unit by unit.

Another b may have zeros and tiny entries, so a small residual says nothing about a tiny x. But any
y with (I − Q)y ≥ |r| has y ≥ N|r| ≥ |x − x̂|. One more solve finds such a y.

Both proofs add to |r| all that rounding can have hidden, that of the probabilities included.
"""

import math
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from solver.markov.chain import Chain
from solver.support.arrays import Floats

ROUNDING = 2.0**-53
BLOCK_ENTRIES = 50_000  # The temporary arrays of a block stay in the cache.
UNDERFLOW = 1e-290  # Absolute errors this small are let pass: floats lose their digits near here.

Vector = NDArray[Any]  # Of floats, or of extended-precision ones.


class Factors(Protocol):
    def solve(self, right: Floats, transposed: bool = False) -> Floats:
        """x such that (I − Q)x, or its transpose's product, is `right`."""


def time_bound(chain: Chain, times: Vector) -> tuple[float, Floats]:
    """The relative error of the times once they are rounded to floats, and their residual."""
    if not 0 <= times.min() <= times.max() < 1e300:
        return math.inf, np.zeros(chain.end)
    cost = chain.step_cost
    residual, hidden = residual_of(chain, times, cost, transposed=False)
    if cost.all():
        worst = float(((np.abs(residual) + hidden) / cost).max())
    else:
        worst = float((np.abs(residual) + hidden).max()) * chain.steps_per_unit
    return worst * 1.001 + (len(chain.weights) + 6) * ROUNDING, residual


def is_proven(
    chain: Chain,
    factors: Factors,
    solution: Vector,
    residual_bound: Floats,
    transposed: bool,
    share: float,
) -> bool:
    """Whether every entry of the `solution` is right to this `share` of itself.

    `residual_bound` is |r| with its rounding.
    """
    # The added term keeps the right side clear of the rounding in y itself.
    margin = float(np.finfo(solution.dtype).eps) * solution.astype(float)
    error = 2 * factors.solve(residual_bound + margin, transposed)
    negative_product, hidden = residual_of(chain, error, np.zeros(chain.end), transposed)
    is_bound = (-negative_product - hidden >= residual_bound - UNDERFLOW).all()
    return bool(is_bound and (error <= share * solution + UNDERFLOW).all())


def residual_of(
    chain: Chain, vector: Vector, right: Floats, transposed: bool
) -> tuple[Floats, Floats]:
    """`right` − (I − Q)·vector in the vector's own precision, and a bound on its rounding."""
    chances = chain.chances if vector.dtype == float else chain.wide_chances
    sums = _flows if transposed else _differences
    net, gross, terms = sums(chain, chances, vector)
    residual = (right + net).astype(float, copy=False)
    rounding = (terms + 8) * float(np.finfo(vector.dtype).eps) / 2
    return residual, rounding * (gross + np.abs(right))


def _differences(chain: Chain, chances: Vector, vector: Vector) -> tuple[Vector, Floats, int]:
    """Sums of differences between states, which are far smaller than the entries themselves."""
    padded = np.concatenate((vector, [0]))
    net, gross = np.empty_like(vector), np.empty(chain.end)
    width = max(BLOCK_ENTRIES // len(chances), 1)
    for first in range(0, chain.end, width):
        block = slice(first, first + width)
        changes = padded.take(chain.successors[:, block]) - vector[block]
        net[block] = chances @ changes
        gross[block] = chain.chances @ np.abs(changes.astype(float, copy=False))
    return net, gross, len(chances)


def _flows(chain: Chain, chances: Vector, vector: Vector) -> tuple[Vector, Floats, Any]:
    """What flows into each state less what flows out. A step that stays put adds nothing."""
    inflow, outflow = np.zeros(chain.end + 1, vector.dtype), np.zeros_like(vector)
    states = np.arange(chain.end)
    for successors, chance in zip(chain.successors, chances, strict=True):
        flow = chance * vector * (successors != states)
        outflow += flow
        np.add.at(inflow, successors, flow)
    terms = np.bincount(chain.successors.ravel(), minlength=chain.end)[: chain.end] + len(chances)
    return inflow[:-1] - outflow, np.abs(inflow[:-1] + outflow).astype(float), terms
