"""A size that is not stated, but that a constant or a sentence hints at and the jumps bear out."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from solver.files.draft import Draft
from solver.files.scan.scanner import Fact, Group
from solver.files.scan.sizes import MAX_SIDE_IN_CELLS, Measure, is_pixels, is_round, numbers_of
from solver.files.scan.tree import Dialect, Document, Node
from solver.files.scan.words import kinds_in, measure_named, plain, words_in
from solver.messages import Message
from solver.text import listed, quoted

MOST_CELLS_UNCHECKED = 250  # A larger size may be in pixels, unless the jumps fill half of it.
MAX_SIDE_IN_A_CALL = 30  # Board(8, 8) is rows and columns, and Board(100, 4) is not.

_IN_PROSE = re.compile(
    r"(?<![\d.])(?:\d{1,3} ?(?:[x×X]|by) ?\d{1,3}|(\d{1,4})[- ](?:cells?|squares?|tiles?|spaces)\b"
    r"|(?<=[Ss]ize)[:= ]{1,3}(\d{1,4}))(?!\.?\d)"
)
_GOAL = re.compile(
    r"(?:max|win|winning|goal|finish|end|target|last|final)(?:val|value|point|score|num|number|line)?"
)


class _Option(NamedTuple):
    cells: int
    columns: int
    hint: Measure


def hints_in_code(facts: list[Fact], chosen: list[Group]) -> list[Measure]:
    """Constants such as BOARD_SIZE, calls such as Board(64), and the length of the array."""
    arrays = {group.name for group in chosen if group.is_indexed}
    objects = {group.path[-1] for group in chosen if group.path[-1].name}
    hints = []
    for node, path, dialect in facts:
        if dialect is not Dialect.CODE or not node.name:
            continue
        name, place = node.own_name.removeprefix("set"), f"{quoted(node.name)} on line {node.line}"
        is_vague = len(words_in(name)) == 1 and measure_named(name) not in ("rows", "columns")
        is_game = re.search("board|game", name.lower()) or len(kinds_in(name)) == 2
        if node.length and node.name in arrays:
            hints.append(
                Measure("cells", name, place, node.length - is_round(node.length - 1), False)
            )
        elif not (value := _value(node)):
            continue
        elif what := measure_named(name):
            hints.append(Measure(what, name, place, value, not is_vague or path[-1] in objects))
        elif node.is_call and is_game:
            hints.append(Measure("size", name, place, value, False))
        elif _GOAL.fullmatch(plain(name)):
            hints.append(Measure("last", name, place, value, False))
    return hints


def _value(node: Node) -> int | list[int] | None:
    numbers = [part.number or 0 for part in node.parts[:3] if not part.name]
    if node.is_flat and len(numbers) == 2 and max(numbers) <= MAX_SIDE_IN_A_CALL:
        return numbers
    return numbers[0] if node.is_call and numbers else node.number


def hints_in_prose(documents: list[Document]) -> list[Measure]:
    """Words such as "a 10 × 10 board" in titles, sentences and comments."""
    return [
        Measure(
            "size",
            "",
            f"{quoted(found[0].strip(':= '))} on line {line}",
            found[1] or found[2] or found[0],
            False,
        )
        for document in documents
        for line, words in document.prose.items()
        for found in _IN_PROSE.finditer(words)
    ]


def guess_size(draft: Draft, hints: list[Measure]) -> None:
    """The best hints must agree. If they do not, only the user can tell."""
    if draft.size is not None or not draft.jumps:
        return
    highest = max(map(max, draft.jumps))
    options = list(_options(hints, highest))
    named = [option for option in options if option.hint.is_named]
    fitting = [option for option in options if highest <= option.cells <= 2 * highest]
    best = _agreed([option for option in fitting if option.hint.is_named] or fitting or named)
    if not best:
        return
    cells, _, hint = best[0]
    may_count_the_start = cells % 10 == 1 and not is_round(cells)
    may_be_pixels = not fitting and cells > MOST_CELLS_UNCHECKED
    if may_count_the_start or may_be_pixels or any(option.cells != cells for option in best):
        sources = listed((f"{o.cells} (from {o.hint.place})" for o in best), "or", most=4)
        draft.size_doubt = Message("doubtful-size", sources=sources)
        return
    draft.size, draft.size_may_be_side = cells, False
    draft.size_is_last_cell = all(option.hint.what == "last" for option in best)
    draft.columns = max(option.columns for option in best)
    draft.size_note = f"The size, {cells} cells, is from {hint.place}."


def _agreed(options: list[_Option]) -> list[_Option]:
    """Beside a size of 100, an array of 101 and a last index of 99 say the same."""
    round_sizes = {option.cells for option in options if is_round(option.cells)}
    return [
        option
        for option in options
        if option.cells in round_sizes
        or round_sizes.isdisjoint({option.cells - 1, option.cells + 1})
    ]


def _options(hints: list[Measure], highest: int) -> Iterator[_Option]:
    sides: dict[str, dict[int, Measure]] = {"rows": {}, "columns": {}}
    for hint in hints:
        numbers = [number for _, number in numbers_of(hint)]
        if not all(1 < number < 10**7 and not is_pixels(hint.key, number) for number in numbers):
            continue
        number = numbers[-1]
        if len(numbers) == 2:
            if max(numbers) <= MAX_SIDE_IN_CELLS:
                yield _Option(numbers[0] * number, number, hint)
        elif hint.what in sides:
            sides[hint.what].setdefault(number, hint)
        elif hint.what == "side" or (
            hint.what == "size" and number < highest <= number**2 <= 4 * highest
        ):
            yield _Option(number**2, number, hint)
        else:
            yield _Option(number, 0, hint)
    for (rows, first), (columns, second) in islice(
        product(*(s.items() for s in sides.values())), 99
    ):
        yield _Option(
            rows * columns, columns, first._replace(place=f"{first.place} and {second.place}")
        )
