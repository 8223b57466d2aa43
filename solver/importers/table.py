"""The one reader of tables: text cut into rows and cells, as spreadsheets and Markdown write them.

A cell is taken as typed, but for the space around it and the quotation marks that protect it.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from solver.errors import LimitError

_SEP_LINE = re.compile(r'\A"?sep=(.)"?[ \t,;]*$', re.IGNORECASE | re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
_UNDERLINE = re.compile(r"[ |:]*+-[ |:-]*+")  # Of a Markdown table's header.
_QUOTED = r'"(?:[^"]++|"")*+"'


class Row(NamedTuple):
    line: int  # As a spreadsheet numbers its rows, from 1.
    cells: list[str]  # Without the empty ones at its end.
    width: int = 0  # With those.

    def cell(self, column: int | None) -> str:
        """The text in a column, which is empty past the row's end and for no column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def declared_delimiter(text: str) -> str | None:
    """The one that a first line such as sep=; names, as Excel understands it."""
    found = _SEP_LINE.match(text)
    return found[1] if found else None


def without_declaration(text: str) -> str:
    """The text with any such line left empty, so that the others keep their numbers."""
    return _SEP_LINE.sub("", text)


def rows_in(text: str, delimiter: str, is_typed: bool = True) -> list[Row]:
    r"""The rows that hold something. A cell in quotation marks may span lines.

    If it `is_typed`, quotation marks that protect nothing may be part of a cell between tabs.

    >>> [row.cells for row in rows_in('"Big" means?\tlarge\n\n"Pick:\nA or B"\tB', "\t")]
    [['"Big" means?', 'large'], ['Pick:\nA or B', 'B']]
    """
    rows = []
    split = _split_markdown(text) if delimiter == "|" else _split(text, delimiter, is_typed)
    try:
        for line, padded in enumerate(split, 1):
            cells = list(map(str.strip, padded))
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(line, cells, len(padded)))
    except csv.Error:
        raise LimitError(f"A cell has over {csv.field_size_limit():,} characters.") from None
    return rows


def cells_in(row: str, delimiter: str) -> list[str]:
    """The cells of a text that is known to be one row."""
    rows = rows_in(row, delimiter, is_typed=False)
    return rows[0].cells if len(rows) == 1 else [row.strip()] if rows else []


def _split(text: str, delimiter: str, is_typed: bool) -> Iterable[list[str]]:
    if '"' in text:
        text = _with_typed_quotes_kept(text, delimiter, is_typed)
    return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter)


def _with_typed_quotes_kept(text: str, delimiter: str, is_typed: bool) -> str:
    """Strict CSV. The csv module would drop the marks of a typed cell such as "Big" means?"""
    ends = rf"{re.escape(delimiter)}\n"
    padding = "" if delimiter == " " else " *+"
    # A spreadsheet's clipboard has tabs, and quotes a cell only if it must. An export quotes all.
    is_clipboard = is_typed and delimiter == "\t" and re.sub(rf"{_QUOTED}|[\d.,\s]", "", text)

    def protected(cell: re.Match[str]) -> str:
        whole = cell["whole"]
        if whole and (not is_clipboard or re.search(r'[",;\t\n]', whole[1:-1])):
            return whole
        return '"' + cell[0].replace('"', '""') + '"'

    opens_with_mark = rf'(?P<whole>{_QUOTED}){padding}(?![^{ends}])|"[^{ends}]*+'
    return re.sub(rf"(?<![^{ends}]){padding}(?:{opens_with_mark})", protected, text)


def _split_markdown(text: str) -> Iterator[list[str]]:
    for row in text.split("\n"):
        is_rule = "|" in row and _UNDERLINE.fullmatch(row)
        cells = [] if is_rule else _BAR.split(row.strip().removeprefix("|"))
        yield [cell.replace("\\|", "|") for cell in cells]
