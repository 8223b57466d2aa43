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

from solver.errors import LimitError
from solver.markov import structure
from solver.markov.chain import SMALL_STATES, Chain
from solver.support.arrays import Ints
from solver.support.work import spend
from solver.words.messages import Message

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

    weights, total, determinant = chain.weights, sum(chain.weights), mpz(1)
    first_user = _first_users(chain)
    first_user[start] = -1
    last_used_by = defaultdict(list)
    for state, user in enumerate(first_user[:-1].tolist()):
        last_used_by[min(user, state)].append(state)
    returns = set(chain.successors[chain.successors <= np.arange(chain.end)].tolist())
    constants = (np.array(weights, object) @ chain.costs).tolist()
    front: Front = {chain.end: ({}, determinant)}
    for state, successors in reversed(list(enumerate(chain.successors.T.tolist()))):
        row: Equation = defaultdict(int, {_CONSTANT: determinant * constants[state]})
        for successor, weight in zip(successors, weights, strict=True):
            if successor <= state:
                row[successor] += weight * determinant
            elif (known := front[successor])[0]:
                factor = determinant // known[1] * weight
                for column, value in known[0].items():
                    row[column] += factor * value
        if not (pivot := total * determinant - row.pop(state, 0)):
            return None
        products = len(row) * (len(front) if state in returns else len(weights))
        spend(5 + len(weights) + products * (0.3 + (pivot.bit_length() / 2000) ** 1.5))
        if state in returns:
            _substitute(front, state, row, pivot, determinant)
        front[state], determinant = (row, pivot), pivot
        for done in last_used_by.get(state, ()):
            del front[done]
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
