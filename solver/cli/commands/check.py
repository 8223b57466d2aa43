"""Holds another program's game against the rules. Exits with 1 if they disagree."""

import re
from argparse import Namespace

from solver.cli.boards import open_design
from solver.cli.terminal import Progress, Screen, print_json, show_notes
from solver.design import Design
from solver.errors import SolverError, blaming
from solver.files.disk import file_and_sheet, read_bytes
from solver.game.describe import short_rules
from solver.importers.decode import content_of
from solver.importers.workbook import is_container
from solver.referee.findings import Findings, check_lengths, check_log
from solver.referee.lengths import read_lengths
from solver.referee.logs import read_log
from solver.words.messages import with_code

MOST_QUOTED = 200  # The characters of a wrong move that are shown.
_COLOUR = re.compile(rb"\x1b(?:\[[\d;?]*[A-Za-z]|c)|\x07")


def run(args: Namespace) -> int:
    source = args.lengths if args.log is None else args.log
    if args.log is not None and args.of:
        raise SolverError("--of says what --lengths counts. A log does not need it.")
    if source == args.board == "-":
        raise SolverError("Standard input can hold the board or the games, but not both.")
    design = open_design(args.board, args)
    show_notes(design.notes)
    with Progress("Checking"):
        with blaming(source):
            text = _text_of(source)
            if args.log is None:
                lengths = read_lengths(text)
            else:
                found = check_log(design, read_log(text, design.labels.values()), args.players)
        if args.log is None:
            found = check_lengths(design, lengths, args.of or "solo", args.thorough)
    if args.json:
        print_json(found.document())
    else:
        _show(design, found, text)
    return 0 if found.agrees else 1


def _text_of(source: str) -> str:
    """A log may be in a terminal's colours, whose codes would make it look like a binary file."""
    path, sheet = file_and_sheet(source)
    data, notes = read_bytes(path), list[str]()
    text = content_of(data if is_container(data) else _COLOUR.sub(b"", data), notes, sheet).text
    show_notes(with_code(notes, "first-sheet"))
    return text


def _show(design: Design, found: Findings, text: str) -> None:
    """Print the verdict, any wrong move as the log's `text` has it, and the other findings."""
    screen = Screen()
    verdict, *rest = found.lines
    screen.line((verdict, "bold green" if found.agrees else "bold red"))
    if line := found.figures.get("line"):
        move = found.wrong_move or text.split("\n")[line - 1]
        screen.line(("  " + move.strip()[:MOST_QUOTED], "dim"))
    for words in rest:
        screen.line(words)
    screen.line(("Rules: ", "dim"), short_rules(design.board, design.rules))
