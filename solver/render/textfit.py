"""Breaks text into lines by an estimate of its width, since SVG cannot measure.

The estimate is a little over that of Noto Sans. In print, a wider line is narrowed to fit.
"""

import unicodedata
from functools import lru_cache

_VIRAMAS = "\u094d\u09cd\u0a4d\u0acd\u0b4d\u0c4d\u0ccd\u0d4d"  # They join two Indic letters in one.


def width(text: str) -> float:
    """In units of the font size."""
    return sum(map(_letter_width, text))


def leading(text: str) -> float:
    """The height of a line, in units of the font size. Some scripts reach far above and below."""
    return 1.42 if any(0x600 <= ord(letter) < 0x1100 for letter in text) else 1.14


def wrap(text: str, most: float, split_words: bool = False) -> list[str]:
    """Lines no wider than `most`, but for a single long word unless `split_words`.

    >>> wrap("Shared a toy", 5), wrap("well-behaved", 5)
    (['Shared a', 'toy'], ['well-', 'behaved'])
    """
    lines = [""]
    for word in filter(None, text.split(" ")):
        pieces = [word]
        if any(map(_is_wide, word)) or (split_words and width(word) > most):
            pieces = _letters(word)
        elif width(word) > most:
            pieces = word.replace("-", "-\0").split("\0")
        for index, piece in enumerate(pieces):
            longer = lines[-1] + piece if index else f"{lines[-1]} {piece}".lstrip()
            if width(longer) <= most or not lines[-1]:
                lines[-1] = longer
            else:
                lines.append(piece)
    return lines


def is_right_to_left(text: str) -> bool:
    """By the first letter that has a direction."""
    directions = (unicodedata.bidirectional(letter) for letter in text)
    return next((way for way in directions if way in ("L", "R", "AL")), "L") != "L"


def _letters(word: str) -> list[str]:
    """Each letter with the marks and joiners that belong to it."""
    letters = [""]
    for letter in word:
        is_attached = unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf", "Sk", "Po")
        if is_attached or letters[-1].endswith(("\u200d", *_VIRAMAS)):
            letters[-1] += letter
        else:
            letters.append(letter)
    return [letter for letter in letters if letter]


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in "WF"


@lru_cache(maxsize=4096)
def _letter_width(letter: str) -> float:
    category, base = unicodedata.category(letter), unicodedata.normalize("NFD", letter)[0]
    if category in ("Mn", "Me", "Cf"):
        return -0.2 if letter in _VIRAMAS else 0
    if _is_wide(letter) or base in "mMW@%":
        return 1 if _is_wide(letter) else 0.94
    if base in " iljI.,:;'’!|" or category == "Mc":
        return 0.28
    if base in "ftr-()":
        return 0.39
    if unicodedata.bidirectional(letter) == "AL":
        return 0.53
    if base == "w" or letter.isupper():
        return 0.79 if base in "wGHNOQ" else 0.68
    return 0.53 if base in "cksvxyz" else 0.6 if ord(letter) < 0x250 else 0.68
