"""An .xlsx workbook, through openpyxl."""

import io
from collections.abc import Iterator
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.datetime import CALENDAR_MAC_1904, to_excel
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from solver.importers.cell_errors import UNSAVED_FORMULA
from solver.importers.workbooks.book import Cell
from solver.importers.workbooks.display import Display, joined


class _Parser(WorkSheetParser):  # type: ignore[misc]
    """openpyxl's public sheets fill the gaps between cells, and do not tell of hidden rows."""

    zero_is_unsaved = False

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        is_unsaved = cell["value"] is None or (self.zero_is_unsaved and cell["value"] == 0)
        if element.get("vm") and cell["data_type"] == "e":  # A picture that is placed in the cell.
            cell["value"] = None
        elif is_unsaved and cell["data_type"] == "n" and element.find(FORMULA_TAG) is not None:
            cell["value"] = UNSAVED_FORMULA
        return cell


class Xlsx:
    def __init__(self, data: bytes, language: str) -> None:
        self._file = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False, rich_text=True)
        self._file.read()
        book = self._file.wb
        self._display = Display(language, book.epoch == CALENDAR_MAC_1904)
        self.sheets = {sheet.title: sheet.sheet_state == "visible" for sheet in book.worksheets}
        self.has_pictures = any("/media/" in name for name in self._file.valid_files)

    def cells(self, sheet: str) -> Iterator[Cell]:
        worksheet = self._file.wb[sheet]
        strings = self._file.shared_strings
        parser = _Parser(worksheet._get_source(), strings, data_only=True, rich_text=True)
        # A program that cannot calculate saves 0 for every formula, and asks for this.
        settings = self._file.archive.read(self._file.parser.workbook_part_name)
        parser.zero_is_unsaved = b'fullCalcOnLoad="1"' in settings
        for row, cells in parser.parse():
            is_hidden = parser.row_dimensions.pop(str(row), {}).get("hidden") in ("1", "true")
            for cell in cells:
                if cell["value"] is not None:
                    text = self._text(ReadOnlyCell(worksheet, **cell))
                    yield Cell(row, cell["column"] - 1, text, is_hidden)

    def _text(self, cell: Any) -> str:
        value = cell.value
        if isinstance(value, CellRichText):
            value = joined(
                (run.text, run.font.vertAlign) if isinstance(run, TextBlock) else (run, None)
                for run in value
            )
        elif cell.data_type == "d":
            value = to_excel(value, self._file.wb.epoch)
        return self._display.text(value, cell.number_format, cell.style_array.numFmtId)
