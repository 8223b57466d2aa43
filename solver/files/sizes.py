"""Settles a board's size from the ways in which other people's files state it."""

import re
from typing import Any

from solver.files.draft import Draft
from solver.files.words import whole
from solver.text import listed, quoted

GRID = re.compile(r"\s*([0-9]{1,7})\s*[x×X*]\s*([0-9]{1,7})\s*")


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
