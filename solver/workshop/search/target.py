"""What a design should achieve, and how to measure a board against it."""

import math
import operator
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple, cast

from solver.analysis.compiler import expected_turns
from solver.analysis.model import Model
from solver.analysis.race.game_figures import GameFigures
from solver.design import Design
from solver.errors import WrongTypeError, refuse
from solver.game.rules import Rules
from solver.game.values import is_between, settle
from solver.markov.time.lengths import Lengths, least
from solver.words.text import counted, quoted

DEFAULT_TOLERANCE = 0.01
MINUTES_WINDOW = CHANCE_WINDOW = 0.5
COMEBACK_WINDOW = 1.0
# With no length asked for, a game should be about as long as it is now.
USUAL_STRETCH = 1.1  # A new board's mean, over that of the bare track.
USUAL_LEEWAY = 0.15  # The tolerance, as a share of the present mean.
USUAL_QUESTIONS = 0.2  # In a turn, if the jumps ask them.
LEAST_EVENNESS = 0.4  # Then the quickest groups still play for much of the lesson.
MAX_TARGET = 1_000_000
MOST_DECIMALS = 14  # A float holds no more.

Window = tuple[float, float]


class ExactFigure(NamedTuple):
    """What a board achieves, from a solve under all its rules.

    - `achieved`: its figure in the target's units, or infinity if it has none.
    - `means`: the solo means at which boards like it would meet the target.
    - `is_simulated`: whether it comes from simulated games, as pieces meet past the exact limits.
    - `evenness`: for a target in minutes, the 5th percentile of a game's length over its 90th.
    """

    achieved: float
    means: Window | None = None
    is_simulated: bool = False
    evenness: float = 1


