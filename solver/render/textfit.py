"""Breaks text into lines by a generous estimate of its width, since SVG cannot measure."""

import unicodedata

LEADING = 1.12


def width(text: str) -> float:
    """In units of the font size."""
    return sum(map(_letter_width, text))


def wrap(text: str, most: float, split_words: bool = False) -> list[str]:
    """Lines no wider than `most`, but for a single long word unless `split_words`.

    >>> wrap("Shared a toy", 5)
    ['Shared a', 'toy']
    """
    lines = [""]
    for word in text.split():
        if not split_words and not any(map(_is_wide, word)):
            pieces = [word]
        else:
            pieces = _letters(word) if width(word) > most else [word]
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
        if is_attached or letters[-1].endswith("\u200d"):
            letters[-1] += letter
        else:
            letters.append(letter)
    return [letter for letter in letters if letter]


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in "WF"


def _letter_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if _is_wide(letter) or letter in "mwMW@%":
        return 1
    if letter in " iljI.,:;'!|ftr":
        return 0.34
    return 0.6 if ord(letter) < 0x250 and not letter.isupper() else 0.74
