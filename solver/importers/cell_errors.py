"""The errors that a spreadsheet shows in place of a value, such as #REF!. None is ever content."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_uppercase

UNSAVED_FORMULA = "#UNSAVED!"  # A workbook's reader writes this for a formula with no saved value.
OUT_OF_RANGE = "########"  # What a sheet shows for a number that its format cannot.

# Excel's errors in English, German, Spanish, French and Portuguese; and LibreOffice's own.
CELL_ERROR = (
    r"#[¡¿]?(?:REF|DIV/0|NAME|NULL|NUM|VALUE|SPILL|CALC|FIELD|ERROR|UNSAVED|BEZUG|WERT|ZAHL|VALOR"
    r"|VALEUR|NOMBRE|NOME|NOM|NULO|NUL|NÚM)[!?]|#(?:N/A|N/D|NV)\b|#{5,}+|Err:5\d\d"
)
_CELL_ERROR = re.compile(CELL_ERROR)


def address(row: int, column: int) -> str:
    """A cell's name in a sheet. Rows count from 1, and columns from 0.

    >>> address(3, 1), address(9, 27)
    ('B3', 'AB9')
    """
    name = str(row)
    while column >= 0:
        name = ascii_uppercase[column % 26] + name
        column = column // 26 - 1
    return name


def cell_errors(row: int, cells: Sequence[str], columns: Iterable[int | None]) -> list[str]:
    """A fault for each error among these `columns` of a row's `cells`."""
    return [
        f"Cell {address(row, column)} {_cause(cells[column])}"
        for column in columns
        if column is not None and column < len(cells) and _CELL_ERROR.fullmatch(cells[column])
    ]


def _cause(error: str) -> str:
    if error == UNSAVED_FORMULA:
        return "has a formula with no saved value. Open the workbook, and save it again."
    if error.startswith("##"):
        return "shows #####, as its number does not fit its format. Change one of the two."
    return f"holds the error {error}. Correct it, or remove the row."
