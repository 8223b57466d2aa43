"""Figures for the whole game, with all its players."""

from dataclasses import InitVar, dataclass
from typing import Any, Generic

from solver.analysis.figures import Length, Percentiles, cdf, finite, percentiles
from solver.analysis.model import Model
from solver.analysis.table.independent import any_of
from solver.analysis.table.race import Estimate, Race
from solver.game.rules import Rules
from solver.game.values import settle
from solver.markov.time.lengths import ALMOST_ONE
from solver.support.caching import cached_property

SLACK = 1 + 1e-14  # So that the minutes of a number of turns hold that many, despite rounding.


@dataclass(frozen=True)
class Duration(Generic[Length]):
    mean: float | None
    percentiles: Percentiles[Length]
    race: InitVar[Race | None]
    turns_each: InitVar[float]  # How many turns one unit of this length is.
    is_whole: InitVar[bool] = True

    def __post_init__(self, race: Race | None, turns_each: float, is_whole: bool) -> None:
        settle(self, _units=(race, turns_each, is_whole))

    def cdf(self, length: Any) -> Any:
        """The chance that the game is over by then. An array of lengths gives an array."""
        race, turns_each, is_whole = vars(self)["_units"]

        def turns(length: float) -> int:
            return int((int(length) if is_whole else length * SLACK) * turns_each)

        return cdf(race and race.by, length, turns)


def minutes_for(turns: float | None, rules: Rules) -> float | None:
    """How long this many turns of all players together take."""
    return None if turns is None else finite(float(turns) * rules.seconds_per_turn / 60)


class GameFigures:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.players = model.rules.players

    def __repr__(self) -> str:
        return f"<Figures for {self.players} players: win_probability, rounds, turns, minutes>"

    @property
    def estimate(self) -> Estimate | None:
        """None unless these figures are simulated."""
        return self._model.race.estimate if self._model.race else None

    @property
    def about(self) -> str:
        """The sign to put before these figures."""
        return "≈" if self.estimate else ""

    @property
    def finish_probability(self) -> float | None:
        """Exactly 1 only if someone is certain to win."""
        if self._model.rules.capture:
            if (race := self._model.race) is None:
                return None
            return min(sum(race.wins()), ALMOST_ONE) if race.never else 1.0
        solved, seats = self._model.solved, self._model.seat_states
        if not solved.at_risk[seats].all():
            return 1.0
        return finite(min(any_of(solved.end_probability[seats]), ALMOST_ONE))

    @cached_property
    def win_probability(self) -> list[float] | None:
        return self._model.race.wins() if self._model.race else None

    def outcomes(self) -> list[tuple[str, float]]:
        """Each seat's name and chance to win, then "Nobody" if a game may not end."""
        race = self._model.race
        seats = [(f"Seat {seat}", p) for seat, p in enumerate(self.win_probability or [], 1)]
        return [*seats, ("Nobody", race.never)] if race and self.finish_probability != 1 else seats

    @cached_property
    def turns(self) -> Duration[int]:
        race = self._model.race
        lengths = percentiles(lambda share: race.percentile(share) if race else None)
        return Duration(self._mean_turns(range(self.players)), lengths, race, 1)

    @cached_property
    def rounds(self) -> Duration[int]:
        rounds = {
            rank: None if turns is None else -(-turns // self.players)
            for rank, turns in self.turns.percentiles.items()
        }
        return Duration(
            self._mean_turns(range(1)), Percentiles(rounds), self._model.race, self.players
        )

    @cached_property
    def minutes(self) -> Duration[float]:
        rules, turns = self._model.rules, self.turns
        minutes = {rank: minutes_for(count, rules) for rank, count in turns.percentiles.items()}
        race, turns_each = self._model.race, 60 / rules.seconds_per_turn
        return Duration(self.mean_minutes, Percentiles(minutes), race, turns_each, is_whole=False)

    @property
    def mean_minutes(self) -> float | None:
        """`minutes.mean`, without the cost of the percentiles."""
        return minutes_for(self._mean_turns(range(self.players)), self._model.rules)

    def _mean_turns(self, seats: range) -> float | None:
        race = self._model.race
        if race is None or self.finish_probability != 1:
            return None
        return finite(sum(map(race.turns_taken, seats)))
