"""Solves a chain that is a plain walk along a track, but for a few hundred exceptions.

The plain walk has a known inverse, its Green's function G[x, y] = g(y − x): the chance of ever
landing y − x places on. So the solution is G times the right side plus an unknown source at each
exception, and those sources solve a small dense system. It subtracts freely, so it serves only for
the times, which their proof checks.

An exception is either a portal, a place from which an arrival is sent on to another, or an
irregular state, whose steps are not the plain strides.
"""

from functools import lru_cache

import numpy as np
from scipy.linalg import blas, lapack

from solver.markov.chain import Chain
from solver.support.arrays import Floats
from solver.support.work import spend

# Beyond any of these a sparse LU is faster.
MAX_EXCEPTIONS = 250
MAX_STRIDE = 24
MAX_PLACES = 5000


def is_suited(chain: Chain) -> bool:
    """Whether the chain has a track that is short, with short strides and few portals."""
    track = chain.track
    if track is None:
        return False
    length = len(track.arrivals) - 1
    is_small = length <= MAX_PLACES and max(track.strides) <= MAX_STRIDE
    return is_small and length - chain.end <= MAX_EXCEPTIONS


class Walk:
    """The factors of such a chain. Raises LinAlgError for any other."""

    def __init__(self, chain: Chain) -> None:
        track = chain.track
        if track is None:
            raise np.linalg.LinAlgError("no track")
        self._places = track.places[:-1]
        self._length = len(track.arrivals) - 1
        self._chances = chain.chances
        self._band, green = _plain_walk(track.strides, tuple(chain.chances), self._length)

        resting_places = track.places[track.arrivals]
        portals = np.flatnonzero(resting_places != np.arange(self._length + 1))
        plain_steps = track.arrivals.take(np.add.outer(track.strides, self._places), mode="clip")
        irregular = np.flatnonzero((plain_steps != chain.successors).any(axis=0))
        self._exceptions = np.concatenate((portals, self._places[irregular]))
        count = len(self._exceptions)
        if count > MAX_EXCEPTIONS + MAX_STRIDE:  # The states within a stride of the end are extra.
            raise np.linalg.LinAlgError("too many exceptions")
        spend(200 + count**2 / 50)

        self._portal_ends = resting_places[portals]
        self._irregular_ends = track.places[chain.successors[:, irregular]]
        system = self._system(green)
        self._factors = lapack.dgetrf(system.T, overwrite_a=True)[:2] if count else None

    def _system(self, green: Floats) -> Floats:
        """The matrix of the equations for the sources.

        Entry [i, j] is what a unit source at exception j adds to the value at exception i, less
        what it adds to the mean value of the places that i leads to.
        """
        portals = len(self._portal_ends)
        sources = self._exceptions + self._length  # `green` has g(0) at index `length`.
        system = green.take(sources - self._exceptions[:, None])
        system[:portals] -= green.take(sources - self._portal_ends[:, None])
        system[portals:] -= np.einsum(
            "k,kij->ij", self._chances, green.take(sources - self._irregular_ends[:, :, None])
        )
        return system

    def solve(self, right: Floats, transposed: bool = False) -> Floats:
        """x such that (I − Q)x is `right`. Raises LinAlgError if `transposed` is asked for."""
        if transposed:
            raise np.linalg.LinAlgError("only for the times")
        sources = np.zeros(self._length + 1)
        sources[self._places] = right
        if self._factors:
            plain = self._solve_plain(sources)
            onward = np.concatenate(
                (plain[self._portal_ends], self._chances @ plain[self._irregular_ends])
            )
            residual = sources[self._exceptions] - plain[self._exceptions] + onward
            sources[self._exceptions] += lapack.dgetrs(*self._factors, residual, trans=1)[0]
        return self._solve_plain(sources)[self._places]

    def _solve_plain(self, sources: Floats) -> Floats:
        """G times `sources`: the value at each place, for the walk without its exceptions."""
        values: Floats = blas.dtbsv(len(self._band) - 1, self._band, sources, diag=1)
        return values


@lru_cache(maxsize=4)
def _plain_walk(
    strides: tuple[int, ...], chances: tuple[float, ...], length: int
) -> tuple[Floats, Floats]:
    """The plain walk's I − Q in BLAS's band storage, and g, with g(d) at index `length` + d."""
    width = max(strides)
    column = -np.bincount(width - np.array(strides), chances, width + 1).astype(float)
    band = np.tile(column, (length + 1, 1)).T
    impulse = np.append(np.zeros(length), 1)
    green = blas.dtbsv(width, band, impulse, diag=1)[::-1]
    return band, np.append(np.zeros(length), green)
