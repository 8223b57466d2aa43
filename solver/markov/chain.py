"""An absorbing chain, as a table of what each outcome does from each state."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from solver.support.arrays import Floats, Ints, Mask
from solver.support.caching import cached_property

# Up to here no work limit applies to the mean or its fraction, and the mean has 12 digits.
SMALL_STATES = 1000
MOST_FREE_STEPS = 1000  # In a row, on average. Beyond this, `steps_per_unit` is infinite.


class Track(NamedTuple):
    """The layout of a chain whose states lie along a line of places.

    - `places`: for each state, its place.
    - `arrivals`: for each place, the state that a step to it leads to.
    - `strides`: for each outcome, how many places it moves on, from most states.
    """

    places: Ints
    arrivals: Ints
    strides: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Chain:
    """States 0 to `end` − 1 each draw an outcome, with the same odds; state `end` absorbs.

    - `successors`: the next state, for each outcome (row) and each state (column).
    - `costs`: the whole units of time that each of those steps takes.
    - `weights`: each outcome's odds, as a whole number, so that the exact solve needs no rounding.
    - `track`: how the states lie along a line, if they do. It is only a hint, for a faster method.

    The methods rely on two things, which `check` tests: a step into `end` costs 1, and no path can
    go on for ever at no cost. Any order of the states gives the right answers, but the
    methods are fast only if most steps lead to a later state.
    """

    successors: Ints
    costs: Ints
    weights: tuple[int, ...]
    track: Track | None = None

    @property
    def end(self) -> int:
        """The absorbing state, whose number is also the count of the others."""
        return int(self.successors.shape[1])

    def check(self) -> None:
        """Raise ValueError, naming a state, if the costs are not as the methods need them."""
        ending_wrongly = ((self.successors == self.end) & (self.costs != 1)).any(axis=0)
        wrong = ending_wrongly | (~self.costs.any(axis=0) & math.isinf(self.steps_per_unit))
        if wrong.any():
            raise ValueError(
                f"State {wrong.argmax()} costs nothing, or ends at a cost that is not 1."
            )

    @cached_property
    def chances(self) -> Floats:
        """The probability of each outcome."""
        total = sum(self.weights)
        return np.array([weight / total for weight in self.weights])

    @cached_property
    def wide_chances(self) -> NDArray[np.longdouble]:
        """`chances` in extended precision, where the machine has it."""

        def wide(number: int) -> np.longdouble:
            # In two parts, since a weight may have more digits than one float holds.
            nearest = number / self._scale
            return np.longdouble(nearest) + float(Fraction(number, self._scale) - Fraction(nearest))

        return np.array([wide(weight) for weight in self.weights]) / wide(sum(self.weights))

    @cached_property
    def step_cost(self) -> Floats:
        """The expected cost of one step from each state."""
        return self.expect(self.costs)

    @cached_property
    def steps_per_unit(self) -> float:
        """A bound, from any state, on the mean steps up to and with the first that costs something.

        If every state has such a step, it is simply 1 over the least mean cost of a step.
        """
        if least := float(self.step_cost.min()):
            return 1 / least
        still_free, steps = np.ones(self.end), 0.0
        while steps < MOST_FREE_STEPS:
            steps += float(still_free.max())
            still_free = self.expect(np.append(still_free, 0)[self.successors] * (self.costs == 0))
            if (left := float(still_free.max())) <= 0.5:
                return steps / (1 - left)  # What is left takes at most as long again, and so on.
        return math.inf

    def expect(self, table: Floats | Ints | Mask) -> Floats:
        """For each state, the mean over outcomes of a `table` that is shaped like `successors`."""
        # Whole weights, divided once, keep the mean of a constant exact.
        sums: Floats = np.einsum("k,ki->i", self._float_weights, table)
        return sums / (sum(self.weights) / self._scale)

    @cached_property
    def _float_weights(self) -> Floats:
        return np.array([weight / self._scale for weight in self.weights])

    @cached_property
    def _scale(self) -> int:
        """A power of 2 that keeps the weights, times any figure, within the range of a float."""
        return 1 << max(sum(self.weights).bit_length() - 128, 0)

    def transitions(self, kept: Mask | None = None) -> sparse.csr_array:
        """The one-step probabilities, of all steps or only the `kept` ones. `end` has no steps."""
        kept = np.ones(self.successors.shape, bool) if kept is None else kept
        states, outcomes = kept.T.nonzero()
        entries = self.chances[outcomes], (states, self.successors[outcomes, states])
        return sparse.csr_array(entries, shape=(self.end + 1, self.end + 1))

    def dense_transitions(self, kept: Mask | None = None) -> Floats:
        """`transitions` as a plain array, without the row of `end`."""
        width = self.end + 1
        flat_indices = self.successors + np.arange(0, self.end * width, width)
        chances = self.chances.repeat(self.end)
        if kept is not None:
            chances *= kept.ravel()
        sums = np.bincount(flat_indices.ravel(), chances, self.end * width)
        return sums.reshape(self.end, width)  # type: ignore[return-value]

    def ended_by(self, steps: Mask) -> "Chain":
        """The chain in which these steps, or all steps from these states, go to `end`."""
        successors = np.where(steps, self.end, self.successors)
        return Chain(successors, np.where(steps, 1, self.costs), self.weights)

    def backward_spans(self) -> tuple[Ints, Ints]:
        """The states that a later one steps back to, and for each the latest that does."""
        steps_back = (self.successors < np.arange(self.end)).ravel().nonzero()[0]
        latest = np.zeros(self.end, np.int64)
        np.maximum.at(latest, self.successors.ravel()[steps_back], steps_back % self.end)
        returns = latest.nonzero()[0]
        return returns, latest[returns]
