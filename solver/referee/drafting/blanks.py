"""Finds the wordings that a log repeats, in any language, with a blank for each name and number."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, takewhile
from operator import eq
from typing import NamedTuple

from solver.referee.reading.names import TIME

MOST_WORDINGS_COMPARED = 30
MOST_BLANKS_IN_A_LINE = 9  # A line with more is a row of a printed board, or the like.
LONGEST_NAME = 5  # In words, spaces and marks.

# The kinds of blank. A line has no control character, so neither is taken for its text.
NUMBER, TEXT = "\x01", "\x02"

_NUMBER = r"(?<![\w-])-\d+|\d+"
# Chinese and Japanese have no spaces, so there each character counts as a word.
_LETTER = r"[^\s\d\x00-@\[-`{-~\u3000-\u9fff\uff00-\uffef]"
_WORD = re.compile(rf"{_LETTER}+|.")

# Text and blanks by turns, with text at both ends: ("", TEXT, " tira ", NUMBER, "").
Wording = tuple[str, ...]


class Filled(NamedTuple):
    """A line, as its `wording` and the `values` that fill its blanks."""

    wording: Wording
    values: tuple[str, ...]


def likely_names(lines: Sequence[str]) -> Iterator[set[str]]:
    """Sets of words that may be the players' names, the likeliest first.

    Names take each other's place in lines that are otherwise alike.

    >>> sorted(next(likely_names(["Ana tira 4", "Luis tira 1", "Eva tira 2"])))
    ['Ana', 'Eva', 'Luis']
    """
    shapes = Counter(re.sub(_NUMBER, NUMBER, line) for line in lines)
    swaps: Counter[frozenset[str]] = Counter()
    usual = shapes.most_common(MOST_WORDINGS_COMPARED)
    for (one, _), (other, rarer_count) in combinations(usual, 2):
        if swap := _swapped_words(one, other):
            swaps[swap] += rarer_count
    while swaps:
        [(pair, count)] = swaps.most_common(1)
        alike = [swap for swap in swaps if swap & pair and 2 * swaps[swap] >= count]
        yield {name for swap in alike for name in swap}
        for swap in alike:
            del swaps[swap]


def _swapped_words(one: str, other: str) -> frozenset[str]:
    """The few words in which two lines differ, or none if they differ in more."""
    both = [_WORD.findall(one), _WORD.findall(other)]
    before = _alike_at_first(*both)
    after = _alike_at_first(*(words[before:][::-1] for words in both))
    middles = [words[before : len(words) - after] for words in both]
    names = frozenset("".join(words) for words in middles)
    shared = "".join(both[0][:before] + both[0][len(both[0]) - after :])
    are_labels = shared.count(NUMBER) == 1 and not _has_letter(shared)  # "Dado: 4" and "Casa: 5".
    longest = LONGEST_NAME if shared else 1  # Any two short lines would differ in a few words.
    are_names = all(map(_has_letter, names)) and max(map(len, middles)) <= longest
    return names if are_names and not are_labels else frozenset()


def _alike_at_first(one: list[str], other: list[str]) -> int:
    return len(list(takewhile(bool, map(eq, one, other))))


def _has_letter(text: str) -> bool:
    """Whether it has a letter, or a sign such as 🔴 that may stand for a name."""
    return any(each.isalpha() or not each.isascii() for each in text)


def with_blanks(lines: Sequence[str], names: Collection[str]) -> list[Filled]:
    """The `lines`, each with a blank for every number, time and one of the `names`."""
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    any_name = "|".join(re.escape(name).replace(NUMBER, r"\d+") for name in longest_first)
    blank = re.compile(
        rf"((?<!{_LETTER})(?:{any_name or '(?!)'})(?!{_LETTER})|{TIME.pattern}|{_NUMBER})"
    )
    filled = []
    for line in lines:
        parts = blank.split(line)
        values = tuple(parts[1::2])
        parts[1::2] = (NUMBER if re.fullmatch(r"-?\d{1,9}", value) else TEXT for value in values)
        is_wording = 0 < len(values) <= MOST_BLANKS_IN_A_LINE
        filled.append(Filled(tuple(parts), values) if is_wording else Filled(("",), ()))
    return filled


def as_pattern(wording: Wording, places: Mapping[str, int]) -> str:
    """The `wording` as a pattern, up to its last field. `places` has the index of each one's blank.

    >>> as_pattern(("", TEXT, " tira ", NUMBER, " en ", NUMBER, "."), {"roll": 1})
    '{} tira {roll}'
    """
    parts = [part.replace("{", "{{").replace("}", "}}") for part in wording]
    parts[1::2] = ["{}"] * len(parts[1::2])
    end = len(parts)
    for field in sorted(places, key=places.__getitem__):
        index = 2 * places[field] + 1
        parts[index] = f"{{{field}}}"
        end = index + (2 if field == "player" else 1)  # The next text shows where a name ends.
    return "".join(parts[:end])
