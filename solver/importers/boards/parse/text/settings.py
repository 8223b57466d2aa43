"""A line of text that sets something, such as "ROWS=6", "size 8 x 8" or "snake_heads: 62, 98"."""

import re

from solver.importers.boards.parse.text.rows import Row
from solver.importers.boards.sizes import GRID
from solver.importers.boards.tree import Node, typed
from solver.importers.boards.words import (
    ENDS,
    is_special,
    kinds_in,
    measure_named,
    plain,
    role_named,
    words_in,
)

_NAME = r"[^\W\d][\w .-]{0,60}?"
_KEY_AND_VALUE = re.compile(rf"\s*(?:[-*] )?\**({_NAME})\** ?[=:]\**(.*)")
_SERIES = re.compile(rf"[\s|]*({_NAME})[\s=:,;|]+\[?(\d+(?:[\s,;|]+\d+)++)[\s,;|\]]*")
_STATED = re.compile(r"(\D*?)(\d{1,9}(?:(?: ?(?:[x×X*,;]|by) ?| )\d{1,9})?)(\D*)")
_OF_PLAY = re.compile(r"(?:players?|dice|die|sides|faces|turns|rounds|games|runs|seed|version)")
_OWN_KEYS = re.compile(r"name|title|edge_jumps|rules\.\w+", re.IGNORECASE)


def settings_in(row: Row, delimiters: str, only_sizes: bool) -> list[Node]:
    """Under a header, anything but a size could be a row of the table."""
    text = re.sub(r"\s(?:#|//).*", "", row.text[:600]).strip(' \t,;"')
    if measures := _measures(text, row.line):
        return measures
    if only_sizes:
        return []
    for delimiter in (mark for mark in delimiters if mark in row.text):
        if len(cells := row.cells(delimiter)) == 2 and _OWN_KEYS.fullmatch(cells[0]):
            return [_setting(cells[0], cells[1], row.line)]
    if found := _KEY_AND_VALUE.fullmatch(text):
        return _keyed(found[1].strip(), found[2].strip().strip("\"'"), row.line)
    found = re.fullmatch(r"([^\d]{1,40}?)[\s,;]+(\d+)", text)
    if found and _OF_PLAY.search(plain(found[1])):
        return [Node(found[1], found[2], line=row.line)]
    return []


def _keyed(key: str, value: str, line: int) -> list[Node]:
    """Nothing if it may say something about cells, as mines=23 and "Square 5: wait" do."""
    has_several = len(re.findall(r"\d+(?:\.\d+)?", value)) > 1 and not _OWN_KEYS.fullmatch(key)
    names_cells = is_special(key) or role_named(re.sub(r"\d", "", key)) == "cell"
    is_of_cells = names_cells and re.search(r"\d", key + value)
    return [] if not value or has_several or is_of_cells else [_setting(key, value, line)]


def _setting(key: str, value: str, line: int) -> Node:
    return Node(key, value if key.lower() in ("name", "title") else typed(value), line=line)


def _measures(text: str, line: int) -> list[Node]:
    """One size, or two as in "6 rows, 7 columns" and "rows=6 cols=7"."""
    text = " ".join(text.split())
    numbers = re.findall(r"\d+", text)
    names = [word for word in words_in(text) if word not in ("and", "x", "by")]
    if len(numbers) == len(names) == 2 and set(map(measure_named, names)) == {"rows", "columns"}:
        return [Node(name, number, line=line) for name, number in zip(names, numbers, strict=True)]
    if not (parts := _STATED.fullmatch(text)):
        return []
    name = " ".join(words_in(re.sub(r"^(?:game|app)\.", "", parts[1]) + parts[3]))
    if len(numbers) == 1:
        return [Node(name, numbers[0], line=line)] if measure_named(name) else []
    is_size = (
        name in ("board", "grid")
        or measure_named(name) == "size"
        or (not name and GRID.match(parts[2]))
    )
    return [Node("size", " x ".join(numbers), line=line)] if is_size else []


def series_in(rows: list[Row], at: int) -> list[Node]:
    """A list of starts or of ends, if the row above or below has the others."""
    own, *near = (
        _series(rows[i]) for i in (at, at - 1, at + 1, at - 2, at + 2) if 0 <= i < len(rows)
    )
    is_matched = own and any(
        other and role_named(other.name) != role_named(own.name) for other in near
    )
    return [own] if own and is_matched else []


def _series(row: Row) -> Node | None:
    found = _SERIES.fullmatch(row.text) if len(kinds_in(row.text[:70])) < 2 else None
    if not found or role_named(found[1]) not in ENDS:
        return None
    cells = [Node(value=cell, line=row.line) for cell in re.findall(r"\d+", found[2])]
    return Node(found[1], parts=cells, line=row.line)
