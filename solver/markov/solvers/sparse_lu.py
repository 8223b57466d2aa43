"""SuperLU, for chains whose backward steps are short or few.

States are eliminated from the last to the first. A backward step then fills in one column, over
its own length, so no reordering or pivoting is needed.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from solver.markov.chain import Chain
from solver.support.arrays import Floats, Mask
from solver.support.work import spend


class SparseLU:
    """Factors I − Q, where Q has all the chain's steps but those `left_out`."""

    def __init__(self, chain: Chain, left_out: Mask | None = None) -> None:
        try:
            system = _reversed(chain, left_out).tocsc()
            self._factors = splu(system, "NATURAL", diag_pivot_thresh=0, relax=1, panel_size=1)
        except RuntimeError as error:
            if "singular" not in str(error):  # SuperLU reports a failed allocation this way too.
                raise MemoryError from error
            raise np.linalg.LinAlgError("singular") from error
        spend(300 + self._factors.nnz * 0.05 + chain.successors.size * 0.03)

    def solve(self, right: Floats, transposed: bool = False) -> Floats:
        """x such that (I − Q)x, or its transpose's product, is `right`."""
        solution: Floats = self._factors.solve(right[::-1], "T" if transposed else "N")[::-1]
        return solution


def fill_in(chain: Chain) -> int:
    """An estimate of the entries that the factors have beyond those of the matrix."""
    returns, latest = chain.backward_spans()
    # A forward step picks up one entry for each return state that it passes over.
    is_return = np.zeros(chain.end + 1, np.int64)
    is_return[returns] = 1
    returns_up_to = is_return.cumsum()
    picked_up = returns_up_to[chain.successors.max(axis=0)] - returns_up_to[:-1]
    return int((latest - returns).sum() + np.maximum(picked_up, 0).sum())


def _reversed(chain: Chain, left_out: Mask | None) -> sparse.csr_array:
    """I − Q with its states in reverse order. A row has each step's entry, then the diagonal's."""
    count = chain.end
    width = len(chain.weights) + 1
    indices = np.empty((count, width), np.int32)
    indices[:, :-1] = (count - 1 - chain.successors).T[::-1, ::-1]
    indices[:, -1] = np.arange(count)
    values = np.empty((count, width))
    values[:] = np.append(-chain.chances[::-1], 1)
    absent = indices < 0  # The steps to the end.
    if left_out is not None:
        absent[:, :-1] |= left_out.T[::-1, ::-1]
    # An absent step becomes a zero on the diagonal, which keeps all rows the same length.
    places = absent.ravel().nonzero()[0]
    indices.ravel()[places] = places // width
    values.ravel()[places] = 0
    offsets = np.arange(0, count * width + 1, width, dtype=np.int32)
    return sparse.csr_array((values.ravel(), indices.ravel(), offsets), shape=(count, count))
