"""Settles a board's size from the ways in which other people's files state it."""

import re
from typing import Any

from solver.files.draft import Draft
from solver.files.words import measure_named, plain, whole
from solver.text import listed, quoted

GRID = re.compile(r"\s*([0-9]{1,7})\s*[x×X*]\s*([0-9]{1,7})\s*")
MAX_SIDE_IN_CELLS = 100  # A larger width or height is in pixels.

_STATED = re.compile(r"(\D*?)([0-9]{1,9}(?: ?[x×X*] ?[0-9]{1,9})?)(\D*)")


def measure_in(line: str, bare: bool = False) -> tuple[str, str] | None:
    """The measure and value in a line such as "size: 50" or "8 x 8"; or in a `bare` "50"."""
    if not (parts := _STATED.fullmatch(" ".join(line.split()))):
        return None
    words, is_grid = parts[1] + parts[3], not parts[2].isdigit()
    if not re.search(r"[^\W\d]", words):
        return ("size", parts[2]) if bare or is_grid else None
    measure = "size" if plain(words) == "board" and is_grid else measure_named(words)
    return (measure, parts[2]) if measure else None


def set_size(draft: Draft, measures: list[tuple[str, str, Any]]) -> None:
    """Each measure is what `measure_named` calls it, the file's own word for it, and its value."""
    stated: dict[str, int] = {}
    for measure, key, value in measures:
        grid = GRID.fullmatch(value) if isinstance(value, str) else None
        sides = grid.groups() if grid else value
        is_grid = isinstance(sides, list | tuple) and len(sides) == 2
        parts = zip(("rows", "columns"), sides, strict=True) if is_grid else [(measure, value)]
        for name, number in ((name, whole(part)) for name, part in parts):
            if type(number) is not int or not 0 < number < 10**9:
                draft.faults.append(f"{key} must be a whole number from 1, not {quoted(value)}.")
            elif number > MAX_SIDE_IN_CELLS and plain(key).endswith(("width", "height")):
                draft.unused[key] = None
            elif stated.setdefault(name, number) != number:
                draft.faults.append(
                    f"{key} is {number}, but was given as {stated[name]}. Keep one."
                )
    side = stated.get("side", 0)
    rows, columns = stated.get("rows", side), stated.get("columns", side)
    counts = {stated.get("cells", 0), rows * columns} - {0}
    size = stated.get("size")
    if len(counts) > 1 or (counts and size and not counts & {size, size**2}):
        given = listed(f"{key} {quoted(value)}" for _, key, value in measures)
        draft.faults.append(f"The sizes disagree: {given}. Keep one.")
    if rows and not columns:
        draft.unused["rows"] = None
    draft.size, draft.size_may_be_side = (counts.pop(), False) if counts else (size, True)
    draft.columns = columns
