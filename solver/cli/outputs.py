"""Where a command writes: never over an input, and never under a name that says something else."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from solver.design import Design
from solver.errors import SolverError
from solver.exports.jump_list import jump_list
from solver.files.disk import write_whole
from solver.files.writing import to_bytes
from solver.words.messages import Message

_PICTURE = "Write a .json file, and make the picture from it with the render command."
_SPREADSHEET = "Write a .csv file, which a spreadsheet opens."
# For suffixes that promise something: the formats that may have them, and the advice for others.
_SUFFIXES = {
    **dict.fromkeys([".pdf", ".png", ".svg"], (("picture",), _PICTURE)),
    **dict.fromkeys([".jpg", ".jpeg", ".gif", ".webp", ".html", ".docx"], ((), _PICTURE)),
    **dict.fromkeys([".xlsx", ".xls", ".ods"], ((), _SPREADSHEET)),
    **dict.fromkeys([".json", ".yaml", ".yml"], (("board",), "That name is for a board file.")),
    **dict.fromkeys([".prism", ".pm"], (("prism",), "Use export --format prism for that.")),
    ".csv": (("board", "matrix"), "That name is for a jump list or a matrix."),
    ".tsv": (("board",), "That name is for a jump list."),
    ".xml": ((), "Write a .json file."),
}
_INPUT_FLAGS = "others", "font", "good", "bad", "words", "cards", "language"
_HOLDS_ONLY_A_BOARD = (".json", ".yaml", ".yml", ".csv", ".tsv")  # Unlike source code or a README.


def check_output(path: str, kind: str, args: Namespace, design: Design) -> None:
    """Refuse a bad path before any work. `kind` is "board", "matrix", "prism" or "picture"."""
    if path == "-":
        return
    if path.endswith(("/", os.sep)) or Path(path).is_dir():
        raise SolverError(f"{path} is a folder. Name a file, such as {Path(path, 'board.json')}.")
    if not Path(path).parent.is_dir():
        raise SolverError(f"{path} cannot be written: there is no folder {Path(path).parent}.")
    if any(_is_same_file(path, source) for source in _inputs_to_keep(path, kind, args, design)):
        raise SolverError(f"{path} is an input, and would be lost. Write to another name.")
    kinds, advice = _SUFFIXES.get(Path(path).suffix.lower(), ((kind,), ""))
    if kind not in kinds:
        raise SolverError(f"{path} would not hold what its name says. {advice}")
    if kind == "board":
        board_bytes(design, path)  # It refuses a design that the format cannot hold.


def _inputs_to_keep(path: str, kind: str, args: Namespace, design: Design) -> list[str | Path]:
    """The files that the command reads, but for a board file that can be rewritten with no loss."""
    loses_keys = any(isinstance(note, Message) and note.code == "unused" for note in design.notes)
    is_rewrite = kind == "board" and path.lower().endswith(_HOLDS_ONLY_A_BOARD) and not loses_keys
    inputs = [] if is_rewrite else [args.board]
    for flag in _INPUT_FLAGS:
        given = getattr(args, flag, None)
        inputs += given if isinstance(given, list) else [given]
    return [source for source in inputs if source]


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
