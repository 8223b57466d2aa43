"""A game to play on the board. It never changes the design.

The game is the option `play`: a key for the board and its rules, a seed, and a letter for each
click so far. Every request plays it again from the start, with the real game loop.
"""

import random
import zlib
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from solver.analysis.table.chances import win_chances
from solver.dashboard.view import View
from solver.design import Card, Design
from solver.errors import LimitError
from solver.files.writing import to_bytes
from solver.game.board import Board
from solver.game.dice import OutOfRollsError, SeededDie, chance_answers
from solver.game.loop import MAX_MOVES, Game, Move
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.step import aim
from solver.game.story import stories
from solver.render.layout import Layout
from solver.render.palette import COLOUR

MOVES_SHOWN = 8

_ROLL, _RIGHT, _WRONG, _BY_CHANCE = "rync"


class _Clicks:
    """The die and the answers. Each waits for its own kind of click, and passes over the others."""

    def __init__(self, clicks: str, rules: Rules, seed: int) -> None:
        self._clicks, self._die = iter(clicks), SeededDie(rules.die, seed)
        self._by_chance = chance_answers(rules.answer_chance, seed)
        self.unanswered_roll: int | None = None

    def roll(self) -> int:
        if _ROLL not in self._clicks:
            raise OutOfRollsError
        self._latest = self._die.roll()
        return self._latest

    def answers(self) -> Iterator[bool]:
        for click in (click for click in self._clicks if click != _ROLL):
            yield next(self._by_chance) if click == _BY_CHANCE else click == _RIGHT
        self.unanswered_roll = self._latest


class GameSoFar(NamedTuple):
    """A game so far. `unanswered_roll` has brought a question that still waits."""

    moves: tuple[Move, ...]
    position: Position
    unanswered_roll: int | None
    winner: int | None


def sections(view: View) -> Iterator[str]:
    design, (key, seed, _), game = view.design, _script(view), _so_far(view)
    told = stories(design.board, design.rules, design.labels, game.moves)
    log = list(zip(game.moves, told, strict=True))
    rolls = [game.unanswered_roll, *(move.roll for move in reversed(game.moves))]
    yield view.html(
        "play",
        game=game,
        script=f"{key} {seed} ",
        next_script=f"{key} {seed + 1} ",
        roll=next(filter(None, rolls), None),
        question=_question(view, game, seed),
        log=log[: -MOVES_SHOWN - 1 : -1],
        colours=COLOUR.seats,
        is_over=bool(game.winner) or len(game.moves) == MAX_MOVES,
    )
    try:
        wins, is_estimate = win_chances(view.analysis.model, game.position)
    except LimitError as error:
        yield view.html("chances", wins=[], notes=[f"The chances are left out: {error}."])
        return
    rows = [(f"Player {seat}", chance) for seat, chance in enumerate(wins, 1)]
    rows += [("Nobody", 1 - sum(wins))] * (sum(wins) < 1 - 1e-6)
    yield view.html("chances", wins=rows, notes=[], is_estimate=is_estimate, colours=COLOUR.seats)


def pieces(view: View, layout: Layout) -> list[dict[str, Any]]:
    """For web/pieces.js: each piece, with the points of its way to where it stands."""
    game, board = _so_far(view), view.design.board
    latest = {move.player: (number, move) for number, move in enumerate(game.moves) if move.roll}
    drawn = []
    for seat, cell in enumerate(piece.cell for piece in game.position.pieces):
        number, move = latest.get(seat + 1, (0, None))
        way = _way(board, move) if move and move.to == cell else [cell]
        points = [layout.seat_spot(stop, seat) for stop in way]
        drawn.append(
            {"colour": COLOUR.seats[seat], "move": f"{number} {cell}", "cell": cell}
            | {"way": [{"x": point.real, "y": point.imag} for point in points]}
        )
    return drawn


def _way(board: Board, move: Move) -> list[int]:
    if move.target is None:
        return [move.start, move.to]
    walked = range(move.start, move.target, 1 if move.target > move.start else -1)
    is_jumping = move.to != move.target and move.target in board.jumps
    ends = [board.jumps[start] for start in board.jumps_taken(move.target)][:-1] * is_jumping
    return [*walked, move.target, *ends, move.to]


def _script(view: View) -> tuple[str, int, str]:
    """A game that was begun on another board, or under other rules, starts again."""
    game = to_bytes(Design(view.design.board, view.design.rules)), view.options.get("salt")
    key = str(zlib.crc32(repr(game).encode()))
    given, seed, clicks = str(view.options.get("play", "  ")).split(" ")
    return (key, int(seed), clicks) if given == key else (key, int(key), "")


def _so_far(view: View) -> GameSoFar:
    return _played(view.design.board, view.design.rules, *_script(view)[1:])


@lru_cache(maxsize=8)
def _played(board: Board, rules: Rules, seed: int, script: str) -> GameSoFar:
    clicks = _Clicks(script, rules, seed)
    game = Game(board, rules, clicks, clicks.answers())
    played = list(islice(game.moves(), MAX_MOVES))
    moves = tuple(move for move, _ in played)
    winner = moves[-1].player if moves and moves[-1].to == board.size else None
    return GameSoFar(
        moves, played[-1][1] if played else game.first_position, clicks.unanswered_roll, winner
    )


def _question(view: View, game: GameSoFar, seed: int) -> dict[str, Any] | None:
    """The cell that asks, and the next card of the shuffled deck."""
    if game.unanswered_roll is None:
        return None
    design, asked = view.design, sum(move.answer is not None for move in game.moves)
    cell = aim(design.board, design.rules, game.position.mover.cell, game.unanswered_roll) or 0
    deck = random.Random(seed).sample(design.cards, len(design.cards))
    card = deck[asked % len(deck)] if deck else Card(design.labels.get(cell, ""))
    return {"cell": cell, "card": card, "number": asked}
