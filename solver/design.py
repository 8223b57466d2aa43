"""A design: all that is saved of a board, which is its rules, its words and its layout too."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from solver.errors import refuse
from solver.game.board import MAX_BOARD_CELLS, Board
from solver.game.rules import DEFAULT_RULES, Rules, check_fit
from solver.game.values import FrozenDict, is_between, settle
from solver.text import quoted

MAX_TEXT_LENGTH = 500


@dataclass(frozen=True)
class Design:
    """All that a board file holds.

    `labels` are keyed by a jump's start or a miss-a-turn cell, which are never the same cell.
    `columns` of 0 asks for a near-square layout. `notes` say what was assumed in reading a file.
    """

    board: Board
    rules: Rules = DEFAULT_RULES
    name: str = ""
    labels: Mapping[int, str] = field(default_factory=FrozenDict)
    columns: int = 0
    notes: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        check_fit(self.board, self.rules)
        faults = text_faults("The name", self.name)
        for cell, label in self.labels.items():
            faults += text_faults(f"The label on cell {cell}", label)
            if cell not in self.board.jumps and cell not in self.board.miss_turn:
                faults.append(f"Cell {cell} has a label, but no jump's start or missed turn.")
        refuse(faults + columns_faults(self.columns))
        settle(
            self,
            labels=FrozenDict((cell, text) for cell, text in sorted(self.labels.items()) if text),
            columns=int(self.columns) or square_columns(self.board.size),
        )


def square_columns(size: int) -> int:
    """The width of a near-square layout, with full rows if one is close.

    >>> [square_columns(size) for size in (100, 30, 40, 47)]
    [10, 6, 8, 7]
    """
    side = math.isqrt(size - 1) + 1
    return next((wide for wide in range(side, side * 4 // 3 + 1) if size % wide == 0), side)


def text_faults(what: str, text: object) -> list[str]:
    """What is wrong with a name or a label."""
    if not isinstance(text, str):
        return [f"{what} must be text in quotes, not {quoted(text)}."]
    if len(text) > MAX_TEXT_LENGTH:
        return [f"{what} has {len(text):,} characters. Shorten it to {MAX_TEXT_LENGTH}."]
    return []


def columns_faults(columns: object) -> list[str]:
    """What is wrong with a number of columns."""
    if is_between(columns, 0, MAX_BOARD_CELLS):
        return []
    return [f"columns must be a whole number from 1 to {MAX_BOARD_CELLS:,}, not {quoted(columns)}."]
