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
_MARKS = re.compile(r"""[-–—\s,;:=|()\[\]{}"'*_`.\\\uff0c\uff1a\uff1b、🐍🪜]*""")
# "- ", "1. ", "2) "
_BULLET = re.compile(r"\s*(?:[-*+•]\s+|(?:\d{1,3}[.)]\s+))")
# The " 1" of "Snake 1: 62-19".
_ORDINAL = re.compile(r"(?<=[A-Za-z])[ ._]?#?\d{1,3} ?(?=[:=)]| [-–] )")
# The "2" of "snakes 2 (62, 19) (98, 78)".
_COUNT = re.compile(r"(?<!\d)\d{1,3}(?=[ :,]{0,3}[(\[])")
# The words that may stand between numbers, besides kinds and roles.
_FILLER = re.compile(
    r"(?:cell|square|tile|position|jump|go|goe|lead|take|climb|send|move)s?|a|an|the|at|on|is|are"
    r"|and|you|there"
)
# The "game.board." of "game.board.snakes=62:19".
_PROPERTY_PREFIX = re.compile(r"(?i)^(?:[a-z]{1,20}\.){1,3}(?=snake|chute|ladder|jump)")
# A jump with an arrow, and then its label: "4 -> 14 (Kindness)".
_LABELLED = re.compile(
    r"(.{0,40}?\d ?(?:->|→|=>) ?\d{1,9})(?: ?[:(–—-] ?| )([^\W\d][^→>]{0,500}?)\)?"
)
# The "Cells: " of "Cells: 1-100", which is no jump.
_RANGE = re.compile(r"\W{0,9}(?:cells|squares|tiles|positions|moves?)\W{0,9}", re.IGNORECASE)
# A key to the notation: "(head to tail)", "(start, end)".
_LEGEND = re.compile(r"\((?:\w+ +to +\w+|[a-z]+, ?[a-z]+)\)")
_LONGEST_GAP = 80  # Characters.


class _Gap(NamedTuple):
    """What the text before, between or after numbers says.

    - `kind`: the kind of jump that it names, if any.
    - `role`: the role that it gives the next number, or "". An arrow gives "to".
    """

    kind: str | None
    role: str


def pairs_in(text: str, line: int = 0) -> list[Node]:
    """The jumps in a text, if it holds nothing else. `line` is its line number in the file.

    Each jump is named by its kind, and its ends by their roles, where the text gives those.

    >>> [(jump.name, jump.data) for jump in pairs_in("Snakes: 62-19, to 78 from 98")]
    [('snake', ['62', '19']), ('snake', {'to': '78', 'from': '98'})]
    """
    if bare := _BARE_PAIR.fullmatch(text):  # The fast path, for huge lists.
        return [Node(parts=[Node(value=int(end), line=line) for end in bare.groups()], line=line)]
    text = _PROPERTY_PREFIX.sub("", text)
    if pairs := _unlabelled_pairs(text, line):
        return pairs
    labelled = _LABELLED.fullmatch(text.strip())
    if not labelled:
        return []
    pairs = _unlabelled_pairs(labelled[1], line)
    for pair in pairs:
        pair.parts.append(Node("label", labelled[2]))
    return pairs


def _unlabelled_pairs(text: str, line: int) -> list[Node]:
    numbers, between = _split_at_numbers(text)
    if len(numbers) % 2:  # One number too many may only count the jumps.
        numbers, between = _split_at_numbers(_without_numbering(text))
    if not numbers or len(numbers) % 2 or not _is_grouped(between, numbers):
        return []
    gaps = [gap for gap in map(_gap, between) if gap]
    if len(gaps) < len(between) or any(map(_joins_pairs, gaps[2:-1:2], gaps[3::2])):
        return []
    return _jumps(numbers, gaps, line)


def _split_at_numbers(text: str) -> tuple[list[str], list[str]]:
    """The numbers, and the texts around them. Text i stands before number i."""
    pieces = _NUMBER.split(text)
    return pieces[1::2], pieces[::2]


def _without_numbering(text: str) -> str:
    counted = _COUNT.search(text)
    if counted and 2 * int(counted[0]) == len(_NUMBER.findall(text, counted.end())):
        return text[: counted.start()] + text[counted.end() :]
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    return _ORDINAL.sub("", text, count=1)


def _jumps(numbers: list[str], gaps: list[_Gap], line: int) -> list[Node]:
    """A jump for each two numbers. A kind that stands before a jump holds for the next ones too."""
    jumps = []
    kind = None
    kinds_come_after = gaps[-1].kind and not gaps[0].kind  # "62 19 snake"
    for at in range(0, len(numbers), 2):
        before, inside, after = gaps[at : at + 3]
        if inside.kind and {before.kind, after.kind} - {inside.kind, None}:
            return []  # "8 snakes and 7 ladders"
        if inside.kind:
            kind = inside.kind
        elif kinds_come_after:
            kind = after.kind
        elif before.kind:
            kind = before.kind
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
    if has_thousands or _are_school_years(numbers):
        return False
    if len(numbers) == 2 and (GAME_NAME.search(between[0]) or _RANGE.fullmatch(between[0])):
        return False
    return inside.isdisjoint(outside) and "" not in inside


def _are_school_years(numbers: list[str]) -> bool:
    """True for the numbers of 2025-26."""
    is_year = len(numbers) == 2 and re.fullmatch(r"(?:19|20)\d\d", numbers[0])
    return bool(is_year) and numbers[1] == str(int(numbers[0]) + 1)[2:]


@lru_cache(maxsize=256)
def _gap(text: str) -> _Gap | None:
    """What the text beside a number says. None if it has no place in a list of jumps."""
    if len(text.strip()) > _LONGEST_GAP:
        return None
    text = _ARROW.sub(" to ", GAME_NAME.sub("", text))
    text = re.sub(r"(?i)\b(?:up|down|back) to\b", "to", text)
    text = _LEGEND.sub("", text)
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
