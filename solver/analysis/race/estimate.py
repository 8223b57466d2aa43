"""Figures for pieces that meet, from simulated games, for where the exact ones cost too much."""

import math
from collections.abc import Sequence

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.analysis.race.race import Estimate, JointRace, StandardError
from solver.analysis.simulation.tally import Tally
from solver.analysis.simulation.whole_games import TURN_OVERHEAD, Played, WholeGames
from solver.errors import LimitError
from solver.game.position import Piece
from solver.markov.structure import reachable
from solver.markov.time.distribution import MAX_STEPS_PER_UNIT
from solver.markov.time.lengths import Lengths
from solver.support.arrays import Ints
from solver.support.caching import cached_property
from solver.support.progress import report
from solver.words.messages import Message

SEED = 0
MOST_ERROR = 0.002  # The standard error of the mean turns, as a share of them.
# A batch has about BATCH_TURNS turns in all, but from LEAST_BATCH to BATCH games.
BATCH = 20_000
LEAST_BATCH = 1000
BATCH_TURNS = 10_000_000
MAX_WORK = 500_000_000  # Turns: about half a minute.
LEAST_WON = 0.01  # Where fewer games are won, their mean would take too long to estimate.
# A game counts as endless once it has outlasted both of these.
CAP_IN_MEANS = 30  # Rounds, in multiples of a piece's mean.
PATIENCE = 4  # In multiples of the longest game that ended.


class Sample:
    """Seeded games from the start. More are played only when a figure needs them.

    - `game`: the board and the rules.
    - `watched`: the starts of the jumps that `seen` may be asked about.

    Raises LimitError if the games are too long to play.
    """

    def __init__(self, game: CompiledGame, watched: Sequence[int]) -> None:
        self._game = game
        self._pieces = [Piece(cell) for cell in game.starts]
        self._watched = watched
        self._games = WholeGames(game.company, SEED, watched, MAX_WORK)
        usual_turns = len(game.starts) * longest_solo_mean(game)
        too_many_rolls = game.chain.steps_per_unit > MAX_STEPS_PER_UNIT
        if too_many_rolls or usual_turns * (LEAST_BATCH + TURN_OVERHEAD) > MAX_WORK:
            raise LimitError(Message("too-long-to-play"))
        self._cap = int(CAP_IN_MEANS * usual_turns)
        self._batch = int(min(max(BATCH_TURNS / usual_turns, LEAST_BATCH), BATCH))
        self.first_batch = self._play()

    @cached_property
    def tally(self) -> Tally:
        """The drama and the questions in the games that are won, of one more batch."""
        tally = Tally(self._batch, self._game.board.size)
        games = WholeGames(self._game.company, SEED + 1, most_work=MAX_WORK)
        played = games.play(self._pieces, self._batch, self._cap, PATIENCE, tally)
        if np.count_nonzero(played.turns) < 2:
            raise LimitError(Message("too-long-to-play"))
        return tally.only(played.turns > 0)

    def race(self) -> JointRace:
        """The race as the games went, with its standard errors."""
        turns = self._enough_games()
        games = len(turns)
        players = len(self._pieces)
        rounds = math.ceil(turns.max() / players)
        counts = np.bincount(turns, minlength=rounds * players + 1)  # At 0, those nobody won.
        wins_by_round = counts[1:].reshape(-1, players) / games
        heads = np.vstack([np.zeros(players), wins_by_round]).T
        errors = StandardError(
            turns=_mean_error(turns[turns > 0]) if self._has_mean(turns) else None,
            win_probability=[share_error(float(head.sum()), games) for head in heads],
        )
        seats = [Lengths(head, tail=0, rate=1, never=0) for head in heads]
        return JointRace(seats, float(counts[0] / games), Estimate(games, SEED, errors))

    def _enough_games(self) -> Ints:
        """Each game's turns, once their mean is within MOST_ERROR, or there is none."""
        turns = self.first_batch.turns
        while self._has_mean(turns):
            error = _mean_error(turns[turns > 0]) / turns[turns > 0].mean()
            if error <= MOST_ERROR:
                break
            report("Simulating games", (MOST_ERROR / error) ** 2)
            turns = np.append(turns, self._play().turns)
        return turns

    def _has_mean(self, turns: Ints) -> bool:
        """Whether all these games were won; or, where some may be drawn, enough of them."""
        won = int(np.count_nonzero(turns))
        return won == len(turns) or (self._game.allows_draws and won > LEAST_WON * len(turns))

    def seen(self, start: int) -> float:
        """The share of the first batch's games in which some player takes this watched jump."""
        leads_here = [start in self._game.board.jumps_taken(cell) for cell in self._watched]
        return float(self.first_batch.took[:, leads_here].any(axis=1).mean())

    def _play(self) -> Played:
        return self._games.play(self._pieces, self._batch, self._cap, PATIENCE)


def share_error(share: float, games: int) -> float:
    """The standard error of a share of games."""
    return math.sqrt(max(share * (1 - share), 0) / games)


def longest_solo_mean(game: CompiledGame) -> float:
    """The greatest solo mean from any state that the pieces can reach, if sent home too."""
    states = game.steps.state_of[[game.rules.home, *game.starts]]
    in_play = np.any([reachable(game.chain, state) for state in set(states.tolist())], axis=0)
    return float(game.solved.solution.times[in_play].max())


def _mean_error(turns: Ints) -> float:
    """The standard error of the mean of the turns."""
    return float(turns.std(ddof=1)) / math.sqrt(len(turns))
