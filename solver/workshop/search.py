"""The one move that both searches make: lift a jump, price every place for it, and put it back.

A place's price is the solo mean with the jump there, under the nearest rules for which the what-if
formula holds. The target may be in other units, and under other rules. So each board that is
measured in full corrects the window: the range of prices that would meet the target.
"""

import math
import time
from typing import NamedTuple

import numpy as np

from solver.analysis.advice import RARE_USES
from solver.analysis.compiler import CompiledGame
from solver.analysis.model import Model
from solver.analysis.piece.jumps import expected_uses
from solver.errors import SolverError
from solver.game.board import Board
from solver.game.endless import EndlessTurnError
from solver.game.jumps import Jump
from solver.game.placement import valid_jumps
from solver.game.shortcuts import nearest_quick_rules, with_full_chains
from solver.support.arrays import Floats, Ints, Mask
from solver.workshop.brief import Brief, Changes, Jumps
from solver.workshop.flaws import contrary, crowded
from solver.workshop.jump_formula import formula_means
from solver.workshop.looks import Places
from solver.workshop.outcome import SearchResult
from solver.workshop.target import Measure


class Trial(NamedTuple):
    """A board that a search has solved.

    - `changes`: the jumps that the search placed.
    - `board`: the board with them.
    - `mean`: its price. Infinite for a board that is ruled out.
    - `measure`: its figure in the target's units, if its price was promising enough to measure it.
    - `is_met`: whether that figure meets the target.
    - `flaws`: if so, the placed jumps that are hardly used, work the wrong way, or crowd a label.
    """

    changes: Changes
    board: Board
    mean: float
    measure: Measure | None = None
    is_met: bool = False
    flaws: tuple[Jump, ...] = ()

    @property
    def is_done(self) -> bool:
        """Whether the search can stop at this board."""
        return self.is_met and not self.flaws


class Options(NamedTuple):
    """The places that one jump could take, as three arrays of the same length.

    - `places`: indices into the arrays of `Places`.
    - `means`: the price of each.
    - `roomy`: whether each is well clear of the other jumps.
    """

    places: Ints
    means: Floats
    roomy: Mask

    def only(self, wanted: Mask) -> "Options":
        return Options(self.places[wanted], self.means[wanted], self.roomy[wanted])


