"""The words that people use for the parts of a board, and the ways they write a whole number."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Any

_KINDS = {
    **dict.fromkeys(["s", "c", "snake", "snakes", "chute", "chutes", "slide", "slides"], "snake"),
    **dict.fromkeys(["l", "ladder", "ladders"], "ladder"),
}
_ROLES = {
    "from": ["from", "start", "source", "src", "begin", "origin"],
    "to": ["to", "end", "destination", "dest", "dst", "target", "finish"],
    "head": ["head", "mouth"],
    "tail": ["tail"],
    "bottom": ["bottom", "foot", "base", "low"],
    "top": ["top", "high"],
    "kind": ["type", "kind", "category"],
    "label": ["label", "name", "text", "message", "description", "caption"],
}
_ROLE_OF = {word: role for role, names in _ROLES.items() for word in names}
END_ROLES = (("from", "to"), ("head", "tail"), ("bottom", "top"))
ENDS = {role for pair in END_ROLES for role in pair}

_CELL = "(?:cell|square|tile|field|space|position|pos)"
_KIND_WORD = "(?:snake|chute|ladder)s?"
_FILLER = rf"(?:{_CELL}|point|number|goes|of|at|the){{0,3}}"
_ROLE = re.compile(rf"{_FILLER}({'|'.join(_ROLE_OF)})s?{_FILLER}")
_JUMP_LIST = re.compile(
    r"(jump|transition|portal|snakes?(?:and)?ladder|chutesandladder|snake|chute|slide|ladder)s?"
    r"(?:positions?|list|map|data)?"
)
_CELL_COUNT = re.compile(
    rf"(?:board)?(?:total|num|numberof|noof|n|last|final|max)?{_CELL}s?(?:count)?"
)
_SIZE = re.compile(r"(?:board|grid)?(?:size|dimensions?|length)|n")
_SIDE = re.compile(r"(?:board|grid)?side(?:length)?")
_ROWS = re.compile(r"(?:board|grid|num|numberof|n)?(?:rows|height|rowcount)")
_COLUMNS = re.compile(r"(?:board|grid|num|numberof|n)?(?:columns|cols|width|columncount)")
_MEASURES = {"cells": _CELL_COUNT, "size": _SIZE, "side": _SIDE, "rows": _ROWS, "columns": _COLUMNS}

# "12.0" and "12,0" are twelve, but "1,000" and "1.000" could be a thousand.
_WHOLE = re.compile(r"\s*'?([-+]?[0-9]{1,18})(?:[.,]00?)?\s*")


def plain(word: object) -> str:
    """A key without its letter case or style: boardSize, board_size and "Board Size" agree."""
    return re.sub(r"[\W_]+", "", word.lower()) if isinstance(word, str) else ""


def kind_named(word: object) -> str | None:
    """The kind of jump that a word means, if any."""
    return _KINDS.get(plain(word))


@lru_cache(maxsize=256)
def role_named(key: str) -> tuple[str | None, str | None]:
    """What a key or column holds, and the kind of jump that it names.

    >>> role_named("startCell"), role_named("Snake head"), role_named("colour")
    (('from', None), ('head', 'snake'), (None, None))
    """
    kinds = kinds_in(key)
    parts = _ROLE.fullmatch(re.sub(rf"{_KIND_WORD}|jumps?", "", plain(key)))
    if len(kinds) == 2 and not parts:  # "Snake or ladder"
        return "kind", None
    return (_ROLE_OF[parts[1]], min(kinds) if len(kinds) == 1 else None) if parts else (None, None)


def kinds_in(text: str) -> set[str]:
    """The kinds of jump that a text mentions."""
    return {_KINDS[word] for word in re.findall(_KIND_WORD, text.lower())}


def heading_kind(text: str) -> str | None:
    """The kind that a line announces: "Snake:" and "The ladders" do; "Snake game" does not."""
    kinds = kinds_in(text)
    announces = kind_named(text) or re.search(r"\b(snake|chute|ladder)s\b", text, re.IGNORECASE)
    return min(kinds) if len(kinds) == 1 and announces and not re.search(r"\d", text) else None


def lists_jumps(key: str) -> bool:
    """True for keys such as "jumps", "Snakes" and "ladder_list"."""
    return bool(_JUMP_LIST.fullmatch(plain(key)))


def kind_listed(key: str) -> str | None:
    """The kind of all the jumps under such a key, if they are of one kind."""
    match = _JUMP_LIST.fullmatch(plain(key))
    return kind_named(match[1]) if match else None


def measure_named(key: str) -> str | None:
    """One of "cells", "side", "rows" or "columns"; or "size", which may be cells or side."""
    if re.fullmatch(_CELL, plain(key)):
        return None
    return next((name for name, words in _MEASURES.items() if words.fullmatch(plain(key))), None)


def whole(value: Any) -> Any:
    """The int that 12, 12.0 or "12" stands for. Anything else comes back as it is."""
    if isinstance(value, str) and (match := _WHOLE.fullmatch(value)):
        return int(match[1])
    if isinstance(value, Decimal) and value.is_finite():
        return int(value) if abs(value.adjusted()) < 18 and value == int(value) else float(value)
    return value
