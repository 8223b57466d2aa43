"""What one roll does, under every house rule. The game loop samples this; the explorer walks it."""

from fractions import Fraction
from typing import NamedTuple

from solver.errors import SolverError
from solver.game.board import Board
from solver.game.landing import landing_cost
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
    """The position after a roll, and what happened."""

    position: Position
    turns: int  # What it uses up: 0 if another roll follows, else 1 plus any turns to be missed.
    target: int | None = None  # The cell that the roll aimed at, if any.
    lands: bool = False
    answer: bool | None = None  # None if no question was asked.
    captured: tuple[int, ...] = ()  # The seats that were sent home.
    restores: bool = False  # The whole turn was taken back.

    @property
    def ends_turn(self) -> bool:
        return self.turns > 0


def outcomes(rules: Rules, with_answers: bool) -> list[Outcome]:
    """All that chance can bring in one roll: each face, with each answer if `with_answers`."""
    chance = Fraction(str(rules.answer_chance)) if with_answers else Fraction(1)
    ways_to_answer = {True: chance.numerator, False: chance.denominator - chance.numerator}
    return [
        Outcome(roll, answer, ways_to_roll * ways)
        for answer, ways in ways_to_answer.items()
        if ways
        for roll, ways_to_roll in zip(*rules.odds, strict=True)
    ]


def miss_turn(position: Position) -> Step:
    """The turn of a mover who owes one."""
    mover = position.mover._replace(owed=position.mover.owed - 1)
    return Step(position.next_turn(position.with_mover(mover)), turns=1)


def step(board: Board, rules: Rules, position: Position, roll: int, answer: bool) -> Step:
    """One roll: it aims at a target, the piece follows any jumps there, and it lands.

    `answer` says whether the player would answer rightly, and counts only if a question is asked.
    """
    if is_third_six(rules, position, roll):
        return _third_six(rules, position)
    earns_roll = roll in rules.roll_again_on
    target = aim(board, rules, position.mover.cell, roll)
    asked = answer if target is not None and board.asks(target) else None
    cell = None if target is None else landing(board, target, asked)
    if cell is None:
        turns = 0 if earns_roll else 1
        pieces, captured = position.pieces, tuple[int, ...]()
    else:
        turns = landing_cost(board, cell, earns_roll)
        mover = Piece(cell, owed=max(turns - 1, 0))
        pieces, captured = _land(rules, position, mover)
    after = (
        position.next_turn(pieces) if turns else _roll_again(rules, position, pieces, earns_roll)
    )
    return Step(after, turns, target, cell is not None, asked, captured)


def is_third_six(rules: Rules, position: Position, roll: int) -> bool:
    """Whether the rule on three sixes takes this roll over."""
    return position.sixes == 2 and roll in rules.roll_again_on


def sixes_after(rules: Rules, sixes: int, earns_roll: bool) -> int:
    """The count of sixes in a row after one more roll, if the rules need it. Else it stays 0."""
    return sixes + 1 if earns_roll and rules.three_sixes != "play" else 0


def aim(board: Board, rules: Rules, cell: int, roll: int) -> int | None:
    """The roll's target, or None for no move."""
    if cell == 0 and rules.enter_on:
        return 1 if roll in rules.enter_on else None
    if roll <= 0:
        is_move = roll < 0 and cell > rules.floor
        return max(cell + roll, rules.floor) if is_move else None
    target = rules.movement.target(cell, roll, board.size)
    if target is not None and not is_between(target, 0, board.size):
        raise SolverError(
            f"The movement rule aims a roll of {roll} from {cell} at {quoted(target)}. "
            f"It must give a whole number from 0 to {board.size}, or None."
        )
    return target


def bounces(board: Board, rules: Rules, cell: int, roll: int) -> bool:
    """Whether a roll that has a target reaches it by way of the final cell."""
    is_entering = cell == 0 and bool(rules.enter_on)
    return rules.overshoot == "bounce" and cell + roll > board.size and not is_entering


def landing(board: Board, target: int, answer: bool | None) -> int | None:
    """Where a piece that aims at `target` lands, if it does. A right answer is rewarded."""
    if answer is None:
        return board.resolve(target)
    if target not in board.jumps:
        return target if answer else None
    takes_jump = answer == answer_that_jumps(target, board.jumps[target])
    return board.resolve(target) if takes_jump else target


def answer_that_jumps(start: int, end: int) -> bool:
    """The answer on which a piece takes this jump: a right one climbs, and a wrong one slides."""
    return end > start


def _land(
    rules: Rules, position: Position, mover: Piece
) -> tuple[tuple[Piece, ...], tuple[int, ...]]:
    """The pieces once the mover has landed, and the seats that it captured."""
    pieces = position.with_mover(mover)
    if not rules.capture or mover.cell in rules.safe_cells:
        return pieces, ()
    sharing = (seat for seat, piece in enumerate(pieces) if piece.cell == mover.cell)
    captured = tuple(seat for seat in sharing if seat != position.seat)
    left = (Piece(rules.home) if seat in captured else piece for seat, piece in enumerate(pieces))
    return tuple(left), captured


def _roll_again(
    rules: Rules, position: Position, pieces: tuple[Piece, ...], earns_roll: bool
) -> Position:
    """The position before the turn's next roll. It remembers only what the rules will need."""
    found = (position.found or position.pieces) if rules.three_sixes == "cancel" else ()
    return Position(pieces, position.seat, sixes_after(rules, position.sixes, earns_roll), found)


def _third_six(rules: Rules, position: Position) -> Step:
    pieces = {
        "skip": position.pieces,
        "cancel": position.found,
        "restart": position.with_mover(Piece(rules.home)),
    }[rules.three_sixes]
    return Step(position.next_turn(pieces), turns=1, restores=rules.three_sixes == "cancel")
