"""The jumps in one line or cell of text, such as "snakes: 62 → 19, 98 → 78"."""

import re
from functools import lru_cache
from typing import NamedTuple

from solver.importers.boards.tree import Node
from solver.importers.boards.words import ENDS, GAME_NAME, kind_named, role_named, words_in

_USUAL = re.compile(r"(\d{1,9})[ ,\t]([1-9]\d{0,8})")
_NUMBER = re.compile(r"((?:\+|(?<!\d)-)?\d+(?:\.\d+)?(?:[eE]\+?\d+)?)")
_ARROW = re.compile(r"[-=–—]{0,2}>|[→⟶➔➜➡⇒↗↘↑↓]\ufe0f?")
_MARKS = re.compile(r"""[-–—\s,;:=|()\[\]{}"'*_`.\\\uff0c\uff1a\uff1b、🐍🪜]*""")
_BULLET = re.compile(r"\s*(?:[-*+•]\s+|(?:\d{1,3}[.)]\s+))")
_ORDINAL = re.compile(r"(?<=[A-Za-z])[ ._]?#?\d{1,3} ?(?=[:=)]| [-–] )")
_FILLER = re.compile(
    r"(?:cell|square|tile|position|jump|go|goe|lead|take|climb|send|move)s?|a|an|the|at|on|is|are"
    r"|and|you|there"
)
_PREFIX = re.compile(r"(?i)^(?:[a-z]{1,20}\.){1,3}(?=snake|chute|ladder|jump)")  # Of a property.
_LABELLED = re.compile(
    r"(.{0,40}?\d ?(?:->|→|=>) ?\d{1,9})(?: ?[:(–—-] ?| )([^\W\d][^→>]{0,500}?)\)?"
)
_RANGE = re.compile(r"\W{0,9}(?:cells|squares|tiles|positions|moves?)\W{0,9}", re.IGNORECASE)
_LONGEST_GAP = 80


class _Gap(NamedTuple):
    """What the text between two numbers says."""

    kind: str | None
    role: str


def pairs_in(text: str, line: int = 0) -> list[Node]:
    """Nothing, unless all the text is jumps. Each is named by its kind, its ends by their roles.

    >>> [(jump.name, jump.data) for jump in pairs_in("Snakes: 62-19, to 78 from 98")]
    [('snake', ['62', '19']), ('snake', {'to': '78', 'from': '98'})]
    """
    if usual := _USUAL.fullmatch(text):  # A huge list is read fast.
        return [Node(parts=[Node(value=int(end), line=line) for end in usual.groups()], line=line)]
    text = _PREFIX.sub("", text)
    if (pairs := _pairs(text, line)) or not (found := _LABELLED.fullmatch(text.strip())):
        return pairs
    for pair in (pairs := _pairs(found[1], line)):
        pair.parts.append(Node("label", found[2]))
    return pairs


def _pairs(text: str, line: int) -> list[Node]:
    pieces = _NUMBER.split(text)
    if len(pieces) % 4 == 3:  # One number too many may only count the jumps.
        bullet = _BULLET.match(text)
        pieces = _NUMBER.split(_ORDINAL.sub("", text[bullet.end() if bullet else 0 :], count=1))
    numbers, between = pieces[1::2], pieces[::2]
    if not numbers or len(numbers) % 2 or not _is_grouped(between, numbers):
        return []
    gaps = [gap for words in between if (gap := _gap(words))]
    if len(gaps) < len(between) or any(map(_joins_pairs, gaps[2:-1:2], gaps[3::2])):
        return []
    jumps, kind = [], None
    kinds_trail = gaps[-1].kind and not gaps[0].kind
    for at in range(0, len(numbers), 2):
        before, inside, after = gaps[at : at + 3]
        if inside.kind and {before.kind, after.kind} - {inside.kind, None}:
            return []  # 8 snakes and 7 ladders
        kind = inside.kind or (after.kind if kinds_trail else before.kind or kind)
        roles = _roles(before.role, inside.role)
        first, second = (Node(roles[end], numbers[at + end], line=line) for end in (0, 1))
        jumps.append(Node(kind or "", parts=[first, second], line=line))
    return jumps


def _joins_pairs(between: _Gap, inside_next: _Gap) -> bool:
    """True for the arrow in (1, 2) → (5, 7), whose pairs are coordinates."""
    return between.role == "to" and inside_next.role != "from"


def _is_grouped(between: list[str], numbers: list[str]) -> bool:
    """Several pairs need other marks between them than inside them. 1,000 is no pair."""
    inside, outside = set(between[1::2]), set(between[2:-1:2])
    tails = map(str.__add__, between[1::2], numbers[1::2])
    if any(re.fullmatch(r",0\d\d", tail) for tail in tails) or _are_school_years(numbers):
        return False
    if len(numbers) == 2 and (GAME_NAME.search(between[0]) or _RANGE.fullmatch(between[0])):
        return False
    return inside.isdisjoint(outside) and "" not in inside


def _are_school_years(numbers: list[str]) -> bool:
    """As in 2025-26."""
    is_year = len(numbers) == 2 and re.fullmatch(r"(?:19|20)\d\d", numbers[0])
    return bool(is_year) and numbers[1] == str(int(numbers[0]) + 1)[2:]


@lru_cache(maxsize=256)
def _gap(text: str) -> _Gap | None:
    if len(text.strip()) > _LONGEST_GAP:
        return None
    text = _ARROW.sub(" to ", GAME_NAME.sub("", text))
    text = re.sub(r"(?i)\b(?:up|down|back) to\b", "to", text)
    text = re.sub(r"\((?:\w+ +to +\w+|[a-z]+, ?[a-z]+)\)", "", text)  # "Snakes (head → tail):"
    if not _MARKS.fullmatch(re.sub(r"[^\W\d_]+", "", text)):
        return None
    kinds, roles = set(), [""]
    for word in words_in(text):
        if kind := kind_named(word):
            kinds.add(kind)
        elif (role := role_named(word)) in ENDS:
            roles.append(str(role))
        elif not _FILLER.fullmatch(word):
            return None
    return _Gap(min(kinds, default=None), roles[-1]) if len(kinds) < 2 else None


def _roles(first: str, second: str) -> tuple[str, str]:
    """Where only one end is named from or to, the other is the other."""
    other = {"from": "to", "to": "from"}
    return first or other.get(second, ""), second or other.get(first, "")
