"""A line of text that sets something, such as "ROWS=6", "size 8 x 8" or "snake_heads: 62, 98"."""

import re

from solver.importers.boards.parse.text.rows import Row
from solver.importers.boards.sizes import GRID
from solver.importers.boards.tree import Node, truth_or_text
from solver.importers.boards.words import (
    ENDS,
    is_special,
    kinds_in,
    measure_named,
    plain,
    role_named,
    words_in,
)

_LONGEST_SETTING = 600  # Characters. No more of a line is looked at.
_LONGEST_KEY = 70

_NAME = r"[^\W\d][\w .-]{0,60}?"
# "players=4", "- **Name:** Jungle"
_KEY_AND_VALUE = re.compile(rf"\s*(?:[-*] )?\**({_NAME})\** ?[=:]\**(.*)")
# A name and several numbers: "snake_heads: 62, 98".
_SERIES = re.compile(rf"[\s|]*({_NAME})[\s=:,;|]+\[?(\d+(?:[\s,;|]+\d+)++)[\s,;|\]]*")
# One number or two sides, and the words before and after: "a board of 8 x 8 cells".
_STATED = re.compile(r"(\D*?)(\d{1,9}(?:(?: ?(?:[x×X*,;]|by) ?| )\d{1,9})?)(\D*)")
# Keys that need no colon, as in "players 4".
_OF_PLAY = re.compile(r"(?:players?|dice|die|sides|faces|turns|rounds|games|runs|seed|version)")
_OWN_KEYS = re.compile(r"name|title|edge_jumps|chains|rules\.\w+", re.IGNORECASE)


def settings_in(row: Row, delimiters: str, only_sizes: bool) -> list[Node]:
    """The settings on a row, each as a named node.

    `only_sizes` is for a row under a header, where anything else could be a row of the table.
    """
    text = re.sub(r"\s(?:#|//).*", "", row.text[:_LONGEST_SETTING]).strip(' \t,;"')
    if measures := _measures(text, row.line):
        return measures
    if only_sizes:
        return []
    for delimiter in (mark for mark in delimiters if mark in row.text):
        cells = row.cells(delimiter)
        if len(cells) == 2 and _OWN_KEYS.fullmatch(cells[0]):
            return [_setting(cells[0], cells[1], row.line)]
    if found := _KEY_AND_VALUE.fullmatch(text):
        return _keyed(found[1].strip(), found[2].strip().strip("\"'"), row.line)
    found = re.fullmatch(r"([^\d]{1,40}?)[\s,;]+(\d+)", text)  # Words, and then a number.
    if found and _OF_PLAY.search(plain(found[1])):
        return [Node(found[1], found[2], line=row.line)]
    return []


def _keyed(key: str, value: str, line: int) -> list[Node]:
    """The setting for a key and its value; or none if it may be about cells, as mines=23 is."""
    has_several = len(re.findall(r"\d+(?:\.\d+)?", value)) > 1 and not _OWN_KEYS.fullmatch(key)
    names_cells = is_special(key) or role_named(re.sub(r"\d", "", key)) == "cell"
    if not value or has_several or (names_cells and re.search(r"\d", key + value)):
        return []
    return [_setting(key, value, line)]


def _setting(key: str, value: str, line: int) -> Node:
    return Node(key, value if key.lower() in ("name", "title") else truth_or_text(value), line=line)


def _measures(text: str, line: int) -> list[Node]:
    """The size that a line states: one node, or two for "6 rows, 7 columns"."""
    text = " ".join(text.split())
    numbers = re.findall(r"\d+", text)
    names = [word for word in words_in(text) if word not in ("and", "x", "by")]
    if len(numbers) == len(names) == 2 and set(map(measure_named, names)) == {"rows", "columns"}:
        return [Node(name, number, line=line) for name, number in zip(names, numbers, strict=True)]
    stated = _STATED.fullmatch(text)
    if not stated:
        return []
    before, amount, after = stated.groups()
    name = " ".join(words_in(re.sub(r"^(?:game|app)\.", "", before) + after))
    if len(numbers) == 1:
        return [Node(name, numbers[0], line=line)] if measure_named(name) else []
    is_size = (
        name in ("board", "grid")
        or measure_named(name) == "size"
        or (not name and GRID.match(amount))
    )
    return [Node("size", " x ".join(numbers), line=line)] if is_size else []


def series_in(rows: list[Row], at: int) -> list[Node]:
    """The list of starts or of ends on `rows[at]`, if a row within two of it lists the others."""
    own = _series(rows[at])
    if not own:
        return []
    near = (_series(row) for row in rows[max(at - 2, 0) : at + 3])
    is_matched = any(other and role_named(other.name) != role_named(own.name) for other in near)
    return [own] if is_matched else []


def _series(row: Row) -> Node | None:
    found = _SERIES.fullmatch(row.text) if len(kinds_in(row.text[:_LONGEST_KEY])) < 2 else None
    if not found or role_named(found[1]) not in ENDS:
        return None
    cells = [Node(value=cell, line=row.line) for cell in re.findall(r"\d+", found[2])]
    return Node(found[1], parts=cells, line=row.line)
