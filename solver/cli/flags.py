"""Each command's flags. Values are checked by the objects that they end up in."""

import argparse
from argparse import ArgumentParser
from functools import partial
from pathlib import Path

from solver.game.board_checks import CHAINS
from solver.game.cells import CELL_KINDS, CellKind
from solver.game.grid import SHAPES
from solver.game.rulebook import RULEBOOK
from solver.game.throws import roll_in, rolls_in
from solver.game.values import number_in, numbers_in
from solver.words.language import languages


def _cells(kind: CellKind, text: str) -> object:
    return text.lower() if text.lower() in kind.shorthands else numbers_in(text)


def add_flags(parser: ArgumentParser, command: str) -> None:
    """Add all the arguments that a command takes, in the order of its help."""
    count = {"report": "+", "render": "+", "app": "?", "design": "?"}.get(command)
    about = "a file, - for standard input, or a shipped board's name"
    parser.add_argument("board", metavar="BOARD", nargs=count, help=about)
    if command not in ("app", "render", "export"):
        either = parser.add_mutually_exclusive_group().add_argument
        either("--json", action="store_true", help="print JSON instead of text")
        if command in ("report", "what-if"):
            either("--csv", action="store_true", help="print rows for a spreadsheet")
            about = "write those rows to a file" + ", or a page to FILE.html" * (
                command == "report"
            )
            parser.add_argument("-o", "--output", metavar="FILE", help=about)
    if command in ("design", "render", "export"):
        required = command != "export"
        about = "the file to write" + ("" if command == "render" else ", or - for standard output")
        parser.add_argument("-o", "--output", metavar="FILE", required=required, help=about)
        _page_flags(parser)
    if command in ("report", "simulate", "play", "what-if", "export"):
        about = "from here: where the pieces stand, in the order in which they play next"
        parser.add_argument("--at", metavar="CELLS", type=numbers_in, help=about)
    if command in ("report", "simulate", "check"):
        about = "if pieces meet, take minutes for exact figures where others would be estimated"
        parser.add_argument("--thorough", action="store_true", help=about)
    if command in _OWN_FLAGS:
        _OWN_FLAGS[command](parser)
    _board_flags(parser)


def _board_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("rules and board (these override the file)").add_argument
    for rule in RULEBOOK.values():
        if isinstance(rule.default, bool):
            add(rule.flag, action=argparse.BooleanOptionalAction, help=rule.about)
        else:
            about = rule.about.replace("%", "%%")
            action = "extend" if rule.repeats else "store"
            add(rule.flag, metavar=rule.metavar, type=rule.parse, action=action, help=about)
    for kind in CELL_KINDS.values():
        if not kind.most_turns:
            forms = ", ".join([*kind.shorthands, "4,16"])
            add(
                kind.flag,
                metavar="CELLS",
                type=partial(_cells, kind),
                help=f"{kind.noun}s: {forms}",
            )
    add("--size", metavar="N", type=number_in, help="the number of cells; for design, or auto")
    add("--shape", type=str.lower, choices=list(SHAPES), help="how the cells are laid out")
    about = "a jump that ends on another's start: full takes that too, and one stops there"
    add("--chains", type=str.lower, choices=list(CHAINS), help=about)
    add("--edge-jumps", action="store_true", help="allow jumps on the first and the final cell")
    add(
        "--from-zero",
        action=argparse.BooleanOptionalAction,
        help="the file numbers its cells from 0",
    )
    add("--with", metavar="FILE", dest="others", action="append", default=[], help="add its jumps")


def _page_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the printed page (these override the file)").add_argument
    add("--name", metavar="TEXT", help="the board's title")
    about = "what to do on a word or a picture: Say a sentence with the word"
    add("--prompt", metavar="TEXT", help=about)
    add("--columns", metavar="N", type=number_in, help="cells in a row")
    add(
        "--language", metavar="CODE", help=f"{', '.join(languages())}; or your own catalogue's file"
    )


def _report_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    about = "add the chance of being over within these turns: 20,30"
    add("--within", metavar="TURNS", type=numbers_in, default=(), help=about)
    add("--exact", action="store_true", help="add the mean as a fraction")
    add("--full", action="store_true", help="add every jump, every cell and the distribution")


def _simulate_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--games", metavar="N", type=int, help="default 100,000, or fewer if games are long")
    add("--seed", metavar="S", type=int, default=0, help="the same seed plays the same games")


def _play_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--rolls", type=rolls_in, help="the rolls, in order, for all players: 4,6 or 3+6,2+2")
    add("--answers", metavar="Y,N", help="right or wrong, in order (default: by chance)")
    add("--seed", metavar="S", type=int, help="roll at random, repeatably")


