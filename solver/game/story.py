"""A move in words."""

from collections.abc import Iterable, Iterator, Mapping

from solver.game.board import Board
from solver.game.jumps import kind_of
from solver.game.loop import Move, move_of
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.step import Step, is_third_six, landing, miss_turn, step
from solver.words.text import counted, listed

_THIRD_SIX = {
    "skip": "third in a row, so the turn ends: stays on {}",
    "cancel": "third in a row, so the whole turn is cancelled: back to {}",
    "restart": "third in a row, so the piece goes home: back to {}",
}


def stories(
    board: Board, rules: Rules, labels: Mapping[int, str], first: Position, moves: Iterable[Move]
) -> Iterator[str]:
    """What each move's player did, in a game that began in the position `first`."""
    position = first
    for move in moves:
        if move.roll is None:
            done = miss_turn(position)
        else:
            done = step(board, rules, position, move.roll, move.answer is not False)
        yield story(board, rules, labels, position, move.roll, done)
        position = done.position


def story(
    board: Board,
    rules: Rules,
    labels: Mapping[int, str],
    before: Position,
    roll: int | None,
    done: Step,
) -> str:
    """One step from the position `before`, such as "rolls 4: 0 → 4, ladder to 14"."""
    move = move_of(before, roll, done)
    if roll is None:
        return f"misses a turn on {move.to}"
    if is_third_six(rules, before, roll):
        events = [_THIRD_SIX[rules.three_sixes].format(move.to)]
    elif move.target is None:
        events = [f"stays on {move.to}"]
    else:
        has_bounced = rules.overshoot == "bounce" and move.start + roll > board.size > move.target
        bounce = " (bounced off the end)" if has_bounced else ""
        events = [
            f"{move.start} → {move.target}{bounce}",
            *_events(board, labels, move, move.target),
        ]
    if not done.ends_turn:
        events.append("and goes again")
    return f"rolls {roll}: {', '.join(events)}"


def _events(board: Board, labels: Mapping[int, str], move: Move, target: int) -> Iterator[str]:
    """What happens once a roll has reached its target."""

    def label(cell: int) -> str:
        return f" ({labels[cell]})" if cell in labels else ""

    if move.answer is not None:
        yield "right answer" if move.answer else "wrong answer"
    if move.answer is False and target not in board.jumps:
        yield f"back to {move.to}"
        return
    if move.to != target:
        for start in board.jumps_taken(target):
            yield f"{kind_of(start, board.jumps[start])} to {board.jumps[start]}{label(start)}"
    if move.to in board.miss_turn:
        yield f"must miss {counted(board.miss_turn[move.to], 'turn')}{label(move.to)}"
    elif move.to in labels and move.to not in board.jumps:
        yield f"“{labels[move.to]}”"
    if move.captured:
        yield f"sends {listed(f'player {player}' for player in move.captured)} home"


def stakes(board: Board, start: int, target: int) -> tuple[str, str]:
    """What a right and a wrong answer do, to a piece that aims from `start` at a question cell.

    >>> stakes(Board(30, {3: 17}, questions=[3]), 1, 3)
    ('climb to 17', 'land on 3')
    """

    def outcome(answer: bool) -> str:
        end = landing(board, target, answer)
        if end is None:
            return f"stay on {start}" if start else "stay off the board"
        if end == target:
            return "win" if end == board.size else f"land on {end}"
        return f"climb to {end}" if end > target else f"slide to {end}"

    return outcome(True), outcome(False)


def way_of(board: Board, move: Move) -> list[int]:
    """The cells that a move's piece passes: along the track, and then through any jumps."""
    if move.target is None:
        return [move.start, move.to]
    way = list(range(move.start, move.target, 1 if move.target > move.start else -1))
    if move.to != move.target and move.target in board.jumps:
        return [*way, *board.jumps_taken(move.target), move.to]
    return [*way, move.target, move.to]
