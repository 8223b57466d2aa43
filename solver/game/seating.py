"""Whether valid rules fit a valid board, and where the pieces begin."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from solver.errors import SolverError, refuse
from solver.game.board import Board
from solver.game.endless import check_turns_end
from solver.game.options import outcomes
from solver.game.rulebook import MAX_PLAYERS, MIN_PLAYERS, RULEBOOK
from solver.game.rules import Rules
from solver.game.throws import Throw, roll_text
from solver.words.messages import Message
from solver.words.text import quoted

MAX_CELLS_TIMES_FACES = 20_000_000  # The table of steps then takes about half a gigabyte.


def check_fit(board: Board, rules: Rules) -> None:
    """Refuse rules that are valid alone, but not on this board."""
    faults = _start_faults(board, rules.starts, board.jumps)
    faults += [Message("start-on-hold", cell=c) for c in board.hold_cells if c in rules.starts]
    faults += [
        Message("throw-past-end", dice=roll_text(Throw(dice)), cell=cell, size=board.size)
        for dice, cell in rules.first_throws.items()
        if cell > board.size
    ]
    if board.size * len(outcomes(rules, with_answers=False)) > MAX_CELLS_TIMES_FACES:
        faults.append(Message("too-many-steps", most=MAX_CELLS_TIMES_FACES))
    refuse(faults)
    if board.roll_again_cells:
        check_turns_end(board, rules, rules.starts)


def seated(board: Board, rules: Rules, at: Sequence[int] | None) -> tuple[Rules, tuple[int, ...]]:
    """The rules and the first cells for a game whose pieces stand `at` those cells, if given."""
    check_fit(board, rules)
    if at is None:
        return rules, rules.starts
    cells = RULEBOOK["start"].check(at)
    if not isinstance(cells, tuple) or not MIN_PLAYERS <= len(cells) <= MAX_PLAYERS:
        seats = {"least": MIN_PLAYERS, "most": MAX_PLAYERS}
        raise SolverError(Message("at-count", rule="at", given=quoted(at), **seats))
    refuse(
        _start_faults(
            board, cells, board.jumps.keys() - board.restful_starts(rules.optional_ladders)
        )
    )
    check_turns_end(board, rules, cells)
    if len(cells) != rules.players:
        rules = replace(rules, start=rules.home, players=len(cells))
    return rules, cells


def _start_faults(board: Board, starts: Iterable[int], barred: Collection[int]) -> list[str]:
    """What is wrong with starting on these cells. `barred` are the jumps' starts to keep off."""
    return [
        Message("start-on-jump" if cell in barred else "start-past-end", cell=cell, size=board.size)
        for cell in dict.fromkeys(starts)
        if cell >= board.size or cell in barred
    ]
