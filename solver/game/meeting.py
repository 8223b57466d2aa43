"""How pieces affect each other, as data. `step`, the simulator and the game file all apply it."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from solver.game.board import Board
from solver.game.rules import Rules


class Meeting(NamedTuple):
    """What a landing on another piece does.

    - `name`: the rule, as in "With capture, somebody wins in only 90% of games".
    - `safe_cells`: where it does nothing.
    - `sends_to`: gives the other piece's new cell, from the mover's cells before and after the
      roll. That piece starts afresh there, with no turns to miss.
    """

    name: str
    safe_cells: Collection[int]
    sends_to: Callable[[int, int], int]

    def sent(self, origin: int, landing: int) -> int | None:
        """Where a piece on `landing` goes when the mover comes from `origin`. None if it stays."""
        return None if landing in self.safe_cells else self.sends_to(origin, landing)


def meeting_of(board: Board, rules: Rules) -> Meeting | None:
    """How the pieces meet in this game, or None if they never affect each other."""
    if rules.capture:
        return Meeting("capture", (0, rules.home), lambda origin, landing: rules.home)
    return None
