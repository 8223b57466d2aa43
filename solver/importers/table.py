"""The one reader of tables: text cut into rows and cells, as spreadsheets and Markdown write them.

A cell is taken as typed, but for the space around it and the quotation marks that protect it.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_SEP_LINE = re.compile(r'\A"?sep=(.)"?[ \t,;]*$', re.IGNORECASE | re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
_UNDERLINE = re.compile(r"[ |:]*+-[ |:-]*+")  # Of a Markdown table's header.


class Row(NamedTuple):
    line: int  # On which it starts, from 1.
    cells: list[str]  # Without the empty ones at its end.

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
    return list(map(Row._make, numbered_cells(text, delimiter, is_typed)))


def numbered_cells(text: str, delimiter: str, is_typed: bool) -> Iterator[tuple[int, list[str]]]:
    """What `rows_in` gives, one plain pair at a time, for a table that may be very long."""
    split = _split_markdown(text) if delimiter == "|" else _split(text, delimiter, is_typed)
    for line, cells in split:
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield line, cells


def cells_in(row: str, delimiter: str) -> list[str]:
    """The cells of a text that is known to be one row."""
    rows = rows_in(row, delimiter, is_typed=False)
    return rows[0].cells if len(rows) == 1 else [row.strip()] if rows else []


def _split(text: str, delimiter: str, is_typed: bool) -> Iterator[tuple[int, list[str]]]:
    # A spreadsheet's clipboard has tabs, and leaves a cell such as "Hello" as it was typed.
    may_be_typed = '"' in text and is_typed and delimiter == "\t" and not _quotes_all_text(text)
    if '"' not in text or (not may_be_typed and _quotes_are_needless(text, delimiter)):
        # Splitting is many times as fast as matching each cell.
        for line, row in enumerate(text.replace('"', "").split("\n"), 1):
            yield line, [*map(str.strip, row.split(delimiter))]
        return
    line, breaks, cells = 1, 0, []
    for found in _cell_pattern(delimiter).finditer(text + "\n"):
        inside = found["inside"]
        if inside is None or (may_be_typed and not re.search(r'[",;\t\n]', inside)):
            cells.append(found["cell"].strip())
        else:
            cells.append(inside.replace('""', '"').strip())
        breaks += found[0].count("\n")
        if found["end"] == "\n":
            yield line, cells
            line, breaks, cells = line + breaks, 0, []


def _quotes_are_needless(text: str, delimiter: str) -> bool:
    """Whether all quotation marks are around whole cells that would read the same without them."""
    ends = rf"{re.escape(delimiter)}\n"
    plain = rf'[^"{ends}]*+'
    return re.fullmatch(rf'(?:(?:"{plain}"|{plain})[{ends}])*+', text + "\n") is not None


def _quotes_all_text(text: str) -> bool:
    """Whether this is an export that puts every cell but a number in quotation marks."""
    cells = _cell_pattern("\t").finditer(text + "\n")
    return all(
        found["inside"] is not None or not found["cell"].strip("0123456789., ") for found in cells
    )


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    """A cell and its end. It is quoted only if the closing mark is at that end."""
    ends = rf"{re.escape(delimiter)}\n"
    padding = "" if delimiter == " " else " *+"
    quoted = rf'{padding}"(?P<inside>(?:[^"]++|"")*+)"{padding}(?=[{ends}])'
    return re.compile(rf"(?P<cell>{quoted}|[^{ends}]*+)(?P<end>[{ends}])")


def _split_markdown(text: str) -> Iterator[tuple[int, list[str]]]:
    for line, row in enumerate(text.split("\n"), 1):
        if not ("|" in row and _UNDERLINE.fullmatch(row)):
            cells = _BAR.split(row.strip().removeprefix("|"))
            yield line, [cell.strip().replace("\\|", "|") for cell in cells]
