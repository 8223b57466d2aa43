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
TOLERANCE = 1e-10  # The residual that is aimed for, as a share of the first.
STALLED_TOLERANCE = 1e-5  # The one that will do if rounding stalls it, or the iterations run out.
STALL = 6  # Iterations that fail to halve the residual.
MOSTLY_LONG = 0.75  # If more than this share of backward steps is long, GMRES gets them all.

Rotation = tuple[float, float]  # A Givens rotation's cosine and sine.


class Krylov:
    """A solver that holds the factors of M, and R with a column for each unknown only."""

    def __init__(self, chain: Chain) -> None:
        self._size = chain.end
        lengths = chain.successors - np.arange(chain.end)
        self._cheap, left_out = _split(chain, lengths)
        outcomes, states = np.divmod(np.flatnonzero(left_out), chain.end)
        ends = chain.successors[outcomes, states]
        is_unknown = np.bincount(ends, minlength=chain.end) > 0
        self._unknowns = np.flatnonzero(is_unknown)
        column_of = is_unknown.cumsum() - 1
        entries = chain.chances[outcomes], (states, column_of[ends])
        self._rest = sparse.coo_array(entries, shape=(chain.end, len(self._unknowns)))

    def solve(self, right: Floats, transposed: bool = False) -> Floats:
        """x such that (I − Q)x, or its transpose's product, is `right`.

        Raises LinAlgError if GMRES does not converge.
        """
        rest = self._rest.T if transposed else self._rest

        def right_side_from(unknowns: Floats) -> Floats:
            """What these values of the unknowns add to the right side of each state."""
            if transposed:
                return np.bincount(self._unknowns, unknowns, self._size)  # type: ignore[return-value]
            return np.atleast_1d(rest @ unknowns)

        def unknowns_from(right_side: Floats) -> Floats:
            """The values that one solve with M gives the unknowns."""
            spend(30 + self._size / 40)
            full = self._cheap.solve(right_side, transposed)
            return np.atleast_1d(rest @ full) if transposed else full.take(self._unknowns)

        def reduced_system(unknowns: Floats) -> Floats:
            return unknowns - unknowns_from(right_side_from(unknowns))

        if len(self._unknowns):
            reduced_right = unknowns_from(right)
            if reduced_right.any():
                right = right + right_side_from(gmres(reduced_system, reduced_right))
        return self._cheap.solve(right, transposed)


def gmres(apply: Callable[[Floats], Floats], right: Floats) -> Floats:
    """x with apply(x) = right. SciPy's cannot stop at a stall, and is slow on short vectors."""
    scale = np.abs(right).max()
    norm = math.sqrt(np.square(right / scale).sum())
    basis = np.empty((MAX_ITERATIONS + 1, len(right)))  # Only the rows in use take memory.
    basis[0] = right / scale / norm
    # The least-squares problem, which the rotations keep triangular.
    rotations: list[Rotation] = []
    triangle = np.zeros((MAX_ITERATIONS, MAX_ITERATIONS))
    rotated_right = [1.0]
    residuals = [1.0]
    for size in range(1, MAX_ITERATIONS + 1):
        vector = apply(basis[size - 1])
        column = _orthogonalise(vector, basis[:size])
        length = math.sqrt(vector @ vector)
        _rotate(column, rotations)
        radius = math.hypot(column[-1], length)
        if not radius > 0:  # Also when it is NaN.
            break
        cos, sin = column[-1] / radius, length / radius
        rotations.append((cos, sin))
        triangle[:size, size - 1] = *column[:-1], radius
        last = rotated_right.pop()
        rotated_right += [cos * last, -sin * last]
        residuals.append(abs(rotated_right[-1]))
        has_stalled = size > STALL and residuals[-1] > residuals[-1 - STALL] / 2
        tolerance = STALLED_TOLERANCE if has_stalled or size == MAX_ITERATIONS else TOLERANCE
        if residuals[-1] <= tolerance:
            weights = blas.dtrsv(triangle[:size, :size], rotated_right[:-1])
            return (weights @ basis[:size]) * (norm * scale)  # type: ignore[no-any-return]
        basis[size] = vector / length
    raise np.linalg.LinAlgError("no convergence")


def _orthogonalise(vector: Floats, basis: Floats) -> list[float]:
    """Take from `vector`, in place, its part along each row of `basis`, and give their sizes."""
    parts = np.zeros(len(basis))
    for _ in range(2):  # One pass of Gram and Schmidt loses orthogonality to rounding.
        overlap = basis @ vector
        parts += overlap
        vector -= overlap @ basis
    sizes: list[float] = parts.tolist()
    return sizes


def _rotate(column: list[float], rotations: list[Rotation]) -> None:
    """Apply the rotations so far to a new column, in place."""
    for row, (cos, sin) in enumerate(rotations):
        upper, lower = column[row], column[row + 1]
        column[row] = cos * upper + sin * lower
        column[row + 1] = cos * lower - sin * upper


class _Band:
    """M for the `kept` steps, which go at most `width` states forward. BLAS needs no factors."""

    def __init__(self, chain: Chain, lengths: Ints, kept: Mask, width: int) -> None:
        # The band has a row for each length of step, and a last, unused one for the other steps.
        rows = width + 2
        places = np.where(kept, lengths, rows - 1) + np.arange(chain.end) * rows
        band = np.bincount(places.ravel(), (-chain.chances).repeat(chain.end), chain.end * rows)
        self._band = band.reshape(chain.end, -1).T
        self._band[0] += 1
        self._width = width

    def solve(self, right: Floats, transposed: bool = False) -> Floats:
        solution: Floats = blas.dtbsv(self._width, self._band, right, lower=1, trans=not transposed)
        return solution


def _split(chain: Chain, lengths: Ints) -> tuple[Factors, Mask]:
    """M, and the steps that are left out of it. `lengths` has how far forward each step goes."""
    goes_on = chain.successors != chain.end
    backward = lengths < 0
    if np.count_nonzero(lengths < -SHORT_STEP) <= MOSTLY_LONG * np.count_nonzero(backward):
        # Many short backward steps would slow GMRES down, and cost an LU little.
        long = (np.abs(lengths) > SHORT_STEP + len(chain.weights)) & goes_on
        return SparseLU(chain, long), long
    width = max(chain.track.strides) if chain.track else len(chain.weights)
    if width > WIDEST_BAND:
        return SparseLU(chain, backward), backward
    outside = backward | (lengths > width)
    return _Band(chain, lengths, ~outside, width), outside & goes_on
