"""What constants, calls, comparisons and sentences hint about a size that is not stated."""

import re
from collections.abc import Iterator

from solver.importers.boards.scan.scanner import Fact, Group
from solver.importers.boards.sizes import Measure, is_round
from solver.importers.boards.tree import Dialect, Document, Node
from solver.importers.boards.words import kinds_in, measure_named, plain
from solver.words.text import quoted

MAX_SIDE_IN_A_CALL = 30  # Board(8, 8) is rows and columns, and Board(100, 4) is not.

_VAGUE = {"n", "size", "length", "side", "win", "goal", "finish", "end", "target", "last", "final"}
_GOAL = re.compile(
    r"(?:win|winning|goal|finish|end|target|last|final|max(?=.))"
    r"(?:val|value|point|score|num|number|line)?"
)
_IN_PROSE = re.compile(
    r"(?i)(?<![\d.])(?:(\d{1,3} ?(?:[x×]|by) ?\d{1,3})|(\d{1,4})[- ](?:cell|square|tile|space)s?\b"
    r"|size[:= ]{1,3}(\d{1,4})|(?:reach|numbered (?:from )?1 to) (?:square |cell )?(\d{2,4}))"
    r"(?!\.?\d)"
)
_IN_CODE = re.compile(
    r"(?i)(?:pos|position|square|cell|tile)s?(?:\[\w{1,9}\])? ?(?:===?|[<>]=?|!=) ?(\d{2,4})\b"
    r"|zeros\(\((\d{2,4}), ?\2\)"
)
_OF_OTHER_THINGS = re.compile(r"(?i)pixel|px\b|\bturns\b")


def hints_for(
    facts: list[Fact], chosen: list[Group], documents: list[Document], text: str
) -> list[Measure]:
    prose = {line: words for document in documents for line, words in document.prose.items()}
    in_code = [fact for fact in facts if fact.dialect is Dialect.CODE and fact.node.name]
    in_code = [f for f in in_code if not _OF_OTHER_THINGS.search(prose.get(f.node.line, ""))]
    hints = [*_named_hints(in_code, chosen), *_prose_hints(prose)]
    return hints + list(
        _comparisons(text) if in_code or documents[0].dialect is Dialect.CODE else []
    )


def _named_hints(facts: list[Fact], chosen: list[Group]) -> Iterator[Measure]:
    """Constants such as BOARD_SIZE, calls such as Board(64), and the length of the array."""
    arrays = {group.name for group in chosen if group.is_indexed}
    objects = {group.path[-1] for group in chosen if group.path[-1].name}
    for node, (*_, holder), _ in facts:
        name, place = node.own_name.removeprefix("set"), f"{quoted(node.name)} on line {node.line}"
        what, value = measure_named(name), _value(node)
        is_the_boards = holder in objects or _is_game(holder)
        is_vague = plain(name) in _VAGUE
        if node.length and node.name in arrays:
            yield Measure("cells", name, place, node.length - is_round(node.length - 1), False)
        elif not value or (is_vague and holder.name and not is_the_boards and not node.is_call):
            continue
        elif what:
            yield Measure(what, name, place, value, not is_vague or is_the_boards)
        elif node.is_call and _is_game(node):
            yield Measure("size", name, place, value, plain(name).endswith("board"))
        elif _GOAL.fullmatch(plain(name)):
            yield Measure("last", name, place, value, not is_vague)


def _is_game(node: Node) -> bool:
    return bool(re.search("board|game", node.own_name.lower())) or len(kinds_in(node.own_name)) == 2


def _value(node: Node) -> int | list[int] | None:
    numbers = [part.number or 0 for part in node.parts[:3] if not part.name]
    if node.is_flat and len(numbers) == 2 and max(numbers) <= MAX_SIDE_IN_A_CALL:
        return numbers
    return numbers[0] if node.is_call and numbers else node.number


def _prose_hints(prose: dict[int, str]) -> Iterator[Measure]:
    """Words such as "a 10 × 10 board"."""
    for line, words in prose.items():
        for found in _IN_PROSE.finditer(words):
            is_named = bool(found[4] or re.search("(?i)board|grid", words)) and not found[3]
            place = f"{quoted(found[0])} on line {line}"
            yield Measure("size", "", place, next(filter(None, found.groups())), is_named)


def _comparisons(text: str) -> Iterator[Measure]:
    """As in `position == 64`, and a matrix with a row for each cell and one for the start."""
    for line, code in enumerate(text.split("\n"), 1):
        for found in _IN_CODE.finditer(code):
            if is_round(cells := int(found[1] or int(found[2]) - 1)):
                yield Measure("cells", "", f"{quoted(found[0])} on line {line}", cells, False)
