"""The race between pieces that never meet, from each seat's solo distribution alone.

With S_i(t) the chance that seat i has not finished after t of its turns, seat j gets to take its
turn t with probability S_j(t − 1) · Π_{i<j} S_i(t) · Π_{i>j} S_i(t − 1). Every figure is a sum of
such products: term by term over the heads, and as geometric series over the tails.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from solver.analysis.race.race import Race
from solver.markov.time.lengths import ALMOST_ONE, Lengths
from solver.support.arrays import Floats
from solver.support.caching import cached_property

LEAST_ENDING = 1e-6  # If fewer games end, their mean is lost in the rounding of the others.


class _Decaying(NamedTuple):
    """The sequence `constant` + `amount` · exp(k · `log_decay`), for k = 0, 1, …"""

    constant: float
    amount: float
    log_decay: float


class IndependentRace(Race):
    """The race of pieces that never meet. `seats` has each seat's solo distribution."""

    def __init__(self, seats: Sequence[Lengths]) -> None:
        super().__init__(seats, math.prod(seat.never for seat in seats))

    def wins(self, endings: Sequence[Lengths] | None = None) -> list[float]:
        """Each seat's chance to finish first.

        `endings` may give a part of each seat's distribution. Then only a finish in it counts.
        """
        chances = []
        for seat, ending in enumerate(endings or self._seats):
            head = ending.probabilities(self._last)[1:] @ self._others_playing(seat)
            tail = _Decaying(0.0, ending.later(self._last) * ending.rate, ending.log_decay)
            chances.append(min(float(head) + _series([tail, *self._other_tails(seat)]), 1.0))
        return chances

    def turns_taken(self, seat: int) -> float:
        head = self._survivals[seat, :-1] @ self._others_playing(seat)
        own_tail = self._tail(seat, has_played=False)
        # In every round, the games that never end are taken off: from the heads, and as a series.
        turns = (
            float(head) - self.never * self._last + _series([own_tail, *self._other_tails(seat)])
        )
        return turns / (1 - self.never) if 1 - self.never > LEAST_ENDING else math.nan

    def _join(self, survivals: Floats) -> Floats:
        return survivals.prod(axis=0)  # type: ignore[no-any-return]

    def _any_of(self, chances: list[float]) -> float:
        return any_of(chances)

    @cached_property
    def _survivals(self) -> Floats:
        """S_i(t), for each seat i (row) and each t of the heads (column)."""
        return np.array([seat.survivals(self._last) for seat in self._seats])

    def _others_playing(self, seat: int) -> Floats:
        """For each round of the heads, the chance that no other seat has won before this plays."""
        earlier = self._survivals[:seat, 1:]
        later = self._survivals[seat + 1 :, :-1]
        return earlier.prod(axis=0) * later.prod(axis=0)  # type: ignore[no-any-return]

    def _tail(self, seat: int, has_played: bool) -> _Decaying:
        """A seat's survival in each round after the heads, before or after it has played in it."""
        lengths = self._seats[seat]
        turns = self._last + 1 if has_played else self._last
        return _Decaying(lengths.never, lengths.later(turns), lengths.log_decay)

    def _other_tails(self, seat: int) -> list[_Decaying]:
        """The factors of `_others_playing`, for the rounds after the heads."""
        others = (other for other in range(len(self._seats)) if other != seat)
        return [self._tail(other, has_played=other < seat) for other in others]


def any_of(chances: Iterable[float]) -> float:
    """The chance that at least one of some independent things happens."""
    return abs(math.expm1(sum(math.log1p(-min(chance, ALMOST_ONE)) for chance in chances)))


def _series(factors: list[_Decaying]) -> float:
    """The sum over k of the factors' product, multiplied out into geometric series.

    The constant term is left out.
    """
    terms = [(1.0, 0.0)]  # Each series' first term, and the logarithm of its ratio.
    for constant, amount, log_decay in factors:
        parts = [(size, decay) for size, decay in ((constant, 0.0), (amount, log_decay)) if size]
        terms = [
            (size * part_size, decay + part_decay)
            for size, decay in terms
            for part_size, part_decay in parts
        ]
    return sum(size / -math.expm1(decay) for size, decay in terms if decay)
