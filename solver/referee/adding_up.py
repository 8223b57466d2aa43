"""How much sense a reading of a log makes, whether or not the game has a bug.

A move adds up if it ends where its roll leads from the player's last cell. Unlike a replay, this
takes each cell as told, so one wrong move spoils no other.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from solver.design import Design
from solver.game.step import aim
from solver.referee.reading.entry import Entry

SHARE_THAT_MUST_ADD_UP = 0.75  # Not all, as the game may have the very bug that is sought.


def mostly_add_up(design: Design, moves: Sequence[Entry]) -> bool:
    """Whether most of the `moves` have a cell that adds up, and none that does not."""
    count = sum(bool(cells) and all(cells) for cells in _cells_add_up(design, moves))
    return count > 0 and count >= SHARE_THAT_MUST_ADD_UP * len(moves)


def sense_of(design: Design, moves: Sequence[Entry]) -> int:
    """A score: the cells that add up, less those that do not, and the turns that come in order."""
    cells = [adds_up for cells in _cells_add_up(design, moves) for adds_up in cells]
    return cells.count(True) - cells.count(False) + _turns_in_order(moves)


def _cells_add_up(design: Design, moves: Sequence[Entry]) -> Iterator[list[bool]]:
    """For each move, whether its start and its end add up, of those that are told."""
    board, rules = design.board, design.rules
    faces = set(rules.odds.faces)
    cells: dict[str, int] = {}
    for move in moves:
        cell = cells.get(move.player, rules.home)
        told = [] if move.start is None else [move.start == cell]
        cell = cell if move.start is None else move.start
        can_roll = move.roll in faces and 0 <= cell < board.size
        if can_roll and (target := aim(board, rules, cell, move.roll or 0)) is not None:
            cell = board.resolve(target)
        if move.end is not None:
            told.append(can_roll and move.end == cell)
            cell = move.end
        cells[move.player] = cell if 0 <= cell < board.size else rules.home  # A new game.
        yield told


def _turns_in_order(moves: Sequence[Entry]) -> int:
    """How often the turn passes to the same player as it did the time before."""
    follower: dict[str, str] = {}
    count = 0
    for before, move in pairwise(moves):
        if move.player != before.player:
            count += follower.get(before.player) == move.player
            follower[before.player] = move.player
    return count
