"""Plays many games and holds them against the exact figures. Exits with 1 if they disagree."""

from argparse import Namespace
from dataclasses import asdict

from solver.analysis.simulation.check import Simulation, check_by_playing
from solver.cli.boards import open_design
from solver.cli.terminal import Progress, Screen, print_json, show_notes
from solver.design import Design
from solver.game.describe import short_rules
from solver.reports.report import analyze
from solver.words.text import figure


def run(args: Namespace) -> int:
    design = open_design(args.board, args)
    show_notes(design.notes)
    with Progress("Playing"):
        analysis = analyze(design, at=args.at, thorough=args.thorough)
        result = check_by_playing(analysis, args.games, args.seed)
    if args.json:
        document = {
            name: getattr(result, name)
            for name in ("games", "seed", "agrees", "cap", "unfinished", "notes")
        }
        print_json(document | {"checks": [asdict(check) for check in result.checks]})
    else:
        _show(design, result)
    return 0 if result.agrees else 1


def _show(design: Design, result: Simulation) -> None:
    screen = Screen()
    screen.line((str(result), "bold green" if result.agrees else "bold red"))
    screen.line(
        ("Rules: ", "dim"),
        f"{design.rules.players} players, {short_rules(design.board, design.rules)}",
    )
    screen.line()
    rows = [
        [
            check.name,
            *(figure(x, 4) for x in (check.exact, check.simulated, check.standard_error)),
            figure(check.z, 2, "+"),
            ("ok", "green") if check.agrees else ("FAILS", "bold red"),
        ]
        for check in result.checks
    ]
    screen.show(screen.table(["Check", "Exact", "Simulated", "Std. error", "z", ""], rows))
    screen.line()
    screen.line(
        (f"Seed {result.seed}. A correct solver fails less than once in 1,000 runs.", "dim")
    )
