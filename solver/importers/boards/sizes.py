"""Settles a board's size from the ways in which other people's files state it."""

import re
from math import isqrt
from typing import Any, NamedTuple

from solver.files.draft import Draft
from solver.files.typed import whole
from solver.importers.boards.words import plain
from solver.words.text import listed, quoted

GRID = re.compile(r"\s*(\d{1,7})\s*(?:[x×X*]|by)\s*(\d{1,7})\s*")
MAX_SIDE_IN_CELLS = 100  # A larger width or height is in pixels.


class Measure(NamedTuple):
    """`what` is as `measure_named` calls it. A vague hint, such as n, is not `is_named`."""

    what: str
    key: str
    place: str
    value: Any
    is_named: bool = True


def set_size(draft: Draft, measures: list[Measure]) -> None:
    """Use the sizes that are stated. They must agree."""
    stated: dict[str, int] = {}
    for measure in measures:
        for name, number in numbers_of(measure):
            if type(number) is not int or not 0 < number < 10**9:
                draft.faults.append(
                    f"{measure.key} must be a whole number from 1, not {quoted(measure.value)}."
                )
            elif is_pixels(measure.key, number):
                draft.unused[measure.key] = None
            elif stated.setdefault(name, number) != number:
                draft.faults.append(
                    f"{measure.place} gives {number}, but {stated[name]} came before. Keep one."
                )
    side = stated.get("side", 0)
    rows, columns = stated.get("rows", side), stated.get("columns", side)
    counts = {stated.get("cells", 0), stated.get("last", 0), rows * columns} - {0}
    size = stated.get("size")
    if len(counts) > 1 or (counts and size and not counts & {size, size**2}):
        given = listed(f"{measure.key} {quoted(measure.value)}" for measure in measures)
        draft.faults.append(f"The sizes disagree: {given}. Keep one.")
    if rows and not columns:
        draft.unused["rows"] = None
    draft.size, draft.size_may_be_side = (counts.pop(), False) if counts else (size, True)
    draft.size_is_last_cell, draft.columns = "last" in stated, columns


def numbers_of(measure: Measure) -> list[tuple[str, Any]]:
    """One for most measures; rows and columns for "8 x 8"."""
    grid = GRID.fullmatch(measure.value) if isinstance(measure.value, str) else None
    sides = grid.groups() if grid else measure.value
    if isinstance(sides, list | tuple) and len(sides) == 2:
        return [("rows", whole(sides[0])), ("columns", whole(sides[1]))]
    return [(measure.what, whole(measure.value))]


def is_pixels(key: str, number: int) -> bool:
    return number > MAX_SIDE_IN_CELLS and plain(key).endswith(("width", "height"))


def is_round(cells: int) -> bool:
    """True for the usual sizes: whole rows of ten, or a square."""
    return cells > 0 and (cells % 10 == 0 or isqrt(cells) ** 2 == cells)
