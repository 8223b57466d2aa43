"""Text with a delimiter between its cells, as spreadsheets save it."""

import csv
import io
import re

_SEP_LINE = re.compile(r'\A"?sep=(.)"?[ \t,;]*$', re.IGNORECASE | re.MULTILINE)


def declared_delimiter(text: str) -> str | None:
    """The delimiter that a first line such as sep=; names, as Excel understands it."""
    found = _SEP_LINE.match(text)
    return found[1] if found else None


def without_declaration(text: str) -> str:
    """The text with any sep= line left empty, so that the other lines keep their numbers."""
    return _SEP_LINE.sub("", text)


def split_rows(text: str, delimiter: str, strict: bool) -> list[list[str]] | None:
    """The cells of each row. None if the quotation marks do not fit this delimiter.

    Unless it is `strict`, a cell may go on after its closing mark.
    """
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        return list(rows)
    except csv.Error:
        return None
