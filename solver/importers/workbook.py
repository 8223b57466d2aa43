"""A sheet of an .xlsx, .xls or .ods workbook, as the text that copying it would give."""

import csv
import datetime
import io
import zipfile
import zlib
from typing import Any

from solver.errors import LimitError, SolverError
from solver.words.messages import Message
from solver.words.text import listed, quoted

MAX_UNPACKED_BYTES = 50_000_000
MAX_SHEET_CELLS = 2_000_000  # From A1 to the last row and column that hold something.

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGED = (
    "This workbook is damaged, or is another kind of archive. Save it again, as .xlsx or CSV."
)


def is_container(data: bytes) -> bool:
    """Whether these are the bytes of a workbook, or of another office document or archive."""
    return data.startswith((_ZIP, _OLD_OFFICE))


def not_a_workbook(kind: str) -> SolverError:
    """The refusal of a document. `kind` is such as "a PDF file"."""
    return SolverError(f"This is {kind}. Copy its text into a spreadsheet or a plain text file.")


def read_sheet(
    data: bytes, wanted: str | None, notes: list[str]
) -> tuple[str, str, tuple[str, ...]]:
    """The text of the `wanted` sheet, or of the first with content; its name; and all the names."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    if data.startswith(_ZIP):
        _check_archive(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = tuple(sheet.name for sheet in book.sheets_metadata if _is_shown(sheet))
        for name in names if wanted is None else [_sheet_called(wanted, book.sheet_names)]:
            text = _text_of(book.get_sheet_by_name(name))
            if text.strip():
                break
        else:
            raise SolverError(
                "The workbook is empty." if wanted is None else "That sheet is empty."
            )
    except PasswordError:
        raise SolverError("This workbook has a password. Save a copy without one.") from None
    except CalamineError as error:
        raise _refusal(data, error) from None
    if wanted is None and (others := [other for other in names if other != name]):
        also = listed(map(quoted, others))
        notes.append(
            Message("first-sheet", sheet=quoted(name), others=also, other=others[0], names=others)
        )
    return text, name, names


def _check_archive(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise LimitError(
                    f"Unpacked, this workbook is over the limit of {MAX_UNPACKED_BYTES // 10**6} "
                    "MB. Copy the one sheet into a new workbook."
                )
            if "word/document.xml" in archive.namelist():
                raise not_a_workbook("a Word document")
            if b"opendocument.text" in data[:100]:
                raise not_a_workbook("an OpenDocument text")
            if (
                archive.testzip() is not None
            ):  # This also catches a part that is larger than it says.
                raise SolverError(_DAMAGED)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError):
        raise SolverError(_DAMAGED) from None


def _refusal(data: bytes, error: Exception) -> SolverError:
    if "WordDocument".encode("utf-16-le") in data:
        return not_a_workbook("a Word document")
    return _too_spread_out() if "limit" in str(error).lower() else SolverError(_DAMAGED)


def _too_spread_out() -> LimitError:
    return LimitError(
        f"The sheet spans over {MAX_SHEET_CELLS:,} cells. Delete anything that is far from the "
        "table, or copy the table into a new sheet."
    )


def _is_shown(sheet: Any) -> bool:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    return bool(sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible)


def _sheet_called(wanted: str, names: list[str]) -> str:
    for name in names:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    choices = listed(map(quoted, names), "or")
    raise SolverError(f"The workbook has no sheet {quoted(wanted)}. Choose {choices}.")


def _text_of(sheet: Any) -> str:
    """Empty rows stay, so that each keeps its number."""
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > MAX_SHEET_CELLS:
        raise _too_spread_out()
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in sheet.to_python(skip_empty_area=False):
        cells = [_as_shown(value) for value in row]
        writer.writerow(cells if any(cells) else [])
    return text.getvalue()


def _as_shown(value: object) -> str:
    """A cell's value as a spreadsheet's general format shows it.

    >>> [_as_shown(v) for v in (56.0, 0.1 + 0.2, True, datetime.datetime(1947, 8, 15))]
    ['56', '0.3', 'TRUE', '1947-08-15']
    """
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(":00").removesuffix(" 00:00")
    if isinstance(value, datetime.time):
        return value.isoformat("seconds").removesuffix(":00")
    return str(value).replace("\r\n", "\n").replace("\r", "\n")
