"""What one roll does. The game loop samples this, and the explorer walks it."""

from typing import NamedTuple

from solver.errors import SolverError
from solver.game.board import Board
from solver.game.position import Piece, Position
from solver.game.rules import Rules
from solver.game.values import is_between
from solver.text import quoted


class Outcome(NamedTuple):
    """One thing that chance can bring, and its odds against the others as a whole number."""

    roll: int
    weight: int


class Step(NamedTuple):
    """The position after a roll, and what happened. `target` is None if it aimed at no cell."""

    position: Position
    ends_turn: bool
    target: int | None = None
    lands: bool = False


def outcomes(board: Board, rules: Rules) -> list[Outcome]:
    return list(map(Outcome, *rules.odds))


def miss_turn(position: Position) -> Step:
    """The turn of a mover who owes one."""
    cell, owed = position.mover
    return Step(position.next_turn(position.with_mover(Piece(cell, owed - 1))), ends_turn=True)


def step(board: Board, rules: Rules, position: Position, roll: int) -> Step:
    """The roll aims at a target, the piece follows any jumps there, and it lands."""
    pieces, mover = position.pieces, position.mover
    target = aim(board, rules, mover.cell, roll)
    landing = None if target is None else board.resolve(target)
    if landing is not None:
        mover = Piece(landing, board.miss_turn.get(landing, 0))
        pieces = position.with_mover(mover)
    ends_turn = roll not in rules.roll_again_on or mover.cell == board.size or mover.owed > 0
    after = position.next_turn(pieces) if ends_turn else Position(pieces, position.seat)
    return Step(after, ends_turn, target, landing is not None)


def aim(board: Board, rules: Rules, cell: int, roll: int) -> int | None:
    """The roll's target, or None for no move."""
    if cell == 0 and rules.enter_on:
        return 1 if roll in rules.enter_on else None
    target = rules.movement.target(cell, roll, board.size)
    if target is not None and not is_between(target, 0, board.size):
        raise SolverError(
            f"The movement rule aims a roll of {roll} from {cell} at {quoted(target)}. "
            f"It must give a whole number from 0 to {board.size}, or None."
        )
    return target
