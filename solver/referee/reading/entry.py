"""A move as a log tells it, and what all the readers of logs share."""

import re
from dataclasses import dataclass

from solver.errors import SolverError
from solver.words.text import quoted

# What a program prints in place of a number that it failed to work out, in lower case.
NOT_A_NUMBER = r"(?:nan|undefined|null|none|nil|-?inf(?:inity)?|\[object)\b"
COLOURS = r"\x1b(?:\[[\d;?]*[A-Za-z]|c)|\x07"  # A terminal's escape codes, such as ESC[1;32m

FIRST_CELLS = 0, 1  # Where a game usually starts, and a captured piece goes.

_WHOLE = re.compile(r"([-+−]?\d{1,9})(?:\.0+)?")


@dataclass(slots=True)
class Entry:
    """A move as the log has it. None is what it does not say.

    - `line`: the number of the line on which it begins.
    - `player`: the mover's name, or "".
    - `roll`: the roll. With none, the move is a missed turn.
    - `start`, `end`: the cells before and after the move.
    - `answer`: whether a question was answered rightly.
    - `text`: the move itself, where its line holds others too.
    - `stays`: it says that the piece did not move. That overrules an `end` past the board.
    - `wins`: it says that the player won. That stands in for an `end`, and overrules `stays`.
    - `jumps_to`: the end of a jump that a later line tells, which may be the next move's.
    - `start_is_late`: the `start` is on a line after the roll's, so it may be a jump's start.
    - `unread`: numbers in the move's lines whose meaning was not understood.
    - `doubt`: why the `start` may have been misread, if it may.
    """

    line: int
    player: str
    roll: int | None
    start: int | None = None
    end: int | None = None
    answer: bool | None = None
    text: str = ""
    stays: bool = False
    wins: bool = False
    jumps_to: int | None = None
    start_is_late: bool = False
    unread: tuple[int, ...] = ()
    doubt: str = ""

    @property
    def has_end(self) -> bool:
        """Whether the log says where the piece went."""
        return self.end is not None or self.stays or self.wins

    @property
    def has_cell(self) -> bool:
        """Whether the log says where the piece was or went."""
        return self.has_end or self.start is not None

    @property
    def understood(self) -> str:
        """The facts that were read, such as "player Ann, roll 4, from 10, to 14"."""
        in_words = "the finish" if self.wins else "the same cell" if self.stays else None
        facts = {
            "player": self.player or None,
            "roll": "none" if self.roll is None else self.roll,
            "from": self.start,
            "to": in_words if self.end is None else self.end,
            "then to": self.jumps_to,
            "answer": {True: "right", False: "wrong", None: None}[self.answer],
        }
        return ", ".join(f"{name} {value}" for name, value in facts.items() if value is not None)


class UnclearLogError(SolverError):
    """A log whose wording was not understood, so that a pattern would help."""


def is_whole_number(text: str) -> bool:
    """Whether `whole_number` would read the `text`."""
    return text.isdecimal() or _WHOLE.fullmatch(text) is not None


def whole_number(text: str, line: int) -> int:
    """The number that is the `text`, such as 14 or 14.0. A refusal names the `line`."""
    if text.isdecimal() and len(text) < 10:  # The usual case, several times as fast.
        return int(text)
    found = _WHOLE.fullmatch(text)
    if not found:
        raise not_a_number(text, line)
    return int(found[1].replace("−", "-"))


def not_a_number(text: str, line: int) -> SolverError:
    """The refusal of a `text` that stands for a roll or a cell on a `line`."""
    return SolverError(
        f"Line {line:,} has {quoted(text) if text else 'nothing'} where a whole number should be. "
        "Have the program write the roll or the cell there."
    )
