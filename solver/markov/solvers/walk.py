"""For a chain that is a plain walk along a track, but for a few hundred exceptions.

The plain walk has a known inverse G, with G[x, y] = g(y − x): the chance of ever landing y − x
places on. So the solution is G times the right side plus an unknown source at each exception, and
those sources solve a small dense system. It subtracts freely, so it serves only for the times,
which their proof checks.
"""

from functools import lru_cache

import numpy as np
from scipy.linalg import blas, lapack

from solver.markov.chain import Chain
from solver.support.arrays import Floats
from solver.support.work import spend

MAX_EXCEPTIONS, MAX_STRIDE, MAX_PLACES = 250, 24, 5000  # Beyond these a sparse LU is faster.


def is_suited(chain: Chain) -> bool:
    if (track := chain.track) is None:
        return False
    length = len(track.arrivals) - 1
    is_small = length <= MAX_PLACES and max(track.strides) <= MAX_STRIDE
    return is_small and length - chain.end <= MAX_EXCEPTIONS


class Walk:
    def __init__(self, chain: Chain) -> None:
        if (track := chain.track) is None:
            raise np.linalg.LinAlgError("no track")
        self._places, self._length = track.places[:-1], len(track.arrivals) - 1
        self._band, reach = _plain_walk(track.strides, tuple(chain.chances), self._length)
        # The exceptions are the places that lead elsewhere, and the states that step otherwise.
        rests = track.places[track.arrivals]
        portals = np.flatnonzero(rests != np.arange(self._length + 1))
        plain = track.arrivals.take(np.add.outer(track.strides, self._places), mode="clip")
        odd = np.flatnonzero((plain != chain.successors).any(axis=0))
        self._at = at = np.concatenate((portals, self._places[odd]))
        if len(at) > MAX_EXCEPTIONS + MAX_STRIDE:
            raise np.linalg.LinAlgError("too many exceptions")
        spend(200 + len(at) ** 2 / 50)
        self._portal_ends, self._odd_ends = rests[portals], track.places[chain.successors[:, odd]]
        self._chances, sources = chain.chances, at + self._length
        system = reach.take(sources - at[:, None])
        system[: len(portals)] -= reach.take(sources - self._portal_ends[:, None])
        system[len(portals) :] -= np.einsum(
            "k,kij->ij", self._chances, reach.take(sources - self._odd_ends[:, :, None])
        )
        self._factors = lapack.dgetrf(system.T, overwrite_a=True)[:2] if len(at) else None

    def solve(self, right: Floats, transposed: bool = False) -> Floats:
        if transposed:
            raise np.linalg.LinAlgError("only for the times")
        sources = np.zeros(self._length + 1)
        sources[self._places] = right
        if self._factors:
            plain = self._spread(sources)
            onward = np.concatenate(
                (plain[self._portal_ends], self._chances @ plain[self._odd_ends])
            )
            missing = sources[self._at] - plain[self._at] + onward
            sources[self._at] += lapack.dgetrs(*self._factors, missing, trans=1)[0]
        return self._spread(sources)[self._places]

    def _spread(self, sources: Floats) -> Floats:
        spread: Floats = blas.dtbsv(len(self._band) - 1, self._band, sources, diag=1)
        return spread


@lru_cache(maxsize=4)
def _plain_walk(
    strides: tuple[int, ...], chances: tuple[float, ...], length: int
) -> tuple[Floats, Floats]:
    """I − Q in BLAS's band storage, and g(d) at index `length` + d."""
    width = max(strides)
    column = -np.bincount(width - np.array(strides), chances, width + 1).astype(float)
    band = np.tile(column, (length + 1, 1)).T
    impulse = np.append(np.zeros(length), 1)
    reach = blas.dtbsv(width, band, impulse, diag=1)[::-1]
    return band, np.append(np.zeros(length), reach)
