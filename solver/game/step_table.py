"""The one table of what each roll does to a piece that plays alone.

The analysis, the game file, the exports and what-if all read it. To them a state is only a number.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from solver.game.position import Piece, Position
from solver.game.step import Outcome
from solver.support.arrays import Ints, Mask
from solver.support.caching import cached_property

NO_CELL = -1


@dataclass(frozen=True, eq=False)
class StepTable:
    """`step` from every state and for every outcome. The finish is the last state.

    Turns to be missed are the cost of the roll that brings them, and so are no part of a state.
    """

    outcomes: list[Outcome]
    cells: Ints  # For each state, its cell.
    state_of: Ints  # For each cell, the state of a piece that starts there, after any jump.
    # These have a row for each outcome, and a column for each state but the finish.
    successors: Ints
    turns: Ints  # What the roll uses up, as in `Step`.
    targets: Ints  # The cell that the piece walks to, or NO_CELL.
    asks: Mask
    rides: Ints  # The start of the first jump that it takes, or NO_CELL.
    lands: Mask
    restores: Mask
    earns: Mask  # Whether the roll is one to roll again on.
    endless: Mask  # For each state but the finish: whether its turn can never end.
    listed: Sequence[Position] = ()  # Each state's position, unless it is just its cell.

    def position(self, state: int) -> Position:
        """What a state stands for, from which `step` gives each outcome's events."""
        return self.listed[state] if self.listed else Position.at([int(self.cells[state])])

    def state_number(self, piece: Piece) -> int:
        """The state in which a piece makes the first roll of its next turn."""
        if not self.listed:
            return int(self.state_of[piece.cell])
        return self.numbers[Position((piece.ready,))]

    @cached_property
    def numbers(self) -> dict[Position, int]:
        """The opposite of `position`."""
        return {self.position(state): state for state in range(len(self.cells))}

    @property
    def ends(self) -> Ints:
        """The cell on which each step ends."""
        return self.cells[self.successors]

    @property
    def weights(self) -> tuple[int, ...]:
        return tuple(outcome.weight for outcome in self.outcomes)

    def reached_from(self, states: Ints | Sequence[int]) -> Mask:
        """For each state but the finish: whether a piece can get there from one of these."""
        reached = np.zeros(len(self.cells), bool)
        reached[-1] = True
        latest = np.asarray(states)
        while len(latest := np.unique(latest[~reached[latest]])):
            reached[latest] = True
            latest = self.successors[:, latest].ravel()
        return reached[:-1]


def end_endless_turns(successors: Ints, turns: Ints) -> Mask:
    """Make each roll of a turn with no end cost 1, in place, and give the states of such turns.

    They become plain traps. A game that could reach them is refused, but they may lie where no
    piece comes.
    """
    endless: Mask = np.count_nonzero(turns, axis=0) == 0
    while endless.any():
        escaping = endless & ~np.append(endless, False)[successors].all(axis=0)
        if not escaping.any():
            turns[:, endless] = 1
            break
        endless &= ~escaping
    return endless
