"""The way in: from the bytes of any file to a draft."""

from solver.errors import LimitError, SolverError
from solver.files.draft import Draft
from solver.importers.boards.judge.choice import read_board
from solver.importers.boards.parse.formats import documents_in
from solver.importers.decode import decode, unsupported


def read_any_shape(data: bytes, file_name: str) -> Draft:
    """The draft of the board in a file. The file's name is used only for a note."""
    draft = Draft()
    try:
        text = decode(data, draft.notes)
    except LimitError:
        raise
    except SolverError as error:
        raise unsupported(str(error)) from None
    if not text.strip():
        raise unsupported("The file is empty.")
    read_board(draft, documents_in(text, draft), text)
    _note_name_against_direction(draft, file_name)
    return draft


def _note_name_against_direction(draft: Draft, file_name: str) -> None:
    """Add a note if a file such as snakes.txt turned out to hold only ladders."""
    name = file_name.lower()
    is_named_for_snakes = "snake" in name and "ladder" not in name
    if is_named_for_snakes and draft.jumps and all(start < end for start, end in draft.jumps):
        draft.notes.append(
            f"Every jump in {file_name} goes up, so they were read as ladders. "
            "If they are snakes, write snakes on the first line."
        )
