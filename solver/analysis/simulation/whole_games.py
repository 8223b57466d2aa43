"""Plays many whole games at once, turn by turn. It reads the steps, never the chain."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from solver.analysis.simulation.tally import Tally
from solver.errors import LimitError
from solver.game.company import Company
from solver.game.position import Piece
from solver.support.arrays import Ints, Mask
from solver.words.messages import Message

TURN_OVERHEAD = 1000  # What one turn of a batch costs besides its games, counted in games.
MOST_ROLLS_IN_A_TURN = 20_000  # Far more than a turn that can end will ever take.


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

    - `company`: what a roll does to the mover, and to the other pieces.
    - `seed`: the seed of the dice.
    - `watched`: the starts of the jumps to record in `Played.took`.
    - `most_work`: the `work` past which `play` raises LimitError.
    """

    def __init__(
        self,
        company: Company,
        seed: int,
        watched: Sequence[int] = (),
        most_work: float = np.inf,
    ) -> None:
        self.work = 0
        self._most_work = most_work
        self._company = company
        self._steps = steps = company.steps
        self._finish = len(steps.cells) - 1
        self._random = np.random.default_rng(seed)
        total = sum(steps.weights)
        # Between one outcome and the next.
        self._thresholds = np.cumsum([weight / total for weight in steps.weights])[:-1]
        self._is_fair = len(set(steps.weights)) == 1
        self._asks, self._restores = steps.asks.ravel(), steps.restores.ravel()
        self._earns = steps.earns.ravel()
        self._sent, self._blocked = (
            None if table is None else table.ravel() for table in (company.sent, company.blocked)
        )
        self._has_holds = company.is_hold.any()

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
        rivals: "Mapping[int, WholeGames] | None" = None,
    ) -> Played:
        """Play a batch of games from one position.

        - `pieces`: the position, in the order of play.
        - `games`: how many to play.
        - `cap`: the turns after which a game is given up.
        - `patience`: raises the cap to this many times the turns of the longest game won so far.
        - `tally`: is told of every turn.
        - `rivals`: what plays some of the seats, by another strategy.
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
            player = rivals.get(seat, self) if rivals else self
            questions = player._play_turn(states, owed, seat, took, playing)
            if tally and cells_before is not None:
                tally.add_turn(playing, seat, cells_before, self._steps.cells[states])
                tally.questions[playing] += questions
            won = states[seat] == self._finish
            if won.any():
                turns[playing[won]] = turn
                cap = max(cap, patience * turn)
            is_over = won | self._are_drawn(states) if self._has_holds else won
            if is_over.any():
                states, owed, playing = states[:, ~is_over], owed[:, ~is_over], playing[~is_over]
        return Played(turns, took[:, :-1])

    def _play_turn(self, states: Ints, owed: Ints, seat: int, took: Mask, playing: Ints) -> Ints:
        """Play this seat's turn in every game, and give the questions in each.

        It changes `states`, `owed` and `took` in place.
        """
        questions = np.zeros(len(playing), np.int64)
        steps = self._steps
        states_before, owed_before = states.copy(), owed.copy()
        may_roll = owed[seat] == 0
        if self._has_holds:
            may_roll &= ~self._are_held(states, seat)
        rolling = may_roll.nonzero()[0]
        owed[seat] = np.maximum(owed[seat] - 1, 0)
        for _ in range(MOST_ROLLS_IN_A_TURN):
            if not len(rolling):
                return questions
            # Each game's step, as an index into the flattened tables. They have no finish column.
            step = self._draw(len(rolling)) * self._finish + states[seat, rolling]
            is_met = self._meet(states, owed, seat, rolling, step)
            turns, after = steps.turns.take(step), steps.successors.take(step)
            jumps = self._jump_columns.take(step)
            if self._blocked is not None:
                turns = np.where(is_met, ~self._earns[step], turns)
                after = np.where(is_met, self._blocked[step], after)
                jumps[is_met] = self._watched_count
            states[seat, rolling] = after
            owed[seat, rolling] = np.maximum(turns - 1, 0)
            undone = rolling[self._restores[step]]
            states[:, undone] = states_before[:, undone]
            owed[:, undone] = owed_before[:, undone]
            if self._watched_count:
                took[playing[rolling], jumps] = True
            questions[rolling] += self._asks[step]
            rolling = rolling[turns == 0]
        raise LimitError("A turn can go on for ever, while another piece blocks its only way out.")

    def _meet(self, states: Ints, owed: Ints, seat: int, rolling: Ints, step: Ints) -> Mask:
        """Send away the pieces that each `step` lands on. Gives the steps that meet any piece."""
        meeting_cells = self._company.meeting_cells.take(step)
        meets = np.zeros(len(rolling), bool)
        for other in (other for other in range(len(states)) if other != seat):
            is_met = self._steps.cells[states[other, rolling]] == meeting_cells
            meets |= is_met
            if self._sent is not None:
                states[other, rolling[is_met]] = self._sent[step[is_met]]
                owed[other, rolling[is_met]] = 0
        return meets

    def _are_held(self, states: Ints, seat: int) -> Mask:
        cells = self._steps.cells[states]
        are_held: Mask = self._company.is_hold[states[seat]] & ((cells == cells[seat]).sum(0) == 1)
        return are_held

    def _are_drawn(self, states: Ints) -> Mask:
        are_drawn: Mask = np.all([self._are_held(states, s) for s in range(len(states))], axis=0)
        return are_drawn

    def _draw(self, count: int) -> Ints:
        """So many random outcomes."""
        if self._is_fair:
            return self._random.integers(len(self._thresholds) + 1, size=count)
        return np.searchsorted(self._thresholds, self._random.random(count), "right")


def _in_each_game(by_seat: list[int], games: int) -> Ints:
    """A table with these values in a column for each game."""
    return np.repeat(np.array(by_seat)[:, None], games, axis=1)
