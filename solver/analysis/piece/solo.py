"""Figures for one piece playing alone."""

from fractions import Fraction
from typing import Any

import numpy as np

from solver.analysis.figures import Mean, Percentiles, cdf, finite, percentiles
from solver.analysis.model import Model
from solver.errors import LimitError, SolverError
from solver.game.position import Position
from solver.game.step import step
from solver.game.values import is_whole
from solver.markov.solvers.exact import exact_mean
from solver.markov.structure import reachable
from solver.markov.time.distribution import MAX_STATES_WITH_FREE_STEPS
from solver.markov.time.lengths import ALMOST_ONE
from solver.markov.time.transient import spread_after
from solver.support.arrays import Floats
from solver.support.caching import cached_property
from solver.support.work import Budget
from solver.words.messages import Message
from solver.words.text import figure, percent, quoted

PMF_LEFT = 1e-9
MAX_PMF_TURNS = 100_000
SECONDS_FOR_POSITIONS = 20


class SoloTurns:
    """How many turns the piece takes."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def __repr__(self) -> str:
        return f"<Turns for one piece: mean {figure(self.mean, 4)}, std {figure(self.std)}>"

    def cdf(self, turns: Any) -> Any:
        """The chance of having finished by then. An array of turns gives an array."""
        lengths = self._model.solo_lengths
        return cdf(lengths.by if lengths else None, turns, int)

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
            position = done.position._replace(pieces=(done.position.mover.ready,))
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

    def __repr__(self) -> str:
        return f"<Solo figures: {self.summary}>"

    @property
    def summary(self) -> str:
        if self.finish_probability == 1:
            return f"one piece needs {figure(self.turns.mean, 4)} turns on average"
        return f"one piece finishes {percent(self.finish_probability)} of the time"

    def position_after(self, turns: int) -> Floats:
        """For each cell from 0 to the last, the chance that the piece is there after the turns."""
        if not is_whole(turns) or turns < 0:
            raise SolverError(f"The turns must be a whole number from 0, not {quoted(turns)}.")
        model = self._model
        spread = np.zeros(model.chain.end + 1)
        spread[model.start] = 1
        if model.chain.end > MAX_STATES_WITH_FREE_STEPS and not model.chain.costs.all():
            why = Message("state-limit", most=MAX_STATES_WITH_FREE_STEPS)
            raise LimitError(f"The position cannot be given: {why}.")
        try:
            with Budget(SECONDS_FOR_POSITIONS).in_force():
                spread = spread_after(model.chain, spread, int(turns))
        except LimitError as error:
            raise LimitError(f"The position cannot be given: {error}.") from None
        return np.bincount(model.cells, spread, model.board.size + 1).astype(float)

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
        for number, state in enumerate(model.steps.states[:-1]):
            traps[number] &= not state.is_mid_turn
        return list(np.unique(model.cells[:-1][traps]).tolist())

    @cached_property
    def rolls(self) -> Mean:
        return Mean(finite(self._model.solved.mean_steps(self._model.start)))
