"""From a file's bytes to its text. A workbook's sheet becomes text with tabs between its cells."""

import io
from typing import NamedTuple

from solver.errors import LimitError, SolverError
from solver.files.disk import file_and_sheet, read_bytes
from solver.importers.workbooks.reader import is_container, not_a_workbook, read_sheet
from solver.words.language import DEFAULT_LANGUAGE
from solver.words.messages import Message

MAX_LINES = 1_100_000  # A spreadsheet may pad its export to 1,048,576 rows.

_EXAMPLE = "This works, as a text file with one jump a line:\n    4 14\n    16 6\n    28 84"
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Windows saves in, for the languages whose own code page is not 1252.
_CODE_PAGES = {"ar": "cp1256", "zh": "gb18030"}
_DOCUMENTS = {b"%PDF-": "a PDF file", b"{\\rtf": "an RTF document"}  # By their first bytes.


class Content(NamedTuple):
    """What a file holds."""

    text: str
    sheet: str | None = None  # If it is a workbook: the sheet that the text is from,
    sheets: tuple[str, ...] = ()  # and all those that could be chosen.


def unsupported(*causes: str) -> SolverError:
    """The refusal of a whole file as a board: why, and what works instead."""
    return SolverError(*causes[:-1], f"{causes[-1]} {_EXAMPLE}")


def content_of_file(source: str, notes: list[str], language: str = DEFAULT_LANGUAGE) -> Content:
    """`content_of` a path, or of one sheet of a workbook, as in quiz.xlsx#Week 2."""
    path, sheet = file_and_sheet(source)
    return content_of(read_bytes(path), notes, sheet, language)


def content_of(
    data: bytes, notes: list[str], sheet: str | None = None, language: str = DEFAULT_LANGUAGE
) -> Content:
    """The text of a text file, or of a workbook's `sheet`. What was assumed is added to `notes`."""
    if is_container(data):
        return Content(*read_sheet(data, sheet, language, notes))
    for first_bytes, kind in _DOCUMENTS.items():
        if data.startswith(first_bytes):
            raise not_a_workbook(kind)
    if sheet is not None:
        raise SolverError("This is not a workbook, so it has no sheet to choose.")
    return Content(decode(data, notes, language))


def decode(data: bytes, notes: list[str], language: str = DEFAULT_LANGUAGE) -> str:
    """The text, with plain line ends. It is Unicode, or as Windows saves this `language`."""
    import chardet

    page = _CODE_PAGES.get(language, "cp1252")
    encoding = chardet.detect(
        data, include_encodings=[*_UNICODE, page], no_match_encoding=page, max_bytes=len(data) + 1
    )["encoding"]
    if encoding is None:
        raise SolverError("This is a binary file, not text.")
    if encoding.lower() not in _UNICODE:
        notes.append(Message("not-unicode", encoding=encoding.replace("cp", "Windows-")))
    text = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace").read()
    if text.count("\n") > MAX_LINES:
        raise LimitError(f"The file is longer than the limit of {MAX_LINES:,} lines.")
    return text.lstrip("\ufeff").rstrip("\x1a")
