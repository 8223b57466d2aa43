"""Reads moves from the rows of a table."""

import re
from collections.abc import Iterator
from itertools import filterfalse

from solver.errors import SolverError
from solver.importers.table import Row, cells_in, rows_in
from solver.referee.reading.columns import column_of, entry_of
from solver.referee.reading.entry import NOT_A_NUMBER, Entry, is_whole_number
from solver.words.text import counted

_USUAL_ORDER = ["player", "roll", "start", "end"]
_NO_HEADER = re.compile(r"[0-9]|to (?:roll|throw|Roll)\b")  # Or the prompt "Enter to roll".
_BROKEN = re.compile(NOT_A_NUMBER, re.IGNORECASE)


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
    columns = list(map(column_of, cells))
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
        yield entry_of(line, dict(zip(columns, cells, strict=False)))
