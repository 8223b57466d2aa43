"""A line of text that sets something, such as "ROWS=6" or "size 8 x 8"."""

import re

from solver.importers.boards.parse.text.rows import TextRow
from solver.importers.boards.sizes import GRID
from solver.importers.boards.tree import Node, truth_or_text
from solver.importers.boards.words import ENDS, is_special, measure_named, role_named, words_in

_LONGEST_SETTING = 600  # Characters. No more of a line is looked at.

# "players=4", "- **Name:** Jungle"
_KEY_AND_VALUE = re.compile(r"\s*(?:[-*] )?\**([^\W\d][\w .-]{0,60}?)\** ?[=:]\**(.*)")
# One number or two sides, and the words before and after: "board 8 x 8", "64 cells".
_STATED = re.compile(r"(\D*?)(\d{1,9}(?:(?: ?(?:[x×X*,;]|by) ?| )\d{1,9})?)(\D*)")
_OWN_KEYS = re.compile(r"name|title|edge_jumps|chains|rules\.\w+", re.IGNORECASE)


def settings_in(row: TextRow, delimiters: str, only_sizes: bool) -> list[Node]:
    """The setting on a row, if any, as a named node.

    `only_sizes` is for a row under a header, where anything else could be a row of the table.
    """
    text = re.sub(r"\s(?:#|//).*", "", row.text[:_LONGEST_SETTING]).strip(' \t,;"')
    if (size := _size(" ".join(text.split()), row.line)) or only_sizes:
        return size
    for cells in (row.cells(mark) for mark in delimiters if mark in row.text):
        if len(cells) == 2 and _OWN_KEYS.fullmatch(cells[0]):
            return [_setting(cells[0], cells[1], row.line)]
    if found := _KEY_AND_VALUE.fullmatch(text):
        key, value = found[1].strip(), found[2].strip().strip("\"'")
        if value and (_OWN_KEYS.fullmatch(key) or not _may_be_about_cells(key, value)):
            return [_setting(key, value, row.line)]
    return []


def _may_be_about_cells(key: str, value: str) -> bool:
    """True for snakes=62:19, mines=23 and head=62."""
    numbers = re.findall(r"\d+(?:\.\d+)?", f"{key} {value}")
    names_cells = is_special(key) or role_named(re.sub(r"\d", "", key)) in {"cell", *ENDS}
    return len(numbers) > 1 or bool(numbers and names_cells)


def _setting(key: str, value: str, line: int) -> Node:
    return Node(key, value if key.lower() in ("name", "title") else truth_or_text(value), line=line)


def _size(text: str, line: int) -> list[Node]:
    if not (stated := _STATED.fullmatch(text)):
        return []
    before, amount, after = stated.groups()
    name = " ".join(words_in(re.sub(r"^(?:game|app)\.", "", before) + after))
    if amount.isdecimal():
        return [Node(name, amount, line=line)] if measure_named(name) else []
    is_named = name in ("board", "grid") or measure_named(name) == "size"
    if is_named or (not name and GRID.match(amount)):
        return [Node("size", " x ".join(re.findall(r"\d+", amount)), line=line)]
    return []
