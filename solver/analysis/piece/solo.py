"""Figures for one piece playing alone."""

from fractions import Fraction
from typing import Any

import numpy as np

from solver.analysis.figures import Mean, Percentiles, cdf, finite, percentiles
from solver.analysis.model import Model
from solver.errors import LimitError, SolverError
from solver.game.values import is_whole
from solver.markov.structure import reachable
from solver.markov.time.distribution import MAX_STATES_WITH_FREE_STEPS
from solver.markov.time.lengths import ALMOST_ONE
from solver.markov.time.transient import distribution_after
from solver.support.arrays import Floats
from solver.support.caching import cached_property
from solver.support.work import Budget
from solver.words.messages import Message
from solver.words.text import figure, percent, quoted

PMF_LEFT = 1e-9  # `pmf` stops once less than this is still to finish.
MAX_PMF_TURNS = 100_000
SECONDS_FOR_POSITIONS = 20


class SoloTurns:
    """How many turns the piece takes. A figure that is infinite or left out is None."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def __repr__(self) -> str:
        return f"<Turns for one piece: mean {figure(self.mean, 4)}, std {figure(self.std)}>"

    def cdf(self, turns: Any) -> Any:
        """The chance of having finished by then, or None if the distribution is left out.

        - `turns`: a number of turns. Several give an array.
        """
        lengths = self._model.solo_lengths
        return cdf(lengths.by if lengths else None, turns, int)

    @property
    def mean(self) -> float | None:
        """The mean number of turns."""
        return finite(self._model.solved.mean(self._model.start))

    @property
    def error_bound(self) -> float | None:
        """The most that `mean` can be off, as a share of itself."""
        return None if self.mean is None else self._model.error_bound

    @property
    def exact(self) -> Fraction | None:
        """`mean` as a fraction. Raises LimitError if that would take too long."""
        return self._model.exact_mean

    @cached_property
    def mean_if_finished(self) -> float | None:
        """The mean over the games that do finish."""
        return finite(self._model.solved.mean_if_ended(self._model.start))

    @cached_property
    def std(self) -> float | None:
        """The standard deviation."""
        return finite(self._model.solved.standard_deviation(self._model.start))

    @property
    def min(self) -> int | None:
        """The fewest turns in which the piece can finish."""
        return self._model.shortest_game[0] if self._model.shortest_game else None

    @property
    def min_rolls(self) -> list[int] | None:
        """Rolls that finish in `min` turns: the fewest, and of those the lowest first."""
        if self._model.shortest_game is None:
            return None
        return [outcome.roll for _, outcome in self._model.shortest_outcomes()]

    @property
    def min_answers(self) -> list[bool]:
        """The answers that go with `min_rolls`, for the questions that those rolls bring."""
        if not self._model.board.questions:
            return []
        answers = (done.answer for _, done in self._model.shortest_steps())
        return [answer for answer in answers if answer is not None]

    @property
    def mode(self) -> int | None:
        """The likeliest number of turns."""
        lengths = self._model.solo_lengths
        return lengths.mode() if lengths else None

    @cached_property
    def percentiles(self) -> Percentiles[int]:
        """The least number of turns by which each share of games is finished."""
        lengths = self._model.solo_lengths
        return percentiles(lambda share: lengths.percentile(share) if lengths else None)

    @cached_property
    def pmf(self) -> list[float] | None:
        """The chance of finishing in exactly 0, 1, 2, … turns, for up to MAX_PMF_TURNS."""
        lengths = self._model.solo_lengths
        if lengths is None:
            return None
        return list(lengths.probabilities(min(lengths.reach(PMF_LEFT), MAX_PMF_TURNS)).tolist())


class Solo:
    """The figures for the first seat's piece, playing alone."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.turns = SoloTurns(model)

    def __repr__(self) -> str:
        return f"<Solo figures: {self.summary}>"

    @property
    def summary(self) -> str:
        """The main figure, as a phrase."""
        if self.finish_probability == 1:
            return f"one piece needs {figure(self.turns.mean, 4)} turns on average"
        return f"one piece finishes {percent(self.finish_probability)} of the time"

    def position_after(self, turns: int) -> Floats:
        """For each cell from 0 to the last, the chance that the piece is there after some turns.

        - `turns`: how many, as a whole number from 0. Missed turns count.
        """
        if not is_whole(turns) or turns < 0:
            raise SolverError(f"The turns must be a whole number from 0, not {quoted(turns)}.")
        model = self._model
        initial = np.zeros(model.chain.end + 1)
        initial[model.start] = 1
        if model.chain.end > MAX_STATES_WITH_FREE_STEPS and not model.chain.costs.all():
            why = Message("state-limit", most=MAX_STATES_WITH_FREE_STEPS)
            raise LimitError(f"The position cannot be given: {why}.")
        try:
            with Budget(SECONDS_FOR_POSITIONS).in_force():
                by_state = distribution_after(model.chain, initial, int(turns))
        except LimitError as error:
            raise LimitError(f"The position cannot be given: {error}.") from None
        return np.bincount(model.cells, by_state, model.board.size + 1).astype(float)

    @property
    def finish_probability(self) -> float | None:
        """The chance that the piece ever finishes. It is exactly 1 only if that is certain."""
        chance = float(self._model.solved.end_probability[self._model.start])
        return chance if self._model.is_certain else finite(min(chance, ALMOST_ONE))

    @cached_property
    def trap_cells(self) -> list[int]:
        """The cells that the piece can reach, and from which it cannot finish."""
        model = self._model
        if model.is_certain:
            return []
        traps = model.solved.doomed & reachable(model.chain, model.start)
        # A cell is no trap if the piece can still get away when it stands there between turns.
        for number, state in enumerate(model.steps.listed[:-1]):
            if state.is_mid_turn:
                traps[number] = False
        return list(np.unique(model.cells[:-1][traps]).tolist())

    @cached_property
    def rolls(self) -> Mean:
        """How many rolls the piece takes."""
        return Mean(finite(self._model.solved.mean_steps(self._model.start)))
