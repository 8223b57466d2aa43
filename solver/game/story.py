"""A move in words."""

from collections.abc import Iterator, Mapping

from solver.game.board import Board
from solver.game.jumps import kind_of
from solver.game.loop import Move
from solver.game.rules import Rules
from solver.words.text import counted, listed

_THIRD_SIX = {
    "skip": "third in a row, stays on {}",
    "cancel": "third in a row, the turn is cancelled, back to {}",
    "restart": "third in a row, back to {}",
}


def stories(
    board: Board, rules: Rules, labels: Mapping[int, str], moves: tuple[Move, ...]
) -> Iterator[str]:
    """What each move's player did, such as "rolls 4: 0 → 4, ladder to 14"."""
    rolls_so_far = 0
    for before, move in zip((None, *moves), moves, strict=False):
        rolls_so_far = rolls_so_far + 1 if before and before.player == move.player else 1
        yield story(board, rules, labels, move, rolls_so_far)


def story(board: Board, rules: Rules, labels: Mapping[int, str], move: Move, nth: int) -> str:
    """One move, which is its turn's `nth` roll."""
    if move.roll is None:
        return f"misses a turn on {move.to}"
    if move.target is not None:
        return f"rolls {move.roll}: {', '.join(_events(board, labels, move, move.target))}"
    is_third = nth == 3 and move.roll in rules.roll_again_on
    words = _THIRD_SIX.get(rules.three_sixes if is_third else "", "stays on {}")
    return f"rolls {move.roll}: {words.format(move.to)}"


def _events(board: Board, labels: Mapping[int, str], move: Move, target: int) -> Iterator[str]:
    def label(cell: int) -> str:
        return f" ({labels[cell]})" if cell in labels else ""

    yield f"{move.start} → {target}"
    if move.answer is not None:
        yield "right answer" if move.answer else "wrong answer"
    if move.answer is False and target not in board.jumps:
        yield f"back to {move.to}"
        return
    for start in board.jumps_taken(target) if move.to != target else ():
        yield f"{kind_of(start, board.jumps[start])} to {board.jumps[start]}{label(start)}"
    if move.to in board.miss_turn:
        yield f"must miss {counted(board.miss_turn[move.to], 'turn')}{label(move.to)}"
    elif move.to in labels and move.to not in board.jumps:
        yield f"“{labels[move.to]}”"
    if move.captured:
        yield f"sends {listed(f'player {player}' for player in move.captured)} home"
