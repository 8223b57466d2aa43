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

from solver.analysis.compiler import expected_turns
from solver.analysis.model import Model
from solver.analysis.piece.jumps import expected_uses
from solver.analysis.race.game_figures import GameFigures
from solver.errors import SolverError
from solver.game.board import Board
from solver.game.endless import EndlessTurnError
from solver.game.jumps import Jump
from solver.game.rules import Rules
from solver.support.arrays import Floats, Mask
from solver.words.messages import Message
from solver.workshop.search.brief import Brief, Changes, Jumps
from solver.workshop.search.estimates import Estimator
from solver.workshop.search.flaws import contrary, crowded
from solver.workshop.search.looks import Places
from solver.workshop.search.outcome import SearchResult
from solver.workshop.search.target import ExactFigure, evenness

EVEN_ROWS = 3  # Boards whose jumps span no more rows than this are nearly even enough.
SPIRAL_LAP = 4  # In sides. With shorter spans, no jump could leave the outer lap.
MEAN_DECIMALS = 4  # As the report shows a mean.


class Trial(NamedTuple):
    """A board that a search has solved.

    - `changes`: the jumps that the search placed.
    - `board`: the board with them.
    - `estimate`: infinite for a board that is ruled out.
    - `exact_figure`: its figure in the target's units, if it was the first board tried,
      or its estimate lay within the window.
    - `is_met`: whether that figure meets the target.
    - `flaws`: if so, the placed jumps that are hardly used, work the wrong way, or crowd a label.
    - `unevenness`: by how much its evenness falls short. Its longest jump is then a flaw too.
    """

    changes: Changes
    board: Board
    estimate: float
    exact_figure: ExactFigure | None = None
    is_met: bool = False
    flaws: tuple[Jump, ...] = ()
    unevenness: float = 0

    @property
    def is_done(self) -> bool:
        """Whether the search can stop at this board."""
        return self.is_met and not self.flaws and not self.unevenness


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
        self._least_evenness = self._quick_evenness = brief.least_evenness
        self._solved: list[Trial] = []  # Those with an exact figure.
        avoided = brief.avoid if brief.needs_own_mean else ()
        self._taken_means = {_shown_mean(board, design.rules) for board in avoided}
        self.allow_usual_spans()

    def allow_usual_spans(self) -> None:
        """Undo any shortening of the jumps, for a fresh layout."""
        design = self.brief.design
        size = design.board.size
        even_span = round((SPIRAL_LAP if design.shape == "spiral" else EVEN_ROWS) * math.sqrt(size))
        self.places.longest = even_span if self.brief.least_evenness else size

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

    def is_taken(self, estimates: Floats) -> Mask:
        """Which estimates are the mean of a board that this one must differ from."""
        return np.isin(estimates.round(MEAN_DECIMALS), list(self._taken_means))

    def jump_at(self, place: int) -> Jump:
        """The start and end of a jump in this place."""
        return int(self.places.starts[place]), int(self.places.ends[place])

    def try_out(self, jumps: Jumps, changes: Changes, is_first: bool = False) -> Trial:
        """Solve a board, and remember it if it is the best so far.

        If it `is_first`, its exact figure is worked out whatever its estimate, to set the window.
        """
        board, rules = self.brief.questions.board(jumps, changes), self.brief.design.rules
        try:
            model = Model(board, self.estimator.rules)
        except EndlessTurnError:
            return Trial(changes, board, math.inf)
        is_lopsided = self.brief.spread and not self.brief.spread.holds(jumps)
        if (
            is_lopsided
            or model.board in self.brief.avoid
            or model.solved.at_risk[model.seat_states].any()
            or (self._taken_means and _shown_mean(board, rules) in self._taken_means)
        ):
            return Trial(changes, model.board, math.inf)
        if self.brief.is_tuning and self._least_evenness and self._is_less_even(model, is_first):
            return Trial(changes, model.board, math.inf)
        trial = Trial(changes, model.board, self.estimator.estimate(model))
        if is_first or self.gap(trial.estimate) == 0:
            trial = self._with_exact_figure(trial, model)
        if math.isfinite(trial.estimate):
            self.best = min(self.best or trial, trial, key=self._rank)
        return trial

    def outcome(self, fault: str, lists_changes: bool) -> SearchResult:
        """The best board so far, or the closest. If there is none, `fault` is raised."""
        if self.best and not self.best.exact_figure:
            self._with_exact_figure(self.best, Model(self.best.board, self.estimator.rules))
        best = self.best if self.best and self.best.is_met else None
        best = best or min(self._solved, key=self._miss, default=None)
        if best is None or best.exact_figure is None:
            raise SolverError(Message("no-more-boards") if self.brief.avoid else fault)
        model = Model(best.board, self.estimator.rules)
        return SearchResult(
            design=self.brief.labelled(best.board, best.changes),
            target=self.brief.target,
            achieved=best.exact_figure.achieved,
            changes=best.changes if lists_changes else (),
            unused=() if best.is_done else tuple(self._rarely_used(model, best.changes)),
            is_estimate=best.exact_figure.is_simulated,
            evenness=best.exact_figure.evenness,
            is_flawless=best.is_done,
        )

    def _is_less_even(self, model: Model, is_first: bool) -> bool:
        """Whether a change makes games end earlier than on the first board, by a quick measure."""
        found = evenness(GameFigures(model))
        if is_first:
            self._quick_evenness = min(found, self._quick_evenness)
        return found < self._quick_evenness

    def _miss(self, trial: Trial) -> tuple[bool, float]:
        """A sort key. A game that ends sooner than it must is better than one that runs over."""
        target = self.brief.target
        achieved = trial.exact_figure.achieved if trial.exact_figure else math.inf
        return bool(target.percentile) and achieved > target.value, target.miss(achieved)

    def _with_exact_figure(self, trial: Trial, model: Model) -> Trial:
        """The trial with its figure under the design's real rules. This corrects the window."""
        rules, target = self.brief.design.rules, self.brief.target
        real = model if rules == self.estimator.rules else Model(trial.board, rules)
        exact_figure = target.exact_figure(real)
        if exact_figure.means is None:
            return trial._replace(estimate=math.inf, exact_figure=exact_figure)
        estimate_over_mean = trial.estimate / real.solved.mean(real.start)
        self._low, self._high = (mean * estimate_over_mean for mean in exact_figure.means)
        if self.brief.is_tuning and not trial.changes:
            self._least_evenness = min(self._least_evenness, exact_figure.evenness)
        unevenness = max(self._least_evenness - exact_figure.evenness, 0)
        if unevenness and self.brief.is_tuning:
            return trial._replace(estimate=math.inf, exact_figure=exact_figure)
        is_met = not target.miss(exact_figure.achieved)
        flaws: list[Jump] = []
        if is_met:
            flaws = self._shorten(trial) if unevenness else self._flaws(model, trial.changes)
        self._solved.append(Trial(*trial[:3], exact_figure, is_met, tuple(flaws), unevenness))
        return self._solved[-1]

    def _shorten(self, trial: Trial) -> list[Jump]:
        """Allow only shorter jumps than the trial's longest, and give those that are too long."""
        spans = {jump: abs(jump[1] - jump[0]) for _, jump in trial.changes}
        longest = max(spans.values(), default=0)
        self.places.longest = max(min(self.places.longest, longest - 1), self.places.spans.min())
        return [jump for jump, span in spans.items() if span > self.places.longest]

    def _rarely_used(self, model: Model, changes: Changes) -> list[Jump]:
        uses = expected_uses(_unplanned(model))
        return [jump for _, jump in changes if uses[jump[0]] < self.estimator.least_uses]

    def _flaws(self, model: Model, changes: Changes) -> list[Jump]:
        flaws = self._rarely_used(model, changes)
        if self.brief.free:
            return flaws
        placed = [change.after for change in changes]
        flaws += contrary(model, [jump for jump in placed if jump not in flaws])
        if self.brief.has_labels and not flaws:
            flaws += crowded(self.brief.labelled(model.board, changes), placed)
        return flaws

    def _rank(self, trial: Trial) -> tuple[bool, float, int, float]:
        """A sort key, the best first: it meets the target, is even, has few flaws, or is close."""
        return (
            not trial.is_met,
            trial.is_met * trial.unevenness,
            len(trial.flaws),
            self.gap(trial.estimate),
        )


def _shown_mean(board: Board, rules: Rules) -> float:
    return round(expected_turns(board, rules), MEAN_DECIMALS)


def _unplanned(model: Model) -> Model:
    """The game without planning. A snake that a good player avoids still does its job."""
    if not model.rules.has_choices or model.rules.strategy == "random":
        return model
    return Model(model.board, replace(model.rules, strategy="random"))
