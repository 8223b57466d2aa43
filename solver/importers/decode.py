"""From bytes to text, in the encodings that editors and spreadsheets use."""

import codecs
import re

from solver.errors import LimitError, SolverError

MAX_LINES = 1_100_000  # A spreadsheet may pad its export to 1,048,576 rows.

_EXAMPLE = "This works, as a text file with one jump a line:\n    4 14\n    16 6\n    28 84"
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def unsupported(*causes: str) -> SolverError:
    """The refusal of a whole file: why, and what works instead."""
    return SolverError(*causes[:-1], f"{causes[-1]} {_EXAMPLE}")


def decode(data: bytes, notes: list[str], otherwise: str = "cp1252") -> str:
    """The text, with plain line ends. `otherwise` is the encoding to try if it is not Unicode."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise SolverError("This is a workbook or an archive. Save the sheet as CSV.")
    try:
        text = data.decode(_encoding(data))
    except UnicodeError:
        text = data.decode(otherwise, errors="replace")
        notes.append(
            f"The file is not UTF-8, so it was read as {otherwise.replace('cp', 'Windows-')}."
        )
    if _CONTROL.search(text):
        raise SolverError("This is a binary file, not text.")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise LimitError(f"The file is longer than the limit of {MAX_LINES:,} lines.")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, name in _MARKS.items():
        if data.startswith(mark):
            return name
    # Without a mark, UTF-16 shows in the zero half of each digit and space.
    for name, halves in (("utf-16-le", data[1:200:2]), ("utf-16-be", data[:200:2])):
        if halves.count(0) > len(halves) / 2:
            return name
    return "utf-8"
