"""Breaks text into lines by an estimate of its width, since SVG cannot measure.

The estimate is a little over that of Noto Sans. In print, a wider line is narrowed to fit.
"""

import unicodedata
from functools import lru_cache

_VIRAMAS = "\u094d\u09cd\u0a4d\u0acd\u0b4d\u0c4d\u0ccd\u0d4d"  # They join two Indic letters in one.
_ZERO_WIDTH_JOINER = "\u200d"
_TALL_SCRIPTS = range(0x600, 0x1100)  # From Arabic to Georgian, with the Indic scripts and Thai.
_END_OF_LATIN = 0x250
# Unicode's categories of marks and format characters that take no room of their own.
_NO_WIDTH = "Mn", "Me", "Cf"
# No line starts with those, nor with a spacing mark, a modifier or punctuation such as a comma.
_ATTACHED = *_NO_WIDTH, "Mc", "Sk", "Po"


def width(text: str) -> float:
    """The estimated width of a line, in units of the font size."""
    return sum(map(_letter_width, text))


def leading(text: str) -> float:
    """The height of a line, in units of the font size. Some scripts reach far above and below."""
    return 1.42 if any(ord(letter) in _TALL_SCRIPTS for letter in text) else 1.14


def wrap(text: str, most: float, split_words: bool = False) -> list[str]:
    """Lines no wider than `most`, but for a single long word unless `split_words`.

    >>> wrap("Shared a toy", 5), wrap("well-behaved", 5)
    (['Shared a', 'toy'], ['well-', 'behaved'])
    """
    lines = [""]
    for word in filter(None, text.split(" ")):
        pieces = [word]
        if any(map(_is_wide, word)) or width(word) > most:
            pieces = list(_unbreakable_parts(word))
        if split_words:
            pieces = [bit for p in pieces for bit in (_letters(p) if width(p) > most else [p])]
        for index, piece in enumerate(pieces):
            longer = lines[-1] + piece if index else f"{lines[-1]} {piece}".lstrip()
            if width(longer) <= most or not lines[-1]:
                lines[-1] = longer
            else:
                lines.append(piece)
    return lines


def is_right_to_left(text: str) -> bool:
    """Whether the first letter that has a direction runs from right to left."""
    directions = (unicodedata.bidirectional(letter) for letter in text)
    return next((way for way in directions if way in ("L", "R", "AL")), "L") != "L"


@lru_cache(maxsize=4096)
def _unbreakable_parts(word: str) -> tuple[str, ...]:
    """The word, cut wherever Unicode's line breaking algorithm lets a line end."""
    from uniseg.linebreak import line_break_units  # Its tables are slow to load.

    return tuple(line_break_units(word))


def _letters(word: str) -> list[str]:
    """Each letter with the marks and joiners that belong to it."""
    letters = [""]
    for letter in word:
        is_attached = unicodedata.category(letter) in _ATTACHED
        if is_attached or letters[-1].endswith((_ZERO_WIDTH_JOINER, *_VIRAMAS)):
            letters[-1] += letter
        else:
            letters.append(letter)
    return [letter for letter in letters if letter]


def _is_wide(letter: str) -> bool:
    """Whether it fills a square, as Chinese characters and emoji do."""
    return unicodedata.east_asian_width(letter) in "WF"


@lru_cache(maxsize=4096)
def _letter_width(letter: str) -> float:
    category = unicodedata.category(letter)
    base = unicodedata.normalize("NFD", letter)[0]  # Without its accents.
    if category in _NO_WIDTH:
        return -0.2 if letter in _VIRAMAS else 0
    if _is_wide(letter):
        return 1
    if base in "mMW@%":
        return 0.94
    if base in " iljI.,:;'’!|" or category == "Mc":
        return 0.28
    if base in "ftr-()":
        return 0.39
    if unicodedata.bidirectional(letter) == "AL":  # An Arabic letter.
        return 0.53
    if base == "w" or letter.isupper():
        return 0.79 if base in "wGHNOQ" else 0.68
    if base in "cksvxyz":
        return 0.53
    return 0.6 if ord(letter) < _END_OF_LATIN else 0.68
