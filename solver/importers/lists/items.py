"""A teacher's list of deeds or words: an item a line, or one column of a sheet."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from solver.errors import SolverError, refuse
from solver.importers.lists.headings import is_capitalised, role_of
from solver.importers.lists.marks import unmarked
from solver.importers.lists.pictures import Finder, attach_pictures, no_pictures
from solver.importers.lists.sheet import (
    NO_CORRECTIONS,
    Corrections,
    Sheet,
    has_tabs_between_cells,
    heading_place,
    sheet_of,
    table_in,
    within_limits,
)
from solver.importers.table import Row, rows_in
from solver.words.text import listed

_LIST_ROLES = ("good", "bad", "item", "question", "picture")


class ListReading(NamedTuple):
    items: list[str]
    sheet: Sheet
    column: int
    doubt: str = ""  # Why the column is only a guess, which the user must see or correct.
    levels: Sequence[str] = ()  # Each item's, if they were read.


def read_list(
    text: str,
    wanted: str,
    is_csv: bool = False,
    corrections: Corrections = NO_CORRECTIONS,
    find: Finder = no_pictures,
    by_level: bool = False,
) -> ListReading:
    """The items in a text. `wanted` is "good", "bad" or "words", which may name its column.

    With `by_level`, any Level column is read too.
    """
    rows = table_in(within_limits(text), partial(_delimiter, is_csv=is_csv))
    place = _heading_place(rows, wanted)
    sheet = sheet_of(rows, place, corrections.has_heading)
    column, doubt = corrections.columns.get("item"), ""
    if column is None:
        column, doubt = _column_of(sheet, wanted)
    attach_pictures(sheet, column, find)
    faults: list[str] = []
    items = [row.cell(column) for row in sheet.sound_rows([column], faults)]
    refuse(faults)
    pictures = sheet.column_for("picture")
    if len(sheet.columns) == 1 and pictures is None:
        items = unmarked(items, sheet.notes)
    used = column, pictures, sheet.column_for("level") if by_level else None
    sheet.pass_over([other for other in sheet.columns if other not in used])
    return ListReading(items, sheet, column, doubt, sheet.levels(column) if by_level else ())


def _delimiter(text: str, is_csv: bool) -> str:
    """A comma or a semicolon may be part of a sentence. It parts cells only if all rows agree."""
    if has_tabs_between_cells(text, is_csv):
        return "\t"
    if text.lstrip().startswith("| ") or re.search(r"^\|[ :]?---", text, re.MULTILINE):
        return "|"
    for mark in (mark for mark in ";," if mark in text):
        rows = rows_in(text, mark)
        if heading_place(rows, _names_columns) is not None:
            return mark
        lines = [line for line in text.split("\n") if line.strip()]
        is_on_every_line = all(mark in line for line in lines) or all(
            len(r.cells) > 1 for r in rows
        )
        if is_csv and is_on_every_line and text.count(mark) > text.count(f"{mark} "):
            return mark
    return "\0" if is_csv else "\t"  # One column. Only a CSV file puts any cell in quotation marks.


def _names_columns(row: Row) -> bool:
    roles = [role_of(cell) for cell in row.filled]
    has_list = any(role in _LIST_ROLES for role in roles)
    is_wording = all(len(cell.split()) < 4 and is_capitalised(cell) for cell in row.filled)
    return len(roles) > 1 and has_list and (None not in roles or is_wording)


def _heading_place(rows: list[Row], wanted: str) -> int | None:
    if any(len(row.filled) > 1 for row in rows):
        return heading_place(rows, _names_columns)
    first, *others = (row.filled[0] for row in rows)
    if others and first.endswith(":") and not any(line.endswith(":") for line in others):
        return 0

    def names_the_list(row: Row) -> bool:
        """Among words to learn, "Good" and "Snake" are just words."""
        role, is_first = role_of(row.filled[0]), row is rows[0]
        is_name = role in ("item", wanted) or (wanted == "words" and row.filled[0] == "Word")
        is_name |= role == "picture" and all("." in line for line in others[1:] or others)
        follows_title = row is rows[1] and row.line > rows[0].line + 1
        return is_name and is_capitalised(row.filled[0]) and (is_first or follows_title)

    return heading_place(rows, names_the_list)


def _column_of(sheet: Sheet, wanted: str) -> tuple[int, str]:
    """The column with the list, and the doubt if it could as well be another."""
    pictures = sheet.column_for("picture")
    beside = (pictures, sheet.column_for("level")) if pictures is not None else ()
    columns = [column for column in sheet.columns if column not in beside]
    if pictures is not None and all(map(sheet.is_numbering, columns)):
        return pictures, ""
    if len(columns) > 1 and sheet.is_numbering(columns[0]):
        columns = columns[1:]
    if sheet.heading:
        roles = {column: role_of(sheet.heading.cell(column)) for column in columns}
        named = [column for column in columns if roles[column] == wanted]
        headings = list(map(role_of, sheet.heading.cells))
        if not named and (wanted in headings or set(roles.values()) <= {"good", "bad", "number"}):
            raise SolverError(f"It has nothing under a heading such as {wanted.capitalize()}.")
        general = [column for column in columns if roles[column] in ("item", "question")]
        unknown = [column for column in columns if roles[column] is None]
        if all(role == "number" for role in roles.values()):
            raise SolverError("Its rows have numbers, and nothing else.")
        columns = named or general or unknown or columns
    if len(columns) == 1:
        return columns[0], ""
    names = listed(map(sheet.name_of, columns[:5]), "or", most=4)
    return columns[0], f"It has {len(columns):,} columns, and the list may be in {names}."
