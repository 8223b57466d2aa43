"""Elimination without subtraction on arrays of extended floats, for a chain that fills in.

The states that a later one steps back to are the core. The others only lead forwards, so one pass
removes them all. The core is then eliminated as a dense matrix. The bound is derived as in
elimination.py, from a count of the roundings that each row has had.
"""

import numpy as np

from solver.markov.chain import Chain
from solver.markov.solvers.proof import ROUNDING, Vector
from solver.support.arrays import Floats
from solver.support.work import spend

MAX_ENTRIES = 10_000_000  # States times the core: 160 MB.
MAX_CORE = 1200  # Its elimination then takes a few seconds.
MOST_OUTCOMES = 50  # With more, the pass costs more than a core of all the states.

_EPS = float(np.finfo(np.longdouble).eps)


def core_of(chain: Chain) -> Vector | None:
    """None if the chain is too large, or this machine's extended floats are just floats."""
    is_wide = len(chain.weights) > MOST_OUTCOMES and chain.end <= MAX_CORE
    core = np.arange(chain.end) if is_wide else chain.backward_spans()[0]
    fits = len(core) <= MAX_CORE and chain.end * len(core) <= MAX_ENTRIES
    return core if fits and _EPS < 1e-18 else None


class WideElimination:
    """Raises FloatingPointError if a figure leaves even the range of an extended float."""

    def __init__(self, chain: Chain, core: Vector) -> None:
        self._core, self._successors = core, chain.successors.T.copy()
        self._outside = np.setdiff1d(np.arange(chain.end), core)[::-1].tolist()
        spend(15 * chain.end + len(core) * len(self._outside) * len(chain.weights) / 200)
        moves = self._successors != np.arange(chain.end)[:, None]
        with np.errstate(all="raise"):
            self._chances = chain.wide_chances * moves  # A step that stays put only takes time.
            self._leaving = self._chances.sum(axis=1)
            self._chances /= self._leaving[:, None]
            changes = self._eliminate(self._core_rows(chain.end))
        roundings = 2 * changes + (4 * len(chain.weights) + 60) * chain.end
        self.error_bound = roundings * _EPS + (len(chain.weights) + 4) * ROUNDING

    def _core_rows(self, count: int) -> Vector:
        """From each core state, the chance that each is the next to be met. The end comes first."""
        met = np.append(count, self._core)
        first = np.zeros((count + 1, len(met)), np.longdouble)
        first[met, np.arange(len(met))] = 1
        for state in self._outside:
            first[state] = self._chances[state] @ first[self._successors[state]]
        rows = np.zeros((len(met), len(met)), np.longdouble)
        for row, state in zip(rows[1:], self._core.tolist(), strict=True):
            if self._outside:
                row += self._chances[state] @ first[self._successors[state]]
            else:
                np.add.at(row, (self._successors[state] + 1) % len(met), self._chances[state])
        return rows

    def _eliminate(self, rows: Vector) -> int:
        """Leaves each state's exits left of the diagonal, and its shares above. Counts changes."""
        self._rows, self._pivots, changes = rows, np.ones(len(rows), np.longdouble), 0
        for last in range(len(rows) - 1, 0, -1):
            pivot = self._pivots[last] = rows[last, :last].sum()
            rows[last, :last] /= pivot
            users = np.flatnonzero(rows[:last, last])
            spend(15 + len(users) * last / 150)
            some = slice(1, last) if len(users) > last / 2 else users
            rows[some, :last] += rows[some, last, None] * rows[last, :last]
            changes += len(users)
        return changes

    def solve(self, right: Floats, transposed: bool = False) -> Floats:
        """Entries past the range of a float come back as infinity."""
        spend(12 * len(right))
        with np.errstate(over="ignore", invalid="ignore"):
            if transposed:
                values = self._scatter(np.append(right, 0).astype(np.longdouble)) / self._leaving
            else:
                values = self._gather(right / self._leaving)
            floats: Floats = values.astype(float)
        return floats

    def _gather(self, right: Vector) -> Vector:
        values, core, rows = np.zeros(len(right) + 1, np.longdouble), self._core, self._rows

        def fill_outside() -> None:
            for state in self._outside:
                values[state] = (
                    right[state] + self._chances[state] @ values[self._successors[state]]
                )

        fill_outside()
        onward = (self._chances[core] * values[self._successors[core]]).sum(axis=1)
        few = np.append(0, right[core] + onward)
        for last in range(len(core), 0, -1):
            few[last] = (few[last] + rows[last, last + 1 :] @ few[last + 1 :]) / self._pivots[last]
        for last in range(1, len(few)):
            few[last] += rows[last, :last] @ few[:last]
        values[core] = few[1:]
        fill_outside()
        return values[:-1]

    def _scatter(self, right: Vector) -> Vector:
        core, rows = self._core, self._rows

        def passed_on(flow: Vector) -> Vector:
            for state in reversed(self._outside):
                np.add.at(flow, self._successors[state], flow[state] * self._chances[state])
            return flow

        few = np.append(0, passed_on(right.copy())[core])
        for last in range(len(core), 0, -1):
            few[1:last] += few[last] * rows[last, 1:last]
        for last in range(1, len(few)):
            few[last] = (few[last] + few[1:last] @ rows[1:last, last]) / self._pivots[last]
        np.add.at(right, self._successors[core], few[1:, None] * self._chances[core])
        passed_on(right)[core] = few[1:]
        return right[:-1]
