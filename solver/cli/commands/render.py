"""Writes a picture of the board."""

from argparse import Namespace
from pathlib import Path

from solver.analysis.notes import finish_warnings
from solver.analysis.overlays import heat
from solver.analysis.playing_time import playing_time
from solver.analysis.report import analyze
from solver.cli.boards import open_design
from solver.cli.outputs import check_output
from solver.cli.terminal import Progress, Screen, show_notes, warn
from solver.errors import SolverError
from solver.files.store import write_whole
from solver.render.board import check_size
from solver.render.overlays import Heat, Overlay
from solver.render.picture import KINDS, picture
from solver.text import listed


def run(args: Namespace) -> None:
    kind = Path(args.output).suffix.lower().lstrip(".")
    design = open_design(args.board, args)
    if kind not in KINDS:
        raise SolverError(f"Name a file that ends in {listed((f'.{k}' for k in KINDS), 'or')}.")
    check_output(args.output, "picture", args, design)
    check_size(design.board.size)
    with Progress("Drawing"):
        analysis = analyze(design.board, design.rules)
        overlay = Overlay(
            Heat(*heat(analysis, args.heat)) if args.heat else None,
            analysis.solo.trap_cells if args.heat else (),
        )
        time = playing_time(analysis) if kind == "pdf" else ""
        options = {"mono": args.mono, "paper": args.paper, "fonts": args.font}
        data, warnings = picture(design, kind, overlay, time, **options)
    write_whole(args.output, data)
    show_notes(design.notes)
    for warning in [*finish_warnings(analysis), *warnings]:
        warn(f"Warning: {warning}")
    Screen().line(f"Wrote {args.output}", wrap=False)
