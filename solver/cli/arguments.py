"""The commands: which one a line asks for, and their help."""

import argparse
import difflib
import re
from pathlib import Path
from typing import NoReturn

from solver import __version__
from solver.cli.flags import add_flags
from solver.errors import SolverError
from solver.files.bundled import shipped_boards

# Each command's summary, then its examples.
COMMANDS = {
    "report": [
        "how long a board takes, and how fair it is (the default command)",
        "classic",
        "my-board.csv --players 4 --roll-again-on 6",
        "classic classic-48 toddler",
        "level-*.json --within 20,30 --csv",
        "level-*.json -o report.html",
        "classic --exact --json",
    ],
    "app": ["open the board designer in a browser", "app", "app classroom --port 8600"],
    "what-if": ["the mean after each single jump that could be added", "what-if classic"],
    "design": [
        "make a board, or tune one, to a target length",
        "design --players 4 --target-minutes 20 --percentile 90 -o lesson.json",
        "design --size 64 --good good.txt --bad bad.txt --target-minutes 15 -o class.json",
        "design --within 25 --target-chance 90..30 --count 20 -o level.json",
        "design classic --target-turns 30 --keep 28,80 -o quick.json",
        "design --levels --cards quiz.xlsx --pictures photos --target-minutes 20 -o pack.json",
    ],
    "render": [
        "a picture to print or show (.pdf, .svg, .png), or a game to send (.html)",
        "render classroom -o classroom.pdf",
        "render classroom --kit --poster 2x2 --language es -o set.pdf",
        "render pack-*.json --kit -o pack.pdf",
        "render classic --heat landings -o slide.png",
        "render times-tables -o game.html",
    ],
    "simulate": [
        "play many games and check the exact figures",
        "simulate classic --games 1000000 --seed 1",
    ],
    "play": ["one game, move by move", "play classic --rolls 3,4,6", "play classic --seed 7"],
    "check": [
        "hold your own program's game against the rules",
        "check my-board.txt --log game.log",
        "check classic --lengths lengths.txt --of rounds --players 4",
    ],
    "export": [
        "write the board file, its moves, its matrix, a PRISM model or a worked solution",
        "export my-board.csv -o my-board.json",
        "export classic --format matrix -o classic.csv",
    ],
}


# Words that people try for a command.
_ALSO_CALLED = {"print": "render", "draw": "render", "make": "design", "tune": "design"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # Such as "unrecognized arguments: --playrs 4".
        if unknown := re.match(r"unrecognized arguments: (--[\w-]+)", message):
            flags = re.findall(r"--[\w-]+", self.format_help())
            close = difflib.get_close_matches(unknown[1], flags, n=1, cutoff=0.75)
            if close:
                message += f". Did you mean {close[0]}?"
        raise SolverError(f"{message[0].upper()}{message[1:].rstrip('.')}\nSee {self.prog} --help")


def parse(argv: list[str], program: str) -> argparse.Namespace:
    """The arguments, with `command` and `program`. A first word that is no command is a board."""
    if argv and argv[0] in COMMANDS:
        command, *rest = argv
    else:
        command, rest = "report", argv
        meant = _meant_command(argv[0]) if argv else None
        if meant:
            raise SolverError(f"There is no command or file {argv[0]}. Did you mean {meant}?")
    parser = _parser(command, program)
    if not argv:
        parser.print_help()
        parser.exit(2)
    args = parser.parse_intermixed_args(_with_negatives_attached(rest))
    args.command = command
    args.program = program
    return args


def _with_negatives_attached(words: list[str]) -> list[str]:
    """argparse would take the -2,0,1 of `--die -2,0,1` for a flag, but not that of --die=-2,0,1."""
    attached: list[str] = []
    for word in words:
        if attached and re.fullmatch(r"--[a-z-]+", attached[-1]) and re.match(r"-\d+[,:]", word):
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    return attached


def _meant_command(word: str) -> str | None:
    """The command that a word is a slip for. None if it is more like a file or a shipped board."""
    # A short bare word such as "prnt": no dot or slash, and no dash in front.
    if not re.fullmatch(r"\w[\w-]{0,20}", word) or Path(word).exists():
        return None
    known = {name: name for name in COMMANDS} | _ALSO_CALLED | {"help": "--help"}
    close = difflib.get_close_matches(word.lower(), [*known, *shipped_boards()], n=1)
    return known.get(close[0]) if close else None


def _parser(command: str, program: str) -> _Parser:
    summary, *examples = COMMANDS[command]
    lines = ["examples:", *(f"  {program} {example}" for example in examples)]
    if command == "report":
        lines += ["", "commands, each with its own --help:"]
        lines += [f"  {name:9} {about[0]}" for name, about in COMMANDS.items() if name != command]
        summary = "exact figures for Snakes and Ladders: " + summary.partition(" (")[0]
    lines += ["", f"shipped boards: {', '.join(shipped_boards())}"]
    boards = dict.fromkeys(["report", "render"], "BOARD [BOARD ...]")
    boards |= dict.fromkeys(["app", "design"], "[BOARD]")
    parser = _Parser(
        prog=program if command == "report" else f"{program} {command}",
        usage=f"%(prog)s {boards.get(command, 'BOARD')} [options]",
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog="\n".join(lines),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    version = f"snakes-ladders-solver {__version__}"
    parser.add_argument("--version", action="version", version=version)
    add_flags(parser, command)
    return parser
