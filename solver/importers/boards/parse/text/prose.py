"""Tells a title or a sentence from a line that may say something about the board's cells."""

import re
from collections.abc import Set

from solver.importers.boards.words import GAME_NAME, MISSES, is_special, words_in

GRID = re.compile(r"\d{1,7} ?(?:[x×X]|by) ?\d{1,7}")
NAMES_A_BOARD = re.compile(
    r"board|level|layout|variant|version|game|easy|hard|medium", re.IGNORECASE
)
SIDE_BY_SIDE = re.compile(r"\d[^\w\n]{1,9}\d")

_HARMLESS = re.compile(
    r"\b\d{1,2}[./-]\d{1,2}[./-]\d{2,4}\b|\b(?:19|20)\d\d(?:[./–-]\d{1,4}){0,2}\b"  # Dates
    r"|\b(?:ages?|years?|grades?|class|term|level|board|version|page)"
    r" \d{1,2}(?:[-–.]\d{1,2})?\b(?! ?\d)"
    r"|\b\d{1,3} (?:snake|chute|ladder)s\b|(?:snake|chute|ladder)s:? \d{1,3}(?=\W*(?:[a-z]{3}|$))"
    r"|\b\d(?: ?[-–] ?| to )\d players|(?:players|dice|die)\W{1,3}\d ?[-–] ?\d\b|^total\W+\d+$"
)
_SPOKEN_JUMP = re.compile(r"(?<!\d)(\d{1,7})(?:\D{0,60}?\bto (?:[a-z]+ )?|\W{1,5})(\d{1,7})")
_MOVING = re.compile(r"snake|chute|ladder|climb|slid|send|take|back|jump|go(?:es)? |move|→|->")
_LONGEST_SENTENCE = 2000


def is_prose(text: str, written: Set[tuple[int | None, ...]], jumps_above: int) -> bool:
    """True if its numbers are no part of the board, or only repeat jumps that are `written`.

    `jumps_above` is how many lines up the last jump is, or 0 if there is none.
    """
    rest = GAME_NAME.sub("the game", text[:_LONGEST_SENTENCE]).lower()
    rest = _HARMLESS.sub("", GRID.sub("", rest))
    if not re.search(r"\d", rest):
        return True
    words = len(words_in(rest))
    if MISSES.search(rest) or (is_special(rest) and words < 5):
        return False
    spoken = {(int(a), int(b)) for a, b in _SPOKEN_JUMP.findall(rest) if int(a) > 1}
    if not spoken <= written and (words < 4 or _MOVING.search(rest)):
        return False
    if jumps_above == 1 and len(re.findall(r"\d+", rest)) > 1:
        return False
    if SIDE_BY_SIDE.search(rest):
        return words > 3 and not re.match(r"\W*\d+\W+\d", rest)
    return words > 2 or (words > 0 and not jumps_above)
