"""Settles a size that is not stated, from constants, calls, comparisons and sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solver.files.draft import Draft
from solver.game.board import DEFAULT_SIZE
from solver.importers.boards.scan.scanner import Fact, Group
from solver.importers.boards.sizes import Measure, is_pixels, is_round, numbers_of
from solver.importers.boards.tree import Dialect, Document, Node
from solver.importers.boards.words import kinds_in, measure_named, plain
from solver.words.messages import Message
from solver.words.text import listed, quoted

_MOST_CELLS_UNCHECKED = 250  # A larger size may be in pixels, unless the jumps fill half of it.
_LONGEST_SIDE = 30  # Board(8, 8) is rows and columns, and Board(100, 4) is not.
_VAGUE = {"n", "size", "side"}  # These may be about something other than the board.
# A name for the last cell, made `plain`: goal, winningscore, maxvalue.
_GOAL = re.compile(r"(?:win|winning|goal|finish|target|max(?=.))(?:val|value|point|score|number)?")
# "10 x 10", "64 squares", "size: 64", "reach square 64"
_IN_PROSE = re.compile(
    r"(?i)(?<![\d.])(?:(\d{1,2} ?(?:[x×]|by) ?\d{1,2})|(\d{1,4})[- ](?:cell|square|tile|space)s?\b"
    r"|(?:size[:= ]{1,3}|(?:reach|numbered (?:from )?1 to) (?:square |cell )?)(\d{2,4}))(?!\.?\d)"
)
_COMPARED = re.compile(r"(?i)(?:pos|position|square|cell|tile) ?(?:===?|[<>]=?|!=) ?(\d{2,4})\b")


class _Size(NamedTuple):
    cells: int
    columns: int  # 0 if unknown.
    hint: Measure


def size_from_hints(draft: Draft, hints: list[Measure]) -> None:
    """Give the draft the one size that the best hints and its jumps bear out; or else a doubt."""
    highest = max(map(max, draft.jumps))
    sizes = list(_sizes(hints, highest))
    fitting = [size for size in sizes if highest <= size.cells <= 2 * highest]
    named = [size for size in fitting if size.hint.is_named]
    if not (best := named or fitting or [size for size in sizes if size.hint.is_named]):
        return
    cells, _, hint = best[0]
    may_count_the_start = cells % 10 == 1 and not is_round(cells)
    may_be_pixels = not fitting and cells > _MOST_CELLS_UNCHECKED
    may_be_usual = highest <= DEFAULT_SIZE < cells and not hint.is_named
    options = {size.cells: f"{size.cells} (from {size.hint.place})" for size in best}
    if may_count_the_start or may_be_pixels or may_be_usual or len(options) > 1:
        usual = {DEFAULT_SIZE: f"the usual {DEFAULT_SIZE}"} if highest <= DEFAULT_SIZE else {}
        sources = listed((usual | options).values(), "or", most=4)
        draft.size_doubt = Message("doubtful-size", sources=sources)
        return
    draft.size, draft.size_may_be_side = cells, False
    draft.size_is_last_cell = all(size.hint.what == "last" for size in best)
    draft.columns = max(size.columns for size in best)
    draft.size_note = f"The size, {cells} cells, is from {hint.place}."


def _sizes(hints: list[Measure], highest: int) -> Iterator[_Size]:
    """The size that each hint gives. `highest` is the highest cell of any jump."""
    heights = (hint for hint in hints if hint.what == "rows" or plain(hint.key).endswith("length"))
    rows = {hint.value: hint for hint in heights if type(hint.value) is int}
    for hint in hints:
        *first, number = numbers = [number for _, number in numbers_of(hint)]
        if min(numbers) < 2 or max(numbers) > 10**7 or is_pixels(hint.key, number):
            continue
        is_side = hint.what == "size" and number < highest <= number**2 <= 4 * highest
        if first or is_side or hint.what == "side":
            yield _Size(numbers[0] * number, number, hint)
        elif hint.what == "columns":
            for count, other in list(rows.items())[:_LONGEST_SIDE]:
                both = hint._replace(place=f"{other.place} and {hint.place}")
                yield _Size(count * number, number, both)
        elif hint.what != "rows":
            yield _Size(number, 0, hint)


def hints_in(
    facts: list[Fact], chosen: list[Group], documents: list[Document], text: str
) -> Iterator[Measure]:
    """Every hint of the size: in the facts of source code, in prose, and in the file's `text`."""
    arrays = {group.name for group in chosen if group.is_indexed}
    holders = {group.path[-1] for group in chosen if group.path[-1].name}
    for node, (*_, holder), dialect in facts:
        if dialect is Dialect.CODE and node.name:
            yield from _named_hint(node, holder, holder in holders, node.name in arrays)
    for line, words in (item for document in documents for item in document.prose.items()):
        for found in _IN_PROSE.finditer(words):
            is_named = bool(re.search("(?i)board|grid|reach", words))
            place = f"{quoted(found[0])} on line {line}"
            yield Measure("size", "", place, found[found.lastindex or 0], is_named)
    for found in _COMPARED.finditer(text):
        if is_round(int(found[1])):
            yield Measure("cells", "", quoted(found[0]), int(found[1]), is_named=False)


def _named_hint(node: Node, holder: Node, holds_jumps: bool, is_array: bool) -> Iterator[Measure]:
    """The hint in a constant such as BOARD_SIZE, a call such as Board(64), or an array's length."""
    name = node.own_name.removeprefix("set")
    place = f"{quoted(node.name)} on line {node.line}"
    numbers = [part.number or 0 for part in node.parts[:3] if not part.name]
    value: int | list[int] | None = numbers[0] if node.is_call and numbers else node.number
    if node.is_flat and len(numbers) == 2 and max(numbers) <= _LONGEST_SIDE:
        value = numbers
    is_of_board = holds_jumps or _is_game(holder)
    if node.length and is_array:
        # An array of 101 has a place for the start, besides its 100 cells.
        cells = node.length - 1 if is_round(node.length - 1) else node.length
        yield Measure("cells", name, place, cells, is_named=False)
    elif not value or (holder.is_call and not is_of_board and not node.is_call):
        return  # An argument of something else, such as a window's width.
    elif what := measure_named(name):
        yield Measure(what, name, place, value, is_of_board or plain(name) not in _VAGUE)
    elif node.is_call and _is_game(node):
        yield Measure("size", name, place, value, is_named=plain(name).endswith("board"))
    elif _GOAL.fullmatch(plain(name)):
        yield Measure("last", name, place, value)


def _is_game(node: Node) -> bool:
    return bool(re.search("board|game", node.own_name.lower())) or len(kinds_in(node.own_name)) == 2
