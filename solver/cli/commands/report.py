"""The default command: one board's report, or a row for each of several."""

from argparse import Namespace
from pathlib import Path

from solver.cli.boards import open_all
from solver.cli.outputs import check_output, check_rows_output, write_output, write_rows
from solver.cli.terminal import Progress, Screen, print_json, show_notes
from solver.errors import SolverError


def run(args: Namespace) -> None:
    designs = open_all(args)
    is_page = str(args.output).lower().endswith((".html", ".htm")) and not args.csv
    if is_page and (args.json or args.full):
        raise SolverError("A page has no place for --json or --full. Leave one of them out.")
    if is_page:
        check_output(args.output, "report", args, designs[0])
    else:
        check_rows_output(args, designs[0])
    if args.csv and args.full:
        raise SolverError("--csv has one row for each board, so no room for --full. Use --json.")

    # Only now, so that a refused file does not wait for SciPy.
    from solver.cli.comparison import show_comparison
    from solver.cli.report_text import show_report
    from solver.reports.document import checked_within
    from solver.reports.lines import cautions
    from solver.reports.report import Report
    from solver.reports.rows import report_row

    within = checked_within(args.within)
    is_list = len(designs) > 1
    with Progress("Solving"):
        reports = [Report(design, args.at, args.thorough) for design in designs]
        # The fraction goes first: past its limit it is refused, and that should come at once.
        if args.exact:
            for report in reports:
                _ = report.solo.turns.exact
        # These touch every figure that is shown, so the output has nothing left to wait for.
        seats = max(report.game.players for report in reports)
        rows = [report_row(report, seats, args.exact, within) for report in reports]
        is_brief = args.csv or (is_list and not (args.full or args.json or is_page))
        asked = {"exact": args.exact, "full": args.full, "within": within}
        documents = [] if is_brief else [report.to_dict(**asked) for report in reports]
    named = list(zip(args.board, reports, strict=True))
    if is_page:
        from solver.reports.page import report_page

        titled = [(report.design.name or Path(source).name, report) for source, report in named]
        write_output(args.output, report_page(titled, args.exact, within))
        Screen().line(f"Wrote {args.output}", wrap=False)
    elif args.json:
        print_json(documents if is_list else documents[0])
    elif args.csv:
        show_notes(f"{name}: {note}" for name, r in named for note in cautions(r.design, r))
        cells = ([name, *row.values()] for name, row in zip(args.board, rows, strict=True))
        write_rows(args.output, ["board", *rows[0]], cells)
    elif is_brief:
        show_comparison(Screen(), named, args.exact, within)
    else:
        for source, report in named:
            name = report.design.name or ("Standard input" if source == "-" else source)
            show_report(Screen(), name, report, **asked)
