"""What a search hands back."""

from dataclasses import dataclass
from typing import NamedTuple

from solver.analysis.all_figures import Analysis
from solver.analysis.model import Model
from solver.analysis.notes import both_ends
from solver.analysis.race.drama import Drama
from solver.analysis.race.game_figures import GameFigures
from solver.design import Design
from solver.game.board import Board
from solver.game.jumps import Jump
from solver.game.rules import Rules
from solver.support.caching import cached_property
from solver.words.messages import Message
from solver.words.text import figure, listed, percent
from solver.workshop.search.target import COMEBACK_WINDOW, Target

NEAR_MISS = 0.01  # As a share of the target.


class Change(NamedTuple):
    """A jump before and after. `before` is None for a new one."""

    before: Jump | None
    after: Jump

    def __str__(self) -> str:
        after = "{} → {}".format(*self.after)
        if self.before is None:
            return f"Added {after}"
        return "Moved {} → {} to {}".format(*self.before, after)


@dataclass(frozen=True, repr=False)
class SearchResult:
    """What `make_board` or `tune_board` found.

    - `design`: the best design.
    - `target`: what was asked for.
    - `achieved`: the design's figure in the target's units, from a solve under all its rules.
    - `changes`: the jumps that tuning moved or added. A new board lists none.
    - `unused`: the placed jumps that are hardly ever taken, if no better board was found.
    - `is_estimate`: whether `achieved` comes from simulation.
    - `ends_sooner`: whether the target is a time to end within, which no board found could fill.
    - `notes`: what else to know, such as a size that would do better.
    - `evenness`: for a target in minutes, the 5th percentile of a game's length over its 90th.
    - `is_flawless`: whether it meets the length, and the search found nothing to criticise.
    """

    design: Design
    target: Target
    achieved: float
    changes: tuple[Change, ...] = ()
    unused: tuple[Jump, ...] = ()
    is_estimate: bool = False
    ends_sooner: bool = False
    notes: tuple[str, ...] = ()
    evenness: float = 1
    is_flawless: bool = False

    @property
    def met(self) -> bool:
        """Whether the design meets the target."""
        return self.meets_length and self._has_comeback

    @property
    def meets_length(self) -> bool:
        """Whether it meets the target's length."""
        return self.ends_sooner or not self.target.miss(self.achieved)

    @cached_property
    def comeback(self) -> float | None:
        """The chance, in percent, that the halfway leader loses."""
        return comeback_percent(self.design.board, self.design.rules)

    @property
    def _has_comeback(self) -> bool:
        wanted = self.target.comeback
        return wanted is None or (
            self.comeback is not None and abs(self.comeback - wanted) <= COMEBACK_WINDOW
        )

    @property
    def minutes(self) -> tuple[float | None, float | None]:
        """A whole game's mean, and the time within which nine in ten end."""
        return self.game.minutes.usual, self.game.minutes.percentiles["90"]

    def playing_time(self) -> list[str]:
        """Sentences on how long a game takes, and on how to aim at another of its figures."""
        if not (sentences := both_ends(self.game)):
            return []
        in_class = self._analysis.as_a_class_plays.game
        if in_class is not self.game and in_class.minutes.usual:
            mean, most = (figure(minutes, 1) for minutes in self.class_minutes)
            sentences.append(
                f"That is with {self.design.rules.strategy} play. A class will go furthest, and "
                f"need {in_class.about}{mean} minutes, with 9 in 10 within {in_class.about}{most}. "
                "To aim at that time, set the strategy to furthest."
            )
        if self.game.has_draws:
            drawn = percent(1 - (self.game.finish_probability or 0), bool(self.game.estimate))
            sentences.append(
                f"Take care: {drawn} of games are drawn. The times are for the others."
            )
        if self.target.minutes:
            sentences.append(Message("aim-at-mean" if self.target.percentile else "aim-at-most"))
        return sentences

    @property
    def class_minutes(self) -> tuple[float | None, float | None]:
        """The same as `minutes`, if every player goes furthest."""
        minutes = self._analysis.as_a_class_plays.game.minutes
        return minutes.usual, minutes.percentiles["90"]

    @cached_property
    def _analysis(self) -> Analysis:
        return Analysis(self.design.board, self.design.rules)

    @property
    def game(self) -> GameFigures:
        """The figures of the design's whole game."""
        return self._analysis.game

    def __str__(self) -> str:
        target = self.target
        has = target.describe(self.achieved)
        if self.is_estimate:
            has += ", by an estimate"
        unused = listed(f"{start} → {end}" for start, end in self.unused)
        caveat = f" Hardly ever taken: {unused}." if unused else ""
        if target.comeback:
            about = "≈" if self.design.meeting else ""
            caveat = (
                f" The halfway leader loses {about}{figure(self.comeback, 1)}% of games.{caveat}"
            )
        if self.meets_length and not self._has_comeback:
            fix = (
                "Try more players, or more jumps"
                if (self.comeback or 0) < (target.comeback or 0)
                else "Try fewer players or snakes"
            )
            missed = f"Target missed: the board has {has}, but not {target.comeback:g}% comebacks."
            return f"{missed}{caveat} {fix}."
        if self.ends_sooner:
            sooner = f"{target.value - self.achieved:.1f} minutes sooner than {target.value:g}"
            why = "no good board was found that fills the time"
            return f"Target met: {has}. That is {sooner}: {why}.{caveat}"
        if self.met:
            return f"Target met: {has} ({target.allowance}).{caveat}"
        off = f"{abs(self.achieved - target.value):,.{target.decimals}f}"
        wanted = f"{round(target.value, target.decimals):.10g}"
        missed = f"Target missed by {off} {self._unit}: the closest board has {has}, not {wanted}."
        return f"{missed}{caveat} {self._advice()}"

    @property
    def _unit(self) -> str:
        if self.target.turns:
            return "turns"
        return "minutes" if self.target.minutes else "points"

    def _advice(self) -> str:
        """What to try after a miss."""
        if is_near_miss(self):
            return "Allow more time or more changes, or a wider tolerance."
        if not is_too_short(self):
            return "Try fewer cells or snakes."
        return "Try more cells or snakes."

    def __repr__(self) -> str:
        return f"<{self.design.summary}. {self}>"


def is_near_miss(result: SearchResult) -> bool:
    """Whether the search, and not the size of the board, is to blame for a miss."""
    return result.target.miss(result.achieved) < NEAR_MISS * result.target.value


def is_too_short(result: SearchResult) -> bool:
    """Whether its game ends sooner than its target asks."""
    is_below = result.achieved < result.target.value
    # A low chance to finish in time means a long game.
    return not is_below if result.target.chance else is_below


def comeback_percent(board: Board, rules: Rules) -> float | None:
    """The chance of a comeback, in the unit of a target."""
    chance = Drama(Model(board, rules)).comeback
    return None if chance is None else 100 * chance
