"""Settles a board's size from the ways in which other people's files state it."""

import re
from math import isqrt
from typing import Any, NamedTuple

from solver.files.draft import MAX_USUAL_SIDE, Draft
from solver.files.typed import whole
from solver.importers.boards.words import plain
from solver.words.messages import Message
from solver.words.text import listed, quoted

# "8 x 8", "10 by 12"
GRID = re.compile(r"\s*(\d{1,7})\s*(?:[x×X*]|by)\s*(\d{1,7})\s*")
MAX_SIDE_IN_CELLS = 100  # A larger width or height is in pixels.
_TOO_LARGE = 10**9


class Measure(NamedTuple):
    """A statement of the size, or a hint of it."""

    what: str  # The measure, as `measure_named` calls it.
    key: str  # The name that the file gives it, if any.
    place: str  # For messages.
    value: Any  # A number, a pair of numbers, or text such as "8 x 8". It may be invalid.
    is_named: bool = True  # False for a hint that may be about something else, as `n` may.


def set_size(draft: Draft, measures: list[Measure]) -> None:
    """Give the draft the size that the measures state, or a fault if they disagree."""
    stated = _stated_numbers(draft, measures)
    side = stated.get("side", 0)
    rows, columns = stated.get("rows", side), stated.get("columns", side)
    counts = {stated.get("cells", 0), stated.get("last", 0), rows * columns} - {0}
    size = stated.get("size")  # The count of cells, or the side.
    if len(counts) > 1 or (counts and size and not counts & {size, size**2}):
        given = listed(f"{measure.key} {quoted(measure.value)}" for measure in measures)
        draft.faults.append(f"The sizes disagree: {given}. Keep one.")
    if (
        bool(rows) != bool(columns)
        and not counts
        and size not in (rows, columns)
        and (size or 0) <= MAX_USUAL_SIDE
    ):
        draft.size_doubt = Message(
            "doubtful-size", sources=f"any number of {'columns' if rows else 'rows'}"
        )
    draft.size_may_be_side = not counts
    draft.size = counts.pop() if counts else size
    draft.size_is_last_cell = "last" in stated
    draft.columns = columns


def _stated_numbers(draft: Draft, measures: list[Measure]) -> dict[str, int]:
    """The number for each measure. One that is invalid, or contradicts an earlier, is a fault."""
    stated: dict[str, int] = {}
    for measure in measures:
        for name, number in numbers_of(measure):
            if type(number) is not int or not 0 < number < _TOO_LARGE:
                draft.faults.append(
                    f"{measure.key} must be a whole number from 1, not {quoted(measure.value)}."
                )
            elif is_pixels(measure.key, number):
                draft.unused[measure.key] = None
            elif name not in stated:
                stated[name] = number
            elif stated[name] != number:
                draft.faults.append(
                    f"{measure.place} gives {number}, but {stated[name]} came before. Keep one."
                )
    return stated


def numbers_of(measure: Measure) -> list[tuple[str, Any]]:
    """Each number in a measure, after what it counts. "8 x 8" has two: rows and columns."""
    grid = GRID.fullmatch(measure.value) if isinstance(measure.value, str) else None
    sides = grid.groups() if grid else measure.value
    if isinstance(sides, list | tuple) and len(sides) == 2:
        return [("rows", whole(sides[0])), ("columns", whole(sides[1]))]
    return [(measure.what, whole(measure.value))]


def is_pixels(key: str, number: int) -> bool:
    """True for a width or height that is too large to be in cells."""
    return number > MAX_SIDE_IN_CELLS and plain(key).endswith(("width", "height"))


def is_round(cells: int) -> bool:
    """True for the usual sizes: whole rows of ten, or a square."""
    return cells > 0 and (cells % 10 == 0 or isqrt(cells) ** 2 == cells)
