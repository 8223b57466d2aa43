"""Opening and saving boards. A file that is not in the project's own format goes to importers/."""

import difflib
import os
from pathlib import Path

from solver.design import Design
from solver.errors import WrongTypeError
from solver.files import board_file
from solver.files.bundled import shipped_boards
from solver.files.disk import Source, file_and_sheet, read_bytes, within_limit, write_whole
from solver.files.draft import Draft
from solver.files.game_file import carried_draft
from solver.files.writing import to_bytes
from solver.words.text import listed


def load(
    source: Source,
    *,
    size: int | None = None,
    edge_jumps: bool = False,
    from_zero: bool | None = None,
) -> Design:
    """Open a board file in any accepted shape, or a shipped board by its name.

    - `source`: a path, the name of a shipped board, or "-" for standard input. A workbook's sheet
      can be named after the path, as in "boards.xlsx#Level 2".
    - `size`: the number of cells, in place of what the file says.
    - `edge_jumps`: allows a jump from cell 1, to cell 1 or to the final cell, even if the file
      does not.
    - `from_zero`: True if the file numbers its cells from 0, so that 1 is added to each; False if
      it numbers them from 1. With None, a file that seems to start at 0 is refused.

    What had to be assumed is in the design's `notes`. A file that cannot be read, or is no valid
    board, raises `SolverError`.

    >>> load("classic").board.resolve(1)
    38
    """
    draft = open_draft(source)
    draft.override(size, edge_jumps, from_zero)
    return draft.build()


def save(design: Design, path: Source) -> None:
    """Write a design as a board file, in JSON.

    - `design`: the board with its rules and its words. A bare `Board` is refused.
    - `path`: where to write. An existing file is replaced whole, or not at all.
    """
    if not isinstance(design, Design):
        raise WrongTypeError.of(design, "a Design, so that no rule is lost: Design(board, rules)")
    write_whole(path, to_bytes(design))


def open_draft(source: Source) -> Draft:
    """The draft of a path, of a shipped board's name, or of standard input for "-"."""
    path = Path(source)
    shipped = shipped_boards()
    if str(source) in shipped and not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        source = shipped[str(source)]
    close = difflib.get_close_matches(path.stem, shipped, n=1)
    hint = f"Did you mean {close[0]}?" if close else f"Those are {listed(shipped)}."
    missing = f"There is no such file, and no shipped board of that name. {hint}"
    file, sheet = file_and_sheet(source)
    return read_draft(read_bytes(file, missing), Path(file).name, sheet)


def read_draft(data: bytes, file_name: str = "", sheet: str | None = None) -> Draft:
    """The draft of a file's bytes, whatever its shape.

    `file_name` is used only for a note. `sheet` chooses one of a workbook's.
    """
    if draft := board_file.draft_of(within_limit(data)) or carried_draft(data):
        return draft
    from solver.importers.boards.reader import read_any_shape  # Large, and seldom needed.

    return read_any_shape(data, file_name, sheet)
