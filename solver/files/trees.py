"""Finds the board in other people's JSON and YAML."""

from collections.abc import Iterator
from typing import Any

from solver.files.board_file import SETTINGS, is_board_file, read_board_file, read_settings
from solver.files.decode import unsupported
from solver.files.draft import Draft
from solver.files.records import add_jump, add_jumps, is_number_map
from solver.files.sizes import set_size
from solver.files.words import kind_listed, lists_jumps, measure_named, plain, role_named, whole
from solver.game.grid import column_and_row
from solver.text import quoted

_SETTING_NAMED = {plain(key): key for key in SETTINGS if key != "columns"} | {"title": "name"}
_WRAPPERS = ("board", "grid", "game", "config", "settings", "size", "boardsize", "dimensions")


def read_tree(draft: Draft, tree: Any) -> None:
    """Fill a draft from parsed JSON or YAML."""
    if is_board_file(tree):
        read_board_file(draft, tree)
        return
    if _is_matrix(tree):
        _read_matrix(draft, tree)
        return
    if isinstance(tree, list) or (is_number_map(tree) and not _holds_jumps(tree)):
        _refuse_other_shapes(tree)
        add_jumps(draft, "the file", tree)
    elif isinstance(tree, dict) and _read_object(draft, tree):
        return
    if not draft.jumps and not draft.faults:
        raise unsupported("There are no jumps in this file, so it is not a board.")


def _read_object(draft: Draft, tree: dict[str, Any]) -> bool:
    """True if the board was a matrix, which may have no jumps."""
    if sum(map(_holds_jumps, _objects(tree))) > 1:
        raise unsupported("This file lists jumps in more than one place. Keep one board a file.")
    settings: dict[str, Any] = {}
    measures: list[tuple[str, str, Any]] = []
    matrix, seen = None, set()
    for key, value in _entries(tree):
        has_jumps = lists_jumps(key) or (plain(key) == "board" and is_number_map(value))
        setting = _SETTING_NAMED.get(plain(key))
        if (has_jumps or setting) and plain(key) in seen and setting != "name":
            draft.faults.append(f"The key {quoted(key)} is repeated in another style. Keep one.")
        seen.add(plain(key))
        if has_jumps and type(whole(value)) is int:
            raise unsupported(f"{quoted(key)} is a count, and does not say where the jumps are.")
        if has_jumps:
            _refuse_other_shapes(value)
            add_jumps(draft, key, [] if value is None else value, kind_listed(key))
        elif setting and setting not in settings and value is not None:
            settings[setting] = value
        elif matrix is None and _is_matrix(value):
            matrix = value
        elif isinstance(value, list) and _is_per_tile(key, value):
            raise unsupported("This file has one record for each tile, which is not supported.")
        elif value is not None and (measure := measure_named(key)):
            measures.append((measure, key, value))
        elif type(whole(key)) is int:
            draft.faults.append(f"The entry {key}: {quoted(value)} is outside the lists of jumps.")
        else:
            draft.unused[key] = None
    read_settings(draft, settings)
    set_size(draft, measures)
    if matrix is not None:
        _read_matrix(draft, matrix)
    return matrix is not None


def _objects(tree: Any) -> Iterator[dict[str, Any]]:
    """Every object, but for those inside a list of jumps."""
    if isinstance(tree, dict):
        yield tree
        tree = [value for key, value in tree.items() if not lists_jumps(key)]
    for child in tree if isinstance(tree, list) else []:
        yield from _objects(child)


def _holds_jumps(tree: dict[str, Any]) -> bool:
    return any(lists_jumps(k) and isinstance(v, list | dict) for k, v in tree.items())


def _entries(tree: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """The keys and values, with objects that only wrap the board or its size opened up."""
    for key, value in tree.items():
        is_wrapper = (
            isinstance(value, dict)
            and not is_number_map(value)
            and (plain(key) in _WRAPPERS or any(map(_holds_jumps, _objects(value))))
        )
        yield from _entries(value) if is_wrapper else [(key, value)]


def _is_per_tile(key: str, entries: list[Any]) -> bool:
    has_records = any(isinstance(entry, dict | list) for entry in entries)
    return has_records and (measure_named(key) == "cells" or plain(key) == "board")


def _refuse_other_shapes(entries: Any) -> None:
    first = entries[0] if isinstance(entries, list) and entries else None
    if isinstance(first, dict):
        if _holds_jumps(first):
            raise unsupported("This file is a list of boards. Keep one board a file.")
        if {"x", "y", "row", "x1", "startx", "startrow", "fromx"} & set(map(plain, first)) and (
            not any(role_named(key)[0] in ("to", "tail", "top") for key in first)
        ):
            raise unsupported("This file has tiles or coordinates, not the cell numbers of jumps.")
        first = [value for key, value in first.items() if role_named(key)[0]]
    if isinstance(first, list) and first and any(isinstance(end, list | dict) for end in first):
        raise unsupported("The jumps' ends are coordinates or records, not cell numbers.")
    if type(whole(first)) is int:
        raise unsupported("A flat list of numbers does not say which cells are joined.")


def _is_matrix(tree: Any) -> bool:
    """Rows of one length, with −1 on the plain cells. A pair with a −1 in it is a slip."""
    if not isinstance(tree, list) or not all(isinstance(row, list) for row in tree):
        return False
    widths = set(map(len, tree))
    if len(widths) != 1 or len(tree) < 2 or not any(-1 in map(whole, row) for row in tree):
        return False
    return widths != {2} or (len(tree) == 2 and whole(tree[1][0]) == -1)


def _read_matrix(draft: Draft, rows: list[list[Any]]) -> None:
    columns = len(rows[0])
    if draft.size not in (None, len(rows), len(rows) * columns):
        draft.faults.append(f"The size is {draft.size}, but the matrix is {len(rows)} × {columns}.")
    draft.size, draft.size_may_be_side, draft.columns = len(rows) * columns, False, columns
    for cell in range(1, draft.size + 1):
        column, row = column_and_row(cell, columns)
        if whole(end := rows[-1 - row][column]) != -1:
            add_jump(draft, f"Row {len(rows) - row} of the matrix", (cell, end))
    draft.rules.setdefault("start", 1)
    draft.notes.append(
        "Read as a −1 matrix, numbered back and forth from the bottom left, whose play starts on "
        "cell 1. Chains of jumps resolve fully here, though the puzzle takes only one jump a move."
    )
