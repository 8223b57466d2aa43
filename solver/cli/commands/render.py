"""Writes a picture of the board, or the game file."""

from argparse import Namespace

from solver.analysis.notes import finish_warnings
from solver.cli.boards import open_design
from solver.cli.outputs import check_output, write_output
from solver.cli.terminal import Progress, Screen, show_notes, warn
from solver.render.sheets import PrintOptions
from solver.reports.picture import Picture, kind_of_file
from solver.reports.report import analyze


def run(args: Namespace) -> None:
    design = open_design(args.board, args)
    kind = kind_of_file(args.output)
    check_output(args.output, "picture", args, design)
    choices = {name: getattr(args, name) for name in ("paper", "mono", "poster", "kit")}
    options = PrintOptions(**choices, rules=not args.no_rules, fonts=args.font)
    with Progress("Drawing"):
        analysis = analyze(design)
        data, warnings = Picture(design, analysis, args.heat, options, args.best_play).render(kind)
    write_output(args.output, data)
    show_notes(design.notes)
    if design.cards and kind == "pdf" and not args.kit:
        show_notes(["The cards are not in this file. Add --kit to print them."])
    for warning in [*finish_warnings(analysis), *warnings]:
        warn(f"Warning: {warning}")
    Screen().line(f"Wrote {args.output}", wrap=False)
