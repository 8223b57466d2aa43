"""The game loop: it gives each seat its turn and checks for a win. `step` holds the rules."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from solver.errors import refuse
from solver.game.board import Board
from solver.game.dice import Die, OutOfRollsError, SeededDie, die_text
from solver.game.position import Position
from solver.game.rules import DEFAULT_RULES, Rules, check_fit
from solver.game.step import miss_turn, step
from solver.game.values import is_whole
from solver.text import quoted

MAX_MOVES = 10_000


@dataclass(frozen=True)
class Move:
    """One roll, or one missed turn (`roll` is None). Players count from 1."""

    player: int
    roll: int | None
    start: int
    target: int | None
    to: int


@dataclass(frozen=True)
class Playthrough:
    """The moves of one game. `winner` is None if it stopped before anyone won."""

    moves: tuple[Move, ...]
    winner: int | None


class Game:
    """A table of players, a board and a die.

    >>> from solver import ScriptedDie
    >>> Game(Board(10, {3: 8}), Rules(), ScriptedDie([1, 3, 4, 2])).play().winner
    2
    """

    def __init__(self, board: Board, rules: Rules = DEFAULT_RULES, die: Die | None = None) -> None:
        check_fit(board, rules)
        self._board, self._rules = board, rules
        self._die = SeededDie(rules.die) if die is None else die

    def play(self, max_moves: int = MAX_MOVES) -> Playthrough:
        """Play from the start until someone wins, the rolls run out or `max_moves` are made."""
        moves: list[Move] = []
        with suppress(OutOfRollsError):
            for move in islice(self._moves(), max_moves):
                moves.append(move)
                if move.to == self._board.size:
                    return Playthrough(tuple(moves), move.player)
        return Playthrough(tuple(moves), None)

    def _moves(self) -> Iterator[Move]:
        before = Position.at(self._rules.starts)
        while True:
            roll = None if before.mover.owed else self._roll()
            done = (
                miss_turn(before) if roll is None else step(self._board, self._rules, before, roll)
            )
            to = done.position.pieces[before.seat].cell
            yield Move(before.seat + 1, roll, before.mover.cell, done.target, to)
            before = done.position

    def _roll(self) -> int:
        roll = self._die.roll()
        refuse(roll_faults(self._rules, [roll]))
        return int(roll)


def roll_faults(rules: Rules, rolls: Iterable[object]) -> list[str]:
    """A fault for each roll that the rules' die cannot show."""
    return [
        f"The die {die_text(rules.die)} never shows {quoted(roll)}. Change the roll or the die."
        for roll in rolls
        if not is_whole(roll) or roll not in rules.odds.faces
    ]
