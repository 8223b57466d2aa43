"""Tells a title or a sentence from a line that may say something about the board's cells."""

import re
from collections.abc import Container

from solver.importers.boards.words import GAME_NAME, MISSES, is_special, kinds_in, words_in

GRID = re.compile(r"\d{1,7} ?(?:[x×X]|by) ?\d{1,7}")  # "10 x 10"
NAMES_A_BOARD = re.compile(
    r"board|level|layout|variant|version|game|easy|hard|medium", re.IGNORECASE
)

# Numbers that are no cells.
_HARMLESS = re.compile(
    # "3/9/2026", "2025-26"
    r"\b\d{1,2}[./-]\d{1,2}[./-]\d{2,4}\b|\b(?:19|20)\d\d(?:[./–-]\d{1,4}){0,2}\b"
    # "ages 5-7", "version 1.2"
    r"|\b(?:ages?|years?|grades?|class|term|level|board|version|page)"
    r" \d{1,2}(?:[-–.]\d{1,2})?\b(?! ?\d)"
    # "8 snakes", "ladders: 7"
    r"|\b\d{1,3} (?:snake|chute|ladder)s\b|(?:snake|chute|ladder)s:? \d{1,3}(?=\W*(?:[a-z]{3}|$))"
    # "2 to 4 players", "die: 1-6", "total: 15"
    r"|\b\d(?: ?[-–] ?| to )\d players|(?:players|dice|die)\W{1,3}\d ?[-–] ?\d\b|^total\W+\d+$"
)
# "62 slides down to square 19", "62 - 19"
_SPOKEN_JUMP = re.compile(r"(?<!\d)(?!1\b)(\d{1,7})(?:\D{0,60}?\bto (?:[a-z]+ )?|\W{1,5})(\d+)")
_MOVING = re.compile(r"snake|chute|ladder|climb|slid|send|take|back|jump|go(?:es)? |move|→|->")
_LONGEST_SENTENCE = 2000  # Characters.
_FEWEST_WORDS = 4  # Of a sentence that has a pair of numbers.


def is_prose(
    text: str, written: Container[tuple[str, ...]], lines_since_jump: int, is_readme: bool
) -> bool:
    """True if a line's numbers are no part of the board, or only repeat jumps that are `written`.

    `lines_since_jump` is how many lines up the last jump is, or 0 if there is none. A README has
    numbers of all sorts, so there only words about moves or special cells are suspect.
    """
    rest = GAME_NAME.sub("the game", text[:_LONGEST_SENTENCE]).lower()
    rest = _HARMLESS.sub("", GRID.sub("", rest))
    if not re.search(r"\d", rest):
        return True
    words = len(words_in(rest))
    has_pair = any(pair not in written for pair in _SPOKEN_JUMP.findall(rest))
    if not words or MISSES.search(rest) or re.match(r"\W*\d+\W+\d", rest):
        return False
    is_about_cells = is_special(rest) or kinds_in(rest)
    if (is_about_cells and words <= _FEWEST_WORDS) or (has_pair and _MOVING.search(rest)):
        return False
    if is_readme and lines_since_jump != 1:
        return True
    if lines_since_jump == 1 and len(re.findall(r"\d+", rest)) > 1:
        return False
    return words >= _FEWEST_WORDS if has_pair else words > 2 or not lines_since_jump
