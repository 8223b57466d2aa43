"""Figures for one piece playing alone."""

from fractions import Fraction

import numpy as np

from solver.analysis.figures import Mean, Percentiles, finite, percentiles
from solver.analysis.model import Model
from solver.caching import cached_property
from solver.game.position import Piece, Position
from solver.game.step import step
from solver.markov.exact import exact_mean
from solver.markov.lengths import ALMOST_ONE
from solver.markov.structure import reachable

PMF_LEFT = 1e-9
MAX_PMF_TURNS = 100_000


class SoloTurns:
    """How many turns the piece takes."""

    def __init__(self, model: Model) -> None:
        self._model = model

    @property
    def mean(self) -> float | None:
        return finite(self._model.solved.mean(self._model.start))

    @property
    def error_bound(self) -> float | None:
        return None if self.mean is None else self._model.solved.solution.error_bound

    @cached_property
    def exact(self) -> Fraction | None:
        return exact_mean(self._model.chain, self._model.start)

    @cached_property
    def mean_if_finished(self) -> float | None:
        return finite(self._model.solved.mean_if_ended(self._model.start))

    @cached_property
    def std(self) -> float | None:
        return finite(self._model.solved.standard_deviation(self._model.start))

    @property
    def min(self) -> int | None:
        return self._model.shortest_game[0] if self._model.shortest_game else None

    @property
    def min_rolls(self) -> list[int] | None:
        """Rolls that finish in `min` turns."""
        game, outcomes = self._model.shortest_game, self._model.steps.outcomes
        return game and [outcomes[outcome].roll for outcome in game[1]]

    @property
    def min_answers(self) -> list[bool]:
        """The answers that go with `min_rolls`, for the questions that those rolls bring."""
        model, answers = self._model, []
        position = Position.at(model.starts[:1])
        for index in (
            model.shortest_game[1] if model.shortest_game and model.board.questions else []
        ):
            done = step(model.board, model.rules, position, *model.steps.outcomes[index][:2])
            position = done.position._replace(pieces=(Piece(done.position.mover.cell),))
            answers += [] if done.answer is None else [done.answer]
        return answers

    @property
    def mode(self) -> int | None:
        return lengths.mode() if (lengths := self._model.solo_lengths) else None

    @cached_property
    def percentiles(self) -> Percentiles[int]:
        lengths = self._model.solo_lengths
        return percentiles(lambda share: lengths.percentile(share) if lengths else None)

    @cached_property
    def pmf(self) -> list[float] | None:
        if (lengths := self._model.solo_lengths) is None:
            return None
        return list(lengths.probabilities(min(lengths.reach(PMF_LEFT), MAX_PMF_TURNS)).tolist())


class Solo:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.turns = SoloTurns(model)

    @property
    def finish_probability(self) -> float | None:
        """Exactly 1 only if the finish is certain."""
        chance = float(self._model.solved.end_probability[self._model.start])
        return chance if self._model.is_certain else finite(min(chance, ALMOST_ONE))

    @cached_property
    def trap_cells(self) -> list[int]:
        model = self._model
        if model.is_certain:
            return []
        traps = model.solved.doomed & reachable(model.chain, model.start)
        # A cell is no trap if the piece can still get away when it stands there between turns.
        between_turns = model.steps.state_of[model.cells[:-1]] == np.arange(model.chain.end)
        return list(model.cells[:-1][traps & between_turns].tolist())

    @cached_property
    def rolls(self) -> Mean:
        return Mean(finite(self._model.solved.mean_steps(self._model.start)))
