"""Recognises the header of a table of jumps, and works out which columns belong to each jump."""

import re
from bisect import bisect_right

from solver.errors import SolverError
from solver.importers.boards.pairs import pairs_in
from solver.importers.boards.parse.text.prose import NAMES_A_BOARD
from solver.importers.boards.parse.text.rows import TextRow, number_in_cell
from solver.importers.boards.parse.text.tables import JumpColumns, Table
from solver.importers.boards.words import (
    ENDS,
    MISSES,
    end_roles_among,
    kind_in,
    kinds_in,
    role_named,
    speaks_of_jumps,
)
from solver.words.text import listed, quoted

_ROWS_SAMPLED = 3  # Below a possible header, to see whether it has a table.
# The name of a column whose cells hold pairs: "From → To", "Moves".
_PAIRS = re.compile(r"→|->|\w to \w|^(?:moves?|cells|squares|positions)$", re.IGNORECASE)
_OF_A_SENTENCE = re.compile(r"\d|[a-z]{3}\.")  # A digit, or a word with a full stop.


def table_under(rows: list[TextRow], at: int, delimiters: str) -> Table | None:
    """The table that `rows[at]` is the header of, if it names the ends of jumps.

    The row above it may have headings such as Snakes and Ladders, each over its own columns.
    """
    row, below = rows[at], rows[at + 1 : at + 1 + _ROWS_SAMPLED]
    for delimiter in (mark for mark in delimiters if mark in row.text):
        header = row.cells(delimiter)
        if len(header) < 2 or sum(number_in_cell(name) is not None for name in header) > 1:
            continue
        if jumps := _columns(row, header, [other.cells(delimiter) for other in below]):
            headings = rows[at - 1].cells(delimiter) if at else []
            _refuse_other_tables(headings)
            _assign_other_columns(header, jumps)
            _assign_kinds(headings, jumps)
            return Table(header, delimiter, jumps)
    return None


def _columns(row: TextRow, header: list[str], below: list[list[str]]) -> list[JumpColumns]:
    """The columns of each jump's ends. The list is empty if the row is no header."""
    roles = [role_named(name) for name in header]
    if any(number_in_cell(cell) is not None for cells in below for cell in cells):
        if end_roles_among(roles):
            return _columns_of_ends(row, header)
        if "cell" in roles and "to" in roles:
            return [JumpColumns(None, sorted(map(roles.index, ("cell", "to"))))]
    if _OF_A_SENTENCE.search("".join(header)) or all(len(cells) < 2 for cells in below):
        return []
    named = [at for at, name in enumerate(header) if speaks_of_jumps(name) or _PAIRS.search(name)]
    if not any(pairs_in(cells[at]) for at in named for cells in below if at < len(cells)):
        return []
    return [JumpColumns(kind_in(header[at]), [at], holds_pairs=True) for at in named]


def _columns_of_ends(row: TextRow, header: list[str]) -> list[JumpColumns]:
    """Columns such as From and To. Each is paired with the next one of the same kind."""
    jumps: list[JumpColumns] = []
    waiting: dict[str | None, JumpColumns] = {}  # By kind: the jump that has only one end so far.
    for column, name in enumerate(header):
        role = role_named(name)
        if role not in ENDS:
            continue
        kind = kind_in(name)
        jump = waiting.pop(kind, None)
        if jump and role != role_named(header[jump.ends[0]]):
            jump.ends.append(column)
        else:
            waiting[kind] = JumpColumns(kind, [column])
            jumps.append(waiting[kind])
    for jump in jumps:
        if len(jump.ends) < 2:
            name = quoted(header[jump.ends[0]])
            raise SolverError(
                f"Line {row.line}: the column {name} is repeated, or lacks its other end."
            )
    return jumps


def _refuse_other_tables(headings: list[str]) -> None:
    """Refuse tables side by side, if their headings show a second board, or missed turns."""
    filled = [text for text in headings if text]
    others = [text for text in filled if not kinds_in(text)]
    has_misses = len(others) < len(filled) and MISSES.search(" ".join(others).lower())
    if has_misses or sum(bool(NAMES_A_BOARD.search(text)) for text in others) > 1:
        raise SolverError(
            f"The tables {listed(map(quoted, filled))} are side by side. Keep one board a file, "
            "and put missed turns among its jumps, with miss a turn in a column named type."
        )


def _assign_other_columns(header: list[str], jumps: list[JumpColumns]) -> None:
    """Give each remaining column, such as a label, to a jump.

    That is the jump whose kind it names, or else the jump on its left. It is the one on its right
    if such a column also stands before the first jump, or if it follows a column with no name.
    """
    firsts = [jump.ends[0] for jump in jumps]
    taken = {column for jump in jumps for column in jump.ends}
    leading = {role_named(name) or name for name in header[: firsts[0]] if name}
    by_kind = {jump.kind: jump for jump in jumps if jump.kind}
    kinds_are_distinct = len(by_kind) == len(jumps)
    after_gap = False
    for column, name in enumerate(header):
        if column in taken:
            after_gap = False
            continue
        if not name:
            after_gap = True
        kind = kind_in(name)
        next_jump = bisect_right(firsts, column)
        if kinds_are_distinct and kind in by_kind:
            owner = by_kind[kind]
        elif (role_named(name) or name) in leading or (after_gap and name):
            owner = jumps[min(next_jump, len(jumps) - 1)]
        else:
            owner = jumps[max(next_jump - 1, 0)]
        owner.others.append(column)


def _assign_kinds(headings: list[str], jumps: list[JumpColumns]) -> None:
    """If several headings name a kind, give each jump the kind that stands over it."""
    columns = [column for column, text in enumerate(headings) if kind_in(text)]
    if len(columns) < 2:
        return
    for jump in jumps:
        nearest_on_left = columns[max(bisect_right(columns, jump.ends[0]) - 1, 0)]
        jump.kind = jump.kind or kind_in(headings[nearest_on_left])
