"""Finds the parts of a text that are about something else, so that their pairs are no jumps."""

import re

from solver.importers.boards.parse.text.lines import Line
from solver.importers.boards.parse.text.prose import NAMES_A_BOARD
from solver.importers.boards.words import (
    ENDS,
    MISSES,
    is_special,
    kinds_in,
    role_named,
    words_in,
)

MOST_WORDS_IN_A_HEADING = 5
_LONGEST_HEADING = 300  # Characters. No more of a line is looked at.

_MARKED = re.compile(r"#{2,6} |\[+[^]]+\]+\s*$")  # "## Scores" in Markdown, "[scores]" in INI.
_OF_JUMPS = re.compile(r"\b(?:up|down|jumps?|moves|links|slides|setup)\b", re.IGNORECASE)
_OF_OTHER_THINGS = re.compile(
    r"(?i)\b(?:(?:score|result|round|player|token|colou?r|stat)s?|dice|window|display|history)\b"
)


def mark_sections(lines: list[Line]) -> None:
    """Set aside the lines under headings such as "Scores". In doubt, their pairs are faults."""
    heading: Line | None = None
    has_jumps = False  # Whether any line so far has.
    follows_jumps = False  # Whether any line above the heading has.
    for line in lines:
        # A table under a heading such as "Snakes" stays under it.
        if _is_heading(line) and not (line.is_underlined and heading and kinds_in(heading.text)):
            heading = line
            follows_jumps = has_jumps
        elif heading and _ends_section(line, heading):
            heading = None
        if heading and not any(jump.name for jump in line.jumps):
            _mark(line, heading, follows_jumps)
        if line.jumps and not line.aside:
            has_jumps = True


def _ends_section(line: Line, heading: Line) -> bool:
    """True at a header of jumps or past a table's end, except in a section of special cells."""
    is_past_table = heading.is_underlined and "|" not in line.text
    return (line.is_header or is_past_table) and not _is_of_special_cells(heading)


def _is_heading(line: Line) -> bool:
    if line.jumps or line.settings or line.is_header:
        return False
    is_short = 0 < len(words_in(line.words[:_LONGEST_HEADING])) <= MOST_WORDS_IN_A_HEADING
    return line.is_underlined or bool(_MARKED.match(line.text)) or is_short


def _is_of_special_cells(heading: Line) -> bool:
    """True for a heading such as "Miss a turn" or "Traps"."""
    words = " ".join(words_in(heading.words))
    is_special_word = is_special(words) and words.endswith("s") and "special" not in words
    return not kinds_in(words) and bool(MISSES.search(words) or is_special_word)


def _mark(line: Line, heading: Line, follows_jumps: bool) -> None:
    """Set a line aside, or make it a fault, if its heading is not about jumps."""
    words = " ".join(heading.words.replace("|", " ").strip("[] ,;\t").split())
    if kinds_in(words) or _OF_JUMPS.search(words) or NAMES_A_BOARD.search(words):
        return
    is_marked = bool(_MARKED.match(heading.text))
    is_other = _OF_OTHER_THINGS.search(words)
    is_table = heading.is_underlined and ENDS.isdisjoint(map(role_named, words_in(words)))
    if line.jumps and _is_of_special_cells(heading):
        line.spoil(
            f"it stands under {heading.quoted}, so it may be no jump. For missed turns, use a "
            "table with the columns from, to and type. Remove anything else."
        )
    elif (is_table and not line.in_table) or (is_other and (follows_jumps or is_marked)):
        line.aside = words if line.jumps or line.settings or is_table else ""
    elif line.jumps and is_marked and follows_jumps:
        line.spoil(
            f"{heading.quoted} does not say that it is a jump. Write snake or ladder before it."
        )
