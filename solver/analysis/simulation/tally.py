"""Counts the drama and the questions in simulated games, turn by turn."""

import numpy as np

from solver.analysis.race.independent_drama import is_near_the_finish, is_past_halfway
from solver.support.arrays import Ints, Mask

NOBODY = -1


class Tally:
    """For each of so many `games` on a board of `size` cells, a count of each thing."""

    def __init__(self, games: int, size: int) -> None:
        self._size = size
        self._halfway_leader = np.full(games, NOBODY)
        self.turns, self.lead_changes, self.idle, self.questions = np.zeros((4, games), np.int64)
        self.comeback, self.close_finish = np.zeros((2, games), bool)

    def only(self, games: Mask) -> "Tally":
        """The counts of just these games."""
        kept = Tally(0, self._size)
        vars(kept).update({k: v[games] for k, v in vars(self).items() if isinstance(v, np.ndarray)})
        return kept

    def add_turn(self, games: Ints, seat: int, before: Ints, after: Ints) -> None:
        """Take in a seat's turn in these `games`. The cells have a row for each seat."""
        self.turns[games] += 1
        self.idle[games] += before[seat] == after[seat]
        old, new = _leaders(before), _leaders(after)
        self.lead_changes[games] += (old != NOBODY) & (new != NOBODY) & (old != new)
        is_first = (self._halfway_leader[games] == NOBODY) & is_past_halfway(
            after[seat], self._size
        )
        self._halfway_leader[games[is_first]] = seat
        won = after[seat] == self._size
        self.comeback[games[won]] = self._halfway_leader[games[won]] != seat
        self.close_finish[games[won]] = (
            is_near_the_finish(after[:, won], self._size).sum(axis=0) > 1
        )


def _leaders(cells: Ints) -> Ints:
    """For each game, the seat that is alone in front, or NOBODY."""
    in_front = cells == cells.max(axis=0)
    return np.where(in_front.sum(axis=0) == 1, np.arange(len(cells)) @ in_front, NOBODY)
