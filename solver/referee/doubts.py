"""Reasons why a move that seems wrong may only have been misread."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from solver.design import Design
from solver.referee.reading.entry import Entry
from solver.referee.replay import Mistake, first_mistake
from solver.words.text import quoted


def doubt_of(entries: Sequence[Entry], mistake: Mistake) -> str:
    """Why the fault may lie in the reading and not in the game, or ""."""
    entry = entries[mistake.place]
    if mistake.doubt:
        return mistake.doubt
    if entry.roll is not None and not entry.has_cell:
        return "no cell was found for it, so it may be no move"
    if mistake.expected != entry.end and mistake.expected in entry.unread:
        return f"the right cell, {mistake.expected}, is there too, in words not understood"
    gap = abs(mistake.expected - entry.end) if entry.end and mistake.expected else 0
    if gap and gap in entry.unread:
        return f"the distance to the right cell, {mistake.expected}, is in words not understood"
    before = entries[max(mistake.place - 1, 0)]
    is_by_another = before.player != entry.player and mistake.expected is not None
    if not before.has_cell and before.roll == entry.roll and not is_by_another:
        return f"line {before.line:,} may tell the same roll"
    return _doubt_of_names(entries, entry.player if mistake.expected is None else None)


def may_be_half_told(
    design: Design, entries: Sequence[Entry], players: int | None, place: int
) -> bool:
    """Whether a move stops on a jump or past the board, and yet its player's next move is right."""
    entry, board = entries[place], design.board
    if entry.end is None or (entry.end <= board.size and entry.end not in board.jumps):
        return False
    later = (n for n in range(place + 1, len(entries)) if entries[n].player == entry.player)
    next_move = next(later, None)
    if next_move is None:
        return False
    untold = [*entries[:place], replace(entry, end=None), *entries[place + 1 : next_move + 1]]
    return first_mistake(board, design.rules, untold, players) is None


def _doubt_of_names(entries: Sequence[Entry], blamed: str | None) -> str:
    """Why the players may be misread, or "". `blamed` is one who should not have moved."""
    moves = Counter(entry.player for entry in entries)
    for name, longer in permutations(moves, 2):
        words, more = _spaced_words(name), _spaced_words(longer)
        if words == more or (blamed is not None and words in more):
            return f"{quoted(name)} and {quoted(longer)} may be one player"
    if blamed is not None and moves[blamed] == 1 and len(entries) > 3 * len(moves):
        return f"{quoted(blamed)} has no other move, so it may be no player"
    return ""


def _spaced_words(name: str) -> str:
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", name).casefold())
    return f" {' '.join(words) or name} "
