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
    "to": ["to", "end", "destination", "dest", "dst", "target"],
    "head": ["head", "mouth"],
    "tail": ["tail"],
    "bottom": ["bottom", "foot", "base", "low"],
    "top": ["top", "high"],
    "kind": ["type", "kind"],
    "label": ["label", "name", "text", "message", "description", "caption"],
}
_ROLE_OF = {word: role for role, names in _ROLES.items() for word in names}
END_ROLES = (("from", "to"), ("head", "tail"), ("bottom", "top"))

_CELL = "(?:cell|square|tile|field|space|position|pos)"
_JUMP_LIST = re.compile(
    r"(jump|transition|portal|snakes?(?:and)?ladder|chutesandladder|snake|chute|slide|ladder)s?"
    r"(?:positions?|list|map|data)?"
)
_CELL_COUNT = re.compile(
    rf"(?:board)?(?:total|num|numberof|noof|n|last|final|max)?{_CELL}s?(?:count)?"
)
_SIZE = re.compile(r"(?:board|grid)?(?:size|dimensions?|length)|n|board")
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
    """ "snake" or "ladder", if the word means one."""
    return _KINDS.get(plain(word))


@lru_cache(maxsize=256)
def role_named(key: str) -> tuple[str | None, str | None]:
    """What a key or column holds, and the kind of jump that it names.

    >>> role_named("startCell"), role_named("Snake head"), role_named("colour")
    (('from', None), ('head', 'snake'), (None, None))
    """
    parts = re.fullmatch(rf"(snake|chute|ladder|jump)?(.*?){_CELL}?", plain(key))
    role = _ROLE_OF.get(parts[2]) if parts else None
    return (role, kind_named(parts[1])) if parts and role else (None, None)


def jump_list_named(key: str) -> str | None:
    """ "snake", "ladder" or "jump", if the key names a list of them."""
    match = _JUMP_LIST.fullmatch(plain(key))
    return (kind_named(match[1]) or "jump") if match else None


def measure_named(key: str) -> str | None:
    """ "cells", "side", "rows" or "columns"; or "size", which may be the cells or the side."""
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
