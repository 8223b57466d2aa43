"""The mean as a fraction, by fraction-free (Bareiss) elimination from the last state to the first.

Each state's time is written as (constant + Σ coefficient · time of an earlier state) / determinant.
Only the return states, those that something steps back to, ever get a coefficient. The front is the
set of rows in hand. A row is dropped once no earlier state steps to it, so the front stays small. A
row keeps its own determinant for as long as that divides the present one. All divisions are exact.
"""

import math
from collections import defaultdict
from fractions import Fraction
from typing import Any

import numpy as np

from solver.errors import LimitError
from solver.markov import structure
from solver.markov.chain import SMALL_STATES, Chain
from solver.support.arrays import Ints
from solver.support.work import spend
from solver.words.messages import Message

MAX_WORK = 3e11  # Operations times their bits: about ten seconds.

_CONSTANT = -1  # The key of a row's constant. Every other key is a state.

BigInt = Any  # An int, or gmpy2's mpz.
Row = dict[int, BigInt]
Front = dict[int, tuple[Row, BigInt]]  # For each state, its row and the row's denominator.


def exact_mean(chain: Chain, start: int) -> Fraction | None:
    """The mean time to the end from state `start`, or None if the end is not certain.

    Raises LimitError if that would take too long.
    """
    _check_work(chain)
    mean = _eliminate(chain, start)
    if mean is not None:
        return mean
    # Some state is doomed, which matters only if a path from the start can get there.
    visited = structure.reachable(chain, start)
    if (visited & structure.doomed(chain)).any():
        return None
    return _eliminate(chain.ended_by(~visited), start)


def exact_times(chain: Chain) -> list[Fraction]:
    """The mean from every state, of a chain that is sure to end. Raises LimitError as above."""
    _check_work(chain)
    rows: Front = {}
    _eliminate(chain, 0, rows)
    determinant = rows[0][1]
    numerators = {_CONSTANT: determinant}
    for state in range(chain.end):  # Each row is in terms of the states before it.
        row, pivot = rows.pop(state)
        numerators[state] = sum(value * numerators[key] for key, value in row.items()) // pivot
    return [Fraction(int(numerators[state]), int(determinant)) for state in range(chain.end)]


def _check_work(chain: Chain) -> None:
    if chain.end > SMALL_STATES and _work(chain) > MAX_WORK:
        raise LimitError(Message("fraction-limit", states=SMALL_STATES))


def _eliminate(chain: Chain, start: int, rows: Front | None = None) -> Fraction | None:
    """The mean from `start`, or None if any state is doomed, which shows as a zero pivot.

    `rows` is given each state's row as it is eliminated.
    """
    from gmpy2 import mpz

    weights = chain.weights
    total_weight = sum(weights)
    constants = (np.array(weights, object) @ chain.costs).tolist()
    return_states = set(chain.successors[chain.successors <= np.arange(chain.end)].tolist())
    dropped_after = _rows_to_drop(chain, start)
    determinant = mpz(1)
    front: Front = {chain.end: ({}, determinant)}
    for state, successors in reversed(list(enumerate(chain.successors.T.tolist()))):
        row: Row = defaultdict(int, {_CONSTANT: determinant * constants[state]})
        for successor, weight in zip(successors, weights, strict=True):
            if successor <= state:
                row[successor] += weight * determinant
                continue
            later_row, denominator = front[successor]
            if later_row:  # The end's is empty.
                factor = determinant // denominator * weight
                for column, value in later_row.items():
                    row[column] += factor * value
        pivot = total_weight * determinant - row.pop(state, 0)
        if not pivot:
            return None
        products = len(row) * (len(front) if state in return_states else len(weights))
        spend(5 + len(weights) + products * (0.3 + (pivot.bit_length() / 2000) ** 1.5))
        if state in return_states:
            _substitute(front, state, row, pivot, determinant)
        front[state] = row, pivot
        if rows is not None:
            rows[state] = dict(row), pivot
        determinant = pivot
        for unneeded in dropped_after.get(state, ()):
            del front[unneeded]
    row, denominator = front[start]
    return Fraction(int(row[_CONSTANT]), int(denominator))


def _substitute(front: Front, state: int, row: Row, pivot: BigInt, determinant: BigInt) -> None:
    """Put `row` in place of `state` in the front, and bring its rows over the new determinant."""
    still_divides = pivot % determinant == 0
    for later, (other, denominator) in front.items():
        share = other.pop(state, 0)
        if share:
            for column in other.keys() | row.keys():
                other[column] = (other[column] * pivot + share * row.get(column, 0)) // denominator
        elif still_divides:
            continue
        else:
            for column, value in other.items():
                other[column] = value * pivot // denominator
        front[later] = other, pivot


def _rows_to_drop(chain: Chain, start: int) -> dict[int, list[int]]:
    """For each state, the rows that are no longer needed once it is eliminated."""
    predecessors = _first_predecessors(chain)
    predecessors[start] = -1  # No state, so the row with the answer is never dropped.
    dropped_after = defaultdict(list)
    for state, predecessor in enumerate(predecessors[:-1].tolist()):
        dropped_after[min(predecessor, state)].append(state)
    return dropped_after


def _first_predecessors(chain: Chain) -> Ints:
    """The earliest state that steps to each state, or `end` if none does."""
    first = np.full(chain.end + 1, chain.end)
    for successors in chain.successors:
        np.minimum.at(first, successors, np.arange(chain.end))
    return first


def _work(chain: Chain) -> float:
    """An estimate of the operations times their bits, from the front's mean rows and columns."""
    states = np.arange(chain.end)
    returns, latest = chain.backward_spans()
    rows = np.maximum(states - _first_predecessors(chain)[:-1], 0).mean() + len(chain.weights)
    columns = (latest - returns).sum() / chain.end + 1
    bits = chain.end * math.log2(sum(chain.weights) + 1)
    # Removing a return state multiplies big numbers together; any other state only scales them.
    return float(rows * columns * (chain.end * (bits + 5000) + len(returns) * bits**1.5 / 10))
