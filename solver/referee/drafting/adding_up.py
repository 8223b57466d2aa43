"""How much sense a reading of a log makes, whether or not the game has a bug.

A move adds up if it ends where its roll leads from the player's last cell. Unlike a replay, this
takes each cell as told, so one wrong move spoils no other.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from solver.design import Design
from solver.game.step import aim
from solver.referee.reading.entry import Entry

SHARE_THAT_MUST_ADD_UP = 0.75  # Not all, as the game may have the very bug that is sought.


def mostly_add_up(
    design: Design, moves: Sequence[Entry], share: float = SHARE_THAT_MUST_ADD_UP
) -> bool:
    """Whether this `share` of the `moves` have a cell that adds up, and none that does not."""
    count = sum(bool(checks) and all(checks) for checks in _checks(design, moves))
    return count >= share * len(moves)


def count_wrong(design: Design, moves: Sequence[Entry]) -> int:
    """The number of `moves` with a cell that does not add up."""
    return sum(not all(checks) for checks in _checks(design, moves))


def sense_of(design: Design, moves: Sequence[Entry]) -> int:
    """A score: the cells that add up, less those that do not, and the turns that come in order."""
    checks = list(chain.from_iterable(_checks(design, moves)))
    return checks.count(True) - checks.count(False) + turns_in_order(moves)


def turns_in_order(moves: Sequence[Entry]) -> int:
    """The moves with a cell whose player follows the same one as the time before."""
    follower: dict[str, str] = {}
    count = 0
    for before, move in pairwise(moves):
        if move.player != before.player:
            count += move.has_cell and follower.get(before.player) == move.player
            follower[before.player] = move.player
    return count


def unseen_moves(design: Design, moves: Sequence[Entry]) -> list[Entry]:
    """The `moves` that take a piece somewhere, and yet have no cell."""
    return [
        move
        for move, last, reached in _followed(design, moves)
        if not move.has_cell and reached != last
    ]


def _checks(design: Design, moves: Sequence[Entry]) -> Iterator[list[bool]]:
    """For each move, whether its start and its end add up, of those that are told."""
    for move, last, reached in _followed(design, moves):
        told = (move.start, last), (_told_end(move, last), reached)
        yield [cell == expected for cell, expected in told if cell is not None]


def _followed(design: Design, moves: Sequence[Entry]) -> Iterator[tuple[Entry, int, int | None]]:
    """Each move, its player's last cell, and where its roll leads."""
    home = design.rules.home
    last_cells: dict[str, int] = {}
    for move in moves:
        last = last_cells.get(move.player, home)
        start = last if move.start is None else move.start
        reached = _reached(design, start, move.roll)
        yield move, last, reached
        end = next(cell for cell in (_told_end(move, last), reached, start) if cell is not None)
        last_cells[move.player] = end if end < design.board.size else home  # For the next game.


def _told_end(move: Entry, last: int) -> int | None:
    if move.end is None and move.stays:
        return last if move.start is None else move.start
    return move.end


def _reached(design: Design, cell: int, roll: int | None) -> int | None:
    """Where a `roll` leads from a `cell`, or None if no game has such a move."""
    board, rules = design.board, design.rules
    if roll is None or roll not in rules.odds.faces or not 0 <= cell < board.size:
        return None
    target = aim(board, rules, cell, roll)
    return cell if target is None else board.resolve(target)
