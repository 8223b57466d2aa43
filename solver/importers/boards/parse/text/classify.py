"""Finds what each row of a text holds, taken alone or under a header."""

import re
from collections.abc import Iterator

from solver.errors import LimitError, refuse
from solver.importers.boards.parse.text.headers import table_under
from solver.importers.boards.parse.text.headless import (
    drop_commented_rows,
    read_alone,
    read_kind_column,
)
from solver.importers.boards.parse.text.lines import Line
from solver.importers.boards.parse.text.rows import Row, delimiters_of, rows_of
from solver.importers.boards.parse.text.sections import mark_sections
from solver.importers.boards.parse.text.settings import series_in, settings_in
from solver.importers.boards.parse.text.spoilt import spoilt_cells
from solver.importers.boards.parse.text.tables import Table
from solver.importers.boards.scan.records import MOST_USUAL_MISSES
from solver.importers.boards.words import ENDS, MISSES, role_named, words_in

MAX_OTHER_LINES = 5000
_ROWS_SAMPLED = 3  # Below a possible header, to see whether it has a table.


def lines_of(text: str) -> list[Line]:
    """Each row of a text, with the jumps or settings that it holds."""
    lines = []
    other_lines = 0
    for line in _lines(list(rows_of(text)), delimiters_of(text)):
        lines.append(line)
        if not line.jumps:
            other_lines += 1
        if other_lines > MAX_OTHER_LINES:
            raise LimitError(f"Over {MAX_OTHER_LINES:,} lines are not jumps, so this is no board.")
    drop_commented_rows(lines)
    read_kind_column(lines)
    mark_sections(lines)
    refuse(list(spoilt_cells(lines)))
    if re.search("(?i)miss|skip|lose|wait", text):  # Spares most long lists the check.
        for line in lines:
            _doubt_a_miss(line)
    return lines


def _lines(rows: list[Row], delimiters: str) -> Iterator[Line]:
    table = None  # The one whose header was seen last, until it ends.
    above = Line(0, "")
    for at, row in enumerate(rows):
        if table and table.delimiter == "|" and ("|" not in row.text or row.is_underlined):
            table = None
        line = Line(*row)
        if row.text[0].isdigit():
            _read_jumps(line, row, table, delimiters)
        elif new_table := _table_at(rows, at, delimiters):
            table = new_table
            line.is_header = True
        else:
            line.settings = series_in(rows, at) or settings_in(row, delimiters, bool(table))
            if not line.settings or not (table or _names_an_end(line)):
                _read_jumps(line, row, table, delimiters)
        if len(above.jumps) > 1 and above.text.rstrip().endswith(",") and line.is_bare:
            for jump in line.jumps:
                jump.name = above.jumps[-1].name  # A long list goes on, with the same kind.
        yield line
        above = line


def _table_at(rows: list[Row], at: int, delimiters: str) -> Table | None:
    below = rows[at + 1 : at + 1 + _ROWS_SAMPLED]
    above = rows[at - 1] if at > 0 else None
    return table_under(rows[at], below, delimiters, above)


def _names_an_end(line: Line) -> bool:
    """True if a setting gives ends of jumps, as snake.1.head=62 does. snake.62=19 is a jump."""
    setting = line.settings[0]
    has_role = any(role_named(word) in ENDS for word in words_in(setting.name))
    return setting.is_flat or (has_role and " " not in setting.name)


def _read_jumps(line: Line, row: Row, table: Table | None, delimiters: str) -> None:
    """Give the line its jumps, if it has any. They replace its settings."""
    records = table.records(row) if table else None
    if records is not None:
        line.jumps = records
        line.in_table = True
    elif not (table and line.is_comment):
        read_alone(line, row, delimiters)
        if table and line.is_bare:
            line.spoil("it is not split into columns as the header is.")
    if line.jumps:
        line.settings = []


def _doubt_a_miss(line: Line) -> None:
    """Refuse "23,2,miss a turn", which may be a snake with a label, or a cell and its turns."""
    for jump in line.jumps:
        roles = {role_named(part.name) for part in jump.parts}
        numbers = [part.number for part in jump.parts if part.number is not None]
        says_so = any(MISSES.match(str(part.value).lower()) for part in jump.parts)
        is_untyped = not jump.name and "kind" not in roles
        if says_so and is_untyped and len(numbers) > 1 and min(numbers) <= MOST_USUAL_MISSES:
            line.spoil(
                "this may be a snake with a label, or a missed turn. Add a column named type, "
                "with snake, ladder or miss a turn."
            )
