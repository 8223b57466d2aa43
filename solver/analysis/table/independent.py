"""The race between pieces that never meet, from each seat's solo distribution alone.

With S_i(t) the chance that seat i has not finished after t of its turns, seat j gets to take its
turn t with probability S_j(t − 1) · Π_{i<j} S_i(t) · Π_{i>j} S_i(t − 1). Every figure is a sum of
such products: term by term over the heads, and as geometric series over the tails.
"""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from solver.analysis.table.race import Race
from solver.markov.time.lengths import ALMOST_ONE, Lengths
from solver.support.arrays import Floats
from solver.support.caching import cached_property

Decaying = tuple[float, float, float]  # constant + amount · exp(k · log_decay), for k = 0, 1, …


class IndependentRace(Race):
    def __init__(self, seats: Sequence[Lengths]) -> None:
        super().__init__(seats, math.prod(seat.never for seat in seats))

    def wins(self, endings: Sequence[Lengths] | None = None) -> list[float]:
        """Each seat's chance to finish first; or to do so by one of its `endings`."""
        chances = []
        for seat, ending in enumerate(endings or self._seats):
            head = ending.probabilities(self._last)[1:] @ self._others_waiting(seat)
            tail = 0.0, ending.later(self._last) * ending.rate, ending.log_decay
            chances.append(min(float(head) + _series([tail, *self._other_tails(seat)]), 1.0))
        return chances

    def turns_taken(self, seat: int) -> float:
        head = self._survivals[seat, :-1] @ self._others_waiting(seat)
        return float(head) + _series([self._tail(seat, ahead=False), *self._other_tails(seat)])

    def _join(self, survivals: Floats) -> Floats:
        return survivals.prod(axis=0)  # type: ignore[no-any-return]

    def _any_of(self, chances: list[float]) -> float:
        return any_of(chances)

    @cached_property
    def _survivals(self) -> Floats:
        return np.array([seat.survivals(self._last) for seat in self._seats])

    def _others_waiting(self, seat: int) -> Floats:
        earlier, later = self._survivals[:seat, 1:], self._survivals[seat + 1 :, :-1]
        return earlier.prod(axis=0) * later.prod(axis=0)  # type: ignore[no-any-return]

    def _tail(self, seat: int, ahead: bool) -> Decaying:
        lengths = self._seats[seat]
        return lengths.never, lengths.later(self._last + ahead), lengths.log_decay

    def _other_tails(self, seat: int) -> list[Decaying]:
        return [self._tail(i, ahead=i < seat) for i in range(len(self._seats)) if i != seat]


def any_of(chances: Iterable[float]) -> float:
    """The chance that at least one of some independent things happens."""
    return abs(math.expm1(sum(math.log1p(-min(p, ALMOST_ONE)) for p in chances)))


def _series(factors: list[Decaying]) -> float:
    """The sum over k of the factors' product, multiplied out into geometric series."""
    terms = [(1.0, 0.0)]
    for constant, amount, log_decay in factors:
        parts = [(size, decay) for size, decay in ((constant, 0.0), (amount, log_decay)) if size]
        terms = [(size * by, decay + more) for size, decay in terms for by, more in parts]
    return sum(size / -math.expm1(decay) if decay else math.inf for size, decay in terms)
