"""The one move that both searches make: lift a jump, price every place for it, and put it back.

Prices are solo means without memory or capture, which the what-if shortcut gives at once. The
latest board that was measured in full says which of those means would meet the target.
"""

import math
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solver.analysis.advice import RARE_USES
from solver.analysis.compiler import CompiledGame
from solver.analysis.model import Model
from solver.analysis.piece.jumps import expected_uses
from solver.design import Design
from solver.errors import SolverError
from solver.game.board import Board
from solver.game.placement import valid_jumps
from solver.game.shortcuts import nearest_quick_rules
from solver.game.values import is_between
from solver.support.arrays import Floats, Ints, Mask
from solver.support.progress import ShareListener
from solver.workshop.flaws import contrary, crowded
from solver.workshop.looks import Places
from solver.workshop.outcome import Change, Ends, SearchResult
from solver.workshop.questions import QuestionPlan
from solver.workshop.target import Measure, Target
from solver.workshop.what_if import check_size, shortcut

DEFAULT_TIME_LIMIT = 60.0

Jumps = dict[int, int]
Changes = tuple[Change, ...]


@dataclass(frozen=True)
class Brief:
    """All that a search is told. `dress` gives a board that it has found its labels."""

    design: Design
    target: Target
    questions: QuestionPlan
    dress: Callable[[Board, Changes], Design]
    has_labels: bool
    free: bool
    seed: int
    time_limit: float
    avoid: Collection[Board]
    progress: ShareListener | None

    def __post_init__(self) -> None:
        check_size(self.design.board)
        if not is_between(self.seed, 0, 2**64) or not self.time_limit > 0:
            raise SolverError("The seed must be a whole number from 0, and the time limit above 0.")


class Trial(NamedTuple):
    """A solved board. It is measured, and its `flaws` are sought, only if its `mean` is promising.

    `flaws` are the placed jumps that are hardly used, work the wrong way, or crowd a label.
    """

    changes: Changes
    board: Board
    mean: float
    measure: Measure | None = None
    is_met: bool = False
    flaws: tuple[Ends, ...] = ()

    @property
    def is_done(self) -> bool:
        return self.is_met and not self.flaws


class Options(NamedTuple):
    """Places for one jump, as indices into `Places`, and the solo mean with each."""

    places: Ints
    means: Floats
    roomy: Mask  # Well clear of the other jumps.

    def only(self, wanted: Mask) -> "Options":
        return Options(self.places[wanted], self.means[wanted], self.roomy[wanted])


