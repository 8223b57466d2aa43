"""The way in: from the bytes of any file to a draft."""

import re

from solver.errors import LimitError, SolverError
from solver.files.draft import Draft
from solver.importers.boards.judge.choice import read_board
from solver.importers.boards.parse.formats import documents_in
from solver.importers.boards.parse.markup import parse_xml
from solver.importers.boards.tree import Document
from solver.importers.decode import content_of, unsupported
from solver.words.messages import with_code

# An XML declaration of an encoding that is not Unicode.
_DECLARED = re.compile(rb"""(?i)\s*<\?xml[^>]{0,60}encoding ?= ?["'](?!utf)""")


def read_any_shape(data: bytes, file_name: str, sheet: str | None) -> Draft:
    """The draft of the board in a file, or on a workbook's `sheet`. The name is only for a note."""
    draft = Draft()
    try:
        text, draft.sheet, draft.sheets = content_of(data, draft.notes, sheet)
    except LimitError:
        raise
    except SolverError as error:
        raise unsupported(str(error)) from None
    if not text.strip():
        raise unsupported("The file is empty.")
    other_sheets = with_code(draft.notes, "first-sheet")
    try:
        read_board(draft, _documents(data, text, draft), text)
    except SolverError as error:
        raise type(error)(*error.faults, *other_sheets) from None
    if draft.faults:
        draft.faults += other_sheets
    _note_name_against_direction(draft, file_name)
    return draft


def _documents(data: bytes, text: str, draft: Draft) -> list[Document]:
    """XML in an old encoding goes to the parser as bytes, since it says which that is."""
    if with_code(draft.notes, "not-unicode") and _DECLARED.match(data):
        draft.notes.clear()
        return [parse_xml(data)]
    return documents_in(text, draft)


def _note_name_against_direction(draft: Draft, file_name: str) -> None:
    """Add a note if a file such as snakes.txt turned out to hold only ladders."""
    name = file_name.lower()
    is_named_for_snakes = "snake" in name and "ladder" not in name
    if is_named_for_snakes and draft.jumps and all(start < end for start, end in draft.jumps):
        draft.notes.append(
            f"Every jump in {file_name} goes up, so they were read as ladders. "
            "If they are snakes, write snakes on the first line."
        )
