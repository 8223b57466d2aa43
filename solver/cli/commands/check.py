"""Holds another program's game against the rules. Exits with 1 if they disagree."""

from argparse import Namespace

from solver.cli.boards import open_design
from solver.cli.terminal import Progress, Screen, print_json, show_notes
from solver.design import Design
from solver.errors import SolverError
from solver.game.describe import short_rules
from solver.referee.check import check
from solver.referee.verdict import Verdict

MOST_QUOTED = 200  # The characters of a wrong move that are shown.


def run(args: Namespace) -> int:
    if args.board == "-" and "-" in (args.log, args.lengths):
        raise SolverError("Standard input can hold the board or the games, but not both.")
    design = open_design(args.board, args)
    show_notes(design.notes)
    with Progress("Checking"):
        verdict = check(
            design,
            log=args.log,
            lengths=args.lengths,
            of=args.of,
            pattern=args.pattern,
            test_die=args.test_die,
            players=None if args.log is None else args.players,
            thorough=args.thorough,
        )
    if args.json:
        print_json(verdict.to_dict())
    else:
        _show(design, verdict)
    return 0 if verdict.agrees else 1


def _show(design: Design, verdict: Verdict) -> None:
    """Print the verdict, any wrong move as the log has it, and the other findings."""
    screen = Screen()
    first, *rest = verdict.notes
    screen.line((first, "bold green" if verdict.agrees else "bold red"))
    if verdict.wrong_move:
        screen.line(("  " + verdict.wrong_move.strip()[:MOST_QUOTED], "dim"))
    for words in rest:
        screen.line(words)
    screen.line(("Rules: ", "dim"), short_rules(design.board, design.rules))
