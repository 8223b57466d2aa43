"""The default command: one board's report, or a row for each of several."""

from argparse import Namespace

from solver.cli.boards import open_design
from solver.cli.terminal import Progress, Screen, print_json
from solver.errors import SolverError, refuse


def run(args: Namespace) -> None:
    designs, faults = [], list[str]()
    for source in args.board:
        try:
            designs.append(open_design(source, args))
        except SolverError as error:
            faults += error.faults
    refuse(faults)

    # Only now, so that a refused file does not wait for SciPy.
    from solver.analysis.report import analyze
    from solver.cli.report_json import report_document
    from solver.cli.report_text import show_comparison, show_report

    with Progress("Solving"):
        reports = [
            (
                source,
                design,
                analyze(design.board, design.rules, at=args.at, thorough=args.thorough),
            )
            for source, design in zip(args.board, designs, strict=True)
        ]
        # The fraction goes first: past its limit it is refused, and that should come at once.
        for _, _, analysis in reports if args.exact else []:
            _ = analysis.solo.turns.exact
        # The document touches every figure, so the text below has nothing left to wait for.
        documents = [report_document(d, a, args.exact, args.full) for _, d, a in reports]
    if args.json:
        print_json(documents if len(documents) > 1 else documents[0])
    elif len(reports) > 1 and not args.full:
        show_comparison(Screen(), reports, args.exact)
    else:
        for source, design, analysis in reports:
            name = design.name or ("Standard input" if source == "-" else source)
            show_report(Screen(), name, design, analysis, args.exact, args.full)
