"""Reads the moves in a game's log: sentences among other lines, a table, or JSON objects."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from solver.errors import SolverError
from solver.referee.sentences import MAX_SENTENCE_LENGTH, Entry, sentences
from solver.words.text import quoted

# Each column, and the headings that mean it once they are in lower case with no punctuation.
_COLUMNS = {
    "player": "player name playername playerid seat who piece token",
    "roll": "roll rolled die dice dievalue dicevalue diceroll value throw",
    "start": "from start before old oldpos oldposition fromposition startposition previous source",
    "end": "to end after new newpos newposition toposition endposition final finalposition "
    "position",
    "answer": "answer",
}
_COLUMN_OF = {word: column for column, words in _COLUMNS.items() for word in words.split()}
_USUAL_ORDER = ["player", "roll", "start", "end"]
_ANSWERS = {"true": True, "y": True, "yes": True, "false": False, "n": False, "no": False}
_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")  # A terminal's escape code: ESC[1;32m
_FLAT_OBJECT = re.compile(r"\{[^{}]*\}")  # With no object inside it: {"roll": 4, "to": 14}
_SETTING = re.compile(r"\b(\w+)=([^\s,;]+)")  # A key and its value: dice=4
_WHOLE = re.compile(r"-?\d{1,9}")


class Header(NamedTuple):
    """How to read a table's rows.

    - `delimiter`: what stands between fields, or None for spaces.
    - `columns`: for each field its key in _COLUMNS, or "" if it is of no use.
    """

    delimiter: str | None
    columns: list[str]


def read_log(text: str, labels: Collection[str] = ()) -> list[Entry]:
    """The moves, in order. `labels` are the board's, which may read like moves themselves."""
    text = _COLOURS.sub("", text)
    lines = text.split("\n")
    entries = list(_objects(text)) or list(_table(lines)) or list(_settings(lines))
    entries = entries or sentences(lines, labels) or list(_bare_table(lines))
    if not any(entry.end is not None for entry in entries):
        rolls = ": it has rolls, but not where the pieces went" if entries else ""
        raise SolverError(
            f"No move was found in it{rolls}. A move is a line such as "
            '"Ann rolled a 4 and moved from 10 to 14", or a row of player, roll, from and to.'
        )
    return entries


def _column(word: str) -> str:
    return _COLUMN_OF.get(re.sub(r"[\W_]", "", word.lower()), "")


def _objects(text: str) -> Iterator[Entry]:
    """The JSON objects that have a roll and an end, wherever they stand in the text."""
    line = 1
    counted_to = 0
    for found in _FLAT_OBJECT.finditer(text):
        line += text.count("\n", counted_to, found.start())
        counted_to = found.start()
        record: dict[str, Any] = {}
        with suppress(ValueError, RecursionError):
            record = json.loads(found[0])
        values = {_column(key): "" if v is None else str(v) for key, v in record.items()}
        if {"roll", "end"} <= values.keys():
            yield replace(_entry(line, values), text=found[0])


def _settings(lines: list[str]) -> Iterator[Entry]:
    """Lines such as: player=Ann dice=4 old_pos=10 new_pos=14."""
    for number, line in enumerate(lines, 1):
        values = {
            _column(key): value for key, value in _SETTING.findall(line[:MAX_SENTENCE_LENGTH])
        }
        if {"player", "roll", "end"} <= values.keys():
            yield _entry(number, values)


def _table(lines: list[str]) -> Iterator[Entry]:
    """The rows under a header. A line that is not as wide as the header is no row."""
    header = None
    for number, line in enumerate(lines, 1):
        if not re.search(r"\d", line):
            header = _header(line) or header
        elif header and (values := _row(line, header)):
            yield _entry(number, values)


def _bare_table(lines: list[str]) -> Iterator[Entry]:
    """Rows with no header, such as: Ann,4,10,14."""
    for number, line in enumerate(lines, 1):
        values = _row(line, Header(_delimiter(line), _USUAL_ORDER))
        if values and all(_WHOLE.fullmatch(values[key]) for key in _USUAL_ORDER[1:]):
            yield _entry(number, values)


def _delimiter(line: str) -> str | None:
    return next((mark for mark in "\t|│;," if mark in line), None)


def _fields(line: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        return line.split()
    line = line.strip().strip(delimiter) if delimiter in "|│" else line
    # A delimiter inside quotes belongs to the field: "Lee, Ann",4 has two fields.
    mark = re.escape(delimiter)
    fields = re.findall(rf'(?:^|{mark})(\s*"[^"]*"\s*(?={mark}|$)|[^{mark}]*)', line)
    return [field.strip().strip('"') for field in fields]


def _header(line: str) -> Header | None:
    columns = [_column(word) for word in _fields(line, _delimiter(line))]
    is_half_known = 2 * columns.count("") <= len(columns) + 1
    is_header = {"roll", "end"} <= set(columns) and is_half_known
    return Header(_delimiter(line), columns) if is_header else None


def _row(line: str, header: Header) -> dict[str, str] | None:
    """A line's fields by column, or None if it is no row of this table."""
    fields = _fields(line, header.delimiter)
    columns = header.columns
    if header.delimiter is None:
        extra = len(fields) - len(columns)
        if "player" in columns and extra > 0:  # A name has spaces in it, as "Player 1" does.
            first = columns.index("player")
            name = slice(first, first + extra + 1)
            fields[name] = [" ".join(fields[name])]
        numbers = [field for field in fields if _WHOLE.fullmatch(field)]
        if len(numbers) < 2:
            return None  # Any sentence has enough words to be as wide as the header.
    return dict(zip(columns, fields, strict=True)) if len(fields) == len(columns) else None


def _entry(line: int, values: Mapping[str, str]) -> Entry:
    def number(key: str) -> int | None:
        text = values.get(key, "")
        if text in ("", "-"):
            return None
        if not _WHOLE.fullmatch(text):
            raise SolverError(f"Line {line:,} has {quoted(text)} where a whole number should be.")
        return int(text)

    return Entry(
        line=line,
        player=values.get("player", ""),
        roll=number("roll"),
        start=number("start"),
        end=number("end"),
        answer=_ANSWERS.get(values.get("answer", "").lower()),
    )