def _check_flags(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group(required=True).add_argument
    either("--log", metavar="FILE", help="a game's moves, or - for standard input")
    either("--lengths", metavar="FILE", help="the lengths of many games, one a line")
    about = "a length is one piece's turns (default) or rolls, or all players' rounds or turns"
    parser.add_argument("--of", choices=["solo", "rolls", "rounds", "turns"], help=about)
    about = "the log's wording, with {player}, {roll}, {from} and {to}; repeat it for more lines"
    parser.add_argument("--pattern", metavar="TEXT", action="append", help=about)
    about = "also fail if the log's rolls do not fit the die's odds"
    parser.add_argument("--test-die", action="store_true", help=about)


def _export_flags(parser: ArgumentParser) -> None:
    formats = "board", "latex", "matrix", "moves", "policy", "prism"
    parser.add_argument("--format", choices=formats, default="board")
    parser.add_argument("--exact", action="store_true", help="write the matrix in fractions")


def _render_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--paper", type=str.lower, choices=["a4", "a3", "letter"], default="a4")
    add("--mono", action="store_true", help="greyscale, for a photocopier")
    add("--poster", metavar="AxD", help="spread it over sheets, across and down: 2x2")
    add("--kit", action="store_true", help="add pieces, a die or spinner, and the cards")
    add("--no-rules", action="store_true", help="the board alone, as large as the sheet allows")
    add("--heat", choices=["landings", "turns-left"], help="colour the cells by a figure")
    about = "mark the best die and the ladders to decline; or, for a roll, the best move"
    add(
        "--best-play",
        metavar="ROLL",
        nargs="?",
        const=True,
        default=False,
        type=roll_in,
        help=about,
    )
    add("--font", metavar="FILE", type=Path, action="append", default=[], help="a font for labels")


def _app_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", metavar="P", type=int, help="default 8501, or the next free one")
    add("--host", metavar="ADDRESS", default="127.0.0.1", help="default: this computer only")
    add("--no-browser", action="store_true", help="do not open a browser")


def _design_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("target").add_argument
    add("--target-turns", metavar="T", help="the solo mean; or a list 30,20,40 or a range 20..60")
    add("--tolerance", metavar="T", type=float, help="in turns or minutes (default 0.01, 0.5)")
    add("--target-minutes", metavar="M", help="the table's mean")
    add("--percentile", metavar="P", type=float, help="P%% of games end within the minutes")
    add("--target-chance", metavar="P", help="P%% of solo games end within the turns")
    add("--within", metavar="TURNS", type=number_in, help="the turns for --target-chance")
    add(
        "--target-comeback",
        metavar="P",
        help="the halfway leader loses P%% of games",
    )
    add(
        "--fair",
        action="store_true",
        help="keep a BOARD's jumps, and even the seats by head starts",
    )
    add = parser.add_argument_group("a new board").add_argument
    add("--snakes", metavar="N", type=int, help="default: about 8 for each 100 cells")
    add("--ladders", metavar="N", type=int, help="default: about 8 for each 100 cells")
    add("--jumps", metavar="N", type=int, help="this many, in any mix")
    lists = parser.add_argument_group("your lists, an item a line (repeat a flag to join files)")
    add_list = partial(lists.add_argument, metavar="FILE", action="append")
    add_list("--good", help="a ladder for each line, labelled with it")
    add_list("--bad", help="a snake for each line, labelled with it")
    add_list("--words", help="spread evenly over plain cells, in order")
    add_list("--pictures", metavar="FOLDER", help="each image on a plain cell, with its name")
    add_list("--cards", help="a question a line, or a table of questions and answers")
    about = "a board for each file, sheet, folder, or value of a Level column"
    lists.add_argument("--levels", action="store_true", help=about)
    add = parser.add_argument_group("tuning a BOARD").add_argument
    add("--keep", metavar="STARTS", type=numbers_in, help="never change the jumps from these cells")
    add("--max-changes", metavar="N", type=int, help="change at most this many jumps")
    add = parser.add_argument_group("search").add_argument
    add("--free", action="store_true", help="let jumps lie anyhow, and games end early")
    add("--seed", metavar="S", type=int, default=0, help="another seed gives another board")
    add("--count", metavar="N", type=int, help="write N different, numbered boards")
    add("--time-limit", metavar="SECONDS", type=float, help="in all (default 60 a board)")


_OWN_FLAGS = {
    "report": _report_flags,
    "simulate": _simulate_flags,
    "play": _play_flags,
    "check": _check_flags,
    "export": _export_flags,
    "render": _render_flags,
    "app": _app_flags,
    "design": _design_flags,
}
