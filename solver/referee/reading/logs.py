"""Reads the moves in a game's log, with the reader that suits its shape."""

from collections.abc import Collection
from operator import attrgetter
from typing import NamedTuple

from solver.errors import SolverError
from solver.referee.reading import records, tables
from solver.referee.reading.entry import Entry, UnclearLogError
from solver.referee.reading.patterns import Patterns
from solver.referee.reading.sentences import sentences
from solver.words.text import listed, quoted

MOST_NAMES = 12


class Log(NamedTuple):
    """A log's `text`, and its moves. `is_worded` is false if they came from columns or keys."""

    text: str
    entries: list[Entry]
    is_worded: bool


def read_log(text: str, labels: Collection[str], patterns: Patterns | None) -> Log:
    """The log's moves, of which there is at least one.

    - `text`: the log.
    - `labels`: the board's, which may read like moves themselves.
    - `patterns`: the user's wordings, in place of all the built-in ones.
    """
    if not text.strip():
        raise SolverError("No move was found in it: it is empty.")
    if patterns:
        log = Log(text, patterns.moves(text.split("\n")), is_worded=True)
    else:
        log = _built_in(text, labels)
    if not any(entry.end is not None or entry.start is not None for entry in log.entries):
        raise UnclearLogError(f"No move was found in it: {_why_none(log.entries, patterns)}.")
    return log


def _built_in(text: str, labels: Collection[str]) -> Log:
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # As text that was copied from a page has.
    if entries := records.objects(text):
        return Log(text, entries, is_worded=False)
    lines = text.replace("│", "|").split("\n")
    if entries := tables.table(lines) or records.settings(lines):
        return Log(text, entries, is_worded=False)
    if entries := sentences(lines, labels):
        return Log(text, entries, is_worded=True)
    return Log(text, tables.bare_table(lines), is_worded=False)


def _why_none(entries: list[Entry], patterns: Patterns | None) -> str:
    if entries:
        return f"line {entries[0].line:,} has a roll, but no wording of a cell was recognised"
    if patterns:
        return "no line matches a pattern with {roll}"
    return (
        "no roll with its cell was recognised. Without a pattern, only English is read: sentences "
        'such as "Ann rolled a 4 and moved from 10 to 14", or one row or object for each move, '
        "with columns or keys such as player, roll and to"
    )


def fault_in_names(entries: list[Entry]) -> str:
    """Why a log has too many players, or names only some; or ""."""
    names = list(dict.fromkeys(map(attrgetter("player"), entries)))
    if len(names) > MOST_NAMES:
        return f"It seems to have {len(names):,} players: {listed(map(quoted, names), most=3)}."
    if "" in names and len(names) > 1:
        line = next(entry.line for entry in entries if not entry.player)
        return f"No player was found for the roll on line {line:,}, though other rolls have one."
    return ""
