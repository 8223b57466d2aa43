"""The matrix of programming puzzles, in which −1 is a plain cell."""

from solver.files.draft import Draft
from solver.game.grid import Grid
from solver.importers.boards.scan.ends import add_jump
from solver.importers.boards.tree import Node


def is_matrix(node: Node) -> bool:
    """True for rows of one length, with a −1 in them."""
    rows = node.parts
    if len(rows) < 2 or any(row.name or len(row.parts) != len(rows[0].parts) for row in rows):
        return False
    if not any(cell.number == -1 for row in rows for cell in row.parts if not cell.name):
        return False
    # Rows of two are more likely jumps with a slip, unless they are a 2 × 2 board.
    return len(rows[0].parts) != 2 or (len(rows) == 2 and rows[1].parts[0].number == -1)


def read_matrix(draft: Draft, node: Node) -> None:
    """Fill a draft with a matrix's size and jumps. Its last row holds cell 1."""
    rows = node.parts
    columns = len(rows[0].parts)
    draft.size = len(rows) * columns
    draft.columns = columns
    draft.rules = {"start": 1}
    draft.is_matrix = True
    for cell, place in enumerate(Grid(draft.size, columns).places[1:], 1):
        column, row = int(place.real), int(place.imag)
        end = rows[-1 - row].parts[column]
        if end.number != -1:
            add_jump(draft, f"Row {len(rows) - row} of the matrix", (cell, end.value))
    draft.notes.append(
        "Read as a −1 matrix, numbered back and forth from the bottom left, whose play starts on "
        "cell 1. Chains of jumps resolve fully here, though the puzzle takes only one jump a move."
    )
