"""The mean as a fraction, by fraction-free (Bareiss) elimination from the last state to the first.

Each state's time is written as (constant + Σ coefficient · time of an earlier state) / determinant.
Only the states that something steps back to ever get a coefficient, and a row is dropped once no
earlier state steps to it, so the front stays small. All divisions are exact.
"""

import math
from collections import defaultdict
from fractions import Fraction
from typing import Any

import numpy as np

from solver.arrays import Ints
from solver.errors import LimitError
from solver.markov import structure
from solver.markov.chain import SMALL_STATES, Chain
from solver.messages import Message
from solver.work import spend

MAX_WORK = 3e11  # Operations times their bits: about ten seconds.

_CONSTANT = -1
Equation = dict[int, Any]


def exact_mean(chain: Chain, start: int) -> Fraction | None:
    """None if the end is not certain."""
    if chain.end > SMALL_STATES and _work(chain) > MAX_WORK:
        raise LimitError(Message("fraction-limit", states=SMALL_STATES))
    if (mean := _eliminate(chain, start)) is not None:
        return mean
    visited = structure.reachable(chain, start)
    if (visited & structure.doomed(chain)).any():
        return None
    return _eliminate(chain.ended_by(~visited), start)


def _eliminate(chain: Chain, start: int) -> Fraction | None:
    """None if any state is doomed, which shows as a zero pivot."""
    from gmpy2 import mpz

    total, determinant = sum(chain.weights), mpz(1)
    first_user = _first_users(chain).tolist()
    first_user[start] = -1
    successors, costs = chain.successors.T.tolist(), chain.costs.T.tolist()
    front: dict[int, Equation] = {}
    for state in reversed(range(chain.end)):
        row: Equation = defaultdict(int)
        row[_CONSTANT] = determinant * sum(map(int.__mul__, chain.weights, costs[state]))
        for successor, weight in zip(successors[state], chain.weights, strict=True):
            if successor <= state:
                row[successor] += weight * determinant
            elif successor != chain.end:
                for column, value in front[successor].items():
                    row[column] += weight * value
        pivot = total * determinant - row.pop(state, 0)
        if not pivot:
            return None
        spend(
            5
            + len(chain.weights)
            + len(front) * len(row) * (0.3 + (pivot.bit_length() / 2000) ** 1.5)
        )
        front = {later: front[later] for later in front if first_user[later] < state}
        _substitute(front, state, row, pivot, determinant)
        front[state], determinant = row, pivot
    return Fraction(int(front[start][_CONSTANT]), int(determinant))


def _substitute(
    front: dict[int, Equation], state: int, row: Equation, pivot: Any, determinant: Any
) -> None:
    """Put `row` in place of `state` in the front, and bring every row over the new determinant."""
    growth, remainder = divmod(pivot, determinant)
    for other in front.values():
        if share := other.pop(state, 0):
            for column in other.keys() | row.keys():
                other[column] = (other[column] * pivot + share * row.get(column, 0)) // determinant
        elif remainder:
            for column, value in other.items():
                other[column] = value * pivot // determinant
        else:
            for column, value in other.items():
                other[column] = value * growth


def _first_users(chain: Chain) -> Ints:
    """The earliest state that steps to each state."""
    first = np.full(chain.end + 1, chain.end)
    for successors in chain.successors:
        np.minimum.at(first, successors, np.arange(chain.end))
    return first


def _work(chain: Chain) -> float:
    states = np.arange(chain.end)
    returns, latest = chain.backward_spans()
    rows = np.maximum(states - _first_users(chain)[:-1], 0).mean() + len(chain.weights)
    columns = (latest - returns).sum() / chain.end + 1
    bits = chain.end * math.log2(sum(chain.weights) + 1)
    # Removing a return state multiplies big numbers together; any other state only scales them.
    return float(rows * columns * (chain.end * (bits + 5000) + len(returns) * bits**1.5 / 10))
