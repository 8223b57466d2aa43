"""Reads each line of an English log, once its times, counters and labels are taken out."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from solver.referee.reading.entry import UnclearLogError
from solver.referee.reading.names import TIME
from solver.referee.reading.wording import Statement, read_line, tells_a_move
from solver.words.text import printable

MAX_SENTENCE_LENGTH = 400

_SOURCE_LINE = re.compile(r"(?<![\w-])[\w-]++\.[a-z]{1,4}:\d+:?")  # A logger's "game.go:87:".
# What makes lines differ that say the same: "Game 2, turn 17" or "17. ", before a name.
# Without it, most lines have been read before.
_COUNTER = re.compile(
    r"(?i)(?:\W*(?:turn|round|move|game)[ #]*\d++)+(?=[:\]),] *[^\W\d])|\d++[.)](?= +[^\W\d])"
)


def read_lines(lines: list[str], labels: Collection[str]) -> Iterator[Statement]:
    """What each line says. The board's `labels`, in brackets or quotes, are ignored."""
    asides = [aside for label in map(printable, labels) for aside in (f"({label})", f"“{label}”")]
    read = cache(read_line)
    for number, line in enumerate(lines, 1):
        if "(" in line or "“" in line:  # Most lines have neither, and there may be many labels.
            for aside in asides:
                line = line.replace(aside, "")
        if len(line) > MAX_SENTENCE_LENGTH:
            if tells_a_move(line[MAX_SENTENCE_LENGTH:]):
                raise UnclearLogError(
                    f"Line {number:,} tells a move after its first {MAX_SENTENCE_LENGTH} "
                    "characters. Write one move a line."
                )
            line = line[:MAX_SENTENCE_LENGTH]
        if ":" in line or "-" in line or "/" in line:
            line = TIME.sub(" ", line)
        if ":" in line and "." in line:
            line = _SOURCE_LINE.sub("", line).lstrip()
        counter = _COUNTER.match(line)
        yield read(line[counter.end() :].lstrip(":]), ") if counter else line)
