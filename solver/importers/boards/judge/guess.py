"""Settles a size that is not stated, from the hints that the jumps bear out."""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from solver.files.draft import Draft
from solver.game.board import DEFAULT_SIZE
from solver.importers.boards.sizes import (
    MAX_SIDE_IN_CELLS,
    Measure,
    is_pixels,
    is_round,
    numbers_of,
    with_length_as_side,
)
from solver.words.messages import Message
from solver.words.text import listed

MOST_CELLS_UNCHECKED = 250  # A larger size may be in pixels, unless the jumps fill half of it.
_TOO_LARGE = 10**7
_MOST_GRIDS = 99  # Of the ways to pair a hint of rows with one of columns.


class _Option(NamedTuple):
    """A possible size: its `cells`, its `columns` (0 if unknown), and the `hint` that gives it."""

    cells: int
    columns: int
    hint: Measure


def guess_size(draft: Draft, hints: list[Measure]) -> None:
    """Give a draft with no size the one that the best hints agree on; or else a doubt to raise."""
    if draft.size is not None or not draft.jumps:
        return
    highest = max(map(max, draft.jumps))
    options = list(_options(hints, highest))
    named = [option for option in options if option.hint.is_named and option.hint.key]
    fitting = [option for option in options if highest <= option.cells <= 2 * highest]
    named_and_fitting = [option for option in fitting if option.hint.is_named]
    # A count of states is one more than the last cell, which may have only a vague name.
    one_less = {option.cells - 1 for option in named_and_fitting}
    last_cells = [
        option._replace(hint=option.hint._replace(is_named=True))
        for option in fitting
        if option.cells in one_less and option.hint.what == "last"
    ]
    best = _agreed(named_and_fitting + last_cells or fitting or named)
    if not best:
        return
    cells, _, hint = best[0]
    may_count_the_start = cells % 10 == 1 and not is_round(cells)
    may_be_pixels = not fitting and cells > MOST_CELLS_UNCHECKED
    may_be_usual = highest <= DEFAULT_SIZE < cells
    is_doubtful = may_count_the_start or may_be_pixels or (may_be_usual and not hint.is_named)
    if is_doubtful or any(option.cells != cells for option in best):
        sizes = {option.cells: f"{option.cells} (from {option.hint.place})" for option in best}
        usual = {DEFAULT_SIZE: f"the usual {DEFAULT_SIZE}"} if may_be_usual else {}
        sources = listed((usual | sizes).values(), "or", most=4)
        draft.size_doubt = Message("doubtful-size", sources=sources)
        return
    draft.size = cells
    draft.size_may_be_side = False
    draft.size_is_last_cell = all(option.hint.what == "last" for option in best)
    draft.columns = max(option.columns for option in best)
    draft.size_note = f"The size, {cells} cells, is from {hint.place}."


def _agreed(options: list[_Option]) -> list[_Option]:
    """The options, without any that is one off a round one: beside 100, 99 and 101 say the same."""
    round_sizes = {option.cells for option in options if is_round(option.cells)}
    return [
        option
        for option in options
        if option.cells in round_sizes
        or round_sizes.isdisjoint({option.cells - 1, option.cells + 1})
    ]


def _options(hints: list[Measure], highest: int) -> Iterator[_Option]:
    """The size that each hint gives. `highest` is the highest cell of any jump."""
    sides: dict[str, dict[int, Measure]] = {"rows": {}, "columns": {}}
    for hint in with_length_as_side(hints):
        numbers = [number for _, number in numbers_of(hint)]
        if not all(
            1 < number < _TOO_LARGE and not is_pixels(hint.key, number) for number in numbers
        ):
            continue
        number = numbers[-1]
        if len(numbers) == 2:
            if max(numbers) <= MAX_SIDE_IN_CELLS:
                yield _Option(numbers[0] * number, number, hint)
        elif hint.what in sides:
            sides[hint.what].setdefault(number, hint)
        elif hint.what == "side" or (hint.what == "size" and _is_side(number, highest)):
            yield _Option(number**2, number, hint)
        else:
            yield _Option(number, 0, hint)
    grids = product(sides["rows"].items(), sides["columns"].items())
    for (rows, first), (columns, second) in islice(grids, _MOST_GRIDS):
        both = first._replace(place=f"{first.place} and {second.place}")
        yield _Option(rows * columns, columns, both)


def _is_side(number: int, highest: int) -> bool:
    """True if the jumps pass the number, and fill at least a quarter of its square."""
    return number < highest <= number**2 <= 4 * highest
