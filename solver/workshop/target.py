"""What a design should achieve, and how to measure a board against it."""

import math
from dataclasses import dataclass
from numbers import Real

from solver.analysis.game_figures import GameFigures, minutes_for
from solver.analysis.model import Model
from solver.errors import refuse
from solver.game.rules import Rules
from solver.text import figure, quoted

DEFAULT_TOLERANCE = 0.01
MINUTES_WINDOW = 0.5
MAX_TARGET = 1e6


@dataclass(frozen=True, kw_only=True)
class Target:
    """A solo mean in `turns`, give or take `tolerance`; or `minutes` for the table.

    The table's mean may be half a minute off. A `percentile` of its length must lie in the half
    minute up to `minutes`.

    >>> str(Target(minutes=20, percentile=90))
    '90% of games over within 20 minutes'
    """

    turns: float | None = None
    minutes: float | None = None
    percentile: float | None = None
    tolerance: float = DEFAULT_TOLERANCE

    def __post_init__(self) -> None:
        limits = {"turns": MAX_TARGET, "minutes": MAX_TARGET, "percentile": 100, "tolerance": 1000}
        faults = [
            f"The target's {name} must be above 0 and below {most:,.0f}, not {quoted(value)}."
            for name, most in limits.items()
            if (value := getattr(self, name)) is not None
            and not (isinstance(value, Real) and 0 < float(value) < most)
        ]
        if (self.turns is None) == (self.minutes is None):
            faults.append("Give a target in turns or in minutes, and not both.")
        elif self.turns is not None and self.percentile is not None:
            faults.append("A percentile needs a target in minutes.")
        elif self.minutes is not None and self.tolerance != DEFAULT_TOLERANCE:
            faults.append(
                "A tolerance needs a target in turns. Minutes are met within half a minute."
            )
        refuse(faults)

    def __str__(self) -> str:
        return self.describe(self.value, ".10g")

    @property
    def value(self) -> float:
        """The number asked for, in turns or minutes."""
        return self.turns or self.minutes or 0

    def describe(self, value: float, style: str = "") -> str:
        """A value of the measured figure, in words."""
        number = f"{value:{style}}" if style else figure(value, self.decimals)
        if self.turns:
            return f"a solo mean of {number} turns"
        if self.percentile:
            return f"{self.percentile:g}% of games over within {number} minutes"
        return f"a mean of {number} minutes at the table"

    @property
    def decimals(self) -> int:
        """Enough to show whether the target is met."""
        return min(1 - math.floor(math.log10(min(self.tolerance, 0.1))), 14) if self.turns else 2

    @property
    def window(self) -> tuple[float, float]:
        """The least and the greatest figure that meet the target."""
        if self.turns:
            return self.turns - self.tolerance, self.turns + self.tolerance
        return self.value - MINUTES_WINDOW, self.value + (0 if self.percentile else MINUTES_WINDOW)

    @property
    def allowance(self) -> str:
        """The window in words.

        >>> Target(minutes=4).allowance
        'anything from 3.5 to 4.5 counts'
        """
        low, high = self.window
        return f"anything from {max(low, 0):.14g} to {high:.14g} counts"

    def miss(self, value: float) -> float:
        """How far a figure lies outside the window: 0 if it meets the target."""
        low, high = self.window
        return max(low - value, value - high, 0)

    def usual_solo_mean(self, rules: Rules) -> float:
        """A first guess at the solo mean of a board that meets the target."""
        if self.turns:
            return self.turns
        rounds = self.value * 60 / rules.seconds_per_turn / rules.players
        return rounds / 0.75  # The winner needs about three quarters of the usual turns.

    def measure(self, model: Model) -> tuple[float, bool]:
        """The board's figure, and whether it is an estimate. Infinite if a game may not end."""
        if model.solved.at_risk[model.seat_states].any():
            return math.inf, False
        if self.turns:
            return model.solved.mean(model.start), False
        if model.race is None or model.race.never:
            return math.inf, False
        minutes = GameFigures(model).mean_minutes
        if self.percentile:
            minutes = minutes_for(model.race.percentile(self.percentile / 100), model.rules)
        return minutes or math.inf, model.race.estimate is not None
