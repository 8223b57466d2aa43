"""Reads the moves in a game's log, with the reader that suits its shape."""

import re
from collections.abc import Collection

from solver.referee.reading import records, tables
from solver.referee.reading.entry import COLOURS, Entry, UnclearLogError
from solver.referee.reading.patterns import Patterns
from solver.referee.reading.sentences import sentences
from solver.words.text import listed, quoted

MOST_NAMES = 12


def read_log(text: str, labels: Collection[str], patterns: Patterns | None) -> list[Entry]:
    """The moves, in order.

    - `text`: the log.
    - `labels`: the board's, which may read like moves themselves.
    - `patterns`: the user's wordings, in place of all the built-in ones.
    """
    if "\x1b" in text:
        text = re.sub(COLOURS, "", text)
    if patterns:
        entries = patterns.moves(text.split("\n"))
    else:
        entries = records.objects(text) or _moves_by_line(text, labels)
    if not any(entry.end is not None or entry.start is not None for entry in entries):
        raise UnclearLogError(f"No move was found in it: {_why_none(text, entries, patterns)}.")
    _check_names(entries)
    return entries


def _moves_by_line(text: str, labels: Collection[str]) -> list[Entry]:
    lines = text.replace("│", "|").split("\n")
    return (
        tables.table(lines)
        or records.settings(lines)
        or sentences(lines, labels)
        or tables.bare_table(lines)
    )


def _why_none(text: str, entries: list[Entry], patterns: Patterns | None) -> str:
    if not text.strip():
        return "it is empty"
    if entries:
        return f"line {entries[0].line:,} has a roll, but no wording of a cell was recognised"
    if patterns:
        return "no line matches a pattern with {roll}"
    return (
        "no roll was recognised. Without a pattern, only tables, JSON and English such as "
        '"Ann rolled a 4 and moved from 10 to 14" are read'
    )


def _check_names(entries: list[Entry]) -> None:
    names = list(dict.fromkeys(entry.player for entry in entries))
    if len(names) > MOST_NAMES:
        raise UnclearLogError(
            f"It seems to have {len(names):,} players: {listed(map(quoted, names), most=3)}."
        )
    if "" in names and len(names) > 1:
        line = next(entry.line for entry in entries if not entry.player)
        raise UnclearLogError(f"No player was found for the roll on line {line:,}, as for others.")
