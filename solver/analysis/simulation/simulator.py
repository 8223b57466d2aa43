"""Plays many pieces at once with real rolls. It reads the table of steps, never the chain."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.game.step_table import StepTable
from solver.support.arrays import Ints

MAX_TABLE = 120_000  # Entries of the look-up table: about what a processor's cache holds.
MAX_ROLLS_PER_DRAW = 8
DRAWS_PER_SWEEP = 3  # The draws between two sweeps for the pieces that are done.

# A piece is one integer: the turns it has used in the high bits, and in the low bits the index
# at which its state's row of the table starts.
_TURN_SHIFT = 32
_ROW_MASK = (1 << _TURN_SHIFT) - 1

Draw = Callable[[int], NDArray[Any]]  # Gives so many random columns of the table.


class Simulator:
    """Plays by a look-up table, with a row for each state and a column for each random draw.

    An entry is what to add to a piece. If the table has room, an outcome fills as many columns as
    its weight, so that draws are uniform, and one draw stands for several rolls in a row.
    """

    def __init__(self, steps: StepTable) -> None:
        weights = list(steps.weights)
        states = len(steps.cells)
        self._outcomes = np.arange(len(weights))  # The outcome of each column, for a single roll.
        self._weights: list[int] | None = None  # Given only if the draws must follow them.
        if sum(weights) * states <= MAX_TABLE:
            self._outcomes = self._outcomes.repeat(weights)
            most_rolls = MAX_ROLLS_PER_DRAW
        else:
            self._weights = weights
            most_rolls = 1
        reached, used, self._rolls_per_draw = _several_rolls(steps, self._outcomes, most_rolls)
        self._width = reached.shape[1]
        self._finish_row = (states - 1) * self._width
        moved = (reached - np.arange(states)[:, None]) * self._width
        self._changes = (moved + (used << _TURN_SHIFT)).ravel()

    def dice(self, seed: int) -> Draw:
        """A seeded source of draws."""
        rng = np.random.default_rng(seed)
        if not self._weights or max(self._weights) == 1:
            return lambda count: rng.integers(self._width, size=count, dtype=np.uint32)
        chances = [weight / sum(self._weights) for weight in self._weights]
        return lambda count: rng.choice(self._width, count, p=chances)

    def play(self, start: int, count: int, cap: int, draw: Draw) -> Ints:
        """The turns that each piece takes to finish, or `cap` + 1 if it needs more than `cap`.

        - `start`: the state in which the pieces begin.
        - `count`: how many pieces play.
        - `cap`: the most turns that a piece is given.
        - `draw`: the source of draws, from `dice`.
        """
        pieces = np.full(count, start * self._width)
        turns = np.empty(count, np.int64)
        playing = np.arange(count)  # Where each of `pieces` has its entry in `turns`.
        while len(pieces):
            rows = pieces & _ROW_MASK
            for _ in range(DRAWS_PER_SWEEP):
                rows += draw(len(pieces))
                pieces += self._changes.take(rows)
                rows = pieces & _ROW_MASK
            used = pieces >> _TURN_SHIFT
            turns[playing] = used
            goes_on = ((rows != self._finish_row) & (used <= cap)).nonzero()[0]
            pieces = pieces[goes_on]
            playing = playing[goes_on]
        return np.minimum(turns, cap + 1)


def _several_rolls(steps: StepTable, outcomes: Ints, most_rolls: int) -> tuple[Ints, Ints, int]:
    """The state reached and the turns used in as many rolls as MAX_TABLE allows, and that number.

    Both tables have a row for each state, and a column for each sequence of the `outcomes`.
    """
    states = len(steps.cells)
    # A piece on the finish stays there, at no cost.
    successors = np.vstack([steps.successors[outcomes].T, np.full(len(outcomes), states - 1)])
    turns = np.vstack([steps.turns[outcomes].T, np.zeros_like(outcomes)])
    reached = successors
    used = turns
    rolls = 1
    while rolls < most_rolls and reached.size * len(outcomes) <= MAX_TABLE:
        used = (used[:, :, None] + turns[reached]).reshape(states, -1)
        reached = successors[reached].reshape(states, -1)
        rolls += 1
    return reached, used, rolls
