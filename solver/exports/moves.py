"""Every move of one piece as a CSV table: test cases for another program."""

from collections.abc import Iterator
from dataclasses import replace

from solver.design import Design
from solver.errors import LimitError
from solver.game.position import Piece, Position
from solver.game.shortcuts import step_table
from solver.game.step import step
from solver.game.throws import roll_text

MAX_MOVES = 500_000


def moves_csv(design: Design) -> bytes:
    """A row for each position, roll and answer in the `design`, with what comes of it."""
    board, rules = design.board, design.rules
    if board.size * len(rules.rolls) > MAX_MOVES:
        raise LimitError(
            f"The moves are written for up to {MAX_MOVES:,} cells times faces. Use compile_chain."
        )
    columns = ["from", "roll", "answer", "to", "rolls_again"]
    if board.miss_turn:
        columns.append("turns_to_miss")
    if rules.three_sixes != "play":
        columns.append("sixes_before")
    if rules.three_sixes == "cancel":
        columns.append("turn_began_on")
    steps = step_table(board, replace(rules, answer_chance=0.5))  # Both answers lead somewhere.
    positions = list(map(steps.position, range(len(steps.cells) - 1)))
    for name in Piece(0).memory:
        if any(position.mover.memory[name] for position in positions):
            columns += [f"{name}_before", f"{name}_after"]
    moves = (move for position in positions for move in _moves_from(design, position))
    lines = dict.fromkeys(",".join(_cell(move[column]) for column in columns) for move in moves)
    return "\n".join([",".join(columns), *lines, ""]).encode()


def _moves_from(design: Design, position: Position) -> Iterator[dict[str, int | None]]:
    for roll, _ in design.rules.rolls:
        for answer in (True, False):
            done = step(design.board, design.rules, position, roll, answer)
            yield {
                "from": position.mover.cell,
                "roll": roll,
                "answer": done.answer,
                "to": done.position.mover.cell,
                "rolls_again": not done.ends_turn,
                "turns_to_miss": done.position.mover.owed,
                "sixes_before": position.sixes,
                "turn_began_on": (position.found or position.pieces)[0].cell,
                **{f"{name}_before": value for name, value in position.mover.memory.items()},
                **{f"{name}_after": value for name, value in done.position.mover.memory.items()},
            }
            if done.answer is None:  # No question is asked, so one row will do.
                break


def _cell(value: int | None) -> str:
    return "" if value is None else roll_text(value).lower()
