"""LAPACK's dense LU, for small chains."""

import numpy as np
from scipy.linalg import lapack

from solver.markov.chain import Chain
from solver.support.arrays import Floats
from solver.support.work import spend


class DenseLU:
    """The factors of I − Q. Raises LinAlgError if it is singular."""

    def __init__(self, chain: Chain) -> None:
        spend(50 + chain.end**3 / 30_000 + chain.successors.size * 0.01)
        system = -chain.dense_transitions()[:, :-1]
        system.flat[:: chain.end + 1] += 1  # The diagonal.
        # The transpose is diagonally dominant by columns, so no rows are swapped. That keeps the
        # factors' signs, and with them exact zeros and tiny probabilities.
        self._factors, self._pivots, zero_pivot = lapack.dgetrf(system.T, overwrite_a=True)
        if zero_pivot:
            raise np.linalg.LinAlgError("singular")

    def solve(self, right: Floats, transposed: bool = False) -> Floats:
        """x such that (I − Q)x, or its transpose's product, is `right`."""
        trans = 0 if transposed else 1  # The factors are those of the transpose already.
        solution: Floats = lapack.dgetrs(self._factors, self._pivots, right, trans)[0]
        return solution

    def transposed_inverse(self) -> Floats:
        """The transpose of (I − Q)⁻¹: entry [a, i] is the expected number of visits to a from i."""
        workspace = 64 * len(self._pivots)  # Enough for LAPACK to work in blocks.
        inverse: Floats = lapack.dgetri(self._factors, self._pivots, workspace)[0]
        return inverse
