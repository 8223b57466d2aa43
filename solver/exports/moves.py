"""Every move of one piece as CSV: test cases for another program, or the best play."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import replace

from solver.analysis.best_play import BestPlay
from solver.analysis.compiler import CompiledGame
from solver.design import Design
from solver.errors import LimitError, SolverError
from solver.game.dice import die_text
from solver.game.events import Declined, Picked
from solver.game.options import Option, outcomes
from solver.game.position import Piece, Position
from solver.game.rules import Rules
from solver.game.shortcuts import step_table
from solver.game.step import Step, step
from solver.game.throws import roll_text
from solver.words.text import spreadsheet_text

MAX_MOVES = 500_000
CHOICE_COLUMNS = ["die", "moved_by", "declines"]

Facts = dict[str, object]


def moves_csv(design: Design) -> bytes:
    """A row for each position, roll and answer in the `design`, with what comes of it."""
    board, rules = design.board, design.rules
    if board.size * len(outcomes(rules, with_answers=False)) > MAX_MOVES:
        raise LimitError(
            f"The moves are written for up to {MAX_MOVES:,} cells times faces. Use compile_chain."
        )
    columns = ["from", "roll", "answer", "to", "rolls_again"]
    if rules.has_choices:
        columns[2:2] = CHOICE_COLUMNS
    if board.miss_turn:
        columns.append("turns_to_miss")
    columns += _turn_columns(rules)
    steps = step_table(board, replace(rules, answer_chance=0.5))  # Both answers lead somewhere.
    positions = list(map(steps.position, range(len(steps.cells) - 1)))
    for name in Piece(0).memory:
        if any(position.mover.memory[name] for position in positions):
            columns += [f"{name}_before", f"{name}_after"]
    moves = (move for position in positions for move in _moves_from(design, position))
    return _csv(columns, moves)


def policy_csv(design: Design) -> bytes:
    """A row for each way to choose, by position and roll, with what it costs in turns."""
    game = CompiledGame(design.board, design.rules)
    if not game.strategies:
        raise SolverError("These rules leave no choice. Add one, such as --either-way.")
    if game.strategies.table.successors.size > MAX_MOVES:
        raise LimitError(f"The best play is written for up to {MAX_MOVES:,} moves.")
    play, rules = BestPlay(game, game.strategies), design.rules
    columns = ["from", *_turn_columns(rules), "roll", *CHOICE_COLUMNS, "to", "best", "extra_turns"]
    rows = (
        _facts(rules, way.position, way.roll, way.option, way.done)
        | {"best": way.is_best, "extra_turns": way.cost and round(way.cost, 9)}
        for state in range(game.chain.end)
        for way in play.ways(state)
    )
    return _csv(columns, rows)


def _turn_columns(rules: Rules) -> list[str]:
    """Those that say how the turn has gone so far."""
    counts, cancels = rules.three_sixes != "play", rules.three_sixes == "cancel"
    return ["sixes_before"] * counts + ["turn_began_on"] * cancels


def _moves_from(design: Design, position: Position) -> Iterator[Facts]:
    for roll, _, _, option in outcomes(design.rules, with_answers=False):
        for answer in (True, False):
            done = step(design.board, design.rules, position, roll, answer, option)
            yield _facts(design.rules, position, roll, option, done)
            if done.answer is None:  # No question is asked, so one row will do.
                break


def _facts(
    rules: Rules, position: Position, roll: int | None, option: Option, done: Step | None
) -> Facts:
    """All that a row can say. With no `roll`, it is about the choice of a die."""
    facts: Facts = {
        "from": position.mover.cell,
        "die": spreadsheet_text(die_text(rules.dice[option.die])),
        "sixes_before": position.sixes,
        "turn_began_on": (position.found or position.pieces)[0].cell,
        **{f"{name}_before": value for name, value in position.mover.memory.items()},
    }
    if roll is None or done is None:
        return facts
    return facts | {
        "roll": roll_text(roll),
        "moved_by": next((picked.cells for picked in done.all(Picked)), int(roll)),
        "declines": bool(done.all(Declined)),
        "answer": done.answer,
        "to": done.position.mover.cell,
        "rolls_again": not done.ends_turn,
        "turns_to_miss": done.position.mover.owed,
        **{f"{name}_after": value for name, value in done.position.mover.memory.items()},
    }


def _csv(columns: list[str], rows: Iterable[Facts]) -> bytes:
    """The rows, each only once."""
    text = io.StringIO()
    cells = dict.fromkeys(tuple(_cell(row.get(column)) for column in columns) for row in rows)
    csv.writer(text, lineterminator="\n").writerows([columns, *cells])
    return text.getvalue().encode()


def _cell(value: object) -> str:
    return "" if value is None else str(value).lower()
