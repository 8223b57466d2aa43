"""The game loop: it rolls, asks for answers and checks for a win. `step` holds the rules."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple, cast

from solver.errors import SolverError, WrongTypeError
from solver.game.board import Board
from solver.game.conflicts import can_show
from solver.game.dice import Die, OutOfRollsError, SeededDie, chance_answers, die_text
from solver.game.events import Met
from solver.game.options import NO_CHOICE, Option
from solver.game.position import Position
from solver.game.rules import BoardWithRules, Rules, board_and_rules
from solver.game.seating import seated
from solver.game.shortcuts import step_table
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


class PlayedMove(NamedTuple):
    """All there is to tell of a move: the position before it, its roll, and so on."""

    before: Position
    roll: int | None
    done: Step
    option: Option = NO_CHOICE

    @property
    def move(self) -> Move:
        before, roll, done, _ = self
        end = done.position.pieces[before.seat].cell
        met = tuple(met.seat + 1 for met in done.all(Met))
        return Move(before.seat + 1, roll, before.mover.cell, done.target, end, done.answer, met)


@dataclass(frozen=True)
class Playthrough:
    """The moves of one game. `winner` is None if it `is_drawn`, or stopped before anyone won."""

    moves: tuple[Move, ...]
    winner: int | None
    is_drawn: bool = False
    made: Sequence[PlayedMove] = field(default=(), compare=False)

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

    Where the rules leave a choice, the players follow the rules' `strategy`. If they choose the
    die, a `SeededDie` gives only its seed.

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
        self._die = SeededDie(rules.dice[0]) if die is None else die
        seed = getattr(self._die, "seed", None)
        by_chance = chance_answers(rules.answer_chance, seed)
        self._answers = by_chance if answers is None else iter(answers)
        self._choosing = random.Random(None if seed is None else f"choices {seed}")
        if rules.has_choices:
            from solver.playing.strategies import Strategies  # Only this needs SciPy.

            self._strategies = Strategies(step_table(board, self._rules), self._rules)

    def play(self, max_moves: int = MAX_MOVES) -> Playthrough:
        """Play until a win or a draw, the rolls or answers run out, or `max_moves` are made."""
        if not is_whole(max_moves) or max_moves < 0:
            raise SolverError(f"max_moves must be a whole number from 0, not {quoted(max_moves)}.")
        made = list(islice(self._made(), max_moves))
        moves = tuple(one.move for one in made)
        is_won = bool(moves) and moves[-1].to == self._board.size
        is_draw = is_drawn(self._board, made[-1].done.position if made else self.first_position)
        return Playthrough(moves, moves[-1].player if is_won else None, is_draw, made)

    def _made(self) -> Iterator[PlayedMove]:
        position = self.first_position
        with suppress(OutOfRollsError):
            while not is_drawn(self._board, position):
                if may_roll(self._board, position):
                    made = self._step(position, *self._roll(position))
                else:
                    made = PlayedMove(position, None, miss_turn(position))
                yield made
                if made.done.position.pieces[position.seat].cell == self._board.size:
                    return
                position = made.done.position

    def _roll(self, position: Position) -> tuple[int, Option]:
        """The next roll, and how the strategy plays it."""
        rules, choose = self._rules, self._choosing.choice
        if not rules.has_choices:
            return checked_roll(rules, self._die.roll()), NO_CHOICE
        dice = self._strategies.dice(rules.strategy, position)
        if rules.choose_die and isinstance(self._die, SeededDie):
            dice = [choose(dice)]
            given: Any = SeededDie(rules.dice[dice[0]], self._choosing.getrandbits(64)).roll()
        else:
            given = self._die.roll()
        # A scripted roll may come from any die that the strategy could have chosen.
        die = choose([die for die in dice if _roll_of(rules, die, given) is not None] or dice)
        roll = checked_roll(rules, given, die)
        return roll, choose(self._strategies.options(rules.strategy, position, die, roll))

    def _step(self, position: Position, roll: int, option: Option) -> PlayedMove:
        """What the roll does. An answer is used up only if a question is asked."""
        done = step(self._board, self._rules, position, roll, True, option)
        if done.answer is not None and not self._answer():
            done = step(self._board, self._rules, position, roll, False, option)
        return PlayedMove(position, roll, done, option)

    def _answer(self) -> bool:
        try:
            answer = next(self._answers)
        except StopIteration:
            raise OutOfRollsError from None
        if answer not in (True, False):
            raise SolverError(f"An answer must be True or False, not {quoted(answer)}.")
        return answer


def checked_roll(rules: Rules, given: Any, die: int = 0) -> int:
    """A roll as `step` takes it, from a number or a tuple of dice. `die` is the die's place."""
    if (roll := _roll_of(rules, die, given)) is not None:
        return roll
    name = die_text(rules.dice[die])
    like = [throw for throw, _ in rules.rolls_by_die[die] if is_whole(given) and throw == given]
    if like and not isinstance(given, Throw):
        raise SolverError(
            f"These rules look at each die of {name}, so the total {given} is not enough. "
            f"Give the dice, as in {roll_text(like[0])}."
        )
    shown = roll_text(Throw(given)) if _has_dice(given) else quoted(given)
    chosen = f", which {rules.strategy} play chooses here," if len(rules.dice) > 1 else ""
    raise SolverError(f"The die {name}{chosen} never shows {shown}. Change the roll or the die.")


def _roll_of(rules: Rules, die: int, given: Any) -> int | None:
    spec = rules.dice[die]
    roll = Throw(given) if _has_dice(given) else given
    if isinstance(roll, Throw) and can_show(spec, roll.dice):
        return roll if rules.looks_at_each(spec) else int(roll)
    if _has_dice(given) or not is_whole(roll) or rules.looks_at_each(spec):
        return None
    return int(roll) if any(roll == face for face, _ in rules.rolls_by_die[die]) else None


def _has_dice(given: object) -> bool:
    return isinstance(given, tuple | list) and all(map(is_whole, given))
