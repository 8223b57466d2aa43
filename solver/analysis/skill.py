"""How much the players' choices matter: the mean under each strategy, and who beats whom."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.analysis.figures import finite
from solver.analysis.model import Model
from solver.analysis.race.estimate import CAP_IN_MEANS, MAX_WORK, PATIENCE, SEED, longest_solo_mean
from solver.analysis.race.independent import IndependentRace
from solver.analysis.simulation.whole_games import WholeGames
from solver.errors import LimitError
from solver.game.position import Piece
from solver.game.rulebook import RULEBOOK
from solver.support.caching import cached_property

STRATEGIES = list(RULEBOOK["strategy"].choices)
RIVALS = "furthest", "random"
GAMES = 40_000  # For an estimate, over all the seats: a standard error of a quarter of a point.


class Choices:
    """The figures of a game with choices. One that is infinite or left out is None."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._models = {model.rules.strategy: model}

    def __repr__(self) -> str:
        return "<Figures for each strategy: turns, best_beats, standard_error>"

    def under(self, strategy: str) -> Model:
        """The same game, with every player following this strategy."""
        if strategy not in self._models:
            model = self._model
            rules = replace(model.rules, strategy=strategy)
            self._models[strategy] = Model(model.board, rules, model.starts)
        return self._models[strategy]

    @cached_property
    def turns(self) -> dict[str, float | None]:
        """The solo mean under each strategy."""
        means: dict[str, float | None] = dict.fromkeys(STRATEGIES)
        for strategy in STRATEGIES:
            with suppress(LimitError):
                model = self.under(strategy)
                means[strategy] = finite(model.solved.mean(model.start))
        return means

    @cached_property
    def best_beats(self) -> dict[str, float | None]:
        """The chance that one best player wins against others who all play in each other way.

        It is averaged over the seats.
        """
        chances: dict[str, float | None] = dict.fromkeys(RIVALS)
        for rival in RIVALS:
            with suppress(LimitError):
                by_seat = _simulated if self._model.meeting else _exact
                chances[rival] = float(np.mean(by_seat(self.under("best"), self.under(rival))))
        return chances

    @property
    def standard_error(self) -> float | None:
        """The most that the standard error of `best_beats` can be. None if that is exact."""
        return 0.5 / math.sqrt(GAMES) if self._model.meeting else None


def _exact(best: Model, others: Model) -> list[float]:
    """The best player's chance from each seat, if pieces never meet."""
    wins = []
    for seat, state in enumerate(best.seat_states):
        lengths = list(map(others.lengths.from_state, others.seat_states))
        lengths[seat] = best.lengths.from_state(state)
        wins.append(IndependentRace(lengths).wins()[seat])
    return wins


def _simulated(best: CompiledGame, others: CompiledGame) -> list[float]:
    pieces = list(map(Piece, best.starts))
    cap = int(min(CAP_IN_MEANS * len(pieces) * longest_solo_mean(best), MAX_WORK))
    games = WholeGames(others.company, SEED, most_work=MAX_WORK / 10)
    player = WholeGames(best.company, SEED + 1)
    wins = []
    for seat in range(len(pieces)):
        count = math.ceil(GAMES / len(pieces))
        turns = games.play(pieces, count, cap, PATIENCE, rivals={seat: player}).turns
        wins.append(float(np.mean((turns > 0) & ((turns - 1) % len(pieces) == seat))))
    return wins
