"""The race between the seats: who wins, and after how many turns of all players together."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from solver.markov.time.lengths import ALMOST_ONE, Lengths, least, percentile
from solver.support.arrays import Floats


@dataclass(frozen=True)
class StandardError:
    turns: float | None
    win_probability: list[float]


@dataclass(frozen=True)
class Estimate:
    """How simulated figures were got, and how far off they may be."""

    games: int
    seed: int
    standard_error: StandardError


class Race(ABC):
    """`never` is the chance that nobody wins. `estimate` is None if the figures are exact."""

    def __init__(
        self, seats: Sequence[Lengths], never: float, estimate: Estimate | None = None
    ) -> None:
        self._seats, self.never, self.estimate = seats, never, estimate
        self._last = max(seat.last for seat in seats)

    @abstractmethod
    def wins(self) -> list[float]:
        """Each seat's chance to finish first."""

    @abstractmethod
    def turns_taken(self, seat: int) -> float:
        """The mean number of turns that a seat gets. The first seat's is the mean of the rounds."""

    @abstractmethod
    def _join(self, survivals: Floats) -> Floats:
        """The chance that nobody has won, from each seat's `survival` (row)."""

    @abstractmethod
    def _any_of(self, chances: list[float]) -> float:
        """The chance that someone has won, from each seat's `sum_to`."""

    def survival(self, turns: int) -> float:
        """The probability that nobody has won after this many turns."""
        return float(self._join(np.array([seat.survival(n) for seat, n in self._shares(turns)])))

    def by(self, turns: int) -> float:
        """1 − `survival`, with all the digits of a small one."""
        won = self._any_of([seat.sum_to(n) for seat, n in self._shares(turns)])
        return min(won, ALMOST_ONE) if self.survival(turns) else 1.0

    def _shares(self, turns: int) -> list[tuple[Lengths, int]]:
        """Each seat, and how many of these turns are its own."""
        rounds, extra = divmod(turns, len(self._seats))
        return [(seat, rounds + (i < extra)) for i, seat in enumerate(self._seats)]

    def survivals(self, rounds: int) -> Floats:
        """`survival` for every count of turns from 0 to the end of these rounds."""
        each, seats = np.array([seat.survivals(rounds) for seat in self._seats]), len(self._seats)
        after = [self._join(np.vstack([each[:j, 1:], each[j:, :-1]])) for j in range(1, seats + 1)]
        return np.append(1.0, np.column_stack(after))

    def percentile(self, share: float) -> int | None:
        """The least count of turns that ends at least this share of games."""
        bounded = not any(seat.tail for seat in self._seats)
        return percentile(share, self.survival, self.never, self._last * len(self._seats), bounded)

    def rounds_to_settle(self, left: float) -> int:
        """The least count of rounds after which less than `left` is still to be won."""
        return least(lambda rounds: self.survival(rounds * len(self._seats)) - self.never < left)


class MeetingRace(Race):
    """Pieces that capture. Each of `seats` holds the chance that the seat wins in each round."""

    def wins(self) -> list[float]:
        return [min(seat.later(0), 1.0) for seat in self._seats]

    def turns_taken(self, seat: int) -> float:
        rounds = sum(winner.partial_mean() for winner in self._seats)
        return math.inf if self.never else rounds - sum(self.wins()[:seat])

    def _join(self, survivals: Floats) -> Floats:
        return np.minimum(survivals.sum(axis=0) + self.never, 1)  # type: ignore[no-any-return]

    def _any_of(self, chances: list[float]) -> float:
        return sum(chances)
