"""What `step` does to one piece, written out as a table, so that the page's script knows no rule.

A state is a cell and the count of sixes in the turn, as in "14/0". The script holds that count as
a memory that it never reads. A row has an entry for each face of the die. An entry is a list of
one move, or of two if it asks a question: for a right answer, and for a wrong one.

A move has `to`, the cell on which it ends, and those of these keys that apply:

- `walk`: the cells to walk to in turn. The last is the roll's target.
- `rides`: the starts of the jumps that it takes from there.
- `again`: the turn goes on, and this is its memory.
- `owes`: the turns to be missed.
- `captures`: the cell to which other pieces on `to` are sent.
- `forfeits`: the rule on three sixes took the roll over.
- `restores`: every piece goes back to where the turn found it, in place of `to`.
- `wins`: the game is over.
"""

from typing import Any

from solver.errors import LimitError
from solver.game.board import Board
from solver.game.position import Piece, Position
from solver.game.rules import Rules
from solver.game.step import Step, bounces, is_third_six, step

MAX_ENTRIES = 100_000  # With the largest drawing, the file can then still be read back.

Move = dict[str, Any]


def move_table(board: Board, rules: Rules) -> dict[str, list[list[Move]]]:
    """The row of each state that a piece can reach."""
    faces = rules.odds.faces
    table: dict[str, list[list[Move]]] = {}
    waiting = [(cell, 0) for cell in rules.starts]
    while waiting:
        cell, sixes = waiting.pop()
        state = f"{cell}/{sixes}"
        if state in table or cell == board.size:
            continue
        if (len(table) + 1) * len(faces) > MAX_ENTRIES:
            raise LimitError(
                f"A game file holds up to {MAX_ENTRIES:,} moves, and this game has more. "
                "Use fewer cells, or a die with fewer faces."
            )
        pieces = (Piece(cell),)
        # What the turn found concerns all the pieces, so the script keeps it. Any will do here.
        position = Position(pieces, sixes=sixes, found=pieces)
        table[state] = [_entry(board, rules, position, roll) for roll in faces]
        waiting += [(move["to"], move.get("again", 0)) for entry in table[state] for move in entry]
    return table


def _entry(board: Board, rules: Rules, position: Position, roll: int) -> list[Move]:
    is_asked = step(board, rules, position, roll, True).answer is not None
    answers = (True, False) if is_asked else (True,)
    return [_move(board, rules, position, roll, answer) for answer in answers]


def _move(board: Board, rules: Rules, position: Position, roll: int, answer: bool) -> Move:
    done = step(board, rules, position, roll, answer)
    piece = done.position.mover
    move: Move = {"to": piece.cell}
    if done.target is not None:
        has_bounced = bounces(board, rules, position.mover.cell, roll)
        move["walk"] = [board.size, done.target] if has_bounced else [done.target]
    if not done.ends_turn:
        move["again"] = done.position.sixes
    if done.lands:
        with_rival = position._replace(pieces=(position.mover, piece.ready))
        meeting = step(board, rules, with_rival, roll, answer)
        if meeting.captured:
            move["captures"] = meeting.position.pieces[1].cell
    others = {
        "rides": _rides(board, done),
        "owes": piece.owed,
        "forfeits": is_third_six(rules, position, roll),
        "restores": done.restores,
        "wins": piece.cell == board.size,
    }
    return move | {key: value for key, value in others.items() if value}


def _rides(board: Board, done: Step) -> list[int]:
    if done.target is None or not done.lands or done.position.mover.cell == done.target:
        return []
    return list(board.jumps_taken(done.target))
