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
LOG_OF_ZERO = -1e3  # Its exponential is 0. Unlike −∞, it can be multiplied by 0.


@dataclass(frozen=True, eq=False)
class Lengths:
    """The distribution of a length, which is a whole number or else infinite.

    - `head`: the probability of each length, from 0 to `last`.
    - `tail`: the probability of all the finite lengths after those.
    - `rate`: the share of what remains of the tail that ends at each further step.
    - `never`: the probability of no end at all.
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
        return math.log1p(-self.rate) if self.rate < 1 else LOG_OF_ZERO

    @cached_property
    def _later(self) -> Floats:
        """`later` of each length in the head."""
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
        tail_mean = self.last + 1 / self.rate
        return float(self.head @ np.arange(len(self.head))) + self.tail * tail_mean

    def delayed(self, wait: int) -> "Lengths":
        """The distribution of the length plus `wait`."""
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
    """The least length by which at least this share of all paths has ended, if there is one.

    - `share`: the probability to be reached.
    - `survival`: gives the probability of no end by a length.
    - `never`: the probability of no end at all.
    - `last`: the last length that is tabulated. Only up to there does a near tie count.
    - `bounded`: whether there is a longest finite length.
    """
    left = 1 - share
    if never > left + TIE or (never > left - TIE and not bounded):
        return None  # The survival only nears `never`, unless there is a longest length.

    def is_reached(length: int) -> bool:
        return survival(length) <= (left + TIE if length <= last else left)

    return least(is_reached)


def least(holds: Callable[[int], bool]) -> int:
    """The least whole number from 0 for which a condition holds, and goes on holding."""
    low, high = -1, 1
    while not holds(high):
        low, high = high, high * 2
    while high - low > 1:
        middle = (low + high) // 2
        if holds(middle):
            high = middle
        else:
            low = middle
    return high
