"""A sheet of an .xlsx, .xls or .ods workbook, as the text that copying it would give."""

import csv
import io
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterable

from solver.errors import LimitError, SolverError
from solver.files.disk import MAX_FILE_BYTES
from solver.importers.cell_errors import address
from solver.importers.workbooks.book import Book, Cell
from solver.words.messages import Message
from solver.words.text import listed, quoted, runs

MAX_UNPACKED_BYTES = 50_000_000
MAX_SHEET_CELLS = 2_000_000  # From A1 to the last row and column that hold something.

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PASSWORD = "This workbook has a password. Save a copy without one."
_DAMAGED = (
    "This workbook is damaged, or is another kind of archive. Save it again, as .xlsx or CSV."
)


def is_container(data: bytes) -> bool:
    """Whether these are the bytes of a workbook, or of another office document or archive."""
    return data.startswith((_ZIP, _OLD_OFFICE))


def not_a_workbook(kind: str) -> SolverError:
    """The refusal of a document. `kind` is such as "a PDF file"."""
    return SolverError(f"This is {kind}. Copy its text into a spreadsheet or a plain text file.")


class EmptySheetError(SolverError):
    """A sheet with nothing on it."""


def read_sheet(
    data: bytes, wanted: str | None, language: str, notes: list[str]
) -> tuple[str, str, tuple[str, ...]]:
    """The text of the `wanted` sheet, or of the first with content; its name; and all the names."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Of parts that are not read anyway.
            book = _open_archive(data, language) if data.startswith(_ZIP) else _open(data, language)
            shown = tuple(name for name, is_shown in book.sheets.items() if is_shown)
            names = shown if wanted is None else [_sheet_called(wanted, book.sheets)]
            texts = ((name, _text_of(book.cells(name), notes)) for name in names)
            name, text = next(((name, text) for name, text in texts if text), ("", ""))
    except (SolverError, MemoryError):
        raise
    except Exception as error:  # The libraries raise errors of any kind for a damaged file.
        raise SolverError(_PASSWORD if "encrypted" in str(error) else _DAMAGED) from None
    if not text:
        raise EmptySheetError(
            "The workbook is empty." if wanted is None else "That sheet is empty."
        )
    if wanted is None and (others := [other for other in shown if other != name]):
        also = listed(map(quoted, others))
        notes.append(
            Message("first-sheet", sheet=quoted(name), others=also, other=others[0], names=others)
        )
    if book.has_pictures:
        notes.append(
            "The pictures in the workbook were left out. Name their files in a Picture column."
        )
    return text, name, shown


def _open_archive(data: bytes, language: str) -> Book:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise LimitError(
                f"Unpacked, this workbook is over the limit of {MAX_UNPACKED_BYTES // 10**6} MB. "
                "Copy the one sheet into a new workbook."
            )
        parts = archive.namelist()
        if "word/document.xml" in parts:
            raise not_a_workbook("a Word document")
        if "mimetype" not in parts:
            from solver.importers.workbooks.xlsx import Xlsx

            return Xlsx(data, language)
        if b"opendocument.text" in archive.read("mimetype"):
            raise not_a_workbook("an OpenDocument text")
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise SolverError(_PASSWORD)
    from solver.importers.workbooks.ods import Ods

    return Ods(data)


def _open(data: bytes, language: str) -> Book:
    """A file in the old Office container, which names its parts in UTF-16."""
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise SolverError(_PASSWORD)
    if "WordDocument".encode("utf-16-le") in data:
        raise not_a_workbook("a Word document")
    from solver.importers.workbooks.xls import Xls

    return Xls(data, language)


def _sheet_called(wanted: str, names: Iterable[str]) -> str:
    for name in names:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    choices = listed(map(quoted, names), "or")
    raise SolverError(f"The workbook has no sheet {quoted(wanted)}. Choose {choices}.")


def _text_of(cells: Iterable[Cell], notes: list[str]) -> str:
    """The cells with tabs between them. Empty rows stay, so that each row keeps its number."""
    rows: dict[int, dict[int, str]] = defaultdict(dict)
    hidden: set[int] = set()
    height = width = characters = 0
    for cell in (cell for cell in cells if cell.text.strip()):
        height, width = max(height, cell.row), max(width, cell.column + 1)
        characters += len(cell.text)
        if height * width > MAX_SHEET_CELLS or characters > MAX_FILE_BYTES:
            raise LimitError(
                f"At {address(cell.row, cell.column)}, the sheet passes the limit of "
                f"{MAX_SHEET_CELLS:,} cells or {MAX_FILE_BYTES:,} characters. Delete anything that "
                "is far from the table, or copy the table into a new sheet."
            )
        rows[cell.row][cell.column] = cell.text.replace("\r\n", "\n").replace("\r", "\n")
        if cell.is_in_hidden_row:
            hidden.add(cell.row)
    if hidden:
        notes.append(
            f"Hidden rows were read too: {listed(runs(sorted(hidden)))}. "
            "Delete a row to leave it out."
        )
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        [rows[row].get(column, "") for column in range(width)] if row in rows else []
        for row in range(1, height + 1)
    )
    return text.getvalue()
