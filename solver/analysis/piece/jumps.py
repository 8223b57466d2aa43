"""What each jump is worth: how often it is used, whether a game meets it, and what it costs."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.analysis.figures import finite
from solver.analysis.model import Model
from solver.analysis.race.estimate import share_error
from solver.analysis.race.independent import IndependentRace
from solver.errors import LimitError
from solver.game.endless import EndlessTurnError
from solver.markov.absorption import Absorption
from solver.markov.chain import SMALL_STATES
from solver.markov.time.distribution import endings
from solver.markov.time.lengths import ALMOST_ONE
from solver.support.caching import cached_property
from solver.support.progress import report
from solver.support.work import SECOND, Budget
from solver.words.text import percent

EFFECT_ACCURACY = 1e-6  # Far below the two decimals that are shown.
MOST_EFFECT_ERROR = 1e-3  # In turns.
HUGE_EFFECT = 1e3  # A larger effect needs only to be right to EFFECT_ACCURACY of itself.
SECONDS_FOR_EFFECTS = 1.0
USUAL_SECONDS_FOR_EFFECTS = 60  # On a board of the usual size.
SECONDS_FOR_SEEN = 0.5  # It also gets what the distribution left.
SETTLED = 1e-13  # The chance that a game outlasts the rounds for which `seen` is followed.


def expected_uses(model: Model) -> dict[int, float]:
    """For each jump's start, the mean number of times that a solo game takes the jump."""
    jumps = model.board.jumps
    uses = dict(zip(jumps, model.flows.entries[list(jumps)].tolist(), strict=True))
    if model.board.chains == "one":
        return uses
    # A jump passes its uses on to the next of its chain, once all that feed it have done so.
    feeders = Counter(jumps.values())
    ready = [start for start in jumps if not feeders[start]]
    for start in ready:  # The list grows as it is read.
        end = jumps[start]
        if end in jumps:
            uses[end] += uses[start]
            feeders[end] -= 1
            if not feeders[end]:
                ready.append(end)
    return uses


class Prices:
    """The figures that cost a solve for each jump, the most used first, while a budget lasts."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.uses = expected_uses(model)
        self.needed: set[int] = set()  # The priced jumps without which a game may never finish.

    @cached_property
    def effects(self) -> dict[int, float | None]:
        """Each priced jump's `effect`, by its start. None where the mean without it is infinite."""
        if not self.model.is_certain:
            return {}
        return self._each(
            self._effect, self.model.budgets.new(SECONDS_FOR_EFFECTS, USUAL_SECONDS_FOR_EFFECTS)
        )

    @cached_property
    def seen(self) -> dict[int, float | None]:
        """Each priced jump's chance to be `seen`, by its start."""
        model = self.model
        race = model.race if model.budgets.prices_jumps else None
        if race is None:
            return {}
        if model.meeting:
            with suppress(LimitError):
                return {start: model.methods.sample.seen(start) for start in self.uses}
            return {}
        horizon = None if model.solved.at_risk.any() else race.rounds_to_settle(SETTLED)
        was_slow_to_list = bool(model.steps.listed) and model.chain.end > 2 * SMALL_STATES
        spare = 0 if was_slow_to_list else model.budgets.lengths.left / SECOND
        budget = model.budgets.new(SECONDS_FOR_SEEN + spare)
        return self._each(lambda start: self._seen(start, horizon), budget)

    def _each(
        self, price: Callable[[int], float | None], budget: Budget
    ) -> dict[int, float | None]:
        """The `price` of each jump by its start, for as many as the `budget` covers."""
        if not self.model.budgets.prices_jumps:
            return {}
        priced: dict[int, float | None] = {}
        starts = sorted(self.uses, key=lambda start: -self.uses[start])
        with suppress(LimitError), budget.in_force():
            for start in starts:
                report("Pricing each jump", len(priced) / len(starts))
                priced[start] = price(start)
        return priced

    def _effect(self, start: int) -> float | None:
        model = self.model
        try:
            without = CompiledGame(
                model.board.without_jump(start), model.rules, model.starts, model
            )
        except EndlessTurnError:
            without = None
        if without is None or without.solved.at_risk[without.start]:
            self.needed.add(start)
            return None
        mean = model.solved.mean(model.start)
        mean_without = without.solved.mean(without.start)
        effect = finite(mean - mean_without)
        if effect is None:
            return None
        relative_error = max(game.error_bound for game in (model, without))
        error_bound = relative_error * (mean + mean_without)
        has_enough_digits = error_bound <= EFFECT_ACCURACY * max(abs(effect), 1)
        if has_enough_digits and (error_bound < MOST_EFFECT_ERROR or abs(effect) > HUGE_EFFECT):
            return effect
        # Beside means this large the difference is lost in rounding, but not between fractions.
        exact, exact_without = model.exact_mean, without.exact_mean
        return float(exact - exact_without) if exact and exact_without else None

    def _seen(self, start: int, horizon: int | None) -> float:
        """The chance that somebody takes the jump from `start`, followed for `horizon` rounds.

        Let taking the jump stop a piece, as finishing does. The jump is seen if it is what stops
        the first piece to be stopped.
        """
        model = self.model
        board = model.board
        leads_here = np.zeros(board.size + 1, bool)
        leads_here[[cell for cell in board.jumps if start in board.jumps_taken(cell)]] = True
        takes = leads_here[model.steps.rides]  # NO_CELL indexes the final cell: never a start.
        solved = Absorption(model.chain.ended_by(takes))
        known = {state: endings(solved, state, takes, horizon) for state in {*model.seat_states}}
        stops, takings, finishes = zip(*(known[state] for state in model.seat_states), strict=True)
        race = IndependentRace(stops)
        # The chance to miss it has no subtraction in it, so it is 0 just when that cannot happen.
        is_certain = not race.never and not any(race.wins(finishes))
        return 1.0 if is_certain else min(sum(race.wins(takings)), ALMOST_ONE)


class JumpFigures:
    """One jump's figures. One that is infinite or left out is None.

    - `start` and `end`: its cells, which are the JSON's "from" and "to".
    - `expected_uses`: the mean number of times that a solo game takes it.
    """

    def __init__(self, prices: Prices, start: int) -> None:
        self._prices = prices
        self.start = start
        self.end = prices.model.board.jumps[start]
        self.expected_uses = finite(prices.uses[start])

    def __repr__(self) -> str:
        return f"<jump {self.start} → {self.end}>"

    @property
    def effect(self) -> float | None:
        """The solo mean with the jump, minus the mean without it."""
        return self._prices.effects.get(self.start)

    @property
    def seen(self) -> float | None:
        """The probability that some player takes the jump before the game ends."""
        return self._prices.seen.get(self.start)

    @property
    def seen_standard_error(self) -> float | None:
        """The standard error of `seen`. None unless that is an estimate, because pieces meet."""
        model = self._prices.model
        if self.seen is None or not model.meeting:
            return None
        return share_error(self.seen, len(model.methods.sample.first_batch.turns))

    @property
    def seen_text(self) -> str:
        """`seen` as a percentage, marked if it is an estimate."""
        return percent(self.seen, is_estimate=self.seen_standard_error is not None)
