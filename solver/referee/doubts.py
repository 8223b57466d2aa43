"""Reasons why a move that seems wrong may only have been misread."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from solver.design import Design
from solver.referee.adding_up import mostly_add_up
from solver.referee.draft import LINES_SAMPLED, draft_patterns
from solver.referee.reading.entry import Entry
from solver.referee.reading.logs import Log
from solver.referee.reading.wording import numbers_in
from solver.referee.replay import Mistake, first_mistake
from solver.words.text import quoted

FEWEST_MOVES_TO_TELL = 8  # Fewer could add up by chance.


def doubt_of(design: Design, log: Log, mistake: Mistake) -> str:
    """Why the fault may lie in the reading and not in the game, or ""."""
    entries, entry = log.entries, log.entries[mistake.place]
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
    should_not_move = mistake.expected is None
    is_same_player = before.player == entry.player
    if not before.has_cell and before.roll == entry.roll and (is_same_player or should_not_move):
        return f"line {before.line:,} may tell the same roll"
    if not before.has_cell and is_same_player and should_not_move:
        return f"line {before.line:,} may tell one die of the same roll"
    if line := _unread_roll(design, log, mistake):
        return (
            f"line {line:,} may tell a roll by {quoted(mistake.skipped)}, who seems to be skipped"
        )
    return _doubt_of_names(entries, entry.player if should_not_move else None)


def _unread_roll(design: Design, log: Log, mistake: Mistake) -> int | None:
    """A line just before the move that names the skipped player, and then a face of the die."""
    if not (mistake.skipped and mistake.place and log.is_worded):
        return None
    before, entry = log.entries[mistake.place - 1 : mistake.place + 1]
    if before.player == mistake.skipped:  # Those lines tell that player's own move.
        return None
    ends = (each.end for each in log.entries[: mistake.place] if each.player == mistake.skipped)
    cell = [design.rules.home, *ends][-1]  # A list of positions has it after the name too.
    faces = set(design.rules.odds.faces) - {cell}
    name = re.compile(rf"\b{re.escape(mistake.skipped)}\b")
    between = log.text.split("\n", entry.line)[before.line : entry.line - 1]
    for number, line in enumerate(between, before.line + 1):
        _, *after_name = name.split(line, 1)
        if faces.intersection(numbers_in("".join(after_name))[:1]):
            return number
    return None


def may_be_half_told(design: Design, log: Log, players: int | None, mistake: Mistake) -> bool:
    """Whether a move stops on a jump or past the board, though the piece seems to have gone on.

    For sentences, it is enough that the player's next move is from the right cell. Otherwise that
    cell must stand in the move's own lines, and the next move, if any, must not say otherwise.
    """
    entries, place, board = log.entries, mistake.place, design.board
    entry = entries[place]
    if entry.end is None or (entry.end <= board.size and entry.end not in board.jumps):
        return False
    later = (n for n in range(place + 1, len(entries)) if entries[n].player == entry.player)
    next_move = next(later, None)
    up_to_next = entries[place + 1 : next_move + 1] if next_move else []
    untold = [*entries[:place], replace(entry, end=None), *up_to_next]
    if first_mistake(board, design.rules, untold, players):
        return False
    if log.is_worded and next_move:
        return True
    numbers: Counter[int | None] = Counter(numbers_in(_text_of(log, place)))
    numbers.subtract([entry.roll, entry.start])
    return entry.end in board.jumps and numbers[mistake.expected] > 0


def _text_of(log: Log, place: int) -> str:
    """The lines from a move's first up to the next move."""
    entry, *following = log.entries[place : place + 2]
    if following and following[0].line == entry.line:
        return entry.text
    last = following[0].line - 1 if following else None
    return "\n".join(log.text.split("\n")[entry.line - 1 : last])


def has_better_reading(design: Design, log: Log) -> bool:
    """Whether few of the moves add up as they were read, while most do by some patterns."""
    if mostly_add_up(design, log.entries[:LINES_SAMPLED]):
        return False
    return len(draft_patterns(design, log.text).moves) >= FEWEST_MOVES_TO_TELL


def _doubt_of_names(entries: Sequence[Entry], blamed: str | None) -> str:
    """Why the players may be misread, or "". `blamed` is one who should not have moved."""
    moves = Counter(entry.player for entry in entries)
    for name, longer in permutations(moves, 2):
        words, more = _spaced_words(name), _spaced_words(longer)
        if words == more or (blamed is not None and words in more):
            return f"{quoted(name)} and {quoted(longer)} may be one player"
    if blamed is not None and moves[blamed] == 1 and len(entries) > 3 * len(moves):
        return f"{quoted(blamed)} has no other move, so it may be no player"
    on_board = {entry.player for entry in entries if entry.has_cell}
    for name in moves:
        if name not in on_board and moves[name] > 1:
            return f"no cell was found for {quoted(name)}, so it may be no player"
    return ""


def _spaced_words(name: str) -> str:
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", name).casefold())
    return f" {' '.join(words) or name} "
