"""Reads moves whose facts have names: JSON objects, key=value lines, and the rows of a table."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import filterfalse

from solver.errors import SolverError
from solver.importers.table import Row, cells_in, rows_in
from solver.referee.reading.entry import NOT_A_NUMBER, Entry, is_whole_number, whole_number
from solver.words.text import counted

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
_ABSENT = ("", "-", "null", "None")
_SETTING = re.compile(r"\b(\w+)=([^\s,;]*)")  # A key and its value: dice=4
# The same in an object that is not JSON, as Python or JavaScript prints one: 'dice': 4
_MEMBER = re.compile(r"""\b(\w+)["']?\s*:\s*("[^"]*"|'[^']*'|[^,}\s]*)""")
_NO_HEADER = re.compile(r"[0-9]|to (?:roll|throw|Roll)\b")  # Or the prompt "Enter to roll".
_BROKEN = re.compile(NOT_A_NUMBER, re.IGNORECASE)

_Record = tuple[int, dict[str, str], str]  # Its line, its values by column, and its text.


@lru_cache(maxsize=1024)
def _column(word: str) -> str:
    return _COLUMN_OF.get(re.sub(r"[\W_]", "", word.lower()), "")


def objects(text: str) -> list[Entry]:
    """The moves in objects that have a roll and an end, wherever they stand in the `text`."""
    return _moves(_objects(text), {"roll", "end"}) if "{" in text else []


def settings(lines: list[str]) -> list[Entry]:
    """The moves in `lines` such as: player=Ann dice=4 old_pos=10 new_pos=14."""
    records = (
        (number, {_column(key): value for key, value in _SETTING.findall(line)}, "")
        for number, line in enumerate(lines, 1)
        if "=" in line
    )
    return _moves(records, {"player", "roll", "end"})


def _moves(records: Iterable[_Record], needed: set[str]) -> list[Entry]:
    """The records with the `needed` columns. Among those, half a move is refused."""
    entries, halves = [], []
    for line, values, text in records:
        if needed <= values.keys():
            entries.append(_entry(line, values, text))
        elif {"player", "start", "end"} <= values.keys() or (
            is_whole_number(values.get("roll", "")) and values.keys() & {"player", "start", "end"}
        ):
            halves.append((line, min(needed - values.keys())))
    if entries and halves:
        line, lacking = halves[0]
        what = "cell to end on" if lacking == "end" else lacking
        raise SolverError(
            f"Line {line:,} looks like a move, but has no {what}. Give every move the same keys."
        )
    return entries


def _objects(text: str) -> Iterator[_Record]:
    """Every object, with those inside it left out of its values."""
    unclosed: list[tuple[int, int, list[str]]] = []  # The line, the start, and the text so far.
    line, place = 1, 0
    for brace in re.finditer(r"[{}]", text):
        line += text.count("\n", place, brace.start())
        if unclosed:
            unclosed[-1][2].append(text[place : brace.start()])
        place = brace.end()
        if brace[0] == "{":
            unclosed.append((line, brace.start(), []))
        elif unclosed:
            first_line, start, pieces = unclosed.pop()
            own = '"{…}"'.join(pieces)
            yield first_line, _members(own), text[start : min(place, start + 400)]
    if unclosed:
        unclosed[-1][2].append(text[place:])
    for first_line, _, pieces in unclosed:
        if _members("".join(pieces)).keys() & {"player", "roll"}:
            raise SolverError(f"Line {first_line:,} begins a move that has no closing brace.")


def _members(inside: str) -> dict[str, str]:
    try:
        members = json.loads(f"{{{inside}}}").items()
    except (ValueError, RecursionError):
        members = [(key, value.strip("\"'")) for key, value in _MEMBER.findall(inside)]
    return {_column(key): "null" if value is None else str(value) for key, value in members}


def table(lines: list[str]) -> list[Entry]:
    """The moves in the rows under a header, if one of the `lines` is a header."""
    for line in dict.fromkeys(filterfalse(_NO_HEADER.search, lines)):
        delimiter = _delimiter(line)
        if columns := _header(cells_in(line, delimiter) if delimiter else line.split()):
            below = lines.index(line) + 1
            rows = _rows([""] * below + lines[below:], delimiter)
            return list(_table_moves(rows, columns, delimiter))
    return []


def bare_table(lines: list[str]) -> list[Entry]:
    """The moves in `lines` with no header, such as: Ann,4,10,14."""
    for line in lines:
        delimiter = _delimiter(line)
        cells = cells_in(line, delimiter) if delimiter else line.split()
        is_as_wide = len(cells) == 4 or (not delimiter and len(cells) == 5)
        if is_as_wide and all(map(is_whole_number, cells[-3:])):
            return list(_table_moves(_rows(lines, delimiter), _USUAL_ORDER, delimiter))
    return []


def _delimiter(line: str) -> str:
    """What stands between a line's cells, or "" for spaces."""
    return next((mark for mark in "\t|;," if mark in line), "")


def _rows(lines: list[str], delimiter: str) -> list[Row]:
    if delimiter:
        return rows_in("\n".join(lines), delimiter, is_typed=False)
    return [Row(number, line.split()) for number, line in enumerate(lines, 1)]


def _header(cells: list[str]) -> list[str]:
    """Each cell's column, or "" if it is of no use. There are none unless this is a header."""
    columns = list(map(_column, cells))
    is_half_known = 2 * columns.count("") <= len(columns) + 1
    return columns if {"roll", "end"} <= set(columns) and is_half_known else []


def _table_moves(rows: list[Row], columns: list[str], delimiter: str) -> Iterator[Entry]:
    """Rows with numbers are moves. Other lines may stand between them, a new header too."""
    for line, cells in rows:
        numbers = sum(map(is_whole_number, cells))
        if numbers < 2:
            if header := _header(cells):
                columns = header
                continue
            # Between spaces, any sentence has enough words to be as wide as the header.
            is_as_wide = bool(delimiter) and len(cells) >= len(columns) - 1
            if not (is_as_wide and numbers) and not any(map(_BROKEN.match, cells[1:])):
                continue
        extra = len(cells) - len(columns)
        if not delimiter and "player" in columns and extra > 0:  # A name such as "Player 1".
            name = slice(columns.index("player"), columns.index("player") + extra + 1)
            cells[name] = [" ".join(cells[name])]
        elif extra > 0:
            raise SolverError(
                f"Line {line:,} has {counted(len(cells), 'cell')}, but the table has "
                f"{len(columns)} columns. Name every column in a header, or remove the extra cell."
            )
        yield _entry(line, dict(zip(columns, cells, strict=False)))


def _entry(line: int, values: Mapping[str, str], text: str = "") -> Entry:
    roll, start, end = values.get("roll", ""), values.get("start", ""), values.get("end", "")
    is_missed = roll in _ABSENT and (start in _ABSENT or end in (start, *_ABSENT))
    player = values.get("player", "")
    if player == "{…}":
        raise SolverError(f"Line {line:,} has an object for its player. Write just the name.")
    return Entry(
        line=line,
        player=player,
        roll=None if is_missed else whole_number(roll, line),
        start=None if start in ("", "-") else whole_number(start, line),
        # JavaScript writes NaN as null, so only a dash or a missed turn may go without an end.
        end=None if end == "-" or (is_missed and end in _ABSENT) else whole_number(end, line),
        answer=_ANSWERS.get(values.get("answer", "").lower()),
        text=text,
    )
