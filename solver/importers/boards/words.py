"""The words that people use for the parts of a board.

A jump's *kind* is "snake" or "ladder". A key's *role* is what it holds, such as "from" or "label".
A *measure* is a way to state the size, such as "rows".
"""

import re
from collections.abc import Container
from functools import lru_cache

from solver.game.cells import CELL_KINDS, MISS_TURN, CellKind

# The words that can mean nothing else, wherever they stand: also in German, Spanish and French.
_KIND_WORDS = {
    "snake": "snakes snake chutes chute schlangen schlange serpientes serpiente serpents",
    "ladder": "ladders ladder leitern leiter escaleras escalera échelles échelle echelles echelle",
}
_KINDS = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}
_KIND_WORD = f"(?:{'|'.join(_KINDS)})"
_KINDS |= {"s": "snake", "c": "snake", "slide": "snake", "slides": "snake", "l": "ladder"}
# Each role, and the words for it.
_ROLES = {
    "from": "from start starting source src begin origin entry von desde départ depart",
    "to": "to end ending destination dest dst target finish exit goto nach hasta arrivée arrivee",
    "head": "head mouth",
    "tail": "tail",
    "bottom": "bottom foot feet base low lower",
    "top": "top high upper",
    "kind": "type kind category action effect event special",
    "label": "label name text message description caption reason virtue vice",
    "id": "id index no nr num",
    "next": "next",
    "turns": "turn",
}
_ROLE_OF = {word: role for role, names in _ROLES.items() for word in names.split()}
# The roles that make a jump, each pair with its start first.
END_ROLES = (
    ("from", "to"),
    ("head", "tail"),
    ("bottom", "top"),
    ("from", "top"),
    ("bottom", "to"),
    ("from", "tail"),
    ("head", "to"),
)
ENDS = {role for pair in END_ROLES for role in pair}

_CELL = "(?:cell|square|tile|field|space|position|pos)"
_MOVES = "(?:go|goe|land|lead|move|slide|climb|take|send|jump)s?"
_FILLER = rf"(?:{_CELL}|{_MOVES}|point|number|location|of|at|on|the|you){{0,3}}"
# A role's word amid filler, in a key made `plain`: startcell, goesdownto.
_ROLE = re.compile(
    rf"{_FILLER}(?:(?:up|down|back)(?=to))?({'|'.join(_ROLE_OF)})s?{_FILLER}(?:s|id|index|list)?"
)
# A key for the cell that a record is about: square, cellnumber, landson.
_A_CELL = re.compile(rf"(?:lands?on|on|at)?{_CELL}(?:number|no)?|number|lands?on")
# A key that can only list jumps: snakes, ladderpositions, snakesandladders.
_JUMP_LIST = re.compile(
    r"(jump|transition|portal|snakes?(?:and)?ladder|chutesandladder|snake|chute|slide|ladder)s?"
    r"(?:positions?|list|map|data)?"
)
_LAST = "(?:last|final|max|win|winning|goal|finish|end|target)"
# Each measure, and the keys for it, such as numcells, winningsquare, boardsize and cellsperrow.
_MEASURES = {
    "cells": rf"(?:board)?(?:total|num|numberof|noof|n)?{_CELL}s?(?:count)?",
    "last": rf"(?:board)?{_LAST}{_CELL}s?",
    "size": r"(?:default)?(?:board|grid)?(?:size|dimensions?|length)|n",
    "side": r"(?:board|grid)?side(?:length)?|(?:cells|squares|tiles)per(?:row|side)",
    "rows": r"(?:board|grid|num|numberof|n)?(?:rows|height|rowcount|zeilen|filas|lignes)",
    "columns": r"(?:board|grid|num|numberof|n)?(?:columns|cols|width|columncount)"
    r"|spalten|columnas|colonnes",
}
# A name with one of these is about the look or the making of jumps, and does not list them.
_OTHER_THINGS = re.compile(
    r"(?:colou?r|rgba?|hsla?|img|image|icon|sprite|texture|style|sound|msg|message|text|label|font"
    r"|coord|coordinate|pixel|px|xy|x|y|rect|bound|point|vector|offset|scale|size|width|height"
    r"|length|len|count|num|number|total|min|max|range|rand|random|randint|randrange|sample|draw"
    r"|paint|render|plot|zero|one|empty|full|fill|matrix|prob|probability|stat|hit|duration|speed"
    r"|path|curve|body|segment|shape|name|angle|line"
    r"|next|is|has|check|assert|expect|test|player|dice|die|pip|direction|dir)s?"
)
# "Snakes and Ladders", "chutes_n_ladders", "Snakes &amp; Ladders"
GAME_NAME = re.compile(
    rf"{_KIND_WORD}[\W_]{{0,3}}(?:and|n|amp|und|y|et)?[\W_]{{0,3}}{_KIND_WORD}", re.IGNORECASE
)
# "miss a turn", "lose your next go", "skip"
MISSES = re.compile(
    r"\b(?:miss|skip|lose|wait)\w{0,4}(?: \w{1,9}){0,2} ?(?:turn|go|round)s?\b"
    r"|^(?:miss|skip)(?: ?action)?$"
)
_PLURAL = re.compile(
    r"(?:snake|chute|ladder|jump|slide|portal|transition|serpient|serpent|escaler|chell)[ae]?s"
    r"|leitern|schlangen"
)
# The types of a jump that is drawn as a sign, made `plain`.
SIGN = re.compile(r"sign|(?:go|move)?(?:forwards?|ahead|back)(?:to)?")
BACK_TO_START = re.compile(r"(?:go)?(?:back|return)to(?:the)?start|startagain")
_SPECIAL = re.compile(r"(?:miss|skip|trap|mine|bonus|power|powerup|special|teleport|portal)s?")
# The words of a heading such as "Here are all the snakes".
_HEADING_FILLER = re.compile(
    rf"{_KIND_WORD}|{_CELL}s?|here|are|the|all|list|of|and|my|our|on|board|go|up|down|map|data"
)


