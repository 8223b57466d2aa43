"""A teacher's sheet as a table: its heading, and its rows. Lists and decks both start from this."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from statistics import mode
from typing import NamedTuple

from solver.errors import LimitError, SolverError
from solver.game.values import FrozenDict
from solver.importers.cell_errors import cell_errors
from solver.importers.lists.headings import role_of
from solver.importers.table import Row, declared_delimiter, rows_in, without_declaration
from solver.words.text import listed, quoted

MAX_CHARACTERS = 2_000_000
MAX_ROWS = 20_000
MOST_TITLES = 8  # Rows that may stand above a heading.

_ROW_NUMBER = re.compile(r"(?i)[q#(]?\s?(\d{1,5})[.):]?")  # 7, 7., (7) or Q7


class Corrections(NamedTuple):
    """What the user has said about a sheet. None leaves it to be found out."""

    has_heading: bool | None = None
    columns: Mapping[str, int | None] = FrozenDict()  # For a role such as "answer": its column.
    has_options: bool | None = None  # Whether a deck's other columns are the choices.


NO_CORRECTIONS = Corrections()


@dataclass
class Sheet:
    """The `rows` under any `heading`. `notes` say what was passed over."""

    rows: list[Row]
    heading: Row | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def columns(self) -> list[int]:
        """Those that hold something below the heading."""
        return sorted(
            {column for row in self.rows for column, text in enumerate(row.cells) if text}
        )

    def column_for(self, role: str) -> int | None:
        """The first column whose heading has this role, and that holds something."""
        headings = self.heading.cells if self.heading else []
        named = (column for column, name in enumerate(headings) if role_of(name) == role)
        return next((column for column in named if column in self.columns), None)

    def name_of(self, column: int) -> str:
        """A column's heading, or else its place and its first cell."""
        if self.heading and self.heading.cell(column):
            return quoted(self.heading.cell(column))
        first = next((row.cell(column) for row in self.rows if row.cell(column)), "")
        return f"{column + 1} ({quoted(first)}, …)"

    def is_numbering(self, column: int) -> bool:
        """Whether the column only counts the rows, or has the same bullet on each."""
        cells = list(takewhile(bool, (row.cell(column) for row in self.rows)))
        if len(cells) < len(self.rows):
            return False
        if len(cells) > 1 and len(set(cells)) == 1 and re.fullmatch(r"[^\w\s]|o", cells[0]):
            return True
        if cells == [
            f"{letter}{cells[0][1:]}" for letter in "abcdefghijklmnopqrstuvwxyz"[: len(cells)]
        ]:
            return cells[0] in ("a)", "a.")
        numbers = [_ROW_NUMBER.fullmatch(cell) for cell in cells]
        return [int(found[1]) if found else None for found in numbers] == [
            *range(1, len(cells) + 1)
        ]

    def levels(self, column: int) -> list[str]:
        """The level of each row that has something in the `column`. Empty with no Level column.

        A bare number takes its heading, as in "Level 2".
        """
        place = self.column_for("level")
        if place is None or self.heading is None:
            return []
        rows = [row for row in self.rows if row.cell(column)]
        if blank := [row.line for row in rows if not row.cell(place)]:
            raise SolverError(
                f"Give every row its level. It is missing on line {listed(blank, most=5)}."
            )
        heading, levels = self.heading.cell(place), (row.cell(place) for row in rows)
        return [f"{heading} {level}" if level.isdecimal() else level for level in levels]

    def sound_rows(self, used: Sequence[int | None], faults: list[str]) -> list[Row]:
        """The rows with something in the `used` columns. A spoilt row adds a fault instead."""
        columns = sorted({column for column in used if column is not None})
        width = self.heading.width if self.heading else math.inf
        usual_width = mode(row.width for row in self.rows)
        sound = []
        for row in self.rows:
            # Under "Question,Answer,Hint", the row "How many?,1,000," spills into the hint.
            has_more = len(row.cells) > columns[-1] + 1
            if errors := cell_errors(row.line, row.cells, columns):
                faults.append(errors[0])
            elif len(row.cells) > width or (row.width > max(width, usual_width) and has_more):
                faults.append(
                    f"Line {row.line} has more cells than the heading: {_shown(row)}. Put a text "
                    "with a comma in quotation marks, or give every column a heading."
                )
            elif any(map(row.cell, columns)):
                sound.append(row)
        return sound

    def pass_over(self, columns: Sequence[int]) -> None:
        """Note the columns that are not used."""
        if columns:
            names = listed(map(self.name_of, columns[:7]), most=6)
            self.notes.append(f"{'Column' if len(columns) == 1 else 'Columns'} not used: {names}.")


def within_limits(text: str) -> str:
    """The text without the empty rows at its end, unless it is too long for a list or a deck."""
    last_line_end = text.find("\n", len(text.rstrip("\n\t ,;")))
    if last_line_end >= 0:
        text = text[:last_line_end]
    if len(text) > MAX_CHARACTERS or text.count("\n") >= MAX_ROWS:
        raise LimitError(
            f"A list or a deck may have {MAX_ROWS:,} lines and {MAX_CHARACTERS:,} characters at "
            "most. Keep only the part that this board needs."
        )
    return text


def table_in(text: str, delimiter_of: Callable[[str], str]) -> list[Row]:
    """The rows of a text. `delimiter_of` is asked only if the text does not declare its own."""
    delimiter = declared_delimiter(text)
    text = without_declaration(text)
    if not (rows := rows_in(text, delimiter or delimiter_of(text))):
        raise SolverError("It is empty. Write one item a line.")
    return rows


def has_tabs_between_cells(text: str, is_csv: bool) -> bool:
    """In a CSV file, a tab on a few lines is part of their text."""
    tabbed = sum("\t" in line for line in text.split("\n"))
    return tabbed > (text.strip().count("\n") / 2 if is_csv else 0)


def heading_place(rows: Sequence[Row], is_heading: Callable[[Row], bool]) -> int | None:
    """Where among the first rows the heading is. A lone word at the end is none."""
    candidates = [row for row in rows[: MOST_TITLES + 1] if row is not rows[-1] or row.cells[1:]]
    return next((place for place, row in enumerate(candidates) if is_heading(row)), None)


def sheet_of(rows: list[Row], place: int | None, has_heading: bool | None) -> Sheet:
    """The sheet whose heading is at this `place`, unless the user says otherwise."""
    if has_heading and place is None:
        place = 0
    if place is None or has_heading is False:
        return Sheet(rows)
    heading = rows[place]
    body = [row for row in rows[place + 1 :] if row.cells != heading.cells]  # One on every page.
    if not body:
        raise SolverError("It has a heading, and nothing under it.")
    notes = [title_note(row) for row in rows[:place]]
    notes.append(f"Line {heading.line} was taken as the heading: {_shown(heading)}.")
    return Sheet(body, heading, notes)


def title_note(row: Row) -> str:
    return f"Line {row.line} was taken as a title: {_shown(row)}."


def _shown(row: Row) -> str:
    return listed(map(quoted, row.filled[:7]), most=6)
