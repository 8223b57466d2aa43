"""Looks for signs that a file numbers its cells from 0. Only the user can say that it does."""

import re
from collections.abc import Iterator

from solver.files.draft import Draft
from solver.game.board import DEFAULT_SIZE
from solver.importers.boards.scan.scanner import Fact, Group
from solver.importers.boards.sizes import is_round
from solver.importers.boards.tree import Document

_LINES_ABOVE = 2  # A comment this close above the jumps is about them.

# "0-based", "numbered from zero", "index 0 is square 1", "0 to 99"
_FROM_ZERO = re.compile(
    r"\b(?:0|zero)[- ]?(?:based|index)|\b(?:numbered|count(?:ed|ing)?) from (?:0|zero)\b"
    r"|\bindex 0 (?:is|=|means) (?:square|cell|tile) 1\b|\b0 ?(?:to|-|\.\.) ?99\b",
    re.IGNORECASE,
)
_OF_CELLS = re.compile(r"cell|square|tile|board|position|snake|ladder|chute|jump", re.IGNORECASE)


def signs_of_zero(
    draft: Draft, chosen: list[Group], facts: list[Fact], documents: list[Document]
) -> Iterator[str]:
    """Each sign, in words for a message."""
    for start, end in draft.jumps:
        if 0 in (start, end) and start not in draft.sent_back:
            yield f"it has the jump {start} → {end}"
    if 0 in draft.plain_cells:
        yield "it has a cell 0"
    if draft.size_is_last_cell and draft.size % 10 == 9 and not is_round(draft.size):
        yield f"its last cell is {draft.size}"
    arrays = {group.name for group in chosen if group.is_indexed}
    for node, _, _ in facts:
        if node.name in arrays and node.length == (draft.size or DEFAULT_SIZE):
            yield f"the array on line {node.line} has no room for cell {node.length}"
    near = {group.line - above for group in chosen for above in range(_LINES_ABOVE + 1)}
    for line, words in (item for document in documents for item in document.prose.items()):
        if _FROM_ZERO.search(words) and (arrays or line in near or _OF_CELLS.search(words)):
            yield f"line {line} says so"
