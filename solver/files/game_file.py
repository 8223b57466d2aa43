"""The board file that a game file carries. It is found as text, so nothing in the page is run."""

from dataclasses import replace

from solver.design import Design
from solver.errors import SolverError
from solver.files.board_file import draft_of
from solver.files.draft import Draft
from solver.files.writing import to_bytes

# Game files that people have saved are known by this tag, so it must never change.
_OPENING = '<script type="application/json" id="snakes-ladders-design">'
_CLOSING = "</script>"


def design_element(design: Design) -> str:
    """The HTML element that holds the board file. No text in it can end it, as it has no "<"."""
    board_file = to_bytes(replace(design, schema=""))  # That may be a path on this computer.
    return _OPENING + board_file.decode().replace("<", "\\u003c") + _CLOSING


def carried_draft(data: bytes) -> Draft | None:
    """The draft of the design in a game file. None if it is another kind of file."""
    _, opening, rest = data.partition(_OPENING.encode())
    if not opening:
        return None
    board_file, closing, _ = rest.partition(_CLOSING.encode())
    draft = draft_of(board_file) if closing else None
    if draft is None:
        raise SolverError("The game file is damaged, perhaps cut short. Ask for it again.")
    return draft
