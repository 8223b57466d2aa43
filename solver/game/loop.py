"""The game loop: it rolls, asks for answers and checks for a win. `step` holds the rules."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, cast

from solver.errors import SolverError, WrongTypeError
from solver.game.board import Board
from solver.game.conflicts import can_show
from solver.game.dice import Die, OutOfRollsError, SeededDie, chance_answers, die_text
from solver.game.events import Met
from solver.game.position import Position
from solver.game.rules import BoardWithRules, Rules, board_and_rules
from solver.game.seating import seated
from solver.game.step import Step, is_drawn, may_roll, miss_turn, step
from solver.game.throws import Throw, roll_text
from solver.game.values import is_whole
from solver.words.text import counted, quoted

MAX_MOVES = 10_000  # Hundreds of times a usual game, so that only an endless one is cut short.


class Move(NamedTuple):
    """One roll, or one missed turn (`roll` is None). Players count from 1.

    `answer` is None if no question was asked, and `captured` has the players who were sent away.
    """

    player: int
    roll: int | None
    start: int
    target: int | None
    to: int
    answer: bool | None
    captured: tuple[int, ...]


@dataclass(frozen=True)
class Playthrough:
    """The moves of one game. `winner` is None if it `is_drawn`, or stopped before anyone won."""

    moves: tuple[Move, ...]
    winner: int | None
    is_drawn: bool = False

    def __repr__(self) -> str:
        result = f"won by player {self.winner}" if self.winner else "no winner"
        return f"<Playthrough: {counted(len(self.moves), 'move')}, {result}>"


class Game:
    """One game, ready to `play`.

    - `board`: a Board, or a Design, which brings its own rules.
    - `rules`: these replace the design's. The die may stand here instead.
    - `die`: anything with `roll()`. Without one, the rules' die is rolled at random.
    - `answers`: True or False for each question, in order. Without them, chance answers.
    - `at`: where the pieces stand, in the order in which they play, if not on their starts.

    >>> from solver import ScriptedDie
    >>> Game(Board(10, {3: 8}), Rules(), ScriptedDie([1, 3, 4, 2])).play().winner
    2
    """

    def __init__(
        self,
        board: Board | BoardWithRules,
        rules: Rules | Die | None = None,
        die: Die | None = None,
        answers: Iterable[bool] | None = None,
        *,
        at: Sequence[int] | None = None,
    ) -> None:
        if isinstance(rules, Die) and die is None:  # Game(design, die) needs no rules.
            rules, die = None, rules
        if not isinstance(die, Die | None):
            raise WrongTypeError.of(die, "a die that has roll(), such as ScriptedDie([3, 1])")
        board, rules = board_and_rules(board, cast(Rules | None, rules))
        self._board = board
        self._rules, starts = seated(board, rules, at)
        self.first_position = Position.at(starts)
        self._die = SeededDie(rules.die) if die is None else die
        by_chance = chance_answers(rules.answer_chance, getattr(self._die, "seed", None))
        self._answers = by_chance if answers is None else iter(answers)

    def play(self, max_moves: int = MAX_MOVES) -> Playthrough:
        """Play until a win or a draw, the rolls or answers run out, or `max_moves` are made."""
        if not is_whole(max_moves) or max_moves < 0:
            raise SolverError(f"max_moves must be a whole number from 0, not {quoted(max_moves)}.")
        played = list(islice(self.moves(), max_moves))
        moves = tuple(move for move, _ in played)
        is_won = bool(moves) and moves[-1].to == self._board.size
        is_draw = is_drawn(self._board, played[-1][1] if played else self.first_position)
        return Playthrough(moves, moves[-1].player if is_won else None, is_draw)

    def moves(self) -> Iterator[tuple[Move, Position]]:
        """Each move from the start, and the position after it."""
        position = self.first_position
        with suppress(OutOfRollsError):
            while not is_drawn(self._board, position):
                roll = (
                    checked_roll(self._rules, self._die.roll())
                    if may_roll(self._board, position)
                    else None
                )
                done = miss_turn(position) if roll is None else self._step(position, roll)
                move = move_of(position, roll, done)
                yield move, done.position
                if move.to == self._board.size:
                    return
                position = done.position

    def _step(self, position: Position, roll: int) -> Step:
        """What the roll does. An answer is used up only if a question is asked."""
        if_right = step(self._board, self._rules, position, roll, True)
        if if_right.answer is None or self._answer():
            return if_right
        return step(self._board, self._rules, position, roll, False)

    def _answer(self) -> bool:
        try:
            answer = next(self._answers)
        except StopIteration:
            raise OutOfRollsError from None
        if answer not in (True, False):
            raise SolverError(f"An answer must be True or False, not {quoted(answer)}.")
        return answer


def move_of(before: Position, roll: int | None, done: Step) -> Move:
    """A step as a move of the game. `before` is the position that it was made from."""
    end = done.position.pieces[before.seat].cell
    captured = tuple(met.seat + 1 for met in done.all(Met))
    return Move(before.seat + 1, roll, before.mover.cell, done.target, end, done.answer, captured)


def checked_roll(rules: Rules, given: Any) -> int:
    """A roll as `step` takes it, from a number or a tuple of dice."""
    die = die_text(rules.die)
    has_dice = isinstance(given, tuple | list) and all(map(is_whole, given))
    roll = Throw(given) if has_dice else given
    if isinstance(roll, Throw) and can_show(rules.die, roll.dice):
        return roll if rules.needs_dice else int(roll)
    if has_dice or not is_whole(roll) or roll not in rules.odds.faces:
        shown = roll_text(roll) if has_dice else quoted(roll)
        raise SolverError(f"The die {die} never shows {shown}. Change the roll or the die.")
    if rules.needs_dice:
        example = next(roll_text(throw) for throw, _ in rules.rolls if throw == roll)
        raise SolverError(
            f"These rules look at each die of {die}, so the total {roll} is not enough. "
            f"Give the dice, as in {example}."
        )
    return int(roll)
