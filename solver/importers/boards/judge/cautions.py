"""Refuses a file in which anything that names a snake or a ladder was left unused."""

import re
from collections.abc import Iterable, Iterator

from solver.game.jumps import kind_of
from solver.importers.boards.scan.jumps import FLAT_LIST
from solver.importers.boards.scan.scanner import Fact, Group
from solver.importers.boards.tree import Node
from solver.importers.boards.words import GAME_NAME, is_other_thing, kind_in, kind_named, kinds_in
from solver.words.text import quoted

_EMPTY_LIST = re.compile(r"[=:] ?(?:\{\}|\[\])")  # The end of snakes = {}
_LIST = r"[\w.]{0,30}(?:snake|ladder|chute|jump)\w{0,30}"  # A name such as self.snake_map
_LINES_NOT_READ = {
    rf"(?:del(?:ete)? {_LIST}\[|{_LIST}\.(?:remove|pop|delete|erase)\()\d": (
        "takes a jump away, and code is never run. Take it off its list."
    ),
    rf"{_LIST} ?=.{{0,400}}(?:#|//).{{0,40}}\b(?:row, ?col(?:umn)?|x, ?y)\b": (
        "says that it holds coordinates. Give the cell numbers."
    ),
}
# if (pos == 62) pos = 19, or the same with return 19
_IF_JUMP = re.compile(
    r"(?im)^[ \t}]*+(?:el(?:se )?)?if ?\(? ?([\w.]{0,20}(?:pos|square|cell|tile)\w{0,20}) ?===? ?"
    r"(\d{1,7})\D{1,80}?(?:\1 ?=|return) ?(\d{1,7})"
)


def unread_names(chosen: list[Group], facts: list[Fact]) -> Iterator[str]:
    """A fault for each value that is named after a snake or a ladder, and was not read as one."""
    used = {node for group in chosen for node in group.nodes}
    cells = {cell for group in chosen for jump in group.draft.jumps for cell in jump}
    for node, path, _ in facts:
        kind = kind_in(node.own_name)
        is_other = is_other_thing(node.own_name) or is_other_thing(path[-1].own_name)
        if not kind or is_other or node.length or not used.isdisjoint(path):
            continue
        numbers = set(_numbers_in(node, used))
        is_count = len(numbers) == 1 and kind_named(node.own_name)  # As in snakes = 8.
        if not is_count and not numbers <= cells:
            place = f"Line {node.line}: " if node.line else ""
            what = f"names a {kind}, but was not read as the two cells of one."
            what = FLAT_LIST if node.is_flat and not node.is_call else what
            yield f"{place}{quoted(node.name)} {what} Write each {kind} as a pair, or remove it."


def _numbers_in(node: Node, used: set[Node]) -> Iterator[int]:
    """The numbers under a node that could be cells, but for those in the `used` nodes."""
    if node not in used:
        if node.number is not None and node.number > 1:
            yield node.number
        for part in node.parts:
            if not is_other_thing(part.own_name):
                yield from _numbers_in(part, used)


def unread_code(jumps: list[tuple[int, int]], size: object, text: str) -> Iterator[str]:
    """A fault for each line of source code that changes the `jumps` that were read."""
    for found in _IF_JUMP.finditer(text):
        start, end = int(found[2]), int(found[3])
        if end > 1 and start not in (end, size) and (start, end) not in jumps:
            yield f"{_line(found)} makes the jump {start} → {end} with an if. Add it to the lists."
    for pattern, fault in _LINES_NOT_READ.items():
        if match := re.search(rf"(?im)^[ \t]*+{pattern}", text):
            yield f"{_line(match)} {fault}"


def _line(found: re.Match[str]) -> str:
    breaks = found.string.count("\n", 0, found.start())
    return f"Line {breaks + 1}"


def unread_kind(jumps: list[tuple[int, int]], lines: Iterable[tuple[int, str]]) -> Iterator[str]:
    """A fault for the first of these `lines` that speaks of a kind of which no jump was found."""
    lines = list(lines)
    is_random = any("rand" in text.lower() for _, text in lines)
    found = {kind_of(*jump) for jump in jumps}
    for line, text in lines:
        missing = kinds_in(GAME_NAME.sub("", text)) - found
        # An empty list says that there are none, unless it is filled at random.
        if missing and (is_random or not _EMPTY_LIST.search(text)):
            yield (
                f"Line {line} speaks of {min(missing)}s, but none was found. Write each from its "
                "start to its end, or remove the line if there are none."
            )
        if missing:
            return
