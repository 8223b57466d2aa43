"""What one roll does, under every house rule. The game loop samples this; the explorer walks it."""

from fractions import Fraction
from typing import NamedTuple

from solver.errors import SolverError
from solver.game.board import Board
from solver.game.position import Piece, Position
from solver.game.rules import Rules
from solver.game.values import is_between
from solver.words.text import quoted


class Outcome(NamedTuple):
    """A roll, the answer if it brings a question, and their odds as a whole number."""

    roll: int
    answer: bool
    weight: int


class Step(NamedTuple):
    """The position after a roll, and what happened.

    `target` is None if the roll aimed at no cell, and `answer` if no question was asked. `captured`
    has the seats that were sent home. `restores` says that the turn was taken back.
    """

    position: Position
    ends_turn: bool
    target: int | None = None
    lands: bool = False
    answer: bool | None = None
    captured: tuple[int, ...] = ()
    restores: bool = False


def outcomes(rules: Rules, with_answers: bool) -> list[Outcome]:
    """All that chance can bring in one roll."""
    right, total = Fraction(str(rules.answer_chance)).as_integer_ratio() if with_answers else (1, 1)
    answers = [(answer, n) for answer, n in ((True, right), (False, total - right)) if n]
    faces = list(zip(*rules.odds, strict=True))
    return [Outcome(roll, answer, ways * n) for answer, n in answers for roll, ways in faces]


def miss_turn(position: Position) -> Step:
    """The turn of a mover who owes one."""
    cell, owed = position.mover
    return Step(position.next_turn(position.with_mover(Piece(cell, owed - 1))), ends_turn=True)


def step(board: Board, rules: Rules, position: Position, roll: int, answer: bool) -> Step:
    """The roll aims at a target, the piece follows any jumps there, and it lands."""
    earns_roll = roll in rules.roll_again_on
    if earns_roll and position.sixes == 2:
        return _third_six(rules, position)
    pieces, mover, captured = position.pieces, position.mover, tuple[int, ...]()
    target = aim(board, rules, mover.cell, roll)
    asked = answer if target is not None and board.asks(target) else None
    cell = None if target is None else landing(board, target, asked)
    if cell is not None:
        mover = Piece(cell, board.miss_turn.get(cell, 0))
        pieces, captured = _land(rules, position, mover)
    ends_turn = not earns_roll or mover.cell == board.size or mover.owed > 0
    after = position.next_turn(pieces) if ends_turn else _roll_again(rules, position, pieces)
    return Step(after, ends_turn, target, cell is not None, asked, captured)


def has_memory(rules: Rules) -> bool:
    """Whether a roll depends on the turn's earlier ones, so that a state is more than a cell."""
    return rules.three_sixes != "play"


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


def landing(board: Board, target: int, answer: bool | None) -> int | None:
    """Where a piece that aims at `target` lands, if it does. A right answer is rewarded."""
    if answer is not None:
        if target not in board.jumps:
            return target if answer else None
        if answer != (board.jumps[target] > target):
            return target
    return board.resolve(target)


def _land(
    rules: Rules, position: Position, mover: Piece
) -> tuple[tuple[Piece, ...], tuple[int, ...]]:
    """The pieces once the mover has landed, and the seats that it captured."""
    pieces = position.with_mover(mover)
    if not rules.capture or mover.cell == rules.home:
        return pieces, ()
    hit = tuple(
        s for s, piece in enumerate(pieces) if piece.cell == mover.cell and s != position.seat
    )
    return tuple(Piece(rules.home) if s in hit else piece for s, piece in enumerate(pieces)), hit


def _roll_again(rules: Rules, position: Position, pieces: tuple[Piece, ...]) -> Position:
    """Remembers only what the rules will need, which keeps the states few."""
    sixes = position.sixes + has_memory(rules)
    found = (position.found or position.pieces) if rules.three_sixes == "cancel" else ()
    return Position(pieces, position.seat, sixes, found)


def _third_six(rules: Rules, position: Position) -> Step:
    pieces = {
        "skip": position.pieces,
        "cancel": position.found,
        "restart": position.with_mover(Piece(rules.home)),
    }[rules.three_sixes]
    return Step(position.next_turn(pieces), ends_turn=True, restores=rules.three_sixes == "cancel")