def plain(word: object) -> str:
    """A key without its letter case or style: boardSize, board_size and "Board Size" agree."""
    return re.sub(r"[\W_]+", "", word.lower()) if isinstance(word, str) else ""


def words_in(name: str) -> list[str]:
    """The words of a name or a sentence, without numbers.

    >>> words_in("addSnake2"), words_in("LADDER_TOPS")
    (['add', 'snake'], ['ladder', 'tops'])
    """
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def kind_named(word: object) -> str | None:
    """The kind of jump that a word means, if any."""
    return _KINDS.get(plain(word))


def kinds_in(text: str) -> set[str]:
    """The kinds of jump that a text mentions."""
    return {_KINDS[word] for word in re.findall(_KIND_WORD, text.lower())}


@lru_cache(maxsize=1024)
def kind_in(name: str) -> str | None:
    """The kind of jump that a name speaks of, if it is just one."""
    kinds = kinds_in(name)
    if not kinds and re.fullmatch(r"slides?(?:list|map)?", plain(name)):
        return "snake"
    return kinds.pop() if len(kinds) == 1 else None


@lru_cache(maxsize=1024)
def role_named(key: str) -> str | None:
    """The role of a key or column: one of `_ROLES`, or "cell"; or None.

    >>> role_named("startCell"), role_named("Snake head"), role_named("colour")
    ('from', 'head', None)
    """
    bare = re.sub(rf"{_KIND_WORD}|jumps?", "", plain(key))
    if parts := _ROLE.fullmatch(bare):
        return _ROLE_OF[parts[1]]
    if len(kinds_in(key)) == 2:  # "Snake or ladder"
        return "kind"
    return "cell" if _A_CELL.fullmatch(plain(key)) else None


def heading_kind(text: str) -> str | None:
    """The kind that a line announces: "The ladders" does; "Snakes of India" does not."""
    words = words_in(text)
    is_bare = all(_HEADING_FILLER.fullmatch(word) or role_named(word) in ENDS for word in words)
    return kind_named(text) or (kind_in(text) if is_bare else None)


def lists_jumps(key: str) -> bool:
    """True for keys that can mean nothing else, such as "jumps", "Snakes" and "ladder_list"."""
    return bool(_JUMP_LIST.fullmatch(plain(key)))


@lru_cache(maxsize=1024)
def speaks_of_jumps(name: str) -> bool:
    """True if a name is about jumps, as SNAKE_BITES and addLadder are, but snakeColour is not."""
    is_about = kinds_in(name) or any(_JUMP_LIST.fullmatch(word) for word in words_in(name))
    return bool(is_about) and not is_other_thing(name)


@lru_cache(maxsize=1024)
def is_other_thing(name: str) -> bool:
    """True if a word in the name shows that it lists no jumps, as in snakeColour or drawLadder."""
    return any(map(_OTHER_THINGS.fullmatch, words_in(name)))


def is_plural(name: str) -> bool:
    """True if a name speaks of several jumps, as addSnakes does and LadderSquare does not."""
    return any(map(_PLURAL.search, words_in(name)))


def cell_kind_named(word: str) -> CellKind | None:
    """The kind of special cell that a sheet's Type means, in any of the project's words for it.

    >>> [cell_kind_named(word).key for word in ("Roll again", "extra roll", "SkipTurnAction")]
    ['roll_again_cells', 'roll_again_cells', 'miss_turn']
    """
    words = " ".join(words_in(word))
    if MISSES.search(words):
        return MISS_TURN
    for kind in CELL_KINDS.values():
        names = kind.key, kind.noun, kind.holds, kind.heading, kind.offer
        if _bare(words) in map(_bare, names):
            return kind
    return None


def _bare(name: str) -> str:
    return plain(re.sub(rf"\b(?:an?|here|{_CELL}s?)\b", "", " ".join(words_in(name))))


def is_special(name: str) -> bool:
    """True for the name of cells that do something other than jump, such as traps."""
    return any(map(_SPECIAL.fullmatch, words_in(name)))


@lru_cache(maxsize=1024)
def measure_named(key: str) -> str | None:
    """The measure that a key states, if any.

    It is "cells", "last", "side", "rows" or "columns"; or "size", which may be cells or side.
    """
    bare = plain(key)
    if re.fullmatch(_CELL, bare):  # "cell" names one cell, though "cells" counts them.
        return None
    return next((name for name, keys in _MEASURES.items() if re.fullmatch(keys, bare)), None)


def end_roles_among(roles: Container[str | None]) -> tuple[str, str] | None:
    """The first pair in END_ROLES of which both roles are present."""
    return next(((start, end) for start, end in END_ROLES if start in roles and end in roles), None)
