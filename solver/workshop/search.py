"""The one move that both searches make: lift a jump, price every place for it, and put it back."""

import math
import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solver.analysis.advice import RARE_USES
from solver.analysis.figures import Progress
from solver.analysis.jumps import expected_uses
from solver.analysis.model import Model
from solver.arrays import Floats, Ints, Mask
from solver.design import Design
from solver.errors import SolverError
from solver.game.board import Board
from solver.game.values import is_between
from solver.text import figure, listed
from solver.workshop.looks import Places
from solver.workshop.target import Target
from solver.workshop.what_if import WhatIf, check_size

DEFAULT_TIME_LIMIT = 60.0

Jumps = dict[int, int]
Jump = tuple[int, int]


class Change(NamedTuple):
    """A jump before and after. `before` is None for a new one."""

    before: Jump | None
    after: Jump

    def __str__(self) -> str:
        after = "{} → {}".format(*self.after)
        return (
            "Moved {} → {} to {}".format(*self.before, after) if self.before else f"Added {after}"
        )


@dataclass(frozen=True)
class Outcome:
    """The best design found. `achieved` is its figure, from a fresh solve."""

    design: Design
    target: Target
    achieved: float
    changes: tuple[Change, ...] = ()
    unused: tuple[Jump, ...] = ()  # Placed jumps that are hardly ever taken: no better was found.

    @property
    def met(self) -> bool:
        return not self.target.miss(self.achieved)

    def __str__(self) -> str:
        has = self.target.describe(self.achieved)
        unused = listed(f"{start} → {end}" for start, end in self.unused)
        caveat = f" Hardly ever taken: {unused}." if unused else ""
        if self.met:
            return f"Target met: {has} ({self.target.allowance}).{caveat}"
        off = figure(abs(self.achieved - self.target.value), self.target.decimals)
        wanted = f"{self.target.value:.10g}"
        return f"Target missed by {off}: the closest board has {has}, not {wanted}.{caveat}"


class Trial(NamedTuple):
    """A board that has been solved afresh."""

    changes: tuple[Change, ...]
    jumps: Jumps
    achieved: float
    miss: float
    unused: tuple[Jump, ...]
    is_new: bool  # Not one of the boards to avoid.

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
        self,
        design: Design,
        target: Target,
        free: bool,
        seed: int,
        time_limit: float,
        avoid: Collection[Board],
        progress: Progress | None,
    ) -> None:
        check_size(design.board)
        if not is_between(seed, 0, 2**64) or not time_limit > 0:
            raise SolverError("The seed must be a whole number from 0, and the time limit above 0.")
        self.design, self.target, self.places = design, target, Places(design, free)
        self.random = np.random.default_rng(seed)
        self.best: Trial | None = None
        self._began, self._time_limit = time.monotonic(), time_limit
        self._avoid, self._progress = avoid, progress
        # With a big die every cell is rare, so "gets used" has to mean less.
        self._least_uses = min(1.5 * RARE_USES, 0.4 / design.rules.odds.faces[-1])
        # A first guess, which each trial corrects: a table needs about 3/4 of the solo turns each.
        rules = design.rules
        self._turns_per_unit = (
            1.0 if target.turns else 60 / 0.75 / rules.seconds_per_turn / rules.players
        )

    def has_time(self) -> bool:
        used = (time.monotonic() - self._began) / self._time_limit
        if self._progress:
            self._progress(min(used, 1))
        return used < 1

    def distance(self, means: Floats) -> Floats:
        """How far each solo mean is from the aim, in half-widths of the target's window."""
        low, high = (edge * self._turns_per_unit for edge in self.target.window)
        return np.abs(means - (low + high) / 2) / max((high - low) / 2, 1e-15)

    @property
    def aim(self) -> float:
        """The solo mean that would meet the target, judging by the latest trial."""
        return max(sum(self.target.window) / 2 * self._turns_per_unit, 0.1)

    def options(self, others: Jumps, kind: str | None) -> Options:
        """The good places for one more jump: a ladder, a snake, or either."""
        places = self.places
        priced = WhatIf(self.design.board.with_jumps(others), self.design.rules, rough=True)
        means = priced.means[places.starts, places.ends]
        allowed, roomy = places.room_among(others)
        allowed &= ~np.isnan(means) & places.of_kind(kind)
        for wish in (np.isfinite(means), priced.met[places.starts] > self._least_uses):
            if (allowed & wish).any():
                allowed &= wish
        return Options(allowed.nonzero()[0], means[allowed], roomy[allowed])

    def found(self, fault: str) -> Trial:
        """The best board so far, or the fault if there is none."""
        if self.best is None:
            raise SolverError(fault)
        return self.best

    def jump_at(self, place: int) -> Jump:
        return int(self.places.starts[place]), int(self.places.ends[place])

    def try_out(self, jumps: Jumps, changes: tuple[Change, ...]) -> Trial:
        """Solve a board afresh, and remember it if it is the best so far."""
        model = Model(self.design.board.with_jumps(jumps), self.design.rules)
        achieved = self.target.measure(model)
        uses = expected_uses(model)
        unused = tuple(jump for _, jump in changes if uses[jump[0]] < self._least_uses)
        is_new = model.board not in self._avoid
        trial = Trial(changes, jumps, achieved, self.target.miss(achieved), unused, is_new)
        if math.isfinite(achieved):
            self._turns_per_unit = model.solved.mean(model.start) / achieved
            if is_new and (self.best is None or _rank(trial) < _rank(self.best)):
                self.best = trial
        return trial


def _rank(trial: Trial) -> tuple[bool, float]:
    return not trial.is_wanted, trial.miss
