"""Elimination without subtraction (Grassmann, Taksar and Heyman), for chains that almost never end.

A pivot is the sum of the ways to leave a state, never 1 minus the way to stay, so no digits
cancel. It runs in decimal floating point, whose exponents do not overflow.

The bound. By the matrix-tree theorem each entry of the solution is a ratio of two sums of
products, and each product takes one entry from every row. Changing one row by a relative ε
therefore changes the solution by at most about 2ε. A substitution changes one row by at most
(states + 3) roundings, and each operation of a solve adds one. With 10⁶ states and MAX_OPERATIONS
that is under 10¹⁵ roundings of 10⁻³³ each, which vanishes beside the last rounding to a float.
"""

from collections.abc import Iterator
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext

import numpy as np

from solver.errors import LimitError
from solver.markov.chain import SMALL_STATES, Chain
from solver.support.arrays import Floats
from solver.support.work import spend
from solver.words.messages import Message

ERROR_BOUND = 2.0**-52
MAX_OPERATIONS = 60_000_000

_CONTEXT = Context(prec=34, Emax=MAX_EMAX, Emin=MIN_EMIN)
_END = -1  # Below every state, so that it is never substituted.
_ZERO = Decimal(0)

Terms = tuple[tuple[int, ...], tuple[Decimal, ...]]  # A sparse row: its columns and its values.
_NO_TERMS: Terms = ((), ())


class Elimination:
    """Factors a chain whose every state can reach the end, from the last state to the first."""

    def __init__(self, chain: Chain) -> None:
        count = chain.end
        self._total = Decimal(sum(chain.weights))
        self._pivots = [_ZERO] * count
        self._shares = [_NO_TERMS] * count  # How much of each later row went into a row.
        self._exits = [_NO_TERMS] * count  # Where a state first goes below itself.
        operations = 0
        with localcontext(_CONTEXT):
            for state, row in _rows_from_last(chain):
                row_operations = self._eliminate(state, row)
                operations += row_operations
                spend(14 + len(chain.weights) + row_operations / 3)
                if operations > MAX_OPERATIONS and count > SMALL_STATES:
                    raise too_hard()

    def _eliminate(self, state: int, row: dict[int, Decimal]) -> int:
        """Substitute every later state out of this state's row, and count the operations."""
        shares = {}
        operations = 0
        while (later := max(row)) > state:
            share = shares[later] = row.pop(later)
            columns, chances = self._exits[later]
            for column, chance in zip(columns, chances, strict=True):
                row[column] = row.get(column, _ZERO) + share * chance
            operations += len(columns)
        row.pop(state, None)
        pivot = self._pivots[state] = sum(row.values(), _ZERO)
        self._shares[state] = tuple(shares), tuple(shares.values())
        self._exits[state] = tuple(row), tuple([weight / pivot for weight in row.values()])
        return operations

    def solve(self, right: Floats, transposed: bool = False) -> Floats:
        """x such that (I − Q)x, or its transpose's product, is `right`.

        Entries past the range of a float come back as infinity.
        """
        with localcontext(_CONTEXT):
            # The extra last entry is the one that _END indexes.
            values = [Decimal(value) * self._total for value in right.tolist()] + [_ZERO]
            if transposed:
                self._scatter(values)
            else:
                self._gather(values)
        return np.array([float(value) for value in values[:-1]])

    def _gather(self, values: list[Decimal]) -> None:
        """The plain solve, in place: each state collects the values of those that it leads to."""

        def dot(row: Terms) -> Decimal:
            return sum(map(Decimal.__mul__, row[1], map(values.__getitem__, row[0])), _ZERO)

        for state in reversed(range(len(self._pivots))):
            values[state] = (values[state] + dot(self._shares[state])) / self._pivots[state]
        for state, exits in enumerate(self._exits):
            values[state] += dot(exits)

    def _scatter(self, values: list[Decimal]) -> None:
        """The transposed solve, in place: each state passes its value on."""
        for state in reversed(range(len(self._pivots))):
            for column, chance in zip(*self._exits[state], strict=True):
                values[column] += chance * values[state]
        for state, pivot in enumerate(self._pivots):
            values[state] /= pivot
            for later, share in zip(*self._shares[state], strict=True):
                values[later] += share * values[state]


def too_hard() -> LimitError:
    """The refusal for a chain that no method can both finish and prove."""
    return LimitError(Message("unproven"))


def _rows_from_last(chain: Chain) -> Iterator[tuple[int, dict[int, Decimal]]]:
    """Each state, from the last to the first, with the weight of its steps to each successor."""
    weights = [Decimal(weight) for weight in chain.weights]
    states = [*range(chain.end), _END]  # Rows share these objects, which saves memory.
    for state in reversed(states[:-1]):
        row: dict[int, Decimal] = {}
        for successor, weight in zip(chain.successors[:, state].tolist(), weights, strict=True):
            column = states[successor]
            row[column] = row[column] + weight if column in row else weight
        yield state, row
