"""How pieces affect each other, as data. `step`, the solvers and the game file all apply it."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from solver.game.board import Board
from solver.game.rules import Rules

_NAMES = {"capture": "capture", "swap": "swapping", "block": "blocking", "share": "hold cells"}


class Meeting(NamedTuple):
    """What a landing on another piece does, and where a piece needs company.

    - `way`: "capture", or the value of `occupied`.
    - `safe_cells`: where such a landing does nothing.
    - `sends_to`: if the other piece moves, gives its new cell from the mover's before the roll.
      It starts afresh there, with no turns to miss.
    - `blocks`: whether the roll is no move instead.
    - `hold_cells`: where a landing ends the turn, and a piece rolls only while another is there.
    """

    way: str
    safe_cells: Collection[int]
    sends_to: Callable[[int], int] | None
    blocks: bool
    hold_cells: Collection[int]

    @property
    def name(self) -> str:
        """As in "With capture, somebody wins in only 90% of games"."""
        return _NAMES[self.way]

    def acts_on(self, cell: int) -> bool:
        """Whether it matters to a landing on this cell that another piece is there."""
        return self.way != "share" and cell not in self.safe_cells


def meeting_of(board: Board, rules: Rules) -> Meeting | None:
    """How the pieces meet in this game, or None if they never affect each other."""
    holds, at_home = board.hold_cells, (0, rules.home, board.size)
    if rules.capture:
        return Meeting("capture", at_home, lambda origin: rules.home, False, holds)
    if rules.occupied == "swap":
        return Meeting("swap", at_home, lambda origin: origin, False, holds)
    if rules.occupied == "block":
        return Meeting("block", (*holds, board.size), None, True, holds)
    return Meeting("share", (), None, False, holds) if holds else None
