"""What a search hands back."""

from dataclasses import dataclass
from typing import NamedTuple

from solver.analysis.model import Model
from solver.analysis.table.game_figures import GameFigures
from solver.design import Design
from solver.support.caching import cached_property
from solver.words.messages import Message
from solver.words.text import figure, listed
from solver.workshop.target import Target

Ends = tuple[int, int]  # A jump's start and end.


class Change(NamedTuple):
    """A jump before and after. `before` is None for a new one."""

    before: Ends | None
    after: Ends

    def __str__(self) -> str:
        after = "{} → {}".format(*self.after)
        return (
            "Moved {} → {} to {}".format(*self.before, after) if self.before else f"Added {after}"
        )


@dataclass(frozen=True, repr=False)
class SearchResult:
    """The best design found. `achieved` is its figure, from a fresh solve under all its rules."""

    design: Design
    target: Target
    achieved: float
    changes: tuple[Change, ...] = ()
    unused: tuple[Ends, ...] = ()  # Placed jumps that are hardly ever taken: no better was found.
    is_estimate: bool = False

    @property
    def met(self) -> bool:
        return not self.target.miss(self.achieved)

    @property
    def minutes(self) -> tuple[float | None, float | None]:
        """A whole game's mean, and the time within which nine in ten end."""
        return self._game.minutes.mean, self._game.minutes.percentiles["90"]

    def playing_time(self) -> list[str]:
        """Both figures, since either alone hides the other; and how to aim at the other."""
        if None in self.minutes:
            return []
        mean, most = (self._game.about + figure(minutes, 1) for minutes in self.minutes)
        both = f"{self._game.players} players need {mean} minutes on average"
        both += f", and 9 games in 10 end within {most}."
        if not self.target.minutes:
            return [both]
        return [both, Message("aim-at-mean" if self.target.percentile else "aim-at-most")]

    @cached_property
    def _game(self) -> GameFigures:
        return GameFigures(Model(self.design.board, self.design.rules))

    def __str__(self) -> str:
        has = self.target.describe(self.achieved) + ", by an estimate" * self.is_estimate
        unused = listed(f"{start} → {end}" for start, end in self.unused)
        caveat = f" Hardly ever taken: {unused}." if unused else ""
        if self.met:
            return f"Target met: {has} ({self.target.allowance}).{caveat}"
        off = f"{abs(self.achieved - self.target.value):,.{self.target.decimals}f}"
        wanted = f"{round(self.target.value, self.target.decimals):.10g}"
        unit = "turns" if self.target.turns else "minutes" if self.target.minutes else "points"
        is_short = (self.achieved < self.target.value) != bool(self.target.chance)
        fix = f"Try {'more' if is_short else 'fewer'} cells or snakes"
        fix += ", or fewer questions." if is_short and self.design.board.questions else "."
        missed = f"Target missed by {off} {unit}: the closest board has {has}, not {wanted}."
        return f"{missed}{caveat} {fix}"

    def __repr__(self) -> str:
        return f"<{self.design.board.summary}. {self}>"
