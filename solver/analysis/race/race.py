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
    """The standard errors of simulated figures.

    - `turns`: that of the mean turns, or None if some game had no winner.
    - `win_probability`: that of each seat's chance to win.
    """

    turns: float | None
    win_probability: list[float]


@dataclass(frozen=True)
class Estimate:
    """How simulated figures were got, and how far off they may be.

    - `games`: how many were played.
    - `seed`: the seed of their dice.
    - `standard_error`: that of each figure.
    """

    games: int
    seed: int
    standard_error: StandardError


class Race(ABC):
    """The distribution of who wins, and when.

    - `seats`: a distribution over rounds for each seat. Each kind of race says what it is of.
    - `never`: the chance that nobody wins.
    - `estimate`: how the figures were simulated, or None if they are exact.
    """

    def __init__(
        self, seats: Sequence[Lengths], never: float, estimate: Estimate | None = None
    ) -> None:
        self._seats = seats
        self.never = never
        self.estimate = estimate
        self._last = max(seat.last for seat in seats)

    @abstractmethod
    def wins(self) -> list[float]:
        """Each seat's chance to finish first."""

    @abstractmethod
    def turns_taken(self, seat: int) -> float:
        """The mean number of turns that a seat gets, in the games that somebody wins.

        The first seat's is the mean of the rounds.
        """

    @abstractmethod
    def _join(self, survivals: Floats) -> Floats:
        """The chance that nobody has won, from each seat's `survival` (row)."""

    @abstractmethod
    def _any_of(self, chances: list[float]) -> float:
        """The chance that someone has won, from each seat's `sum_to`."""

    def survival(self, turns: int) -> float:
        """The probability that nobody has won after this many turns."""
        survivals = [seat.survival(own) for seat, own in self._own_turns(turns)]
        return float(self._join(np.array(survivals)))

    def by(self, turns: int) -> float:
        """The probability that somebody has won by then. Even a small one has all its digits."""
        won = self._any_of([seat.sum_to(own) for seat, own in self._own_turns(turns)])
        return min(won, ALMOST_ONE) if self.survival(turns) else 1.0

    def _own_turns(self, turns: int) -> list[tuple[Lengths, int]]:
        """Each seat, and how many of these turns are its own."""
        rounds, extra = divmod(turns, len(self._seats))
        return [
            (lengths, rounds + 1 if seat < extra else rounds)
            for seat, lengths in enumerate(self._seats)
        ]

    def survivals(self, rounds: int) -> Floats:
        """`survival` for every count of turns from 0 to the end of these rounds."""
        by_seat = np.array([seat.survivals(rounds) for seat in self._seats])
        # Within a round, the seats that have played have had one turn more than the others.
        after_each_seat = [
            self._join(np.vstack([by_seat[:played, 1:], by_seat[played:, :-1]]))
            for played in range(1, len(self._seats) + 1)
        ]
        return np.append(1.0, np.column_stack(after_each_seat))

    def percentile(self, share: float) -> int | None:
        """The least count of turns that ends at least this share of games."""
        bounded = not any(seat.tail for seat in self._seats)
        return percentile(share, self.survival, self.never, self._last * len(self._seats), bounded)

    def rounds_to_settle(self, left: float) -> int:
        """The least count of rounds after which less than `left` is still to be won."""
        return least(lambda rounds: self.survival(rounds * len(self._seats)) - self.never < left)


class JointRace(Race):
    """The race of pieces that meet. `seats` has the chance that each seat wins in each round."""

    def wins(self) -> list[float]:
        return [min(seat.later(0), 1.0) for seat in self._seats]

    def turns_taken(self, seat: int) -> float:
        rounds = sum(winner.partial_mean() for winner in self._seats)
        # The seat gets no turn in the last round if an earlier seat wins.
        turns = rounds - sum(self.wins()[:seat])
        return turns / (sum(self.wins()) or math.nan) if self.never else turns

    def _join(self, survivals: Floats) -> Floats:
        return np.minimum(survivals.sum(axis=0) + self.never, 1)  # type: ignore[no-any-return]

    def _any_of(self, chances: list[float]) -> float:
        return sum(chances)
