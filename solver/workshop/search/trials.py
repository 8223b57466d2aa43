"""What make.py and tune.py share: the clock, the estimates to aim at, and the best board so far.

A search takes one jump off, estimates the solo mean for every start and end that it could have, and
puts it back. The target may be in other units, and under more rules than an estimate allows for. So
the search keeps a window: the range of estimates that should meet the target. Each board that is
worked out under all its rules, for its `ExactFigure`, corrects that window.
"""

import math
import time
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver.analysis.model import Model
from solver.analysis.piece.jumps import expected_uses
from solver.errors import SolverError
from solver.game.board import Board
from solver.game.endless import EndlessTurnError
from solver.game.jumps import Jump
from solver.support.arrays import Floats
from solver.workshop.search.brief import Brief, Changes, Jumps
from solver.workshop.search.estimates import Estimator
from solver.workshop.search.flaws import contrary, crowded
from solver.workshop.search.looks import Places
from solver.workshop.search.outcome import SearchResult
from solver.workshop.search.target import ExactFigure


class Trial(NamedTuple):
    """A board that a search has solved.

    - `changes`: the jumps that the search placed.
    - `board`: the board with them.
    - `estimate`: infinite for a board that is ruled out.
    - `exact_figure`: its figure in the target's units, if it was the first board tried,
      or its estimate lay within the window.
    - `is_met`: whether that figure meets the target.
    - `flaws`: if so, the placed jumps that are hardly used, work the wrong way, or crowd a label.
    """

    changes: Changes
    board: Board
    estimate: float
    exact_figure: ExactFigure | None = None
    is_met: bool = False
    flaws: tuple[Jump, ...] = ()

    @property
    def is_done(self) -> bool:
        """Whether the search can stop at this board."""
        return self.is_met and not self.flaws


class Search:
    """One search for the `brief`, with its `places`, an `estimator`, and the `best` trial yet."""

    def __init__(self, brief: Brief) -> None:
        design = brief.design
        self.brief = brief
        self._began = time.monotonic()
        self.places = Places(design, brief.free, brief.has_labels)
        self.estimator = Estimator(brief, self.places)
        self.random = np.random.default_rng(brief.seed)
        self.best: Trial | None = None
        self._low, self._high = brief.target.usual_means(design.rules, brief.questions.has_any)

    def has_time(self) -> bool:
        """Whether any of the time limit is left. It also reports the share that is used."""
        used = (time.monotonic() - self._began) / self.brief.time_limit
        if self.brief.progress:
            self.brief.progress(min(used, 1))
        return used < 1

    @property
    def aim(self) -> float:
        """The middle of the window, kept above 0 so that it can be divided by."""
        return max((self._low + self._high) / 2, 0.1)

    def distance(self, estimates: Floats) -> Floats:
        """How far each estimate is from the aim, in half-widths of the window of estimates."""
        middle = (self._low + self._high) / 2
        return np.abs(estimates - middle) / max(self._high - middle, 1e-15)

    def gap(self, estimate: float) -> float:
        """How far an estimate lies outside the window, as a share of the aim."""
        return max(self._low - estimate, estimate - self._high, 0) / self.aim

    def jump_at(self, place: int) -> Jump:
        """The start and end of a jump in this place."""
        return int(self.places.starts[place]), int(self.places.ends[place])

    def try_out(self, jumps: Jumps, changes: Changes, is_first: bool = False) -> Trial:
        """Solve a board, and remember it if it is the best so far.

        If it `is_first`, its exact figure is worked out whatever its estimate, to set the window.
        """
        board = self.brief.questions.board(jumps, changes)
        try:
            model = Model(board, self.estimator.rules)
        except EndlessTurnError:
            return Trial(changes, board, math.inf)
        is_lopsided = self.brief.spread and not self.brief.spread.holds(jumps)
        if (
            is_lopsided
            or model.board in self.brief.avoid
            or model.solved.at_risk[model.seat_states].any()
        ):
            return Trial(changes, model.board, math.inf)
        trial = Trial(changes, model.board, self.estimator.estimate(model))
        if is_first or self.gap(trial.estimate) == 0:
            trial = self._with_exact_figure(trial, model)
        if math.isfinite(trial.estimate):
            self.best = min(self.best or trial, trial, key=self._rank)
        return trial

    def outcome(self, fault: str, lists_changes: bool) -> SearchResult:
        """The best board so far, with its exact figure. If there is none, `fault` is raised."""
        best = self.best
        if best is None:
            raise SolverError(fault)
        model = Model(best.board, self.estimator.rules)
        exact_figure = best.exact_figure or self._with_exact_figure(best, model).exact_figure
        if exact_figure is None or math.isinf(exact_figure.achieved):
            raise SolverError(fault)
        return SearchResult(
            design=self.brief.labelled(best.board, best.changes),
            target=self.brief.target,
            achieved=exact_figure.achieved,
            changes=best.changes if lists_changes else (),
            unused=() if best.is_done else tuple(self._rarely_used(model, best.changes)),
            is_estimate=exact_figure.is_simulated,
        )

    def _with_exact_figure(self, trial: Trial, model: Model) -> Trial:
        """The trial with its figure under the design's real rules. This corrects the window."""
        rules, target = self.brief.design.rules, self.brief.target
        real = model if rules == self.estimator.rules else Model(trial.board, rules)
        exact_figure = target.exact_figure(real)
        if exact_figure.means is None:
            return trial._replace(estimate=math.inf, exact_figure=exact_figure)
        estimate_over_mean = trial.estimate / real.solved.mean(real.start)
        self._low, self._high = (mean * estimate_over_mean for mean in exact_figure.means)
        is_met = not target.miss(exact_figure.achieved)
        flaws = tuple(self._flaws(model, trial.changes)) if is_met else ()
        return trial._replace(exact_figure=exact_figure, is_met=is_met, flaws=flaws)

    def _rarely_used(self, model: Model, changes: Changes) -> list[Jump]:
        uses = expected_uses(_unplanned(model))
        return [jump for _, jump in changes if uses[jump[0]] < self.estimator.least_uses]

    def _flaws(self, model: Model, changes: Changes) -> list[Jump]:
        flaws = self._rarely_used(model, changes)
        if self.brief.free:
            return flaws
        placed = [change.after for change in changes]
        flaws += contrary(_unplanned(model), [jump for jump in placed if jump not in flaws])
        if self.brief.has_labels and not flaws:
            flaws += crowded(self.brief.labelled(model.board, changes), placed)
        return flaws

    def _rank(self, trial: Trial) -> tuple[bool, int, float]:
        """A sort key, the best first: one that meets the target, has fewer flaws, or is closer."""
        return not trial.is_met, len(trial.flaws), self.gap(trial.estimate)


def _unplanned(model: Model) -> Model:
    """The game without planning. A snake that a good player avoids still does its job."""
    if not model.rules.has_choices or model.rules.strategy == "random":
        return model
    return Model(model.board, replace(model.rules, strategy="random"))
