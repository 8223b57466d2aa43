"""GMRES, for large chains with many long backward steps, where LU would fill in.

Split Q into steps that factor cheaply and the rest: I − Q = M − R. Then x = M⁻¹(b + Rx), and the
only true unknowns are the entries of x at the states that R leads to. GMRES finds those. It
converges quickly because long steps mix the chain.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, gcrotmk

from solver.arrays import Floats, Mask
from solver.markov.chain import Chain
from solver.markov.sparse_lu import SparseLU

SHORT_STEP = 128
MAX_ITERATIONS = 300
TOLERANCE, CONVERGED = 1e-12, 1e-5  # What is aimed for; and what rounding may leave of it.


class Krylov:
    def __init__(self, chain: Chain) -> None:
        left_out = _costly_steps(chain)
        self._cheap = SparseLU(chain, left_out)
        outcomes, states = np.divmod(left_out.ravel().nonzero()[0], chain.end)
        self._unknowns, columns = np.unique(chain.successors[outcomes, states], return_inverse=True)
        shape = chain.end, len(self._unknowns)
        self._rest = sparse.coo_array((chain.chances[outcomes], (states, columns)), shape=shape)

    def solve(self, right: Floats, transposed: bool = False) -> Floats:
        rest = self._rest.T if transposed else self._rest

        def spread(few: Floats) -> Floats:
            if transposed:
                return np.bincount(self._unknowns, few, len(right))  # type: ignore[return-value]
            return np.atleast_1d(rest @ few)

        def gather(inflow: Floats) -> Floats:
            full = self._cheap.solve(inflow, transposed)
            return np.atleast_1d(rest @ full) if transposed else full[self._unknowns]

        count = len(self._unknowns)
        if not count:
            return self._cheap.solve(right, transposed)
        system = LinearOperator((count, count), lambda few: few - gather(spread(few)), dtype=float)
        # With k=0 this is GMRES, and has less overhead than SciPy's function of that name.
        known = gather(right)
        few, _ = gcrotmk(system, known, rtol=TOLERANCE, m=MAX_ITERATIONS, k=0, maxiter=1)
        if not np.abs(system @ few - known).max() <= CONVERGED * np.abs(known).max():
            raise np.linalg.LinAlgError("no convergence")
        return self._cheap.solve(right + spread(few), transposed)


def _costly_steps(chain: Chain) -> Mask:
    """Leave out the backward steps; or, where many of them are short, all the long steps."""
    lengths = chain.successors - np.arange(chain.end)
    backward: Mask = lengths < 0
    if np.count_nonzero(lengths < -SHORT_STEP) > 0.75 * np.count_nonzero(backward):
        return backward
    long: Mask = np.abs(lengths) > SHORT_STEP + len(chain.weights)
    long &= chain.successors != chain.end
    return long
