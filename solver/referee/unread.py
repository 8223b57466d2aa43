"""Finds out whether a log tells more of its moves than was read."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from solver.design import Design
from solver.game.board import Board
from solver.game.rulebook import MAX_PLAYERS
from solver.game.step import aim
from solver.referee.doubts import Case
from solver.referee.reading.entry import Entry
from solver.referee.reading.wording import numbers_in
from solver.words.text import listed

MOVES_SAMPLED = 1000
MOST_UNSEEN = 0.25  # The share of moves that may have no cell, among those that go somewhere.


def too_little_read(design: Design, moves: Sequence[Entry]) -> str:
    """Why so few cells were found that a wrong move could pass, or ""."""
    sample = moves[:MOVES_SAMPLED]
    unseen = list(_unseen_moves(design, sample))
    if len(unseen) <= max(MOST_UNSEEN * len(sample), 2):
        return ""
    lines = listed((f"{move.line:,}" for move in unseen), most=3)
    return f"Too few moves can be checked. No cell was found for the rolls on lines {lines}."


def _unseen_moves(design: Design, moves: Sequence[Entry]) -> Iterator[Entry]:
    """The moves that have no cell, though their roll should take the piece somewhere."""
    board, rules = design.board, design.rules
    cells: dict[str, int] = {}
    for move in moves:
        cell = cells.get(move.player, rules.home) if move.start is None else move.start
        target = aim(board, rules, cell, move.roll) if move.roll and cell < board.size else None
        if target is not None and not move.has_cell:
            yield move
        end = move.end or (cell if target is None else board.resolve(target))
        cells[move.player] = end if end < board.size else rules.home  # For the next game.


def reading_stands(case: Case) -> bool:
    """False if the player's next move goes on from the right cell, so this one may be misread.

    Even then it stands if it is from a table, starts where the piece stands, or is worded as an
    earlier move was.
    """
    move, later = case.move, _up_to_next_move(case)
    can_tell = any(each.has_cell for each in later)
    if not case.log.is_worded or not can_tell or case.mistake.expected is None:
        return True
    if move.start is not None and case.are_right([*case.earlier, replace(move, end=None)]):
        return True
    earlier_lines = case.log.text.split("\n")[: move.line - 1]
    if _wordings(_own_lines(case).split("\n")) <= _wordings(earlier_lines):
        return True
    return not case.are_right([*case.earlier, replace(move, start=None, end=None), *later])


def _wordings(lines: list[str]) -> set[str]:
    """The lines that have numbers, with each number replaced by 0."""
    return {re.sub(r"\d+", "0", line) for line in lines if numbers_in(line)}


def may_be_half_told(case: Case) -> bool:
    """Whether the move stops on a jump or past the board, though the piece seems to have gone on.

    For sentences, it is enough that the player's next move is from the right cell. Otherwise that
    cell must stand in the move's own lines, and the next move, if any, must not say otherwise.
    """
    move, board = case.move, case.design.board
    if not _ends_midway(board, move):
        return False
    later = [
        replace(each, end=None) if _ends_midway(board, each) and each.end != move.end else each
        for each in _up_to_next_move(case)  # Their jumps may be half told too.
    ]
    if not case.are_right([*case.earlier, replace(move, end=None), *later]):
        return False
    if case.log.is_worded and later:
        return True
    numbers: Counter[int | None] = Counter(numbers_in(_own_lines(case)))
    numbers.subtract([move.roll, move.start])
    return move.end in board.jumps and numbers[case.mistake.expected] > 0


def _ends_midway(board: Board, move: Entry) -> bool:
    """Whether it is logged as ending on a jump's start, or past the board."""
    return move.end is not None and (move.end > board.size or move.end in board.jumps)


def _up_to_next_move(case: Case) -> list[Entry]:
    """The later moves, through the same player's next, if any. With no names, a whole round."""
    if not case.move.player:
        return case.later[:MAX_PLAYERS]
    counts = (n for n, move in enumerate(case.later, 1) if move.player == case.move.player)
    return case.later[: next(counts, 0)]


def _own_lines(case: Case) -> str:
    """The text from the move's first line up to the next move."""
    next_line = case.later[0].line if case.later else None
    if next_line == case.move.line:
        return case.move.text
    end = next_line - 1 if next_line else None
    return "\n".join(case.log.text.split("\n")[case.move.line - 1 : end])
