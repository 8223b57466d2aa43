"""What constants, calls, comparisons and sentences hint about a size that is not stated."""

import re
from collections.abc import Iterator

from solver.importers.boards.scan.scanner import Fact, Group
from solver.importers.boards.sizes import Measure, is_round
from solver.importers.boards.tree import Dialect, Document, Node
from solver.importers.boards.words import kinds_in, measure_named, plain
from solver.words.text import quoted

MAX_SIDE_IN_A_CALL = 30  # Board(8, 8) is rows and columns, and Board(100, 4) is not.

# Names that may be about something other than the board.
_VAGUE = {"n", "size", "length", "side", "win", "goal", "finish", "end", "target", "last", "final"}
# A name for the last cell, made `plain`: goal, winningscore, maxvalue.
_GOAL = re.compile(
    r"(?:win|winning|goal|finish|end|target|last|final|max(?=.))"
    r"(?:val|value|point|score|num|number|line)?"
)
# "10 x 10", "64 squares", "size: 64", "reach square 64"
_IN_PROSE = re.compile(
    r"(?i)(?<![\d.])(?:(\d{1,3} ?(?:[x×]|by) ?\d{1,3})|(\d{1,4})[- ](?:cell|square|tile|space)s?\b"
    r"|size[:= ]{1,3}(?P<size>\d{1,4})"
    r"|(?:reach|numbered (?:from )?1 to) (?:square |cell )?(?P<goal>\d{2,4}))"
    r"(?!\.?\d)"
)
# position == 64, or zeros((65, 65))
_IN_CODE = re.compile(
    r"(?i)(?:pos|position|square|cell|tile)s?(?:\[\w{1,9}\])? ?(?:===?|[<>]=?|!=) ?(\d{2,4})\b"
    r"|zeros\(\((\d{2,4}), ?\2\)"
)
_OF_OTHER_THINGS = re.compile(r"(?i)pixel|px\b|\bturns\b")


def hints_for(
    facts: list[Fact], chosen: list[Group], documents: list[Document], text: str
) -> list[Measure]:
    """Every hint of the size: in the facts of source code, in prose, and in the file's `text`."""
    prose = {line: words for document in documents for line, words in document.prose.items()}
    in_code = [
        fact
        for fact in facts
        if fact.dialect is Dialect.CODE and fact.node.name
        if not _OF_OTHER_THINGS.search(prose.get(fact.node.line, ""))
    ]
    hints = [*_named_hints(in_code, chosen), *_prose_hints(prose)]
    if in_code or documents[0].dialect is Dialect.CODE:
        hints += _comparisons(text)
    return hints


def _named_hints(facts: list[Fact], chosen: list[Group]) -> Iterator[Measure]:
    """The hints in constants such as BOARD_SIZE, calls such as Board(64), and arrays' lengths."""
    arrays = {group.name for group in chosen if group.is_indexed}
    objects = {group.path[-1] for group in chosen if group.path[-1].name}
    for node, path, _ in facts:
        holder = path[-1]
        name = node.own_name.removeprefix("set")
        place = f"{quoted(node.name)} on line {node.line}"
        what = measure_named(name)
        value = _value(node)
        belongs_to_board = holder in objects or _is_game(holder)
        is_vague = plain(name) in _VAGUE
        if plain(name) in ("width", "height") and holder.is_call and not belongs_to_board:
            continue  # That of a window, a line or the like.
        if node.length and node.name in arrays:
            # An array of 101 has a place for the start, besides its 100 cells.
            cells = node.length - 1 if is_round(node.length - 1) else node.length
            yield Measure("cells", name, place, cells, is_named=False)
        elif not value or (is_vague and holder.name and not belongs_to_board and not node.is_call):
            continue
        elif what:
            yield Measure(what, name, place, value, is_named=not is_vague or belongs_to_board)
        elif node.is_call and _is_game(node):
            yield Measure("size", name, place, value, is_named=plain(name).endswith("board"))
        elif _GOAL.fullmatch(plain(name)):
            yield Measure("last", name, place, value, is_named=not is_vague)


def _is_game(node: Node) -> bool:
    return bool(re.search("board|game", node.own_name.lower())) or len(kinds_in(node.own_name)) == 2


def _value(node: Node) -> int | list[int] | None:
    """The size that a node may give: two sides, a call's first argument, or its own number."""
    numbers = [part.number or 0 for part in node.parts[:3] if not part.name]
    if node.is_flat and len(numbers) == 2 and max(numbers) <= MAX_SIDE_IN_A_CALL:
        return numbers
    return numbers[0] if node.is_call and numbers else node.number


def _prose_hints(prose: dict[int, str]) -> Iterator[Measure]:
    """The hints in words such as "a 10 × 10 board"."""
    for line, words in prose.items():
        for found in _IN_PROSE.finditer(words):
            is_of_board = bool(found["goal"] or re.search("(?i)board|grid", words))
            is_named = is_of_board and not found["size"]
            place = f"{quoted(found[0])} on line {line}"
            value = next(group for group in found.groups() if group)
            yield Measure("size", "", place, value, is_named)


def _comparisons(text: str) -> Iterator[Measure]:
    """The hints in `position == 64`, and in a matrix with a row for each cell and the start."""
    for line, code in enumerate(text.split("\n"), 1):
        for found in _IN_CODE.finditer(code):
            compared, matrix_rows = found.groups()
            cells = int(compared) if compared else int(matrix_rows) - 1
            if is_round(cells):
                place = f"{quoted(found[0])} on line {line}"
                yield Measure("cells", "", place, cells, is_named=False)
