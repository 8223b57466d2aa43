"""Iterative refinement: factors that lose digits still serve, given a more precise residual."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from solver.arrays import Floats
from solver.markov.chain import Chain

MAX_REFINEMENTS = 8
SETTLED = 1e-11


class Factors(Protocol):
    def solve(self, right: Floats, transposed: bool = False) -> Floats:
        """x such that (I − Q)x, or its transpose's product, is `right`."""


class Refined:
    """Factors that refine every solve, for a chain whose mean needed it."""

    def __init__(self, chain: Chain, factors: Factors) -> None:
        self._chain, self._factors = chain, factors

    def solve(self, right: Floats, transposed: bool = False) -> Floats:
        solution = self._factors.solve(right, transposed).astype(np.longdouble)
        for _ in range(MAX_REFINEMENTS):
            residual = right - self._apply(solution, transposed)
            correction = self._factors.solve(residual.astype(float), transposed)
            solution += correction
            if np.abs(correction).max() <= SETTLED * np.abs(solution).max():
                break
        return solution.astype(float)

    def _apply(self, vector: NDArray[Any], transposed: bool) -> NDArray[Any]:
        """(I − Q) times a vector. A step that stays put adds exactly nothing."""
        chain, padded = self._chain, np.append(vector, 0)
        product = np.zeros_like(padded)
        for successors, chance in zip(chain.successors, chain.wide_chances, strict=True):
            if transposed:
                flow = chance * vector * (successors != np.arange(chain.end))
                product[:-1] += flow
                np.subtract.at(product, successors, flow)
            else:
                product[:-1] += chance * (vector - padded[successors])
        return product[:-1]
