"""The places that one more jump could take, each with its estimate.

A search steers by estimates: the solo mean with the jump there, under the nearest rules for which
the what-if formula holds. If the target is a chance to finish in time, the spread of the lengths
counts too. The estimate is then the mean of a usual board that has about the same chance.

No formula holds where players choose. There a sample of the places is solved, one by one.
"""

import math
from typing import NamedTuple

import numpy as np

from solver.analysis.advice import RARE_USES
from solver.analysis.compiler import CompiledGame
from solver.game.board import Board
from solver.game.endless import EndlessTurnError
from solver.game.jumps import Jump, kind_of
from solver.game.placement import valid_jumps
from solver.game.rules import Rules
from solver.game.shortcuts import each_roll_is_a_turn, nearest_quick_game
from solver.support.arrays import Floats, Ints, Mask
from solver.workshop.search.brief import Brief, Changes, Jumps
from solver.workshop.search.flaws import LEAST_GAIN
from solver.workshop.search.looks import Places
from solver.workshop.what_if.jump_formula import JumpFormula
from solver.workshop.what_if.knock_on import KnockOn
from solver.workshop.what_if.solving_again import Repricer

USUAL_VARIATION = 0.55  # A usual board's standard deviation, over its mean.
LEAST_WEIGHTED_PERCENT = 26  # A lower chance depends more on the shortest routes than the spread.
# That chance's weight is -0.7, and 0.7 × 1.2 < 1, so an estimate stays above 0.
MOST_VARIATION = 1.2
PLACES_SOLVED = 32  # For each move under choices: about a tenth of a second on 100 cells.


class OpenPlaces(NamedTuple):
    """The places that one jump could take, as arrays of the same length.

    - `places`: indices into the arrays of `Places`.
    - `estimates`: the estimate of each.
    - `roomy`: whether each is well clear of the other jumps.
    - `spoiled`: how many of the placed jumps would then be hardly used, or work the wrong way.
      It is 0 for free jumps, and where `KnockOn` does not hold.
    """

    places: Ints
    estimates: Floats
    roomy: Mask
    spoiled: Ints

    def only(self, wanted: Mask) -> "OpenPlaces":
        return OpenPlaces._make(array[wanted] for array in self)


NO_PLACES = OpenPlaces(np.zeros(0, np.int64), np.zeros(0), np.zeros(0, bool), np.zeros(0, np.int64))


