"""The game on the Play tab: a seed and a letter for each click, played again from the start."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from solver.game.board import Board
from solver.game.dice import OutOfRollsError, SeededDie, chance_answers
from solver.game.loop import MAX_MOVES, Game, Move
from solver.game.position import Position
from solver.game.rules import Rules

_ROLL, _RIGHT, _WRONG, _BY_CHANCE, _TAKE_BACK = "ryncb"


class GameSoFar(NamedTuple):
    moves: tuple[Move, ...]
    position: Position
    unanswered_roll: int | None  # It has brought a question that still waits.
    winner: int | None
    clicks: str  # Those that did something, and were not taken back.

    @property
    def is_over(self) -> bool:
        return self.winner is not None or len(self.moves) == MAX_MOVES

    @property
    def last_roll(self) -> int | None:
        rolls = [self.unanswered_roll, *(move.roll for move in reversed(self.moves))]
        return next((roll for roll in rolls if roll is not None), None)


class _Clicks:
    """The die and the answers. Each waits for its own kind of click, and passes over the others."""

    def __init__(self, clicks: str, rules: Rules, seed: int) -> None:
        self._clicks = iter(clicks)
        self._die = SeededDie(rules.die, seed)
        self._by_chance = chance_answers(rules.answer_chance, seed)
        self.used = ""
        self.unanswered_roll: int | None = None

    def roll(self) -> int:
        if not any(click == _ROLL for click in self._clicks):
            raise OutOfRollsError
        self.used += _ROLL
        self._latest = self._die.roll()
        return self._latest

    def answers(self) -> Iterator[bool]:
        for click in self._clicks:
            if click != _ROLL:
                self.used += click
                yield next(self._by_chance) if click == _BY_CHANCE else click == _RIGHT
        self.unanswered_roll = self._latest


@lru_cache(maxsize=8)
def game_so_far(board: Board, rules: Rules, seed: int, clicks: str) -> GameSoFar:
    """The game after these clicks. A roll that is taken back comes up the same again."""
    first, *after_each_take_back = clicks.split(_TAKE_BACK)
    game = _played(board, rules, seed, first)
    for more in after_each_take_back:
        game = _played(board, rules, seed, game.clicks[:-1] + more)
    return game


def _played(board: Board, rules: Rules, seed: int, script: str) -> GameSoFar:
    clicks = _Clicks(script, rules, seed)
    game = Game(board, rules, clicks, clicks.answers())
    played = list(islice(game.moves(), MAX_MOVES))
    moves = tuple(move for move, _ in played)
    position = played[-1][1] if played else game.first_position
    winner = moves[-1].player if moves and moves[-1].to == board.size else None
    return GameSoFar(moves, position, clicks.unanswered_roll, winner, clicks.used)
