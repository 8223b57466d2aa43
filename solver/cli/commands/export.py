"""Writes the board, or its chain, for another tool."""

import sys
from argparse import Namespace

from solver.cli.boards import open_design
from solver.cli.terminal import show_notes
from solver.files.board_file import to_bytes
from solver.files.exports import matrix_csv, prism_model
from solver.files.store import write_whole

_WRITERS = {"board": to_bytes, "matrix": matrix_csv, "prism": prism_model}


def run(args: Namespace) -> None:
    design = open_design(args.board, args)
    show_notes(design.notes)
    data = _WRITERS[args.format](design)
    if args.output in (None, "-"):
        sys.stdout.buffer.write(data)
    else:
        write_whole(args.output, data)
