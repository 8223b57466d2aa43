"""What the reader of each kind of workbook gives."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol


class Cell(NamedTuple):
    """A cell as its sheet shows it. Rows count from 1, and columns from 0."""

    row: int
    column: int
    text: str
    is_in_hidden_row: bool


class Book(Protocol):
    """An open workbook."""

    sheets: dict[str, bool]  # By each sheet's name: whether it is shown.
    has_pictures: bool

    def cells(self, sheet: str) -> Iterator[Cell]:
        """The sheet's cells, one at a time, so that a huge sheet can be refused early."""
