"""Pairs under a heading that is not about jumps, such as "Scores", are never read as jumps."""

import re
from collections.abc import Iterator

from solver.importers.boards.parse.text.lines import Line
from solver.importers.boards.parse.text.prose import NAMES_A_BOARD
from solver.importers.boards.words import MISSES, is_special, kinds_in, words_in

_MOST_WORDS_IN_A_HEADING = 5
_LONGEST_HEADING = 300  # Characters. No more of a line is looked at.
_MARKED = re.compile(r"#{2,6} |\[+[^]]+\]+\s*$")  # "## Scores" in Markdown, "[scores]" in INI.
_OF_JUMPS = re.compile(r"\b(?:up|down|jumps?|moves|links|slides|setup)\b")
_OF_OTHER_THINGS = re.compile(
    r"\b(?:(?:score|result|round|player|token|colou?r|stat)s?|dice|window|display|history)\b"
)


def without_other_sections(lines: list[Line]) -> Iterator[Line]:
    """The lines, but for marked sections on other things. A doubtful pair becomes a fault."""
    heading, words = None, ""
    has_jumps = follows_jumps = False  # Above this line, and above its heading.
    for line in lines:
        # A table under a heading such as "Snakes" stays under it.
        if _is_heading(line) and not (line.is_underlined and kinds_in(words)):
            heading, words, follows_jumps = (
                line,
                " ".join(words_in(line.words[:_LONGEST_HEADING])),
                has_jumps,
            )
        elif heading and _ends_section(line, heading) and not _is_special(words):
            heading, words = None, ""
        is_about_jumps = kinds_in(words) or _OF_JUMPS.search(words) or NAMES_A_BOARD.search(words)
        if heading and not is_about_jumps and not any(jump.name for jump in line.jumps):
            is_marked = heading.is_underlined or _MARKED.match(heading.text)
            is_other = _OF_OTHER_THINGS.search(words)
            if is_marked and is_other and (line.jumps or line.settings or heading.is_underlined):
                continue
            is_doubtful = heading.is_underlined or (follows_jumps and (is_marked or is_other))
            if line.jumps and (is_doubtful or _is_special(words)):
                fix = "Give it a type, such as snake or miss a turn, or remove it."
                line.spoil(f"it stands under {heading.quoted}, so it may be no jump. {fix}")
        has_jumps = has_jumps or bool(line.jumps)
        yield line


def _ends_section(line: Line, heading: Line) -> bool:
    return line.is_header or (heading.is_underlined and "|" not in line.text)


def _is_heading(line: Line) -> bool:
    if line.jumps or line.settings or line.is_header:
        return False
    is_short = 0 < len(words_in(line.words[:_LONGEST_HEADING])) <= _MOST_WORDS_IN_A_HEADING
    return line.is_underlined or bool(_MARKED.match(line.text)) or is_short


def _is_special(heading: str) -> bool:
    """True for a heading such as "miss a turn" or "traps"."""
    names_cells = is_special(heading) and heading.endswith("s") and "special" not in heading
    return bool(MISSES.search(heading) or names_cells)
