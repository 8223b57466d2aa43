"""Writes the board, or its chain, for another tool."""

import sys
from argparse import Namespace

from solver.cli.boards import open_design
from solver.cli.terminal import show_notes
from solver.errors import SolverError
from solver.files.board_file import to_bytes
from solver.files.exports import matrix_csv, prism_model
from solver.files.store import write_whole

_WRITERS = {"matrix": matrix_csv, "prism": prism_model}


def run(args: Namespace) -> None:
    design = open_design(args.board, args)
    show_notes(design.notes)
    if args.at and args.format != "prism":
        raise SolverError(
            "Only a PRISM model has a first position. Leave out --at, or use --start."
        )
    if design.rules.capture and args.format != "board":
        show_notes(["This is the game of one piece alone, in which nothing is captured."])
    data = to_bytes(design) if args.format == "board" else _WRITERS[args.format](design, args.at)
    if args.output in (None, "-"):
        sys.stdout.buffer.write(data)
    else:
        write_whole(args.output, data)
