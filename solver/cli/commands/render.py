"""Writes a picture of the board, or the game file."""

from argparse import Namespace
from pathlib import Path

from solver.analysis.notes import finish_warnings
from solver.cli.boards import open_all
from solver.cli.outputs import check_output, write_output
from solver.cli.terminal import Progress, Screen, show_notes, warn
from solver.errors import SolverError
from solver.render.sheets import PrintOptions
from solver.reports.picture import Picture, kind_of_file, pack
from solver.reports.report import analyze


def run(args: Namespace) -> None:
    designs = open_all(args)
    kind = kind_of_file(args.output)
    if len(designs) > 1 and kind != "pdf":
        raise SolverError("Only a PDF holds several boards. Name a .pdf file, or give one board.")
    check_output(args.output, "picture", args, designs[0])
    choices = {name: getattr(args, name) for name in ("paper", "mono", "poster", "kit")}
    options = PrintOptions(**choices, rules=not args.no_rules, fonts=args.font)
    with Progress("Drawing"):
        reports = list(map(analyze, designs))
        pictures = [Picture(r.design, r, args.heat, options, args.best_play) for r in reports]
        stems = [Path(source).stem for source in args.board]
        data, warnings = pack(pictures, stems) if len(designs) > 1 else pictures[0].render(kind)
    write_output(args.output, data)
    for source, report in zip(args.board, reports, strict=True):
        name = f"{source}: " if len(designs) > 1 else ""
        show_notes(name + note for note in report.design.notes)
        warnings += [name + warning for warning in finish_warnings(report)]
    if any(design.cards for design in designs) and kind == "pdf" and not args.kit:
        show_notes(["The cards are not in this file. Add --kit to print them."])
    for warning in warnings:
        warn(f"Warning: {warning}")
    Screen().line(f"Wrote {args.output}", wrap=False)
