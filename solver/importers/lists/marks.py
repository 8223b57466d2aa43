"""The bullets and numbers of a typed list. They are taken off only a list of one column."""

import re
from collections.abc import Callable
from itertools import pairwise

# A bullet before a sign, as in □ + 3 = 5, is part of a sum.
_BULLET = re.compile(r"([•◦▪▫■□●○‣\u2043·✓✔☐➢➤►\uf0b7\uf0a7])\s*+(?![-+×÷=*/<>−])")
_DASH = re.compile(r"([-*+–—])\s++(?:\[[ xX]?\]\s*+)?")  # Perhaps with a Markdown tick box.
_NUMBER = re.compile(
    r"\(?(\d{1,5})(?:[.)]\s+|[.):]\s*(?=[^\W\d_])|[、\uff0e\uff09]\s*|\s+[-–]\s+(?=[^\W\d_]{2}))"
)
_LETTER = re.compile(r"\(?([a-zA-Z])[.)]\s+")


def unmarked(lines: list[str], notes: list[str]) -> list[str]:
    """The lines without the mark that most of them start with, if that is plainly no part of them.

    >>> unmarked(["1. Shared", "2. Helped"], []), unmarked(["11 - x = 2", "12 - x = 4"], [])
    (['Shared', 'Helped'], ['11 - x = 2', '12 - x = 4'])
    """
    kinds: list[tuple[str, re.Pattern[str], Callable[[list[re.Match[str]]], bool]]] = [
        ("numbers", _NUMBER, lambda marks: _counts([int(mark[1]) for mark in marks])),
        ("letters", _LETTER, _are_letters_in_order),
        ("bullets", _BULLET, _are_alike),
        ("bullets", _DASH, lambda marks: _are_alike(marks) and not _are_signs(marks)),
    ]
    for kind, pattern, are_marks in kinds:
        found = [pattern.match(line) for line in lines]
        marks = [mark for mark in found if mark and mark.end() < len(mark.string)]
        if len(marks) > len(lines) / 2 and are_marks(marks):
            notes.append(f"The {kind} at the start of the lines were left out.")
            ends = {mark.string: mark.end() for mark in marks}
            return [line[ends.get(line, 0) :] for line in lines]
    return lines


def _counts(numbers: list[int]) -> bool:
    """From 1 upwards. People repeat a number, skip one, or start again."""
    return numbers[0] == 1 and all(b - a in (0, 1, 2) or b == 1 for a, b in pairwise(numbers))


def _are_letters_in_order(marks: list[re.Match[str]]) -> bool:
    places = [ord(mark[1].lower()) - ord("a") for mark in marks]
    return len(places) > 1 and places == list(range(len(places)))


def _are_alike(marks: list[re.Match[str]]) -> bool:
    return len({mark[1] for mark in marks}) == 1


def _are_signs(marks: list[re.Match[str]]) -> bool:
    """As in "+ 3" and "+ 5"."""
    return all(mark.string[mark.end()].isdigit() for mark in marks)
