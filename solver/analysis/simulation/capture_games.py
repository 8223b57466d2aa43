"""Plays many whole games at once, with capture. It reads the steps, never the chain."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.errors import LimitError
from solver.game.position import Piece
from solver.game.steps import NO_LANDING
from solver.support.arrays import Ints, Mask
from solver.words.messages import Message

TURN_OVERHEAD = 1000  # What one turn of a batch costs besides its games, counted in games.


class Played(NamedTuple):
    """`turns` is 0 for a game that nobody won. `took[game, i]` is for the i-th watched jump."""

    turns: Ints
    took: Mask


class CaptureGames:
    """`work` counts the turns played so far. Passing `most_work` raises LimitError."""

    def __init__(
        self, game: CompiledGame, seed: int, watched: Sequence[int] = (), most_work: float = np.inf
    ) -> None:
        self._steps, self._home = game.steps, int(game.steps.state_of[game.rules.home])
        self._random, self._limits = np.random.default_rng(seed), game.chain.chances.cumsum()[:-1]
        self._is_fair = len(set(game.chain.weights)) == 1
        landings = self._steps.cells[self._steps.successors]
        lands = self._steps.targets != NO_LANDING
        self._hits = np.where(lands & (landings != game.rules.home), landings, NO_LANDING)
        column = np.full(game.board.size + 1, len(watched))  # The last column is for no jump.
        column[list(watched)] = np.arange(len(watched))
        self._jumps = np.where(
            lands & (self._steps.targets != landings), column[self._steps.targets], len(watched)
        )
        self._watched, self.work, self._most_work = len(watched), 0, most_work

    def play(self, pieces: Sequence[Piece], games: int, cap: int, patience: int = 0) -> Played:
        """The pieces play in the order given. `took` has only the first jump of a chain.

        Play stops after `cap` turns, or `patience` times the turns of the longest game so far.
        """
        first = [list(map(self._steps.state_number, pieces)), [p.owed for p in pieces]]
        states, owed = np.repeat(np.array(first)[:, :, None], games, axis=2)
        played = Played(np.zeros(games, np.int64), np.zeros((games, self._watched + 1), bool))
        playing, turn = np.arange(games), 0
        while len(playing) and turn < cap:
            self.work += len(playing) + TURN_OVERHEAD
            if self.work > self._most_work:
                raise LimitError(Message("too-long-to-play"))
            seat, turn = turn % len(pieces), turn + 1
            self._turn(states, owed, seat, played.took, playing)
            if (won := states[seat] == len(self._steps.cells) - 1).any():
                played.turns[playing[won]], cap = turn, max(cap, patience * turn)
                states, owed, playing = states[:, ~won], owed[:, ~won], playing[~won]
        return Played(played.turns, played.took[:, :-1])

    def _turn(self, states: Ints, owed: Ints, seat: int, took: Mask, games: Ints) -> None:
        steps, rolling = self._steps, (owed[seat] == 0).nonzero()[0]
        found = states.copy(), owed.copy()
        owed[seat] -= owed[seat] > 0
        while len(rolling):
            at = self._draw(len(rolling)) * (len(steps.cells) - 1) + states[seat, rolling]
            hits, turns = self._hits.take(at), steps.turns.take(at)
            for other in range(len(states)):
                captured = rolling[steps.cells[states[other, rolling]] == hits]
                states[other, captured], owed[other, captured] = self._home, 0
            states[seat, rolling], owed[seat, rolling] = (
                steps.successors.take(at),
                np.maximum(turns - 1, 0),
            )
            if steps.restores is not None:
                undone = rolling[steps.restores.take(at)]
                states[:, undone], owed[:, undone] = found[0][:, undone], found[1][:, undone]
            if self._watched:
                took[games[rolling], self._jumps.take(at)] = True
            rolling = rolling[turns == 0]

    def _draw(self, count: int) -> Ints:
        if self._is_fair:
            return self._random.integers(len(self._limits) + 1, size=count)
        return np.searchsorted(self._limits, self._random.random(count), "right")
