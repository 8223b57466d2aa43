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
    home = design.rules.home
    cells: dict[str, int] = {}
    for move in moves:
        cell = cells.get(move.player, home)
        told = [] if move.start is None else [move.start == cell]
        cell = cell if move.start is None else move.start
        reached = _reached(design, cell, move.roll)
        end = cell if move.stays and move.end is None else move.end
        if end is not None:
            told.append(end == reached)
        cell = next(each for each in (end, reached, cell) if each is not None)
        cells[move.player] = cell if cell < design.board.size else home  # A new game may follow.
        yield told


def _reached(design: Design, cell: int, roll: int | None) -> int | None:
    """Where a `roll` leads from a `cell`, or None if no game has such a move."""
    board, rules = design.board, design.rules
    if roll is None or roll not in rules.odds.faces or not 0 <= cell < board.size:
        return None
    target = aim(board, rules, cell, roll)
    return cell if target is None else board.resolve(target)


def _turns_in_order(moves: Sequence[Entry]) -> int:
    """How often the turn passes to the same player as it did the time before."""
    follower: dict[str, str] = {}
    count = 0
    for before, move in pairwise(moves):
        if move.player != before.player:
            count += follower.get(before.player) == move.player
            follower[before.player] = move.player
    return count
