"""Writes the board, its moves or its chain, for another tool."""

from argparse import Namespace
from collections.abc import Callable

from solver.cli.boards import open_design
from solver.cli.outputs import board_bytes, check_output, write_output
from solver.cli.terminal import show_notes
from solver.errors import SolverError
from solver.exports.latex import latex_solution
from solver.exports.matrix import matrix_csv
from solver.exports.moves import moves_csv, policy_csv
from solver.exports.prism import prism_model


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
    if args.exact and args.format != "matrix":
        raise SolverError("--exact is for --format matrix.")
    writers: dict[str, Callable[[], bytes]] = {
        "board": lambda: board_bytes(design, path),
        "latex": lambda: latex_solution(design),
        "matrix": lambda: matrix_csv(design, args.exact),
        "moves": lambda: moves_csv(design),
        "policy": lambda: policy_csv(design),
        "prism": lambda: prism_model(design, args.at),
    }
    write_output(path, writers[args.format]())
