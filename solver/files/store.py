"""Opening and saving boards: finds the bytes, tells their format by content, and writes safely."""

import difflib
import os
import shutil
import sys
import uuid
from pathlib import Path

from solver.design import Design
from solver.errors import LimitError, SolverError, WrongTypeError
from solver.files import board_file
from solver.files.bundled import shipped_boards
from solver.files.draft import Draft
from solver.importers.boards.formats import documents_in
from solver.importers.boards.judge import read_board
from solver.importers.decode import MAX_FILE_BYTES, decode, unsupported
from solver.words.text import listed

Source = str | os.PathLike[str]


def load(
    source: Source,
    *,
    size: int | None = None,
    edge_jumps: bool = False,
    from_zero: bool | None = None,
) -> Design:
    """Open a board file in any accepted shape, or a shipped board by its name.

    `size` and `edge_jumps` override the file, and `from_zero` says whether it numbers its cells
    from 0. What had to be assumed is in the design's `notes`.

    >>> load("classic").board.resolve(1)
    38
    """
    draft = open_draft(source)
    draft.override(size, edge_jumps, from_zero)
    return draft.build()


def save(design: Design, path: Source) -> None:
    """Write the board file. An existing file is replaced whole, or not at all."""
    if not isinstance(design, Design):
        raise WrongTypeError.of(design, "a Design, so that no rule is lost: Design(board, rules)")
    write_whole(path, board_file.to_bytes(design))


def open_draft(source: Source) -> Draft:
    """Read a path, a shipped board's name, or "-" for standard input."""
    path, shipped = Path(source), shipped_boards()
    if str(source) in shipped and not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        source = shipped[str(source)]
    close = difflib.get_close_matches(path.stem, shipped, n=1)
    hint = f"Did you mean {close[0]}?" if close else f"Those are {listed(shipped)}."
    missing = f"There is no such file, and no shipped board of that name. {hint}"
    return read_draft(read_bytes(source, missing), Path(source).name)


def read_bytes(source: Source, if_missing: str = "There is no such file.") -> bytes:
    """A file, or "-" for standard input. It stops just past the limit that `decode` refuses."""
    try:
        if source != "-":
            with Path(source).open("rb") as file:
                return file.read(MAX_FILE_BYTES + 1)
        if sys.stdin is None:
            raise SolverError("Standard input is closed. Give a file.")
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise SolverError(if_missing) from None
    except OSError as error:
        raise SolverError(f"The file cannot be read: {error.strerror}.") from None


def read_draft(data: bytes, file_name: str = "") -> Draft:
    """What a file's bytes say."""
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
    name = file_name.lower()
    if "snake" in name and "ladder" not in name and {a < b for a, b in draft.jumps} == {True}:
        draft.notes.append(
            f"Every jump in {file_name} goes up, so they were read as ladders. "
            "If they are snakes, write snakes on the first line."
        )


def write_whole(path: Source, data: bytes) -> None:
    """Write beside the file, then rename, so that a failure leaves the old file as it was."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # A device or a pipe cannot be replaced.
            return
        target = Path(os.path.realpath(path))
        partial = target.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            partial.write_bytes(data)
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SolverError(f"{path} cannot be written: {error.strerror}.") from None
