"""An .xls workbook, through xlrd."""

import io
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import xlrd

from solver.importers.workbooks.book import Cell
from solver.importers.workbooks.display import Display, joined

_POSITIONS = {1: "superscript", 2: "subscript"}  # By a font's escapement.
_PICTURE_STARTS = b"\x89PNG\r\n", b"\xff\xd8\xff\xe0", b"\xff\xd8\xff\xe1"  # xlrd skips pictures.


class Xls:
    def __init__(self, data: bytes, language: str) -> None:
        self._book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        self._display = Display(language, counts_from_1904=bool(self._book.datemode))
        self.sheets = {sheet.name: not sheet.visibility for sheet in self._book.sheets()}
        self.has_pictures = any(start in data for start in _PICTURE_STARTS)

    def cells(self, sheet: str) -> Iterator[Cell]:
        worksheet = self._book.sheet_by_name(sheet)
        hidden = {row for row, settings in worksheet.rowinfo_map.items() if settings.hidden}
        for row in range(worksheet.nrows):
            for column, cell in enumerate(worksheet.row(row)):
                if cell.value != "":
                    runs = worksheet.rich_text_runlist_map.get((row, column))
                    text = self._rich_text(cell.value, runs) if runs else self._text(cell)
                    yield Cell(row + 1, column, text, row in hidden)

    def _text(self, cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
        number = self._book.xf_list[cell.xf_index].format_key
        code = getattr(self._book.format_map.get(number), "format_str", None)
        return self._display.text(value, code or "General", number)

    def _rich_text(self, text: str, runs: list[tuple[int, int]]) -> str:
        """`runs` has the place at which each font starts, and that font's number."""
        fonts = self._book.font_list
        starts = [(at, _POSITIONS.get(fonts[font].escapement)) for at, font in runs]
        return joined(
            (text[start:end], position)
            for (start, position), (end, _) in pairwise([(0, None), *starts, (len(text), None)])
        )
