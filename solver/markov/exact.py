"""The mean as a fraction, by fraction-free (Bareiss) elimination from the last state to the first.

Each state's time is written as (constant + Σ coefficient · time of an earlier state) / determinant.
Only the states that something steps back to ever get a coefficient, and a row is dropped once no
earlier state steps to it, so the front stays small. A row keeps its own determinant for as long as
that divides the present one. All divisions are exact.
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
Front = dict[int, tuple[Equation, Any]]  # Each row, and the determinant that it is over.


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
    is_return = np.zeros(chain.end, bool)
    is_return[chain.successors[chain.successors <= np.arange(chain.end)]] = True
    successors, costs = chain.successors.T.tolist(), chain.costs.T.tolist()
    front: Front = {}
    for state in reversed(range(chain.end)):
        row: Equation = defaultdict(int)
        row[_CONSTANT] = determinant * sum(map(int.__mul__, chain.weights, costs[state]))
        for successor, weight in zip(successors[state], chain.weights, strict=True):
            if successor <= state:
                row[successor] += weight * determinant
            elif successor != chain.end:
                later, over = front[successor]
                factor = determinant // over * weight
                for column, value in later.items():
                    row[column] += factor * value
        pivot = total * determinant - row.pop(state, 0)
        if not pivot:
            return None
        spend(
            5
            + len(chain.weights)
            + len(front) * len(row) * (0.3 + (pivot.bit_length() / 2000) ** 1.5)
        )
        for done in set(successors[state]):
            if first_user[done] == state:
                front.pop(done, None)
        if is_return[state]:
            _substitute(front, state, row, pivot, determinant)
        if first_user[state] < state:
            front[state] = row, pivot
        determinant = pivot
    row, over = front[start]
    return Fraction(int(row[_CONSTANT]), int(over))


def _substitute(front: Front, state: int, row: Equation, pivot: Any, determinant: Any) -> None:
    """Put `row` in place of `state` in the front, and bring its rows over the new determinant."""
    still_divides = pivot % determinant == 0
    for later, (other, over) in front.items():
        if share := other.pop(state, 0):
            for column in other.keys() | row.keys():
                other[column] = (other[column] * pivot + share * row.get(column, 0)) // over
        elif still_divides:
            continue
        else:
            for column, value in other.items():
                other[column] = value * pivot // over
        front[later] = other, pivot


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
