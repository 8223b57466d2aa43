"""Reasons why a move that seems wrong may only have been misread."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from solver.design import Design
from solver.referee.reading.entry import Entry
from solver.referee.reading.logs import Log
from solver.referee.reading.wording import numbers_in
from solver.referee.replay import Mistake, first_mistake, may_stay
from solver.words.text import quoted

FEWEST_MOVES_TO_TELL = 8  # Fewer could add up by chance.


class Case(NamedTuple):
    """The first `mistake` in a `log` of so many `players`, by the rules of the `design`."""

    design: Design
    log: Log
    players: int | None
    mistake: Mistake

    @property
    def move(self) -> Entry:
        """The move that seems wrong."""
        return self.log.entries[self.mistake.entry_index]

    @property
    def earlier(self) -> list[Entry]:
        """The moves before it."""
        return self.log.entries[: self.mistake.entry_index]

    @property
    def later(self) -> list[Entry]:
        """The moves after it."""
        return self.log.entries[self.mistake.entry_index + 1 :]

    def are_right(self, moves: Sequence[Entry]) -> bool:
        """Whether the log would agree with the rules, if these were its `moves`."""
        return first_mistake(self.design.board, self.design.rules, moves, self.players) is None


def doubt_of_move(case: Case) -> str:
    """Why the move's cells, its roll or its player may have been misread, or ""."""
    return (
        case.mistake.doubt
        or _doubt_of_cells(case)
        or _doubt_of_order(case)
        or _doubt_of_last_roll(case)
        or _doubt_of_skipped_player(case)
        or _doubt_of_names(case)
        or _doubt_of_only_name(case)
        or _doubt_of_bare_rolls(case)
    )


def _doubt_of_cells(case: Case) -> str:
    move, expected = case.move, case.mistake.expected
    if move.roll is not None and not move.has_cell:
        return "no cell was found for it, so it may be no move"
    if expected != move.end and expected in move.unread:
        return f"the right cell, {expected}, is there too, in words not understood"
    distance = abs(expected - move.end) if move.end and expected else 0
    if distance and distance in move.unread:
        return f"the distance to the right cell, {expected}, is in words not understood"
    return ""


def _doubt_of_order(case: Case) -> str:
    """Columns with no header may have the end before the start."""
    moves = case.log.entries[:FEWEST_MOVES_TO_TELL]
    if case.log.is_worded or case.earlier or len(moves) < FEWEST_MOVES_TO_TELL:
        return ""
    swapped = [replace(move, start=move.end, end=move.start) for move in moves]
    return "the columns for from and to may be swapped" if case.are_right(swapped) else ""


def _doubt_of_last_roll(case: Case) -> str:
    """A roll with no cell, just before, may be this one told twice, or one of its two dice."""
    if not case.earlier or (last := case.earlier[-1]).has_cell:
        return ""
    is_same_player, should_not_move = last.player == case.move.player, case.mistake.expected is None
    if last.roll == case.move.roll and (is_same_player or should_not_move):
        return f"line {last.line:,} may tell the same roll"
    if is_same_player and should_not_move:
        return f"line {last.line:,} may tell one die of the same roll"
    return ""


def _doubt_of_bare_rolls(case: Case) -> str:
    """Rolls with no cell may be no moves, such as those that decide who begins."""
    bare = [move for move in case.earlier if not move.has_cell]
    if bare and case.are_right([*(move for move in case.earlier if move.has_cell), case.move]):
        return f"the roll on line {bare[-1].line:,} has no cell, so it may be no move"
    return ""


def _doubt_of_skipped_player(case: Case) -> str:
    """A line just before, with the player's name, may tell the missing roll.

    It must have a face of the die after the name, unless some roll would make no move.
    """
    skipped, board, rules = case.mistake.skipped, case.design.board, case.design.rules
    if not (skipped and case.log.is_worded and case.earlier) or case.earlier[-1].player == skipped:
        return ""
    ends = (move.end for move in reversed(case.earlier) if move.player == skipped)
    cell = next((end for end in ends if end is not None and end < board.size), rules.home)
    needs_no_face = may_stay(board, rules, cell)
    faces = set(rules.odds.faces) - {cell}  # A list of positions has the cell after the name.
    name = re.compile(rf"\b{re.escape(skipped)}\b")
    lines = case.log.text.split("\n", case.move.line)
    for number in range(case.earlier[-1].line + 1, case.move.line):
        _, *after_name = name.split(lines[number - 1], 1)
        if after_name and (needs_no_face or faces.intersection(numbers_in(after_name[0])[:1])):
            return f"line {number:,} may tell a roll by {quoted(skipped)}, who seems to be skipped"
    return ""


def _doubt_of_names(case: Case) -> str:
    """Two names may be one player, and a word may have been taken for a name."""
    entries, should_not_move = case.log.entries, case.mistake.expected is None
    moves = Counter(entry.player for entry in entries)
    for name, longer in permutations(moves, 2):
        words, more = _spaced_words(name), _spaced_words(longer)
        if words == more or (should_not_move and words in more):
            return f"{quoted(name)} and {quoted(longer)} may be one player"
    if len(entries) > 3 * len(moves):
        for move in [case.move, *case.earlier]:
            if moves[move.player] == 1:
                return f"{quoted(move.player)} has no other move, so it may be no player"
    on_board = {entry.player for entry in entries if entry.has_cell}
    for name in moves:
        if name not in on_board and moves[name] > 1:
            return f"no cell was found for {quoted(name)}, so it may be no player"
    return ""


def _doubt_of_only_name(case: Case) -> str:
    """A logger's prefix may have been taken for one player, who makes the moves of several."""
    name, later = case.move.player, case.later[:FEWEST_MOVES_TO_TELL]
    has_one_name = bool(name) and all(entry.player == name for entry in case.log.entries)
    is_like_a_name = len(name.split()) < 3
    if not has_one_name or (is_like_a_name and len(later) < FEWEST_MOVES_TO_TELL):
        return ""
    if case.are_right([replace(move, player="") for move in [*case.earlier, case.move, *later]]):
        return f"{quoted(name)} stands before every move, so it may be no player"
    return ""


def _spaced_words(name: str) -> str:
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", name).casefold())
    return f" {' '.join(words) or name} "
