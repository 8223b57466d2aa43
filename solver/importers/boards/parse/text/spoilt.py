"""Cells that a spreadsheet has spoilt: with an error, or by taking a jump for a date."""

import re
from collections.abc import Iterator

from solver.importers.boards.parse.text.lines import Line
from solver.importers.cell_errors import CELL_ERROR, address, cell_errors
from solver.importers.table import cells_in
from solver.words.text import quoted

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_SHORT_DATE = rf"\d\d?[-./ ]{{1,2}}{_MONTH}|{_MONTH}[-/ ]\d\d?"  # What Excel makes of 4-14.
_DATE = re.compile(rf"(?i)(?P<short>{_SHORT_DATE})(?P<year>,?[-/ ]\d{{2,4}})?|\d+([-./])\d\d?\3\d+")
_SUSPECT = re.compile(rf"(?i:{_SHORT_DATE})|\d[-./]\d\d?[-./]\d|{CELL_ERROR}")
_DASHED_PAIR = re.compile(r"\d{1,3} ?[-/] ?\d{1,3}")


def spoilt_cells(lines: list[Line]) -> Iterator[str]:
    """A fault for each such cell. A table with a header checks its own columns for errors."""
    suspects = [line for line in lines if _SUSPECT.search(line.text)]
    if not suspects:
        return
    with_pairs = {c for line in lines for c, cell in _cells(line) if _DASHED_PAIR.fullmatch(cell)}
    has_jumps = any(line.jumps for line in lines)
    for line in suspects:
        cells = _cells(line)
        if not line.in_table:
            yield from cell_errors(line.number, [cell for _, cell in cells], range(len(cells)))
        has_numbers = any(cell.isdecimal() for _, cell in cells)
        for column, cell in cells:
            date = _DATE.fullmatch(cell)
            # A title may be a date too, but then it has its year, and stands apart from any pairs.
            lacks_year = date and date["short"] and not date["year"] and not has_numbers
            if date and (lacks_year or column in with_pairs or not has_jumps):
                yield (
                    f"Cell {address(line.number, column)} holds the date {quoted(cell)}. A "
                    "spreadsheet turns a jump such as 4-14 into a date. Put the two ends in two "
                    "columns, From and To."
                )


def _cells(line: Line) -> list[tuple[int, str]]:
    delimiter = next((mark for mark in "\t;," if mark in line.text), "\t")
    return list(enumerate(cells_in(line.text, delimiter)))
