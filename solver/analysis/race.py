"""The race between seats, from each seat's solo distribution alone: pieces never meet.

With S_i(t) the chance that seat i has not finished after t of its turns, seat j gets to take its
turn t with probability S_j(t − 1) · Π_{i<j} S_i(t) · Π_{i>j} S_i(t − 1). Every figure is a sum of
such products: term by term over the heads, and as geometric series over the tails.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from solver.arrays import Floats
from solver.markov.lengths import Lengths, least, percentile

Decaying = tuple[float, float, float]  # constant + amount · exp(k · log_decay), for k = 0, 1, …


class Race:
    def __init__(self, seats: Sequence[Lengths]) -> None:
        self._seats = seats
        self._last = max(seat.last for seat in seats)

    def wins(self, endings: Sequence[Lengths] | None = None) -> list[float]:
        """Each seat's chance to finish first; or to do so by one of its `endings`."""
        chances = []
        for seat, ending in enumerate(endings or self._seats):
            head = ending.probabilities(self._last)[1:] @ self._others_waiting(seat)
            tail = 0.0, ending.later(self._last) * ending.rate, ending.log_decay
            chances.append(min(float(head) + _series([tail, *self._other_tails(seat)]), 1.0))
        return chances

    def turns_taken(self, seat: int) -> float:
        """The mean number of turns that a seat gets. The first seat's is the mean of the rounds."""
        head = self._survivals[seat, :-1] @ self._others_waiting(seat)
        return float(head) + _series([self._tail(seat, ahead=False), *self._other_tails(seat)])

    def survival(self, turns: int) -> float:
        """The probability that nobody has won after this many turns of all players together."""
        rounds, extra = divmod(turns, len(self._seats))
        return math.prod(seat.survival(rounds + (i < extra)) for i, seat in enumerate(self._seats))

    def survivals(self, rounds: int) -> Floats:
        """`survival` for every count of turns from 0 to the end of these rounds."""
        each, seats = np.array([seat.survivals(rounds) for seat in self._seats]), len(self._seats)
        after = [
            each[:j, 1:].prod(axis=0) * each[j:, :-1].prod(axis=0) for j in range(1, seats + 1)
        ]
        return np.append(1.0, np.column_stack(after))

    def percentile(self, share: float) -> int | None:
        """The least count of all players' turns that ends at least this share of games."""
        bounded = not any(seat.tail for seat in self._seats)
        return percentile(share, self.survival, self._never, self._last * len(self._seats), bounded)

    def rounds_to_settle(self, left: float) -> int:
        """The least count of rounds after which less than `left` is still to be won."""
        return least(lambda rounds: self.survival(rounds * len(self._seats)) - self._never < left)

    @cached_property
    def _never(self) -> float:
        return math.prod(seat.never for seat in self._seats)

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


def _series(factors: list[Decaying]) -> float:
    """The sum over k of the factors' product, multiplied out into geometric series."""
    terms = [(1.0, 0.0)]
    for constant, amount, log_decay in factors:
        parts = [(size, decay) for size, decay in ((constant, 0.0), (amount, log_decay)) if size]
        terms = [(size * by, decay + more) for size, decay in terms for by, more in parts]
    return sum(size / -math.expm1(decay) if decay else math.inf for size, decay in terms)
