"""What each jump is worth: how often it is used, whether the table meets it, what it costs."""

from collections import Counter
from contextlib import suppress

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.analysis.estimate import share_error
from solver.analysis.figures import finite
from solver.analysis.independent import IndependentRace
from solver.analysis.model import Model
from solver.caching import cached_property
from solver.errors import LimitError
from solver.markov.absorption import Absorption
from solver.markov.distribution import endings
from solver.markov.exact import exact_mean
from solver.text import percent

EFFECT_ACCURACY = 1e-6  # Far below the two decimals that are shown.


def expected_uses(model: Model) -> dict[int, float]:
    """By start. Each jump passes its pieces on to the next of its chain, first links first."""
    jumps = model.board.jumps
    uses = dict(zip(jumps, model.entries[list(jumps)].tolist(), strict=True))
    feeders = Counter(jumps.values())
    ready = [start for start in jumps if not feeders[start]]
    for start in ready:
        if (end := jumps[start]) in jumps:
            uses[end] += uses[start]
            feeders[end] -= 1
            if not feeders[end]:
                ready.append(end)
    return uses


class JumpFigures:
    """One jump's figures. `start` and `end` are the JSON's "from" and "to"."""

    def __init__(self, model: Model, start: int, uses: float) -> None:
        self._model = model
        self.start, self.end = start, model.board.jumps[start]
        self.expected_uses = finite(uses)

    @cached_property
    def effect(self) -> float | None:
        """The solo mean with the jump, minus the mean without it."""
        model = self._model
        if not (model.prices_jumps and model.is_certain):
            return None
        without = CompiledGame(model.board.without_jump(self.start), model.rules, model.starts)
        means = [game.solved.mean(game.start) for game in (model, without)]
        if (effect := finite(means[0] - means[1])) is None:
            return None
        bounds = [game.solved.solution.error_bound for game in (model, without)]
        if max(bounds) * sum(means) <= EFFECT_ACCURACY * max(abs(effect), 1):
            return effect
        # Beside means this large the difference is lost in rounding, but not between fractions.
        try:
            exact, exact_without = (exact_mean(game.chain, game.start) for game in (model, without))
        except LimitError:
            return None
        return float(exact - exact_without) if exact and exact_without else None

    @property
    def seen_standard_error(self) -> float | None:
        """None unless `seen` is an estimate, as it is under capture."""
        if self.seen is None or not self._model.rules.capture:
            return None
        return share_error(self.seen, len(self._model.sample.first_batch.turns))

    @property
    def seen_text(self) -> str:
        return percent(self.seen, is_estimate=self.seen_standard_error is not None)

    @cached_property
    def seen(self) -> float | None:
        """The probability that some player takes the jump before the game ends.

        Let taking the jump stop a piece, as finishing does. The jump is seen if it is what stops
        the first piece to stop.
        """
        model, board = self._model, self._model.board
        if not model.prices_jumps or model.race is None:
            return None
        if model.rules.capture:
            with suppress(LimitError):
                return model.sample.seen(self.start)
            return None
        leads_here = np.zeros(board.size + 1, bool)
        leads_here[[cell for cell in board.jumps if self.start in board.jumps_taken(cell)]] = True
        takes = leads_here[model.jumps_entered]  # NO_LANDING indexes the final cell: never a start.
        solved = Absorption(model.chain.ended_by(takes))
        horizon = None if model.solved.at_risk.any() else model.race.rounds_to_settle(1e-13)
        try:
            known = {
                state: endings(solved, state, takes, horizon) for state in {*model.seat_states}
            }
        except LimitError:
            return None
        stops, takings = zip(*(known[state] for state in model.seat_states), strict=True)
        return min(sum(IndependentRace(stops).wins(takings)), 1.0)
