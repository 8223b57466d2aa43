"""Plays many whole games at once, turn by turn. It reads the steps, never the chain."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.analysis.simulation.tally import Tally
from solver.errors import LimitError
from solver.game.meeting import Meeting
from solver.game.position import Piece
from solver.game.step_table import NO_CELL, StepTable
from solver.support.arrays import Ints, Mask
from solver.words.messages import Message

TURN_OVERHEAD = 1000  # What one turn of a batch costs besides its games, counted in games.


class Played(NamedTuple):
    """How a batch of games went.

    - `turns`: each game's turns, of all players together, or 0 if nobody won it.
    - `took`: for each game (row), whether somebody took each watched jump (column). Of a chain of
      jumps, only the first counts.
    """

    turns: Ints
    took: Mask


class WholeGames:
    """A seeded player of batches of games. `work` counts the turns that it has played so far.

    - `steps`, `meeting`: what a roll does to the mover, and to the other pieces.
    - `seed`: the seed of the dice.
    - `watched`: the starts of the jumps to record in `Played.took`.
    - `most_work`: the `work` past which `play` raises LimitError.
    """

    def __init__(
        self,
        steps: StepTable,
        meeting: Meeting | None,
        seed: int,
        watched: Sequence[int] = (),
        most_work: float = np.inf,
    ) -> None:
        self.work = 0
        self._most_work = most_work
        self._steps = steps
        self._finish = len(steps.cells) - 1
        self._random = np.random.default_rng(seed)
        total = sum(steps.weights)
        # Between one outcome and the next.
        self._thresholds = np.cumsum([weight / total for weight in steps.weights])[:-1]
        self._is_fair = len(set(steps.weights)) == 1
        self._asks, self._restores = steps.asks.ravel(), steps.restores.ravel()

        # For each step: the cell on which it meets other pieces, if any, and their next state.
        sent = steps.sent(meeting)
        self._meeting_cells = np.where(sent == NO_CELL, NO_CELL, steps.ends)
        self._sent_states = steps.state_of[sent]

        # For each step, its column in `took`. A spare last one is for those with no watched jump.
        self._watched_count = spare_column = len(watched)
        column_of = np.full(len(steps.state_of), spare_column)
        column_of[list(watched)] = np.arange(len(watched))
        self._jump_columns = column_of[steps.rides]  # NO_CELL indexes the finish: never a start.

    def play(
        self,
        pieces: Sequence[Piece],
        games: int,
        cap: int,
        patience: int = 0,
        tally: Tally | None = None,
    ) -> Played:
        """Play a batch of games from one position.

        - `pieces`: the position, in the order of play.
        - `games`: how many to play.
        - `cap`: the turns after which a game is given up.
        - `patience`: raises the cap to this many times the turns of the longest game won so far.
        - `tally`: is told of every turn.
        """
        # These two have a row for each seat, and a column for each game that is still `playing`.
        states = _in_each_game([self._steps.state_number(piece) for piece in pieces], games)
        owed = _in_each_game([piece.owed for piece in pieces], games)
        playing = np.arange(games)
        turns = np.zeros(games, np.int64)
        took = np.zeros((games, self._watched_count + 1), bool)
        turn = 0
        while len(playing) and turn < cap:
            self.work += len(playing) + TURN_OVERHEAD
            if self.work > self._most_work:
                raise LimitError(Message("too-long-to-play"))
            seat = turn % len(pieces)
            turn += 1
            cells_before = self._steps.cells[states] if tally else None
            questions = self._play_turn(states, owed, seat, took, playing)
            if tally and cells_before is not None:
                tally.add_turn(playing, seat, cells_before, self._steps.cells[states])
                tally.questions[playing] += questions
            won = states[seat] == self._finish
            if won.any():
                turns[playing[won]] = turn
                cap = max(cap, patience * turn)
                states, owed, playing = states[:, ~won], owed[:, ~won], playing[~won]
        return Played(turns, took[:, :-1])

    def _play_turn(self, states: Ints, owed: Ints, seat: int, took: Mask, playing: Ints) -> Ints:
        """Play this seat's turn in every game, and give the questions in each.

        It changes `states`, `owed` and `took` in place.
        """
        questions = np.zeros(len(playing), np.int64)
        steps = self._steps
        states_before, owed_before = states.copy(), owed.copy()
        rolling = (owed[seat] == 0).nonzero()[0]
        owed[seat] = np.maximum(owed[seat] - 1, 0)
        while len(rolling):
            # Each game's step, as an index into the flattened tables. They have no finish column.
            step = self._draw(len(rolling)) * self._finish + states[seat, rolling]
            meeting_cells = self._meeting_cells.take(step)
            for other in (other for other in range(len(states)) if other != seat):
                is_met = steps.cells[states[other, rolling]] == meeting_cells
                states[other, rolling[is_met]] = self._sent_states.take(step[is_met])
                owed[other, rolling[is_met]] = 0
            turns = steps.turns.take(step)
            states[seat, rolling] = steps.successors.take(step)
            owed[seat, rolling] = np.maximum(turns - 1, 0)
            undone = rolling[self._restores[step]]
            states[:, undone] = states_before[:, undone]
            owed[:, undone] = owed_before[:, undone]
            if self._watched_count:
                took[playing[rolling], self._jump_columns.take(step)] = True
            questions[rolling] += self._asks[step]
            rolling = rolling[turns == 0]
        return questions

    def _draw(self, count: int) -> Ints:
        """So many random outcomes."""
        if self._is_fair:
            return self._random.integers(len(self._thresholds) + 1, size=count)
        return np.searchsorted(self._thresholds, self._random.random(count), "right")


def _in_each_game(by_seat: list[int], games: int) -> Ints:
    """A table with these values in a column for each game."""
    return np.repeat(np.array(by_seat)[:, None], games, axis=1)