class Search:
    """What a search knows: the places, the clock, the best board so far and the means to aim at."""

    def __init__(self, brief: Brief) -> None:
        design = brief.design
        self.brief = brief
        self._began = time.monotonic()
        self.places = Places(design, brief.free, brief.has_labels)
        self.random = np.random.default_rng(brief.seed)
        self.best: Trial | None = None
        self._rules = nearest_quick_rules(design.rules)
        self._low, self._high = brief.target.usual_means(design.rules)
        # With a big die every cell is rare, so "gets used" has to mean less.
        self._least_uses = min(1.5 * RARE_USES, 0.4 / design.rules.odds.faces[-1])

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

    def distance(self, means: Floats) -> Floats:
        """How far each solo mean is from the aim, in half-widths of the target's window."""
        middle = (self._low + self._high) / 2
        return np.abs(means - middle) / max(self._high - middle, 1e-15)

    def gap(self, mean: float) -> float:
        """How far a solo mean lies outside the window, as a share of the aim."""
        return max(self._low - mean, mean - self._high, 0) / self.aim

    def jump_at(self, place: int) -> Jump:
        """The start and end of a jump in this place."""
        return int(self.places.starts[place]), int(self.places.ends[place])

    def options(
        self, others: Jumps, changes: Changes, kind: str | None, before: Jump | None = None
    ) -> Options:
        """The good places for one more jump.

        - `others`: the jumps that are on the board.
        - `changes`: those of them that the search placed.
        - `kind`: "ladder", "snake", or None for either.
        - `before`: where the jump was on the original board, or None for a new one.
        """
        board = self.brief.questions.board(others, changes, before)
        try:
            game = CompiledGame(with_full_chains(board), self._rules)
        except EndlessTurnError:
            return Options(np.zeros(0, np.int64), np.zeros(0), np.zeros(0, bool))
        allowed, roomy = self.places.room_among(others)
        if self.brief.spread:
            allowed &= self.places.spread_among(self.brief.spread, others, kind)
        places = np.flatnonzero(allowed & self.places.for_jump(kind, before))
        starts, ends = self.places.starts[places], self.places.ends[places]
        all_means, hit_chances = formula_means(game, rough=True)
        mean_without = game.solved.mean(game.start)
        means = all_means[starts, ends]
        taken = self._share_taken(board, starts, ends, before)
        # In order of importance: a certain finish, a jump that gets used, and the right effect.
        preferences = [np.isfinite(means), hit_chances[starts] * taken > self._least_uses]
        if math.isfinite(mean_without):
            # Near enough, for a jump with a question.
            means = mean_without + taken * (means - mean_without)
            if not self.brief.free:
                preferences.append((means > mean_without) == (ends < starts))
        kept = valid_jumps(board, game.starts)[starts, ends]
        for preferred in preferences:
            if (kept & preferred).any():
                kept = kept & preferred
        return Options(places, means, roomy[places]).only(kept)

    def _share_taken(self, board: Board, starts: Ints, ends: Ints, before: Jump | None) -> Floats:
        """The share of arriving pieces that take each jump: all, unless it has a question."""
        ladder_asks = self.brief.questions.asks("ladder", before)
        snake_asks = self.brief.questions.asks("snake", before)
        if not (ladder_asks or snake_asks or board.questions):
            return np.ones(len(starts))
        is_ladder = ends > starts
        asked = np.where(is_ladder, ladder_asks, snake_asks) | np.isin(starts, board.questions)
        # Never quite 0 or 1, since a share of 0 times an infinite price is NaN.
        right = min(max(float(self._rules.answer_chance), 1e-9), 1 - 1e-9)
        return np.where(asked, np.where(is_ladder, right, 1 - right), 1)

    def try_out(self, jumps: Jumps, changes: Changes, is_first: bool = False) -> Trial:
        """Solve a board, and remember it if it is the best so far. The first is always measured."""
        board = self.brief.questions.board(jumps, changes)
        try:
            model = Model(board, self._rules)
        except EndlessTurnError:
            return Trial(changes, board, math.inf)
        is_lopsided = self.brief.spread and not self.brief.spread.holds(jumps)
        if (
            is_lopsided
            or model.board in self.brief.avoid
            or model.solved.at_risk[model.seat_states].any()
        ):
            return Trial(changes, model.board, math.inf)
        trial = Trial(changes, model.board, model.solved.mean(model.start))
        if is_first or self.gap(trial.mean) == 0:
            trial = self._measured(trial, model)
        if math.isfinite(trial.mean):
            self.best = min(self.best or trial, trial, key=self._rank)
        return trial

    def outcome(self, fault: str, lists_changes: bool) -> SearchResult:
        """The best board so far, measured in full. If there is none, `fault` is raised."""
        best = self.best
        if best is None:
            raise SolverError(fault)
        model = Model(best.board, self._rules)
        measure = best.measure or self._measured(best, model).measure
        if measure is None or math.isinf(measure.achieved):
            raise SolverError(fault)
        return SearchResult(
            design=self.brief.labelled(best.board, best.changes),
            target=self.brief.target,
            achieved=measure.achieved,
            changes=best.changes if lists_changes else (),
            unused=() if best.is_done else tuple(self._unused(model, best.changes)),
            is_estimate=measure.is_estimate,
        )

    def _measured(self, trial: Trial, model: Model) -> Trial:
        """The trial with its figure under the design's real rules. This corrects the window."""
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

    def _unused(self, model: Model, changes: Changes) -> list[Jump]:
        uses = expected_uses(model)
        return [jump for _, jump in changes if uses[jump[0]] < self._least_uses]

    def _flaws(self, model: Model, changes: Changes) -> list[Jump]:
        flaws = self._unused(model, changes)
        if self.brief.free:
            return flaws
        placed = [change.after for change in changes]
        flaws += contrary(model, [jump for jump in placed if jump not in flaws])
        if self.brief.has_labels and not flaws:
            flaws += crowded(self.brief.labelled(model.board, changes), placed)
        return flaws

    def _rank(self, trial: Trial) -> tuple[bool, int, float]:
        """A sort key, the best first: one that meets the target, has fewer flaws, or is closer."""
        return not trial.is_met, len(trial.flaws), self.gap(trial.mean)
