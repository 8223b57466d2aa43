"""The one move that both searches make: lift a jump, price every place for it, and put it back.

Prices are solo means without memory, which the what-if shortcut gives at once. The latest board
that was measured in full converts them to the target's own figure.
"""

import math
import time
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from solver.analysis.advice import RARE_USES
from solver.analysis.compiler import CompiledGame
from solver.analysis.figures import Progress
from solver.analysis.jumps import expected_uses
from solver.analysis.model import Model
from solver.arrays import Floats, Ints, Mask
from solver.design import Design
from solver.errors import SolverError
from solver.game.board import Board
from solver.game.values import is_between
from solver.workshop.looks import Places
from solver.workshop.outcome import Change, Ends
from solver.workshop.questions import QuestionPlan
from solver.workshop.target import Target
from solver.workshop.what_if import check_size, shortcut, valid_jumps

DEFAULT_TIME_LIMIT = 60.0

Jumps = dict[int, int]
Changes = tuple[Change, ...]


@dataclass(frozen=True)
class Settings:
    """What both searches are told besides their design and target."""

    free: bool
    seed: int
    time_limit: float
    avoid: Collection[Board]
    progress: Progress | None

    def __post_init__(self) -> None:
        if not is_between(self.seed, 0, 2**64) or not self.time_limit > 0:
            raise SolverError("The seed must be a whole number from 0, and the time limit above 0.")


class Trial(NamedTuple):
    """A solved board. Unless it `is_measured`, `achieved` is converted from `mean`."""

    changes: Changes
    board: Board
    mean: float
    achieved: float
    miss: float
    unused: tuple[Ends, ...]
    is_new: bool  # Not one of the boards to avoid.
    is_measured: bool = False
    is_estimate: bool = False

    @property
    def is_wanted(self) -> bool:
        return self.is_new and not self.unused

    @property
    def is_done(self) -> bool:
        return self.is_wanted and not self.miss


class Options(NamedTuple):
    """Places for one jump, as indices into `Places`, and the solo mean with each."""

    places: Ints
    means: Floats
    roomy: Mask  # Well clear of the other jumps.

    def only(self, wanted: Mask) -> "Options":
        return Options(self.places[wanted], self.means[wanted], self.roomy[wanted])


class Search:
    """What a search knows: the places, the clock, the best board so far and the mean to aim at."""

    def __init__(
        self, design: Design, target: Target, settings: Settings, questions: QuestionPlan
    ) -> None:
        check_size(design.board)
        self.design, self.target, self.places = design, target, Places(design, settings.free)
        self.random = np.random.default_rng(settings.seed)
        self.best: Trial | None = None
        self._settings, self._questions, self._began = settings, questions, time.monotonic()
        self._rules = replace(design.rules, three_sixes="play", capture=False)
        self._mean_per_unit = target.usual_solo_mean(design.rules) / target.value
        self._is_calibrated = False
        # With a big die every cell is rare, so "gets used" has to mean less.
        self._least_uses = min(1.5 * RARE_USES, 0.4 / design.rules.odds.faces[-1])

    def has_time(self) -> bool:
        used = (time.monotonic() - self._began) / self._settings.time_limit
        if self._settings.progress:
            self._settings.progress(min(used, 1))
        return used < 1

    def distance(self, means: Floats) -> Floats:
        """How far each solo mean is from the aim, in half-widths of the target's window."""
        low, high = (edge * self._mean_per_unit for edge in self.target.window)
        return np.abs(means - (low + high) / 2) / max((high - low) / 2, 1e-15)

    @property
    def aim(self) -> float:
        """The solo mean that would meet the target."""
        return max(sum(self.target.window) / 2 * self._mean_per_unit, 0.1)

    def options(
        self, others: Jumps, changes: Changes, kind: str | None, before: Ends | None = None
    ) -> Options:
        """The good places for one more jump: a ladder, a snake, or either."""
        places, board = self.places, self._questions.board(others, changes, before)
        game = CompiledGame(board, self._rules)
        priced, met = shortcut(game, rough=True)
        means = self._with_question(game, priced[places.starts, places.ends], before)
        allowed, roomy = places.room_among(others)
        allowed &= valid_jumps(board, game.starts)[places.starts, places.ends] & places.of_kind(
            kind
        )
        for wish in (np.isfinite(means), met[places.starts] > self._least_uses):
            if (allowed & wish).any():
                allowed &= wish
        return Options(allowed.nonzero()[0], means[allowed], roomy[allowed])

    def _with_question(self, game: CompiledGame, means: Floats, before: Ends | None) -> Floats:
        """A jump with a question is taken only some of the time, so it has about that effect."""
        asks_up, asks_down = (self._questions.asks(kind, before) for kind in ("ladder", "snake"))
        if not (asks_up or asks_down or game.board.questions):
            return means
        if math.isinf(now := game.solved.mean(game.start)):
            return means
        is_up, right = self.places.ends > self.places.starts, float(self._rules.answer_chance)
        asked = np.where(is_up, asks_up, asks_down) | np.isin(
            self.places.starts, game.board.questions
        )
        taken = np.where(asked, np.where(is_up, right, 1 - right), 1)
        return now + np.maximum(taken, 1e-9) * (means - now)

    def jump_at(self, place: int) -> Ends:
        return int(self.places.starts[place]), int(self.places.ends[place])

    def try_out(self, jumps: Jumps, changes: Changes) -> Trial:
        """Solve a board, and remember it if it is the best so far."""
        model = Model(self._questions.board(jumps, changes), self._rules)
        is_certain = not model.solved.at_risk[model.seat_states].any()
        mean, uses = (
            model.solved.mean(model.start) if is_certain else math.inf,
            expected_uses(model),
        )
        unused = tuple(jump for _, jump in changes if uses[jump[0]] < self._least_uses)
        guess, is_new = mean / self._mean_per_unit, model.board not in self._settings.avoid
        trial = Trial(changes, model.board, mean, guess, self.target.miss(guess), unused, is_new)
        if is_certain and (trial.is_done or not self._is_calibrated):
            trial = self._measured(trial, model)
        if is_new and math.isfinite(trial.achieved):
            self.best = min(trial, self.best or trial, key=self._rank)
        return trial

    def found(self, fault: str) -> Trial:
        """The best board so far, measured in full; or the fault if there is none."""
        best = self.best and self._measured(self.best, None)
        if best is None or math.isinf(best.achieved):
            raise SolverError(fault)
        return best

    def _measured(self, trial: Trial, model: Model | None) -> Trial:
        if trial.is_measured:
            return trial
        if model is None or self._rules != self.design.rules:
            model = Model(trial.board, self.design.rules)
        achieved, is_estimate = self.target.measure(model)
        if math.isfinite(achieved):
            self._mean_per_unit, self._is_calibrated = trial.mean / achieved, True
        figures = {"achieved": achieved, "miss": self.target.miss(achieved)}
        return trial._replace(**figures, is_measured=True, is_estimate=is_estimate)  # type: ignore[arg-type]

    def _rank(self, trial: Trial) -> tuple[bool, float]:
        guessed = self.target.miss(trial.mean / self._mean_per_unit) + 1e-12
        return not trial.is_wanted, trial.miss if trial.is_measured else guessed
