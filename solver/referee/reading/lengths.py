"""Reads the lengths of games: one a line, all on one line, or a column of a table."""

import re

import numpy as np

from solver.errors import SolverError, refuse
from solver.importers.cell_errors import CELL_ERROR, cell_errors
from solver.importers.table import Row, declared_delimiter, rows_in, without_declaration
from solver.referee.reading.entry import NOT_A_NUMBER
from solver.support.arrays import Ints
from solver.words.text import listed, quoted

# A number alone, or the last of a line such as "Game 7: 53 turns".
_LENGTH = re.compile(
    r"(?i)(?:(?:game|run|trial) ?#?\d{1,9}[^\d.-]{1,30}|[a-z ]{1,20}[:=] ?)?"
    r'"?(\d{1,15})(?:\.0*|,00?)?"?[,;]?(?: ?(?:turns?|rolls?|rounds?|moves?)\.?)?'
)
_ONE_A_LINE = re.compile(r"(?:\s*+\d{1,15}+,?+ *+(?:\n|\Z))++\s*+", re.ASCII)
_ON_ONE_LINE = re.compile(r"[\s\[]*+(?:\d{1,15}+(?:[ \t,;]++|(?!\d)))++[\s\]]*+", re.ASCII)
_SEPARATORS = str.maketrans(",;[]", "    ")
_COMMENT = re.compile(rf"(?m)(?:^|(?<=\d)[ \t])[ \t]*+(?!{CELL_ERROR})#(?![,;\t]).*")
_BROKEN = re.compile(rf"(?i:{NOT_A_NUMBER})|{CELL_ERROR}")
_SUMMARY = re.compile(
    r"(?i)(?:grand )?(?:totals?|sum|average|avg|mean|median|min(?:imum)?|max(?:imum)?|count"
    r"|std?\.? ?dev\w*)\b"
)
_GAME_HEADING = re.compile(
    r"(?i)(?:game|run|trial|sim\w*|id|no|n|number|index)?[\W_]*(?:id|no\.?)?"
)
_LENGTH_HEADING = re.compile(r"(?i)turns|rolls|rounds|moves|length|steps|throws")


def read_lengths(text: str, of: str, notes: list[str]) -> Ints:
    """The lengths in a `text`.

    `of` is their unit, which chooses among a table's columns. What is assumed is added to `notes`.
    """
    if _ONE_A_LINE.fullmatch(text) or _ON_ONE_LINE.fullmatch(text):  # Many times as fast.
        return np.fromstring(text.translate(_SEPARATORS), np.int64, sep=" ")
    declared = declared_delimiter(text)
    text = _COMMENT.sub("", without_declaration(text)).replace("```", "")
    rows = _rows(text, declared)
    first = next((place for place, row in enumerate(rows) if _has_data(row)), len(rows))
    headings = [row.cells for row in reversed(rows[:first])]
    header = max(headings, key=lambda cells: len(list(filter(None, cells))), default=[])
    rows = _without_summaries(rows[first:], notes)
    if not rows:
        raise SolverError("It holds no lengths. Write one whole number a line, for each game.")
    if len(rows) == 1 and len(header) < 2 and not _LENGTH.fullmatch(" ".join(rows[0].cells)):
        items = re.findall(r"[^\s,;\[\]]+", " ".join(rows[0].cells))  # As in "[53, 40, 7]".
        rows = [Row(rows[0].line, [item]) for item in items]
    column = _column(header, rows, of, notes)
    width = max(len(header), len(rows[0].cells))
    return np.array([_length(row, column, width) for row in rows], np.int64)


def _rows(text: str, delimiter: str | None) -> list[Row]:
    """The rows of a table, if most early lines have a delimiter. Else each line is a cell."""
    sample = [line.strip().rstrip(",;") for line in text[:5000].split("\n") if line.strip()]
    for mark in delimiter or "\t;|,":
        lines_with_mark = sum(mark in line for line in sample)
        has_heading = any(mark in line and not re.search(r"\d", line) for line in sample)
        is_worded = not has_heading and re.search(r"(?i)\d (?:turn|roll|round|move)", text[:5000])
        if delimiter or (2 * lines_with_mark > len(sample) and not is_worded):
            return rows_in(text, mark, is_typed=False)
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    return [Row(number, [line]) for number, line in lines if line.strip("[],;")]


def _has_data(row: Row) -> bool:
    """Whether a row is below the headings. A title such as "Lengths of 500 games" is not."""
    return any(
        _LENGTH.fullmatch(cell) or _BROKEN.match(cell) or re.match(r"[-+\[]?\d", cell)
        for cell in row.cells
    )


def _without_summaries(rows: list[Row], notes: list[str]) -> list[Row]:
    summaries = [row for row in rows if _SUMMARY.match(row.filled[0])]
    if not summaries or 2 * len(summaries) > len(rows):  # Each game's line may be "Total: 53".
        return rows
    told = listed((f"{row.line:,} ({quoted(row.filled[0])})" for row in summaries), most=4)
    notes.append(f"Left out as a summary, and no game: line {told}.")
    lines = {row.line for row in summaries}
    return [row for row in rows if row.line not in lines]


def _column(header: list[str], rows: list[Row], of: str, notes: list[str]) -> int:
    """The place of the lengths in a row."""
    filled = [place for place, cell in enumerate(rows[0].cells) if cell]
    if len(filled) == 1 and len(list(filter(None, header))) < 2:
        if len(rows) > 9 and _numbers_the_games([], rows, filled[0]):
            raise SolverError("It only counts 1, 2, 3 and so on. Add the length of each game.")
        return filled[0]
    unit = "turns" if of == "solo" else of
    choices = (
        [place for place, name in enumerate(header) if unit in name.lower()]
        or [place for place, name in enumerate(header) if _LENGTH_HEADING.search(name)]
        or [place for place in filled if not _numbers_the_games(header, rows, place)]
    )
    if len(choices) != 1:
        raise SolverError(
            f"Line {rows[0].line:,} has several cells, and which is the length is not clear. "
            f"Head just that column {unit.capitalize()}, or write one whole number a line."
        )
    (column,) = choices
    name = quoted(header[column]) if column < len(header) else column + 1
    notes.append(f"The lengths were read from column {name}.")
    return column


def _numbers_the_games(header: list[str], rows: list[Row], place: int) -> bool:
    if place < len(header) and _GAME_HEADING.fullmatch(header[place]):
        return True
    cells = [re.sub(r"(?i)^(?:game|run|trial) ?#?", "", row.cell(place)) for row in rows[:20]]
    return any(cells == [str(n) for n in range(first, first + len(cells))] for first in (0, 1))


def _length(row: Row, column: int, width: int) -> int:
    if len(row.cells) > width:
        raise SolverError(
            f"Line {row.line:,} has more cells than the lines above. Give each game one row."
        )
    cell = row.cell(column)
    found = _LENGTH.fullmatch(cell)
    if not found:
        refuse(cell_errors(row.line, [text.strip('"') for text in row.cells], [column]))
        what = quoted(cell) if cell else "no length"
        raise SolverError(f"Line {row.line:,} has {what}. Write one whole number for each game.")
    return int(found[1])
