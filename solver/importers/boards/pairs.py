"""The jumps in one line or cell of text, such as "snakes: 62 → 19, 98 → 78"."""

import re
from functools import lru_cache
from typing import NamedTuple

from solver.importers.boards.tree import Node
from solver.importers.boards.words import ENDS, GAME_NAME, kind_named, role_named, words_in

_BARE_PAIR = re.compile(r"(\d{1,9})[ ,\t]([1-9]\d{0,8})")  # "4 14", "4,14"
# With any sign, fraction or exponent, so that 4.5 is seen to be wrong. The dash of 4-14 is no sign.
_NUMBER = re.compile(r"((?:\+|(?<!\d)-)?\d+(?:\.\d+)?(?:[eE]\+?\d+)?)")
_ARROW = re.compile(r"[-=–—]{0,2}>|[→⟶➔➜➡⇒↗↘↑↓]\ufe0f?")
# The punctuation that may stand between numbers.
_MARKS = re.compile(r"""[-–—\s,;:=|()\[\]{}"'*_`.\uff0c\uff1a\uff1b、🐍🪜]*""")
_BULLET = re.compile(r"^\s*(?:[-*+•]|\d{1,3}[.)])\s+")  # "- ", "1. ", "2) "
# The words that may stand between numbers, besides kinds and roles.
_FILLER = re.compile(
    r"(?:cell|square|tile|position|jump|go|goe|lead|take|climb|send|move)s?|a|an|the|at|on|is|are"
    r"|and|you|there"
)
# The "Cells: " of "Cells: 1-100", which is no jump.
_RANGE = re.compile(r"\W{0,9}(?:cells|squares|tiles|positions|moves?)\W{0,9}", re.IGNORECASE)
_NUMBERED_NAME = re.compile(r"[^\W\d][\w.]\d ?=")  # In LADDER_1 = 4, the 1 is no cell.
_LONGEST_GAP = 80  # Characters.


class _Gap(NamedTuple):
    """What the text before, between or after numbers says."""

    kind: str | None
    role: str  # That which it gives the next number, or "". An arrow gives "to".


def pairs_in(text: str, line: int = 0) -> list[Node]:
    """The jumps in a text, if it holds nothing else. `line` is its line number in the file.

    Each jump is named by its kind, and its ends by their roles, where the text gives those.

    >>> [(jump.name, jump.data) for jump in pairs_in("Snakes: 62-19, to 78 from 98")]
    [('snake', ['62', '19']), ('snake', {'to': '78', 'from': '98'})]
    """
    if bare := _BARE_PAIR.fullmatch(text):  # The fast path, for huge lists.
        return [Node(parts=[Node(value=int(end), line=line) for end in bare.groups()], line=line)]
    pieces = _NUMBER.split(_BULLET.sub("", text, count=1))
    numbers, between = pieces[1::2], pieces[::2]  # Text i stands before number i.
    if not numbers or len(numbers) % 2 or not _is_grouped(between, numbers):
        return []
    gaps = [gap for gap in map(_gap, between) if gap]
    if len(gaps) < len(between) or any(map(_joins_pairs, gaps[2:-1:2], gaps[3::2])):
        return []
    return _jumps(numbers, gaps, line)


def _jumps(numbers: list[str], gaps: list[_Gap], line: int) -> list[Node]:
    """A jump for each two numbers. A kind that stands before a jump holds for the next ones too."""
    jumps = []
    kind = None
    if gaps[-1].kind and len(numbers) > 2:  # It is unclear which jump each kind belongs to.
        return []
    for at in range(0, len(numbers), 2):
        before, inside = gaps[at : at + 2]
        if len(kinds := {before.kind, inside.kind, gaps[-1].kind} - {None}) > 1:
            return []  # "8 snakes and 7 ladders"
        kind = next(iter(kinds), kind)
        first_role, second_role = _roles(before.role, inside.role)
        first = Node(first_role, numbers[at], line=line)
        second = Node(second_role, numbers[at + 1], line=line)
        jumps.append(Node(kind or "", parts=[first, second], line=line))
    return jumps


def _joins_pairs(between: _Gap, inside_next: _Gap) -> bool:
    """True for the arrow in (1, 2) → (5, 7), whose pairs are coordinates."""
    return between.role == "to" and inside_next.role != "from"


def _is_grouped(between: list[str], numbers: list[str]) -> bool:
    """True if the marks show pairs: those inside a pair differ from those between two pairs."""
    inside, outside = set(between[1::2]), set(between[2:-1:2])
    tails = (mark + second for mark, second in zip(between[1::2], numbers[1::2], strict=True))
    has_thousands = any(re.fullmatch(r",0\d\d", tail) for tail in tails)  # "1,000"
    if has_thousands or re.fullmatch(r"20\d\d \d\d", " ".join(numbers)):  # The title 2025-26.
        return False
    if len(numbers) == 2 and (GAME_NAME.search(between[0]) or _RANGE.fullmatch(between[0])):
        return False
    if _NUMBERED_NAME.search(f"{between[0]}0{between[1]}") or words_in(between[-1]) == ["a"]:
        return False
    return inside.isdisjoint(outside) and "" not in inside


@lru_cache(maxsize=256)
def _gap(text: str) -> _Gap | None:
    """What the text beside a number says. None if it has no place in a list of jumps."""
    if len(text.strip()) > _LONGEST_GAP:
        return None
    text = _ARROW.sub(" to ", GAME_NAME.sub("", text))
    text = re.sub(r"(?i)\b(?:up|down|back) to\b", "to", text)
    if not _MARKS.fullmatch(re.sub(r"[^\W\d_]+", "", text)):
        return None
    kinds = set()
    last_role = ""
    for word in words_in(text):
        if kind := kind_named(word):
            kinds.add(kind)
        elif role_named(word) in ENDS:
            last_role = str(role_named(word))
        elif not _FILLER.fullmatch(word):
            return None
    return _Gap(min(kinds, default=None), last_role) if len(kinds) < 2 else None


def _roles(first: str, second: str) -> tuple[str, str]:
    """The roles of both ends. If only one is named, as "from" or "to", the other is implied."""
    other = {"from": "to", "to": "from"}
    return first or other.get(second, ""), second or other.get(first, "")