@dataclass(frozen=True, kw_only=True)
class Target:
    """What a board should achieve. Give one of `turns`, `minutes` and `chance`, or only `comeback`.

    - `turns`: the mean number of turns that one piece needs.
    - `minutes`: the mean length of a whole game.
    - `percentile`: makes `minutes` the time within which this percentage of games end. That time
      must lie within the tolerance below `minutes`.
    - `tolerance`: how far the figure may be from `turns` or `minutes`: by default 0.01, or 0.5.
    - `chance`: the chance, in percent, that one piece finishes in time.
    - `within`: the number of turns that `chance` is for.
    - `points`: how far the chance may be from `chance`, in percentage points.
    - `comeback`: the chance, in percent, that the halfway leader loses. It may be a point off.

    >>> str(Target(minutes=20, percentile=90))
    '90% of games over within 20 minutes'
    """

    turns: float | None = None
    minutes: float | None = None
    percentile: float | None = None
    tolerance: float = cast(float, None)  # It is settled by the unit.
    chance: float | None = None
    within: int | None = None
    points: float = CHANCE_WINDOW
    comeback: float | None = None

    def __post_init__(self) -> None:
        if self.tolerance is None:
            settle(self, tolerance=MINUTES_WINDOW if self.minutes else DEFAULT_TOLERANCE)
        limits = {
            "turns": MAX_TARGET,
            "minutes": MAX_TARGET,
            "tolerance": 1000,
            "percentile": 100,
            "chance": 100,
            "points": 50,
            "comeback": 100,
        }
        faults = []
        for name, most in limits.items():
            value = getattr(self, name)
            if value is not None and not (isinstance(value, Real) and 0 < float(value) < most):
                faults.append(
                    f"The target's {name} must be above 0 and below {most:,}, not {quoted(value)}."
                )
        lengths = 3 - [self.turns, self.minutes, self.chance].count(None)
        if lengths > 1 or (lengths == 0 and self.comeback is None):
            faults.append("Give one target: in turns, in minutes, or a chance.")
        elif self.minutes is None and self.percentile is not None:
            faults.append("A percentile needs a target in minutes.")
        elif self.turns is self.minutes is None and self.tolerance != DEFAULT_TOLERANCE:
            faults.append("A tolerance needs a target in turns or in minutes.")
        elif self.chance is None and self.within is not None:
            faults.append("A limit of turns needs a target chance to finish within it.")
        elif self.chance is not None and not is_between(self.within, 1, MAX_TARGET):
            faults.append("A target chance needs the whole number of turns to finish within.")
        refuse(faults)

    def __str__(self) -> str:
        length = self.describe(self.value, ".10g") if self.value else ""
        comeback = f"a comeback in {self.comeback:g}% of games" if self.comeback else ""
        return ", and ".join(filter(None, (length, comeback)))

    @property
    def value(self) -> float:
        """The number asked for: turns, minutes or percent."""
        return self.turns or self.minutes or self.chance or 0

    def describe(self, value: float, style: str = "") -> str:
        """A `value` of the measured figure, in words. `style` is a format for the number."""
        number = format(value, style or f",.{self.decimals}f")
        if self.turns:
            return f"a solo mean of {number} turns"
        if self.within:
            return f"a {number}% chance to finish within {counted(self.within, 'turn')}"
        if self.percentile:
            return f"{self.percentile:g}% of games over within {number} minutes"
        return f"a mean of {number} minutes a game"

    @property
    def decimals(self) -> int:
        """The decimal places that are enough to show whether the target is met."""
        if self.chance:
            return 2
        places_of_tolerance = -math.floor(math.log10(min(self.tolerance, 0.1)))
        return min(places_of_tolerance + 1, MOST_DECIMALS)

    @property
    def window(self) -> Window:
        """The least and the greatest figure that meet the target."""
        below = self.points if self.chance else self.tolerance
        above = 0 if self.percentile else below
        return self.value - below, self.value + above

    @property
    def allowance(self) -> str:
        """The window in words.

        >>> Target(minutes=4).allowance
        'anything from 3.5 to 4.5 counts'
        """
        low, high = (round(edge, self.decimals) for edge in self.window)
        return f"anything from {max(low, 0):.12g} to {high:.12g} counts"

    def miss(self, value: float) -> float:
        """How far a figure lies outside the window: 0 if it meets the target."""
        low, high = self.window
        return max(low - value, value - high, 0)

    def usual_means(self, rules: Rules, has_questions: bool) -> Window:
        """A first guess at the solo means that meet the target, from how usual boards behave."""
        low, high = self.window
        if self.within:  # Lengths are roughly log-logistic about 85% of their mean.
            shares = (min(max(edge / 100, 1e-3), 1 - 1e-3) for edge in (high, low))
            low, high = (self.within / 0.85 * (1 / share - 1) ** 0.31 for share in shares)
        elif self.minutes:  # The winner is quicker than a usual piece, the more so among many.
            questions = USUAL_QUESTIONS if has_questions else 0
            seconds = rules.seconds_per_turn + questions * rules.seconds_per_question
            rounds = 60 / seconds / rules.players * rules.players**0.5
            tail = (100 / self.percentile - 1) ** 0.2 if self.percentile else 1
            low, high = low * rounds * tail, high * rounds * tail
        return low, high

    def stretch(self, design: Design, has_questions: bool) -> float:
        """The logarithm of the solo mean that it asks for, over that of the bare track."""
        low, high = self.usual_means(design.rules, has_questions)
        faces, weights = design.rules.odds
        stride = sum(map(operator.mul, faces, weights)) / sum(weights)
        return math.log(max((low + high) / 2, 0.1) * max(stride, 0.5) / design.board.size)

    def exact_figure(self, model: Model) -> ExactFigure:
        """The figure that the model's board achieves. It is infinite if a game may not end."""
        if model.solved.at_risk[model.seat_states].any():
            return ExactFigure(math.inf)
        mean = model.solved.mean(model.start)
        low, high = self.window
        if self.turns:
            return ExactFigure(mean, self.window)
        # The window of means supposes that all lengths grow in proportion to the solo mean.
        if self.within:
            lengths = model.solo_lengths
            if not lengths:
                return ExactFigure(math.inf)
            late, soon = (_turns_for(lengths, edge / 100) for edge in (high, low))
            means = mean * self.within / late, mean * self.within / soon
            return ExactFigure(100 * lengths.by(self.within), means)
        if model.race is None or not model.methods.has_usual_game:
            return ExactFigure(math.inf)
        game = GameFigures(model)
        minutes = game.mean_minutes
        if self.percentile:
            minutes = game.minutes_for(game.turns_within(self.percentile / 100))
        if not minutes:
            return ExactFigure(math.inf)
        means = low * mean / minutes, high * mean / minutes
        return ExactFigure(minutes, means, model.race.estimate is not None, evenness(game))


def evenness(game: GameFigures) -> float:
    """The 5th percentile of a game's length over its 90th."""
    return (game.turns_within(0.05) or 1) / (game.turns_within(0.9) or 1)


def _turns_for(lengths: Lengths, share: float) -> float:
    """The turns by which this share has finished, joining the whole turns by straight lines."""
    share = min(max(share, 1e-9), 1 - 1e-9)
    turn = least(lambda turns: lengths.by(turns) >= share)
    before, after = lengths.by(turn - 1), lengths.by(turn)
    return turn - (after - share) / (after - before)


def as_target(given: object, design: Design, is_new: bool) -> Target:
    """What a search was handed, with a length. With none given, that is the design's usual one."""
    if not isinstance(given, Target | None):
        raise WrongTypeError.of(given, "a Target, such as Target(turns=30)")
    if given and given.value:
        return given
    bare = design.board.changed(jumps=design.sign_jumps) if is_new else design.board
    mean = min(expected_turns(bare, design.rules), 3 * design.board.size)
    return Target(
        turns=round(mean * (USUAL_STRETCH if is_new else 1), 1),
        tolerance=max(round(USUAL_LEEWAY * mean, 1), 0.1),
        comeback=given.comeback if given else None,
    )
