"""The commands and their flags. Values are checked by the objects that they end up in."""

import argparse
import difflib
import re
from pathlib import Path
from typing import NoReturn

from solver import __version__
from solver.bundled import shipped_boards
from solver.errors import SolverError
from solver.game.board import QUESTION_WORDS
from solver.game.rulebook import RULEBOOK
from solver.game.values import number_in, numbers_in

PROGRAM = "python -m solver"

# Each command's summary, then its examples.
COMMANDS = {
    "report": [
        "how long a board takes, and how fair it is (the default command)",
        "classic",
        "my-board.csv --players 4 --roll-again-on 6",
        "classic classic-48 toddler",
        "classic --exact --json",
    ],
    "app": ["open the board designer in a browser", "app", "app classroom --port 8600"],
    "what-if": ["the mean after each single jump that could be added", "what-if classic"],
    "design": [
        "make a board, or tune one, to a target length",
        "design --players 4 --target-minutes 20 --percentile 90 -o lesson.json",
        "design classic --target-turns 30 --keep 28,80 -o quick.json",
        "design --target-turns 20..60 --count 5 -o level.json",
    ],
    "render": [
        "a picture to print or show: .pdf, .svg or .png",
        "render classroom -o classroom.pdf",
        "render classic --heat landings -o slide.png",
    ],
    "simulate": [
        "play many games and check the exact figures",
        "simulate classic --games 1000000 --seed 1",
    ],
    "play": ["one game, move by move", "play classic --rolls 3,4,6", "play classic --seed 7"],
    "export": [
        "write the board file, the transition matrix or a PRISM model",
        "export my-board.csv -o my-board.json",
        "export classic --format matrix -o classic.csv",
    ],
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if unknown := re.match(r"unrecognized arguments: (--[\w-]+)", message):
            close = difflib.get_close_matches(unknown[1], self._option_string_actions, 1, 0.75)
            message += f". Did you mean {close[0]}?" if close else ""
        raise SolverError(f"{message[0].upper()}{message[1:].rstrip('.')}\nSee {self.prog} --help")


def parse(argv: list[str]) -> argparse.Namespace:
    """A first word that is no command is a board to report on."""
    named = bool(argv) and argv[0] in COMMANDS
    command = argv[0] if named else "report"
    slip = [] if named or len(argv) < 2 else difflib.get_close_matches(argv[0], COMMANDS, 1, 0.8)
    if slip and not Path(argv[0]).exists():
        raise SolverError(f"There is no command or file {argv[0]}. Did you mean {slip[0]}?")
    parser = _parser(command)
    if not argv:
        parser.print_help()
        parser.exit(2)
    args = parser.parse_intermixed_args(argv[named:])
    args.command = command
    return args


def _questions(text: str) -> object:
    return text.lower() if text.lower() in QUESTION_WORDS else numbers_in(text)


def _parser(command: str) -> _Parser:
    summary, *examples = COMMANDS[command]
    lines = ["examples:", *(f"  {PROGRAM} {example}" for example in examples)]
    if command == "report":
        lines += ["", "commands, each with its own --help:"]
        lines += [f"  {name:9} {about[0]}" for name, about in COMMANDS.items() if name != command]
        summary = "exact figures for Snakes and Ladders: " + summary.partition(" (")[0]
    lines += ["", f"shipped boards: {', '.join(shipped_boards())}"]
    boards = {"report": "BOARD [BOARD ...]", "app": "[BOARD]", "design": "[BOARD]"}
    parser = _Parser(
        prog=PROGRAM if command == "report" else f"{PROGRAM} {command}",
        usage=f"%(prog)s {boards.get(command, 'BOARD')} [options]",
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog="\n".join(lines),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version", action="version", version=f"snakes-ladders-solver {__version__}"
    )
    count = {"report": "+", "app": "?", "design": "?"}.get(command)
    about = "a file, - for standard input, or a shipped board's name"
    parser.add_argument("board", metavar="BOARD", nargs=count, help=about)
    if command not in ("app", "render", "export"):
        parser.add_argument("--json", action="store_true", help="print JSON instead of text")
    if command in ("design", "render", "export"):
        required, about = command != "export", "the file to write"
        parser.add_argument("-o", "--output", metavar="FILE", required=required, help=about)
    if command in ("report", "simulate", "play", "what-if", "export"):
        about = "from here: where the pieces stand, in the order in which they play next"
        parser.add_argument("--at", metavar="CELLS", type=numbers_in, help=about)
    if command in ("report", "simulate"):
        about = "under capture, take minutes for exact figures where others would be estimated"
        parser.add_argument("--thorough", action="store_true", help=about)
    _OWN_FLAGS.get(command, lambda parser: None)(parser)
    _board_flags(parser)
    return parser


def _board_flags(parser: _Parser) -> None:
    add = parser.add_argument_group("rules and board (these override the file)").add_argument
    for rule in RULEBOOK.values():
        if isinstance(rule.default, bool):
            add(rule.flag, action=argparse.BooleanOptionalAction, help=rule.about)
        else:
            add(rule.flag, metavar=rule.metavar, type=rule.parse, help=rule.about)
    add(
        "--questions",
        metavar="CELLS",
        type=_questions,
        help=f"{', '.join(QUESTION_WORDS)}, or 4,16",
    )
    add("--size", metavar="N", type=number_in, help="the number of cells")
    add("--edge-jumps", action="store_true", help="allow jumps on the first and the final cell")
    add("--with", metavar="FILE", dest="others", action="append", default=[], help="add its jumps")


def _report_flags(parser: _Parser) -> None:
    add = parser.add_argument
    add("--exact", action="store_true", help="add the mean as a fraction")
    add("--full", action="store_true", help="add every jump, every cell and the distribution")


def _simulate_flags(parser: _Parser) -> None:
    add = parser.add_argument
    add("--games", metavar="N", type=int, help="default 100,000, or fewer if games are long")
    add("--seed", metavar="S", type=int, default=0, help="the same seed plays the same games")


def _play_flags(parser: _Parser) -> None:
    add = parser.add_argument
    add("--rolls", type=numbers_in, help="the rolls, in order, for all players")
    add("--answers", metavar="Y,N", help="right or wrong, in order (default: by chance)")
    add("--seed", metavar="S", type=int, help="roll at random, repeatably")


def _export_flags(parser: _Parser) -> None:
    parser.add_argument("--format", choices=["board", "matrix", "prism"], default="board")


def _render_flags(parser: _Parser) -> None:
    add = parser.add_argument
    add("--paper", type=str.lower, choices=["a4", "a3", "letter"], default="a4")
    add("--mono", action="store_true", help="greyscale, for a photocopier")
    add("--heat", choices=["landings", "turns-left"], help="colour the cells by a figure")
    add("--font", metavar="FILE", type=Path, action="append", default=[], help="a font for labels")


def _app_flags(parser: _Parser) -> None:
    add = parser.add_argument
    add("--port", metavar="P", type=int, help="default 8501, or the next free one")
    add("--host", metavar="ADDRESS", default="127.0.0.1", help="default: this computer only")
    add("--no-browser", action="store_true", help="do not open a browser")


def _design_flags(parser: _Parser) -> None:
    add = parser.add_argument_group("target").add_argument
    add("--target-turns", metavar="T", help="the solo mean, or a range such as 20..60")
    add("--tolerance", metavar="T", type=float, help="in turns (default 0.01)")
    add("--target-minutes", metavar="M", help="the table's mean, or a range")
    add("--percentile", metavar="P", type=float, help="P%% of games end within the minutes")
    add = parser.add_argument_group("a new board").add_argument
    add("--snakes", metavar="N", type=int, help="default 8 for each 100 cells")
    add("--ladders", metavar="N", type=int, help="default 8 for each 100 cells")
    add("--jumps", metavar="N", type=int, help="this many, in any mix")
    add = parser.add_argument_group("tuning a BOARD").add_argument
    add("--keep", metavar="STARTS", type=numbers_in, help="never change the jumps from these cells")
    add("--max-changes", metavar="N", type=int, help="change at most this many jumps")
    add = parser.add_argument_group("search").add_argument
    add("--free", action="store_true", help="let jumps cross, share an end or stay in one row")
    add("--seed", metavar="S", type=int, default=0, help="another seed gives another board")
    add("--count", metavar="N", type=int, default=1, help="write N different, numbered boards")
    add("--time-limit", metavar="SECONDS", type=float, help="in all (default 60 a board)")


_OWN_FLAGS = {
    "report": _report_flags,
    "simulate": _simulate_flags,
    "play": _play_flags,
    "export": _export_flags,
    "render": _render_flags,
    "app": _app_flags,
    "design": _design_flags,
}
