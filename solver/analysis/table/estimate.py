"""Figures under capture from simulated games, for where the exact ones cost too much."""

import math
from collections.abc import Sequence

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.analysis.simulation.capture_games import TURN_OVERHEAD, CaptureGames, Played
from solver.analysis.table.race import Estimate, MeetingRace, StandardError
from solver.errors import LimitError
from solver.game.position import Piece
from solver.markov.structure import reachable
from solver.markov.time.lengths import Lengths
from solver.support.progress import report
from solver.words.messages import Message

SEED = 0
MOST_ERROR = 0.002  # The standard error of the mean turns, as a share of them.
BATCH, LEAST_BATCH, BATCH_TURNS = 20_000, 1000, 10_000_000
MAX_WORK = 500_000_000  # Turns: about half a minute.
# A game counts as endless after this many times a piece's mean, and the longest game that ended.
CAP_IN_MEANS, PATIENCE = 30, 4


class Sample:
    """Seeded games from one position. More are played only when a figure needs them."""

    def __init__(
        self, game: CompiledGame, pieces: Sequence[Piece], watched: Sequence[int] = ()
    ) -> None:
        self._game, self._pieces, self._watched = game, pieces, watched
        self._games = CaptureGames(game, SEED, watched, MAX_WORK)
        states = game.steps.state_of[[game.rules.home, *(piece.cell for piece in pieces)]]
        in_play = np.any([reachable(game.chain, state) for state in set(states.tolist())], axis=0)
        usual = len(pieces) * float(game.solved.solution.times[in_play].max())
        too_many_rolls = game.chain.step_cost.min() < LEAST_BATCH / BATCH_TURNS * 100
        if too_many_rolls or usual * (LEAST_BATCH + TURN_OVERHEAD) > MAX_WORK:
            raise LimitError(Message("too-long-to-play"))
        self._cap = int(CAP_IN_MEANS * usual)
        self._batch = int(min(max(BATCH_TURNS / usual, LEAST_BATCH), BATCH))
        self.first_batch = self._play()

    def race(self) -> MeetingRace:
        turns, players = self.first_batch.turns, len(self._pieces)
        while turns.all() and (error := _error(turns) / turns.mean()) > MOST_ERROR:
            report("Simulating captures", (MOST_ERROR / error) ** 2)
            turns = np.append(turns, self._play().turns)
        counts = np.bincount(turns, minlength=-(-turns.max() // players) * players + 1)
        heads = np.vstack([np.zeros(players), counts[1:].reshape(-1, players) / len(turns)]).T
        errors = [share_error(float(head.sum()), len(turns)) for head in heads]
        spread = StandardError(_error(turns) if turns.all() else None, errors)
        seats = [Lengths(head, 0, 1, 0) for head in heads]
        return MeetingRace(seats, float(counts[0] / len(turns)), Estimate(len(turns), SEED, spread))

    def seen(self, start: int) -> float:
        """The share of the first batch's games in which some player takes this watched jump."""
        leads_here = [start in self._game.board.jumps_taken(cell) for cell in self._watched]
        return float(self.first_batch.took[:, leads_here].any(axis=1).mean())

    def _play(self) -> Played:
        return self._games.play(self._pieces, self._batch, self._cap, PATIENCE)


def share_error(share: float, games: int) -> float:
    """The standard error of a share of games."""
    return math.sqrt(max(share * (1 - share), 0) / games)


def _error(turns: np.ndarray) -> float:
    return float(turns.std(ddof=1)) / math.sqrt(len(turns))
