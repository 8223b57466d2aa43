"""Writes the board, its moves or its chain, for another tool."""

from argparse import Namespace

from solver.cli.boards import open_design
from solver.cli.outputs import board_bytes, check_output, write_output
from solver.cli.terminal import show_notes
from solver.errors import SolverError
from solver.exports.chain import matrix_csv, prism_model
from solver.exports.moves import moves_csv

_WRITERS = {"matrix": matrix_csv, "prism": prism_model}


def run(args: Namespace) -> None:
    design = open_design(args.board, args)
    show_notes(design.notes)
    path = args.output or "-"
    check_output(path, args.format, args, design)
    if args.at and args.format != "prism":
        raise SolverError(
            "Only a PRISM model has a first position. Leave out --at, or use --start."
        )
    if design.meeting and args.format != "board":
        show_notes(["This is the game of one piece alone, which meets no other."])
    if args.format == "board":
        write_output(path, board_bytes(design, path))
    elif args.format == "moves":
        write_output(path, moves_csv(design))
    else:
        write_output(path, _WRITERS[args.format](design, args.at))
