"""How exciting the race is, and how many questions it brings."""

import math
from collections.abc import Callable

import numpy as np

from solver.analysis.model import Model
from solver.analysis.race.independent_drama import IndependentDrama, is_past_halfway
from solver.errors import LimitError
from solver.support.arrays import Floats
from solver.support.caching import cached_property
from solver.words.messages import Message

DRAMA_KEYS = "lead_changes", "comeback", "close_finish", "idle"
UNCOUNTED = 1e-11  # Questions are counted until only this share of the games goes on.


class Drama:
    """Figures for the whole table. One is None if no seat is sure to finish, or it is left out.

    They are exact if pieces never meet. Else they are estimates, and have a `standard_error`.
    Drawn games are left out of them.
    """

    def __init__(self, model: Model) -> None:
        self._model = model
        self.why_left_out = ""

    def __repr__(self) -> str:
        return f"<Drama: {', '.join(DRAMA_KEYS)}>"

    @cached_property
    def lead_changes(self) -> float | None:
        """The mean number of turns that put another piece alone in front."""
        return self._figure("lead_changes", IndependentDrama.lead_changes)

    @cached_property
    def comeback(self) -> float | None:
        """The chance that the first piece past halfway does not win. None if one starts there."""
        if is_past_halfway(np.array(self._model.starts), self._model.board.size).any():
            return None
        return self._figure("comeback", IndependentDrama.comeback)

    @cached_property
    def close_finish(self) -> float | None:
        """The chance that, at the win, another piece is in the last tenth of the board."""
        return self._figure("close_finish", IndependentDrama.close_finish)

    @cached_property
    def idle(self) -> float | None:
        """The share of all turns that end on the cell where they began."""
        return self._figure("idle", IndependentDrama.idle)

    @cached_property
    def standard_error(self) -> dict[str, float | None] | None:
        """That of each figure, by its name. None if they are exact."""
        if not self._model.meeting or self.idle is None:
            return None
        samples = {key: self._by_game(key) for key in DRAMA_KEYS if getattr(self, key) is not None}
        errors = {
            key: float(games.std(ddof=1)) / math.sqrt(len(games)) for key, games in samples.items()
        }
        return {key: errors.get(key) for key in DRAMA_KEYS}

    def _figure(self, key: str, exact: Callable[[IndependentDrama], float]) -> float | None:
        model = self._model
        if not model.methods.has_usual_game:
            return None
        try:
            if model.meeting:
                return float(self._by_game(key).mean())
            race = model.methods.independent_drama
            with model.budgets.drama.in_force():
                return exact(race)
        except LimitError:
            self.why_left_out = Message("drama-limit")
            return None

    def _by_game(self, key: str) -> Floats:
        """A value for each simulated game, whose mean and standard error are the figure's."""
        tally = self._model.methods.sample.tally
        if key != "idle":
            return np.asarray(getattr(tally, key), float)
        share = tally.idle.sum() / tally.turns.sum()  # A ratio of means, made linear.
        return np.asarray(share + (tally.idle - share * tally.turns) / tally.turns.mean())


def mean_questions(model: Model) -> float | None:
    """The expected questions in a game, for all players. It is exact if the race is."""
    if not model.board.questions:
        return 0.0
    if model.race is None or not model.methods.has_usual_game:
        return None
    try:
        if model.race.estimate:
            return float(model.methods.sample.tally.questions.mean())
        if model.meeting:
            rounds = model.race.rounds_to_settle(UNCOUNTED)
            return model.methods.joint_chain().mean_questions(model.methods.is_sure_to_end, rounds)
        return model.methods.independent_drama.questions()
    except LimitError:
        return None
