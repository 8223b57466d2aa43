"""The distribution of a length: a table for the first steps, then a geometric tail."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from solver.support.arrays import Floats
from solver.support.caching import cached_property

# Two probabilities this close are taken as equal, so that 1/6 + 1/6 + 1/6 reaches one half.
TIE = 1e-13
ALMOST_ONE = 1 - 2.0**-53  # The largest float below 1, for what is not quite certain.


@dataclass(frozen=True, eq=False)
class Lengths:
    """`head[t]` is the probability of length t, and `never` that of no end at all.

    The probability `tail` is left after the head, and loses the share `rate` at every step.
    """

    head: Floats
    tail: float
    rate: float
    never: float

    @property
    def last(self) -> int:
        """The last length in the head."""
        return len(self.head) - 1

    @property
    def log_decay(self) -> float:
        """The logarithm of the share of the tail that one step keeps."""
        return math.log1p(-self.rate) if self.rate < 1 else -1e3

    @cached_property
    def _later(self) -> Floats:
        return np.append(self.head[:0:-1].cumsum()[::-1] + self.tail, self.tail)

    def later(self, length: int) -> float:
        """The probability of an end after `length`."""
        if length <= self.last:
            return float(self._later[length])
        return self.tail * math.exp((length - self.last) * self.log_decay)

    def sum_to(self, length: int) -> float:
        """The probability of the lengths up to this one. Summing keeps a small one's digits."""
        beyond = -self.tail * math.expm1(max(length - self.last, 0) * self.log_decay)
        return float(self.head[: length + 1].sum()) + beyond

    def by(self, length: int) -> float:
        """The probability of an end by `length`. It is 1 only if nothing is left."""
        return min(self.sum_to(length), ALMOST_ONE) if self.survival(length) else 1.0

    def survival(self, length: int) -> float:
        """The probability of no end by `length`."""
        return self.later(length) + self.never

    def probabilities(self, up_to: int) -> Floats:
        """The probability of each length from 0 to `up_to`."""
        decay = np.exp(np.arange(up_to - self.last) * self.log_decay)
        return np.append(self.head[: up_to + 1], self.tail * self.rate * decay)

    def survivals(self, up_to: int) -> Floats:
        """`survival` of each length from 0 to `up_to`."""
        decay = np.exp(np.arange(1, up_to - self.last + 1) * self.log_decay)
        return np.append(self._later[: up_to + 1], self.tail * decay) + self.never

    def partial_mean(self) -> float:
        """The sum of each length times its probability."""
        return float(self.head @ np.arange(len(self.head))) + self.tail * (
            self.last + 1 / self.rate
        )

    def delayed(self, wait: int) -> "Lengths":
        return Lengths(np.append(np.zeros(wait), self.head), self.tail, self.rate, self.never)

    def mode(self) -> int | None:
        """The likeliest length; the least, if there are several."""
        highest = self.head.max()
        return int(np.argmax(self.head >= highest * (1 - TIE))) if highest else None

    def reach(self, left: float) -> int:
        """The least length after which less than `left` is still to end."""
        return least(lambda length: self.later(length) < left)

    def percentile(self, share: float) -> int | None:
        """The least length that is reached with at least this probability, if any is."""
        return percentile(share, self.survival, self.never, self.last, bounded=not self.tail)


def percentile(
    share: float, survival: Callable[[int], float], never: float, last: int, bounded: bool
) -> int | None:
    """The least length with a survival of at most 1 − share. `last` ends the tabulated part."""
    left = 1 - share
    if never > left + TIE or (never > left - TIE and not bounded):
        return None  # The survival only nears `never`, unless there is a longest length.
    return least(lambda length: survival(length) <= left + TIE * (length <= last))


def least(holds: Callable[[int], bool]) -> int:
    """The least whole number from 0 for which a condition holds, and goes on holding."""
    low, high = -1, 1
    while not holds(high):
        low, high = high, high * 2
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
