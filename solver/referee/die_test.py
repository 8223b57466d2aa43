"""How well a log's rolls fit the odds of a die."""

import math
from collections import Counter

import numpy as np
from scipy.special import bdtr, bdtrc, chdtrc

from solver.game.rules import Rules
from solver.referee.significance import FALSE_ALARMS, LEAST_IN_A_BIN, p_words
from solver.support.arrays import Floats
from solver.words.text import counted, figure


class DieTest:
    """Holds `rolls`, counted by face, against the die of the `rules`.

    The `p_value` is three times the lesser of two: the exact binomial test of the face that fits
    worst, times the number of faces (Bonferroni), and Pearson's test once every face is common
    enough. Twice would do if Pearson's test were exact.
    """

    def __init__(self, rules: Rules, rolls: Counter[int]) -> None:
        self._faces = rules.odds.faces
        total = sum(rules.odds.weights)
        self._chances: Floats = np.array([weight / total for weight in rules.odds.weights])
        self._counts = np.array([rolls[face] for face in self._faces])
        self._rolls = int(self._counts.sum())
        fewer = bdtr(self._counts, self._rolls, self._chances)
        more = bdtrc(self._counts - 1, self._rolls, self._chances)
        self._tails: Floats = np.minimum(fewer, more)
        by_face = 2 * len(self._faces) * float(self._tails.min())
        self.p_value = min(3 * by_face, 3 * self._pearson(), 1.0)
        self.passes = self.p_value >= FALSE_ALARMS

    def _pearson(self) -> float:
        expected = self._rolls * self._chances
        if len(expected) < 2 or expected.min() < LEAST_IN_A_BIN:
            return 1.0
        misfit = np.square(self._counts - expected) / expected
        return float(chdtrc(len(expected) - 1, misfit.sum()))

    def findings(self) -> list[str]:
        """Sentences on the fit: the face that fits worst, or that the rolls are too few to tell."""
        rolls = counted(self._rolls, "roll")
        if not self.passes:
            worst = int(self._tails.argmin())
            return [
                f"The rolls do not fit the die ({p_words(self.p_value)}).",
                f"{self._faces[worst]} comes up {counted(int(self._counts[worst]), 'time')} in "
                f"{rolls}. The die gives about {figure(self._rolls * self._chances[worst], 0)}.",
            ]
        rarest = float(self._chances.min())
        level = FALSE_ALARMS / (6 * len(self._faces))
        needed = math.log(level) / math.log1p(-rarest) if rarest < 1 else 0
        if self._rolls < needed:
            return [
                f"There are too few rolls to test the die: it takes {math.ceil(needed):,} to "
                f"notice a face that never comes up, and the log has {self._rolls:,}."
            ]
        return [f"Its {rolls} fit the die ({p_words(self.p_value)})."]
