"""Where a command writes: never over an input, and never under a name that says something else."""

import csv
import io
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from solver.design import Design
from solver.errors import SolverError
from solver.exports.jump_list import jump_list
from solver.files.board_file import draft_of
from solver.files.disk import read_bytes, write_whole
from solver.files.writing import to_bytes
from solver.loading import read_draft
from solver.words.text import printable, spreadsheet_text

_PICTURE = "Write a .json file, and make the picture from it with the render command."
_SPREADSHEET = "Write a .csv file, which a spreadsheet opens."
# For suffixes that promise something: the formats that may have them, and the advice for others.
_SUFFIXES = {
    **dict.fromkeys([".pdf", ".png", ".svg"], (("picture",), _PICTURE)),
    **dict.fromkeys([".jpg", ".jpeg", ".gif", ".webp", ".docx"], ((), _PICTURE)),
    **dict.fromkeys([".xlsx", ".xls", ".ods"], ((), _SPREADSHEET)),
    **dict.fromkeys([".json", ".yaml", ".yml"], (("board",), "That name is for a board file.")),
    **dict.fromkeys([".prism", ".pm"], (("prism",), "Use export --format prism for that.")),
    ".csv": (
        ("board", "matrix", "moves", "policy", "rows"),
        "That name is for a jump list or a matrix.",
    ),
    ".tsv": (("board",), "That name is for a jump list."),
    ".tex": (("latex",), "Use export --format latex for that."),
    ".html": (("picture", "report"), "That name is for a report, or a game from render."),
    ".xml": ((), "Write a .json file."),
}
_INPUT_FLAGS = "others", "font", "good", "bad", "words", "cards", "language"


def check_output(path: str, kind: str, args: Namespace, design: Design) -> None:
    """Refuse a bad path before any work.

    `kind` is a format of export, or "picture", "report" or "rows".
    """
    if path == "-":
        return
    if path.endswith(("/", os.sep)) or Path(path).is_dir():
        raise SolverError(f"{path} is a folder. Name a file, such as {Path(path, 'board.json')}.")
    if not Path(path).parent.is_dir():
        raise SolverError(f"{path} cannot be written: there is no folder {Path(path).parent}.")
    if any(_is_same_file(path, source) for source in _inputs_to_keep(path, kind, args)):
        raise SolverError(f"{path} is an input, and would be lost. Write to another name.")
    kinds, advice = _SUFFIXES.get(Path(path).suffix.lower(), ((kind,), ""))
    if kind not in kinds:
        raise SolverError(f"{path} would not hold what its name says. {advice}")
    if kind == "board":
        board_bytes(design, path)  # It refuses a design that the format cannot hold.


def _inputs_to_keep(path: str, kind: str, args: Namespace) -> list[str | Path]:
    """The files that the command reads, but for a board file that it is asked to write again."""
    boards = args.board if isinstance(args.board, list) else [args.board]
    inputs = [board for board in boards if board and _is_same_file(path, board)]
    if inputs and kind == "board" and path == args.output and _holds_only_a_board(path):
        inputs = []
    for flag in _INPUT_FLAGS:
        given = getattr(args, flag, None)
        inputs += given if isinstance(given, list) else [given]
    return [source for source in inputs if source]


def _holds_only_a_board(path: str) -> bool:
    """Whether a file is as we write them, and so has no title, remark or comment to lose."""
    try:
        data = read_bytes(path)
        return bool(draft_of(data)) or board_bytes(read_draft(data).build(), path) == data
    except SolverError:
        return False


def board_bytes(design: Design, path: str) -> bytes:
    """The board file, or a jump list if the name asks for one."""
    delimiter = {".csv": ",", ".tsv": "\t"}.get(Path(path).suffix.lower())
    return jump_list(design, delimiter) if delimiter else to_bytes(design)


def write_output(path: str, data: bytes) -> None:
    """Write a file, or standard output if the path is "-"."""
    if path == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
    else:
        write_whole(path, data)


def _is_same_file(path: str, other: str | Path) -> bool:
    return Path(path).is_file() and Path(other).is_file() and Path(path).samefile(other)


def check_rows_output(args: Namespace, design: Design) -> None:
    """The same as `check_output`, for a command whose -o takes the rows of --csv."""
    if args.output is None:
        return
    if not args.csv:
        page = ", name an .html file" * (args.command == "report")
        raise SolverError(f"-o writes the rows of --csv. Add --csv{page}, or send it on with >.")
    check_output(args.output, "rows", args, design)


def write_rows(path: str | None, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write CSV, in UTF-8 whatever the locale, so that no name is lost. None is an empty cell.

    A file starts with the mark that tells Excel so. Standard output, for no path, does not.
    """
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [spreadsheet_text(printable(cell)) if isinstance(cell, str) else cell for cell in row]
        for row in chain([headings], rows)
    )
    path = path or "-"
    write_output(path, text.getvalue().encode("utf-8" if path == "-" else "utf-8-sig"))
