"""The absorbing chain as a textbook sets it out, with one turn as a step."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from solver.analysis.piece.turn_matrix import turn_matrix
from solver.design import Design
from solver.errors import LimitError, SolverError
from solver.game.board import Board
from solver.game.rules import Rules, board_and_rules
from solver.markov.structure import search
from solver.words.text import listed, runs

MAX_EXACT_CELLS = 200  # A fraction of N then has hundreds of digits.
MOST_TURNS_IN_FLOATS = 1e6  # Inverting I − Q loses about as many digits as the mean has.

Matrix = NDArray[Any]  # Of floats, or of Fractions.


@dataclass(frozen=True, repr=False)
class CanonicalForm:
    """Every row, and every column of Q and N, stands for one of `cells`.

    - `cells`: those that can be reached and rested on, without the finish.
    - `Q`: the chance that a turn leads from each to each.
    - `R`: one column, with the chance that a turn finishes.
    - `N`: (I − Q)⁻¹, the mean number of turns that begin on each cell.
    - `mean`, `variance`: those of the turns left, from each cell.
    """

    cells: list[int]
    Q: Matrix
    R: Matrix
    N: Matrix
    mean: Matrix
    variance: Matrix

    def __repr__(self) -> str:
        return f"<CanonicalForm of {len(self.cells)} cells: Q, R, N, mean, variance>"


def canonical_form(
    board: Board | Design, rules: Rules | None = None, *, exact: bool = False
) -> CanonicalForm:
    """Q, R and the fundamental matrix N of one piece's game, with the mean and the variance.

    - `board`: a board, or a design with its rules.
    - `rules`: the rules to play by. Without them, a design's own, or else the default ones.
    - `exact`: gives arrays of `Fraction` objects, in place of floats.

    Raises `SolverError` where `turn_matrix` does, or if a piece may never finish.

    >>> form = canonical_form(Board(3), Rules(die="d2", overshoot="win"), exact=True)
    >>> form.cells, form.mean.tolist()
    ([0, 1, 2], [Fraction(9, 4), Fraction(3, 2), Fraction(1, 1)])
    """
    board, rules = board_and_rules(board, rules)
    if exact and board.size > MAX_EXACT_CELLS:
        raise LimitError(f"The form is given in fractions for up to {MAX_EXACT_CELLS} cells.")
    turns = turn_matrix(board, rules, exact=exact)
    cells = _transient_cells(turns, rules)
    q, r = turns[np.ix_(cells, cells)], turns[cells, -1:]
    n = _exact_inverse(np.eye(len(q), dtype=int) - q) if exact else _inverse(np.eye(len(q)) - q)
    mean = n.sum(axis=1)
    variance = 2 * (n @ mean) - mean - mean * mean
    return CanonicalForm(cells, q, r, n, mean, variance if exact else np.maximum(variance, 0))


def _transient_cells(turns: Matrix, rules: Rules) -> list[int]:
    graph, positions = sparse.csr_array(turns != 0), np.arange(len(turns))
    is_reached = search(graph, np.isin(positions, rules.starts))[:-1]
    is_trap = is_reached & ~search(graph.T.tocsr(), positions == positions[-1])[:-1]
    if is_trap.any():
        raise SolverError(
            f"From {listed(runs(np.flatnonzero(is_trap).tolist()))} there is no way to the finish, "
            "so I − Q has no inverse. Use turn_matrix."
        )
    return list(np.flatnonzero(is_reached).tolist())


def _inverse(matrix: Matrix) -> Matrix:
    with suppress(np.linalg.LinAlgError):
        inverse = np.linalg.inv(matrix)
        if np.abs(inverse).sum(axis=1).max() <= MOST_TURNS_IN_FLOATS:
            return inverse
    raise LimitError("This game is too slow for N to keep its digits in floats. Use exact=True.")


def _exact_inverse(matrix: Matrix) -> Matrix:
    """By Gauss-Jordan elimination, from the last row up. No pivot of I − Q is 0."""
    from gmpy2 import mpq

    count = len(matrix)
    rows = np.vectorize(mpq, [object])(np.hstack([matrix, np.eye(count, dtype=int).astype(object)]))
    for pivot in reversed(range(count)):
        rows[pivot] /= rows[pivot, pivot]
        others = [row for row in rows[:, pivot].nonzero()[0] if row != pivot]
        used = rows[pivot].nonzero()[0]
        rows[np.ix_(others, used)] -= np.outer(rows[others, pivot], rows[pivot, used])
    as_fractions = np.vectorize(lambda x: Fraction(int(x.numerator), int(x.denominator)), [object])
    return np.asarray(as_fractions(rows[:, count:]))
