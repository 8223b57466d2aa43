"""Rows with no header: pairs, or a spreadsheet's two numbers with perhaps a kind and a label."""

import re
from collections import Counter

from solver.importers.boards.pairs import pairs_in
from solver.importers.boards.parse.text.lines import COMMENT, Line
from solver.importers.boards.parse.text.rows import Row, number_in_cell
from solver.importers.boards.tree import Node
from solver.importers.boards.words import kind_named, lists_jumps, measure_named

_SLIP = re.compile(r"[\d\s.,+-]*|[A-Za-z]")


def read_alone(line: Line, row: Row, delimiters: str) -> None:
    """Cells come before pairs where there is a kind, or a #, which in a label is no comment."""
    bare = COMMENT.sub("", row.text)
    line.jumps = pairs_in(bare, row.line)
    is_plain = bare == row.text and line.jumps and not line.jumps[0].name
    for delimiter in (mark for mark in delimiters if mark in row.text and not is_plain):
        cells = [cell for cell in row.cells(delimiter) if cell]
        if jump := _jump_in(line, cells):
            line.jumps, line.cells = [jump], cells
            return


def _jump_in(line: Line, cells: list[str]) -> Node | None:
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
    """4.5 is a slip, a lone letter may be an unknown kind, and "size,10,10" is no jump."""
    return not (_SLIP.fullmatch(text) or measure_named(text) or lists_jumps(text) or pairs_in(text))


def settle_hashes(lines: list[Line]) -> None:
    """A row that starts with # is a comment, unless labels come first in this file."""
    rows = [line for line in lines if line.jumps and not line.in_table]
    others = [line for line in rows if not line.is_comment]
    if others and not any(line.label_leads for line in others):
        for line in (line for line in rows if line.is_comment):
            line.jumps, line.cells = [], []


def settle_kinds(lines: list[Line]) -> None:
    """In a column that holds the kind of most rows, any other word is a kind too."""
    rows = [line for line in lines if line.cells]
    kinds = Counter(at for row in rows for at, cell in enumerate(row.cells[:4]) if kind_named(cell))
    column = next((column for column, count in kinds.items() if count >= len(rows) / 2), None)
    for line in rows if column is not None else []:
        word, (jump,) = "".join(line.cells[column:][:1]), line.jumps
        if word and not jump.name and number_in_cell(word) is None:
            start, end = (part.value for part in jump.parts[:2])
            jump.parts, line.cells = [Node("from", start), Node("to", end), Node("type", word)], []
