"""GMRES, for large chains with many long backward steps, where LU would fill in.

Split Q into short steps, which solve cheaply, and the rest: I − Q = M − R. Then x = M⁻¹(b + Rx),
and the only true unknowns are the entries of x at the states that R leads to. GMRES finds those. It
converges quickly because long steps mix the chain.
"""

import math
from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.linalg import blas

from solver.markov.chain import Chain
from solver.markov.solvers.proof import Factors
from solver.markov.solvers.sparse_lu import SparseLU
from solver.support.arrays import Floats, Ints, Mask
from solver.support.work import spend

SHORT_STEP = 128  # Longer steps are left to GMRES.
WIDEST_BAND = 12  # For a wider die, most of the band would be zeros.
MAX_ITERATIONS = 300
# The residual, as a share of the first: what is aimed for, and what will do if rounding stalls it.
TOLERANCE, CONVERGED = 1e-10, 1e-5
STALL = 6  # Iterations that fail to halve the residual.


class Krylov:
    def __init__(self, chain: Chain) -> None:
        lengths = chain.successors - np.arange(chain.end)
        self._cheap, left_out = _split(chain, lengths)
        outcomes, states = np.divmod(np.flatnonzero(left_out), chain.end)
        ends = chain.successors[outcomes, states]
        is_unknown = np.bincount(ends, minlength=chain.end) > 0
        self._unknowns, self._size = np.flatnonzero(is_unknown), chain.end
        entries = chain.chances[outcomes], (states, (is_unknown.cumsum() - 1)[ends])
        self._rest = sparse.coo_array(entries, shape=(chain.end, len(self._unknowns)))

    def solve(self, right: Floats, transposed: bool = False) -> Floats:
        rest = self._rest.T if transposed else self._rest

        def spread(few: Floats) -> Floats:
            if transposed:
                return np.bincount(self._unknowns, few, self._size)  # type: ignore[return-value]
            return np.atleast_1d(rest @ few)

        def gather(inflow: Floats) -> Floats:
            spend(30 + self._size / 40)
            full = self._cheap.solve(inflow, transposed)
            return np.atleast_1d(rest @ full) if transposed else full.take(self._unknowns)

        if len(self._unknowns) and (known := gather(right)).any():
            right = right + spread(gmres(lambda few: few - gather(spread(few)), known))
        return self._cheap.solve(right, transposed)


def gmres(apply: Callable[[Floats], Floats], right: Floats) -> Floats:
    """x with apply(x) = right. SciPy's cannot stop at a stall, and is slow on short vectors."""
    scale = np.abs(right).max()
    basis = np.empty((MAX_ITERATIONS + 1, len(right)))  # Only the rows in use take memory.
    triangle = np.zeros((MAX_ITERATIONS, MAX_ITERATIONS))
    norm = math.sqrt(np.square(right / scale).sum())
    basis[0], rotations, goal = right / scale / norm, list[tuple[float, float]](), [1.0]
    residuals = [1.0]
    for size in range(1, MAX_ITERATIONS + 1):
        vector, known, column = apply(basis[size - 1]), basis[:size], np.zeros(size)
        for _ in range(2):  # One pass of Gram and Schmidt loses orthogonality to rounding.
            column += (overlap := known @ vector)
            vector -= overlap @ known
        length, entries = math.sqrt(vector @ vector), column.tolist()
        for row, (cos, sin) in enumerate(rotations):
            upper, lower = entries[row], entries[row + 1]
            entries[row], entries[row + 1] = cos * upper + sin * lower, cos * lower - sin * upper
        if not (radius := math.hypot(entries[-1], length)) > 0:
            break
        cos, sin = entries[-1] / radius, length / radius
        rotations.append((cos, sin))
        triangle[:size, size - 1] = *entries[:-1], radius
        goal[-1:] = cos * goal[-1], -sin * goal[-1]
        residuals.append(abs(goal[-1]))
        has_stalled = size > STALL and residuals[-1] > residuals[-1 - STALL] / 2
        if residuals[-1] <= (CONVERGED if has_stalled or size == MAX_ITERATIONS else TOLERANCE):
            weights = blas.dtrsv(triangle[:size, :size], goal[:-1])
            return (weights @ known) * (norm * scale)  # type: ignore[no-any-return]
        basis[size] = vector / length
    raise np.linalg.LinAlgError("no convergence")


class _Band:
    """Steps that go at most `width` states forward need no factoring: BLAS solves with them."""

    def __init__(self, chain: Chain, lengths: Ints, kept: Mask, width: int) -> None:
        places = np.where(kept, lengths, width + 1) + np.arange(chain.end) * (width + 2)
        band = np.bincount(
            places.ravel(), (-chain.chances).repeat(chain.end), chain.end * (width + 2)
        )
        self._band, self._width = band.reshape(chain.end, -1).T, width  # The last row is unused.
        self._band[0] += 1

    def solve(self, right: Floats, transposed: bool = False) -> Floats:
        solution: Floats = blas.dtbsv(self._width, self._band, right, lower=1, trans=not transposed)
        return solution


def _split(chain: Chain, lengths: Ints) -> tuple[Factors, Mask]:
    """M, and the steps that are left out of it."""
    goes_on, backward = chain.successors != chain.end, lengths < 0
    if np.count_nonzero(lengths < -SHORT_STEP) <= 0.75 * np.count_nonzero(backward):
        # Many short backward steps would slow GMRES down, and cost an LU little.
        long = (np.abs(lengths) > SHORT_STEP + len(chain.weights)) & goes_on
        return SparseLU(chain, long), long
    width = max(chain.track.strides) if chain.track else len(chain.weights)
    if width > WIDEST_BAND:
        return SparseLU(chain, backward), backward
    outside = backward | (lengths > width)
    return _Band(chain, lengths, ~outside, width), outside & goes_on
