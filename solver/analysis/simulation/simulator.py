"""Plays many pieces at once with real rolls. It reads the table of steps, never the chain."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.game.steps import Steps
from solver.support.arrays import Ints

MAX_TABLE = 120_000  # Entries of the look-up table: about what a processor's cache holds.
MAX_ROLLS_PER_DRAW = 8
DRAWS_PER_SWEEP = 3

# A piece is one integer: the turns it has used in the high bits, its row of the table in the low.
_TURN_SHIFT = 32
_ROW_MASK = (1 << _TURN_SHIFT) - 1

Draw = Callable[[int], NDArray[Any]]


class Simulator:
    """One random draw stands for several rolls, which one look-up plays."""

    def __init__(self, steps: Steps) -> None:
        weights = [outcome.weight for outcome in steps.outcomes]
        states, total = len(steps.cells), sum(weights)
        self._weights = None if total * states <= MAX_TABLE else weights
        outcomes = np.arange(len(weights)).repeat(1 if self._weights else weights)
        # A piece on the finish stays there, at no cost.
        to = np.vstack([steps.successors[outcomes].T, np.full(len(outcomes), states - 1)])
        cost = np.vstack([steps.turns[outcomes].T, np.zeros_like(outcomes)])
        reached, used, rolls = to, cost, 1
        while (
            not self._weights and rolls < MAX_ROLLS_PER_DRAW and reached.size * total <= MAX_TABLE
        ):
            used = (used[:, :, None] + cost[reached]).reshape(states, -1)
            reached, rolls = to[reached].reshape(states, -1), rolls + 1
        self._width = reached.shape[1]
        self._finish = (states - 1) * self._width
        moved = (reached - np.arange(states)[:, None]) * self._width
        self._changes = (moved + (used << _TURN_SHIFT)).ravel()
        self._outcomes, self._rolls_per_draw = outcomes, rolls

    def outcomes_of(self, draw: int) -> list[int]:
        """The outcomes that a draw stands for, so that a game can be replayed in the game loop."""
        digits = np.unravel_index(draw, (len(self._outcomes),) * self._rolls_per_draw)
        return [int(self._outcomes[digit]) for digit in digits]

    def dice(self, seed: int) -> Draw:
        """A seeded source of draws."""
        rng = np.random.default_rng(seed)
        if not self._weights or max(self._weights) == 1:
            return lambda count: rng.integers(self._width, size=count, dtype=np.uint32)
        chances = [weight / sum(self._weights) for weight in self._weights]
        return lambda count: rng.choice(self._width, count, p=chances)

    def play(self, start: int, count: int, cap: int, draw: Draw) -> Ints:
        """The turns that each piece takes from state `start`, or cap + 1 if it needs more."""
        pieces = np.full(count, start * self._width)
        turns, playing = np.empty(count, np.int64), np.arange(count)
        while len(pieces):
            rows = pieces & _ROW_MASK
            for _ in range(DRAWS_PER_SWEEP):
                rows += draw(len(pieces))
                pieces += self._changes.take(rows)
                rows = pieces & _ROW_MASK
            turns[playing] = used = pieces >> _TURN_SHIFT
            goes_on = ((rows != self._finish) & (used <= cap)).nonzero()[0]
            pieces, playing = pieces[goes_on], playing[goes_on]
        return np.minimum(turns, cap + 1)
