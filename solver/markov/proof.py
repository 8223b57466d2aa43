"""A proof of how close a computed vector of expected times is.

The times solve (I − Q)t = c with c > 0. Let t̂ ≥ 0 have the residual r = c − (I − Q)t̂, and
|r| ≤ εc with ε < 1. Then (I − Q)t̂ > 0, so the chain ends from every state and N = (I − Q)⁻¹ ≥ 0.
Hence |t − t̂| = |Nr| ≤ εNc = εt: every entry has a relative error of at most ε. Both functions
add to |r| all that rounding can have hidden, that of the probabilities included.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.arrays import Floats
from solver.markov.chain import Chain

ROUNDING = 2.0**-53
_WIDE_ROUNDING = float(np.finfo(np.longdouble).eps) / 2


def quick_bound(chain: Chain, times: Floats) -> float:
    """A bound from a residual in plain floats. It cannot go below about 10⁻¹⁵ times the times."""
    if not 0 <= times.min() <= (longest := times.max()) < 1e300:
        return math.inf
    cost = chain.step_cost
    residual = chain.expect(np.append(times, 0)[chain.successors]) - times + cost
    roundings = (len(chain.weights) + 6) * ROUNDING
    return float(((np.abs(residual) + roundings * longest) / cost).max() * 1.001 + 2 * roundings)


def careful_bound(chain: Chain, times: NDArray[Any]) -> tuple[float, Floats]:
    """A bound for extended-precision times once rounded to floats, and their residual.

    The residual is summed from differences between states, which are far smaller than the times.
    """
    if not 0 <= times.min() <= times.max() < 1e300:
        return math.inf, np.zeros(chain.end)
    padded = np.append(times, 0)
    residual, magnitude = np.zeros_like(times), np.zeros(chain.end)
    for row, chance in enumerate(chain.wide_chances):
        term = padded[chain.successors[row]] - times + chain.costs[row]
        residual += chance * term
        magnitude += chain.chances[row] * (np.abs(term.astype(float)) + chain.costs[row])
    rounded = residual.astype(float)
    hidden = (len(chain.weights) + 8) * _WIDE_ROUNDING * magnitude
    return float(
        ((np.abs(rounded) + hidden) / chain.step_cost).max() * 1.001 + 2 * ROUNDING
    ), rounded
