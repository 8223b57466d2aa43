"""The matrix of programming puzzles, in which −1 is a plain cell."""

from solver.files.draft import Draft
from solver.game.grid import column_and_row
from solver.importers.boards.scan.ends import add_jump
from solver.importers.boards.tree import Node


def is_matrix(node: Node) -> bool:
    """Rows of one length, with a −1 in them. A pair with a −1 in it is a slip."""
    rows = node.parts
    if len(rows) < 2 or any(row.name or len(row.parts) != len(rows[0].parts) for row in rows):
        return False
    if not any(cell.number == -1 for row in rows for cell in row.parts if not cell.name):
        return False
    return len(rows[0].parts) != 2 or (len(rows) == 2 and rows[1].parts[0].number == -1)


def read_matrix(draft: Draft, node: Node) -> None:
    rows, columns = node.parts, len(node.parts[0].parts)
    draft.size, draft.columns = len(rows) * columns, columns
    draft.rules, draft.is_matrix = {"start": 1}, True
    for cell in range(1, draft.size + 1):
        column, row = column_and_row(cell, columns)
        if (end := rows[-1 - row].parts[column]).number != -1:
            add_jump(draft, f"Row {len(rows) - row} of the matrix", (cell, end.value))
    draft.notes.append(
        "Read as a −1 matrix, numbered back and forth from the bottom left, whose play starts on "
        "cell 1. Chains of jumps resolve fully here, though the puzzle takes only one jump a move."
    )
