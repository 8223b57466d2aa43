"""Finds what each row of a text holds, taken alone or under a header."""

import re
from collections.abc import Iterator

from solver.errors import LimitError, refuse
from solver.importers.boards.pairs import pairs_in
from solver.importers.boards.parse.text.headers import table_under
from solver.importers.boards.parse.text.lines import COMMENT, Line
from solver.importers.boards.parse.text.rows import TextRow, delimiters_of, number_in_cell, rows_of
from solver.importers.boards.parse.text.settings import settings_in
from solver.importers.boards.parse.text.spoilt import spoilt_cells
from solver.importers.boards.parse.text.tables import Table
from solver.importers.boards.tree import Node
from solver.importers.boards.words import MISSES, kind_named, role_named

MAX_OTHER_LINES = 5000
_NO_LABEL = re.compile(r"[\d\s.,+-]*|[A-Za-z]")  # A mistyped number, or an unknown kind's letter.


def lines_of(text: str) -> list[Line]:
    """Each row of a text, with the jumps or settings that it holds."""
    lines = []
    other_lines = 0
    for line in _lines(list(rows_of(text)), delimiters_of(text)):
        lines.append(line)
        other_lines += not line.jumps
        if other_lines > MAX_OTHER_LINES:
            raise LimitError(f"Over {MAX_OTHER_LINES:,} lines are not jumps, so this is no board.")
    refuse(list(spoilt_cells(lines)))
    headless = (line for line in lines if line.jumps and not line.in_table)
    has_kinds = any(line.jumps[0].name and line.text[0].isdigit() for line in headless)
    if has_kinds or re.search("(?i)miss|skip|lose|wait", text):  # Spares most long lists the check.
        for line in (line for line in lines if _may_be_a_type(line, has_kinds)):
            line.spoil(
                "its words may be a label, or the type of the cell. Add a column named type, with "
                "snake, ladder or miss a turn."
            )
    return lines


def _lines(rows: list[TextRow], delimiters: str) -> Iterator[Line]:
    table = None  # The one whose header was seen last, until it ends.
    above = Line(0, "")
    for at, row in enumerate(rows):
        if table and table.delimiter == "|" and ("|" not in row.text or row.is_underlined):
            table = None
        line = Line(*row)
        if not row.text[0].isdigit() and (new_table := table_under(rows, at, delimiters)):
            table, line.is_header = new_table, True
        elif not row.text[0].isdigit() and (settings := settings_in(row, delimiters, bool(table))):
            line.settings = settings
        else:
            _read_jumps(line, row, table, delimiters)
        if above.jumps[1:] and above.jumps[-1].name and line.is_bare:
            line.spoil("it may go on from the line above. Write snake or ladder before it.")
        yield (above := line)


def _read_jumps(line: Line, row: TextRow, table: Table | None, delimiters: str) -> None:
    """Give the line its jumps, if it has any: as a table's row, as pairs, or as cells."""
    if table and (records := table.records(row)) is not None:
        line.jumps, line.in_table = records, True
        return
    uncommented = COMMENT.sub("", row.text)
    line.jumps = pairs_in(uncommented, row.line)
    if not (uncommented == row.text and line.jumps):  # In a label, # starts no comment.
        for delimiter in (mark for mark in delimiters if mark in row.text):
            cells = [cell for cell in row.cells(delimiter) if cell]
            if jump := _jump_in(cells, row.line):
                line.jumps, line.cells = [jump], cells
                break
    if table and line.is_bare:
        line.spoil("it is not split into columns as the header is.")


def _jump_in(cells: list[str], line: int) -> Node | None:
    """The jump in cells that are two numbers, with perhaps a kind and then labels."""
    kinds = {kind for cell in cells if (kind := kind_named(cell))}
    others = [cell for cell in cells if not kind_named(cell)]
    ends, labels = others[:2], others[2:]
    if len(kinds) > 1 or len(ends) < 2 or None in map(number_in_cell, ends):
        return None
    if any(_NO_LABEL.fullmatch(label) or pairs_in(label) for label in labels):
        return None
    parts = [Node(value=value) for value in (*ends, ", ".join(labels)) if value]
    return Node(min(kinds, default=""), parts=parts, line=line)


def _may_be_a_type(line: Line, others_have_kinds: bool) -> bool:
    """True for "23,2,miss a turn", and for "23,40,teleport" below "4,14,ladder"."""
    for jump in line.jumps:
        if not jump.name and all(role_named(part.name) != "kind" for part in jump.parts):
            words = [str(part.value).lower() for part in jump.parts if part.number is None]
            has_ends = len(jump.parts) - len(words) > 1
            if has_ends and (
                any(map(MISSES.match, words)) or (others_have_kinds and line.cells[2:])
            ):
                return True
    return False
