"""Reads moves from the rows of a table."""

import re
from collections.abc import Iterator
from itertools import filterfalse

from solver.errors import SolverError, refuse
from solver.importers.cell_errors import cell_errors
from solver.importers.table import cells_in, rows_in
from solver.referee.reading.columns import EntryReader, column_of, columns_of
from solver.referee.reading.entry import NOT_A_NUMBER, Entry, is_whole_number
from solver.words.text import counted, quoted

_USUAL_HEADER = "player", "roll", "from", "to"
# A line with a digit is no header, and nor is a prompt such as "Enter to roll".
_NO_HEADER = re.compile(r"[0-9]|to (?:roll|throw|Roll)\b")
_BROKEN = re.compile(NOT_A_NUMBER, re.IGNORECASE)


def table(lines: list[str]) -> list[Entry]:
    """The moves in the rows under a header, if one of the `lines` is a header."""
    for line in dict.fromkeys(filterfalse(_NO_HEADER.search, lines)):
        delimiter = _delimiter(line)
        cells = cells_in(line, delimiter) if delimiter else line.split()
        if _is_header(cells, delimiter):
            below = lines.index(line) + 1
            rolls = [cell for cell in cells if column_of(cell) == "roll"]
            if len(set(rolls)) < len(rolls):
                raise SolverError(
                    f"Line {below:,} has two columns named {quoted(rolls[-1])}. "
                    "Write one move a row, with one roll."
                )
            return _table_moves([""] * below + lines[below:], tuple(cells), delimiter)
    return []


def bare_table(lines: list[str]) -> list[Entry]:
    """The moves in `lines` with no header, such as: Ann,4,10,14."""
    for line in lines:
        delimiter = _delimiter(line)
        cells = cells_in(line, delimiter) if delimiter else line.split()
        has_split_name = not delimiter and len(cells) == 5 and not "".join(cells[:2]).isdecimal()
        is_as_wide = len(cells) == 4 or has_split_name
        if is_as_wide and all(map(is_whole_number, cells[-3:])):
            return _table_moves(lines, _USUAL_HEADER, delimiter)
    return []


def _delimiter(line: str) -> str:
    """What stands between a line's cells, or "" for spaces."""
    return next((mark for mark in "\t|;," if mark in line), "")


def _rows(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The number and the cells of each line."""
    if delimiter:
        return (row[:2] for row in rows_in("\n".join(lines), delimiter, is_typed=False))
    return enumerate(map(str.split, lines), 1)


def _is_header(cells: list[str], delimiter: str) -> bool:
    columns = list(map(column_of, cells))
    is_half_known = 2 * columns.count("") <= len(columns) + 1
    has_no_prose = bool(delimiter) and not any(" " in cell for cell in cells)
    return {"roll", "end"} <= set(columns) and (is_half_known or has_no_prose)


def _table_moves(lines: list[str], header: tuple[str, ...], delimiter: str) -> list[Entry]:
    """Rows with numbers are moves. Other lines may stand between them, a new header too."""
    moves = EntryReader()
    for line, cells in _rows(lines, delimiter):
        if sum(map(str.isdecimal, cells)) < 2:  # Most rows need no closer look than this.
            numbers = sum(map(is_whole_number, cells))
            if numbers < 2 and _is_header(cells, delimiter):
                header = tuple(cells)
                continue
            used = (place for place, name in enumerate(header) if column_of(name))
            refuse(cell_errors(line, cells, used))
            if numbers < 2 and not _may_be_a_move(cells, len(header), delimiter):
                continue
        if len(cells) > len(header):
            cells = _with_name_joined(line, cells, header, delimiter)
        moves.add(line, columns_of(header[: len(cells)]).facts(cells))
    return moves.entries


def _may_be_a_move(cells: list[str], width: int, delimiter: str) -> bool:
    """Whether a row with fewer than two numbers is a missed turn, or a move that went wrong."""
    # Between spaces, any sentence has enough words to be as wide as the header.
    is_as_wide = bool(delimiter) and len(cells) >= width - 1
    return (is_as_wide and any(map(is_whole_number, cells))) or any(map(_BROKEN.match, cells[1:]))


def _with_name_joined(
    line: int, cells: list[str], header: tuple[str, ...], delimiter: str
) -> list[str]:
    """A row with too many cells, mended if a name such as "Player 1" was split at its space."""
    columns = list(map(column_of, header))
    if delimiter or "player" not in columns:
        raise SolverError(
            f"Line {line:,} has {counted(len(cells), 'cell')}, but the table has "
            f"{len(header)} columns. Name every column in a header, or remove the extra cell."
        )
    if cells[0].isdecimal() and columns[0] == "player":
        cells = cells[1:]  # pandas prints a row's number under no heading.
    first = columns.index("player")
    past_last = first + len(cells) - len(header) + 1
    return [*cells[:first], " ".join(cells[first:past_last]), *cells[past_last:]]
