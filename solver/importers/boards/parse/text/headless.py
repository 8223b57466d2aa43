"""Rows with no header: pairs, or a spreadsheet's two numbers with perhaps a kind and a label."""

import re
from collections import Counter

from solver.importers.boards.pairs import pairs_in
from solver.importers.boards.parse.text.lines import COMMENT, Line
from solver.importers.boards.parse.text.rows import Row, number_in_cell
from solver.importers.boards.tree import Node
from solver.importers.boards.words import kind_named, lists_jumps, measure_named

# A mistyped number such as 4.5, or a lone letter, which may be an unknown kind.
_SLIP = re.compile(r"[\d\s.,+-]*|[A-Za-z]")
_COLUMNS_SEARCHED_FOR_KINDS = 4


def read_alone(line: Line, row: Row, delimiters: str) -> None:
    """Give a line the jumps in its row, read with no header: as pairs, or else as cells."""
    bare = COMMENT.sub("", row.text)
    line.jumps = pairs_in(bare, row.line)
    if bare == row.text and line.jumps and not line.jumps[0].name:
        return
    # Cells are preferred where there is a kind, or a #, which in a label starts no comment.
    for delimiter in (mark for mark in delimiters if mark in row.text):
        cells = [cell for cell in row.cells(delimiter) if cell]
        if jump := _jump_in(line, cells):
            line.jumps = [jump]
            line.cells = cells
            return


def _jump_in(line: Line, cells: list[str]) -> Node | None:
    """The jump in cells that are two numbers, with perhaps a kind and labels."""
    ends = [cell for cell in cells if number_in_cell(cell) is not None and "#" not in cell]
    if len(ends) != 2:
        return None
    labels = [cell for cell in cells if cell not in ends and not kind_named(cell)]
    kinds = {kind for cell in cells if (kind := kind_named(cell))}
    is_commented_out = line.is_comment and (cells[0] not in labels or cells[0].startswith("//"))
    if len(kinds) > 1 or is_commented_out or not all(map(_is_label, labels)):
        return None
    parts = [Node(value=value) for value in (*ends, ", ".join(labels)) if value]
    return Node(min(kinds, default=""), parts=parts, line=line.number)


def _is_label(text: str) -> bool:
    """True if a cell can be a label. The first cell of "size,10,10" cannot."""
    return not (_SLIP.fullmatch(text) or measure_named(text) or lists_jumps(text) or pairs_in(text))


def drop_commented_rows(lines: list[Line]) -> None:
    """Take the jumps from rows that start with #, unless labels come first in this file."""
    rows = [line for line in lines if line.jumps and not line.in_table]
    others = [line for line in rows if not line.is_comment]
    if not others or any(line.starts_with_label for line in others):
        return
    for line in rows:
        if line.is_comment:
            line.jumps = []
            line.cells = []


def read_kind_column(lines: list[Line]) -> None:
    """If one column holds a kind in at least half the rows, take its other words as kinds too."""
    rows = [line for line in lines if line.cells]
    kinds_by_column = Counter(
        column
        for row in rows
        for column, cell in enumerate(row.cells[:_COLUMNS_SEARCHED_FOR_KINDS])
        if kind_named(cell)
    )
    columns = [column for column, count in kinds_by_column.items() if count >= len(rows) / 2]
    if not columns:
        return
    column = columns[0]
    for line in rows:
        word = line.cells[column] if column < len(line.cells) else ""
        (jump,) = line.jumps
        if word and not jump.name and number_in_cell(word) is None:
            start, end = (part.value for part in jump.parts[:2])
            jump.parts = [Node("from", start), Node("to", end), Node("type", word)]
            line.cells = []
