"""Signs, in what was passed over, that the jumps which were read are not the whole board."""

import re
from collections.abc import Iterator

from solver.files.draft import Draft
from solver.game.jumps import kind_of
from solver.importers.boards.scan.jumps import FLAT_LIST
from solver.importers.boards.scan.scanner import Fact
from solver.importers.boards.tree import Dialect
from solver.importers.boards.words import GAME_NAME, is_other_thing, kinds_in, speaks_of_jumps
from solver.words.text import quoted

_EMPTY_LIST = re.compile(r"[=:] ?(?:\{\}|\[\])")
_LIST = r"[\w.]{0,30}(?:snake|ladder|chute|jump)\w{0,30}"
_REMOVAL = re.compile(
    rf"(?im)^[ \t]*+(?:del(?:ete)? {_LIST}\[\d|{_LIST}\.(?:remove|pop|delete|erase)\(\d)"
)
_IF_JUMP = re.compile(
    r"(?im)^[ \t}]*+(?:el(?:se )?)?if ?\(? ?([\w.]{0,20}(?:pos|square|cell|tile)\w{0,20}) ?===? ?"
    r"(\d{1,7})\D{1,80}?(?:\1 ?=|return) ?(\d{1,7})"
)
_COORDINATES = re.compile(
    rf"(?im)^[ \t]*+{_LIST} ?=.{{0,400}}(?:#|//).{{0,40}}\b(?:row, ?col(?:umn)?|x, ?y)\b"
)


def lone_lists(draft: Draft, facts: list[Fact]) -> Iterator[str]:
    """A list such as snake_heads, with no partner, may only repeat the cells that were read."""
    cells = {cell for jump in draft.jumps for cell in jump}
    for node, path, dialect in facts:
        is_list = node.is_flat and len(node.parts) > 1 + node.is_call and not node.length
        if not is_list or not speaks_of_jumps(node.own_name) or is_other_thing(path[-1].own_name):
            continue
        matters = not cells or not (node.is_call or dialect is Dialect.DATA)
        if matters and not cells.issuperset(part.number for part in node.parts):
            yield f"{f'Line {node.line}' if node.line else quoted(node.name)} {FLAT_LIST}"


def other_jumps(draft: Draft, text: str) -> list[str]:
    """For source code and READMEs, most of which is passed over. The first sign is enough."""
    signs = [] if draft.faults or draft.is_matrix else list(_signs(draft, text))
    return [f"Line {text.count(chr(10), 0, at) + 1} {words}" for at, words in signs[:1]]


def _signs(draft: Draft, text: str) -> Iterator[tuple[int, str]]:
    known = set(draft.jumps)
    for found in _IF_JUMP.finditer(text):
        start, end = int(found[2]), int(found[3])
        if end > 1 and start not in (end, draft.size) and (start, end) not in known:
            yield found.start(), f"makes the jump {start} → {end} with an if. Add it to the lists."
    if removal := _REMOVAL.search(text):
        yield removal.start(), "takes a jump away, and code is never run. Take it off its list."
    if comment := _COORDINATES.search(text):
        yield comment.start(), "says that it holds coordinates. Give the cell numbers."
    kinds, at = {kind_of(*jump) for jump in known}, 0
    for words in text.split("\n") if len(kinds) == 1 else []:
        if missing := kinds_in(GAME_NAME.sub("", words)) - kinds:
            if not _EMPTY_LIST.search(words) or "rand" in text.lower():
                fix = f"Write them as the {min(kinds)}s are, or remove the line if there are none."
                yield (
                    at,
                    f"speaks of {min(missing)}s, but none was found as a pair of numbers. {fix}",
                )
            return
        at += len(words) + 1
