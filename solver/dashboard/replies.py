"""What an action can give besides a new version, and how typed values are checked."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from solver.dashboard.version import Version
from solver.errors import SolverError
from solver.files.typed import whole
from solver.game.rulebook import RULEBOOK
from solver.words.messages import Message
from solver.words.text import printable_lines, quoted

MOST_LINES = 10

Edit = Sequence[Any]  # An action's name, then its arguments.

# The page's words for messages whose usual ones name a flag.
_ON_THE_PAGE = {
    "placement": "The jump {start} → {end} touches the {edge} cell, which is not allowed.",
    "no-size": "No size is stated, so it is {size}. Type it in “Cells”, and read it again.",
    "doubtful-size": "The size is in doubt: it could be {sources}. Type it in “Cells”, and read "
    "it again.",
    "from-zero": "Does this number its cells from 0? It seems to: {sign}.",
    "matrix-from-zero": "A matrix numbers its own cells, from 1.",
    "first-sheet": "The sheet {sheet} was read, and not {others}.",
    "past-float": "Some figures are finite, but too large to show. The fraction has the mean.",
    "thorough": "The command line can work them out exactly, in minutes.",
    "aim-at-most": "To make 9 games in 10 fit that time, choose that goal above.",
    "aim-at-mean": "To aim at the average instead, choose that goal above.",
    "no-board": "No board with a certain finish was found. Use fewer jumps, or let them cross.",
    "no-tidy-room": "{count} jumps do not fit on {size} cells without crossing, but {most} would. "
    "{larger} Or let them cross.",
    "unasked": "The board has cards, but no cell asks a question. Choose some under Cards.",
    "no-font": "No font has {letters}, which will print as a box. Install {fonts}.",
}


class Choice(NamedTuple):
    """A menu in a preview, by which the user corrects what was understood."""

    name: str  # Of the field that it adds to the edit.
    label: str
    choices: Mapping[str, str]  # Each value's words.
    chosen: str


class Reply(NamedTuple):
    """What comes of an action: perhaps a new version, and perhaps a notice beside its control."""

    version: Version | None = None
    lines: Sequence[str] = ()  # The notice's sentences.
    # Its buttons, each of which makes another edit. ["amend", fields] is this one with more fields.
    offers: Mapping[str, Edit] = {}
    refused: bool = False
    asks: bool = False  # The notice is a question, and takes the focus.
    html: str = ""  # A preview under the sentences. Its named controls amend the edit too.
    download: Mapping[str, str] | None = None
    picture: str | None = None  # The address of one that was read, and is yet to be placed.

    @property
    def notice(self) -> dict[str, Any] | None:
        """For web/notice.js."""
        if not self.lines:
            return None
        return {
            "lines": sentences(self.lines),
            "remedies": [{"label": label, "edit": edit} for label, edit in self.offers.items()],
            "refused": self.refused,
            "asks": self.asks,
            "html": self.html,
        }


def sentences(faults: Iterable[str]) -> list[str]:
    """The first few faults or notes, in the page's words. An example keeps its own lines."""
    lines = [printable_lines(_reworded(fault)) for fault in faults]
    hidden = len(lines) - MOST_LINES
    return [*lines[:MOST_LINES], f"And {hidden:,} more."] if hidden > 0 else lines


def _reworded(fault: str) -> str:
    if not isinstance(fault, Message):
        return fault
    names = [name for name in ("rule", "other") if fault.values.get(name) in RULEBOOK]
    labels = {name: f"“{RULEBOOK[fault.values[name]].label}”" for name in names}
    return fault.reworded(_ON_THE_PAGE.get(fault.code), **labels)


def typed_whole(text: object, label: str, least: int = 0, most: int = 10**6) -> int:
    """The whole number in the field called `label`."""
    number = whole(text)
    if type(number) is not int or not least <= number <= most:
        raise _needs(label, f"a whole number from {least} to {most:,}", text)
    return number


def typed_number(text: object, label: str) -> float:
    """The number above 0 in the field called `label`."""
    try:
        number = float(str(text))
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise _needs(label, "a number above 0", text)
    return number


def _needs(label: str, what: str, text: object) -> SolverError:
    typed = "It was empty" if text == "" else f"{quoted(text)} is not one"
    return SolverError(f"“{label}” needs {what}. {typed}, so nothing was changed.")
