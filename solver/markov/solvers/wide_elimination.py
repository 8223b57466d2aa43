"""Elimination without subtraction on arrays of extended floats, for a chain that fills in.

The states that a later one steps back to are the core. Those outside it are only ever entered
going forwards, so one pass removes them all. The core is then eliminated as a dense matrix, in
which index 0 is the end and index k + 1 is the core's state k. The bound is derived as in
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
_HAS_EXTENDED_FLOATS = _EPS < 1e-18  # On some machines a long double is just a float.


def core_of(chain: Chain) -> Vector | None:
    """The states to eliminate as a dense matrix, in order.

    None if there are too many, or this machine has no extended floats.
    """
    if len(chain.weights) > MOST_OUTCOMES and chain.end <= MAX_CORE:
        core = np.arange(chain.end)
    else:
        core, _ = chain.backward_spans()
    fits = len(core) <= MAX_CORE and chain.end * len(core) <= MAX_ENTRIES
    return core if fits and _HAS_EXTENDED_FLOATS else None


class WideElimination:
    """The factors of a chain whose every state can reach the end, given its `core_of`.

    `error_bound` is the relative error of the times. Raises FloatingPointError if a figure leaves
    even the range of an extended float.
    """

    def __init__(self, chain: Chain, core: Vector) -> None:
        self._core = core
        self._successors = chain.successors.T.copy()  # A row for each state.
        self._outside = np.setdiff1d(np.arange(chain.end), core)[::-1].tolist()  # The last first.
        spend(15 * chain.end + len(core) * len(self._outside) * len(chain.weights) / 200)
        leaves = self._successors != np.arange(chain.end)[:, None]
        with np.errstate(all="raise"):
            # A step that stays put only takes time, so the chances are those given that it leaves.
            self._chances = chain.wide_chances * leaves
            self._leaving = self._chances.sum(axis=1)
            self._chances /= self._leaving[:, None]
            self._rows = self._core_rows(chain.end)
            self._pivots = np.ones(len(self._rows), np.longdouble)
            row_changes = self._eliminate_core()
        roundings = 2 * row_changes + (4 * len(chain.weights) + 60) * chain.end
        self.error_bound = roundings * _EPS + (len(chain.weights) + 4) * ROUNDING

    def _core_rows(self, end: int) -> Vector:
        """From each core state (row), the chance that the end or each core state is met next."""
        stops = np.append(end, self._core)
        first_stop = np.zeros((end + 1, len(stops)), np.longdouble)  # Its chances, from each state.
        first_stop[stops, np.arange(len(stops))] = 1
        for state in self._outside:
            first_stop[state] = self._chances[state] @ first_stop[self._successors[state]]
        rows = np.zeros((len(stops), len(stops)), np.longdouble)
        for row, state in zip(rows[1:], self._core.tolist(), strict=True):
            if self._outside:
                row += self._chances[state] @ first_stop[self._successors[state]]
            else:  # Every state is in the core: state k has column k + 1, and the end wraps to 0.
                np.add.at(row, (self._successors[state] + 1) % len(stops), self._chances[state])
        return rows

    def _eliminate_core(self) -> int:
        """Factor `_rows` in place, from the last to the first, and count the changes to rows.

        Left of the diagonal, a row then has its exits: where its state first goes below itself.
        Right of it are its shares: how much of each later row went into it.
        """
        rows = self._rows
        row_changes = 0
        for last in range(len(rows) - 1, 0, -1):
            pivot = self._pivots[last] = rows[last, :last].sum()
            rows[last, :last] /= pivot
            predecessors = np.flatnonzero(rows[:last, last])
            spend(15 + len(predecessors) * last / 150)
            # If most rows change, one slice is faster than picking them out.
            changed = slice(1, last) if len(predecessors) > last / 2 else predecessors
            rows[changed, :last] += rows[changed, last, None] * rows[last, :last]
            row_changes += len(predecessors)
        return row_changes

    def solve(self, right: Floats, transposed: bool = False) -> Floats:
        """x such that (I − Q)x, or its transpose's product, is `right`.

        Entries past the range of a float come back as infinity.
        """
        spend(12 * len(right))
        with np.errstate(over="ignore", invalid="ignore"):
            if transposed:
                values = self._scatter(np.append(right, 0).astype(np.longdouble)) / self._leaving
            else:
                values = self._gather(right / self._leaving)
            floats: Floats = values.astype(float)
        return floats

    def _gather(self, right: Vector) -> Vector:
        """The plain solve, in which each state collects the values of its successors."""
        core = self._core
        rows = self._rows
        values = np.zeros(len(right) + 1, np.longdouble)
        self._gather_outside(right, values)  # So far, only what is collected before the core.
        onward = (self._chances[core] * values[self._successors[core]]).sum(axis=1)
        in_core = np.append(0, right[core] + onward)
        for index in range(len(core), 0, -1):
            from_later = rows[index, index + 1 :] @ in_core[index + 1 :]
            in_core[index] = (in_core[index] + from_later) / self._pivots[index]
        for index in range(1, len(in_core)):
            in_core[index] += rows[index, :index] @ in_core[:index]
        values[core] = in_core[1:]
        self._gather_outside(right, values)
        return values[:-1]

    def _gather_outside(self, right: Vector, values: Vector) -> None:
        """Fill in the `values` outside the core, from those in it."""
        for state in self._outside:
            values[state] = right[state] + self._chances[state] @ values[self._successors[state]]

    def _scatter(self, flow: Vector) -> Vector:
        """The transposed solve, in which each state passes its flow on. It overwrites `flow`."""
        core = self._core
        rows = self._rows
        first_arrivals = flow.copy()
        self._scatter_outside(first_arrivals)
        in_core = np.append(0, first_arrivals[core])
        for index in range(len(core), 0, -1):
            in_core[1:index] += in_core[index] * rows[index, 1:index]
        for index in range(1, len(in_core)):
            from_earlier = in_core[1:index] @ rows[1:index, index]
            in_core[index] = (in_core[index] + from_earlier) / self._pivots[index]
        np.add.at(flow, self._successors[core], in_core[1:, None] * self._chances[core])
        self._scatter_outside(flow)
        flow[core] = in_core[1:]
        return flow[:-1]

    def _scatter_outside(self, flow: Vector) -> None:
        """Add the `flow` of each state outside the core to that of its successors."""
        for state in reversed(self._outside):
            np.add.at(flow, self._successors[state], flow[state] * self._chances[state])
