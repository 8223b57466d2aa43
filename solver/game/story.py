"""A move in words."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from solver.game.board import Board
from solver.game.jumps import kind_of
from solver.game.loop import Move, move_of
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.step import Step, bounces, is_third_six, landing, miss_turn, step
from solver.game.values import FrozenDict
from solver.words.text import counted, listed

_THIRD_SIX = {
    "skip": "third in a row, so the turn ends: stays on {}",
    "cancel": "third in a row, so the whole turn is cancelled: back to {}",
    "restart": "third in a row, so the piece goes home: back to {}",
}


class Narrator(NamedTuple):
    """Tells the moves of one game. `labels` and `signs` are as in a design."""

    board: Board
    rules: Rules
    labels: Mapping[int, str] = FrozenDict()
    signs: Collection[int] = ()

    def stories(self, first: Position, moves: Iterable[Move]) -> Iterator[str]:
        """What each move's player did, in a game that began in the position `first`."""
        position = first
        for move in moves:
            if move.roll is None:
                done = miss_turn(position)
            else:
                done = step(self.board, self.rules, position, move.roll, move.answer is not False)
            yield self.story(position, move.roll, done)
            position = done.position

    def story(self, before: Position, roll: int | None, done: Step) -> str:
        """One step from the position `before`, such as "rolls 4: 0 → 4, ladder to 14"."""
        move = move_of(before, roll, done)
        if roll is None:
            return f"misses a turn on {move.to}"
        if is_third_six(self.rules, before, roll):
            events = [_THIRD_SIX[self.rules.three_sixes].format(move.to)]
        elif move.target is None:
            events = [f"stays on {move.to}"]
        else:
            has_bounced = bounces(self.board, self.rules, move.start, roll)
            bounce = " (bounced off the end)" if has_bounced else ""
            events = [f"{move.start} → {move.target}{bounce}", *self._events(move, move.target)]
        if not done.ends_turn:
            events.append("and goes again")
        return f"rolls {roll}: {', '.join(events)}"

    def _events(self, move: Move, target: int) -> Iterator[str]:
        """What happens once a roll has reached its target."""
        board = self.board
        if move.answer is not None:
            yield "right answer" if move.answer else "wrong answer"
        if move.answer is False and target not in board.jumps:
            yield f"back to {move.to}"
            return
        if move.to != target:
            yield from (
                self._jump(start) + self._label(start) for start in board.jumps_taken(target)
            )
        if move.to in board.miss_turn:
            yield f"must miss {counted(board.miss_turn[move.to], 'turn')}{self._label(move.to)}"
        elif move.to in self.labels and move.to not in board.jumps:
            yield f"“{self.labels[move.to]}”"
        if move.captured:
            yield f"sends {listed(f'player {player}' for player in move.captured)} home"

    def _jump(self, start: int) -> str:
        end = self.board.jumps[start]
        if end == 0:
            return "back to the start"
        if start in self.signs:
            return f"forward to {end}" if end > start else f"back to {end}"
        return f"{kind_of(start, end)} to {end}"

    def _label(self, cell: int) -> str:
        return f" ({self.labels[cell]})" if cell in self.labels else ""


def stakes(board: Board, start: int, target: int) -> tuple[str, str]:
    """What a right and a wrong answer do, to a piece that aims from `start` at a question cell.

    >>> stakes(Board(30, {3: 17}, questions=[3]), 1, 3)
    ('go up to 17', 'land on 3')
    """

    def outcome(answer: bool) -> str:
        end = landing(board, target, answer)
        if end is None:
            return f"stay on {start}" if start else "stay off the board"
        if end == target:
            return "win" if end == board.size else f"land on {end}"
        return f"go up to {end}" if end > target else f"go back to {end or 'the start'}"

    return outcome(True), outcome(False)


def way_of(board: Board, move: Move) -> list[int]:
    """The cells that a move's piece passes: along the track, and then through any jumps."""
    if move.target is None:
        return [move.start, move.to]
    way = list(range(move.start, move.target, 1 if move.target > move.start else -1))
    if move.to != move.target and move.target in board.jumps:
        return [*way, *board.jumps_taken(move.target), move.to]
    return [*way, move.target, move.to]
