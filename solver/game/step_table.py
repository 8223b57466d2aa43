"""The one table of what each roll does to a piece that plays alone.

The analysis, the game file, the exports and what-if all read it. To them a state is only a number.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from solver.game.options import Outcome, can_keep_to
from solver.game.position import Piece, Position
from solver.game.rules import Rules
from solver.support.arrays import Ints, Mask
from solver.support.caching import cached_property

NO_CELL = -1


class Played(NamedTuple):
    """For each row of a table: its odds, and the outcome that it stands for in each state."""

    weights: tuple[int, ...]
    outcomes: Ints


@dataclass(frozen=True, eq=False)
class StepTable:
    """`step` from every state and for every outcome. The finish is the last state.

    Turns to be missed are the cost of the roll that brings them, and so are no part of a state.
    Where players choose, it has every option, until a strategy leaves it only those `played`.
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
    played: Played | None = None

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
        """The odds of each row."""
        return self.played.weights if self.played else tuple(o.weight for o in self.outcomes)

    def outcomes_from(self, state: int) -> list[Outcome]:
        """The outcome that each row stands for, in this state."""
        if not self.played:
            return self.outcomes
        return [self.outcomes[index] for index in self.played.outcomes[:, state].tolist()]

    def state_in(self, position: Position) -> int:
        """The state of the mover's own piece, whatever others there are."""
        if not self.listed:
            return self.state_number(position.mover)
        found = position.found[position.seat :][:1]
        return self.numbers[Position((position.mover.ready,), 0, position.sixes, found)]

    def only(self, played: Played) -> "StepTable":
        """The table of a player who plays these outcomes."""
        places = played.outcomes * self.successors.shape[1] + np.arange(self.successors.shape[1])
        names = "successors", "turns", "targets", "asks", "rides", "lands", "restores", "earns"
        tables = {name: getattr(self, name).take(places) for name in names}
        return replace(self, played=played, **tables)

    def reached_from(self, states: Ints | Sequence[int]) -> Mask:
        """For each state but the finish: whether a piece can get there from one of these."""
        reached = np.zeros(len(self.cells), bool)
        reached[-1] = True
        latest = np.asarray(states)
        while len(latest := np.unique(latest[~reached[latest]])):
            reached[latest] = True
            latest = self.successors[:, latest].ravel()
        return reached[:-1]


def end_endless_turns(rules: Rules, successors: Ints, turns: Ints) -> Mask:
    """Make each roll of a turn that need not end cost 1, in place, and give the states of those.

    They become plain traps. A game that could reach them is refused, but they may lie where no
    piece comes.
    """
    is_free = turns == 0
    endless = can_keep_to(rules, is_free)
    while endless.any():
        still = endless & can_keep_to(rules, is_free & np.append(endless, False)[successors])
        if (still == endless).all():
            turns[:, endless] = np.maximum(turns[:, endless], 1)
            break
        endless = still
    return endless
