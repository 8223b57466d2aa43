"""Figures for the whole game, with all its players."""

from dataclasses import dataclass, field, replace
from typing import Any, Generic

from solver.analysis.figures import Length, Mean, Percentiles, cdf, finite, percentiles
from solver.analysis.model import Model
from solver.analysis.race.drama import mean_questions
from solver.analysis.race.independent import any_of
from solver.analysis.race.race import Estimate, Race
from solver.markov.time.lengths import ALMOST_ONE
from solver.support.caching import cached_property

SLACK = 1 + 1e-14  # So that the minutes of a number of turns hold that many, despite rounding.


@dataclass(frozen=True)
class Duration(Generic[Length]):
    """How long a game takes, in one unit: turns, rounds or minutes.

    - `mean`: None if it is infinite or left out.
    - `mean_if_finished`: the mean over the games that somebody wins.
    - `percentiles`: the least length by which each share of games is over. Draws are left out.
    - `usual`: the mean to show: `mean`, or `mean_if_finished` where games may be drawn.

    The rest serve only `cdf`.
    """

    mean: float | None
    mean_if_finished: float | None
    percentiles: Percentiles[Length]
    usual: float | None = field(repr=False)
    _race: Race | None = field(repr=False, compare=False)  # None if it is left out.
    _turns_in_a_unit: float = field(repr=False, compare=False)
    _is_whole: bool = field(default=True, repr=False, compare=False)  # Only whole units count.

    def cdf(self, length: Any) -> Any:
        """The chance that the game is over by then, or None if the distribution is left out.

        - `length`: a number of this duration's units. Several give an array.
        """

        def turns(length: float) -> int:
            units = int(length) if self._is_whole else length * SLACK
            return int(units * self._turns_in_a_unit)

        return cdf(self._race.by if self._race else None, length, turns)


class GameFigures:
    """Who wins the game and how long it takes. A figure that is infinite or left out is None."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.players = model.rules.players

    def __repr__(self) -> str:
        return f"<Figures for {self.players} players: win_probability, rounds, turns, minutes>"

    @property
    def estimate(self) -> Estimate | None:
        """How these figures were simulated, or None if they are exact."""
        return self._model.race.estimate if self._model.race else None

    @property
    def has_draws(self) -> bool:
        """Whether some games are drawn, so that the lengths are for the others."""
        return self._model.methods.has_draws

    @property
    def about(self) -> str:
        """The sign to put before these figures: "≈" if they are simulated."""
        return "≈" if self.estimate else ""

    @property
    def finish_probability(self) -> float | None:
        """The chance that somebody wins. It is exactly 1 only if that is certain."""
        if self._model.meeting:
            race = self._model.race
            if race is None:
                return None
            return min(sum(race.wins()), ALMOST_ONE) if race.never else 1.0
        solved = self._model.solved
        seats = self._model.seat_states
        if not solved.at_risk[seats].all():
            return 1.0
        return finite(min(any_of(solved.end_probability[seats]), ALMOST_ONE))

    @cached_property
    def win_probability(self) -> list[float] | None:
        """Each seat's chance to win."""
        return self._model.race.wins() if self._model.race else None

    def outcomes(self) -> list[tuple[str, float]]:
        """Each seat's name and chance to win, then any chance of a draw or of no end."""
        race = self._model.race
        chances = self.win_probability or []
        outcomes = [(f"Seat {seat}", chance) for seat, chance in enumerate(chances, 1)]
        if race and self.finish_probability != 1:
            outcomes.append(("Draw" if self.has_draws else "Nobody", race.never))
        return outcomes

    def turns_within(self, share: float) -> int | None:
        """The least count of all players' turns that ends this share of the games not drawn."""
        race = self._model.race
        if race is None:
            return None
        return race.percentile(share * (1 - race.never) if self.has_draws else share)

    @cached_property
    def turns(self) -> Duration[int]:
        """The turns of all players together."""
        return self._duration(
            self._mean_turns(range(self.players)), percentiles(self.turns_within), 1
        )

    @cached_property
    def rounds(self) -> Duration[int]:
        """The rounds that are begun, which are as many as the first seat's turns."""
        rounds = {
            rank: None if turns is None else -(-turns // self.players)
            for rank, turns in self.turns.percentiles.items()
        }
        return self._duration(self._mean_turns(seats=range(1)), Percentiles(rounds), self.players)

    @cached_property
    def questions(self) -> Mean:
        """How many questions all the players are asked."""
        return Mean(mean_questions(self._model))

    @cached_property
    def minutes(self) -> Duration[float]:
        """The minutes of play. The questions' time is spread evenly over the turns."""
        minutes = {rank: self.minutes_for(turns) for rank, turns in self.turns.percentiles.items()}
        duration = self._duration(self.mean_minutes, Percentiles(minutes), 60 / (self._pace or 1))
        return replace(duration, _race=self._model.race if self._pace else None, _is_whole=False)

    @property
    def mean_minutes(self) -> float | None:
        """`minutes.mean_if_finished`, without the cost of the percentiles."""
        return self.minutes_for(self._mean_turns(range(self.players)))

    def _duration(
        self, mean_if_finished: float | None, lengths: Percentiles[Length], turns_in_a_unit: float
    ) -> Duration[Length]:
        mean = mean_if_finished if self.finish_probability == 1 else None
        usual = mean_if_finished if self.has_draws else mean
        return Duration(mean, mean_if_finished, lengths, usual, self._model.race, turns_in_a_unit)

    def minutes_for(self, turns: float | None) -> float | None:
        """The minutes that this many turns of all players together take. None gives None."""
        return None if turns is None or not self._pace else finite(float(turns) * self._pace / 60)

    @property
    def seat_gap(self) -> float | None:
        """The best seat's chance to win, less the worst's."""
        wins = self.win_probability
        return max(wins) - min(wins) if wins else None

    @cached_property
    def _pace(self) -> float | None:
        """The seconds that a turn takes on average, with its questions. None if that is unknown."""
        rules = self._model.rules
        if not rules.seconds_per_question or self.questions.mean == 0:
            return rules.seconds_per_turn
        turns = self._mean_turns(range(self.players))
        if turns is None or self.questions.mean is None:
            return None
        return rules.seconds_per_turn + rules.seconds_per_question * self.questions.mean / turns

    def _mean_turns(self, seats: range) -> float | None:
        """The mean number of turns that these seats take together, in the games that are won."""
        race = self._model.race
        return None if race is None else finite(sum(map(race.turns_taken, seats)))