class Search:
    """What a search knows: the places, the clock, the best board so far and the means to aim at."""

    def __init__(self, brief: Brief) -> None:
        self.brief, self._began, design = brief, time.monotonic(), brief.design
        self.places = Places(design, brief.free, brief.has_labels)
        self.random = np.random.default_rng(brief.seed)
        self.best: Trial | None = None
        self._rules = nearest_quick_rules(design.rules)
        self._low, self._high = brief.target.usual_means(design.rules)
        # With a big die every cell is rare, so "gets used" has to mean less.
        self._least_uses = min(1.5 * RARE_USES, 0.4 / design.rules.odds.faces[-1])

    def has_time(self) -> bool:
        used = (time.monotonic() - self._began) / self.brief.time_limit
        if self.brief.progress:
            self.brief.progress(min(used, 1))
        return used < 1

    @property
    def aim(self) -> float:
        """The solo mean that would meet the target."""
        return max((self._low + self._high) / 2, 0.1)

    def distance(self, means: Floats) -> Floats:
        """How far each solo mean is from the aim, in half-widths of the target's window."""
        middle = (self._low + self._high) / 2
        return np.abs(means - middle) / max(self._high - middle, 1e-15)

    def gap(self, mean: float) -> float:
        """How far a solo mean lies outside the window, as a share of the aim."""
        return max(self._low - mean, mean - self._high, 0) / self.aim

    def jump_at(self, place: int) -> Ends:
        return int(self.places.starts[place]), int(self.places.ends[place])

    def options(
        self, others: Jumps, changes: Changes, kind: str | None, before: Ends | None = None
    ) -> Options:
        """The good places for one more jump: a ladder, a snake, or either."""
        board = self.brief.questions.board(others, changes, before)
        game, (allowed, roomy) = CompiledGame(board, self._rules), self.places.room_among(others)
        places = np.flatnonzero(allowed & self.places.of_kind(kind))
        starts, ends = self.places.starts[places], self.places.ends[places]
        (priced, met), now = shortcut(game, rough=True), game.solved.mean(game.start)
        means, taken = priced[starts, ends], self._share_taken(board, starts, ends, before)
        wishes = [np.isfinite(means), met[starts] * taken > self._least_uses]
        if math.isfinite(now):
            means = now + taken * (means - now)  # Near enough, for a jump with a question.
            wishes += [(means > now) == (ends < starts)] * (not self.brief.free)
        kept = valid_jumps(board, game.starts)[starts, ends]
        for wish in wishes:
            kept = kept & wish if (kept & wish).any() else kept
        return Options(places, means, roomy[places]).only(kept)

    def _share_taken(self, board: Board, starts: Ints, ends: Ints, before: Ends | None) -> Floats:
        """Of the pieces that come to each jump: all, unless it has a question."""
        up, down = (self.brief.questions.asks(kind, before) for kind in ("ladder", "snake"))
        if not (up or down or board.questions):
            return np.ones(len(starts))
        asked = np.where(ends > starts, up, down) | np.isin(starts, board.questions)
        right = min(max(float(self._rules.answer_chance), 1e-9), 1 - 1e-9)
        return np.where(asked, np.where(ends > starts, right, 1 - right), 1)

    def try_out(self, jumps: Jumps, changes: Changes, is_first: bool = False) -> Trial:
        """Solve a board, and remember it if it is the best so far. The first is always measured."""
        model = Model(self.brief.questions.board(jumps, changes), self._rules)
        if model.board in self.brief.avoid or model.solved.at_risk[model.seat_states].any():
            return Trial(changes, model.board, math.inf)
        trial = Trial(changes, model.board, model.solved.mean(model.start))
        if is_first or not self.gap(trial.mean):
            trial = self._measured(trial, model)
        if math.isfinite(trial.mean):
            self.best = min(self.best or trial, trial, key=self._rank)
        return trial

    def outcome(self, fault: str, lists_changes: bool) -> SearchResult:
        """The best board so far, measured in full; or the fault if there is none."""
        if (best := self.best) is None:
            raise SolverError(fault)
        model = Model(best.board, self._rules)
        measure = best.measure or self._measured(best, model).measure
        if measure is None or math.isinf(measure.achieved):
            raise SolverError(fault)
        design, changes = self.brief.dress(best.board, best.changes), best.changes * lists_changes
        unused = () if best.is_done else tuple(self._unused(model, best.changes))
        return SearchResult(
            design, self.brief.target, measure.achieved, changes, unused, measure.is_estimate
        )

    def _measured(self, trial: Trial, model: Model) -> Trial:
        rules, target = self.brief.design.rules, self.brief.target
        real = model if rules == self._rules else Model(trial.board, rules)
        measure = target.measure(real)
        if measure.means is None:
            return trial._replace(mean=math.inf, measure=measure)
        scale = trial.mean / real.solved.mean(real.start)
        self._low, self._high = (edge * scale for edge in measure.means)
        is_met = not target.miss(measure.achieved)
        flaws = tuple(self._flaws(model, trial.changes)) if is_met else ()
        return trial._replace(measure=measure, is_met=is_met, flaws=flaws)

    def _unused(self, model: Model, changes: Changes) -> list[Ends]:
        uses = expected_uses(model)
        return [jump for _, jump in changes if uses[jump[0]] < self._least_uses]

    def _flaws(self, model: Model, changes: Changes) -> list[Ends]:
        flaws = self._unused(model, changes)
        if not self.brief.free:
            flaws += contrary(model, [jump for _, jump in changes if jump not in flaws])
        if self.brief.has_labels and not self.brief.free and not flaws:
            flaws += crowded(self.brief.dress(model.board, changes), [j for _, j in changes])
        return flaws

    def _rank(self, trial: Trial) -> tuple[bool, int, float]:
        return not trial.is_met, len(trial.flaws), self.gap(trial.mean)
