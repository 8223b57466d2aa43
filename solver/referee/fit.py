"""How well the lengths of some games fit an exact distribution.

Three tests look for different faults: a mean that is off, the wrong shape, and a game too short
or too long to happen. The p-value is three times the least of theirs (Bonferroni). The first and
the last are bounds that hold for any number of games, and the second waits for full bins.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import chdtrc

from solver.markov.time.lengths import least
from solver.referee.significance import FALSE_ALARMS, LEAST_IN_A_BIN
from solver.support.arrays import Floats, Ints

MOST_STEPS = 2000  # Lengths are rounded up to so many values.
CUT_SHARE = 1e-4  # The longest games count as equally long, but in the test of the extremes.
MOST_BINS = 30
IMPOSSIBLE = 1e-18  # A length with less chance than this cannot happen.
# Standard errors that the mean must be off by, to be noticed nine times in ten.
NOTICED_AT = math.sqrt(2 * math.log(6 / FALSE_ALARMS)) + 1.3


class Distribution(NamedTuple):
    """The exact distribution of a game's length.

    - `by`: the chance that a game has ended by a length.
    - `survival`: the chance that it has not.
    - `never`: the chance that it never ends.
    - `mean`: the mean length, which is of no use unless every game ends.
    """

    by: Callable[[int], float]
    survival: Callable[[int], float]
    never: float
    mean: float


class LengthCounts(NamedTuple):
    """The `lengths` that games had, in rising order, and the `counts` of games with each."""

    lengths: Ints
    counts: Ints

    @classmethod
    def of(cls, lengths: Ints) -> "LengthCounts":
        """The sample of games with these `lengths`, one for each."""
        return cls(*np.unique(lengths, return_counts=True))

    @property
    def games(self) -> int:
        return int(self.counts.sum())

    @property
    def mean(self) -> float:
        return float(self.counts / self.games @ self.lengths)


class Fit:
    """Tests lengths against a distribution, whose `mean` and standard `deviation` it gives.

    Only games that end have a length, so all chances here are among those.
    """

    def __init__(self, exact: Distribution) -> None:
        self._exact = exact._replace(by=cache(exact.by), survival=cache(exact.survival))
        self._ending = 1 - exact.never
        longest = least(lambda length: self._later(length) <= CUT_SHARE) if self._ending else 0
        self._steps = np.unique(np.linspace(0, min(longest, 2**62), MOST_STEPS).astype(np.int64))
        reached = [self._by(length) for length in self._steps[:-1].tolist()]
        self._chances = np.maximum(np.diff([0, *reached, 1]), 0)
        self.mean = float(self._chances @ self._steps)
        self.deviation = math.sqrt(self._chances @ np.square(self._steps - self.mean))

    def p_value(self, sample: LengthCounts) -> float:
        """At most this share of correct games' samples would fit as badly as this `sample`."""
        if self.impossible(sample) is not None:
            return 0.0
        lengths = sample.lengths
        places = np.minimum(self._steps.searchsorted(lengths), len(self._steps) - 1)
        counts = np.bincount(places, sample.counts, len(self._steps)).astype(np.int64)
        extreme = min(self._by(int(lengths[0])), self._later(int(lengths[-1]) - 1))
        tests = self._mean_test(counts), self._shape_test(counts), 2 * sample.games * extreme
        return min(3 * min(tests), 1.0)

    def impossible(self, sample: LengthCounts) -> int | None:
        """The least length in the `sample` that no game has."""
        by, survival = self._exact.by, self._exact.survival
        for n in sample.lengths[:MOST_STEPS].tolist():
            if n < 1 or max(by(n) - by(n - 1), survival(n - 1) - survival(n)) < IMPOSSIBLE:
                return int(n)
        return None

    def games_to_notice(self, shift: float) -> float:
        """About how many games it takes to notice a mean that is off by this much."""
        return (NOTICED_AT * self.deviation / shift) ** 2 if shift else math.inf

    def _by(self, length: int) -> float:
        return self._exact.by(length) / self._ending

    def _later(self, length: int) -> float:
        return max(self._exact.survival(length) - self._exact.never, 0) / self._ending

    def _mean_test(self, counts: Ints) -> float:
        """Chernoff's bound, on both sides. Unlike the normal curve, it holds for a few games."""
        if not self.deviation:
            return 1.0
        games = int(counts.sum())
        possible = self._chances > 0
        gaps = (self._steps[possible] - float(counts / games @ self._steps)) / self.deviation
        logs = np.log(self._chances[possible])

        def exponent(tilt: float) -> float:
            return float(np.logaddexp.reduce(logs + tilt * gaps))

        best = minimize_scalar(
            exponent, bounds=(-50, 50), method="bounded", options={"xatol": 1e-8}
        )
        return 2 * math.exp(games * min(best.fun, 0))

    def _shape_test(self, counts: Ints) -> float:
        """The p-value of Pearson's chi-squared test, on bins of about equal chance."""
        games = int(counts.sum())
        firsts = _bin_starts(self._chances, max(1 / MOST_BINS, LEAST_IN_A_BIN / games))
        if len(firsts) < 2:
            return 1.0
        expected = games * np.add.reduceat(self._chances, firsts)
        misfit = np.square(np.add.reduceat(counts, firsts) - expected) / expected
        return float(chdtrc(len(firsts) - 1, misfit.sum()))


def _bin_starts(chances: Floats, least_share: float) -> list[int]:
    """The first index of each bin that holds this share. What is left over joins the last."""
    starts = [0]
    held = 0.0
    for place, chance in enumerate(chances.tolist(), 1):
        held += chance
        if held >= least_share:
            starts.append(place)
            held = 0.0
    return starts[:-1]
