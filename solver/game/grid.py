"""Where cells lie: back and forth from the bottom left."""

from typing import TypeVar

from solver.support.arrays import Ints

Cells = TypeVar("Cells", int, Ints)


def column_and_row(cell: Cells, columns: int) -> tuple[Cells, Cells]:
    """Where a cell lies on a board of so many `columns`. Both count from 0, at the bottom left.

    >>> column_and_row(1, 10), column_and_row(11, 10)
    ((0, 0), (9, 1))
    """
    row, along = (cell - 1) // columns, (cell - 1) % columns
    mirrored = columns - 1 - along  # On an odd row. No `if` chooses, so that arrays work too.
    return along + (row % 2) * (mirrored - along), row


def cell_at(column: int, row: int, columns: int) -> int:
    """The opposite of `column_and_row`.

    >>> cell_at(9, 1, 10)
    11
    """
    return row * columns + (columns - column if row % 2 else column + 1)
