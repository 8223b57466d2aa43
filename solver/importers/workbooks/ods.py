"""An .ods workbook, through odfdo. Such a file holds the text that each cell shows."""

import io
from collections.abc import Iterator
from typing import Any

from odfdo import Document

from solver.importers.cell_errors import UNSAVED_FORMULA
from solver.importers.workbooks.book import Cell
from solver.importers.workbooks.display import joined

_VALUES = "value", "date-value", "time-value", "boolean-value", "string-value"


class Ods:
    def __init__(self, data: bytes) -> None:
        self._document: Any = Document(io.BytesIO(data))
        tables = self._document.body.get_elements("table:table")
        self._tables = {table.get_attribute_string("table:name"): table for table in tables}
        hidden = {name for name, on in self._settings("table:display").items() if on == "false"}
        self.sheets = {name: table.style not in hidden for name, table in self._tables.items()}
        self.has_pictures = self._document.body.get_element("descendant::draw:image") is not None
        # A position is such as "super 58%", "-33% 58%" or, for plain text, "0% 100%".
        self._positions = {
            style: "subscript" if position.startswith(("sub", "-")) else "superscript"
            for style, position in self._settings("style:text-position").items()
            if not position.startswith("0")
        }

    def cells(self, sheet: str) -> Iterator[Cell]:
        for rows, row in _repeated(self._tables[sheet], "descendant::table:table-row", "rows", 1):
            is_hidden = row.get_attribute_string("table:visibility") in ("collapse", "filter")
            for columns, cell in _repeated(row, "*", "columns", 0):
                if text := self._text(cell):
                    places = ((number, column) for number in rows for column in columns)
                    yield from (Cell(*place, text, is_hidden) for place in places)

    def _settings(self, attribute: str) -> dict[str, str]:
        """An attribute's value in each style that sets it, by the style's name."""
        settings = self._document.content.get_elements(f"//style:style/*[@{attribute}]")
        return {one.parent.name: one.get_attribute_string(attribute) for one in settings}

    def _text(self, cell: Any) -> str:
        for span in cell.get_elements("text:p/text:span") if self._positions else ():
            span.text = joined([(span.text, self._positions.get(span.style))])
        if paragraphs := cell.get_elements("text:p"):
            text = "\n".join(paragraph.inner_text for paragraph in paragraphs)
            is_padded = cell.get_attribute_string("office:value")  # A number's format may pad it.
            return " ".join(text.split()) if is_padded else text
        # A program may write a value, and leave its text to the sheet.
        values = (cell.get_attribute_string(f"office:{kind}") for kind in _VALUES)
        unsaved = UNSAVED_FORMULA if cell.get_attribute_string("table:formula") else ""
        return next((str(value) for value in values if value is not None), unsaved)


def _repeated(holder: Any, path: str, what: str, first: int) -> Iterator[tuple[range, Any]]:
    """Each row or cell on the `path`, with the numbers of all those that it stands for."""
    for element in holder.get_elements(path):
        count = int(element.get_attribute_string(f"table:number-{what}-repeated") or 1)
        yield range(first, first + count), element
        first += count