class Estimator:
    """Estimates whole boards, and a jump's `places`, for one `brief`.

    - `rules`: those that estimates are worked out under.
    - `least_uses`: a jump that a game takes less often than this is hardly used.
    """

    def __init__(self, brief: Brief, places: Places) -> None:
        self._brief = brief
        self._places = places
        _, self.rules = nearest_quick_game(brief.design.board, brief.design.rules)
        # With a big die every cell is rare, so "gets used" has to mean less.
        self.least_uses = min(1.5 * RARE_USES, 0.4 / self.rules.odds.faces[-1])
        self._random = np.random.default_rng(brief.seed)
        self._deviation_weight = _deviation_weight(brief, self.rules)

    def estimate(self, game: CompiledGame) -> float:
        """The estimate of a board whose finish is certain."""
        mean = game.solved.mean(game.start)
        if not self._deviation_weight or math.isinf(mean):
            return mean
        deviation = game.solved.standard_deviation(game.start)
        return float(self._estimates(np.array(mean), np.array(deviation)))

    def options(
        self, others: Jumps, changes: Changes, kind: str | None, before: Jump | None = None
    ) -> OpenPlaces:
        """The good places for one more jump.

        - `others`: the jumps that are on the board.
        - `changes`: those of them that the search placed.
        - `kind`: "ladder", "snake", or None for either.
        - `before`: where the jump was on the original board, or None for a new one.
        """
        board = self._brief.questions.board(others, changes, before)
        try:
            game = CompiledGame(*nearest_quick_game(board, self.rules))
        except EndlessTurnError:
            return NO_PLACES
        allowed, roomy = self._places.room_among(others)
        if self._brief.spread:
            allowed &= self._places.spread_among(self._brief.spread, others, kind)
        places = np.flatnonzero(allowed & self._places.for_jump(kind, before))
        starts, ends = self._places.starts[places], self._places.ends[places]
        is_valid = valid_jumps(board, game.starts)[starts, ends]
        if self.rules.has_choices:
            return self._solved_sample(board, places[is_valid], roomy, before)
        formula = JumpFormula(game, rough=True)
        places, estimates = self._good_places(formula, places[is_valid], before)
        spoiled = np.zeros(len(places), np.int64)
        # Free jumps may form chains, whose uses are not foreseen.
        if (changes or self._deviation_weight) and not self._brief.free and KnockOn.holds_for(game):
            knock_on = KnockOn(formula, self._places.starts[places], self._places.ends[places])
            if changes:
                spoiled = self._spoiled(knock_on, changes)
            if self._deviation_weight:
                estimates = self._estimates(estimates, knock_on.standard_deviations())
        return OpenPlaces(places, estimates, roomy[places], spoiled)

    def _solved_sample(
        self, board: Board, places: Ints, roomy: Mask, before: Jump | None
    ) -> OpenPlaces:
        if np.count_nonzero(roomy[places]) >= PLACES_SOLVED:
            places = places[roomy[places]]
        places = self._random.permutation(places)[:PLACES_SOLVED]
        repricer = Repricer(board, self.rules, self.rules.starts[0])
        means = []
        for jump in zip(self._places.starts[places], self._places.ends[places], strict=True):
            asks = self._brief.questions.asks(kind_of(*jump), before) and not board.asks(jump[0])
            means.append(repricer.mean_with(int(jump[0]), int(jump[1]), asks))
        return OpenPlaces(places, np.array(means), roomy[places], np.zeros(len(places), np.int64))

    def _good_places(
        self, formula: JumpFormula, places: Ints, before: Jump | None
    ) -> tuple[Ints, Floats]:
        """Those of the places in which the jump itself would do well, and the mean with each."""
        game = formula.game
        starts, ends = self._places.starts[places], self._places.ends[places]
        means = formula.means(starts, ends)
        mean_without = game.solved.mean(game.start)
        taken = self._share_taken(game.board, starts, ends, before)
        # In order of importance: a certain finish, a jump that gets used, and the right effect.
        preferences = [np.isfinite(means), formula.hit_chances(starts) * taken > self.least_uses]
        if math.isfinite(mean_without):
            # Near enough, for a jump with a question.
            means = mean_without + taken * (means - mean_without)
            if not self._brief.free:
                preferences.append((means > mean_without) == (ends < starts))
        kept = np.ones(len(places), bool)
        for preferred in preferences:
            if (kept & preferred).any():
                kept = kept & preferred
        return places[kept], means[kept]

    def _share_taken(self, board: Board, starts: Ints, ends: Ints, before: Jump | None) -> Floats:
        """The share of arriving pieces that take each jump: all, unless it has a question."""
        ladder_asks = self._brief.questions.asks("ladder", before)
        snake_asks = self._brief.questions.asks("snake", before)
        if not (ladder_asks or snake_asks or board.questions):
            return np.ones(len(starts))
        is_ladder = ends > starts
        asked = np.where(is_ladder, ladder_asks, snake_asks) | np.isin(starts, board.questions)
        # Never quite 0 or 1, since a share of 0 times an infinite estimate is NaN.
        right = min(max(float(self.rules.answer_chance), 1e-9), 1 - 1e-9)
        return np.where(asked, np.where(is_ladder, right, 1 - right), 1)

    def _spoiled(self, knock_on: KnockOn, changes: Changes) -> Ints:
        placed = [change.after for change in changes]
        is_unused = knock_on.uses_of(placed) < self.least_uses
        signs_wanted = [1 if end < start else -1 for start, end in placed]  # A snake adds turns.
        is_contrary = knock_on.turns_added_by(placed) * signs_wanted < LEAST_GAIN
        spoiled: Ints = (is_unused | is_contrary).sum(axis=1)
        return spoiled

    def _estimates(self, means: Floats, deviations: Floats) -> Floats:
        """The turns in which the wanted share finishes, scaled to a usual board's mean."""
        weight = self._deviation_weight
        turns = means + weight * np.fmin(deviations, MOST_VARIATION * means)
        return turns / (1 + weight * USUAL_VARIATION)


def _deviation_weight(brief: Brief, rules: Rules) -> float:
    """By how many standard deviations the turns that the target allows lie above the mean.

    It supposes that lengths are a fixed part plus an exponential one. It is 0 for other targets
    than a chance, for a low chance, and where `KnockOn` gives no exact deviation.
    """
    board, chance = brief.design.board, brief.target.chance
    if chance is None or chance < LEAST_WEIGHTED_PERCENT:
        return 0
    is_plain = each_roll_is_a_turn(board, rules) and not rules.has_choices
    if brief.free or brief.questions.has_any or not is_plain:
        return 0
    return -math.log(1 - chance / 100) - 1
