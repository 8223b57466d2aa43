"""The drama of a race between pieces that never meet, from one piece's history alone.

When a seat plays its turn t + 1, the earlier seats have had t + 1 turns, and the later ones t. The
pieces are independent, so the chance of anything about all the others is a product over them. Each
figure is such a product times the mover's own chance, summed over the seats and the rounds.
"""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from solver.analysis.piece.turn_by_turn import TurnByTurn
from solver.errors import LimitError
from solver.support.arrays import Floats, Ints, Mask
from solver.support.caching import cached_property
from solver.support.work import spend
from solver.words.messages import Message

MAX_STATES_TIMES_ROUNDS = 10_000_000
ROUNDS_AT_ONCE = 64
NEGLIGIBLE = 1e-13  # A chance that all the pieces are still short of halfway.


def is_past_halfway(cells: Ints, size: int) -> Mask:
    return 2 * cells > size


def is_near_the_finish(cells: Ints, size: int) -> Mask:
    return 10 * cells > 9 * size


class IndependentDrama:
    """The figures for pieces that begin in the `seat_states`, on a board of `size` cells.

    The game is followed for `rounds`, by which it must be all but over. Raises LimitError if that
    is too long.
    """

    def __init__(self, piece: TurnByTurn, seat_states: list[int], size: int, rounds: int) -> None:
        self.check_size(len(piece.cells), rounds)
        self._piece, self._seats, self._size, self._rounds = piece, seat_states, size, rounds
        self._histories = {state: piece.history(state, rounds) for state in set(seat_states)}

    @staticmethod
    def check_size(states: int, rounds: int) -> None:
        if states * rounds > MAX_STATES_TIMES_ROUNDS:
            raise LimitError(Message("drama-limit"))

    def total(self, each_turn: Floats) -> float:
        """The expected sum over all the game's turns of a value of the mover's state."""
        return self._sum(each_turn, self._playing)

    def questions(self) -> float:
        return self.total(self._piece.questions)

    def idle(self) -> float:
        return self.total(self._piece.idles()) / self.total(np.ones(len(self._piece.cells)))

    def close_finish(self) -> float:
        """The chance of a win, less that of a win while all the others are far back."""
        is_far_back = ~is_near_the_finish(self._piece.cells, self._size)
        far_back = {state: history @ is_far_back for state, history in self._histories.items()}
        finishes = self._piece.finishes
        return max(self.total(finishes) - self._sum(finishes, far_back), 0)

    def lead_changes(self) -> float:
        """The mover passes, or falls behind, the one piece that is alone in front of the others."""
        spend(self._rounds * self._size * (len(self._seats) ** 2 + 8 * len(self._histories)) / 200)
        on = {state: self._piece.by_cell(history) for state, history in self._histories.items()}
        behind = {state: chances.cumsum(axis=1) - chances for state, chances in on.items()}
        crossings = {
            s: self._piece.crossings(history[:-1]) for s, history in self._histories.items()
        }
        changes = 0.0
        for seat, state in enumerate(self._seats):
            # For each round and cell: just one of the others so far is on it, and none beyond it.
            alone: Floats | float = 0.0
            all_behind: Floats | float = 1.0
            for here, further_back in zip(
                self._others(seat, on), self._others(seat, behind), strict=True
            ):
                alone, all_behind = (
                    alone * further_back + all_behind * here,
                    all_behind * further_back,
                )
            changes += float((alone * crossings[state]).sum())
        return changes

    def comeback(self) -> float:
        """1 less the chance that the first piece past halfway goes on to win."""
        piece, rounds = self._piece, self._rounds
        is_past = is_past_halfway(piece.cells, self._size)
        short = {state: piece.history(state, rounds, ~is_past) for state in self._histories}
        all_short = np.prod([short[state].sum(axis=1) for state in self._seats], axis=0)
        last = min(int(np.count_nonzero(all_short > NEGLIGIBLE)), rounds)
        spend(last * rounds * (len(piece.cells) * len(short) / 4000 + len(self._seats) ** 2 / 500))
        # From each state (row): the chance to win on turn k + 1, and to be playing after it.
        winning = piece.ahead(piece.finishes, rounds).T
        playing = piece.ahead(piece.moves.sum(axis=1), rounds).T
        holds_on = 0.0
        for first in range(0, last, ROUNDS_AT_ONCE):
            blocks = {
                s: history[first : first + ROUNDS_AT_ONCE + 1] for s, history in short.items()
            }
            still_short = {state: block.sum(axis=1) for state, block in blocks.items()}
            still_playing = {state: block @ playing for state, block in blocks.items()}
            wins_later = {
                s: (block[:-1] @ piece.moves * is_past) @ winning for s, block in blocks.items()
            }
            for seat, state in enumerate(self._seats):
                wins_at_once = blocks[state][:-1] @ piece.finishes
                holds_on += np.sum(wins_at_once * math.prod(self._others(seat, still_short)))
                holds_on += np.sum(wins_later[state] * math.prod(self._others(seat, still_playing)))
        return max(1 - float(holds_on), 0)

    @cached_property
    def _playing(self) -> dict[int, Floats]:
        return {state: history.sum(axis=1) for state, history in self._histories.items()}

    def _sum(self, each_turn: Floats, others: Mapping[int, Floats]) -> float:
        """`total`, counting a turn only if every other piece meets the condition in `others`."""
        return sum(
            float(
                np.sum(
                    self._histories[state][:-1] @ each_turn * math.prod(self._others(seat, others))
                )
            )
            for seat, state in enumerate(self._seats)
        )

    def _others(self, mover: int, by_turn: Mapping[int, Floats]) -> Iterator[Floats]:
        """For each other seat, a table's rows, shifted by the turns it has had before `mover`."""
        for seat, state in enumerate(self._seats):
            if seat != mover:
                yield by_turn[state][1:] if seat < mover else by_turn[state][:-1]
