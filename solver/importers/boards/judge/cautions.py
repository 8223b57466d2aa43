"""Signs, in what was passed over, that the jumps which were read are not the whole board."""

import re
from collections.abc import Iterator

from solver.files.draft import Draft
from solver.game.jumps import kind_of
from solver.importers.boards.scan.jumps import FLAT_LIST
from solver.importers.boards.scan.scanner import Fact, Group
from solver.importers.boards.tree import Node
from solver.importers.boards.words import GAME_NAME, is_other_thing, kind_in, kind_named, kinds_in
from solver.words.text import quoted

_EMPTY_LIST = re.compile(r"[=:] ?(?:\{\}|\[\])")  # The end of snakes = {}
_LIST = r"[\w.]{0,30}(?:snake|ladder|chute|jump)\w{0,30}"  # A name such as self.snake_map
# del snakes[62], or snakes.remove(62)
_REMOVAL = re.compile(
    rf"(?im)^[ \t]*+(?:del(?:ete)? {_LIST}\[\d|{_LIST}\.(?:remove|pop|delete|erase)\(\d)"
)
# if (pos == 62) pos = 19, or the same with return 19
_IF_JUMP = re.compile(
    r"(?im)^[ \t}]*+(?:el(?:se )?)?if ?\(? ?([\w.]{0,20}(?:pos|square|cell|tile)\w{0,20}) ?===? ?"
    r"(\d{1,7})\D{1,80}?(?:\1 ?=|return) ?(\d{1,7})"
)
# snakes = [(2, 3), (5, 7)]  # row, col
_COORDINATES = re.compile(
    rf"(?im)^[ \t]*+{_LIST} ?=.{{0,400}}(?:#|//).{{0,40}}\b(?:row, ?col(?:umn)?|x, ?y)\b"
)


def unread_names(chosen: list[Group], facts: list[Fact]) -> Iterator[str]:
    """A fault for each value that is named after a snake or a ladder, and was not read as one."""
    used = {node for group in chosen for node in group.nodes}
    cells: dict[str, set[int]] = {"snake": set(), "ladder": set()}
    for jump in (jump for group in chosen for jump in group.draft.jumps):
        cells[kind_of(*jump)].update(jump)
    for node, path, _ in facts:
        kind = kind_in(node.own_name)
        is_other = is_other_thing(node.own_name) or is_other_thing(path[-1].own_name)
        if not kind or is_other or node.length or not used.isdisjoint(path):
            continue
        numbers = set(_numbers_in(node, used))
        is_count = len(numbers) == 1 and kind_named(node.own_name)  # As in snakes = 8.
        if is_count or numbers <= cells[kind]:
            continue
        place = f"Line {node.line}: " if node.line else ""
        what = f"names a {kind}, but was not read as the two cells of one."
        if node.is_flat and not node.is_call:
            what = FLAT_LIST
        yield f"{place}{quoted(node.name)} {what} Write each {kind} as a pair, or remove it."


def _numbers_in(node: Node, used: set[Node]) -> Iterator[int]:
    """The numbers under a node that could be cells, but for those in the `used` nodes."""
    if node not in used:
        if node.number is not None and node.number > 1:
            yield node.number
        for part in node.parts:
            if not is_other_thing(part.own_name):
                yield from _numbers_in(part, used)


def other_jumps(draft: Draft, text: str) -> list[str]:
    """A fault for the first sign that source code or a README has jumps that were not read."""
    if draft.faults or draft.is_matrix:
        return []
    sign = next(_signs(draft, text), None)
    if sign is None:
        return []
    offset, words = sign
    line = text.count("\n", 0, offset) + 1
    return [f"Line {line} {words}"]


def _signs(draft: Draft, text: str) -> Iterator[tuple[int, str]]:
    """Each sign's offset in the text, and the rest of a sentence about its line."""
    known = set(draft.jumps)
    for found in _IF_JUMP.finditer(text):
        start, end = int(found[2]), int(found[3])
        if end > 1 and start not in (end, draft.size) and (start, end) not in known:
            yield found.start(), f"makes the jump {start} → {end} with an if. Add it to the lists."
    if removal := _REMOVAL.search(text):
        yield removal.start(), "takes a jump away, and code is never run. Take it off its list."
    if comment := _COORDINATES.search(text):
        yield comment.start(), "says that it holds coordinates. Give the cell numbers."
    kinds = {kind_of(*jump) for jump in known}
    if len(kinds) == 1:
        yield from _sign_of_other_kind(kinds.pop(), text)


def _sign_of_other_kind(kind: str, text: str) -> Iterator[tuple[int, str]]:
    """The first mention of the other kind, where only jumps of this `kind` were found."""
    offset = 0
    for line in text.split("\n"):
        if missing := kinds_in(GAME_NAME.sub("", line)) - {kind}:
            # An empty list says that there are none, unless it is filled at random.
            if not _EMPTY_LIST.search(line) or "rand" in text.lower():
                fault = f"speaks of {missing.pop()}s, but none was found as a pair of numbers."
                fix = f"Write them as the {kind}s are, or remove the line if there are none."
                yield offset, f"{fault} {fix}"
            return
        offset += len(line) + 1
