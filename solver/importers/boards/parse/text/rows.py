"""Text cut into rows, and a row into cells, as spreadsheets and Markdown write them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solver.errors import SolverError
from solver.files.typed import whole
from solver.importers.table import cells_in, declared_delimiter, without_declaration
from solver.words.text import STARTS_FORMULA

DELIMITERS = "\t;,|\uff0c\uff1b"  # The last two are the full-width comma and semicolon.
MOST_LINES_IN_A_CELL = 30

# A quoted cell that is still open at the line's end: 4,14,"Helped a
_OPEN_QUOTE = re.compile(r'(?:^|[,;\t]) {0,9}"(?:[^"]|"")*+$')
# A line that is only drawn: ----- or |---|---|
_RULE = re.compile(r"[\s|:+=*_~-]*")


class TextRow(NamedTuple):
    """A line of text, or several that belong together. `is_underlined` if |---|---| is below."""

    line: int
    text: str
    is_underlined: bool = False

    def cells(self, delimiter: str) -> list[str]:
        """Its cells, without padding, emphasis or empty cells at the end."""
        cells = cells_in(self.text, delimiter)
        if delimiter == "|":
            return [cell.strip("*`") for cell in cells]
        return list(map(_unguarded, cells))


def _unguarded(cell: str) -> str:
    """The cell without the mark that keeps a spreadsheet from taking text for a formula."""
    return cell[1:] if cell[:1] == "'" and STARTS_FORMULA.match(cell[1:]) else cell


def number_in_cell(cell: str) -> int | None:
    """The whole number in a cell, if it holds nothing else."""
    number = whole(cell)
    return number if type(number) is int else None


def delimiters_of(text: str) -> str:
    """The delimiters that the text may use. A first line such as sep=; leaves just that one."""
    return declared_delimiter(text) or DELIMITERS


def rows_of(text: str) -> Iterator[TextRow]:
    """A row for each line with more than delimiters on it. A quoted cell may span lines."""
    lines = without_declaration(text).split("\n")
    start = 0
    lines_in_cells = 0  # A spreadsheet does not count these as rows.
    while start < len(lines):
        end = _end_of_row(lines, start)
        row = "\n".join(lines[start:end])
        if row.strip(' \t,;"') and not _RULE.fullmatch(row):
            below = lines[end] if end < len(lines) else ""
            is_underlined = "|" in below and "-" in below and bool(_RULE.fullmatch(below))
            yield TextRow(start + 1 - lines_in_cells, row, is_underlined)
        lines_in_cells += row.count("\n")
        start = end


def _end_of_row(lines: list[str], start: int) -> int:
    """The index after the last line of the row that begins at the index `start`."""
    end = start + 1
    if lines[start].count('"') % 2 == 0 or not _OPEN_QUOTE.search(lines[start]):
        return end
    for at in range(end, min(len(lines), start + MOST_LINES_IN_A_CELL)):
        if _looks_like_jump(lines[at].replace('""', "").partition('"')[0]):
            raise SolverError(
                f"Line {start + 1} opens a quotation mark that takes in line {at + 1}, which looks "
                "like a jump. Close it on its own line."
            )
        if lines[at].count('"') % 2:
            return at + 1
    return end


def _looks_like_jump(text: str) -> bool:
    return sum(number_in_cell(cell) is not None for cell in re.split(r"[,;\t]", text)) > 1
